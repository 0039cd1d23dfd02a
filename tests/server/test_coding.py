"""Coding in the browser, by keyboard, while the server dies and the corpus grows."""

import wordaxes

import browsing
import runs
import served
import studied
from corpora import write_vertical

CODES = [served.MARKUP, "=plain"]
SHOWN = "form.lines:visible"
MOVED_ON = """address => document.readyState === "complete" &&
    document.querySelector("form.lines:not([hidden]) [name=address]")?.value !== address"""


def code_lines(page, count, said):
    """Give each line a code by its key, and note in `said` what the reader saw and chose."""
    for _ in range(count):
        line = page.locator(SHOWN)
        address, text = line.locator("[name=address]").input_value(), line.locator(".line")
        assert "guess" not in line.inner_text()
        choice = len(said) % 3 % 2
        said[address] = text.text_content(), CODES[choice]
        page.keyboard.press(str(choice + 1))
        page.wait_for_function(MOVED_ON, arg=address)


def visit(page, address, path):
    page.goto(address)
    page.goto(address.partition("/?")[0] + path)


def press(page, role, name):
    (target := page.get_by_role(role, name=name, exact=True)).wait_for()
    page.wait_for_load_state()
    with page.expect_navigation():
        target.press("Enter")


def is_usable(page):
    return browsing.fits(page) and browsing.violations(page) == []


def test_no_code_is_lost_or_moved(project_served, browsers, tmp_path):
    folder, said, faults = served.with_config(project_served, tmp_path / "project"), {}, []
    page = browsers("chromium").new_page(viewport={"width": browsing.PHONE, "height": 740})
    for event in ("pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    command = served.command(folder, "--port", "0")
    with served.started(command) as (server, address):
        visit(page, address, "/senses?word=c0")
        press(page, "link", "Name the groups, and check them.")
        press(page, "button", "Begin")
        for group, code in enumerate(CODES):
            page.locator("input[name=code]").nth(group).fill(code)
        press(page, "button", "Save the names")
        assert is_usable(page)
        press(page, "link", "3. Read random lines")
        press(page, "button", "Draw")
        assert is_usable(page)
        page.locator(SHOWN).focus()
        code_lines(page, 20, said)
        server.kill()
        server.wait()
        page.keyboard.press("1")
        assert "was not saved" in page.locator("#reading-fault:visible").inner_text()
    with served.started(command) as (_, address):
        visit(page, address, "/coding?name=c0&step=random")
        code_lines(page, 20, said)
        assert "No drawn line is waiting" in page.locator("main").inner_text()
        press(page, "link", "4. See the shares")
        assert "1 coder (me) read 40 of the" in page.locator("main").inner_text()
    assert (len(said), faults) == (40, [])

    before, stored = len(coded_lines(folder)), (folder / "codes/c0/codes.csv").read_bytes()
    for year in (1950, 1951, 2005):
        write_vertical(folder / f"text/{year}.vert", studied.DOCUMENTS[year])
    run = runs.snakemake(folder, None, served.MODEL)
    assert run.returncode == 0, run.stdout
    lines = coded_lines(folder)
    assert len(lines) > before
    read = lines[lines.read]
    assert set(read.address) == said.keys()
    for line in read.itertuples():
        shown, code = said[line.address]
        assert (line.left + line.node + line.right in shown, line.code) == (True, code)
    assert (folder / "codes/c0/codes.csv").read_bytes() == stored


def coded_lines(folder):
    return wordaxes.load(folder / served.MODEL).coding("c0").lines()
