"""Randomised Kruskal's algorithm on a graph. kernels/generate/kruskal.py has the source."""

import numpy as np

from ..generate.splitmix64 import Rng, shuffle
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import kernel
from ..union_find import merge
from .adjacency import Digraph, Numbers, arcs, target
from .digging import new_forest, open_arc


@kernel
def kruskal(graph: Digraph, roots: Numbers, rng: Rng, interrupt: Interrupt) -> Numbers:
    """Take the edges in random order, and open each one that joins two sets."""
    forest, sets = new_forest(graph, roots), np.full(len(graph.first) - 1, -1, np.int32)
    order, owners = np.empty(len(graph.targets) // 2, np.uint32), np.empty_like(graph.targets)
    count = 0
    for cell in range(len(sets)):
        for arc in arcs(graph, cell):
            if target(graph, arc) > cell:
                order[count], owners[arc] = arc, cell
                count += 1
    shuffle(rng, order, count, interrupt)
    for index in range(count):
        if should_stop(interrupt, forest.opened[0]):
            break
        arc = signed(order[index])
        if merge(sets, signed(owners[unsigned(arc)]), target(graph, arc)):
            open_arc(graph, forest, arc, target(graph, arc))
    return forest.opened[1:]
