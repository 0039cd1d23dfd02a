"""The files that a model is made from."""

from wordaxes.selection.names import parse_model

VOTES = "results/vote/votes.tsv"


def matrix_file(model: str, kind: str, folder: str = "results") -> str:
    """`kind` is counts.npz, ppmi.npz or leaders.npy. Gradient axes share the paper's counts."""
    matrix, axes = parse_model(model)
    inner = ""
    if axes.section == "pooled":
        inner = f"{axes.seeded()}/"
    elif axes.section == "gradient" and kind == "ppmi.npz":
        inner = "smoothed/"
    return f"{folder}/matrices/{inner}{matrix}.{kind}"


def matrix_files(model: str, folder: str = "results") -> dict[str, str | list[str]]:
    pooled = parse_model(model)[1].method == "pooled"
    return {
        "ppmi": matrix_file(model, "ppmi.npz", folder),
        "counts": matrix_file(model, "counts.npz", folder),
        "leaders": [matrix_file(model, "leaders.npy", folder)] * pooled,
    }


def search_results(models: list[str]) -> dict[str, list[str]]:
    """The files from which `AxesChooser` can find the axes of these models."""
    names = dict.fromkeys((matrix, axes.seeded()) for matrix, axes in map(parse_model, models))
    return {
        "votes": [VOTES] if any(axes.needs_votes for _, axes in names) else [],
        "ballots": [
            f"results/bpso/{matrix}/{axes.size}/{axes.objective}/seed{axes.seed}.json"
            for matrix, axes in names
            if axes.method == "bpso"
        ],
        "learned": [f"results/learned/{m}-{axes}.json" for m, axes in names if axes.is_learned],
    }
