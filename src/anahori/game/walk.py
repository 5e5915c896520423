"""One person's walk through a maze of tiles. The browser has the same rules in walk.js."""

import numpy as np

from ..model.errors import MazeError
from ..model.events import EXPAND
from ..model.maze import Floor, Maze, Position
from ..model.moves import FOUR_WAY
from ..model.route import Route
from ..model.trace import Trace
from ..search.graphs import graph_for
from ..search.problem import ends_of
from ..search.solving import solve
from .world import World

HINT_STEPS = 6
SIGHT = 12
"""How far one sees in fog, in tiles."""


class Walk:
    """The steps taken so far, and what has been in sight. Every step counts 1, whatever it costs.

    >>> from anahori import parse
    >>> walk = Walk(parse("S..#\\n##.G"))
    >>> walk.run((0, 1))
    >>> walk.has_arrived, walk.steps, walk.shortest
    (True, 4, 4)
    """

    def __init__(self, maze: Maze) -> None:
        start, goals = ends_of(maze, None, None)
        self.maze = maze.replace(start=start, goals=goals, costs=None)
        if (shortest := solve(self.maze).steps) is None:
            raise MazeError("no route leads to the goal, so there is nothing to play; move an end")
        self.shortest = shortest
        self._graph, self._world = graph_for(self.maze, 4), World(self.maze, moves=4)
        self.restart()

    def restart(self) -> None:
        self.path: list[Position] = []
        self.seen: Floor = np.zeros(self.maze.shape, np.bool_)
        self.trodden: Floor = np.zeros(self.maze.shape, np.bool_)
        self.hinted: list[Position] = []
        self.hints = 0
        self._enter(ends_of(self.maze, None, None)[0])

    @property
    def position(self) -> Position:
        return self.path[-1]

    @property
    def steps(self) -> int:
        return len(self.path) - 1

    @property
    def has_arrived(self) -> bool:
        return self.position in self.maze.goals

    def step(self, direction: Position) -> bool:
        """Take one step of (down, right), unless a wall is in the way or the walk is over."""
        ahead = self.position[0] + direction[0], self.position[1] + direction[1]
        if self.has_arrived or ahead not in self._ways():
            return False
        self._enter(ahead)
        return True

    def run(self, direction: Position) -> None:
        """Step, and follow the corridor round its bends to the next fork, dead end or goal."""
        origin, has_moved = self.position, self.step(direction)
        while has_moved and not self.has_arrived and self.position != origin:
            onward = [way for way in self._ways() if way != self.path[-2]]
            if has_moved := len(onward) == 1:
                self._enter(onward[0])

    def hint(self) -> None:
        """Put the next few steps of a shortest route in `hinted`."""
        ahead = solve(self.maze, self.position).path[1 : HINT_STEPS + 1]
        self.hinted = [(row, col) for row, col in ahead.tolist()]
        self.hints += 1

    def route(self) -> Route:
        """The walk with all its wandering, as a route that can be replayed."""
        path, maze = np.array(self.path, np.int32), self.maze
        places = path[:-1, 0] * np.int32(maze.width) + path[:-1, 1]
        trace = Trace(places, np.full(self.steps, EXPAND, np.uint8), maze.width)
        ends = self.path[0], maze.goals
        return Route(maze, path, self.steps, *ends, "you", FOUR_WAY, self.steps, trace=trace)

    def _ways(self) -> list[Position]:
        return self._graph.neighbours(self.position)

    def _enter(self, tile: Position) -> None:
        self.path.append(tile)
        self.trodden[tile] = True
        self.hinted = self.hinted[1:] if self.hinted[:1] == [tile] else []
        near = tuple(slice(max(0, at - SIGHT), at + SIGHT + 1) for at in tile)
        self.seen[near] |= self._world.visible(tile, SIGHT)[near]
