"""One job of a learned method: choose and weight contexts, or weight pools."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import load_npz

from wordaxes.errors import InputError, counted
from wordaxes.learning.descent import fit_weights
from wordaxes.progress import Progress
from wordaxes.selection.names import parse_model
from wordaxes.selection.sizes import MIN_TRAINING_WORDS, learned_from, require_axes
from wordaxes.teachers.vectors import read_vectors
from wordaxes.textfiles import read_json, write_json
from wordaxes.vocabulary.contexts import read_kept
from wordaxes.vocabulary.lists import read_word_rows


def learn_weights(
    ppmi: str,
    targets: str,
    contexts: Sequence[str],
    pools: Sequence[str],
    guide: str,
    own: str,
    learned: str,
    model: str,
    steps: int,
) -> None:
    """The matrix's columns are in the one file of either `contexts` or `pools`."""
    rows, name = read_word_rows(targets), parse_model(model)[1]
    if pools:
        columns = read_json(pools[0])
    else:
        columns = {"name_fit": None, "pools": [[word] for word in read_word_rows(contexts[0])]}
    members = columns["pools"]
    require_axes(model, name.size, len(members))
    taught = dict(read_vectors(guide, learned_from(list(rows)).__contains__))
    if len(taught) < MIN_TRAINING_WORDS:
        raise InputError(
            f"The teacher has only {counted(len(taught), 'frequent target')} for {model} to learn "
            "from.\nAdd text, or choose a teacher with more of the corpus's words."
        )

    history: list[float] = []
    progress = Progress(f"Weighting {model}", steps)

    def report(correlation: float) -> None:
        history.append(round(correlation, 4))
        progress.update(len(history), f"correlation {correlation:.3f}")

    kept = np.flatnonzero(np.isin([each[0] for each in members], read_kept(own, name.size)))
    values, teacher = load_npz(ppmi)[[rows[word] for word in taught]], np.array([*taught.values()])
    random = np.random.default_rng(name.seed)
    chosen, weights = fit_weights(values, teacher, name.size, kept, steps, random, report)
    result = {
        "model": model,
        "name_fit": columns["name_fit"],
        "history": history,
        "columns": chosen.tolist(),
        "weights": weights.tolist(),
        "members": [members[column] for column in chosen],
    }
    write_json(learned, result, indent=None)
