"""The order in which a crowd's units choose their steps.

The longest on its way goes first, as in PIBT. Units can still circle for ever round a dead end, so
one that gets nowhere goes to the back, and another tries.
"""

from typing import NamedTuple

import numpy as np

from ..generate.splitmix64 import Rng, between
from ..graph.adjacency import NONE, Costs, Flags, Numbers
from ..runtime.intrinsics import signed
from ..runtime.jit import kernel
from .fleet import Fleet, distance

_PATIENCE, _PACING = 60, 4
"""The least steps without getting nearer, and of standing or going to and fro, that do so."""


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
    yields: Flags


def new_priorities(fleet: Fleet, now: Numbers) -> Priorities:
    """At first, the farthest from its goal leads."""
    left = fleet.distances[fleet.rows, now]
    order = np.argsort(-left, kind="stable").astype(np.int32)
    waited, paced = np.zeros((2, len(now)), np.int32)
    last, before_last = np.full((2, len(now)), NONE, np.int32)
    yields = np.zeros(len(now), np.bool_)
    return Priorities(order, fleet.goals.copy(), left, waited, paced, last, before_last, yields)


@kernel
def update_order(fleet: Fleet, priorities: Priorities, now: Numbers, rng: Rng) -> None:
    order, goals, nearest, waited, paced, last, before_last, yields = priorities
    for unit in range(len(now)):
        left, is_sent_on = (
            distance(fleet, unit, signed(now[unit])),
            goals[unit] != fleet.goals[unit],
        )
        waited[unit] = 0 if left < nearest[unit] or is_sent_on else waited[unit] + 1
        paced[unit] = paced[unit] + 1 if now[unit] == before_last[unit] else 0
        # Limits that differ keep two units from giving way at once.
        is_stuck = waited[unit] > between(rng, _PATIENCE, 2 * _PATIENCE)
        is_stuck |= paced[unit] > between(rng, _PACING, 2 * _PACING)
        yields[unit] = is_stuck or now[unit] == goals[unit] or left == 0 or left == np.inf
        nearest[unit] = left if yields[unit] or is_sent_on else min(nearest[unit], left)
        if yields[unit]:
            waited[unit] = paced[unit] = 0
        goals[unit], last[unit], before_last[unit] = fleet.goals[unit], now[unit], last[unit]
    old, count = order.copy(), 0
    for goes_last in False, True:
        for each in old:
            if yields[each] == goes_last:
                order[count], count = each, count + 1
