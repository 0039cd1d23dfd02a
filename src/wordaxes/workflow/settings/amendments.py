"""What a user asks of a model's themes and words, as changes to the settings."""

import os
from collections.abc import Sequence
from typing import Any

from wordaxes.analysis.measures.vectors import find_axis, find_words
from wordaxes.analysis.search.lookup import find_word
from wordaxes.axes import Axis
from wordaxes.corpus.vocabulary.phrases import word_of
from wordaxes.errors import InputError, excerpt
from wordaxes.vectors.models.naming import find_label, find_member
from wordaxes.vectors.models.storage import StoredModel
from wordaxes.workflow.settings.config import Config, with_defaults
from wordaxes.workflow.settings.editing import listing, section

AUTO, OWN_MODELS = "auto", "results/models"
LONGEST_LABEL = 100
# The settings whose entries can be taken back, and whether that changes the themes.
REVOCABLE = {
    "axes.rename": False,
    "axes.define": True,
    "axes.drop": True,
    "vocabulary.lemmas": False,
    "vocabulary.phrases": False,
    "vocabulary.exclude": True,
}


def lasting_name(model: StoredModel, axis: Axis) -> str:
    """A member that stands for the axis. Unlike its label, that outlasts a new name or run."""
    place = model.axes.index(axis)
    telling = list(axis.members)[:10]
    members = (w for w in telling if find_member(model.axes, w) == place == find_axis(model, w))
    return next(members, axis.label)


def rename_theme(config: Config, model: StoredModel, theme: str, label: str) -> str:
    axis, label = _axis(model, theme), _new_label(config, model, label)
    renames = section(config, "axes", "rename")
    for earlier in _naming(model, axis, renames):
        del renames[earlier]
    renames[lasting_name(model, axis)] = label
    return f"{axis.label} will be called {label}."


def define_theme(config: Config, model: StoredModel, label: str, words: Sequence[str]) -> str:
    members = list(dict.fromkeys(model.words[row] for row in find_words(model, words)))
    axes = section(config, "axes")
    if label.strip() not in (axes.get("define") or {}):
        label = _new_label(config, model, label)
    section(axes, "define")[label.strip()] = members
    for setting in ("keep", "drop"):
        if axes.get(setting):
            axes[setting] = [word for word in listing(axes, setting) if word not in members]
    return f"{label} will be a theme of {', '.join(members)}.{_let_themes_change(config)}"


def drop_theme(config: Config, model: StoredModel, theme: str) -> str:
    """Its words that weigh more in no other theme leave all themes, or it would form again."""
    axis, axes = _axis(model, theme), section(config, "axes")
    renames, defined = axes.get("rename") or {}, axes.get("define") or {}
    for earlier in _naming(model, axis, renames):
        del renames[earlier]
    own = (
        label for label in defined if str(label) == axis.label or defined[label] == [*axis.members]
    )
    if (label := next(own, None)) is not None:
        del defined[label]
        return f"Your theme {axis.label} will go.{_let_themes_change(config)}"
    settings = with_defaults(config)["axes"]
    named = [*settings["keep"], *(word for words in settings["define"].values() for word in words)]
    words = [
        word
        for word, weight in axis.members.items()
        if weight >= max(other.members.get(word, 0) for other in model.axes)
        and not {word, word[:-2]} & set(named)
    ]
    if not words:
        raise InputError(
            f"The words of {axis.label} belong more to other themes, or the config keeps them.\n"
            "Drop one of those themes, or take the words out of axes.keep."
        )
    dropped = listing(axes, "drop")
    dropped += [word for word in words if word not in dropped]
    return f"{axis.label} will go, with its own words.{_let_themes_change(config)}"


def merge_entries(config: Config, model: StoredModel, word: str, into: str) -> str:
    old, new = (model.words[find_word(model, typed)] for typed in (word, into))
    lemmas = section(config, "vocabulary", "lemmas")
    if lemmas.get(new, new) == old or old == new:
        raise InputError(f"{excerpt(word)} and {excerpt(into)} are one entry already.\nName two.")
    new = lemmas.get(new, new)
    lemmas |= {earlier: new for earlier, entry in lemmas.items() if entry == old} | {old: new}
    for members in ((config.get("axes") or {}).get("define") or {}).values():
        if isinstance(members, list) and old in members:
            members[:] = dict.fromkeys(new if member == old else member for member in members)
    return f"{old} will count as {new}."


def add_terms(config: Config, terms: Sequence[str]) -> str:
    """`auto` among them has the run find further ones."""
    if not terms:
        raise InputError("No term was given.\nType one, or have them found.")
    phrases = listing(section(config, "vocabulary"), "phrases")
    phrases += [term for term in terms if term not in phrases]
    return "The terms will each count as one word." + (
        _let_themes_change(config) if AUTO in terms else ""
    )


def prune_terms(config: Config, terms: Sequence[str]) -> str:
    if not terms:
        raise InputError("No term was ticked.\nTick those that should count as separate words.")
    usual, vocabulary = with_defaults(config)["vocabulary"], section(config, "vocabulary")
    phrases, pruned = listing(vocabulary, "phrases"), set(map(word_of, terms))
    phrases[:] = [term for term in phrases if word_of(str(term)) not in pruned]
    if AUTO in phrases:
        excluded = listing(vocabulary, "exclude", usual["exclude"])
        excluded += [term for term in terms if term not in excluded]
    return f"{', '.join(terms)} will count as separate words.{_let_themes_change(config)}"


def keep_themes(config: Config, model: str) -> str:
    section(config, "axes")["from"] = f"{OWN_MODELS}/{model}"
    return "Later runs will keep the present themes."


def free_themes(config: Config) -> str:
    return _let_themes_change(config).strip()


def take_back(config: Config, setting: str, entry: str) -> str:
    """With no `entry`, all of the setting's go."""
    if setting not in REVOCABLE:
        raise InputError(f"{excerpt(setting)} can't be taken back here.\nEdit config.yaml.")
    name, _, inner = setting.partition(".")
    group = section(config, name)
    if isinstance(entries := group.get(inner), dict):
        group[inner] = {key: value for key, value in entries.items() if str(key) != entry}
    else:
        group[inner] = [item for item in listing(group, inner) if entry and str(item) != entry]
    if setting == "axes.rename" and group.get("from"):
        return "It is taken back, but a theme that is kept also keeps its name. Rename it instead."
    return "It is taken back." + (_let_themes_change(config) if REVOCABLE[setting] else "")


def _let_themes_change(config: Config) -> str:
    """Inherited themes would ignore the change. Returns a sentence on that, after a space."""
    axes = config.get("axes") or {}
    if (earlier := axes.get("from")) and os.path.dirname(os.path.normpath(earlier)) != OWN_MODELS:
        raise InputError(
            f"The themes are those of {earlier}, and so can't change.\n"
            "To have this project find its own, remove axes.from from config.yaml."
        )
    axes.pop("from", None)
    return " All themes will be found afresh, so other labels may change too."


def _axis(model: StoredModel, theme: str) -> Axis:
    return model.axes[find_axis(model, theme)]


def _naming(model: StoredModel, axis: Axis, renames: dict[Any, Any]) -> list[Any]:
    """The entries of `axes.rename` that are about this axis."""
    names = (axis.label, lasting_name(model, axis))
    return [key for key, label in renames.items() if str(label) == axis.label or key in names]


def _new_label(config: Config, model: StoredModel, typed: str) -> str:
    label, axes = " ".join(typed.split()), with_defaults(config)["axes"]
    if not 0 < len(label) <= LONGEST_LABEL:
        raise InputError(f"A name needs from 1 to {LONGEST_LABEL} characters.\nGive such a one.")
    waiting = {str(name).casefold() for name in [*axes["define"], *axes["rename"].values()]}
    is_taken = find_label(model.axes, label) is not None or label.casefold() in waiting
    if is_taken or label in model.rows:
        raise InputError(f"{excerpt(label)} names a theme or an entry already.\nChoose another.")
    return label
