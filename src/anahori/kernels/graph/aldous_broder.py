"""The Aldous-Broder algorithm on a graph. kernels/generate/aldous_broder.py has the sources."""

from ..generate.splitmix64 import Rng
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import kernel
from .adjacency import Digraph, Numbers, arcs, target
from .digging import new_forest, open_arc, random_arc


@kernel
def aldous_broder(graph: Digraph, roots: Numbers, rng: Rng, interrupt: Interrupt) -> Numbers:
    """Walk at random, and dig the way into each cell that is entered for the first time."""
    forest = new_forest(graph, roots)
    for root in roots:
        cell = signed(root)
        unexplored = len(arcs(graph, cell))  # The arcs from dug cells to rock.
        while unexplored and not should_stop(interrupt, forest.opened[0]):
            arc = random_arc(graph, cell, rng)
            cell = target(graph, arc)
            if not forest.is_dug[unsigned(cell)]:
                open_arc(graph, forest, arc, cell)
                for onward in arcs(graph, cell):
                    unexplored += -1 if forest.is_dug[unsigned(target(graph, onward))] else 1
    return forest.opened[1:]
