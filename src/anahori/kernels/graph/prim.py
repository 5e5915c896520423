"""Randomised Prim's algorithm on a graph. kernels/generate/prim.py has the sources."""

import numpy as np

from ..generate.splitmix64 import Rng, draw
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import kernel
from .adjacency import Digraph, Numbers, arcs, target
from .digging import join_to_maze, new_forest, random_index


@kernel
def prim(graph: Digraph, roots: Numbers, rng: Rng, interrupt: Interrupt) -> Numbers:
    """Join a random cell of the frontier to a random neighbour in the maze."""
    forest, frontier = new_forest(graph, roots), np.empty(len(graph.first), np.int32)
    is_seen = forest.is_dug.copy()
    picker = np.full(1, draw(rng))
    for root in roots:
        cell, count = signed(root), 0
        while not should_stop(interrupt, forest.opened[0]):
            for arc in arcs(graph, cell):
                neighbour = unsigned(target(graph, arc))
                frontier[unsigned(count)] = neighbour
                count += not is_seen[neighbour]
                is_seen[neighbour] = True
            if count == 0:
                break
            pick = unsigned(random_index(graph, frontier, 0, count, picker))
            cell, count = signed(frontier[pick]), count - 1
            frontier[pick] = frontier[unsigned(count)]
            join_to_maze(graph, forest, cell, rng)
    return forest.opened[1:]
