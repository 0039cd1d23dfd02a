"""Uploads, the preview, and the guards. No run is started here."""

import pytest
import yaml

from wordaxes.server.access import Access
from wordaxes.server.app import App
from wordaxes.server.changing import uploads
from wordaxes.server.project import ServedProject
from wordaxes.server.server import project_in
from wordaxes.workflow.settings.config import TRAINS_MARK

import runs
from corpora import ENGLISH, GERMAN
from served import correct, files_in, owner_of, send, text_of, zipped

TEXT = "The farmer sold the wheat in the market."


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "project"


@pytest.fixture
def client(folder):
    return owner_of(folder)


def test_uploads_stay_within_the_project(client, folder):
    names = {"../../a.txt": TEXT, "/b.txt": TEXT, "box/.DS_Store": "x", "box/c.txt": TEXT}
    names["more.zip"] = zipped({"../d.txt": TEXT, "more/e.txt": TEXT})
    assert "There are 5 documents" in text_of(send(client, names).data)
    uploaded = ["a.txt", "b.txt", "box/c.txt", "more/d.txt", "more/e.txt"]
    expected = ["config.yaml", "page-changes/00001.json", *(f"uploads/{name}" for name in uploaded)]
    assert files_in(folder.parent) == [f"project/{name}" for name in expected]

    (outside := folder.parent / "outside").mkdir()
    (folder / "uploads/linked").symlink_to(outside)
    assert "outside the project" in text_of(send(client, {"linked/f.txt": TEXT}).data)
    assert files_in(outside) == []


def test_no_file_is_replaced_and_a_refused_upload_adds_nothing(client, folder, monkeypatch):
    send(client, {"a.txt": TEXT})
    assert "There are 2 documents" in text_of(send(client, {"a.txt": TEXT, "b.txt": TEXT}).data)
    before = files_in(folder)
    monkeypatch.setattr(uploads, "MOST_UNPACKED_BYTES", 1000)
    for files, said in [
        ({"a.txt": "Other."}, "other content under the name of 1 file, such as uploads/a.txt"),
        ({"cut.zip": zipped({"x.txt": TEXT})[:-30]}, "cut.zip is damaged"),
        ({"large.zip": zipped({"x.txt": TEXT * 100})}, "unpacks to more than the limit"),
        ({"x" * 300: TEXT}, "too long"),
    ]:
        answer = send(client, {"new.txt": TEXT} | files)
        assert (answer.status_code, said in text_of(answer.data)) == (400, True), said
    assert files_in(folder) == before
    assert (folder / "uploads/a.txt").read_text() == TEXT

    client.application.config["MAX_CONTENT_LENGTH"] = 500
    answer = send(client, {"big.txt": TEXT * 100})
    assert (answer.status_code, "500 MB and 10,000 files" in answer.text) == (413, True)


def test_a_folder_is_read_where_it_lies_and_a_users_config_is_kept(client, folder):
    (texts := folder.parent / "my [texts]").mkdir()
    (texts / "a.txt").write_text(TEXT)
    folder.mkdir()
    (folder / "config.yaml").write_text(mine := "# Mine\nvocabulary: {min_count: 2}  # few\n")
    assert "Start with your texts" in client.get("/").text
    assert "matches no file" in text_of(send(client, path=f"{texts}x").data)
    assert "would lie within the corpus" in text_of(send(client, path=str(folder.parent)).data)
    assert "There is 1 document" in text_of(send(client, path=f' "{texts}" ').data)
    config = (folder / "config.yaml").read_text()
    assert config.startswith(mine)
    assert yaml.safe_load(config)["corpus"] == {"files": [str(texts)]}
    assert ServedProject(folder).plan().models == ("SD-themes",)


def test_tables_among_the_texts_become_metadata_in_an_order_that_works(client, folder):
    contents = {"a.txt": TEXT, "b.txt": TEXT, "authors.csv": "author,party\nAnn,Whig\nBo,Tory\n"}
    contents["list.csv"] = "file,date,author\na.txt,1850-03-01,Ann\nb.txt,1861-01-01,Bo\n"
    assert "tick the column that holds the text" in text_of(send(client, contents).data)
    page = correct(
        client, {"boxes": "tables", "table": ["uploads/authors.csv", "uploads/list.csv"]}
    )
    assert "dated from 1850 to 1861" in page
    assert "party: Tory" in page
    assert "put right" not in page


def test_an_encoding_holds_for_the_files_that_it_was_chosen_for(client, folder):
    table = "file,place\na.txt,Besançon\n".encode("cp1252")
    send(client, {"a.txt": TEXT, "b.txt": "The fiancée left.".encode("cp1252"), "t.csv": table})
    assert "as cp1252: The fiancée left." in correct(
        client, {"boxes": "tables", "table": "uploads/t.csv"}
    )
    chosen = {"encoded_apart": ["uploads/b.txt", "uploads/t.csv"], "encoding": "cp1251"}
    assert "place: Besanзon" in correct(client, chosen)
    later = {"c.txt": "The café is open.", "d.txt": "The détente held.".encode("cp1252")}
    page = text_of(send(client, later).data)
    assert [text in page for text in ("fiancйe left", "café is", "détente held")] == [True] * 3
    page = correct(client, chosen | {"encoding": "auto"})
    assert ("fiancée left" in page, "place: Besançon" in page) == (True, True)
    assert "cp1251" not in (folder / "config.yaml").read_text()


def test_an_encoding_that_the_config_names_for_all_garbles_no_later_upload(client, folder):
    (folder / "uploads").mkdir(parents=True)
    (folder / "uploads/a.txt").write_bytes("Кошки спят.".encode("cp1251"))
    (folder / "uploads/b.txt").write_text("The café is open.")
    (folder / "config.yaml").write_text("corpus: {files: [uploads], encoding: cp1251}\n")
    page = text_of(send(client, {"c.txt": "The détente held.".encode("cp1252")}).data)
    assert [text in page for text in ("Кошки спят", "café is", "détente held")] == [True] * 3


def test_the_language_is_recognised(client, folder):
    page = text_of(send(client, {"a.txt": GERMAN, "b.txt": GERMAN, "c.txt": ENGLISH}).data)
    assert "The text is in German." in page
    assert "1 document is not in German, such as uploads/c.txt (1 in English)" in page
    correct(client, {"boxes": "corpus.other_languages", "corpus.other_languages": "on"})
    plan = ServedProject(folder).plan()
    assert (plan.parser.language, plan.corpus.other_languages) == ("de", "drop")


def test_later_texts_in_another_language_must_be_put_right(client):
    send(client, {"a.txt": ENGLISH})
    assert "put right first. Most of the text is in German" in text_of(
        send(client, {"b.txt": GERMAN, "c.txt": GERMAN}).data
    )
    assert "put right" not in correct(client, {"other_language": "en"})


def test_a_file_that_cannot_be_read_is_moved_and_not_deleted(client, folder):
    send(client, {"a.txt": TEXT, "b.txt": b"caf\xe9"})
    assert "is no uploaded file" in correct(client, {"set_aside": "config.yaml"})
    fields = {"set_aside": "uploads/b.txt", "encoded_apart": "uploads/b.txt", "encoding": "big5"}
    assert "put right" not in correct(client, fields)
    assert (folder / "set-aside/b.txt").read_bytes() == b"caf\xe9"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"other_language": "old norse"}, "is no language code"),
        ({"encoded_apart": "uploads/a.txt", "encoding": "nothing"}, "no text encoding"),
        ({"corpus.metadata.pattern": "no field"}, "names no field"),
    ],
)
def test_a_wrong_correction_changes_nothing(client, folder, fields, said):
    send(client, {"a.txt": TEXT})
    before = (folder / "config.yaml").read_text()
    assert said in correct(client, fields | {"corpus.id_field": "name"})
    assert (folder / "config.yaml").read_text() == before


def test_nothing_is_changed_or_read_without_the_token_or_from_elsewhere(client, folder):
    send(client, {"a.txt": TEXT})
    app, before = client.application, runs.state_of(folder)
    stranger, guesser = app.test_client(), app.test_client()
    guesser.get("/?token=guess")
    guesser.set_cookie("wordaxes-80", "guéss")
    off_loopback = App(ServedProject(folder), bool, Access(is_on=False)).test_client()
    off_loopback.set_cookie("wordaxes-80", "None")
    own = {"Origin": "http://localhost"}
    attempts = [(visitor, own) for visitor in (stranger, guesser, off_loopback)]
    origins = ("http://other.test", "http://localhost:81", "null")
    attempts += [(client, {"Origin": origin}) for origin in origins]
    attempts += [(client, {"Sec-Fetch-Site": site}) for site in ("cross-site", "same-site")]
    rules = (rule for rule in app.url_map.iter_rules() if rule.endpoint != "asking.paste")
    writing = [rule.rule for rule in rules if "POST" in rule.methods]
    assert len(writing) == 11
    fields = {"parser.language": "de", "path": str(folder.parent), "build": "1"}
    for visitor, headers in attempts:
        answers = [visitor.post(path, data=fields, headers=headers) for path in writing]
        answers += [visitor.get(path, headers=headers) for path in ("/corpus", "/change")]
        assert {answer.status_code for answer in answers} == {403}, headers
    del client.environ_base["HTTP_ORIGIN"]
    assert client.post("/corpus", data=fields).status_code == 403
    assert runs.state_of(folder) == before
    assert ServedProject(folder).run.status().state == "not begun"


def test_a_config_that_train_writes_is_not_changed(client, folder):
    folder.mkdir()
    (folder / "config.yaml").write_bytes(TRAINS_MARK + b"corpus: {files: [a]}\n")
    assert "remove its first line" in client.post("/run/start").text


def test_a_new_project_has_a_folder_to_itself(here):
    assert project_in(None).folder == here
    (here / "thesis.docx").touch()
    assert project_in(None).folder == here / "wordaxes-project"
    assert project_in(".").folder == here
