"""The cheapest plan for a few agents: A* on the states of all of them together.

An agent is on a node, or has *finished*: it stays on its goal and pays no more. For each total cost
in turn, from the lower bound up, every known state makes just the successors whose estimate is that
total. So a state is first met at its least cost, and no queue is needed.

Source of partial expansion: M. Goldenberg and others, "Enhanced partial expansion A*" (2014).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..generate.splitmix64 import mix
from ..graph.adjacency import NONE, Numbers, target
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed
from ..runtime.jit import helper, kernel
from .fleet import Fleet, distance
from .graphs import degree
from .lacam import FOUND, GAVE_UP, NO_PLAN

_MOST_STATES = 1 << 21
_FINISH, _WAIT = -2, -1


class _Joint(NamedTuple):
    """A step of all agents, chosen one by one. `delays` has the sum of those before each."""

    now: NDArray[np.int64]
    choices: NDArray[np.int64]
    after: NDArray[np.int64]
    edges: NDArray[np.int64]
    delays: NDArray[np.int64]


@kernel
def cheapest_plan(
    fleet: Fleet, starts: Numbers, most_delay: int, effort: int, interrupt: Interrupt
) -> tuple[int, Numbers, int]:
    """Search for a plan that is at most that much above the lower bound.

    Returns how it ended, each agent's node at each time, and the effort that it took. A state is a
    number with a digit for each agent, which must fit in 63 bits.
    """
    agents, base = len(starts), len(fleet.graph.first)
    rows = np.zeros((5, agents + 1), np.int64)
    joint = _Joint(rows[0], rows[1], rows[2], rows[3], rows[4])
    states, table = np.zeros((_MOST_STATES, 3), np.int64), np.zeros(2 * _MOST_STATES, np.int32)
    for agent in range(agents - 1, -1, -1):
        states[0, 0] = states[0, 0] * base + starts[agent]
    count, spent, nothing = 1, 0, np.empty((0, agents), np.int32)
    for delay in range(most_delay + 1):
        index = 0
        while index < count:
            _decode(states[index, 0], base, joint.now)
            agent, wanted, joint.choices[0] = 0, delay - states[index, 2], _FINISH - 1
            while agent >= 0:
                spent += 1
                if spent > 4 * effort or count == _MOST_STATES or should_stop(interrupt, 0):
                    return GAVE_UP, nothing, spent // 4
                if not _next_choice(fleet, joint, agent, wanted):
                    agent -= 1
                elif agent + 1 < agents:
                    agent += 1
                    joint.choices[agent] = _FINISH - 1
                elif joint.delays[agents] == wanted:
                    state, is_home = _encode(fleet, joint, base)
                    if _is_new(states, table, state, count):
                        states[count, 1], states[count, 2], count = index, delay, count + 1
                        if is_home:
                            return FOUND, _plan_to(fleet, states, count - 1), spent // 4
            index += 1
    return NO_PLAN, nothing, spent // 4


@helper
def _decode(state: int, base: int, digits: NDArray[np.int64]) -> None:
    for agent in range(len(digits)):
        digits[agent], state = state % base, state // base


@helper
def _encode(fleet: Fleet, joint: _Joint, base: int) -> tuple[int, bool]:
    """The state after the step, and whether all are on their goals in it."""
    state, is_home = 0, True
    for agent in range(len(fleet.goals) - 1, -1, -1):
        state = state * base + (base - 1 if joint.choices[agent] == _FINISH else joint.after[agent])
        is_home &= joint.after[agent] == fleet.goals[agent]
    return state, is_home


@helper
def _next_choice(fleet: Fleet, joint: _Joint, agent: int, most_delay: int) -> bool:
    """Go on to the agent's next choice that suits those before it, if there is one."""
    graph, goal = fleet.graph, signed(fleet.goals[agent])
    has_finished = joint.now[agent] == len(graph.first) - 1
    here = goal if has_finished else signed(joint.now[agent])
    first = max(joint.choices[agent] + 1, _FINISH if here == goal else _WAIT)
    for choice in range(first, _WAIT if has_finished else degree(graph, here)):
        arc = signed(graph.first[here]) + choice
        node, edge = (here, NONE) if choice < 0 else (target(graph, arc), signed(graph.edges[arc]))
        left = signed(distance(fleet, agent, node))
        delay = (
            joint.delays[agent] + (choice != _FINISH) + left - signed(distance(fleet, agent, here))
        )
        suits = delay <= most_delay and left < fleet.cut_off
        for other in range(agent):
            suits &= joint.after[other] != node and (edge == NONE or joint.edges[other] != edge)
        if suits:
            joint.choices[agent], joint.after[agent], joint.edges[agent] = choice, node, edge
            joint.delays[agent + 1] = delay
            return True
    return False


@helper
def _is_new(states: NDArray[np.int64], table: Numbers, state: int, free_row: int) -> bool:
    """Whether it is, in which case it goes into `free_row`."""
    slot = signed(mix(np.uint64(state))) & len(table) - 1
    while table[slot]:
        if states[table[slot], 0] == state:
            return False
        slot = slot + 1 & len(table) - 1
    table[slot], states[free_row, 0] = free_row, state
    return True


@kernel
def _plan_to(fleet: Fleet, states: NDArray[np.int64], last: int) -> Numbers:
    steps, row, base = 0, last, len(fleet.graph.first)
    while row:
        steps, row = steps + 1, signed(states[row, 1])
    nodes = np.empty((steps + 1, len(fleet.goals)), np.int32)
    for time in range(steps, -1, -1):
        state, last = states[last, 0], signed(states[last, 1])
        for agent in range(len(fleet.goals)):
            nodes[time, agent] = fleet.goals[agent] if state % base == base - 1 else state % base
            state //= base
    return nodes
