"""Keeping a map of costs to a goal right while the graph changes, at the price of what changes.

A cost that no arc bears out any more is forgotten, and so in turn are those that rested on it.
Dijkstra's search then fills the hole from its rim. A new map is the repair of an empty one.

Source: G. Ramalingam and T. Reps, "An incremental algorithm for a generalization of the
shortest-path problem" (1996).
"""

import numpy as np
from numpy.typing import NDArray

from ..graph.adjacency import Costs, Numbers, arcs, target
from ..rules.bucket_heap import BucketHeap, has_room, new_queue, pop_some, push, with_room
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper, kernel
from .fleet import Fleet, through
from .graphs import degree


@kernel
def repair(
    fleet: Fleet, ends: Numbers, agents: Numbers, changed: Numbers, interrupt: Interrupt
) -> None:
    """Bring the maps of `agents` up to date, given the nodes whose arcs have `changed`.

    A map whose goal is not at 0 is made anew, from the nodes in its agent's row of `ends`.
    """
    nodes = len(fleet.graph.first) - 1
    doubtful, queue, most = np.empty(2 * nodes, np.int32), new_queue(), 0
    popped = np.empty(1, np.int64)
    for node in range(nodes):
        most = max(most, degree(fleet.back, node))
    for done, agent in enumerate(agents):
        if should_stop(interrupt, done):
            return
        goal, costs = signed(fleet.goals[agent]), fleet.distances[fleet.rows[agent]]
        if costs[goal] == 0:
            count = _forget(fleet, costs, changed, doubtful)
            queue = with_room(queue, count)
            for index in range(count):
                node = signed(doubtful[index])
                _lower(costs, queue, node, _least(fleet, costs, node))
        else:
            costs[:], queue = np.inf, with_room(queue, ends.shape[1])
            for end in ends[done]:
                _lower(costs, queue, signed(end), 0.0)
        while not _settle(fleet, costs, queue, popped, most):
            queue = with_room(queue, most)


@helper
def _lower(costs: Costs, queue: BucketHeap, node: int, cost: float) -> None:
    if cost < costs[unsigned(node)]:
        costs[unsigned(node)] = cost
        push(queue, cost, node)


@helper
def _least(fleet: Fleet, costs: Costs, node: int) -> float:
    """What the node's arcs and its neighbours' costs say that its own is."""
    least = 0.0 if costs[unsigned(node)] == 0 else np.inf
    for arc in arcs(fleet.graph, node):
        other = target(fleet.graph, arc)
        least = min(least, through(fleet.costs[unsigned(arc)], costs[unsigned(other)]))
    return least


@helper
def _forget(fleet: Fleet, costs: Costs, changed: Numbers, doubtful: Numbers) -> int:
    """Forget the costs that are now too low. Lists the changed and the forgotten nodes."""
    count, done = 0, len(changed)
    for node in changed:
        doubtful[count], count = node, count + 1
    for node in changed:
        if costs[node] < _least(fleet, costs, signed(node)):
            costs[node], doubtful[count], count = np.inf, node, count + 1
    while done < count:
        for arc in arcs(fleet.back, signed(doubtful[done])):
            other = target(fleet.back, arc)
            known = costs[unsigned(other)]
            if known < np.inf and known < _least(fleet, costs, other):
                costs[other], doubtful[count], count = np.inf, other, count + 1
        done += 1
    return count


@helper
def _settle(
    fleet: Fleet, costs: Costs, queue: BucketHeap, popped: NDArray[np.int64], most: int
) -> bool:
    """Search backward until the queue is empty, which gives True, or must grow."""
    while has_room(queue, most):
        if not pop_some(queue, popped):
            return True
        node = signed(popped[0])
        for arc in arcs(fleet.back, node):
            cost = fleet.costs[unsigned(fleet.back.edges[unsigned(arc)])]
            _lower(costs, queue, target(fleet.back, arc), through(cost, costs[unsigned(node)]))
    return False
