"""One search's working copy of a maze, and the way back from tiles to a `Route`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import MazeError
from ..kernels.grid import GOAL, NOWHERE, Tiles, bordered, walk_back
from ..kernels.log import EXPAND, FLAG_BITS, JOIN, LEAVE, Log, new_log
from ..maze import Maze, Position, PositionLike, Positions
from ..route import Moves, Query, Route, Trace

MAX_TRACED_TILES = 100_000_000


class Outcome(NamedTuple):
    """The tile at which a search ended, or `NOWHERE`, and how many it expanded."""

    end: int
    expanded: int


def check_maze(maze: object) -> None:
    if not isinstance(maze, Maze):
        raise MazeError(
            f"expected a Maze, not {type(maze).__name__}; "
            "make one with Maze(floor), read(path) or parse(text)"
        )


def start_of(maze: Maze, start: PositionLike | None) -> Position:
    """`start`, checked, or else the maze's own."""
    check_maze(maze)
    if start is not None:
        return maze.locate(start, "start")
    if maze.start is None:
        goal = "" if maze.goals else ", and a goal likewise with G or --goal"
        raise MazeError(f"the maze has no start; mark one with S or give --start ROW,COL{goal}")
    return maze.start


class Board:
    """The grid that a search writes on, with its sources and goals in place."""

    def __init__(
        self,
        maze: Maze,
        moves: Moves,
        sources: Sequence[Position] | Positions,
        goals: Sequence[Position] = (),
        trace: bool = False,
    ) -> None:
        if trace and maze.floor.size > MAX_TRACED_TILES:
            raise MazeError(
                f"a trace is limited to {MAX_TRACED_TILES:,} tiles; search without one, "
                "or use a smaller maze"
            )
        self.maze, self.moves, self.goals = maze, moves, tuple(goals)
        self.grid = bordered(maze.floor)
        self.stride = maze.width + 2
        self.sources = self.tiles(sources)
        self.grid[self.tiles(goals)] |= GOAL
        self.floor_tiles = int(np.count_nonzero(maze.floor))
        self.log = new_log(self.floor_tiles) if trace else None

    @property
    def start(self) -> int:
        return int(self.sources[0])

    def tiles(self, positions: Sequence[Position] | Positions) -> Tiles:
        rows, cols = np.array(positions, np.int64).reshape(-1, 2).T
        tiles: Tiles = ((rows + 1) * self.stride + cols + 1).astype(np.uint32)
        return tiles

    def position(self, tile: int) -> Position:
        return tile // self.stride - 1, tile % self.stride - 1

    def positions(self, tiles: NDArray[np.int64]) -> Positions:
        return np.stack(np.divmod(tiles - self.stride - 1, self.stride), axis=1, dtype=np.int32)

    def route(self, method: str, outcome: Outcome, query: Query = "solve") -> Route:
        """The route that the search left on the grid."""
        if outcome.end == NOWHERE:
            path = np.empty((0, 2), np.int32)
        else:
            path = walk_back(self.grid, self.stride, outcome.end)
        return Route(
            self.maze,
            path,
            path_cost(self.maze, path, self.moves),
            self.position(self.start),
            self.goals or (self.position(outcome.end),),
            method,
            self.moves,
            outcome.expanded,
            query=query,
            trace=None if self.log is None else self._trace(self.log),
        )

    def _trace(self, log: Log) -> Trace:
        events = log[1 : log[0] + 1]
        tiles = events >> FLAG_BITS
        joins, expands, leaves = (events & flag != 0 for flag in (JOIN, EXPAND, LEAVE))
        clock = np.cumsum(expands, dtype=np.int32)
        left = np.full(len(self.grid), clock[-1] + 1, np.int32)
        # Backing up takes no time of its own: it shows with the expansion that follows.
        left[tiles[leaves]] = (clock + ~expands)[leaves]
        joined = tiles[joins]
        return Trace(
            self.positions(tiles[expands]), self.positions(joined), clock[joins], left[joined]
        )


def path_cost(maze: Maze, path: Positions, moves: Moves) -> float:
    """The sum of the steps' costs."""
    if len(path) == 0:
        return math.inf
    if maze.costs is None and not moves.diagonals:
        return float(len(path) - 1)
    prices = np.where((path[1:] != path[:-1]).all(axis=1), moves.diagonal_cost, 1.0)
    if maze.costs is not None:
        prices *= maze.costs[path[1:, 0], path[1:, 1]]
    return float(prices.sum())
