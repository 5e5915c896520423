"""The hunt-and-kill algorithm on a graph. kernels/generate/hunt_and_kill.py has the source.

A wrap or a stair puts rock beside the maze anywhere in the numbering. So the hunt takes its cell
from a heap, where a scan would start from the top again and again.
"""

import numpy as np

from ..generate.splitmix64 import Rng
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import kernel
from ..search.binary_heap import new_heap, pop, push
from .adjacency import NONE, Digraph, Numbers, arcs, target
from .digging import dig_on, join_to_maze, new_forest


@kernel
def hunt_and_kill(graph: Digraph, roots: Numbers, rng: Rng, interrupt: Interrupt) -> Numbers:
    """Dig on at random until stuck, then hunt for the first cell of rock beside the maze."""
    forest, beside, size = new_forest(graph, roots), new_heap(len(graph.first)), 0
    is_listed, walk, length = forest.is_dug.copy(), np.empty(len(graph.first), np.int32), 0
    for root in roots:
        cell = signed(root)
        while cell != NONE and not should_stop(interrupt, forest.opened[0]):
            walk[unsigned(length)], length = cell, length + 1
            cell = dig_on(graph, forest, cell, rng)
            while cell == NONE and length:  # Only now, as the walk digs most of what it passes.
                length -= 1
                for arc in arcs(graph, signed(walk[unsigned(length)])):
                    beyond = unsigned(target(graph, arc))
                    if not (forest.is_dug[beyond] | is_listed[beyond]):
                        is_listed[beyond] = True
                        size = push(beside, size, 0.0, 0, signed(beyond))
            while cell == NONE and size:
                first, size = pop(beside, size)
                if not forest.is_dug[unsigned(first)]:
                    cell = first
                    join_to_maze(graph, forest, cell, rng)
    return forest.opened[1:]
