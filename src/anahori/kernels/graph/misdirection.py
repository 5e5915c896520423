"""The walk of someone who always tries the way nearest the goal first, on a graph.

`points` holds the x, y and layer of each cell.
"""

import numpy as np
from numpy.typing import NDArray

from ...model.tiling import Points
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed
from ..runtime.jit import helper, kernel
from .adjacency import NONE, Digraph, Numbers, arcs, target
from .search_tree import SearchTree


@helper
def _gap(points: Points, cell: int, goal: int) -> int:
    """The squared distance, rounded so that equal distances tie on every machine."""
    total = 0.0
    for axis in range(3):
        total += (points[cell, axis] - points[goal, axis]) ** 2
    return int(total * 4096 + 0.37)


@kernel
def greedy_steps(
    graph: Digraph, points: Points, start: int, goal: int, interrupt: Interrupt
) -> int:
    """The steps, forward and back, of a depth-first walk to a goal that can be reached.

    Of the neighbours not yet visited it takes the nearest to `goal`, and of equals the lowest.
    """
    came_from = np.full(len(points), NONE, np.int32)
    came_from[start], cell, steps = start, start, 0
    while cell != goal and not should_stop(interrupt, steps):
        best, least = NONE, 0
        for arc in arcs(graph, cell):
            way = target(graph, arc)
            gap = _gap(points, way, goal)
            if came_from[way] == NONE and (best == NONE or (gap, way) < (least, best)):
                best, least = way, gap
        if best == NONE:
            best = signed(came_from[cell])
        else:
            came_from[best] = cell
        cell, steps = best, steps + 1
    return steps


@kernel
def tree_route(tree: SearchTree, start: int, goal: int) -> Numbers:
    """The one route between two cells of a tree: up from each until they meet."""
    route = np.empty(tree.steps[start] + tree.steps[goal] + 1, np.int32)
    head, tail = 0, len(route)
    while start != goal:
        if tree.steps[start] >= tree.steps[goal]:
            route[head], head, start = start, head + 1, signed(tree.parents[start])
        else:
            route[tail - 1], tail, goal = goal, tail - 1, signed(tree.parents[goal])
    route[head] = start
    for index in range(tail, len(route)):
        head += 1
        route[head] = route[index]
    return route[: head + 1]


@kernel
def wasted_cells(
    graph: Digraph, points: Points, tree: SearchTree, deepest_first: Numbers, pairs: Numbers
) -> NDArray[np.int64]:
    """For many pairs of ends in one perfect maze, the cells that the walker enters in vain.

    A wrong branch of a tree is walked whole, so adding up sizes takes the place of the walk.
    Each row has two counts, both from the end that wastes less: that of `greedy_steps`, and the
    part of it in branches that lead towards the goal where the right way does not.
    """
    sizes = np.ones(len(points), np.int64)
    for cell in deepest_first[:-1]:
        sizes[tree.parents[cell]] += sizes[cell]
    total, wasted = len(deepest_first), np.full((len(pairs), 2), len(points), np.int64)
    for index in range(len(pairs)):
        for end in range(2):
            goal, likely, certain = signed(pairs[index, 1 - end]), 0, 0
            route = tree_route(tree, signed(pairs[index, end]), goal)
            for step in range(len(route) - 1):
                here, onward = signed(route[step]), signed(route[step + 1])
                for arc in arcs(graph, here):
                    way = target(graph, arc)
                    if way == onward or (step and way == route[step - 1]):
                        continue
                    gap, right_gap = _gap(points, way, goal), _gap(points, onward, goal)
                    size = total - sizes[here] if way == tree.parents[here] else sizes[way]
                    likely += size * ((gap, way) < (right_gap, onward))
                    certain += size * (gap < _gap(points, here, goal) <= right_gap)
            wasted[index, 0] = min(wasted[index, 0], likely)
            wasted[index, 1] = min(wasted[index, 1], certain)
    return wasted
