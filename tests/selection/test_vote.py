import re

import pytest

from wordaxes.errors import InputError
from wordaxes.selection.axes import AxesChooser
from wordaxes.selection.names import AXES, parse_axes
from wordaxes.selection.vote import chance_size, count_votes, list_chosen
from wordaxes.textfiles import read_tsv, write_json
from wordaxes.vocabulary.lists import write_word_counts

CONTEXTS = ["a-n", "b-n", "=c-n", "d-n", "e-n", "f-n"]
MASKS = [["=c-n", "e-n"], ["b-n", "e-n"], ["=c-n", "e-n"], ["d-n", "f-n"]]


@pytest.fixture
def files(tmp_path):
    contexts, votes = str(tmp_path / "contexts"), str(tmp_path / "votes")
    write_word_counts(contexts, [(word, 9 - place) for place, word in enumerate(CONTEXTS)])
    ballots = [str(tmp_path / f"{seed}.json") for seed in range(1, 5)]
    for seed, (ballot, words) in enumerate(zip(ballots, MASKS, strict=True), start=1):
        job = {"matrix": "SD", "size": 2, "objective": "OF1", "seed": seed, "words": words}
        write_json(ballot, job)
    count_votes(ballots, contexts, votes)
    write_json(tmp_path / "own", {"keep": []})
    return contexts, tmp_path / "own", [votes], ballots, []


def test_chosen_words_come_with_their_votes_and_stay_text(tmp_path, files):
    list_chosen(files[2][0], str(tmp_path / "chosen"), 2)
    assert (tmp_path / "chosen").read_text() == "word\tvotes\tcount\ne-n\t3\t5\n'=c-n\t2\t7\n"


def test_a_threshold_that_no_word_reaches(tmp_path, files, caplog):
    list_chosen(files[2][0], str(tmp_path / "chosen"), 4)
    assert read_tsv(tmp_path / "chosen") == []
    assert (
        "No word has 4 votes, so vote4 has no axes. The most that any word has is 3" in caplog.text
    )


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("full", [0, 1, 2, 3, 4, 5]),
        ("vote2", [2, 4]),
        ("vote4", []),
        ("voted3", [1, 2, 4]),
        ("frequent3", [0, 1, 2]),
        ("frequent-vote2", [0, 1]),
        ("frequent-vote4", []),
        ("bpso-2-OF1", [2, 4]),
        ("bpso-2-OF1-seed4", [3, 5]),
    ],
)
def test_names_of_axes(files, name, columns):
    assert str(parse_axes(name)) == name
    assert re.fullmatch(AXES, name)
    assert AxesChooser(*files).choose("SD", parse_axes(name)).columns.tolist() == columns


@pytest.mark.parametrize(
    ("name", "columns"), [("frequent3", [0, 1, 5]), ("voted2", [4, 5]), ("random1", [5])]
)
def test_a_kept_word_counts_within_the_size(files, name, columns):
    write_json(files[1], {"keep": ["f-n"]})
    assert AxesChooser(*files).choose("SD", parse_axes(name)).columns.tolist() == columns


def test_more_kept_words_than_axes(files):
    write_json(files[1], {"keep": ["a-n", "f-n"]})
    with pytest.raises(InputError, match="has 2 words, which don't fit in 1 axes"):
        AxesChooser(*files).choose("SD", parse_axes("frequent1"))


def test_random_axes_follow_their_seed(files):
    def draw(name):
        return tuple(AxesChooser(*files).choose("SD", parse_axes(name)).columns)

    assert draw("random2") == draw("random2-seed1") == draw("random-vote2")
    draws = {draw(str(name)) for name in parse_axes("random2").draws()}
    assert len(draws) > 4
    assert {len(set(each)) for each in draws} == {2}


@pytest.mark.parametrize("name", ["", "vote", "vote0", "vote05", "full-seed1", "bpso-5-OF3"])
def test_what_names_no_axes(name):
    assert not re.fullmatch(AXES, name)
    with pytest.raises(ValueError, match="names no axes"):
        parse_axes(name)


def test_more_axes_than_contexts(files):
    with pytest.raises(InputError, match="Ask for 6 or fewer"):
        AxesChooser(*files).choose("SD", parse_axes("frequent7"))


def test_what_chance_gives_at_the_papers_sizes():
    found = [chance_size([1000] * 12 + [500] * 12, 5000, each) for each in (4, 5, 6, 7)]
    assert found == pytest.approx([2481, 1427, 686, 276], abs=2)
