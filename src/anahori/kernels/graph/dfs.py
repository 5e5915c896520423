"""Depth-first search on a graph. The plain version is `anahori.textbook.dfs`.

The parents lead back to the start, so it needs no stack.
"""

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
    expanded = 0
    while not should_stop(interrupt, expanded):
        if beyond != NONE:
            reach(tree, beyond, cell)
            cell = beyond
            if tree.is_goal[unsigned(cell)]:
                record(log, cell, JOIN)
                return cell, expanded
            record(log, cell, JOIN | EXPAND)
            expanded += 1
        else:
            record(log, cell, LEAVE)
            if cell == start:
                break
            cell = signed(tree.parents[unsigned(cell)])
        beyond = NONE
        for arc in arcs(graph, cell):
            if tree.steps[unsigned(target(graph, arc))] == NONE:
                beyond = target(graph, arc)
                break
    return NONE, expanded
