"""Headless browsers, and what is asked of every page in them."""

import contextlib
import shutil

import pytest

PROGRAMS = {"chromium": ["chromium"], "firefox": ["firefox-esr", "firefox"]}
DESKTOP, PHONE = 1280, 360
EVERYWHERE = [(name, width) for name in PROGRAMS for width in (DESKTOP, PHONE)]
_ROWS = """rows => rows.map(row => [...row.cells].map(cell => (
    {text: cell.textContent.trim(), isNumber: cell.classList.contains("number")})))"""


@contextlib.contextmanager
def launcher():
    """Gives a browser by its name, and starts it when it is first wanted."""
    from playwright.sync_api import sync_playwright

    def browser(name):
        if not (program := next(filter(None, map(shutil.which, PROGRAMS[name])), None)):
            pytest.skip(f"{name} is not on the path")
        if name not in started:
            quiet = ["--disable-background-networking", "--disable-component-update"]
            own = {"args": quiet} if name == "chromium" else {"channel": "moz-firefox"}
            started[name] = getattr(playwright, name).launch(executable_path=program, **own)
        return started[name]

    started = {}
    with sync_playwright() as playwright:
        yield browser
        for each in started.values():
            each.close()


def rows_of(page, section):
    return page.locator(f"#{section} tr:has(td)").evaluate_all(_ROWS)


def figures_of(page, section):
    """By each row's first cell, its first number."""
    return {
        first["text"]: next(cell["text"] for cell in rest if cell["isNumber"])
        for first, *rest in rows_of(page, section)
    }


def fits(page):
    """Neither the page nor any table scrolls sideways."""
    return page.evaluate(
        """() => [document.documentElement, ...document.querySelectorAll("table")].every(each =>
            each.scrollWidth + each.getBoundingClientRect().left <= innerWidth)"""
    )


def violations(page):
    """What axe-core finds, of any gravity."""
    from axe_playwright_python.sync_playwright import Axe

    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    found = Axe().run(page, options=options).response["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found]


def tab_to(page, target):
    """By the keyboard alone."""
    for _ in range(200):
        if target.evaluate("each => each === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")
