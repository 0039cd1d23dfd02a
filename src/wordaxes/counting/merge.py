"""Sum the jobs' counts, holding one of them at a time."""

from collections.abc import Sequence

from scipy.sparse import load_npz, save_npz

from wordaxes.progress import Progress, log


def merge_counts(parts: Sequence[str], counts: str) -> None:
    progress = Progress(f"Merging {counts}", len(parts))
    total = load_npz(parts[0])
    for done, part in enumerate(parts[1:], start=2):
        total += load_npz(part)
        progress.update(done)
    save_npz(counts, total, compressed=False)
    log.info("%s non-zero cells that sum to %s", f"{total.nnz:,}", f"{total.sum():,.0f}")
