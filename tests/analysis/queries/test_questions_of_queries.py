"""Prevalence, themes, sketches, n-grams and lists, against plain counts."""

import base64
import html
import math
import re
import shutil
from collections import Counter
from itertools import chain

import numpy as np
import pandas as pd
import pytest
from searched import corpus_of, total

import wordaxes
from wordaxes.analysis.measures import ngrams
from wordaxes.analysis.measures.hit_counts import counts_by_document
from wordaxes.analysis.queries.query import read_query
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.frequency_list import read_frequencies
from wordaxes.analysis.views.figures import percent
from wordaxes.server.app import App
from wordaxes.server.project import ServedProject
from wordaxes.vectors.models.storage import StoredModel

from served import at, sent_by
from studied import DOCUMENTS, EARLY, LATE

WORDS = {
    year: [[(w or "the-o")[:-2] for w, _ in own] for own in DOCUMENTS[year]] for year in DOCUMENTS
}


def runs_of(size, years=WORDS):
    sentences = (words for year in years for words in WORDS[year])
    return [" ".join(own[at : at + size]) for own in sentences for at in range(len(own) - size + 1)]


def test_prevalence_by_decade(themes):
    table = themes.prevalence(["c0|d1", "d0", "e2"], "decade")
    rows = table[table["query"] == "c0|d1"].set_index("group")
    counts = np.array(
        [sum(w in ("c0", "d1") for w in runs_of(1, [year])) for year in range(1990, 2000)]
    )
    tokens = np.array([len(runs_of(1, [year])) for year in range(1990, 2000)])
    spread = np.abs(counts / counts.sum() - tokens / tokens.sum()).sum() / 2
    expected = [counts.sum(), 1e6 * counts.sum() / tokens.sum(), spread]
    assert list(rows.loc[1990, ["count", "per_million", "dispersion"]]) == pytest.approx(expected)
    assert ((table.low <= table.per_million) & (table.per_million < table.high)).all()
    assert list(table.groupby("query").q.max() < 0.01) == [True, True, False]
    assert table.attrs["slopes"]["d0"] < 0 < table.attrs["slopes"]["c0|d1"]
    assert list(rows["count"]) == list(themes.trend("c0|d1", "decade", top=1)["count"])


def test_prevalence_by_groups_and_documents(themes):
    eras = pd.DataFrame(
        {"year": range(1950, 2010), "era": np.repeat(["x", "y", "z"], [30, 15, 15])}
    )
    model = themes.with_metadata(eras)
    assert list(model.prevalence("d0", "era").q < 0.01) == [True] * 3
    assert model.prevalence("d0", "era", cluster="era").p.isna().all()
    assert model.prevalence("d0", "party").p.nunique() == 1
    assert list(model.prevalence("the c0")["count"]) == [total(model, "the c0")]
    best = model.prevalence("d0", "document", top=None)
    assert (best["count"].sum(), best.low.is_monotonic_decreasing) == (total(model, "d0"), True)


@pytest.mark.parametrize("by", [None, "decade", "speaker", "document"])
def test_a_phrase_that_never_occurs_has_a_table_and_a_plot(themes, tmp_path, by):
    table = themes.prevalence("c0 zebra", by, plot=tmp_path / "a.svg")
    assert (table["count"].sum(), table.p.count(), (tmp_path / "a.svg").exists()) == (0, 0, True)


def test_a_theme_is_its_members_by_the_cubes_of_their_weights(themes, stored):
    model = StoredModel(str(stored / "models/SD-themes9"))
    frequencies = dict(zip(model.words, model.frequencies, strict=True))
    sizes = themes.themes(top=None).set_index("axis")["count"]
    key = themes.keyness(EARLY, LATE, None, of="themes").set_index("axis")
    for axis in model.axes:
        count = sum(weight**3 * frequencies[word] for word, weight in axis.members.items())
        ours = themes.prevalence(f"theme:{axis.label}")["count"][0], sizes[axis.name]
        assert [*ours, key.count_a[axis.name] + key.count_b[axis.name]] == pytest.approx(
            [count] * 3
        )
    moved = themes.themes("decade", top=1).iloc[0]
    alone = themes.prevalence(query := f"theme:{moved.axis}", "decade")
    assert (moved.slope, moved.p) == pytest.approx((alone.attrs["slopes"][query], alone.p[0]))


@pytest.mark.parametrize("name", ["SD-themes9", "DD-frequent40"])
def test_a_querys_axes_are_those_of_its_hits(stored, name):
    subject = Subject(StoredModel(str(stored / "models" / name)))
    counter, collection, rows = subject.counter, subject.collection, subject.model.rows

    def counts(typed):
        return counts_by_document(counter, read_query(collection, typed), collection.inside)

    expected = counter.by_document(collection.inside, [rows["c0-n"], rows["e3-v"]])
    for ours, theirs in zip(counts('[lemma="c0|e3"]'), expected, strict=True):
        assert ours == pytest.approx(theirs, abs=1e-4)


def test_a_phrases_neighbours_are_counted_from_its_edges(stored):
    subject = Subject(StoredModel(str(stored / "models/SD-themes9")))
    query = read_query(subject.collection, '[lemma="e0"] [lemma="e1"]')
    expected, members = 0, {w[:-2] for axis in subject.model.axes for w in axis.members}
    plain_years = [year for year in WORDS if "a0 a1" not in runs_of(2, [year])]
    for words in chain(*map(WORDS.get, plain_years)):
        for place in (n for n in range(len(words)) if words[n : n + 2] == ["e0", "e1"]):
            for side in (words[:place][::-1], words[place + 2 :]):
                near = enumerate(side[:10], start=1)
                expected += sum(math.exp(-0.1 * apart) for apart, word in near if word in members)
    part = np.isin(range(1950, 2010), plain_years)
    counts = counts_by_document(subject.counter, query, part).counts
    assert (expected > 5, counts[:, -1].sum()) == (True, pytest.approx(expected, rel=1e-4))


@pytest.mark.parametrize("most_kept", [10**6, 300])
def test_ngrams(themes, monkeypatch, most_kept):
    monkeypatch.setattr(ngrams, "MOST_KEPT", most_kept)
    table, years = themes.ngrams(2, LATE, top=None), range(1980, 2010)
    counts = Counter(runs_of(2, years))
    having = Counter(run for year in years for run in set(runs_of(2, [year])))
    expected = {r: (n, having[r]) for r, n in counts.items() if n >= table.attrs["least_count"]}
    assert (
        dict(zip(table.ngram, zip(table["count"], table.documents, strict=True), strict=True))
        == expected
    )
    assert 100 < len(table) <= most_kept


@pytest.fixture(scope="module")
def parsed(tmp_path_factory):
    cut = "Congress/congress/PROPN/2/nsubj cut/cut/VERB "
    cut += "income/income/NOUN/4/compound taxes/tax/NOUN/2/dobj"
    raised = "High/high/ADJ/2/amod taxes/tax/NOUN/3/nsubj:pass raised/raise/VERB "
    raised += "and/and/X/5/cc fees/fee/NOUN/2/conj"
    other = "We/we/PRON/2/nsubj tax/tax/VERB fees/fee/NOUN/2/obj"
    documents = {f"{n:02}": [cut if n < 10 else raised] * 2 + [other] for n in range(20)}
    for name, sentences in documents.items():
        # Without words of their own, they would be copies.
        sentences.append(" ".join(f"w{name}{n}" for n in range(20)))
    folder = tmp_path_factory.mktemp("parsed")
    return folder, corpus_of(folder, documents, shard_tokens=100)


def test_a_sketch(parsed):
    table = parsed[1].sketch("tax")
    assert table[["relation", "word", "count"]].to_numpy().tolist() == [
        ["object of", "cut-v", 20],
        ["object of", "raise-v", 20],
        ["modifier", "high-j", 20],
        ["modifier", "income-n", 20],
        ["and/or", "fee-n", 20],
    ]
    assert list(table.log_dice[[0, 4]]) == pytest.approx([14 + math.log2(40 / 60)] * 2)
    assert list(parsed[1].sketch("income taxes").word) == ["cut-v"]


def test_sketches_of_two_parts_and_two_words(parsed):
    table = parsed[1].sketch("tax", "id=0*", against="id=1*").set_index("word")
    assert list(table.loc["cut-v", ["count_a", "count_b", "difference"]]) == pytest.approx(
        [20, 0, -1000]
    )
    assert (table.q < 0.01).all()
    words = parsed[1].sketch("tax", other="fee").set_index("word")
    assert list(words.loc["tax-v", ["count_a", "count_b"]]) == [0, 20]


@pytest.mark.parametrize("asked", [{}, {"other": "fee"}, {"against_id": "1*"}])
def test_a_sketchs_counts_open_their_lines(parsed, asked):
    client = App(ServedProject(parsed[0]), bool).test_client()
    page = client.get(at("sketch", word="tax", **asked)).text
    links = re.findall(r'<a href="(/concordance[^"]+)">(\d+)</a>', page)
    assert (len(links) > 5, ">tax-v</a>" in page) == (True, True)
    for link, count in links:
        assert f"{count} occurrences." in client.get(html.unescape(link)).text


def test_a_sketchs_lead_and_form_follow_its_result(parsed):
    client = App(ServedProject(parsed[0]), bool).test_client()
    for first, second in [("0*", "1*"), ("1*", "0*")]:
        address = at("sketch", word="tax", where_id=first, against_id=second)
        surest = wordaxes.ask(address, parsed[0]).sort_values("q", kind="stable").iloc[0]
        page = client.get(address).text
        assert f"beyond chance, above all in “{surest.word[:-2]}” ({surest.relation})" in page
        assert wordaxes.ask(sent_by(page), parsed[0]).equals(wordaxes.ask(address, parsed[0]))


def test_a_sketch_of_a_parsed_sample_has_that_samples_log_dice(tmp_path):
    parse = "We/we/PRON/2/nsubj cut/cut/VERB taxes/tax/NOUN/2/dobj"
    tagged = "We/we/PRON/_/_ cut/cut/VERB/_/_ taxes/tax/NOUN/_/_"
    corpus = corpus_of(tmp_path, {"sample": [parse] * 3, "rest": [tagged] * 9})
    table = corpus.sketch("tax")
    assert (table.attrs["frequencies"], table["count"][0], table.log_dice[0]) == ([12], 3, 14)


@pytest.mark.parametrize("where", [None, EARLY])
def test_a_phrase_may_be_in_quotation_marks(themes, where):
    counts = {total(themes, typed, where) for typed in ("the c0", '"the c0"', "“the c0”")}
    assert counts == {themes.prevalence('"the c0"|"zebra"', where=where)["count"][0]} != {0}


@pytest.mark.parametrize("name", ["concordance", "prevalence", "collocates", "trend"])
@pytest.mark.parametrize("typed", ["c0 AND c2", '"the c0" "c2"', "'the c0'", '[tag="ZZ"]'])
def test_foreign_syntax_is_refused_in_a_part_too(themes, name, typed):
    with pytest.raises(wordaxes.InputError, match=r"fails at|The corpus has"):
        getattr(themes, name)(typed, where=EARLY)


def test_an_absent_word_counts_0_and_is_queried(themes, stored):
    table = themes.prevalence(["c0", "c0x"], "decade")
    assert table.groupby("query")["count"].sum().to_dict() == {"c0": 607, "c0x": 0}
    (caution,) = table.attrs["cautions"]
    assert (caution["kind"], "c0-n" in caution["remedy"]["advice"]) == ("query", True)
    assert "cautions" not in themes.concordance("d0", LATE).attrs
    late = wordaxes.load(stored / "subsets/late/models/SD-themes9")
    assert late.prevalence(["d0-n", "c0"])["count"].gt(0).tolist() == [False, True]


def test_a_year_is_where_a_period_begins_and_a_slope_is_per_year(themes):
    assert themes.prevalence("c0", 1980).equals(themes.prevalence("c0", [1980]))
    slopes = [themes.prevalence("c0", by).attrs["slopes"]["c0"] for by in (1980, 990)]
    assert slopes == pytest.approx([np.ptp(themes.prevalence("c0", 1980).per_million) / 30] * 2)


def test_a_theme_says_which_words_make_it_up(themes, stored):
    moved = themes.themes("decade", top=1).iloc[0]
    facts = themes.prevalence(query := f"theme:{moved.axis}", "decade").attrs
    shares = pd.Series(facts["by_entry"][query]) / moved["count"]
    assert moved.members == pytest.approx(shares[:3].to_dict(), abs=1e-3)
    assert moved.members_change == facts["change_by_entry"][query]
    assert next(iter(moved.members_change)) in ("c0-n", "d0-n")
    word = themes.axes.members[1][12]
    counts = pd.Series(themes.concordance(f"theme:{word}").attrs["by_entry"])
    said = f"“{word[:-2]}” itself is {percent(counts[word] / counts.sum())} of what it counts."
    client = App(ServedProject(stored.parent), bool).test_client()
    for view, name in [("prevalence", "queries"), ("concordance", "word"), ("trend", "word")]:
        assert said in client.get(at(view, **{name: f"theme:{word}"})).text


def test_a_mailed_pattern_holds_no_passages_where_none_may_be_shared(stored, tmp_path):
    shutil.copytree(stored, tmp_path / "results")
    client = App(ServedProject(tmp_path), bool).test_client()
    addresses = at("concordance.html", word='[lemma="c0"] []{4}'), at("ngrams.html", n=4)

    def has_passage(address):
        page = client.get(address).text
        files = map(base64.b64decode, re.findall(r"data:text/csv;base64,([^\"]+)", page))
        return bool(re.search(r"(?i)([a-f]\d+ ){3}[a-f]\d+", page + b"".join(files).decode()))

    assert list(map(has_passage, addresses)) == [True, True]
    (tmp_path / "results/corpus/sharing.json").write_text('{"sentences": false}')
    assert list(map(has_passage, addresses)) == [False, False]


def test_a_corpus_with_no_relations_has_no_sketch(themes):
    with pytest.raises(wordaxes.InputError, match="this corpus has none"):
        themes.sketch("c0")


@pytest.mark.parametrize(
    "text",
    [
        "the 1200\ntax 30\n",
        "word,count\nthe,1200\ntax,30\nTotal,1230\n",
        "\ufeffMy list\r\n\r\nWord;Count\r\nThe;1.000\r\nthe;200\r\n;\r\ntax;30\r\n",
        'count,word\n"1,200",the\n30.0,"tax"\n',
        "#Word Types: 2\n#Word Tokens: 1230\n1\t1200\tthe\t\n2\t30\ttax\t\n",
        "Type\tRank\tFreq\tRange\tNormFreq\nthe\t1\t1200\t9\t975.6\ntax\t2\t30\t3\t24.4\n",
        '"corpus","x"\n"subcorpus","-"\n"Item","Frequency"\n"the",1200\n"tax",30\n',
    ],
)
def test_a_frequency_list_as_it_is_really_saved(text):
    assert read_frequencies(text) == ("form", {"the": 1200, "tax": 30})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("the\ntax\n", "no column of words beside"),
        ("1200 the at0 41\n30 tax nn1 9\n", "not clear which column"),
        ("the,975.6\ntax,24.4\n", "Line 1 .* no word with a whole count"),
        ("the,975.610\ntax,24.390\n", "may be rates or thousands"),
        ("word,count\nthe,12\ntax\n", "Line 3 "),
        ("word,count\nthe,n/a\ntax,3\n", "Line 2 "),
    ],
)
def test_a_frequency_list_that_wont_do(text, message):
    with pytest.raises(wordaxes.InputError, match=message):
        read_frequencies(text)


def test_keyness_against_a_list_is_that_against_its_text(themes, tmp_path):
    counts = Counter(runs_of(1, range(1980, 2010)))
    (tmp_path / "list.txt").write_text("".join(f"{word}\t{n}\n" for word, n in counts.items()))
    table = themes.keyness(EARLY, reference=tmp_path / "list.txt", top=None)
    assert table.equals(themes.keyness(EARLY, reference=counts, top=None))
    assert set(table.word[table.q < 0.01]) == {"c0", "d0"}
    parts = themes.keyness(EARLY, LATE, top=None).set_index("word").loc["c0-n"]
    assert list(table.set_index("word").loc["c0"][:3]) == pytest.approx(list(parts[:3]), rel=0.1)
