"""A document keeps its parse when another of its chunk changes."""

import logging
from pathlib import Path
from types import SimpleNamespace

import pyarrow.parquet as pq

from wordaxes.corpus.parsing import parse
from wordaxes.corpus.parsing.parses import read_reused, write_parse
from wordaxes.corpus.text import store
from wordaxes.corpus.text.split import split_text
from wordaxes.corpus.text.survey import survey_files
from wordaxes.workflow.settings.resolving import plan_of

from planning import save


def test_only_the_document_whose_text_differs_is_parsed_again(here, monkeypatch, caplog):
    seen = []

    def parsed(paragraphs):
        seen.extend(paragraphs)
        return [
            [[(w, w, "X", 0, "dep") for w in s.split()] for s in p.split(".")] for p in paragraphs
        ]

    def run(folder, parses, earlier=()):
        corpus = plan_of({}).reading
        Path(folder).mkdir()
        survey = survey_files([f"{name}.txt" for name in "abc"], corpus, {})
        split_text(survey, folder, corpus, None, [], parses, earlier)
        (name,) = store.SplitText.open(folder).chunks.values()
        reused = read_reused(f"{folder}/{store.REUSED.format(name)}", parses)
        text = store.read_stored(Path(folder, store.TEXT.format(name)))
        Path(parses).mkdir(exist_ok=True)
        write_parse(file := f"{parses}/{name}.parquet", parse.parse_chunk(text, "", "", "", reused))
        return pq.read_table(file)

    monkeypatch.setattr(parse, "load_parser", lambda *_: SimpleNamespace(parse=parsed, origin={}))
    for name in "abc":
        save(f"{name}.txt", f"This is {name}. It ends")
    run("before", "parses")
    seen.clear()
    save("b.txt", "This is new. It goes on. It ends")
    with caplog.at_level(logging.INFO):
        after = run("after", "parses", ["before"])
    assert seen == ["This is new. It goes on. It ends"]
    assert "The text of 1 document, such as b.txt, has no parse" in caplog.text
    assert after.equals(run("anew", "other parses"))
