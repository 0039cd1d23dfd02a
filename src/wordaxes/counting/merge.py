"""Sum the jobs' counts, holding one of them at a time."""

from collections.abc import Sequence

from scipy.sparse import csr_array

from wordaxes.progress import Progress, log

RECENT_SHARE = 20


def merge_counts(parts: Sequence[csr_array]) -> csr_array:
    progress = Progress("Merging the counts", len(parts))
    total, recent = parts[0], None
    for done in range(2, len(parts) + 1):
        recent = parts[done - 1] if recent is None else recent + parts[done - 1]
        # An addition costs as much as the larger side, so small parts are first summed apart.
        if done == len(parts) or recent.nnz > total.nnz / RECENT_SHARE:
            total, recent = total + recent, None
        progress.update(done)
    log.info("%s non-zero cells that sum to %s", f"{total.nnz:,}", f"{total.sum():,.0f}")
    return total
