"""A* on a graph. The plain version is `anahori.textbook.astar`.

With estimates of 0 it is Dijkstra's algorithm.
"""

import numpy as np

from ...model.events import EXPAND, JOIN, LEAVE
from ..runtime.event_log import Log, record
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import kernel
from ..search.binary_heap import new_heap, pop, push
from .adjacency import NONE, Digraph, Numbers, arcs, target
from .search_tree import SearchTree, reach


@kernel
def astar(
    estimates: Numbers,
    graph: Digraph,
    tree: SearchTree,
    sources: Numbers,
    log: Log | None,
    interrupt: Interrupt,
) -> tuple[int, int]:
    """Expand the least steps so far plus estimate first. `estimates` must be consistent."""
    start, is_closed = signed(sources[0]), np.zeros(len(estimates), np.bool_)
    reach(tree, start, start)
    record(log, start, JOIN)
    heap = new_heap(len(graph.targets) // 2 + 1)  # An edge causes one push at most.
    size, expanded = push(heap, 0, 0.0, 0, start), 0
    while size and not should_stop(interrupt, expanded):
        cell, size = pop(heap, size)
        if tree.is_goal[unsigned(cell)]:
            return cell, expanded
        if is_closed[unsigned(cell)]:
            continue  # It was pushed again with fewer steps.
        is_closed[unsigned(cell)], expanded = True, expanded + 1
        record(log, cell, LEAVE | EXPAND)
        steps = signed(tree.steps[unsigned(cell)]) + 1
        for arc in arcs(graph, cell):
            neighbour = target(graph, arc)
            known, left = tree.steps[unsigned(neighbour)], signed(estimates[unsigned(neighbour)])
            if known == NONE:
                record(log, neighbour, JOIN)
            if known == NONE or steps < known:
                reach(tree, neighbour, cell)
                size = push(heap, size, float(steps + left), left, neighbour)
    return NONE, expanded
