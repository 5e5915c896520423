"""A finished hierarchy: its arrays, and the check of one that comes from a file."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...runtime.intrinsics import signed, unsigned
from ...runtime.jit import helper, kernel
from .arc_lists import IN, OUT, Integers, arc_at
from .segments import LONGEST, halves, move_count


class Hierarchy(NamedTuple):
    """A node is known by its rank, and those of the core come last. No query writes to this."""

    ranks: Integers
    """The node at each (row, col). What it holds on walls is not used. States are one row."""
    firsts: Integers
    """Where each node's list starts in `arcs`, and where the last ends. See arc_lists.py."""
    arcs: Integers
    """From each node to nodes of higher rank, and within the core."""
    segment_costs: NDArray[np.float64]
    segment_moves: NDArray[np.int64]
    core_costs: NDArray[np.float64]
    """[i, j] is the cost from node i of the core to node j."""
    core_parents: NDArray[np.uint16]
    """[i, j] says which of the arcs into j ends the cheapest way from i."""


@helper
def core_start(hierarchy: Hierarchy) -> int:
    """The first node of the core."""
    return len(hierarchy.firsts) - 1 - len(hierarchy.core_costs)


@helper
def arcs_of(hierarchy: Hierarchy, node: int) -> range:
    """The indices of a node's arcs."""
    firsts = hierarchy.firsts
    return range(signed(firsts[unsigned(node)]), signed(firsts[unsigned(node + 1)]))


@kernel
def is_sound(hierarchy: Hierarchy) -> bool:
    """Whether every index is in range, arcs lead upward, and no segment is a part of itself.

    The shapes of the arrays must agree. The query checks the core's parents as it follows them.
    """
    ranks, firsts, arcs, costs, moves, _, _ = hierarchy
    nodes, core = len(firsts) - 1, core_start(hierarchy)
    sound = True
    for row in range(ranks.shape[0]):
        for col in range(ranks.shape[1]):
            sound &= (ranks[row, col] >= 0) & (ranks[row, col] < max(nodes, 1))
    for node in range(nodes):
        sound &= firsts[node] <= firsts[node + 1]
    if not sound or firsts[0] != 0 or firsts[-1] != len(arcs):
        return False
    # One loop over all arcs is faster than one for each node, so mark where each list starts.
    lowest_from, lowest = np.zeros(len(arcs) + 1, np.int32), 0
    for node in range(nodes):
        lowest_from[unsigned(firsts[node])] = min(node + 1, core)
    for index in range(len(arcs)):
        lowest = max(lowest, signed(lowest_from[index]))
        for side in OUT, IN:
            other, segment = arc_at(arcs, index, side)
            sound &= (lowest <= other) & (other < nodes)
            sound &= (segment >= 0) & (segment >> 1 < len(moves))
    for index in range(len(moves)):
        if moves[index] < 0:
            sound &= max(halves(moves[index], 0)) >> 1 < index
        else:
            sound &= 1 <= move_count(moves[index]) <= LONGEST
        sound &= costs[index] > 0
    return sound
