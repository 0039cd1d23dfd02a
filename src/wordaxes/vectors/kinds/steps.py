"""The steps by which every kind gets its axes: found or kept, and then with the user's own."""

import logging
from dataclasses import replace

from wordaxes.axes import BETWEEN, Axes, Axis, label_of
from wordaxes.errors import InputError, counted, excerpt, listed
from wordaxes.progress import NOTICE, log
from wordaxes.vectors.counting.sums import MOST_MEMBERS
from wordaxes.vectors.kinds.kind import Materials
from wordaxes.vectors.models.edits import with_dropped, with_merged

# The share of the corpus's words in no kept theme, from which it has outgrown them.
OUTGROWN = 0.1


def pool_words(model: Materials) -> Axes:
    """Give each axis its members. The themes that the user defines or merges come last."""
    own = model.keep_and_drop
    defined = [
        Axis.of_user(label, dict.fromkeys(words, 1.0)) for label, words in own.define.items()
    ]
    if model.earlier:
        pools = _kept_pools(model, model.earlier.axes)
        leading = {next(iter(pool.members), "") for pool in pools}
        alone = (Axis.of_user(label_of([w]), {w: 1.0}) for w in own.keep if w not in leading)
        defined += [replace(axis, name=next(iter(axis.members))) for axis in alone]
    else:
        pools = _found_pools(model, defined)
    by_id = {pool.id: pool for pool in pools}
    for axis in defined:
        if axis.id not in by_id or by_id[axis.id].members != axis.members:
            by_id[axis.id] = axis
    axes = with_merged(list(by_id.values()), model.edits, model.lexicon, model.pins)
    if all(axis.stands_apart for axis in axes):
        axes = [replace(axis, stands_apart=False) for axis in axes]
    names = [axis.name for axis in axes]
    if twice := next((name for at, name in enumerate(names) if name in names[:at]), None):
        raise InputError(f"Two themes of {model.name} are called {excerpt(twice)}.\nRename yours.")
    axes.sort(key=lambda axis: axis.stands_apart)
    return replace(pools, listed=[replace(axis, weight=1.0, overlaps={}) for axis in axes])


def _found_pools(model: Materials, defined: list[Axis]) -> Axes:
    """Have the kind find its axes, among the words that are in none of the `defined`."""
    name, own = model.name, model.keep_and_drop
    if defined and 0 < name.size < len(defined) + max(len(own.keep), 1):
        cause = f"axes.define and axes.keep leave {name} no room for axes of its own."
        raise InputError(f"{cause}\nDefine fewer, or raise its size.")
    others = own._replace(drop=[*own.drop, *(word for axis in defined for word in axis.members)])
    rest = replace(name, size=name.size and name.size - len(defined))
    pools = name.kind.pool(model.renamed(rest, keep_and_drop=others))
    members = {word for pool in pools for word in pool.members}
    are_filled = all(0 < len(pool.members) <= MOST_MEMBERS for pool in pools)
    if len(set(pools.names)) < len(pools) or not members <= model.targets.keys() or not are_filled:
        raise ValueError(f"{model.name} needs distinct names, each with some targets as members.")
    return pools


def _kept_pools(model: Materials, earlier: Axes) -> Axes:
    """Take the earlier axes, less the members that this corpus lacks or the user drops."""
    targets, dropped, pools = model.targets, set(model.keep_and_drop.drop), []
    for axis in earlier:
        members = {w: x for w, x in axis.members.items() if w in targets and w not in dropped}
        pool, labelling = replace(axis, members=members), list(axis.members)[:3]
        if members and dropped.intersection(labelling) and not axis.is_named_by_user:
            label = label_of(list(members)[: axis.label.count(BETWEEN) + 1])
            name = next(iter(members)) if axis.name in axis.members else label
            pool = pool if name in earlier.names else replace(pool, name=name, label=label)
        pools.append(pool)
    empty = [pool.label for pool in pools if not pool.members]
    afresh = "Raise axes.edition to find the themes afresh, and remove any axes.from."
    if len(empty) == len(pools):
        raise InputError(f"The corpus has none of the words of the themes that are kept.\n{afresh}")
    if empty:
        lacking, shown = counted(len(empty), "kept theme"), ", ".join(listed(empty, 5))
        log.warning("The corpus has no member of %s, where all values are 0: %s.", lacking, shown)
    known = set(model.earlier.words.words if model.earlier else ())
    if (
        share := sum(n for w, n in targets.items() if w not in known) / sum(targets.values())
    ) > OUTGROWN:
        new = f"{share:.0%} of the corpus's words are new since its themes were found"
        log.warning("%s, and are in none of them. %s", new, afresh)
    return Axes(pools)


def choose_axes(model: Materials) -> Axes:
    """Choose and weight the axes, or take the earlier weights, and mark those that are dropped."""
    if not model.name.kind.pools:
        if not model.earlier:
            return _chosen(model)
        # An axis that is one word goes with its word.
        return Axes(
            [axis for axis in model.earlier.axes if axis.members.keys() <= model.targets.keys()]
        )
    pools = model.pools
    of_corpus = pools.only([not pool.stands_apart for pool in pools])
    earlier = {axis.id: axis for axis in model.earlier.axes} if model.earlier else {}
    if model.earlier and {pool.id for pool in of_corpus} <= earlier.keys():
        ids = {pool.id for pool in of_corpus}
        weighted = model.earlier.axes.only([id in ids for id in earlier])
        axes = [
            replace(p, weight=a.weight, overlaps=a.overlaps)
            for p, a in zip(of_corpus, weighted, strict=True)
        ]
        chosen = replace(of_corpus, listed=axes)
    else:
        name = replace(model.name, size=model.name.size and max(model.name.size - pools.apart, 1))
        counts = model.counts[:, : len(of_corpus)] if pools.apart else model.counts
        name = name if name.kind.shrinks else replace(name, size=len(of_corpus))
        chosen = _chosen(
            model.renamed(name, pools=of_corpus, counts=counts), model.name.size - name.size
        )
    usual = round(sum(chosen.weights) / len(chosen), 4)
    added = [replace(pool, weight=usual) for pool in pools if pool.stands_apart]
    return replace(
        chosen, listed=with_dropped([*chosen, *added], model.edits, model.lexicon, model.pins)
    )


def _chosen(model: Materials, apart: int = 0) -> Axes:
    """Have the kind choose. `apart` are the user's own axes, for which its size has left room."""
    name = model.name
    if not model.fits():
        raise InputError(
            f"{name} asks for {name.size:,} axes, but the corpus gives {len(model.names):,} "
            f"to choose from.\nAsk for {len(model.names)} or fewer."
        )
    axes = name.kind.choose(model)
    if name.kind.shrinks and len(axes) < name.size:
        has = f"{replace(name, size=name.size + apart)} has only {len(axes) + apart:,} of its axes"
        advice = f"Ask for {replace(name, size=0)}, and the number will follow the corpus."
        # `wordaxes init` names a size that many corpora fall a little short of.
        level = logging.WARNING if 2 * len(axes) < name.size else NOTICE
        log.log(level, "%s, since the corpus has too few words for more. %s", has, advice)
    elif name.size and len(axes) != name.size and not name.kind.shrinks:
        raise ValueError(f"{name} came out with {len(axes):,} axes.")
    return axes
