"""A theme lasts: no edit, run or other corpus moves a name, or changes another theme."""

import random
import shutil
from itertools import count

import pandas as pd
import pytest
import yaml

import wordaxes
from wordaxes.cli.main import main
from wordaxes.server.changing.history import changes_of
from wordaxes.server.project import ServedProject
from wordaxes.vectors.models.storage import StoredModel

import runs
import studied
from corpora import TESTS, write_vertical
from served import at, owner_of, text_of

MODEL = "results/models/SD-themes9"
CONFIG = {
    "corpus": {"files": ["text"], "metadata": {"pattern": "{year}"}},
    "counting": {"matrices": ["SD"]},
    "teachers": {"svd": {"dimensions": 8}},
    "paper": False,
    "evaluation": {"benchmarks": []},
    "models": ["SD-themes9"],
}


def run(folder):
    finished = runs.snakemake(folder, None)
    assert finished.returncode == 0, finished.stdout
    return finished.stdout


def model_of(folder):
    return StoredModel(str(folder / MODEL))


def counts_of(model):
    return pd.DataFrame(model.counts.toarray(), model.words, [axis.id for axis in model.axes])


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    for year in range(1965, 1995):
        write_vertical(folder / f"text/{year}.vert", studied.DOCUMENTS[year])
    (folder / "config.yaml").write_text("# Mine.\n" + yaml.safe_dump(CONFIG))
    run(folder)
    return folder


@pytest.fixture
def folder(first, tmp_path):
    return shutil.copytree(first, tmp_path / "project")


class RandomUser:
    """Makes changes by the pages, and remembers which theme each name was given to."""

    def __init__(self, folder, seed):
        self.folder, self.client, self.draw = folder, owner_of(folder), random.Random(seed)
        self.names = (f"Name {number}" for number in count())
        self.named, self.own, self.leaving = {}, set(), {}

    @property
    def changes(self):
        return changes_of(ServedProject(self.folder))

    def act(self):
        model, name, before = model_of(self.folder), next(self.names), len(self.changes)
        themes = self.draw.sample(list(model.axes), 2)
        action = self.draw.choice(["rename", "rename", "define", "drop", "merge themes", "turn"])
        if action == "turn":
            if self.changes:
                self.turn(self.draw.choice(self.changes))
            return
        themes = themes if action == "merge themes" else themes[:1]
        form = {"action": action, "theme": [theme.label for theme in themes], "label": name}
        form["words"] = ", ".join(self.draw.sample(model.words, 3))
        assert self.client.post("/change", data=form).status_code in (200, 400)
        if len(self.changes) > before:
            if action == "rename":
                self.named[name] = themes[0].id
            elif action != "drop":
                self.own.add(name)
            if action in ("drop", "merge themes"):
                self.leaving[before + 1] = {theme.id for theme in themes}

    def turn(self, change):
        verb = "again" if change.is_taken_back else "take_back"
        return self.client.post("/changes", data={verb: change.number}).status_code

    def check(self, first):
        model, original = model_of(self.folder), {axis.id: axis for axis in first.axes}
        holding = [change.number for change in self.changes if not change.is_taken_back]
        gone = set().union(*(self.leaving.get(number, ()) for number in holding))
        staying = [axis.id for axis in model.axes if not axis.is_users_own]
        assert staying == [id for id in original if id not in gone]
        for axis in model.axes:
            if axis.is_users_own:
                assert axis.label in self.own or self.named[axis.label] == axis.id
            else:
                assert axis.members == original[axis.id].members
                assert axis.label == original[axis.id].label or self.named[axis.label] == axis.id
        pd.testing.assert_frame_equal(counts_of(model)[staying], counts_of(first)[staying])


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_change_no_other_theme_and_can_all_be_taken_back(first, folder, seed):
    user = RandomUser(folder, seed)
    for _ in range(2):
        for _ in range(6):
            user.act()
        run(folder)
        user.check(model_of(first))
    assert {axis.label for axis in model_of(folder).axes} & (user.own | user.named.keys())

    while holding := [change for change in user.changes if not change.is_taken_back]:
        assert 303 in map(user.turn, holding)
    run(folder)
    for name in ("config.yaml", f"{MODEL}/words.json"):
        assert (folder / name).read_bytes() == (first / name).read_bytes()
    assert model_of(folder).axes == model_of(first).axes
    pd.testing.assert_frame_equal(*(wordaxes.load(f / MODEL).to_pandas() for f in (folder, first)))


def test_a_name_and_a_study_stay_on_their_theme_until_it_is_gone_and_then_say_so(folder, capsys):
    """The first name is a word of another theme, and the second has a query's bar."""
    client, before = owner_of(folder), model_of(folder).axes
    word = next(iter(before[1].members))[:-2].title()
    named = {word: before[0], "Sport|Games": before[2]}
    for name, theme in named.items():
        client.post("/change", data={"action": "rename", "theme": theme.label, "label": name})
    asked = at("prevalence", queries=f"theme:{before[3].label}", by=10)
    client.post("/studies/save", data={"address": asked, "name": "fourth"})
    by_hand = {name: {"query": "prevalence", "queries": [name], "by": 10} for name in named}
    config = yaml.safe_load((folder / "config.yaml").read_text())
    config["studies"] |= dict(zip(["word", "bar"], by_hand.values(), strict=True))
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    for year in (1965, 1977, 1990):
        (folder / f"text/{year}.vert").unlink()
    run(folder)

    model = wordaxes.load(folder / MODEL)
    assert [axis.id for axis in model_of(folder).axes] == [axis.id for axis in before]
    themes = {"word": before[0], "bar": before[2], "fourth": before[3]}
    for (study, theme), name in zip(themes.items(), [*named, ""], strict=True):
        expected = model.prevalence(f"theme:{theme.reference}", 10)["count"].tolist()
        tables = [pd.read_csv(folder / f"results/studies/{study}/table.csv")]
        if name:
            main(["prevalence", name, "--by", "10", "-d", str(folder), "--out", f"{folder}/a.csv"])
            tables += [pd.read_csv(folder / "a.csv")]
            tables += [wordaxes.ask(at("prevalence", queries=name, by=10), folder)]
        for table in tables:
            assert table["count"].tolist() == pytest.approx(expected, abs=0.01)

    client.post("/change", data={"action": "free"})
    said = run(folder)
    assert not {axis.label for axis in model_of(folder).axes} & named.keys()
    assert "No theme is called Sport|Games" in said
    for study in ("word", "bar", "fourth"):
        assert "is gone" in (folder / f"results/studies/{study}/study.html").read_text()
    assert "no longer among the themes" in text_of(client.get("/change").data)


def test_kept_themes_of_format_1_open_whole(folder):
    kept = shutil.copytree(TESTS / "stored/kept-themes-1", folder / "kept-themes")
    stored = (kept / "edition-1/SD-themes9/themes.json").read_bytes()
    config = CONFIG | {"axes": {"rename": {"e2": "Mine"}}}
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    before = {axis.id for axis in model_of(folder).axes}
    run(folder)
    labels = {axis.id: axis.label for axis in model_of(folder).axes}
    assert labels["efd53c2d"] == "Mine"
    assert labels.keys() != before
    assert all(theme.encode() in stored for theme in labels)
    assert (kept / "edition-1/SD-themes9/themes.json").read_bytes() == stored
