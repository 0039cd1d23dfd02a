"""Coding the lines of `c0`, which from 1980 also stands among the words of topic d."""

import base64
import io
import json
import re
import secrets
import shutil

import pandas as pd
import pytest

import wordaxes
from wordaxes.analysis.reading.index import sharing
from wordaxes.cli.main import main

from corpora import TESTS
from studied import EARLY, LATE


@pytest.fixture
def model(stored, tmp_path):
    return wordaxes.load(shutil.copytree(stored, tmp_path / "results") / "models/SD-themes9")


def true_codes(lines):
    text = lines.left + lines.right
    is_new = (text.str.count("D") > text.str.count("C")) & (lines.date >= "1980")
    return pd.Series(is_new.map({True: "new", False: "old"}).to_numpy(), lines.address)


@pytest.fixture
def coding(model, monkeypatch):
    monkeypatch.setattr(secrets, "randbits", lambda _: 1)
    coding = model.coding("c0")
    central = true_codes(coding.lines())[coding.groups().address]
    coding.name(dict(zip(coding.groups().group, central, strict=True)))
    return coding


def read_at_random(coding, size=40):
    coding.code(true_codes(coding.draw(size, by=[1980])).to_dict())


def test_random_lines_correct_the_shares_of_groups_that_are_named_wrongly(coding):
    coding.name({group: ["old", "new"][group % 2] for group in coding.groups().group})
    assert not coding.shares([1980]).checked.any()
    read_at_random(coding)
    lines = coding.lines()
    truth = (true_codes(lines) == "new").groupby(lines.date.to_numpy() >= "1980").mean()
    new = coding.shares([1980]).query("code == 'new'")
    assert (new.low <= truth.to_numpy()).all()
    assert (truth.to_numpy() <= new.high).all()
    assert new.read.tolist() == [40, 40]


def test_a_code_that_the_early_lines_lack_is_new(coding):
    read_at_random(coding, 607)
    shares = coding.shares("decade")
    assert shares.groupby("code").course.first().to_dict() == {"old": "fading", "new": "new"}
    assert shares.low.equals(shares.high)


def test_lines_that_were_picked_never_count_as_random(coding):
    coding.code(true_codes(coding.lines()[:100]).to_dict())
    shares = coding.shares()
    assert (shares.checked.any(), shares.attrs["read"], shares.attrs["random"]) == (False, 100, 0)
    assert [caution["kind"] for caution in shares.attrs["cautions"]] == ["unchecked"]


def test_a_code_is_a_query(model, coding):
    wanted = coding.lines().query("code == 'new'").address.tolist()
    assert sorted(model.concordance("code:c0/NEW", top=None).address) == sorted(wanted)
    assert model.prevalence("code:c0/new", "decade")["count"].sum() == len(wanted)
    assert model.collocates("code:c0/new").word[0].startswith("d")
    assert model.trend("code:c0/new", "decade").groupby("period")["count"].first().sum() == len(
        wanted
    )
    assert model.concordance("code:c0/new|code:c0/old").attrs["total"] == 607
    with pytest.raises(wordaxes.InputError, match="has no code 'newer'"):
        model.concordance("code:c0/newer")


def test_the_turn_is_dated_and_a_first_use_must_have_been_read(model, coding, tmp_path, capsys):
    unread = model.earliest("code:c0/new")
    assert (len(unread), bool(unread.attrs["doubtful"])) == (0, True)
    read_at_random(coding, 80)
    (turn,) = model.turning_point("code:c0/new").itertuples()
    assert (1980 <= turn.date <= 1985, turn.p < 0.05, turn.after > turn.before) == (True,) * 3
    truth = true_codes(coding.lines())
    coding.code(truth[model.earliest("code:c0/new").attrs["doubtful"]].to_dict())
    firsts = model.earliest("code:c0/new", by="speaker")
    assert (firsts.date[0], len(firsts)) == ("1980", 3)
    assert main(["code_shares", "c0", "--by", "decade", "-d", str(tmp_path)]) == 0
    assert "“old” is fading" in " ".join(capsys.readouterr().out.split())


def test_two_coders_get_their_agreement_and_their_disagreements(coding):
    addresses = coding.lines().address[:10]
    coding.code(dict(zip(addresses, ["old"] * 5 + ["new"] * 5, strict=True)), coder="A")
    coding.code(dict(zip(addresses, ["Old"] * 4 + ["new"] * 6, strict=True)), coder="B")
    agreement = coding.agreement()
    assert agreement.iloc[0].tolist() == ["A", "B", 10, 0.9, pytest.approx(0.8)]
    assert agreement.attrs["disagreements"] == {addresses[4]: "A: old; B: new"}


def as_excel(sheet):
    sheet.to_excel(content := io.BytesIO(), index=False)
    return content.getvalue()


SAVINGS = {
    "plain.csv": lambda sheet: sheet.to_csv(index=False).encode(),
    "europe.csv": lambda s: s.to_csv(index=False, sep=";", lineterminator="\r\n").encode(
        "utf-8-sig"
    ),
    "titled.csv": lambda s: (
        b"My codes\n\n" + s.rename(columns=str.upper).to_csv(index=False).encode()
    ),
    "sorted.tsv": lambda sheet: sheet.iloc[::-1, ::-1].to_csv(index=False, sep="\t").encode(),
    "book.xlsx": as_excel,
}


@pytest.mark.parametrize("name", SAVINGS)
def test_codes_go_out_to_a_spreadsheet_and_come_back(coding, tmp_path, name):
    drawn = coding.draw(10)
    coding.export(tmp_path / "out.csv")
    sheet = pd.read_csv(tmp_path / "out.csv", dtype=str)
    assert (sheet.address[:10].tolist(), sheet.guess[:10].count()) == (drawn.address.tolist(), 0)
    sheet.loc[:9, "code"] = codes = ["@home", "007", "né, ou", "old", "new"] * 2
    (tmp_path / name).write_bytes(SAVINGS[name](sheet))
    coding.read(tmp_path / name)
    assert coding.lines().set_index("address").code[drawn.address].tolist() == codes
    assert coding.shares().attrs["random"] == 10
    assert ",@home" not in (tmp_path / "codes/c0/codes.csv").read_text()


def test_a_sheet_with_a_strange_address_stores_nothing(coding, tmp_path):
    rows = f"address,code\n{coding.lines().address[0]},old\ngone.txt#c0-0123456789,new\n"
    (tmp_path / "sheet.csv").write_text(rows)
    with pytest.raises(wordaxes.InputError, match=r"such as gone\.txt.*no code was stored"):
        coding.read(tmp_path / "sheet.csv")
    assert not coding.lines().read.any()


@pytest.mark.parametrize("name", ["../up", "a/b", "", "x" * 61])
def test_a_name_cannot_leave_the_folder(model, name):
    with pytest.raises(wordaxes.InputError, match="can't be a coding's name"):
        model.coding(name, "c0")


def test_codes_of_format_1_open_whole(model, tmp_path):
    shutil.copytree(TESTS / "stored/codes-1", tmp_path / "codes/kept")
    coding, stored = model.coding("kept"), pd.read_csv(tmp_path / "codes/kept/codes.csv")
    read = coding.lines().query("read")
    assert (
        dict(zip(read.address, read.code, strict=True))
        == stored.set_index("address").code.to_dict()
    )
    assert coding.shares([1980]).read.tolist() == [5] * 4
    assert coding.groups().code.dropna().tolist() == ["old", "new"]


def test_a_change_of_senses_is_told_from_none(model):
    changed, same = (
        model.contrast(EARLY, LATE, word).attrs["sense_change"] for word in ("c0", "a2")
    )
    assert (changed > 0.3, same < 0.1) == (True, True)
    checked = model.contrast(EARLY, LATE, top=3, check=2).set_index("word").sense_change
    assert (checked["c0-n"], checked.count()) == (changed, 2)


@pytest.mark.parametrize("command", ["senses c0", "code_shares c0", "earliest code:c0/new"])
def test_a_page_to_mail_quotes_only_if_it_may(coding, tmp_path, command):
    first = coding.lines().address[:5]
    for coder in ("old", "new"):
        coding.code(dict.fromkeys(first, coder), coder)
    for may_quote in (True, False):
        (tmp_path / "results/corpus/sharing.json").write_text(json.dumps(sharing(may_quote)))
        model = f"{tmp_path}/results/models/SD-themes9"
        assert main([*command.split(), "--model", model, "--out", f"{tmp_path}/a.html"]) == 0
        page = (tmp_path / "a.html").read_text()
        files = map(base64.b64decode, re.findall(r'"data:text/csv[^,]*,([^"]*)"', page))
        text = page + b"".join(files).decode()
        assert bool(re.search(r"The [A-F]\d|[A-F]\d The", text)) == may_quote
