"""What a user asks of a model's themes and words, as changes to the settings.

Each function changes the config, and returns a sentence that says what it does.
"""

from collections.abc import Sequence

from wordaxes.analysis.measures.vectors import find_axis, find_words
from wordaxes.analysis.queries.spellings import entries_spelled
from wordaxes.analysis.questions.subject import Subject
from wordaxes.analysis.reading.index import needing_corpus
from wordaxes.analysis.reading.lookup import UnknownWord, find_word
from wordaxes.axes import Axis, is_whole_label
from wordaxes.corpus.vocabulary.phrases import word_of
from wordaxes.errors import InputError, excerpt, listed
from wordaxes.vectors.models.naming import Pins, find_axis_in, find_label
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.workflow.settings.config import Config, with_defaults
from wordaxes.workflow.settings.editing import listing, section
from wordaxes.workflow.settings.plan import AUTO

LONGEST_LABEL = 80
# The settings whose entries a page lists, and can remove.
REVOCABLE = ["axes.rename", "axes.define", "axes.merge", "axes.drop"]
REVOCABLE += ["vocabulary.lemmas", "vocabulary.phrases", "vocabulary.exclude"]


class ThemeEditor:
    """Edits of the themes of one `model`. The `pins` say what the config's words stood for."""

    def __init__(self, config: Config, model: StoredModel, pins: Pins) -> None:
        self._config, self._model, self._pins = config, model, pins

    def rename(self, theme: str, label: str) -> str:
        axis, renames = self._present(theme), section(self._config, "axes", "rename")
        for earlier in [typed for typed in renames if self._named_by(typed) == axis.id]:
            del renames[earlier]
        renames[self._reference(axis)] = label = self._free_label(label, axis)
        return f"{axis.label} is now called {label}."

    def define(self, label: str, words: Sequence[str]) -> str:
        model, axes = self._model, section(self._config, "axes")
        members = list(dict.fromkeys(model.words[row] for row in find_words(model, words)))
        label = " ".join(label.split())
        if label not in (axes.get("define") or {}):
            label = self._free_label(label)
        section(axes, "define")[label] = members
        # A theme of this name may have been dropped before.
        undone = [*members, Axis.of_user(label, {}).reference]
        for setting in ("keep", "drop"):
            if axes.get(setting):
                axes[setting] = [entry for entry in listing(axes, setting) if entry not in undone]
        return f"{label} will be a theme of {', '.join(listed(members, 10))}."

    def drop(self, theme: str) -> str:
        axis, dropped = self._present(theme), listing(section(self._config, "axes"), "drop")
        if all(other.id == axis.id for other in self._staying()):
            raise InputError("That is the last theme.\nKeep at least one.")
        dropped.append(self._reference(axis))
        return f"The theme {axis.label} will be dropped."

    def merge(self, themes: Sequence[str], label: str) -> str:
        parts = list({axis.id: axis for axis in map(self._present, themes)}.values())
        if len(parts) < 2:
            raise InputError("That is one theme.\nChoose two.")
        label = self._free_label(label, *parts)
        section(self._config, "axes", "merge")[label] = [axis.reference for axis in parts]
        return f"{' and '.join(axis.label for axis in parts)} will be one theme, {label}."

    def _present(self, theme: str) -> Axis:
        axis = self._model.axes[find_axis(self._model, theme)]
        if axis.id not in (other.id for other in self._staying()):
            cause = f"{axis.label} is dropped or merged by a change that is yet to be applied."
            raise InputError(f"{cause}\nApply it, or take it back.")
        return axis

    def _staying(self) -> list[Axis]:
        """List the model's themes that the next run will still have."""
        axes = with_defaults(self._config)["axes"]
        dropped = (e for e in axes["drop"] if is_whole_label(e) or not self._model.has_members)
        leaving = [*dropped, *(theme for themes in axes["merge"].values() for theme in themes)]
        owned = {Axis.of_user(str(label), {}).id for label in [*axes["define"], *axes["merge"]]}
        gone = set(map(self._named_by, leaving))
        if not axes["from"]:
            made = {a.id for a in self._model.axes if a.stands_apart and a.is_named_by_user}
            # The changes that made these have been taken back.
            gone |= made - owned
        return [axis for axis in self._model.axes if axis.id not in gone]

    def _named_by(self, typed: object) -> str | None:
        """Give the id of the theme that an entry of the config is about."""
        axes = self._model.all_axes
        place = find_axis_in(axes, self._model, str(typed), self._pins)
        return None if place is None else axes[place].id

    def _reference(self, axis: Axis) -> str:
        return axis.reference if self._model.has_members else axis.name

    def _free_label(self, typed: str, *replaced: Axis) -> str:
        """Check a new name. One whose theme is gone, or is to be `replaced`, may be given again."""
        label, model, axes = " ".join(typed.split()), self._model, section(self._config, "axes")
        if not 0 < len(label) <= LONGEST_LABEL or "@" in label.split()[-1][:1]:
            remedy = "Give such a one, whose last word does not begin with @."
            raise InputError(f"A name needs from 1 to {LONGEST_LABEL} characters.\n{remedy}")
        others = [axis for axis in self._staying() if axis not in replaced]
        renames, staying = axes.get("rename") or {}, {axis.id for axis in others}
        for entry in [e for e, name in renames.items() if str(name).casefold() == label.casefold()]:
            if self._named_by(entry) not in staying:
                del renames[entry]
        own = {
            Axis.of_user(str(n), {}).id: n for s in ("define", "merge") for n in axes.get(s) or {}
        }
        names = [
            *renames.values(),
            *(n for id, n in own.items() if id not in [a.id for a in replaced]),
        ]
        is_given = label.casefold() in (str(name).casefold() for name in names)
        if is_given or find_label(others, label) is not None or label in model.rows:
            raise InputError(
                f"{excerpt(label)} names a theme or an entry already.\nChoose another."
            )
        return label


def find_afresh(config: Config, edition: int) -> str:
    """Ask for the edition of the themes that follows the one that was built."""
    section(config, "axes")["edition"] = edition + 1
    return "The themes will be found afresh. Names and studies of the present ones will say so."


def merge_entries(config: Config, subject: Subject, word: str, into: str) -> str:
    model, lemmas = subject.model, section(config, "vocabulary", "lemmas")
    new = model.words[find_word(model, into)]
    try:
        olds = [model.words[find_word(model, word)]]
    except UnknownWord:
        with needing_corpus():
            if not (olds := entries_spelled(subject.collection, word)):
                raise
    if any(old in (new, lemmas.get(new)) for old in olds):
        raise InputError(f"{excerpt(word)} and {excerpt(into)} are one entry already.\nName two.")
    new = lemmas.get(new, new)
    lemmas |= {earlier: new for earlier, entry in lemmas.items() if entry in olds}
    lemmas |= dict.fromkeys(olds, new)
    for members in ((config.get("axes") or {}).get("define") or {}).values():
        if isinstance(members, list) and set(olds) & set(members):
            members[:] = dict.fromkeys(new if member in olds else member for member in members)
    return f"{' and '.join(olds)} will count as {new}."


def add_terms(config: Config, terms: Sequence[str]) -> str:
    """Count terms as one word each. `auto` among them has the run find further ones."""
    if not terms:
        raise InputError("No term was given.\nType one, or have them found.")
    phrases = listing(section(config, "vocabulary"), "phrases")
    phrases += [term for term in terms if term not in phrases]
    named = ("the terms that the run finds" if term == AUTO else term for term in terms)
    return f"These will each count as one word: {', '.join(named)}."


def prune_terms(config: Config, terms: Sequence[str]) -> str:
    if not terms:
        raise InputError("No term was ticked.\nTick those that should count as separate words.")
    usual, vocabulary = with_defaults(config)["vocabulary"], section(config, "vocabulary")
    phrases, pruned = listing(vocabulary, "phrases"), set(map(word_of, terms))
    phrases[:] = [term for term in phrases if word_of(str(term)) not in pruned]
    if AUTO in phrases:
        excluded = listing(vocabulary, "exclude", usual["exclude"])
        excluded += [term for term in terms if term not in excluded]
    return f"{', '.join(terms)} will count as separate words."


def remove_entries(config: Config, setting: str, entries: Sequence[str]) -> str:
    if setting not in REVOCABLE:
        raise InputError(f"{excerpt(setting)} can't be taken back here.\nEdit config.yaml.")
    name, _, inner = setting.partition(".")
    group = section(config, name)
    if isinstance(present := group.get(inner), dict):
        group[inner] = {key: value for key, value in present.items() if str(key) not in entries}
    else:
        group[inner] = [item for item in listing(group, inner) if str(item) not in entries]
    return f"The setting {setting} will no longer have {', '.join(listed(entries, 5))}."
