"""Wilson's algorithm on a graph. kernels/generate/wilson.py has the source."""

import numpy as np

from ..generate.splitmix64 import Rng
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import kernel
from .adjacency import Digraph, Numbers, target
from .digging import new_forest, open_arc, random_arc


@kernel
def wilson(graph: Digraph, roots: Numbers, rng: Rng, interrupt: Interrupt) -> Numbers:
    """Walk from each rock cell until the maze is met, then dig that walk without its loops.

    A cell keeps only the arc by which the walk last left it, and that erases the loops.
    """
    forest, exits = new_forest(graph, roots), np.empty(len(graph.first) - 1, np.int32)
    for origin in range(len(exits)):
        cell = origin
        while not forest.is_dug[unsigned(cell)]:
            if should_stop(interrupt, forest.opened[0]):
                return forest.opened[1:]
            exits[unsigned(cell)] = arc = random_arc(graph, cell, rng)
            cell = target(graph, arc)
        cell = origin
        while not forest.is_dug[unsigned(cell)]:
            arc = signed(exits[unsigned(cell)])
            open_arc(graph, forest, arc, cell)
            cell = target(graph, arc)
    return forest.opened[1:]
