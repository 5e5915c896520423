"""The compiled search of each method."""

from collections.abc import Callable

from ...kernels.runtime.interrupt import run_interruptible
from ...kernels.search.astar import astar
from ...kernels.search.astar_unit_cost import astar_unit_cost
from ...kernels.search.bfs import bfs
from ...kernels.search.dfs import dfs
from ...kernels.search.dijkstra import dijkstra
from ...kernels.search.heuristics import GoalBounds, Heuristic
from ...kernels.search.jps import jps
from ...kernels.search.jump_points import JumpGrid
from ...kernels.search.move_rules import Rules, WeightedGrid
from ...kernels.search.nodes import new_nodes
from .search_state import Outcome, SearchState

_HEAP_WEIGHT = 10
"""An expansion with a heap takes about as long as this many without."""


def run_bfs(state: SearchState) -> Outcome:
    arguments = state.grid, state.stride, state.sources, None, state.log
    goal, _, expanded = run_interruptible("Searching", state.floor_tiles, bfs, *arguments)
    return Outcome(goal, expanded)


def run_dfs(state: SearchState) -> Outcome:
    arguments = state.grid, state.stride, state.start, state.log
    return Outcome(*run_interruptible("Searching", state.floor_tiles, dfs, *arguments))


def run_dijkstra(state: SearchState, rules: Rules | None = None, backward: bool = False) -> Outcome:
    return _run_with_heap(state, dijkstra, _weighted_grid(state, rules), state.sources, backward)


def run_astar(state: SearchState) -> Outcome:
    if state.move_costs.counts_steps and len(state.goals) == 1:
        arguments = state.grid, state.stride, state.start, state.targets[0], state.log
        return Outcome(
            *run_interruptible("Searching", state.floor_tiles, astar_unit_cost, *arguments)
        )
    return _run_with_heap(state, astar, _weighted_grid(state), state.start, _heuristic(state))


def run_jps(state: SearchState) -> Outcome:
    graph = JumpGrid(state.grid, state.stride, state.move_costs.rounded_rules, table=None)
    return _run_with_heap(state, jps, graph, state.start, _heuristic(state))


def _weighted_grid(state: SearchState, rules: Rules | None = None) -> WeightedGrid:
    rules, costs = rules or state.move_costs.rounded_rules, state.move_costs.maze.costs
    return WeightedGrid(state.grid, state.stride, rules, costs)


def _heuristic(state: SearchState) -> Heuristic:
    rows, cols = zip(*state.goals, strict=True)
    bounds = GoalBounds(min(rows) + 1, min(cols) + 1, max(rows) + 1, max(cols) + 1)
    return Heuristic(bounds, state.move_costs.cost_range[0], landmarks=None)


def _run_with_heap(
    state: SearchState, kernel: Callable[..., tuple[int, int]], *arguments: object
) -> Outcome:
    nodes = new_nodes(state.grid)
    end, expanded = run_interruptible(
        "Searching", state.floor_tiles, kernel, *arguments, nodes, state.log, weight=_HEAP_WEIGHT
    )
    return Outcome(end, expanded, nodes)


COMPILED: dict[str, Callable[[SearchState], Outcome]] = {
    "bfs": run_bfs,
    "dfs": run_dfs,
    "dijkstra": run_dijkstra,
    "astar": run_astar,
    "jps": run_jps,
}
