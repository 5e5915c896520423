"""Braiding on a graph: opening dead ends into loops."""

import numpy as np

from ..generate.splitmix64 import Rng, below, share_of, shuffle
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed
from ..runtime.jit import kernel
from .adjacency import NONE, Digraph, Flags, Numbers, arcs, target


@kernel
def braid(graph: Digraph, is_open: Flags, rng: Rng, share: int, interrupt: Interrupt) -> Numbers:
    """The edges to open so that `share` of the dead ends are gone, where they have a wall."""
    degrees = np.zeros(len(graph.first) - 1, np.int32)
    dead_ends, count = np.empty(len(degrees), np.uint32), 0
    for cell in range(len(degrees)):
        for arc in arcs(graph, cell):
            degrees[cell] += is_open[graph.edges[arc]]
        dead_ends[count] = cell
        count += degrees[cell] == 1
    shuffle(rng, dead_ends, count, interrupt)
    left, opened, done = share_of(count, share), np.empty(count, np.int32), 0
    for index in range(count):
        if left <= 0 or should_stop(interrupt, index):
            break
        cell, chosen, best = signed(dead_ends[index]), NONE, -1
        for arc in arcs(graph, cell):
            if degrees[cell] == 1 and not is_open[graph.edges[arc]]:
                # A wall into another dead end removes two at once, unless only one is left to go.
                is_preferred = (degrees[target(graph, arc)] == 1) == (left > 1)
                rank = (is_preferred << 30) + below(rng, 1 << 30)
                if rank > best:
                    chosen, best = arc, rank
        if chosen != NONE:
            left -= 1 + (degrees[target(graph, chosen)] == 1)
            degrees[cell] += 1
            degrees[target(graph, chosen)] += 1
            opened[done], done = graph.edges[chosen], done + 1
    return opened[:done]
