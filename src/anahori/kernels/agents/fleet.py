"""What every planning kernel is told about the agents, and their tables of distances."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..graph.adjacency import Costs, Digraph, Numbers, arcs, target
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper, kernel


class Fleet(NamedTuple):
    graph: Digraph
    back: Digraph
    """From `turned_round`."""
    costs: Costs
    """Of each arc. It is empty where all cost 1."""
    goals: Numbers
    rows: Numbers
    """For each agent, its row of `distances`."""
    distances: NDArray[Any]
    """From each node to a goal."""
    cut_off: float
    """The distance of a node from which the goal cannot be reached."""


@helper
def distance(fleet: Fleet, agent: int, node: int) -> Any:
    return fleet.distances[unsigned(fleet.rows[unsigned(agent)]), unsigned(node)]


@helper
def through(cost: float, left: float) -> float:
    """The cost of an arc and of what is left after it.

    It is always above `left`, so that no agent circles on links that cost nothing.
    """
    return max(cost + left, left * (1 + 2.0**-51) + 1e-300)


@kernel
def count_steps(fleet: Fleet, first: int, last: int, interrupt: Interrupt) -> bool:
    """Fill in the distances of a range of agents, breadth first. False if one does not fit."""
    back, cut_off = fleet.back, signed(fleet.cut_off)
    queue = np.empty(len(back.first), np.uint32)
    for agent in range(first, last):
        if should_stop(interrupt, agent):
            break
        steps = fleet.distances[agent]
        steps[:] = cut_off
        queue[0], steps[fleet.goals[agent]], head, tail = fleet.goals[agent], 0, 0, 1
        while head < tail:
            node, head = queue[unsigned(head)], head + 1
            farther = signed(steps[node]) + 1
            if farther == cut_off:
                return False
            for arc in arcs(back, node):
                # Which neighbours are new cannot be predicted, so they are queued with no branch.
                other = unsigned(target(back, arc))
                known = signed(steps[other])
                queue[unsigned(tail)], steps[other] = other, min(known, farther)
                tail += known == cut_off
    return True
