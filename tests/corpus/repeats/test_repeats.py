"""Copies and recurring passages: finding them, and leaving them out."""

import numpy as np
import pytest

from wordaxes.corpus.metadata.documents import list_documents
from wordaxes.corpus.repeats.sketches import minima, sketch_documents
from wordaxes.corpus.repeats.trim import choose_dropped, trim_shards
from wordaxes.corpus.tokens.shards import list_shards
from wordaxes.presentation.reports.repeats import report_repeats
from wordaxes.workflow.settings.resolving import plan_of

import runs

METADATA = plan_of({}).corpus.metadata
FOOTER = "All rights are reserved , so don’t copy this ."


def text(seed, sentences=40):
    random = np.random.default_rng(seed)
    return [" ".join(f"w{n}" for n in random.zipf(1.3, 12) % 999) + " ." for _ in range(sentences)]


def shards_of(folder, documents, shard_tokens=10**6):
    """Each token hangs from the one before. An id such as `a-1990` gives the year."""
    lines = []
    for name, sentences in documents.items():
        lines.append(f'<text id="{name}" year="{name.partition("-")[2]}">')
        for sentence in sentences:
            tokens = enumerate(sentence.split())
            lines += ["<s>", *(f"{w}\t{w}\tNN\t{n + 1}\t{n}\tDEP" for n, w in tokens), "</s>"]
        lines.append("</text>")
    folder.mkdir(exist_ok=True)
    (folder / "corpus.vert").write_text("\n".join(lines), encoding="utf-8")
    return runs.read(folder, folder / "corpus.vert", shard_tokens=shard_tokens)


def report(shards, omit=(), drops=False):
    sketches = [sketch_documents(list_shards(shards), omit)]
    return report_repeats(sketches, [shards], METADATA, omit, drops)


def jaccard(first, second):
    def shingles(sentences):
        words = [sentence.lower().split()[:-1] for sentence in sentences]
        return {tuple(own[at : at + 5]) for own in words for at in range(len(own) - 4)}

    return len(shingles(first) & shingles(second)) / len(shingles(first) | shingles(second))


@pytest.mark.parametrize("shard_tokens", [10**6, 300])
def test_copies_are_found_wherever_the_shards_end(tmp_path, shard_tokens):
    documents = {f"other{n}": text(n) for n in range(10, 30)} | {
        "reprint-1999": text(1),
        "first-1990": text(1),
        "shouted": [sentence.upper().replace(".", "!") for sentence in text(1)],
        "cut": text(2)[:32],
        "whole": text(2),
        "edited": text(2)[:32] + text(3, 7),
        "quoting": text(2)[:8] + text(4),
        "short": ["Thank you ."],
        "as short": ["Thank you ."],
    }
    copies = report(shards_of(tmp_path, documents, shard_tokens)).copies
    assert {copy.document: copy.copy_of for copy in copies} == {
        "reprint-1999": "first-1990",
        "shouted": "first-1990",
        "cut": "whole",
        "edited": "whole",
    }
    for name, original, similarity, _ in copies:
        plain = jaccard(documents[name], documents[original])
        assert (similarity == 1) == (plain == 1)
        assert similarity == pytest.approx(plain, abs=0.12)


def with_passages():
    documents = {f"d{n}": [*text(n, 5), FOOTER] for n in range(6)}
    for sentences in list(documents.values())[:5]:
        sentences[0] = "( Applause . ) " + sentences[0]
        sentences[1:3] = [sentences[1] + " ( Applause .", ") " + sentences[2]]
    return documents


def test_passages_are_found_however_the_sentences_were_cut(tmp_path):
    documents = with_passages()
    passages = report(shards_of(tmp_path, documents | {"copy": documents["d0"]})).passages
    assert passages == [("( Applause . )", 5, 10), (FOOTER, 6, 6)]


def test_an_omitted_footer_makes_no_copies(tmp_path, caplog):
    shards = shards_of(tmp_path, {f"d{n}": [*text(n, 1), *text(99, 9)] for n in range(3)})
    assert len(report(shards).copies) == 2
    assert report(shards, [" ".join(text(99, 9)), "w"]).copies == []
    assert "corpus.omit has 'w', which no document has" in caplog.text


@pytest.mark.parametrize("shard_tokens", [10**6, 400])
def test_what_is_left_is_the_corpus_as_if_written_so(tmp_path, shard_tokens):
    """The smaller shards end within documents, but not within a passage."""
    omit = ["(Applause.)", "All rights are  reserved, so don't copy this."]
    documents = {"only footer": [FOOTER], **with_passages(), "long": text(50)}
    shards = shards_of(tmp_path / "given", {**documents, "reprint": text(50)}, shard_tokens)
    dropped = choose_dropped([sketch_documents(list_shards(shards), omit)], [shards], METADATA)
    trim_shards(shards, trimmed := str(tmp_path / "trimmed"), shard_tokens, omit, dropped)
    plain = shards_of(
        tmp_path / "plain", {f"d{n}": text(n, 5) for n in range(6)} | {"long": text(50)}
    )
    ours, theirs = runs.tokens(trimmed), runs.tokens(plain)
    assert ours | {"source": None} == theirs | {"source": None}
    listed = (list_documents([folder]).select(["id", "tokens"]) for folder in (trimmed, plain))
    assert next(listed) == next(listed)


def test_the_compiled_minima_are_those_of_the_formula():
    hashes, factors, offsets = np.random.default_rng(0).integers(
        2**32, size=(3, 40), dtype=np.uint32
    )
    runs = [(0, 7), (7, 7), (7, 40)]
    plain = [
        [
            min(((int(f) * int(h) + int(o)) % 2**32 for h in hashes[a:b]), default=2**32 - 1)
            for f, o in zip(factors, offsets, strict=True)
        ]
        for a, b in runs
    ]
    assert minima(hashes, np.array([0, 7, 7, 40]), factors, offsets).tolist() == plain
