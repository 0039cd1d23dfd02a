from dataclasses import astuple

import pytest

from wordaxes.errors import InputError
from wordaxes.evaluation.pairs import read_pairs

from corpora import INPUTS, shared

FIVE = [
    ("insulin", "sugar", 7.5),
    ("blood", "sugar", 6.25),
    ("pancreas", "insulin", 8.0),
    ("null", "nan", 5.5),
    ("sweet", "value", 0.75),
]


def pairs_of(path, **settings):
    return [astuple(pair)[:3] for pair in read_pairs(str(path), **settings)]


def read_text(folder, text, **settings):
    (folder / "pairs").write_bytes(text.encode())
    return pairs_of(folder / "pairs", **settings)


@pytest.mark.parametrize("name", ["pairs.txt", "pairs-spreadsheet.csv"])
def test_inputs(name):
    assert pairs_of(INPUTS / name) == FIVE


@pytest.mark.parametrize(("typed", "rating"), [("-2", -2), ("−2", -2), ("+1", 1), (".5", 0.5)])
def test_a_first_rating_with_a_sign_or_a_bare_point_is_no_heading(tmp_path, typed, rating):
    found = read_text(tmp_path, f"hot\tcold\t{typed}\nhot\twarm\t2\n")
    assert found == [("hot", "cold", rating), ("hot", "warm", 2)]


@pytest.mark.parametrize(
    ("top", "line"),
    [
        ("", "{a}\t{b}\t{x}\n"),
        ("", "  {a}   {b} \t{x}  \r"),
        ("", "{a}|{b}|{x}\n\n"),
        ("", "{a} {b} {comma}\n"),
        ("", '"{a}","{b}","{comma}"\r\n'),
        ("", "{a}, {b}, {x},,\n,,,,\n"),
        ("", "{x}\t{a}\t{b}\n"),
        ("", "{n}\t{a}\t{b}\t{x}\n"),
        ("", "{a}\t{b}\t{x}\tchecked twice\n"),
        ("", "\t{a}\t{b}\t{x}\n"),
        ("", "word1,word2,score\n{a},{b},{x}\n"),
        ("# By Ann, 2024\n# Word 1\tWord 2\tHuman (mean)\n", "{a}\t{b}\t{x}\n"),
        ("sep=;\nWort;Partner;Wert\n", "{a};{b};{comma}\n"),
        ("Pilot ratings 2024\n\nword1 word2 sim\n", "{a} {b} {x}\n"),
        ("Ratings of 30 raters, second round\nfirst,second,value\n", "{a},{b},{x}\n"),
        (",word1,word2,score\n", "{n},{a},{b},{x}\n"),
        ("id,SD,Score,WORD2,WORD1\n", "p{n},0.{n},{x},{b},{a}\n"),
        ("Word 1,Word 2,Human (mean),1,2\n", "{a},{b},{x},{n},9\n"),
    ],
)
def test_ways_to_save_the_same_pairs(tmp_path, top, line):
    lines = (
        line.format(a=a, b=b, x=x, n=n, comma=str(x).replace(".", ","))
        for n, (a, b, x) in enumerate(FIVE)
    )
    assert read_text(tmp_path, top + "".join(lines)) == FIVE


def test_full_width_letters_and_a_stray_full_stop(tmp_path):
    found = read_text(tmp_path, "ｈａｕｓ\tGarten.\t９\nU.S.\tland\t2\n")
    assert found == [("haus", "garten", 9), ("u.s.", "land", 2)]


def test_word_classes(tmp_path):
    text = "old\tnew\tA\t1\nrun\twalk-n\tV\t2\nIce Cream\tcone\t\t3\n"
    assert read_text(tmp_path, text, pos="noun") == [
        ("old-j", "new-j", 1),
        ("run-v", "walk-n", 2),
        ("ice_cream-n", "cone-n", 3),
    ]


def test_a_number_can_be_a_word(tmp_path):
    found = read_text(tmp_path, "7 seven 9\ncat dog -1\ncar bus 1e0\n")
    assert found == [("7", "seven", 9), ("cat", "dog", -1), ("car", "bus", 1)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no rated pair"),
        ("cat dog\ncar bus\n", "holds no rated pair"),
        ("cat dog 1\ncar bus\nsun sky 2\n", "line 2: 'car bus' is not two words and a rating"),
        ("cat dog 1\ncar bus n/a\nsun sky 2\n", "line 2: "),
        ("cat dog 7.5?\ncar bus 1\nsun sky 2\n", "line 1: "),
        ("word1,word2,score\ncat,dog,\ncar,bus,1\n", "line 2: "),
        ("cat dog 1\nice cream cone 2\nsun sky 2\n", "line 2: "),
        ("cat,dog,1\ncar,bus,7,5\nsun,sky,2\n", "line 2: "),
        ("word1,word2,score\ncat,dog,7,5\ncar,bus,1,5\n", "line 2: "),
        ("cat,dog,7,5\ncar,bus,1,5\n", "(?s)2 columns that could be the rating.*decimal comma"),
        ("cat\tdog\tabout 9\ncat\tbus\t1\nsun\tdog\t2\n", "line 1: "),
        ('"cat\nsecond line"\tdog\t9\ncar\tbus\t1\n', "line 2: .* a stray quote"),
        ("cat\tdog\t1\n<b>car</b>\tbus\t2\n", "line 2: .* holds markup"),
        ("**cat**\tdog\t1\n", "line 1: .* holds markup"),
        ("p1 cat dog 1\np2 car bus 2\n", "3 columns that could hold the two words"),
        ("word1 word2 POS score\ncat dog X 1\n", "line 2: 'X' is no word class"),
        ("Pilot ratings 2024\ncat dog 1\ncar bus 2\nsun sky 3\n", "line 1: .* could be a title"),
    ],
)
def test_faults_are_named_not_guessed_at(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_text(tmp_path, text)


def test_another_encoding(tmp_path):
    (tmp_path / "pairs").write_bytes("café thé 1\n".encode("cp1252"))
    with pytest.raises(InputError, match="set this benchmark's encoding"):
        pairs_of(tmp_path / "pairs", encoding="utf-8")
    assert pairs_of(tmp_path / "pairs") == [("café", "thé", 1)]


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("MEN_dataset_lemma_form_full", 3000, ("sun-n", "sunlight-n", 50)),
        ("RG-65.txt", 65, ("gem", "jewel", 3.94)),
        ("SimLex-999.txt", 999, ("old-j", "new-j", 1.58)),
    ],
)
def test_published_benchmarks(name, count, first):
    pairs = pairs_of(shared(f"benchmarks/{name}"))
    assert (len(pairs), pairs[0]) == (count, first)


@pytest.mark.parametrize(
    "first",
    [
        "cat,dog",
        "cat,dog,",
        "cat;dog;NA",
        "cat\tdog\t?",
        "sun dog",
        "sun dog n/a",
        "cat,dog,#DIV/0!",
        "sun,b,about 9",
    ],
)
def test_a_first_pair_with_no_rating_is_no_title(tmp_path, first):
    rest = "".join(first[3].join(pair) + "\n" for pair in [("sun", "moon", "7"), ("a", "b", "1")])
    with pytest.raises(InputError, match=r"line 1: .* is not two words and a rating"):
        read_text(tmp_path, f"{first}\n{rest}")
