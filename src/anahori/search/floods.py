"""Searches that flood the maze: `distances`, `farthest` and `nearest_reachable`."""

from collections.abc import Iterable
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.grid import NOWHERE, tiles_of, unbordered
from ..kernels.runtime.interrupt import run_in_background, run_interruptible
from ..kernels.search.banded_layout import band, banded_length, unband
from ..kernels.search.bfs import bfs
from ..kernels.search.dial import MAX_SPREAD, dial
from ..kernels.search.move_rules import Rules, WeightedGrid
from ..kernels.search.nodes import CLOSED
from ..model.cell_maze import AnyMaze, CellMaze
from ..model.errors import MazeError
from ..model.maze import Maze, PositionLike
from ..model.moves import Moves
from ..model.route import Route
from . import cell_searches
from .methods import run_dijkstra
from .move_costs import MoveCosts
from .problem import Start, start_of
from .search_state import Outcome, SearchState
from .step_counts import count_steps


def distances(
    maze: AnyMaze,
    sources: Iterable[Start] | None = None,
    *,
    moves: int | Moves = 4,
    fill: float = -1,
) -> NDArray[Any]:
    """Measure the cost of reaching each tile from the nearest of `sources`.

    Args:
        maze: The maze to flood.
        sources: Floor tiles, as a list of (row, col) or an (n, 2) array; in a `CellMaze`, a list
            of cells. By default, the start.
        moves: 4, 8 or a `Moves`.
        fill: The value for walls and cut-off tiles.

    Returns:
        An array of the maze's shape. It is int32 where it counts 4-way steps and `fill` is an
        int32, and float64 otherwise.

    >>> from anahori import parse
    >>> distances(parse("S.#.\\n#..#"))
    array([[ 0,  1, -1, -1],
           [-1,  2,  3, -1]], dtype=int32)
    """
    if isinstance(maze, CellMaze):
        return cell_searches.distances(maze, sources, moves, fill)
    move_costs, given = MoveCosts(maze, moves), fill
    if not isinstance(given, (int, Real)):
        raise MazeError("fill must be a number, not {!r}", fill)
    if sources is None:
        origins = np.array([start_of(maze, None)], np.int64)
    else:
        origins = maze.locate_all(sources, "source")
    if len(origins) == 0:
        raise MazeError("sources is empty; give at least one position")
    if move_costs.counts_steps and not (-(2**31) <= fill < 2**31 and fill == int(fill)):
        steps = field_from(move_costs, origins, move_costs.rules)
        return np.where(steps < 0, np.float64(fill), steps)
    return field_from(move_costs, origins, move_costs.rules, fill)


def farthest(
    maze: AnyMaze, start: Start | None = None, *, moves: int | Moves = 4, trace: bool = False
) -> Route:
    """Find the reachable tile that costs most to reach from `start`.

    Args:
        maze: The maze to flood.
        start: A floor tile, as (row, col). By default, the maze's own start.
        moves: 4, 8 or a `Moves`.
        trace: Whether to record the flood in `route.trace`.

    Returns:
        The cheapest route to that tile. Of several such tiles, it takes the first in reading order.

    >>> from anahori import parse
    >>> print(farthest(parse("..S...\\n.####.")))
    ..S***
    .####G
    """
    if isinstance(maze, CellMaze):
        return cell_searches.farthest(maze, start, moves, trace)
    move_costs = MoveCosts(maze, moves)
    state = SearchState(move_costs, [start_of(maze, start)], trace=trace)
    if move_costs.counts_steps:  # BFS ends on the farthest tiles, so it need keep no distances.
        arguments = state.grid, state.stride, state.sources, None, state.log
        _, last, expanded = run_interruptible("Searching", move_costs.floor_tiles, bfs, *arguments)
        return state.route("bfs", Outcome(last, expanded), "farthest")
    field, outcome = flood(state, move_costs.rounded_rules)
    # Sums of decimal costs round, so what is within rounding error of the greatest ties with it.
    most = field.max()
    ties = field >= most - min(most * 1e-13, move_costs.step_range(move_costs.rules)[0] * 1e-6)
    end = int(tiles_of(divmod(ties.argmax(), maze.width), state.stride)[0])
    return state.route("dijkstra", outcome._replace(end=end), "farthest")


def nearest_reachable(
    maze: Maze,
    start: PositionLike | None,
    target: PositionLike,
    *,
    moves: int | Moves = 4,
    trace: bool = False,
) -> Route:
    """Find the reachable tile that is nearest to `target` in a straight line.

    Args:
        maze: The maze to flood.
        start: A floor tile, as (row, col), or None for the maze's own start.
        target: Any tile. It may be a wall, or cut off.
        moves: 4, 8 or a `Moves`.
        trace: Whether to record the flood in `route.trace`.

    Returns:
        The cheapest route to that tile. Ties go to the cheaper route, then to reading order.

    >>> from anahori import parse
    >>> nearest_reachable(parse("S..#."), (0, 0), (0, 4)).goal
    (0, 2)
    """
    move_costs = MoveCosts(maze, moves)
    row, col = maze.inside(target, "target")
    state = SearchState(move_costs, [start_of(maze, start)], trace=trace)
    field, outcome = flood(state, move_costs.rounded_rules)
    # A square round the target, doubled until no tile outside it can be as near as one inside.
    radius = 1
    while True:
        top, left = max(0, row - radius), max(0, col - radius)
        rows, cols = np.nonzero(field[top : row + radius + 1, left : col + radius + 1] >= 0)
        rows, cols = rows + top, cols + left
        gaps = (rows - row) ** 2 + (cols - col) ** 2
        if len(gaps) and gaps.min() <= radius**2:
            break
        radius *= 2
    best = np.where(gaps == gaps.min(), field[rows, cols], np.inf).argmin()
    end = int(tiles_of((rows[best], cols[best]), state.stride)[0])
    method = "bfs" if move_costs.counts_steps else "dijkstra"
    return state.route(method, outcome._replace(end=end), "nearest")


def flood(
    state: SearchState, rules: Rules, fill: float = -1, *, backward: bool = False
) -> tuple[NDArray[Any], Outcome]:
    """The cost from the state's sources to every tile, or `backward` from every tile to them.

    It runs BFS where every step costs 1, Dial's algorithm where costs are of similar size, and
    Dijkstra's otherwise.
    """
    move_costs, maze = state.move_costs, state.move_costs.maze
    grid, stride = state.grid, state.stride
    if not has_similar_costs(move_costs):
        outcome = run_dijkstra(state, rules, backward)
        assert outcome.nodes is not None
        nodes = unbordered(outcome.nodes, stride)
        return np.where(nodes["mark"] & CLOSED, nodes["cost"], fill), outcome
    length, kind = banded_length(grid, stride), np.int32 if move_costs.counts_steps else np.float64
    field: NDArray[Any] = run_in_background(
        "Measuring", length, lambda: np.full(length, fill, kind)
    )
    measure = partial(run_interruptible, "Measuring", move_costs.floor_tiles)
    if move_costs.counts_steps:
        _, _, expanded = measure(bfs, grid, stride, state.sources, field, state.log)
    else:
        costs = None if maze.costs is None else measure(band, grid, stride, maze.costs)
        graph = WeightedGrid(grid, stride, rules, costs)
        arguments = graph, move_costs.step_range(rules), state.sources, backward
        expanded = measure(dial, *arguments, field, state.log, weight=3)
    run_interruptible("Measuring", len(grid), unband, grid, stride, field)
    return field[: maze.floor.size].reshape(maze.floor.shape), Outcome(NOWHERE, expanded)


def has_similar_costs(move_costs: MoveCosts) -> bool:
    """Whether the costs of steps are close enough to each other for Dial's buckets."""
    cheapest, dearest = move_costs.step_range(move_costs.rules)
    return dearest <= cheapest * MAX_SPREAD


def field_from(
    move_costs: MoveCosts,
    sources: NDArray[np.int64],
    rules: Rules,
    fill: float = -1,
    *,
    backward: bool = False,
) -> NDArray[Any]:
    """The costs that `flood` finds, where neither a route nor a trace is wanted."""
    if move_costs.counts_steps:
        steps = count_steps(move_costs.maze.floor, sources, int(fill))
        if steps is not None:
            return steps
    return flood(SearchState(move_costs, sources), rules, fill, backward=backward)[0]
