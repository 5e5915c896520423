"""What the generators on a graph share: the forest that grows, and random choices of an arc."""

from typing import NamedTuple

import numpy as np

from ..generate.splitmix64 import Rng, below, peek_below
from ..runtime.intrinsics import prefetch, signed, unsigned
from ..runtime.jit import helper, kernel
from .adjacency import NONE, Digraph, Flags, Numbers, arcs, target


class Forest(NamedTuple):
    is_dug: Flags
    opened: Numbers
    """The number of opened edges, and then those edges in order."""


@kernel
def new_forest(graph: Digraph, roots: Numbers) -> Forest:
    """Only the roots are dug. There is room for just the edges that a spanning forest has."""
    count = len(graph.first) - 1
    forest = Forest(np.zeros(count, np.bool_), np.zeros(count - len(roots) + 1, np.int32))
    for root in roots:
        forest.is_dug[root] = True
    return forest


@helper
def open_arc(graph: Digraph, forest: Forest, arc: int, cell: int) -> int:
    """Open `arc`, which digs `cell` at one of its ends. Returns `cell`."""
    forest.opened[0] += 1
    forest.opened[unsigned(forest.opened[0])] = graph.edges[unsigned(arc)]
    forest.is_dug[unsigned(cell)] = True
    return cell


@helper
def random_index(graph: Digraph, listed: Numbers, first: int, end: int, picker: Rng) -> int:
    """The index of a random cell in listed[first:end]. Only this function draws from `picker`.

    As in kernels/generate/growth.py, a long range is rounded out so that the next draws can be
    foreseen. Each needs three loads in turn: the cell, its first arc, and its arcs.
    """
    low, span = first, end - first
    if span >= 2048:
        low, span = first & ~63, (end | 63) + 1 - (first & ~63)
        prefetch(listed, low + peek_below(picker, 18, span))
        later = listed[unsigned(max(first, min(low + peek_below(picker, 12, span), end - 1)))]
        prefetch(graph.first, later)
        soon = listed[unsigned(max(first, min(low + peek_below(picker, 6, span), end - 1)))]
        arc = signed(graph.first[unsigned(max(0, signed(soon)))])
        prefetch(graph.targets, arc)
        prefetch(graph.targets, arc + 5)
        prefetch(graph.edges, arc + 2)
    while True:
        pick = low + below(picker, span)
        if first <= pick < end:
            return pick


@helper
def random_arc(graph: Digraph, cell: int, rng: Rng) -> int:
    first = signed(graph.first[unsigned(cell)])
    return first + below(rng, signed(graph.first[unsigned(cell + 1)]) - first)


@helper
def count_arcs_to(graph: Digraph, forest: Forest, cell: int, dug: bool) -> int:
    """The number of neighbours that are `dug`, or that are not."""
    count = 0
    for arc in arcs(graph, cell):
        count += forest.is_dug[unsigned(target(graph, arc))] == dug
    return count


@helper
def random_arc_to(graph: Digraph, forest: Forest, cell: int, dug: bool, rng: Rng) -> int:
    """A random arc to a neighbour that is `dug`, or that is not. `NONE` if there is none."""
    count = count_arcs_to(graph, forest, cell, dug)
    if count == 0:
        return NONE
    # Counting to the chosen arc has no branch that the processor could guess wrong.
    left, chosen = below(rng, count), signed(graph.first[unsigned(cell)])
    for arc in arcs(graph, cell):
        left -= forest.is_dug[unsigned(target(graph, arc))] == dug
        chosen += left >= 0
    return chosen


@helper
def dig_on(graph: Digraph, forest: Forest, cell: int, rng: Rng) -> int:
    """Dig into a random neighbour and return it, or `NONE` if all are dug."""
    arc = random_arc_to(graph, forest, cell, False, rng)
    return NONE if arc == NONE else open_arc(graph, forest, arc, target(graph, arc))


@helper
def join_to_maze(graph: Digraph, forest: Forest, cell: int, rng: Rng) -> None:
    """Dig `cell` from a random dug neighbour. It must have one."""
    open_arc(graph, forest, random_arc_to(graph, forest, cell, True, rng), cell)
