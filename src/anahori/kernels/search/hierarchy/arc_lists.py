"""The graph while it is contracted: a list of arcs for each node, all in one pool.

An arc is a row of integers: the node at its other end, then the segment out to that node and the
segment in from it. Where every step costs the same both ways, one segment serves as both. Each is
stored as leading away from the list's node, so a segment in is walked backward.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...graph import adjacency
from ...grid import COL_STEP, ROW_STEP, WALL, row_and_col
from ...runtime.intrinsics import signed, unsigned
from ...runtime.jit import helper, kernel
from ..move_rules import WeightedGrid, cost_at, is_legal, step_length
from .segments import NO_WAY, Segments, single_arc, single_step

Integers = NDArray[np.int32]
NODE, OUT, IN = 0, 1, -1
"""The columns of an array of arcs, which has two or three. `-side` is the opposite side."""
START, SIZE, ROOM = range(3)
"""The columns of `ArcLists.spans`."""


class ArcLists(NamedTuple):
    """Lists that grow. One that is full moves to the end of the pool."""

    spans: Integers
    """Where each node's list lies in `arcs`. An extra last row starts where the free room does."""
    arcs: Integers


@helper
def is_directed(arcs: Integers) -> bool:
    """Whether segments out and in differ."""
    directed: bool = arcs.shape[1] == 3
    return directed


@helper
def arc_at(arcs: Integers, index: int, side: int) -> tuple[int, int]:
    """The node at an arc's other end, and the reference of its segment `OUT` or `IN`."""
    return signed(arcs[unsigned(index), NODE]), signed(arcs[unsigned(index), side])


@helper
def span(lists: ArcLists, node: int) -> range:
    """The indices in the pool of a node's arcs."""
    start = signed(lists.spans[unsigned(node), START])
    return range(start, start + lists.spans[unsigned(node), SIZE])


@helper
def write_arc(arcs: Integers, index: int, other: int, outward: int, inward: int) -> None:
    row = unsigned(index)
    arcs[row, NODE], arcs[row, IN], arcs[row, OUT] = other, inward, outward


@helper
def _copy_arc(arcs: Integers, source: int, target: int) -> None:
    row = unsigned(source)
    write_arc(arcs, target, arcs[row, NODE], arcs[row, OUT], arcs[row, IN])


@helper
def set_segment(lists: ArcLists, node: int, side: int, other: int, segment: int) -> None:
    """Give one side of the arc from `node` to `other` a segment. The arc is added if it is new."""
    (spans, arcs), indices = lists, span(lists, node)
    for index in indices:
        if arcs[unsigned(index), NODE] == other:
            arcs[unsigned(index), side] = segment
            return
    size, end = indices.stop - indices.start, indices.stop
    if size == spans[node, ROOM]:
        free = signed(spans[-1, START])
        for index in range(size):
            _copy_arc(arcs, indices.start + index, free + index)
        spans[node, START], spans[node, ROOM], end = free, size + size // 2 + 2, free + size
        spans[-1, START] += spans[node, ROOM]
    write_arc(arcs, end, other, NO_WAY, NO_WAY)
    arcs[unsigned(end), side] = segment
    spans[node, SIZE] += 1


@helper
def remove_arc(lists: ArcLists, node: int, other: int) -> None:
    """Take the arc to `other` out of a list that has one."""
    indices = span(lists, node)
    index = indices.start
    while lists.arcs[unsigned(index), NODE] != other:
        index += 1
    _copy_arc(lists.arcs, indices.stop - 1, index)
    lists.spans[node, SIZE] -= 1


@kernel
def add_steps(
    graph: WeightedGrid, nodes: Integers, first: int, end: int, lists: ArcLists, segments: Segments
) -> None:
    """Make the lists of a range of tiles, with an arc for each legal step.

    `nodes` has the number of each floor tile, in rows and columns. In an undirected graph a step
    costs the mean of its two tiles. Where all steps have one length, that changes the cost of
    every route between two ends by the same amount.
    """
    (grid, stride, rules, costs), (spans, arcs) = graph, lists
    for tile in range(first, min(end, len(grid))):
        if grid[tile] == WALL:
            continue
        row, col = row_and_col(tile, stride)
        node, start, size = nodes[row - 1, col - 1], spans[-1, START], 0
        for move in range(rules.move_count):
            if is_legal(grid, stride, rules, tile, move):
                to_row, to_col = row + ROW_STEP[move], col + COL_STEP[move]
                here, there = cost_at(costs, row, col), cost_at(costs, to_row, to_col)
                if not is_directed(arcs):
                    here = there = (here + there) / 2
                outward = single_step(segments, move, there * step_length(rules, move))
                inward = outward
                if here != there:
                    inward = single_step(segments, move, here * step_length(rules, move))
                write_arc(arcs, start + size, nodes[to_row - 1, to_col - 1], outward, inward)
                size += 1
        spans[node, START], spans[node, SIZE], spans[node, ROOM] = start, size, size
        spans[-1, START] += size


@kernel
def add_arcs(
    graph: adjacency.Digraph, costs: adjacency.Costs, lists: ArcLists, segments: Segments
) -> None:
    """Fill lists that have room for each state's arcs out and in. No two arcs are parallel."""
    for state in range(len(graph.first) - 1):
        for arc in adjacency.arcs(graph, state):
            successor = adjacency.target(graph, arc)
            segment = single_arc(segments, state, successor, costs[arc])
            set_segment(lists, state, OUT, successor, segment)
            set_segment(lists, successor, IN, state, segment ^ 1)


@kernel
def close_gaps(lists: ArcLists, order: NDArray[np.intp]) -> None:
    """Move the lists to the front of the pool. `order` sorts them by where they start.

    Each keeps some of its free room, or else its next arc would move it and leave a new gap.
    """
    (spans, arcs), count = lists, 0
    for node in order:
        start, size = spans[node, START], spans[node, SIZE]
        for index in range(size):
            _copy_arc(arcs, start + index, count + index)
        spans[node, START], spans[node, ROOM] = count, min(spans[node, ROOM], size + size // 4 + 2)
        count += spans[node, ROOM]
    spans[-1, START] = count
