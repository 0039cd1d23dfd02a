"""Sum the jobs' counts, holding one of them at a time."""

from collections.abc import Sequence

from scipy.sparse import load_npz, save_npz

from wordaxes.progress import Progress, log

RECENT_SHARE = 20


def merge_counts(parts: Sequence[str], counts: str) -> None:
    progress = Progress(f"Merging {counts}", len(parts))
    total, recent = load_npz(parts[0]), None
    for done, part in enumerate(parts[1:], start=2):
        recent = load_npz(part) if recent is None else recent + load_npz(part)
        # An addition costs as much as the larger side, so small parts are first summed apart.
        if done == len(parts) or recent.nnz > total.nnz / RECENT_SHARE:
            total, recent = total + recent, None
        progress.update(done)
    save_npz(counts, total, compressed=False)
    log.info("%s non-zero cells that sum to %s", f"{total.nnz:,}", f"{total.sum():,.0f}")
