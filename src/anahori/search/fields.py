"""Searches that flood the maze: `distances`, `farthest` and `nearest_reachable`."""

from collections.abc import Iterable
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import MazeError
from ..kernels import buckets
from ..kernels.bands import band, banded_length, unband
from ..kernels.best_first import CLOSED
from ..kernels.bfs import bfs
from ..kernels.grid import NOWHERE, tiles_of, unbordered
from ..kernels.pulse import aside, watch
from ..kernels.rules import Rules
from ..maze import Maze, PositionLike
from ..route import Moves, Route
from .board import Board, Outcome, start_of
from .methods import with_heap
from .terrain import Terrain


def distances(
    maze: Maze,
    sources: Iterable[PositionLike] | None = None,
    *,
    moves: int | Moves = 4,
    fill: float = -1,
) -> NDArray[Any]:
    """The cost of reaching each tile from the nearest of `sources`, by default the start.

    Walls and cut-off tiles hold `fill`. The array is int32 where it counts 4-way steps and `fill`
    is an int32, and float64 otherwise.

    >>> from anahori import parse
    >>> distances(parse("S.#.\\n#..#"))
    array([[ 0,  1, -1, -1],
           [-1,  2,  3, -1]], dtype=int32)
    """
    terrain, given = Terrain(maze, moves), fill
    if not isinstance(given, Real):
        raise MazeError(f"fill must be a number, not {fill!r}")
    origins = [start_of(maze, None)] if sources is None else maze.locate_all(sources, "source")
    if len(origins) == 0:
        raise MazeError("sources is empty; give at least one position")
    board = Board(terrain, origins)
    if terrain.counts_steps and not (-(2**31) <= fill < 2**31 and fill == int(fill)):
        steps = flood(board, terrain.rules)[0]
        return np.where(steps < 0, np.float64(fill), steps)
    return flood(board, terrain.rules, fill)[0]


def farthest(
    maze: Maze, start: PositionLike | None = None, *, moves: int | Moves = 4, trace: bool = False
) -> Route:
    """The cheapest route to the reachable tile that costs most to reach from `start`.

    Of several such tiles, it takes the first in reading order.

    >>> from anahori import parse
    >>> print(farthest(parse("..S...\\n.####.")))
    ..S***
    .####G
    """
    terrain = Terrain(maze, moves)
    board = Board(terrain, [start_of(maze, start)], trace=trace)
    if terrain.counts_steps:  # The last ring tells, so no distances need be kept.
        arguments = board.grid, board.stride, board.sources, None, board.log
        _, last, expanded = watch("Searching", terrain.floor_tiles, bfs, *arguments)
        return board.route("bfs", Outcome(last, expanded), "farthest")
    field, outcome = flood(board, terrain.tying_rules)
    # Sums of decimal costs round, so what is within a hair of the greatest ties with it.
    most = field.max()
    ties = field >= most - min(most * 1e-13, terrain.step_range(terrain.rules)[0] * 1e-6)
    end = int(tiles_of(divmod(ties.argmax(), maze.width), board.stride)[0])
    return board.route("dijkstra", outcome._replace(end=end), "farthest")


def nearest_reachable(
    maze: Maze, start: PositionLike | None, target: PositionLike, *, moves: int | Moves = 4
) -> Route:
    """The route to the reachable tile nearest to `target`, which may be a wall or cut off.

    Nearest is in a straight line; ties go to the cheaper route, then to reading order.

    >>> from anahori import parse
    >>> nearest_reachable(parse("S..#."), (0, 0), (0, 4)).goal
    (0, 2)
    """
    terrain = Terrain(maze, moves)
    row, col = maze.inside(target, "target")
    board = Board(terrain, [start_of(maze, start)])
    field, outcome = flood(board, terrain.tying_rules)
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
    end = int(tiles_of((rows[best], cols[best]), board.stride)[0])
    method = "bfs" if terrain.counts_steps else "dijkstra"
    return board.route(method, outcome._replace(end=end), "nearest")


def flood(
    board: Board, rules: Rules, fill: float = -1, *, backward: bool = False
) -> tuple[NDArray[Any], Outcome]:
    """The cost from the board's sources to every tile, or `backward` from every tile to them."""
    terrain, maze, grid, stride = board.terrain, board.terrain.maze, board.grid, board.stride
    if not has_even_costs(terrain):
        outcome = with_heap(board, rules, backward=backward)
        assert outcome.nodes is not None
        nodes = unbordered(outcome.nodes, stride)
        return np.where(nodes["mark"] & CLOSED, nodes["cost"], fill), outcome
    length, kind = banded_length(grid, stride), np.int32 if terrain.counts_steps else np.float64
    field: NDArray[Any] = aside("Measuring", length, lambda: np.full(length, fill, kind))
    measure = partial(watch, "Measuring", terrain.floor_tiles)
    if terrain.counts_steps:
        _, _, expanded = measure(bfs, grid, stride, board.sources, field, board.log)
    else:
        costs = None if maze.costs is None else measure(band, grid, stride, maze.costs)
        arguments = grid, stride, rules, costs, terrain.step_range(rules), board.sources, backward
        expanded = measure(buckets.flood, *arguments, field, board.log, weight=3)
    watch("Measuring", len(grid), unband, grid, stride, field)
    return field[: maze.floor.size].reshape(maze.floor.shape), Outcome(NOWHERE, expanded)


def has_even_costs(terrain: Terrain) -> bool:
    cheapest, dearest = terrain.step_range(terrain.rules)
    return dearest <= cheapest * buckets.MAX_SPREAD
