import re

from corpora import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken, reached = [], set()
    for page in PAGES:
        for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text_of(page)):
            file, _, anchor = link.partition("#")
            reached.add(target := (page.parent / file).resolve() if file else page)
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append((page.name, link))
    assert broken == []
    assert set((ROOT / "docs").rglob("*.*")) - set(ROOT.glob("docs/economy/*")) <= reached


def test_the_tutorial_and_the_guides_are_short():
    pages = [ROOT / "docs/tutorial.md", *(ROOT / "docs/guides").iterdir()]
    assert sum(len(text_of(page).split()) for page in pages) < 7000


def test_no_page_for_users_names_a_commit():
    pages = (page for page in PAGES if page.name != "architecture.md")
    assert [page.name for page in pages if re.search(r"commit [0-9a-f]{7}", text_of(page))] == []
