"""Each page's form gives back its question, each download has its rows, and no page has a flag."""

import csv
import io
import re

import lxml.html
import pytest

from wordaxes.analysis.questions.overview import Overview
from wordaxes.analysis.questions.table import QUESTIONS, find_question
from wordaxes.presentation.terminal import lines_of
from wordaxes.server.addresses import address, for_address
from wordaxes.server.app import App
from wordaxes.server.page_request import PageRequest
from wordaxes.server.project import ServedProject

from askings import SEEDS, askings_of
from served import sent_by


@pytest.fixture(scope="module")
def opened(stored):
    return ServedProject(stored.parent)


@pytest.fixture(scope="module")
def client(opened):
    return App(opened, bool).test_client()


def addresses_of(name, seed, **more):
    for arguments in askings_of(name, seed):
        yield address(name, for_address(find_question(name), arguments) | more)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", QUESTIONS)
def test_a_form_gives_back_its_question(opened, client, name, seed):
    for asked in addresses_of(name, seed, top=seed + 2):
        page = client.get(asked)
        assert page.status_code == 200, asked
        if any(one.label for one in find_question(name).parameters()):
            before, after = (PageRequest.at(opened, own) for own in (asked, sent_by(page.text)))
            assert (after.question(), after.subject) == (before.question(), before.subject)


@pytest.mark.parametrize("seed", SEEDS[:2])
@pytest.mark.parametrize("name", QUESTIONS)
def test_a_download_has_the_rows_that_it_claims(client, name, seed):
    for asked in addresses_of(name, seed, top=2):
        page = lxml.html.fromstring(client.get(asked).text)
        for link in page.xpath("//a[text()='CSV of all rows']"):
            shown = len(link.xpath("ancestor::section[1]//tbody/tr"))
            said = re.search(r"first (\d+) of ([\d,]+)", link.getparent().text_content())
            total = shown // int(said[1]) * int(said[2].replace(",", "")) if said else shown
            content = client.get(link.get("href")).data.decode("utf-8-sig")
            assert len(list(csv.DictReader(io.StringIO(content)))) == total, link.get("href")


@pytest.mark.parametrize(
    "asked",
    [
        "/keyness?a.year=..1969&control=year",
        "/keyness?a=year=1950,1953,1956,1959,1962,1965",
        "/keyness?a.party=Whig&cluster=speaker",
        "/keyness?a.party=Whig&of=themes&word_class=verb",
        "/keyness?a.party=Whig&min_documents=99",
        "/themes?control=party",
        "/senses?word=c0&cluster=party",
    ],
)
def test_a_message_names_the_pages_controls_and_leads_to_an_answer(client, asked):
    page = lxml.html.fromstring(client.get(f"{asked}&model=SD-themes9").text)
    labels = {label.text.strip() for label in page.xpath("//label") if label.text}
    notices = page.xpath("//p[@data-kind or @role='alert']")
    assert not any("--" in notice.text_content() for notice in notices)
    offers = [notice for notice in notices if notice.xpath("a")]
    assert offers
    for notice in offers:
        assert set() < set(re.findall("“(.*?)”", notice.text_content())) <= labels
        heeded = client.get(notice.xpath("a")[0].get("href"))
        assert (heeded.status_code, 'class="answer"' in heeded.text) == (200, True)


def test_a_list_that_was_cut_twice_says_how_many_it_lacks(themes):
    ids = themes.documents[["id"]]
    subject = themes.with_metadata(ids.assign(desk=[f"desk {n % 20}" for n in range(60)]))._subject
    lines = lines_of(Overview().view(Overview().ask(subject), subject), 5)
    line = next(line for line in lines if line.startswith("  desk"))
    assert line.endswith(f"+{20 - line.count('(3)')} more")


def test_a_long_list_can_be_pasted(opened):
    client = App(opened, bool).test_client()
    assert '<form action="/against" method="post"' in client.get("/against").text
    lines = ["word,count", "c0,900", "a2,40", *(f"w{number},3" for number in range(55_000))]
    page = client.post("/against", data={"frequencies": "\n".join(lines)}, follow_redirects=True)
    assert (page.status_code, len(page.request.url) < 200) == (200, True)
    download = re.search(r'href="(/against\.csv[^"]*table=b[^"]*)"', page.text)[1]
    assert "\nc0,607,900," in client.get(download.replace("&amp;", "&")).text
    assert "Paste it again" in client.get(f"/against?frequencies=pasted:{'0' * 32}").text
