"""The recursive backtracker on a graph. kernels/generate/backtracker.py has the source."""

import numpy as np

from ..generate.splitmix64 import Rng
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import kernel
from .adjacency import NONE, Digraph, Numbers
from .digging import dig_on, new_forest


@kernel
def backtracker(graph: Digraph, roots: Numbers, rng: Rng, interrupt: Interrupt) -> Numbers:
    """Dig on at random until stuck, then back up to the latest cell that has rock beside it."""
    forest, stack = new_forest(graph, roots), np.empty(len(graph.first), np.int32)
    for root in roots:
        stack[0], depth = root, 1
        while depth and not should_stop(interrupt, forest.opened[0]):
            beyond = dig_on(graph, forest, signed(stack[unsigned(depth - 1)]), rng)
            stack[unsigned(depth)] = beyond
            depth += -1 if beyond == NONE else 1
    return forest.opened[1:]
