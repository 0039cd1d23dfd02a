"""How one co-occurrence with a member of several axes is shared out among them."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wordaxes.axes import Axis


def membership_matrix(axes: Iterable[Axis], rows: Mapping[str, int]) -> csr_array:
    """Axes by the words of `rows`. Each axis's cells are in the order of its members."""
    members = [axis.members for axis in axes]
    columns = np.array([rows[word] for axis in members for word in axis], np.int32)
    weights = np.array([weight for axis in members for weight in axis.values()], np.float64)
    ends = np.cumsum([0, *map(len, members)])
    return csr_array((weights, columns, ends), (len(members), len(rows)))


def shares_of(
    memberships: csr_array, liking: NDArray[np.floating], axis: int
) -> NDArray[np.float64]:
    """The share that `axis` gets of a meeting between each member and a word of this `liking`.

    Among a member's axes, the shares are in proportion to its membership times the word's liking.
    An axis whose liking is 0 stands apart, and gets as much as the membership.
    """
    cells = slice(*memberships.indptr[axis : axis + 2])
    if not liking[axis]:
        return memberships.data[cells]
    claims = liking.astype(np.float64) @ memberships
    return memberships.data[cells] * float(liking[axis]) / claims[memberships.indices[cells]]
