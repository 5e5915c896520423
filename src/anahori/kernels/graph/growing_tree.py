"""The growing tree algorithm on a graph. kernels/generate/growing_tree.py has the source."""

import numpy as np

from ..generate.growing_tree import MIXED, NEWEST, OLDEST
from ..generate.splitmix64 import Rng, below, draw
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import kernel
from .adjacency import NONE, Digraph, Numbers
from .digging import dig_on, new_forest, random_index


@kernel
def growing_tree(
    graph: Digraph, roots: Numbers, rng: Rng, rule: int, interrupt: Interrupt
) -> Numbers:
    """Pick an active cell by `rule`, and dig from it, or remove it if it is stuck."""
    forest, active = new_forest(graph, roots), np.empty(len(graph.first), np.int32)
    picker = np.full(1, draw(rng))
    for root in roots:
        # active[first:end] holds the cells, oldest first. A removed one leaves a gap.
        active[0], first, end, count = root, 0, 1, 1
        while count and not should_stop(interrupt, forest.opened[0]):
            is_newest = rule == NEWEST or (rule == MIXED and below(rng, 2) == 1)
            while True:
                if is_newest or rule == OLDEST:
                    pick = end - 1 if is_newest else first
                else:
                    pick = random_index(graph, active, first, end, picker)
                if active[unsigned(pick)] != NONE:
                    break
                end -= pick == end - 1
                first += pick == first
            beyond = dig_on(graph, forest, signed(active[unsigned(pick)]), rng)
            if beyond != NONE:
                active[unsigned(end)], end, count = beyond, end + 1, count + 1
                continue
            active[unsigned(pick)], count = NONE, count - 1
            if end - first > 2 * count:  # Close the gaps before random picks mostly miss.
                kept = 0
                for index in range(first, end):
                    active[kept] = active[index]
                    kept += active[kept] != NONE
                first, end = 0, kept
    return forest.opened[1:]
