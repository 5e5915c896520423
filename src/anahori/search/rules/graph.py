"""A maze of tiles under any rules, as a `MazeGraph`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.errors import MazeError
from ...model.maze import Maze, Position, Positions, as_position
from ...model.moves import Moves
from ...model.route import Route
from ..steps import GIVEN_TO, first_dearest
from ..tiles.floods import nearest_tile
from . import paths, searches
from .board import angles
from .ruled_maze import RuledMaze
from .states import State, States


class RuleGraph:
    """Where it `is_stateful`, a plain Python search is given each state as a `State`.

    The start is a plain pair. So is each of `goals` once a route may end there, which lets the
    search compare it with its own goal. No step leads on from that pair. Any other plain pair has
    lost its state, and is refused.
    """

    position_shape = (2,)

    def __init__(
        self,
        maze: Maze,
        moves: Moves,
        heading: str | None,
        start: Position | None,
        goals: Sequence[Position],
        visit_all: bool,
    ) -> None:
        self.maze, self.moves, self.width, self._goals = maze, moves, maze.width, set(goals)
        self._start = start
        self._ruled = RuledMaze(maze, moves, heading, goals if visit_all else ())
        self.rules = *maze.rules, *moves.rules, *("visit_all",) * visit_all
        self.is_stateful = bool(self._ruled.bits or moves.turn_cost or "ice" in self.rules)
        self.counts_steps = all(link.cost == 1 for link in maze.links) and not (
            maze.costs is not None or moves.diagonals or moves.turn_cost
        )

    @cached_property
    def size(self) -> int:
        """The states on floor, if the keys come in order or there are few."""
        bits = len(self._ruled.bits)
        layers = max(bits + 1, min(2**bits, 256))
        return int(np.count_nonzero(self.maze.floor)) * self._ruled.poses * layers

    @cached_property
    def _states(self) -> States:
        return States(self._ruled)

    def _ways(self, position: Any, role: str) -> dict[Position, float]:
        """The neighbours, each with the cost of the step to it."""
        if isinstance(position, State):
            return self._ways_from(position.number)
        if (tile := self._plain(position, role)) in self._goals and self.is_stateful:
            return {}
        return self._ways_from(self._states.beginning_on(tile))

    def _plain(self, position: Any, role: str) -> Position:
        """A position that is no `State`, checked."""
        tile = self.maze.locate(position, role)
        if self.is_stateful and self._start not in (None, tile) and tile not in self._goals:
            raise MazeError(
                "{} is a new pair, {}, which has lost the heading, the slide and the keys; "
                "pass on the very positions that `graph.neighbours` gives",
                role,
                tile,
            )
        return tile

    def _ways_from(self, number: int) -> dict[Position, float]:
        states, ways = self._states, dict[Position, float]()
        for state, cost in states.steps_from(number).items():
            way = states.tile_of(state)
            if self.is_stateful and not (way in self._goals and states.has_visited_all(state)):
                way = State(way, state)
            ways[way] = min(cost, ways.get(way, cost))
        return ways

    def neighbours(self, position: Position) -> list[Position]:
        return list(self._ways(position, GIVEN_TO["neighbours"]))

    def around(self, position: Position) -> list[Position | None]:
        """The sides clockwise from the top, and then the ends of any links."""
        ways = {tuple(way): way for way in self._ways(position, GIVEN_TO["around"])}
        row, col = position
        steps, order = self.moves.steps(row), ((angles(self.moves) + 1).round(9) % 4).argsort()
        sides = [ways.pop((row + steps[move][0], col + steps[move][1]), None) for move in order]
        return [*sides, *ways.values()]

    def dead_ends(self) -> list[Position]:
        tiles = [(row, col) for row, col in np.argwhere(self.maze.floor).tolist()]
        beginning_on = self._states.beginning_on
        return [tile for tile in tiles if len(self._ways_from(beginning_on(tile))) == 1]

    def cost(self, a: Position, b: Position) -> float:
        ways = self._ways(a, GIVEN_TO["cost"])
        end = b if isinstance(b, State) else self._plain(b, GIVEN_TO["cost"])
        if end not in ways:
            raise MazeError("`graph.cost` takes two neighbours, and {} to {} is not one step", a, b)
        return ways[end]

    def estimate(self, position: Position, goal: Position) -> float:
        here, there = (as_position(end, GIVEN_TO["estimate"]) for end in (position, goal))
        return float(self._ruled.estimate_to(there).at(*here))

    def place(self, position: Position) -> int:
        row, col = position
        return int(row) * self.width + int(col)

    def cost_of(self, path: Positions) -> float:
        return min(paths.follow(self._states, path)[1].values()) if len(path) else np.inf

    def check_steps(self, path: Positions, name: str) -> None:
        paths.check_steps(self._states, path, name)

    def fastest_method(self, goals: Sequence[Position]) -> str:
        is_steered = self.maze.locks or self._ruled.has_even_ground
        return "astar" if is_steered and not self._ruled.visited else "dijkstra"

    def search(
        self, method: str, start: Position, goals: tuple[Position, ...], trace: bool
    ) -> Route:
        return searches.search(self._ruled, method, start, goals, trace)

    def farthest(self, start: Position, trace: bool) -> Route:
        place = first_dearest(self.distances(np.array([start]), -1, False), self._ruled.least_cost)
        return self.search("dijkstra", start, (self.maze.position_of(place),), trace)

    def nearest(self, start: Position, target: Position, trace: bool) -> Route:
        goal = nearest_tile(self.distances(np.array([start]), -1, False), target)
        return self.search("dijkstra", start, (goal,), trace)

    def distances(self, sources: NDArray[Any], fill: float, reverse: bool) -> NDArray[Any]:
        flood = searches.costs_to if reverse else searches.costs_from
        costs = flood(self._ruled, self.maze.places_of(sources))
        field: NDArray[Any] = np.where(costs < np.inf, costs, fill)
        return field.astype(np.int32) if self.counts_steps else field
