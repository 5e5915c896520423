"""Lowering the cost of a plan: by large-neighbourhood search, and for a few agents exactly."""

import numpy as np

from ..kernels.agents.exact import cheapest_plan
from ..kernels.agents.fleet import Fleet
from ..kernels.agents.lacam import FOUND, GAVE_UP
from ..kernels.agents.lns import LARGEST_GROUP, improve, new_worker
from ..kernels.agents.safe_intervals import SEARCH_BYTES
from ..kernels.agents.schedule import SPAN, Schedule, enter_all
from ..kernels.agents.sharing import new_shared
from ..kernels.graph.adjacency import Numbers
from ..model.plan import arrivals_in
from .budget import Budget

_BYTES = 600 * 10**6
"""For the shared schedule and the workers' copies."""
_FIRST_EFFORT = 20_000


def improved(
    fleet: Fleet, nodes: Numbers, budget: Budget, rng: np.random.Generator
) -> tuple[Numbers, bool]:
    """The best plan within the budget, and whether the exact search has proven it optimal."""
    if len(fleet.goals) * len(fleet.graph.first).bit_length() < 63:
        # Where there is room, a little of this reaches the bound before the exact search would.
        nodes = _by_neighbourhoods(
            fleet, nodes, min(_FIRST_EFFORT, budget.effort_left), budget, rng
        )
        if delay := _delay(fleet, nodes):
            effort = budget.effort_left // 2
            call = fleet, nodes[0].copy(), delay - 1, effort
            ((ending, cheaper, spent),) = budget.run_all(effort, cheapest_plan, [call])
            if ending != GAVE_UP:
                return cheaper if ending == FOUND else nodes, True
            budget.spent += spent
    effort = 2**62 if budget.is_timed else budget.effort_left
    return _by_neighbourhoods(fleet, nodes, effort, budget, rng), False


def _delay(fleet: Fleet, nodes: Numbers) -> int:
    return int((arrivals_in(nodes) - fleet.distances[fleet.rows, nodes[0]].astype(np.int64)).sum())


def _by_neighbourhoods(
    fleet: Fleet, nodes: Numbers, effort: int, budget: Budget, rng: np.random.Generator
) -> Numbers:
    """Threads take up each other's changes as they come, so a limit of work gets only one."""
    graph, agents = fleet.graph, len(fleet.goals)
    words = (len(nodes) * 9 // 8 + 16) // SPAN + 1  # A cheaper plan may end later.
    places, edges = len(graph.first) - 1, int(graph.edges.max(initial=0)) + 1
    size = words * (4 * SPAN * agents + 8 * (places + edges))
    scratch = words * (16 * places + 4 * SPAN * LARGEST_GROUP) + SEARCH_BYTES
    count = min(budget.workers if budget.is_timed else 1, (_BYTES - size) // (size + scratch))
    if count < 1 or not budget.effort_left:
        return nodes
    paths = np.zeros((agents, words * SPAN), np.int32)
    paths[:, : len(nodes)] = nodes.T
    tables = np.zeros((words, places), np.int64), np.zeros((words, edges), np.int64)
    schedule = Schedule(paths, arrivals_in(nodes), *tables)
    enter_all(graph, schedule)
    shared = new_shared(schedule, _delay(fleet, nodes))
    # All copies are made before any thread changes what they copy.
    workers = [new_worker(shared, seed) for seed in rng.bit_generator.random_raw(count)]
    calls = [(fleet, shared, worker, effort) for worker in workers]
    budget.spent += sum(budget.run_all(effort, improve, calls))
    times = np.arange(schedule.arrivals.max() + 1)[:, None]
    return np.where(times < schedule.arrivals, paths[:, : len(times)].T, fleet.goals)
