"""Works that are cut into units: their documents, their voices in a test, and their lines."""

import json
import random
import shutil

import pandas as pd
import pytest
from searched import searchable

import wordaxes
from wordaxes.analysis.questions.document import DocumentText
from wordaxes.analysis.questions.overview import Overview
from wordaxes.analysis.reading.index import ENCODER
from wordaxes.corpus.metadata.documents import list_documents
from wordaxes.corpus.repeats.copies import find_copies
from wordaxes.corpus.repeats.sketches import sketch_documents
from wordaxes.corpus.tokens import lines
from wordaxes.corpus.tokens.read import read_batch
from wordaxes.corpus.tokens.shards import list_shards
from wordaxes.server.choices import values_with

import tiny_bert
from corpora import INPUTS

WORDS = [f"w{number}" for number in range(30)]


def tokens(words):
    return "<s>\n" + "".join(f"{word}\tNN\t{word}\n" for word in words) + ".\tSENT\t.\n</s>\n"


def work(name, units, seed=0, **fields):
    """`units` are pairs of a tag's inside, and words to say beside some at random."""
    chance = random.Random(f"{name}{seed}")
    attributes = "".join(f' {key}="{value}"' for key, value in fields.items())
    said = (
        f"<{tag}>\n{tokens([*chance.choices(WORDS, k=20), *words])}</{tag.split()[0]}>\n"
        for tag, words in units
    )
    return f'<text id="{name}"{attributes}>\n{"".join(said)}</text>\n'


def shards_of(folder, text, unit="auto", shard_tokens=10**6):
    folder.mkdir(exist_ok=True)
    (file := folder / "a.vert").write_text(text)
    shards = str(folder / "results/shards")
    read_batch([str(file)], shards, "auto", "auto", "stop", shard_tokens, unit=unit)
    return shards


def corpus_of(folder, text, unit="auto"):
    return searchable(folder, list_shards(shards_of(folder, text, unit)))


def keyness(corpus, a, b=None, **design):
    table = corpus.keyness(a, b, top=None, **design)
    return table.set_index("word").q, table.attrs["cluster"]


def test_a_vertical_file_s_speeches_have_their_dates_speakers_and_parties(tmp_path):
    documents = corpus_of(tmp_path, (INPUTS / "speakers/speeches.vert").read_text()).documents
    assert list(documents.id) == ["u1", "u2", "u3"]
    assert list(documents.date) == ["2019-01-15", "2019-01-15", "2020-06-02"]
    assert list(documents.speaker) == ["Ash, Iris", "Birch, Jon", "Ash, Iris"]
    assert list(documents.speaker_party) == ["Blue", "Green", "Blue"]
    assert set(documents.work) == {str(tmp_path / "a.vert")}


def test_a_unit_has_the_fields_of_the_structures_around_it_in_any_block(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "BLOCK_CHARACTERS", 300)
    speech = f'<u who="#ann">\n{tokens(["we", "meet"])}</u>\n'
    day = f'<day date="1990">\n{speech * 20}{tokens(["end"])}</day>\n'
    table = list_documents([shards_of(tmp_path, f'<text id="a" house="x">\n{day}</text>\n')])
    fields = list(map(json.loads, table["metadata"].to_pylist()))
    around = {"house": "x", "date": "1990"}
    assert fields == [around | {"who": "#ann", "speaker": "ann"}] * 20 + [around]
    assert table["id"].to_pylist()[-2:] == ["a:20", "a"]


def novels(count):
    """Only the first has `whale`, in every chapter."""
    return "".join(
        work(
            f"n{n}", [(f'chapter n="{c}"', ["whale"] * 3 * (n == 0)) for c in range(30)], side=n % 2
        )
        for n in range(count)
    )


def test_one_novel_s_habit_is_no_finding(tmp_path):
    corpus = corpus_of(tmp_path, novels(20), "chapter")
    assert len(corpus.documents) == 600
    for part in ("side=0", {"work": [f"n{n}" for n in range(10)]}):
        q, cluster = keyness(corpus, part)
        assert (cluster, (q < 0.05).sum()) == ("work", 0)
    assert keyness(corpus, "side=0", cluster="document")[0]["whale-n"] < 0.05


def test_two_novels_are_compared_by_their_chapters_only_if_it_is_they_that_are_asked_about(
    tmp_path,
):
    corpus = corpus_of(tmp_path, novels(2), "chapter")
    assert keyness(corpus, "work=n0")[0]["whale-n"] < 0.05
    assert keyness(corpus, "side=0")[0].isna().all()


def play(name, seed=0):
    """Each woman says `lord`, and only the first says `spot`."""
    speeches = []
    for turn in range(240):
        speaker = turn % 24
        words = ["lord"] * (speaker % 2 == 0) + ["spot"] * 3 * (speaker == 0)
        speeches.append((f'sp who="{name}{speaker}" sex="{"FM"[speaker % 2]}"', words))
    return work(name, speeches, seed)


def test_a_speaker_is_one_voice_unless_two_are_compared(tmp_path):
    corpus = corpus_of(tmp_path, play("a"))
    q, cluster = keyness(corpus, "sex=F")
    assert (cluster, q["lord-n"] < 0.05, q.get("spot-n", 1) < 0.05) == ("speaker", True, False)
    assert keyness(corpus, "speaker=a0", "speaker=a2")[1] == "document"


def test_a_table_and_a_part_that_name_a_work_hold_for_its_units(tmp_path):
    corpus_of(tmp_path, play("a") + play("b"))
    table = pd.DataFrame({"id": ["a", "b"], "genre": ["tragedy", "farce"]})
    corpus = wordaxes.load_corpus(tmp_path).with_metadata(table)
    assert corpus.documents.genre.value_counts().to_dict() == {"tragedy": 240, "farce": 240}
    assert corpus.concordance("lord", where="id=b").attrs["total"] == 120


@pytest.mark.parametrize("shard_tokens", [10**6, 1000])
def test_a_work_is_a_copy_as_a_whole_and_a_formula_is_none(tmp_path, shard_tokens):
    formula = f'<sp who="chair">\n{tokens(WORDS[:12])}</sp>\n</text>'
    text = (play("a") + play("b") + play("a").replace('id="a"', 'id="c"')).replace(
        "</text>", formula
    )
    shards = shards_of(tmp_path, text, shard_tokens=shard_tokens)
    copies = find_copies(sketch_documents(list_shards(shards)), list_documents([shards]))
    assert copies["copy_of"].to_pylist() == [-1] * 482 + list(range(241))


def test_a_line_has_its_speaker_and_the_address_that_it_has_in_the_uncut_work(tmp_path):
    text = play("a").replace("</sp>", tokens(["aye"]) + "</sp>")
    cut, whole = (corpus_of(tmp_path / unit, text, unit) for unit in ("auto", "file"))
    for word in ("lord", "aye"):
        addresses = whole.concordance(word, top=None).address
        assert list(cut.concordance(word, top=None).address) == list(addresses)
    assert list(cut.locate(addresses[:2]).speaker) == ["a0", "a1"]


def test_lines_that_were_coded_with_speakers_names_in_the_text_keep_their_codes(tmp_path):
    def talk(is_marked_up):
        turns = [(name, [name] * (not is_marked_up) + ["lord"]) for name in ("ann", "bo") * 20]
        chance, tag = random.Random(0), '<sp who="{}">\n{}</sp>\n' if is_marked_up else "{1}"
        said = (tag.format(who, tokens([*own, *chance.choices(WORDS, k=9)])) for who, own in turns)
        return f'<text id="talk">\n{"".join(said)}</text>\n'

    def coding_in(folder, text):
        corpus_of(folder, text)
        (folder / "results" / ENCODER).parent.mkdir()
        (folder / "results" / ENCODER).write_text(json.dumps(str(tmp_path / "encoder")))
        return wordaxes.load_corpus(folder).coding("lord", "lord")

    tiny_bert.write(tmp_path / "encoder")
    before = coding_in(tmp_path / "before", talk(is_marked_up=False))
    before.name({0: "oath"})
    before.code({address: f"c{n % 3}" for n, address in enumerate(before.lines().address)})
    about = shutil.copytree(tmp_path / "before/codes", tmp_path / "now/codes") / "lord/coding.json"
    about.write_text(json.dumps(json.loads(about.read_text()) | {"format_version": 1}))
    now = coding_in(tmp_path / "now", talk(is_marked_up=True)).lines()
    assert (list(now.code), now.read.all()) == ([f"c{n % 3}" for n in range(40)], True)


def test_the_pages_show_who_speaks(tmp_path):
    subject = corpus_of(tmp_path, play("a") + play("b"))._subject
    overview = Overview()
    assert (
        "480 documents in 2 works, by 48 speakers"
        in overview.view(overview.answer(subject), subject).answer
    )
    question = DocumentText(id="b:2")
    view = question.view(question.answer(subject), subject)
    assert list(view.headings.values())[:3] == ["b0", "b1", "b2"]
    assert view.headings[view.marked] == "b1"
    assert values_with(subject, "speaker", "B2") == ["b2", "b20", "b21", "b22", "b23"]
