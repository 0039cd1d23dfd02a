"""Every change that a page has made, so that each can be taken back, and made again.

A change is what it did to config.yaml, and the files that it put into the project or took out. No
file is ever deleted: one that leaves goes to the folder `set-aside`.
"""

import copy
import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import msgspec
import yaml

from wordaxes.corpus.tokens.files import files_under
from wordaxes.errors import InputError
from wordaxes.server.changing.names import give_names
from wordaxes.server.project import ServedProject
from wordaxes.textfiles import file_digest, write_whole
from wordaxes.workflow.jobs.paths import CHANGES, SET_ASIDE, TEXTS
from wordaxes.workflow.settings.carrying import Overtaken, carried_over
from wordaxes.workflow.settings.config import AsTyped, Config, read_config, with_defaults
from wordaxes.workflow.settings.editing import listing, rewritten, section, write_config
from wordaxes.workflow.settings.schema import SettingError


@dataclass
class Move:
    """A file or a folder that a change put into the project, or took out. Paths start there."""

    place: str
    is_put_in: bool
    # Of a file, so that none is moved that has been changed since.
    digest: str
    # Where it lies while it is out.
    aside: str = ""


@dataclass
class PageChange:
    number: int
    time: str
    said: str = ""
    # The text of config.yaml, or None where there was none.
    before: str | None = None
    after: str | None = None
    moves: list[Move] = field(default_factory=list)
    is_taken_back: bool = False


@dataclass
class Draft:
    """A change that is being made. Whoever makes it alters the `config`, and says what it does."""

    project: ServedProject
    config: Config
    # The text of config.yaml, in which the config is to be written.
    text: str
    said: str = ""
    moves: list[Move] = field(default_factory=list)

    def begin_with(self, text: str) -> None:
        """Start the config of a project that has none."""
        self.text, self.config = text, _settings_in(text)

    def note_put_in(self, path: Path) -> None:
        place = path.relative_to(self.project.folder).as_posix()
        self.moves.append(Move(place, True, file_digest(path) if path.is_file() else ""))

    def take_out(self, place: str) -> None:
        move = Move(place, False, file_digest(self.project.inside(place)))
        _shift(self.project, move, is_inward=False)
        self.moves.append(move)


@contextmanager
def changing(project: ServedProject) -> Iterator[Draft]:
    """Make one change, and list it. If anything goes wrong, nothing is changed."""
    before = _text_of(project)
    settings = {} if before is None else read_config(str(project.config_file), "utf-8")
    if before is not None:
        project.settings()
    draft = Draft(project, copy.deepcopy(settings), before or "")
    try:
        yield draft
        _fit_to_uploads(project, draft.config)
        with_defaults(draft.config)
        after = before if draft.config == settings else rewritten(draft.text, draft.config)
        if after != before or draft.moves:
            number = max((change.number for change in changes_of(project)), default=0) + 1
            time = datetime.now().strftime("%Y-%m-%d %H:%M")
            _write_text(project, after)
            _save(project, PageChange(number, time, draft.said, before, after, draft.moves))
    except BaseException:
        for move in reversed(draft.moves):
            _shift(project, move, is_inward=not move.is_put_in)
        raise
    if _names_in(settings) != _names_in(draft.config):
        give_names(project)


def changes_of(project: ServedProject) -> list[PageChange]:
    """List the changes, the latest first."""
    changes = []
    for file in project.inside(CHANGES).glob("*.json"):
        with suppress(msgspec.DecodeError):
            changes.append(msgspec.json.decode(file.read_bytes(), type=PageChange))
    return sorted(changes, key=lambda change: -change.number)


def turn(project: ServedProject, number: int, takes_back: bool) -> PageChange:
    """Take a change back, or make it again. One that is so already is left alone."""
    change = next((one for one in changes_of(project) if one.number == number), None)
    if change is None:
        raise InputError("There is no such change.\nChoose one from the list.")
    if change.is_taken_back == takes_back:
        return change
    old, new = (change.after, change.before) if takes_back else (change.before, change.after)
    project.settings()
    names, done = _names_in(project.own_settings()), list[Move]()
    try:
        for move in change.moves[::-1] if takes_back else change.moves:
            _shift(project, move, is_inward=move.is_put_in != takes_back)
            done.append(move)
        _write_text(project, _text_after(project, old, new))
    except BaseException:
        for move in reversed(done):
            _shift(project, move, is_inward=move.is_put_in == takes_back)
        raise
    change.is_taken_back = takes_back
    _save(project, change)
    if names != _names_in(project.own_settings()):
        give_names(project)
    return change


def change_that_made(project: ServedProject, present: Config, wanted: Config) -> PageChange | None:
    """Find the change whose taking back would give the `wanted` settings, if there is one."""
    for change in changes_of(project):
        if not change.is_taken_back and not change.moves:
            with suppress(InputError):
                undone = carried_over(
                    present, _settings_in(change.after), _settings_in(change.before)
                )
                if undone != present and with_defaults(undone) == with_defaults(wanted):
                    return change
    return None


def free_place(project: ServedProject, name: str) -> Path:
    """Find a place in the project for a file of this name, with a number if one is there."""
    path = project.inside(name)
    numbered = (path.with_stem(f"{path.stem} ({number})") for number in itertools.count(2))
    places = itertools.chain([path], numbered)
    return next(place for place in places if not place.exists() and not place.is_symlink())


def _text_after(project: ServedProject, old: str | None, new: str | None) -> str | None:
    """Work out the text of config.yaml once it is changed as `old` was into `new`."""
    text = _text_of(project)
    present, aimed = _settings_in(text), _settings_in(new)
    is_first = new is None and (text != old or _has_uploads(project))
    wanted = copy.deepcopy(present if is_first else carried_over(present, _settings_in(old), aimed))
    _fit_to_uploads(project, wanted)
    try:
        files = with_defaults(wanted)["corpus"]["files"]
    except SettingError as error:
        raise Overtaken(str(error.key[0])) from None
    if not files and project.has_results():
        raise InputError("That would leave the project no texts.\nAdd the right ones first.")
    _refuse_names_given_twice(present, wanted)
    if text == old and wanted == aimed:
        return new
    return text if wanted == present else rewritten(text or "", wanted)


def _refuse_names_given_twice(present: Config, wanted: Config) -> None:
    def repeated(config: Config) -> set[str]:
        axes = with_defaults(config)["axes"]
        names = [
            str(n).casefold() for n in [*axes["define"], *axes["merge"], *axes["rename"].values()]
        ]
        return {name for name in names if names.count(name) > 1}

    if twice := repeated(wanted) - repeated(present):
        raise InputError(f"Two themes would then be called {min(twice)}.\nRename the other first.")


def _names_in(config: Config) -> object:
    return (config.get("axes") or {}).get("rename") or {}


def _has_uploads(project: ServedProject) -> bool:
    return bool(files_under(str(project.folder / TEXTS)))


def _fit_to_uploads(project: ServedProject, config: Config) -> None:
    """Have `corpus.files` name no upload that has gone, and their folder while it has any."""
    files = (config.get("corpus") or {}).get("files")
    was_read = TEXTS in (project.settings().config["corpus"]["files"])
    if not files and not was_read:
        return

    def is_gone(entry: object) -> bool:
        path = str(entry["path"] if isinstance(entry, dict) else entry)
        return (
            path.startswith(f"{TEXTS}/")
            and "*" not in path
            and not (project.folder / path).exists()
        )

    entries = [entry for entry in (files if isinstance(files, list) else [files]) if entry]
    kept = [entry for entry in entries if not is_gone(entry)]
    if not _has_uploads(project) and any(entry != TEXTS for entry in kept):
        kept = [entry for entry in kept if entry != TEXTS]
    if kept != entries:
        listing(section(config, "corpus"), "files")[:] = kept


def _shift(project: ServedProject, move: Move, is_inward: bool) -> None:
    place = project.inside(move.place)
    if is_inward:
        source, target = project.inside(move.aside), place
    else:
        name = move.place.removeprefix(f"{TEXTS}/")
        source, target = place, free_place(project, f"{SET_ASIDE}/{name}")
    is_as_it_was = source.exists() and (not move.digest or file_digest(source) == move.digest)
    if target.exists() or not is_as_it_was:
        raise Overtaken(move.place)
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)
    with suppress(OSError):
        for folder in source.relative_to(project.folder).parents[:-1]:
            os.rmdir(project.folder / folder)
    if not is_inward:
        move.aside = target.relative_to(project.folder).as_posix()


def _text_of(project: ServedProject) -> str | None:
    if not project.config_file.exists():
        return None
    read_config(str(project.config_file), "utf-8")
    return project.config_file.read_bytes().decode()


def _settings_in(text: str | None) -> Config:
    return yaml.load(text or "", AsTyped) or {}


def _write_text(project: ServedProject, text: str | None) -> None:
    if text is None:
        project.config_file.unlink(missing_ok=True)
    elif text != _text_of(project):
        write_config(project.config_file, text)


def _save(project: ServedProject, change: PageChange) -> None:
    content = msgspec.json.format(msgspec.json.encode(change), indent=1)
    write_whole(project.inside(f"{CHANGES}/{change.number:05}.json"), content)
