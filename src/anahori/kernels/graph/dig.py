"""The digging method on a graph. kernels/generate/dig.py has the source."""

import numpy as np

from ..generate.splitmix64 import Rng, draw
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper, kernel
from .adjacency import Digraph, Numbers, arcs, target
from .digging import dig_on, new_forest, random_index


@kernel
def dig(graph: Digraph, roots: Numbers, rng: Rng, interrupt: Interrupt) -> Numbers:
    """Dig on at random until stuck, then go on from a random dug cell that has rock beside it."""
    forest, forks = new_forest(graph, roots), np.empty(len(graph.first), np.int32)
    # Most picks are stuck by then. A count of each cell's ways into rock says so in one load.
    ways, picker = np.empty(len(forest.is_dug), np.int32), np.full(1, draw(rng))
    for cell in range(len(ways)):
        ways[cell] = graph.first[cell + 1] - graph.first[cell]
    for root in roots:
        _count_as_dug(graph, ways, signed(root))
        forks[0], count = root, 1
        while count and not should_stop(interrupt, forest.opened[0]):
            pick = unsigned(random_index(graph, forks, 0, count, picker))
            cell, count = signed(forks[pick]), count - 1
            forks[pick] = forks[unsigned(count)]
            while ways[unsigned(cell)]:
                forks[unsigned(count)] = cell
                count += ways[unsigned(cell)] > 1
                cell = dig_on(graph, forest, cell, rng)
                _count_as_dug(graph, ways, cell)
    return forest.opened[1:]


@helper
def _count_as_dug(graph: Digraph, ways: Numbers, cell: int) -> None:
    for arc in arcs(graph, cell):
        ways[unsigned(target(graph, arc))] -= 1
