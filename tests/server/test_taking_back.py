"""Each change by a page can be taken back, and loses nothing. No run is started here."""

import html
import re

import pytest
import yaml

from wordaxes.server.changing.history import changes_of
from wordaxes.server.project import ServedProject

import served
from served import at, correct, files_in, owner_of, send, text_of, zipped

TEXT = "The farmer sold the wheat in the market."


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "project"


@pytest.fixture
def client(folder):
    return owner_of(folder)


@pytest.fixture
def owned(project_served, tmp_path):
    return served.with_config(project_served, tmp_path / "owned")


def turn(folder, verb="take_back", number=None):
    number = number or changes_of(ServedProject(folder))[0].number
    return text_of(
        owner_of(folder).post("/changes", data={verb: number}, follow_redirects=True).data
    )


def settings_of(folder):
    return yaml.safe_load((folder / "config.yaml").read_text())


def test_a_second_table_of_one_name_is_read_beside_the_first(client):
    texts = {"a.txt": TEXT, "b.txt": "The judge heard the case."}
    send(client, texts, {"metadata.csv": "file,year\na.txt,1850\n"})
    page = text_of(send(client, tables={"metadata.csv": "file,year\nb.txt,1950\n"}).data)
    assert "dated from 1850 to 1950" in page


def test_a_text_and_a_table_are_replaced_on_request_and_come_back(client, folder):
    send(client, {"a.txt": TEXT}, {"about.csv": "file,year\na.txt,1850\n"})
    mended = {"a.txt": "The judge heard the case."}, {"about.csv": "file,year\na.txt,1950\n"}
    page = text_of(send(client, *mended, replace="on").data)
    assert ("Dated 1950" in page, "judge heard" in page, "farmer" in page) == (True, True, False)
    assert "This is taken back" in turn(folder)
    page = text_of(client.get("/corpus").data)
    assert ("Dated 1850" in page, "judge heard" in page, "farmer" in page) == (True, False, True)
    assert "This holds again" in turn(folder, "again")
    assert "judge heard" in text_of(client.get("/corpus").data)


def test_a_wrong_upload_is_left_out_and_no_file_is_deleted(client, folder):
    send(client, {"a.txt": TEXT})
    send(client, {"b.txt": "The wrong one.", "c.txt": "The right one."})
    assert 'value="uploads/b.txt"' in client.get("/corpus/uploaded?containing=B.").text
    assert "There are 2 documents" in correct(client, {"set_aside": "uploads/b.txt"})
    assert "changed again since, so nothing was done" in turn(folder, number=2)
    turn(folder)
    turn(folder, number=2)
    texts = [name for name in files_in(folder) if name.endswith(".txt")]
    assert texts == ["set-aside/b.txt", "set-aside/c.txt", "uploads/a.txt"]


def test_tables_whose_text_columns_differ_are_read_together(client):
    send(client, {"a.csv": f"id,speech\n1,{TEXT}\n", "b.csv": "id,body\n2,The judge heard it.\n"})
    page = correct(client, {"corpus.text_fields": ["speech", "body"]})
    assert ("There are 2 documents" in page, "put right" in page) == (True, False)


def test_a_form_that_was_left_open_keeps_what_was_since_edited_by_hand(client, folder):
    send(client, {"a.txt": TEXT})
    shown = re.search(r'name="shown" value="([^"]*)"', client.get("/corpus").text)[1]
    config = settings_of(folder)
    config["corpus"] |= {"duplicates": "drop", "id_field": "name"}
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    form = {"shown": html.unescape(shown), "corpus.id_field": "", "corpus.newline": "on"}
    correct(client, form | {"boxes": ["corpus.duplicates", "corpus.newline"]})
    assert settings_of(folder)["corpus"] == config["corpus"] | {"newline": "paragraph"}


def test_a_repeated_key_and_a_very_deep_zip_are_refused_by_name(client, folder):
    answer = send(client, {"deep.zip": zipped({"d/" * 1200 + "a.txt": TEXT})})
    assert (answer.status_code, "lies too deep" in answer.text) == (400, True)
    send(client, {"a.txt": TEXT})
    with open(folder / "config.yaml", "a") as file:
        file.write("axes: {keep: [a]}\naxes: {keep: [b]}\n")
    before = (folder / "config.yaml").read_bytes()
    for answer in (client.get("/corpus"), client.get("/change"), send(client, {"b.txt": TEXT})):
        assert (answer.status_code < 500, "axes is set twice" in answer.text) == (True, True)
    assert (folder / "config.yaml").read_bytes() == before


def test_a_study_is_saved_once_and_its_note_outlasts_its_removal(owned):
    client, saving = owner_of(owned), {"address": at("word", word="c0"), "name": "c", "note": "One"}
    for _ in range(2):
        client.post("/studies/save", data=saving)
    assert settings_of(owned)["studies"].keys() == {"change", "odd", "c"}
    client.post("/studies/note", data={"name": "c", "note": "Two", "earlier_note": "One"})
    stale = client.post("/studies/note", data={"name": "c", "note": "Late", "earlier_note": "One"})
    assert (stale.status_code, "Late" in stale.text) == (400, True)
    before = (owned / "config.yaml").read_bytes()
    assert (
        "take_back"
        in client.post("/studies/remove", data={"name": "c"}, follow_redirects=True).text
    )
    assert "c" not in settings_of(owned)["studies"]
    turn(owned)
    assert (owned / "config.yaml").read_bytes() == before
    assert settings_of(owned)["studies"]["c"]["note"] == "Two"


def test_the_themes_stay_kept_while_a_change_waits_and_once_it_is_taken_back(owned):
    client = owner_of(owned)
    client.post("/change", data={"action": "define", "label": "Mine", "words": "a2, a3"})
    assert "The present themes are kept" in client.get("/corpus/add").text
    turn(owned)
    assert "The present themes are kept" in client.get("/corpus/add").text


def test_the_pages_say_which_files_have_changed_since_the_run(owned):
    client, (first, second, *_) = owner_of(owned), sorted((owned / "text").iterdir())
    first.touch()
    assert "Since the last run" not in client.get("/").text
    first.write_text(second.read_text())
    second.unlink()
    page = text_of(client.get(at("word", word="c0")).data)
    assert re.search(r"Since the last run, 1 file is changed, .* and 1 file is gone", page)
