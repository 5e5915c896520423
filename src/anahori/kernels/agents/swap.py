"""PIBT's swap rule, which gets two agents past each other in a corridor.

Where pushing would only drive the other into a dead end, an agent backs away to the nearest
junction instead, and pulls the other after it.

Source: K. Okumura, "Improving LaCAM for scalable eventually optimal multi-agent pathfinding"
(2023).
"""

from ..graph.adjacency import NONE, Numbers, arcs, target
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper
from .fleet import Fleet, distance
from .graphs import degree

_JUNCTION = -2


@helper
def partner(
    fleet: Fleet, standing: Numbers, after: Numbers, here: int, ahead: int, is_pushed: bool
) -> int:
    """The agent that the one on `here`, which wants to go `ahead`, should make way for; or `NONE`.

    Unlike in the paper, one that is pushed begins no swap, as it leaves no room to pull into.
    """
    agent = signed(standing[unsigned(here)])
    if _onward(fleet, standing, here, ahead) == _JUNCTION:
        return NONE
    other = signed(standing[unsigned(ahead)])
    is_free = not is_pushed and other != NONE and after[unsigned(other)] == NONE
    if not (is_free and _must_swap(fleet, standing, agent, other, here, ahead)):
        # One that follows it into the corridor may have to get past it there.
        other = NONE
        for arc in arcs(fleet.graph, here):
            beside = target(fleet.graph, arc)
            follower = signed(standing[unsigned(beside)])
            is_follower = follower != NONE and beside != ahead
            if is_follower and _must_swap(fleet, standing, follower, agent, here, ahead):
                other = follower
                break
    return other if other != NONE and reaches_junction(fleet, standing, ahead, here) else NONE


@helper
def _onward(fleet: Fleet, standing: Numbers, behind: int, node: int) -> int:
    """The next node of a corridor, `_JUNCTION`, or `NONE` at its end."""
    found = NONE
    for arc in arcs(fleet.graph, node):
        beyond = target(fleet.graph, arc)
        agent = standing[unsigned(beyond)]
        is_filled = degree(fleet.graph, beyond) == 1 and agent != NONE
        if beyond != behind and not (is_filled and fleet.goals[unsigned(agent)] == beyond):
            if found != NONE:
                return _JUNCTION
            found = beyond
    return found


@helper
def _must_swap(
    fleet: Fleet, standing: Numbers, pusher: int, pushed: int, behind: int, node: int
) -> bool:
    """Whether pushing from `behind` would end with the two still in each other's way."""
    while distance(fleet, pusher, node) < distance(fleet, pusher, behind):
        beyond = _onward(fleet, standing, behind, node)
        if beyond == _JUNCTION:
            return False
        if beyond == NONE:
            break
        behind, node = node, beyond
    left = distance(fleet, pusher, behind)
    wants_back: bool = distance(fleet, pushed, behind) < distance(fleet, pushed, node)
    return wants_back and (left == 0 or distance(fleet, pusher, node) < left)


@helper
def reaches_junction(fleet: Fleet, standing: Numbers, behind: int, node: int) -> bool:
    origin = behind
    for _ in range(len(standing)):  # One-way arcs can lead into a ring that `origin` is not on.
        behind, node = node, _onward(fleet, standing, behind, node)
        if node < 0 or node == origin:
            break
    return node == _JUNCTION
