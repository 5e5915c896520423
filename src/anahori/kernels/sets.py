"""Disjoint sets (union-find)."""

import numpy as np
from numpy.typing import NDArray

from .intrinsics import at, signed
from .jit import helper

Sets = NDArray[np.int32]
"""Each item holds its parent, or at a root the negated size of the set."""


@helper
def find(sets: Sets, item: int) -> int:
    while sets[at(item)] >= 0:
        parent = signed(sets[at(item)])
        if sets[at(parent)] >= 0:
            sets[at(item)] = sets[at(parent)]
        item = parent
    return item


@helper
def merge(sets: Sets, one: int, other: int) -> bool:
    """Join two items' sets, and say whether they were apart."""
    large, small = find(sets, one), find(sets, other)
    if large == small:
        return False
    if sets[at(large)] > sets[at(small)]:
        large, small = small, large
    sets[at(large)] += sets[at(small)]
    sets[at(small)] = large
    return True
