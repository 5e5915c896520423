"""Searches that flood the maze: `distances`, `farthest` and `nearest_reachable`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.bfs import bfs
from ..kernels.pulse import watch
from ..maze import Maze, PositionLike
from ..route import Moves, Route, as_moves
from .board import Board, Outcome, start_of


def distances(
    maze: Maze,
    sources: Iterable[PositionLike] | None = None,
    *,
    moves: int | Moves = 4,
    fill: float = -1,
) -> NDArray[Any]:
    """The cost of reaching each tile from the nearest of `sources`, by default the start."""
    origins = [start_of(maze, None)] if sources is None else maze.locate_all(sources, "source")
    board = Board(maze, as_moves(moves), origins)
    steps = np.full(len(board.grid), fill, np.int32)
    watch("Measuring", board.floor_tiles, bfs, board.grid, board.stride, board.sources, steps, None)
    return steps.reshape(-1, board.stride)[1:-1, 1:-1]


def farthest(
    maze: Maze, *, start: PositionLike | None = None, moves: int | Moves = 4, trace: bool = False
) -> Route:
    """The shortest route to the reachable tile farthest from `start`."""
    board = Board(maze, as_moves(moves), [start_of(maze, start)], trace=trace)
    arguments = board.grid, board.stride, board.sources, None, board.log
    _, last, expanded = watch("Searching", board.floor_tiles, bfs, *arguments)
    return board.route("bfs", Outcome(last, expanded), "farthest")
