"""A change to a config leaves the rest of the file as it was."""

import copy
import random
import re
from contextlib import contextmanager

import pytest
import yaml

from wordaxes.errors import InputError
from wordaxes.server.changing.history import changing
from wordaxes.server.project import ServedProject
from wordaxes.workflow.settings.config import read_config
from wordaxes.workflow.settings.editing import listing, rewritten, section

from corpora import ROOT

MINE = """\
# My project
corpus:
    files:
    - letters   # the first box
    # - diaries
    - "a # b"
    omit: (Applause.)
    subsets: {psalm: {ids: [3:16, 010]}}

# What we study.
studies:
  old:   # from the draft
    query: keyness
    # the war years
    a: {year: 1914..1918}
  newer: {query: duplicates, note: "x"}  # keep
axes: {}
paper: no
# The end."""
ODD = ["no", "1945", "a: b", "#1", "two\nlines", "é “x”", "{year}", "", "- x", "3:16", "a\x85b"]


@contextmanager
def editing(file):
    with changing(ServedProject(file.parent)) as draft:
        yield draft.config


def comments_of(text):
    return sorted(re.findall(r"(?m)(?:^|\s)(# (?!b\").*?)\r?$", text))


def test_lines_are_added_and_none_is_touched(tmp_path):
    (file := tmp_path / "config.yaml").write_text(MINE)
    file.chmod(0o640)
    with editing(file) as config:
        listing(section(config, "corpus"), "files").append("essays")
        section(config, "corpus", "metadata")["table"] = ["a.csv"]
        section(config, "studies")["tax"] = {"query": "concordance", "word": "no"}
    added = {
        '    - "a # b"\n': "    - essays\n",
        "010]}}\n": "    metadata: {table: [a.csv]}\n",
        "# keep\n": "  tax: {query: concordance, word: 'no'}\n",
    }
    expected = MINE
    for after, line in added.items():
        expected = expected.replace(after, after + line)
    assert file.read_text() == expected
    assert file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "text",
    [
        MINE,
        MINE.replace("\n", "\r\n"),
        "\ufeff" + MINE,
        f"---\n{MINE}\n...\n",
        (ROOT / "config.yaml").read_text(),
        "axes:\nstudies:  # none\npaper: false\n",
        '{"corpus": {"files": ["a"]}}',
        "note: |\n  long\n  text\n\nmodels:\n  - a\n",
        "# Nothing yet.\n",
        "",
    ],
    ids=range(10),
)
def test_any_change_is_read_back_and_keeps_every_comment(text, tmp_path):
    (file := tmp_path / "a.yaml").write_bytes(text.encode())
    draw, before = random.Random(0), read_config(str(file))
    for _ in range(40):
        group = wanted = copy.deepcopy(before)
        while (inner := [v for v in group.values() if isinstance(v, dict)]) and draw.random() < 0.7:
            group = draw.choice(inner)
        name = draw.choice([*group, draw.choice(ODD)])
        value = draw.choice([draw.choice(ODD), draw.sample(ODD, 2), {draw.choice(ODD): {"k": 1}}])
        if name in group and len(wanted) > 1 and draw.random() < 0.3:
            del group[name]
        elif isinstance(group.get(name), list) and draw.random() < 0.5:
            group[name].append(value)
        else:
            group[name] = value
        file.write_bytes((changed := rewritten(text, wanted)).encode())
        assert read_config(str(file)) == wanted
        assert comments_of(changed) == comments_of(text)
        assert ("\r\n" in text) == ("\r\n" in changed)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("axes: {keep: &same [a], drop: *same}\n", "anchor"),
        ("axes: {kep: [a]}\n", "Did you mean axes.keep"),
        ("axes: [\n", "not YAML"),
    ],
)
def test_a_file_that_cannot_be_changed_safely_is_left_alone(tmp_path, text, said):
    (file := tmp_path / "config.yaml").write_text(text)
    with pytest.raises(InputError, match=said), editing(file) as config:
        config["axes"]["drop"] = ["a", "b"]
    assert file.read_text() == text


def test_a_link_stays_a_link(tmp_path):
    (tmp_path / "real.yaml").write_text("paper: false\n")
    (link := tmp_path / "config.yaml").symlink_to("real.yaml")
    with editing(link) as config:
        config["models"] = ["SD-themes"]
    assert link.is_symlink()
    assert yaml.safe_load((tmp_path / "real.yaml").read_text())["models"] == ["SD-themes"]
