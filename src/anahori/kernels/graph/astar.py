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
from .adjacency import NONE, Costs, Digraph, Numbers, arcs, target
from .search_tree import SearchTree, reach


@kernel
def astar(
    arc_costs: Costs,
    estimates: tuple[Numbers, float],
    costs: Costs,
    graph: Digraph,
    tree: SearchTree,
    sources: Numbers,
    log: Log | None,
    interrupt: Interrupt,
) -> tuple[int, int]:
    """Expand the least cost so far plus estimate first, and write that cost into `costs`.

    `costs` begins with those of the sources.
    `estimates` is a consistent bound on the steps from each state, and the least cost of a step.
    """
    (fewest_steps, least_cost), is_closed = estimates, np.zeros(len(costs), np.bool_)
    heap = new_heap(len(graph.targets) + len(sources))  # An arc causes one push at most.
    size = expanded = 0
    for index in range(len(sources)):
        source = signed(sources[index])
        if tree.steps[source] == NONE:
            reach(tree, source, source)
            record(log, source, JOIN)
            left = signed(fewest_steps[source])
            size = push(heap, size, costs[source] + left * least_cost, left, source)
    while size and not should_stop(interrupt, expanded):
        state, size = pop(heap, size)
        if tree.is_goal[unsigned(state)]:
            return state, expanded
        if is_closed[unsigned(state)]:
            continue  # It was pushed again at a lower cost.
        is_closed[unsigned(state)], expanded = True, expanded + 1
        record(log, state, LEAVE | EXPAND)
        for arc in arcs(graph, state):
            successor = target(graph, arc)
            cost = costs[unsigned(state)] + arc_costs[unsigned(arc)]
            if tree.steps[unsigned(successor)] == NONE:
                record(log, successor, JOIN)
            elif is_closed[unsigned(successor)] or cost >= costs[unsigned(successor)]:
                continue
            reach(tree, successor, state)
            costs[unsigned(successor)], left = cost, signed(fewest_steps[unsigned(successor)])
            size = push(heap, size, cost + left * least_cost, left, successor)
    return NONE, expanded
