"""Read who does what to whom from a parse, by whichever scheme its labels belong to.

The schemes are Universal Dependencies (UD), those of spaCy's English, German (TIGER) and Chinese,
and ukWaC's. They differ in where an arc ends, so each is first brought to the content words.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from wordaxes.analysis.queries.columns import TextColumn
from wordaxes.arrays import Array, Flags

# What a dependent is to its head, what the head is to it, and the labels that say so.
_KINDS = [
    ("object", "object of", "obj dobj nsubjpass nsubj:pass oa"),
    ("subject", "subject of", "nsubj sbj sb obl:agent agent sbp lgs"),
    ("modifier", "modifies", "amod compound advmod nmod nn nk ag mo adv"),
    ("and/or", "and/or", "conj coord cj cd"),
]
OBJECT, SUBJECT, MODIFIER, CONJUNCT, NONE = 0, 1, 2, 3, -1
RELATIONS = list(dict.fromkeys(name for kind in _KINDS for name in kind[:2]))
_BY_LABEL = {label: kind for kind, (*_, labels) in enumerate(_KINDS) for label in labels.split()}
# A verb's particle, a possessor, and in Chinese a verb's circumstances, are no modifiers.
_BY_LABEL |= dict.fromkeys("compound:prt nmod:poss nmod:prep nmod:range nmod:topic".split(), NONE)
# Where a model has no label for a passive: its auxiliaries, and the words that mark its agent.
# They are of Spanish, Catalan, Danish and Japanese.
_PASSIVE_AUXILIARIES, _BY = "ser ésser blive れる られる", "por per af に"
# No object follows these in Spanish or Catalan.
_OBLIQUE = "de del en con por para per amb sobre desde entre hasta contra"
_ONLY_IN_CHINESE = "compound:nn"
# Two words of a list are partners if at most so many places apart.
FURTHEST_IN_LIST = 10

# Tells which tokens have, in a column such as `lemma`, any of some texts that spaces part.
Has = Callable[[str, str], Flags]


class Arcs(NamedTuple):
    """Each pair of related tokens twice, once from each end, in the order of that end."""

    tokens: Array
    partners: Array
    # What the partner is to the token, as a place among `RELATIONS`.
    relations: Array


def _kind_of(label: str) -> int:
    label = label.strip().lower()
    return _BY_LABEL.get(label, _BY_LABEL.get(label.partition(":")[0], NONE))


def relations_given_by(labels: list[str]) -> list[str]:
    """List the relations that a parse with these labels can have."""
    kinds = set(map(_kind_of, labels))
    return [name for place, name in enumerate(RELATIONS) if place // 2 in kinds]


def find_arcs(
    parents: Array, labels: TextColumn, has: Has, is_inflected: Callable[[], Flags]
) -> Arcs:
    """Relate the tokens of some sentences. `parents` has each one's head, or for a root, itself.

    A passive's subject is its object, and its agent is its subject. The subject of a copula is
    that of the predicate.
    """
    names = labels.texts.to_pylist()
    kinds = np.array(list(map(_kind_of, names)))[labels.ids]
    tree = _Tree(parents, has)
    is_carried = tree.carried()
    content = np.arange(len(parents))
    content[parents[is_carried]] = np.flatnonzero(is_carried)
    while ((further := content[content]) != content).any():
        content = further
    kinds = np.where(is_carried, NONE, kinds)
    kinds[has("relation", "cd agent sbp lgs") & (content == np.arange(len(parents)))] = NONE
    is_passive, is_agent = tree.passives(content, is_inflected)
    kinds[(kinds == SUBJECT) & has("relation", "nsubj sb sbj") & is_passive[content[parents]]] = (
        OBJECT
    )
    kinds[tree.are_oblique()] = NONE
    kinds[is_agent] = SUBJECT
    if _ONLY_IN_CHINESE in names:
        kinds[tree.are_loose_clauses()] = NONE
    rows = np.flatnonzero((kinds != NONE) & (content != content[parents]))
    dependents, heads, kinds = content[rows], content[parents[rows]], kinds[rows]
    is_listed = kinds == CONJUNCT
    first, second = _pairs_in_lists(dependents[is_listed], heads[is_listed], len(parents))
    dependents, heads, down = dependents[~is_listed], heads[~is_listed], 2 * kinds[~is_listed]
    tokens = np.concatenate([heads, dependents, first, second])
    partners = np.concatenate([dependents, heads, second, first])
    relations = np.concatenate([down, down + 1, np.full(2 * len(first), 2 * CONJUNCT)])
    order = np.lexsort([partners, tokens])
    return Arcs(tokens[order], partners[order], relations[order])


class _Tree:
    def __init__(self, parents: Array, has: Has) -> None:
        self._parents, self._has = parents, has
        self._is_root = parents == np.arange(len(parents))

    def carried(self) -> Flags:
        """The tokens that hang from a function word, which stands in their place in the tree."""
        is_clause = self._above(self._labelled("sb cp"))
        is_carried = (
            self._under("cj", "relation", "cd")
            | self._under("pobj pmod", "relation", "agent lgs")
            | (self._under("nk", "relation", "sbp") & self._has("tag", "noun propn pron"))
            | (self._under("oc pd", "tag", "aux") & ~is_clause)
            | self._under("acomp attr prd", "lemma", "be")
            | self._labelled("vc")
        )
        return is_carried & ~self._is_root

    def passives(self, content: Array, is_inflected: Callable[[], Flags]) -> tuple[Flags, Flags]:
        """Find the passive verbs whose labels don't say so, and the agents among the tokens."""
        has, parents = self._has, self._parents
        is_passive, is_agent = np.zeros((2, len(parents)), bool)
        if (with_werden := self._under("oc", "lemma", "werden")).any():
            # With an infinitive, which is its own lemma, `werden` makes the future.
            is_passive[content[with_werden]] = True
            is_passive &= is_inflected() & has("tag", "verb")
        is_passive |= self._under("pd", "tag", "aux") & has("tag", "verb")
        is_passive |= self._under("vc", "lemma", "be") & has("tag", "vvn vbn")
        if (is_case := self._labelled("case")).any():
            with_auxiliary = self._above(self._labelled("aux") & has("lemma", _PASSIVE_AUXILIARIES))
            is_passive |= with_auxiliary & has("tag", "verb")
            is_agent = self._above(is_case & has("lemma", _BY)) & self._labelled("obj obl")
            # A participle with no auxiliary, as in `escrito por ella`, passes for an adjective.
            is_agent &= is_passive[parents] | self._under("obj", "tag", "adj")
        return is_passive, is_agent

    def are_oblique(self) -> Flags:
        """The Spanish and Catalan models call a verb's prepositional phrase its object."""
        if not (is_case := self._labelled("case")).any():
            return is_case
        return self._above(is_case & self._has("lemma", _OBLIQUE)) & self._labelled("obj")

    def are_loose_clauses(self) -> Flags:
        """The Chinese model calls any clause after a comma a conjunct."""
        is_verb = self._has("tag", "verb")
        is_of_clauses = self._labelled("conj") & (is_verb | is_verb[self._parents])
        return is_of_clauses & ~self._above(self._labelled("cc"))

    def _labelled(self, labels: str) -> Flags:
        return self._has("relation", labels)

    def _under(self, labels: str, column: str, texts: str) -> Flags:
        """The tokens with these labels whose head has one of the texts in that column."""
        is_labelled = self._labelled(labels)
        return (
            is_labelled & self._has(column, texts)[self._parents]
            if is_labelled.any()
            else is_labelled
        )

    def _above(self, chosen: Flags) -> Flags:
        return np.bincount(self._parents[chosen & ~self._is_root], minlength=len(chosen)) > 0


def _pairs_in_lists(dependents: Array, heads: Array, size: int) -> tuple[Array, Array]:
    """Pair the words of each list. Some schemes hang them from the first, and some in a chain."""
    links = coo_array((np.ones(len(heads), bool), (dependents, heads)), (size, size))
    lists, members = connected_components(links, directed=False)[1], np.union1d(dependents, heads)
    members = members[np.argsort(lists[members], kind="stable")]
    pairs = [(members[:-step], members[step:]) for step in range(1, FURTHEST_IN_LIST + 1)]
    first, second = map(np.concatenate, zip(*pairs, strict=True))
    is_pair = lists[first] == lists[second]
    return first[is_pair], second[is_pair]
