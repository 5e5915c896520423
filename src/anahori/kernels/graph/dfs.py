"""Depth-first search on a graph. The plain version is `anahori.textbook.dfs`.

The parents lead back to the start, so it needs no stack. Its trace is that of the plain version's
stack, on which a neighbour goes to the top even if it already waits.
"""

import numpy as np

from ...model.events import EXPAND, JOIN, LEAVE
from ..runtime.event_log import Log, record
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import kernel
from .adjacency import NONE, Digraph, Numbers, arcs, target
from .search_tree import SearchTree, reach


@kernel
def dfs(
    graph: Digraph, tree: SearchTree, sources: Numbers, log: Log | None, interrupt: Interrupt
) -> tuple[int, int]:
    """Step to the first new neighbour, or back up where there is none, until a goal."""
    start = cell = beyond = signed(sources[0])
    expanded, has_joined = 0, np.zeros(0 if log is None else len(tree.steps), np.bool_)
    record(log, start, JOIN)
    while not should_stop(interrupt, expanded):
        if beyond != NONE:
            reach(tree, beyond, cell)
            cell = beyond
            if tree.is_goal[unsigned(cell)]:
                return cell, expanded
            record(log, cell, LEAVE | EXPAND)
            if log is not None:
                for arc in range(graph.first[cell + 1] - 1, graph.first[cell] - 1, -1):
                    way = target(graph, arc)
                    if tree.steps[way] == NONE:
                        record(log, way, JOIN | LEAVE if has_joined[way] else JOIN)
                        has_joined[way] = True
            expanded += 1
        elif cell == start:
            break
        else:
            cell = signed(tree.parents[unsigned(cell)])
        beyond = NONE
        for arc in arcs(graph, cell):
            if tree.steps[unsigned(target(graph, arc))] == NONE:
                beyond = target(graph, arc)
                break
    return NONE, expanded
