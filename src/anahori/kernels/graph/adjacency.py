"""A directed graph in flat arrays (compressed sparse rows), and its components."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper, kernel
from ..union_find import find, merge

Numbers = NDArray[np.int32]
"""Numbers of cells, or of edges."""
Flags = NDArray[np.bool_]
Costs = NDArray[np.float64]

NONE = -1


class Digraph(NamedTuple):
    """Node n has the arcs from `first[n]` up to `first[n + 1]`. A node is a cell, or a state."""

    first: Numbers
    targets: Numbers
    """The node to which each arc leads."""
    edges: Numbers
    """The edge of each arc."""


@kernel
def graph_of(count: int, edges: Numbers, chosen: Flags) -> Digraph:
    """An arc each way for the `chosen` rows of `edges` on `count` cells, by a counting sort."""
    first = np.zeros(count + 2, np.int32)
    for edge in range(len(edges)):
        first[unsigned(edges[edge, 0] + 2)] += chosen[edge]
        first[unsigned(edges[edge, 1] + 2)] += chosen[edge]
    for cell in range(count):
        first[cell + 2] += first[cell + 1]
    targets, numbers = np.empty(first[-1], np.int32), np.empty(first[-1], np.int32)
    for edge in range(len(edges)):
        if chosen[edge]:
            for end in range(2):
                cursor = unsigned(edges[edge, end] + 1)
                arc = unsigned(first[cursor])
                targets[arc], numbers[arc] = edges[edge, 1 - end], edge
                first[cursor] += 1
    return Digraph(first[:-1], targets, numbers)


@helper
def arcs(graph: Digraph, cell: int) -> range:
    return range(signed(graph.first[unsigned(cell)]), signed(graph.first[unsigned(cell + 1)]))


@helper
def target(graph: Digraph, arc: int) -> int:
    return signed(graph.targets[unsigned(arc)])


@kernel
def component_labels(count: int, edges: Numbers, chosen: Flags) -> Numbers:
    """Each cell's component under the `chosen` edges, numbered in order of their first cells."""
    sets = np.full(count, -1, np.int32)
    for edge in range(len(edges)):
        if chosen[edge]:
            merge(sets, signed(edges[edge, 0]), signed(edges[edge, 1]))
    labels, found = np.full(count, NONE, np.int32), 0
    for cell in range(count):
        root = find(sets, cell)
        if labels[root] == NONE:
            labels[root] = found
            found += 1
        labels[cell] = labels[root]
    return labels
