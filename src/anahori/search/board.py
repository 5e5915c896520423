"""One search's working copy of a maze, and the way back from tiles to a `Route`."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import MazeError
from ..kernels.grid import GOAL, NOWHERE, bordered, position_of, positions_of, tiles_of, walk_back
from ..kernels.log import EXPAND, JOIN, LEAVE, Log, events, new_log
from ..maze import Maze, Position, PositionLike, Positions
from ..route import Moves, Query, Route, Trace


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
        self.maze, self.moves, self.goals = maze, moves, tuple(goals)
        self.grid = bordered(maze.floor)
        self.stride = maze.width + 2
        self.sources = tiles_of(sources, self.stride)
        self.grid[tiles_of(goals, self.stride)] |= GOAL
        self.floor_tiles = int(np.count_nonzero(maze.floor))
        self.log = new_log(self.floor_tiles) if trace else None

    @property
    def start(self) -> int:
        return int(self.sources[0])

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
            position_of(self.start, self.stride),
            self.goals or (position_of(outcome.end, self.stride),),
            method,
            self.moves,
            outcome.expanded,
            query=query,
            trace=None if self.log is None else self._trace(self.log),
        )

    def _trace(self, log: Log) -> Trace:
        tiles, flags = events(log)
        joins, expands, leaves = (flags & flag != 0 for flag in (JOIN, EXPAND, LEAVE))
        clock = np.cumsum(expands, dtype=np.int32)
        left = np.full(len(self.grid), clock[-1] + 1, np.int32)
        # Backing up takes no time of its own: it shows with the expansion that follows.
        left[tiles[leaves]] = (clock + ~expands)[leaves]
        joined = tiles[joins]
        return Trace(
            positions_of(tiles[expands], self.stride),
            positions_of(joined, self.stride),
            clock[joins],
            left[joined],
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
