"""What `wordaxes init` says of a corpus."""

import re
import zipfile

import pytest

from wordaxes.cli.main import main
from wordaxes.corpus.metadata.names import dates_in_names, fields_in_names
from wordaxes.workflow.starting import sample
from wordaxes.workflow.starting.preview import described, sample_for

from corpora import INPUTS
from planning import save

pytestmark = pytest.mark.usefixtures("here")


def preview(files):
    return described(sample_for(files)[0], len(files))


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    monkeypatch.setattr(sample, "SECONDS", 1000)


def test_init_shows_how_the_files_will_be_read(capsys):
    files = [str(INPUTS / "exports" / name) for name in ("lempos.vert", "medline.txt")]
    assert main(["init", "project", "--corpus", *files]) == 0
    said = capsys.readouterr().out
    for part in (
        "1 medline",
        "1 parsed",
        "Documents: 3\n",
        "2019 to 2021, for 2 of 3 documents, from the field date",
        "language ('eng')",
        "houses/house/NNS",
        "  Insulin lowers glucose.\n",
    ):
        assert part in said
    assert "sample" not in said


def test_a_parsed_files_documents_and_their_dates():
    text = '<text id="{0}" year="{0}">\n<s>\nCats\tNNS\tcat\nsleep\tVVP\tsleep\n</s>\n</text>\n'
    said = preview([save("a.vert", text.format(1990) + text.format(1995))])
    assert "Dates:     1990 to 1995, for 2 of 2 documents, from the field year" in said


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("{}-Ann.txt", "{year}-*"),
        ("{}/a.txt", "{year}/*"),
        ("{}/03/01/a.txt", "{year}/*/*/*"),
        ("talk_{}-03-01.txt", "*_{date}.*"),
    ],
)
def test_dates_in_paths_come_with_a_pattern_that_takes_them(name, pattern):
    files = [save("c/" + name.format(year), "Cats sleep.") for year in (1990, 1995)]
    said = preview(files)
    assert "1990 to 1995, for 2 of 2 documents, from the names of files or folders" in said
    assert f'corpus.metadata: {{pattern: "{pattern}"}}' in said
    taken = [next(iter(each.values())) for each in fields_in_names(files, [pattern]).values()]
    assert [date[:4] for date in taken] == [date[:4] for date in dates_in_names(files).values()]


def test_dates_in_only_some_names_need_the_setting_and_mere_numbers_get_none():
    files = [save(f"c/{name}.txt", "Cats sleep.") for name in ("1990-a", "1995-b", "notes", "more")]
    assert re.search(r"Dates: +none.*\n +2 files have a date .* set corpus.meta", preview(files))
    numbered = [save(f"d/{n % 2}/cv_{n}.txt", "Cats sleep.") for n in range(1999, 9999, 999)]
    assert re.search(r"Dates: +none.*\nMetadata: +folder \(0, 1\)", preview(numbered))


def test_a_fault_in_some_files_hides_nothing_of_the_rest():
    files = [save(f"{n}.txt", "A café.", "latin-1" if n < 2 else "utf-8") for n in range(3)]
    said = preview([*files, str(INPUTS / "exports/nested.jsonl")])
    assert "2.txt starts:\n  A café." in said
    assert "0.txt, as cp1252: A café.\n  1.txt, as cp1252: A café." in said
    assert "the run would stop:" in said
    assert "'data.text'" in said


def test_a_large_corpus_is_sampled_and_said_to_be(monkeypatch):
    monkeypatch.setattr(sample, "SECONDS", 0)
    files = [save(f"c/{n}.txt", "Cats sleep.") for n in range(50)]
    said = preview([*files, save("c/rare.html", "<p>Dogs bark.")])
    assert said.startswith("This is from a sample: 12 of 51 files.\nFormats:   11 text, 1 html")
    assert "Documents: about 51" in said
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("a.csv", "text\n" + "Cats sleep.\n" * 100)
    said = preview(["a.zip"])
    assert "1 file, read in part" in said
    assert "Documents: at least 20" in said
    assert "a.zip/a.csv starts:\n  Cats sleep." in said
