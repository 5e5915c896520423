"""LaCAM: a depth-first search over configurations, whose successors PIBT makes one at a time.

A *configuration* has a node for each agent. Each time the search returns to one, it forces other
choices on its first agents, and in the end every choice on all. So it finds a plan if there is one.

The paper keeps a queue of these constraints. Here they are counted through like the digits of a
number, so a configuration takes no more memory however often it is tried.

Source: K. Okumura, "LaCAM: search-based algorithm for quick multi-agent pathfinding" (2023).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..generate.splitmix64 import Rng, mix
from ..graph.adjacency import NONE, Numbers
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper, kernel
from .fleet import Fleet
from .graphs import degree
from .pibt import Step, pibt

FOUND, NO_PLAN, GAVE_UP = range(3)
EFFORT_AN_AGENT = 3
"""Of one step of PIBT."""


class Tree(NamedTuple):
    """A row for each configuration that the search has met."""

    nodes: Numbers
    orders: Numbers
    choices: Numbers
    """What the next try forces on the first agents of the order."""
    depths: Numbers
    """How many of them it forces. Past the number of agents, all has been tried."""
    parents: Numbers
    stack: Numbers
    table: Numbers
    """A hash table of 1 + each row."""


def bytes_a_row(agents: int) -> int:
    return 12 * agents + 28


def new_tree(starts: Numbers, ranking: Numbers, rows: int) -> Tree:
    """Rows take no memory until they are used. `ranking` is the first order."""
    nodes, orders, choices = np.zeros((3, rows, len(starts)), np.int32)
    depths, parents, stack = np.zeros((3, rows), np.int32)
    nodes[0], orders[0], parents[0] = starts, ranking, NONE
    table = np.zeros(2 << rows.bit_length(), np.int32)
    return Tree(nodes, orders, choices, depths, parents, stack, table)


@kernel
def lacam(
    fleet: Fleet, step: Step, tree: Tree, tries: int, rng: Rng, interrupt: Interrupt
) -> tuple[int, NDArray[np.int32], int]:
    """How it ended, the rows of the plan, and the tries used. Some agent must be off its goal."""
    agents, row, count, height, ending, tried = len(fleet.goals), 0, 1, 1, GAVE_UP, 0
    _find_or_add(tree, tree.nodes[0], row)
    while tried < tries and count < len(tree.depths) and not should_stop(interrupt, tried):
        if tree.depths[row] > agents:
            while height and tree.depths[tree.stack[height - 1]] > agents:
                height -= 1
            if height == 0:
                ending = NO_PLAN
                break
            row = signed(tree.stack[height - 1])
        order, forced = tree.orders[row], tree.choices[row, : tree.depths[row]]
        blamed, tried = pibt(fleet, step, tree.nodes[row], order, forced, rng), tried + 1
        _next_choices(fleet, tree, row, len(forced) - 1 if blamed == NONE else blamed)
        if blamed != NONE:
            continue
        parent, row = row, _find_or_add(tree, step.after, count)
        if row == count:
            tree.parents[row], tree.stack[height] = parent, row
            count, height = count + 1, height + 1
            if _reorder(order, tree.orders[0], step.after, fleet.goals, tree.orders[row]) == 0:
                ending = FOUND
                break
    length = 0
    while row != NONE:
        tree.stack[length], length, row = row, length + 1, signed(tree.parents[row])
    return ending, tree.stack[:length][::-1], tried


@helper
def _reorder(order: Numbers, ranking: Numbers, now: Numbers, goals: Numbers, new: Numbers) -> int:
    """Put those first that have been longest off their goals, and count those that are off.

    `ranking` orders those that are on theirs.
    """
    away = 0
    for agent in order:
        if now[unsigned(agent)] != goals[unsigned(agent)]:
            new[away], away = agent, away + 1
    count = away
    for agent in ranking:
        if now[unsigned(agent)] == goals[unsigned(agent)]:
            new[count], count = agent, count + 1
    return away


@helper
def _next_choices(fleet: Fleet, tree: Tree, row: int, digit: int) -> None:
    """Count up by one at `digit`. After the last choices of one depth come those of the next."""
    choices = tree.choices[row]
    for later in range(digit + 1, tree.depths[row]):
        choices[later] = 0
    while digit >= 0:
        if choices[digit] < degree(fleet.graph, signed(tree.nodes[row, tree.orders[row, digit]])):
            choices[digit] += 1
            return
        choices[digit], digit = 0, digit - 1
    tree.depths[row] += 1


@helper
def _find_or_add(tree: Tree, nodes: Numbers, free_row: int) -> int:
    """The row of a configuration, which is `free_row` if it is new."""
    digest, mask = np.uint64(0), len(tree.table) - 1
    for node in nodes:
        digest = digest * np.uint64(0x9E3779B97F4A7C15) + np.uint64(node)
    slot = signed(mix(digest)) & mask
    while tree.table[slot]:
        row, same = signed(tree.table[slot]) - 1, 0
        while same < len(nodes) and tree.nodes[row, same] == nodes[same]:
            same += 1
        if same == len(nodes):
            return row
        slot = slot + 1 & mask
    tree.table[slot] = free_row + 1
    for agent in range(len(nodes)):
        tree.nodes[unsigned(free_row), agent] = nodes[agent]
    return free_row
