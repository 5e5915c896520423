"""The order in which a crowd's units choose their steps.

The longest on its way goes first, as in PIBT. Units can still circle for ever round a dead end, so
one that gets nowhere goes to the back, and another tries. But one that is shut in a dead end by a
queue would then never lead. So it may go to the front instead.
"""

from typing import NamedTuple

import numpy as np

from ..generate.splitmix64 import Rng, below, between
from ..graph.adjacency import NONE, Costs, Numbers, arcs, target
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper, kernel
from .fleet import Fleet, distance
from .swap import reaches_junction

_PATIENCE, _PACING = 60, 4
"""The least steps without getting nearer, and of standing or going to and fro, that do so."""
_FRONT, _SAME, _BACK = range(3)


class Priorities(NamedTuple):
    order: Numbers
    goals: Numbers
    nearest: Costs
    """The least that each unit has had left, since it last went to the back."""
    waited: Numbers
    paced: Numbers
    last: Numbers
    before_last: Numbers
    """Its nodes one and two steps ago."""
    tiers: Numbers
    """Where in the order it goes next."""
    standing: Numbers
    """For each node, the unit on it. Between steps, all are `NONE`."""


def new_priorities(fleet: Fleet, now: Numbers) -> Priorities:
    """At first, the farthest from its goal leads."""
    left = fleet.distances[fleet.rows, now]
    order = np.argsort(-left, kind="stable").astype(np.int32)
    waited, paced, tiers = np.zeros((3, len(now)), np.int32)
    last, before_last = np.full((2, len(now)), NONE, np.int32)
    standing = np.full(len(fleet.graph.first) - 1, NONE, np.int32)
    return Priorities(
        order, fleet.goals.copy(), left, waited, paced, last, before_last, tiers, standing
    )


@kernel
def update_order(fleet: Fleet, priorities: Priorities, now: Numbers, rng: Rng) -> None:
    order, goals, nearest, waited, paced, last, before_last, tiers, standing = priorities
    is_any_stuck = False
    for unit in range(len(now)):
        left = distance(fleet, unit, signed(now[unit]))
        is_sent_on = goals[unit] != fleet.goals[unit]
        waited[unit] = 0 if left < nearest[unit] or is_sent_on else waited[unit] + 1
        paced[unit] = paced[unit] + 1 if now[unit] == before_last[unit] else 0
        is_stuck = _is_past(waited[unit], _PATIENCE, rng) or _is_past(paced[unit], _PACING, rng)
        yields = is_stuck or now[unit] == goals[unit] or left == 0 or left == np.inf
        nearest[unit] = left if yields or is_sent_on else min(nearest[unit], left)
        tiers[unit] = _FRONT if is_stuck else _BACK if yields else _SAME
        is_any_stuck |= is_stuck
        if yields:
            waited[unit] = paced[unit] = 0
        goals[unit], last[unit], before_last[unit] = fleet.goals[unit], now[unit], last[unit]
    if is_any_stuck:
        for unit in range(len(now)):
            standing[unsigned(now[unit])] = unit
        for unit in range(len(now)):
            if tiers[unit] == _FRONT:
                leads = _is_cornered(fleet, standing, now, unit) and below(rng, 2) == 0
                tiers[unit] = _FRONT if leads else _BACK
        for unit in range(len(now)):
            standing[unsigned(now[unit])] = NONE
    old, count = order.copy(), 0
    for tier in range(_FRONT if is_any_stuck else _SAME, _BACK + 1):
        for each in old:
            if tiers[unsigned(each)] == tier:
                order[unsigned(count)], count = each, count + 1


@helper
def _is_past(steps: int, least: int, rng: Rng) -> bool:
    """Limits that differ keep two units from giving way at once."""
    return steps > least and steps > between(rng, least, 2 * least)


@helper
def _is_cornered(fleet: Fleet, standing: Numbers, now: Numbers, unit: int) -> bool:
    """Whether it and a neighbour each want the other's node, and a dead end is behind it."""
    here = signed(now[unit])
    for arc in arcs(fleet.graph, here):
        there = target(fleet.graph, arc)
        other = signed(standing[there])
        wants = other != NONE and distance(fleet, unit, there) < distance(fleet, unit, here)
        if wants and distance(fleet, other, here) < distance(fleet, other, there):
            return not reaches_junction(fleet, standing, there, here)
    return False
