"""A first plan, or the proof that there is none."""

from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from ..kernels.agents.fleet import Fleet, count_steps
from ..kernels.agents.graphs import turned_round
from ..kernels.agents.lacam import EFFORT_AN_AGENT, GAVE_UP, NO_PLAN, bytes_a_row, lacam, new_tree
from ..kernels.agents.pibt import new_step
from ..kernels.graph.adjacency import Digraph, Numbers
from ..model.errors import MazeError
from .budget import Budget
from .corridors import out_of_order

MOST_TABLE_BYTES = 8 * 10**9
_TREE_BYTES, _MOST_ROWS = 400 * 10**6, 2**22


class Attempt(NamedTuple):
    ending: int
    nodes: Numbers
    """(times, agents): the plan, if one was found."""
    culprits: tuple[int, ...] = ()
    """Two that cannot pass each other, if that is why there is no plan."""


def check_tables(agents: int, places: int, bytes_each: int) -> None:
    if (size := agents * places * bytes_each) > MOST_TABLE_BYTES:
        raise MazeError(
            "{:,} agents on {:,} places need {:.1f} GB for their distances, past the limit of "
            "{:g} GB; use fewer agents or a smaller maze",
            *(agents, places, size / 1e9, MOST_TABLE_BYTES / 1e9),
        )


def fleet_of(graph: Digraph, goals: Numbers, budget: Budget) -> Fleet:
    """The agents with their distances, which are incomplete if the time ran out."""
    shape, back = (len(goals), len(graph.first) - 1), turned_round(graph)
    rows = np.arange(len(goals), dtype=np.int32)
    shares = list(pairwise(len(goals) * n // budget.workers for n in range(budget.workers + 1)))
    for kind in np.uint16, np.uint32:
        check_tables(*shape, np.dtype(kind).itemsize)
        table, cut_off = np.empty(shape, kind), float(np.iinfo(kind).max)
        fleet = Fleet(graph, back, np.empty(0), goals, rows, table, cut_off)
        if all(budget.run_all(table.size // 5, count_steps, [(fleet, *each) for each in shares])):
            break
    return fleet


def first_plan(fleet: Fleet, starts: Numbers, budget: Budget, rng: np.random.Generator) -> Attempt:
    """Run LaCAM afresh with ever more tries, as a search that has gone astray seldom recovers."""
    steps = fleet.distances[fleet.rows, starts].astype(np.int64)
    ranking = np.argsort(-steps, kind="stable").astype(np.int32)
    for restarts in count():
        tries = (4 * int(steps.max()) + 200) << restarts
        attempt = _attempt(fleet, starts, ranking, tries, budget, rng)
        if attempt.ending != GAVE_UP or not budget.effort_left:
            break
        if restarts == 0 and (culprits := out_of_order(fleet.graph, starts, fleet.goals)):
            return Attempt(NO_PLAN, attempt.nodes, culprits)
        if not budget.is_limited and tries > 4 * _most_rows(len(starts)):
            break
        ranking = rng.permutation(ranking)
    return attempt


def _most_rows(agents: int) -> int:
    return min(_TREE_BYTES // bytes_a_row(agents), _MOST_ROWS)


def _attempt(
    fleet: Fleet,
    starts: Numbers,
    ranking: Numbers,
    tries: int,
    budget: Budget,
    rng: np.random.Generator,
) -> Attempt:
    agents = len(starts)
    effort = EFFORT_AN_AGENT * agents
    tries = min(tries, 2**40 if budget.is_timed else budget.effort_left // effort)
    tree = new_tree(starts, ranking, min(tries + 2, _most_rows(agents)))
    call = fleet, new_step(fleet.graph, agents), tree, tries, rng.bit_generator.random_raw(1)
    ((ending, rows, tried),) = budget.run_all(tries * effort // 4, lacam, [call])
    budget.spent += max(tried, 1) * effort
    return Attempt(ending, tree.nodes[rows])
