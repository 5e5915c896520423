"""`analyze`: the measures of a maze."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .kernels.graph.adjacency import component_labels
from .kernels.graph.bfs import bfs
from .kernels.graph.misdirection import greedy_steps as greedy_cell_steps
from .kernels.grid import bordered, tiles_of, unbordered
from .kernels.runtime.interrupt import run_interruptible
from .kernels.search.difficulty import SIGHT, difficulty
from .kernels.search.misdirection import greedy_steps
from .model.cell_maze import AnyMaze, CellMaze
from .model.errors import MazeError
from .model.route import Route
from .model.rules import Link
from .search.cell_graph import CellGraph
from .search.components import Components
from .search.solving import solve
from .search.state_graph import run_search
from .search.tiles.move_costs import check_maze


@dataclass(frozen=True)
class Analysis:
    """Measures of a maze under 4-way moves. The last four are None without a solution.

    Its length honours the maze's rules, such as locks. Where it has any, the last three are None.

    In a `CellMaze` they count cells. `height` and `width` are the cells across a layer, and
    `floor_share` is the share of the grid that the mask keeps.
    """

    height: int
    width: int
    floor_share: float
    regions: int
    """Connected components of the floor."""
    loops: int
    """Independent cycles: 0 in a perfect maze. Each 2×2 block of floor is one."""
    islands: int
    """The loops that go round some wall."""
    dead_ends: int
    """Floor tiles with one floor neighbour."""
    junctions: int
    """Floor tiles with three or four."""
    solution_length: int | None
    """The steps of a shortest route."""
    decisions: int | None
    """Tiles on the solution with more than one way on."""
    difficulty: float | None
    """The expected steps of a walker who explores at random and backs out of dead ends."""
    misdirection: int | None
    """The steps wasted by a walker who heads for the goal, from the end that wastes fewer."""


def analyze(maze: AnyMaze) -> Analysis:
    """Measure the structure of a maze, and how hard it is to solve.

    Args:
        maze: The maze to measure, under 4-way moves. Its tile costs play no part.

    Returns:
        The measures. Those of the solution are None without a start, a goal and a route.

    >>> from anahori import parse
    >>> measures = analyze(parse("S...G\\n#.###"))
    >>> measures.solution_length, measures.decisions, measures.difficulty
    (4, 1, 4.5)
    """
    if isinstance(maze, CellMaze):
        return _analyze_cells(maze)
    check_maze(maze)
    floor, stride = maze.floor, maze.width + 2
    region_count = len(Components(floor, corners=False))
    grid = bordered(floor)
    degree = np.zeros_like(grid)
    for shift in (-stride, stride, -1, 1):
        degree[stride:-stride] += grid[stride + shift : len(grid) - stride + shift]
    degree = unbordered(np.multiply(degree, grid, out=degree), stride)
    tiles = int(np.count_nonzero(floor))
    loops = int(degree.sum(dtype=np.int64)) // 2 - tiles + region_count
    blocks = int(
        np.count_nonzero(floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1])
    )

    steps = decisions = score = wasted = None
    if (route := _solution(maze)) and maze.rules:
        steps = route.steps  # The walkers know no rule.
    elif route:
        steps, decisions = route.steps, _decisions(degree[tuple(route.path[:-1].T)])
        goals = tiles_of(route.goals, stride)
        score = run_interruptible("Scoring", len(grid), difficulty, grid, stride, route.path, goals)
        ends = tiles_of(route.path[[0, -1]], stride).tolist()
        walks = (
            run_interruptible("Scoring", 2 * tiles, greedy_steps, bordered(floor), stride, *pair)
            for pair in (ends, ends[::-1])
        )
        wasted = min(walks) - (len(route.path) - 1)
    return Analysis(
        height=maze.height,
        width=maze.width,
        floor_share=tiles / floor.size,
        regions=region_count,
        loops=loops,
        islands=loops - blocks,
        dead_ends=int(np.count_nonzero(degree == 1)),
        junctions=int(np.count_nonzero(degree >= 3)),
        solution_length=steps,
        decisions=decisions,
        difficulty=score,
        misdirection=wasted,
    )


def _analyze_cells(maze: CellMaze) -> Analysis:
    grid, route = maze.grid, _solution(maze)
    region_count = int(component_labels(grid.count, grid.edges, maze.is_open).max()) + 1
    degree = np.bincount(maze.passages.ravel(), minlength=grid.count)
    loops = len(maze.passages) - grid.count + region_count
    return Analysis(
        *grid.tiling.span,
        floor_share=grid.layer_size / grid.tiling.count,
        regions=region_count,
        loops=loops,
        islands=loops,
        dead_ends=int(np.count_nonzero(degree == 1)),
        junctions=int(np.count_nonzero(degree >= 3)),
        solution_length=route.steps if route else None,
        decisions=_decisions(degree[route.path[:-1]]) if route else None,
        difficulty=_cell_difficulty(maze, route) if route else None,
        misdirection=_cell_misdirection(maze, route) if route else None,
    )


def _solution(maze: AnyMaze) -> Route | None:
    """A route of the fewest steps, if the maze has two ends and a way between them."""
    has_entrance = maze.entrance not in (None, maze.start, *maze.goals)
    if (maze.start is not None) + bool(maze.goals) + has_entrance < 2:
        return None
    if maze.links:
        maze = maze.replace(links=[Link(link.source, link.target) for link in maze.links])
    route = solve(maze.replace(costs=None), method="bfs")
    if route.gave_up:
        raise MazeError("the maze cannot be measured, as {}", route.gave_up)
    return route if route.found else None


def _decisions(degrees: NDArray[Any]) -> int:
    """From the number of ways out of each place that a route leaves."""
    degrees[1:] -= 1  # The way back is no choice.
    return int(np.count_nonzero(degrees > 1))


def _cell_misdirection(maze: CellMaze, route: Route) -> int:
    ends, points = route.path[[0, -1]].tolist(), np.column_stack((maze.centres, maze.layer))
    walk = greedy_cell_steps, CellGraph(maze).passages, points
    walks = (
        run_interruptible("Scoring", 2 * len(points), *walk, *pair, weight=4)
        for pair in (ends, ends[::-1])
    )
    return min(walks) - (len(route.path) - 1)


def _cell_difficulty(maze: CellMaze, route: Route) -> float:
    """The measure of kernels/search/difficulty.py, in which a cell is two tiles."""
    if not route.steps:
        return 0.0
    is_goal = np.isin(np.arange(maze.grid.count), maze.goals)
    explored = maze.is_open & ~is_goal[maze.grid.edges].any(axis=1)
    tree, _, _ = run_search(bfs, CellGraph(maze).with_edges(explored), route.path[:1])
    reached = np.flatnonzero(tree.steps >= 0)
    ancestors: NDArray[Any] = reached
    for _ in range(SIGHT // 2):
        ancestors = tree.parents[ancestors]
    is_walked = np.zeros_like(is_goal)
    is_walked[route.path[:-1]] = is_walked[ancestors] = True
    return int(is_walked[reached].sum() + is_walked[tree.parents[reached]].sum()) / 2
