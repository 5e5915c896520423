"""The compiled search methods of the catalog, each as a function of a board."""

from ..kernels import bfs as breadth_first
from ..kernels import dfs as depth_first
from ..kernels.best_first import best_first, new_nodes
from ..kernels.detours import fewest_detours
from ..kernels.pulse import watch
from ..kernels.rules import Rules
from .board import Board, Outcome

HEAP_WEIGHT = 10
"""A step with a heap takes about this many without."""


def bfs(board: Board) -> Outcome:
    arguments = board.grid, board.stride, board.sources, None, board.log
    goal, _, expanded = watch("Searching", board.terrain.floor_tiles, breadth_first.bfs, *arguments)
    return Outcome(goal, expanded)


def dfs(board: Board) -> Outcome:
    arguments = board.grid, board.stride, board.start, board.log
    return Outcome(*watch("Searching", board.terrain.floor_tiles, depth_first.dfs, *arguments))


def dijkstra(board: Board) -> Outcome:
    return with_heap(board, board.terrain.tying_rules)


def astar(board: Board) -> Outcome:
    terrain = board.terrain
    if terrain.counts_steps and len(board.goals) == 1:
        arguments = board.grid, board.stride, board.start, int(board.targets[0]), board.log
        return Outcome(*watch("Searching", terrain.floor_tiles, fewest_detours, *arguments))
    return with_heap(board, terrain.tying_rules, least_cost=terrain.cost_range[0])


def jps(board: Board) -> Outcome:
    return with_heap(board, board.terrain.tying_rules, least_cost=1.0, jumps=True)


def with_heap(
    board: Board,
    rules: Rules,
    *,
    least_cost: float = 0.0,
    jumps: bool | None = None,
    backward: bool = False,
) -> Outcome:
    rows, cols = zip(*(board.goals or [(-1, -1)]), strict=True)
    box = min(rows) + 1, min(cols) + 1, max(rows) + 1, max(cols) + 1
    nodes = new_nodes(board.grid)
    end, expanded = watch(
        *("Searching", board.terrain.floor_tiles, best_first),
        *(board.grid, board.stride, rules, board.terrain.maze.costs, board.sources, backward),
        *(box, least_cost, None, jumps, None, nodes, board.log),
        weight=HEAP_WEIGHT,
    )
    return Outcome(end, expanded, nodes)
