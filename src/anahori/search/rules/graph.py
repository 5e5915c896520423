"""A maze of tiles under any rules, as a `MazeGraph`."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...kernels.rules.steps import NONE, Board
from ...kernels.rules.successors import GOAL, TOO_MANY, Space, successors
from ...kernels.runtime.event_log import Log, events, new_log
from ...model.errors import MazeError
from ...model.events import EXPAND
from ...model.maze import Maze, Position, Positions, as_position
from ...model.messages import Message
from ...model.moves import Moves
from ...model.route import Route
from ...model.trace import Trace
from ..steps import GIVEN_TO, JUMPS, LEAVES, first_dearest, refuse_first
from ..tiles.floods import nearest_tile
from ..tiles.move_costs import MoveCosts
from . import spaces
from .board import angles, board_of, vectors
from .estimate import Estimate
from .positions import State
from .reduction import Reduction
from .spaces import Marks, Search, TooManyStates, Unfolded, begin, new_found, new_space, tiles_of

MAX_VISITED = 64
"""The most goals of `visit_all`."""
_FEW_STATES = 4_000_000
"""With no more than these, the map is not reduced, so that a trace shows the whole search."""


class RuleGraph:
    """The states of a mover on a maze. With `goals`, a plain Python search ends on them."""

    position_shape = (2,)

    def __init__(
        self,
        maze: Maze,
        moves: Moves,
        heading: str | None = None,
        goals: Sequence[Position] = (),
        visit_all: bool = False,
    ) -> None:
        self.maze, self.moves, self.width, self._heading = maze, moves, maze.width, heading
        self._goals, self._visited = set(goals), goals if visit_all else ()
        if len(self._visited) > MAX_VISITED:
            raise MazeError("`visit_all` takes up to {} goals, not {:,}", MAX_VISITED, len(goals))
        self.rules = *maze.rules, *moves.rules, *("visit_all",) * visit_all
        self.counts_steps = not (
            maze.costs is not None
            or moves.diagonals
            or moves.turn_cost
            or any(link.cost != 1 for link in maze.links)
        )
        marked = dict.fromkeys([*(lock.key for lock in maze.locks), *self._visited])
        self._bits = {tile: bit for bit, tile in enumerate(marked)}
        self.is_stateful = bool(marked or moves.turn_cost or "ice" in self.rules)
        self._marks = Marks(maze.places_of(list(marked)), [self._bits[g] for g in self._visited])
        self._move_costs = MoveCosts(maze, 4)
        self._estimate = lru_cache(2)(self._estimate_to)
        self._steps = lru_cache(16)(self._steps_from)

    @cached_property
    def _board(self) -> Board:
        return board_of(self.maze, self.moves, self._heading, self._bits)

    @property
    def _poses(self) -> int:
        return len(self._board.slides)

    @property
    def size(self) -> int:
        """The states on floor, if the keys come in order or there are few."""
        layers = max(len(self._bits) + 1, min(2 ** len(self._bits), 256))
        return self._move_costs.floor_tiles * self._poses * layers

    def _estimate_to(self, *goals: Position) -> Estimate:
        return Estimate(self.maze, self.moves, goals, self._move_costs.cost_range[0])

    # Compiled searches

    def fastest_method(self, goals: Sequence[Position]) -> str:
        return "dijkstra" if self._visited else "astar"

    def search(
        self, method: str, start: Position, goals: tuple[Position, ...], trace: bool
    ) -> Route:
        route = Route(
            self.maze, np.empty((0, 2), np.int32), np.inf, start, goals, method, self.moves, 0
        )
        run = self._count_steps if method in ("bfs", "dfs") else self._find_cheapest
        try:
            run(route, self.place(start), self.maze.places_of(goals), trace)
        except TooManyStates as error:
            route.gave_up = error.message
        return route

    def _find_cheapest(self, route: Route, start: int, goals: NDArray[Any], trace: bool) -> None:
        nodes = self.maze.place_count * self._poses
        if self._bits and nodes << len(self._bits) > _FEW_STATES:
            log = new_log(spaces.MAX_STATES) if trace else None
            tiles, search = Reduction(self._board, self._marks, goals).route(start, log)
        else:
            space = self._space(goals)
            log = new_log(spaces.capacity(space)) if trace else None
            bounds = self._estimate(*route.goals).field() if route.method == "astar" else None
            search = Search(space, start * self._poses, estimates=bounds, log=log)
            tiles = tiles_of(space, search.states_to(search.goal))
        route.path, route.expanded = self.maze.positions_of(tiles).astype(np.int32), search.expanded
        if search.goal != NONE:
            route.cost = float(search.tree.costs[search.goal])
        if log is not None:
            states, flags = events(log)
            parents = abs(search.tree.parents[states[flags & EXPAND != 0]]) - 1
            route.trace = self._trace(search.space, states, flags, parents)

    def _count_steps(self, route: Route, start: int, goals: NDArray[Any], trace: bool) -> None:
        unfolded = Unfolded(space := self._space(goals), start * self._poses)
        graph, states = unfolded.graph, unfolded.states
        sets, wanted = space.layers.sets[: space.layers.table[-1] + 1], space.layers.wanted
        has_all = (sets & wanted == wanted).all(axis=1)[states // space.layers.size]
        ends = np.flatnonzero(has_all & (space.ends[graph.places] == GOAL))
        explored = graph.search(route.method, unfolded.sources, ends, trace=trace)
        route.path = self.maze.positions_of(graph.path(explored, explored.goal)).astype(np.int32)
        route.cost, route.expanded = (
            len(route.path) - 1.0 if route.found else np.inf,
            explored.expanded,
        )
        if explored.log is not None:
            numbers, flags = events(explored.log)
            parents = explored.tree.parents[numbers[flags & EXPAND != 0]]
            route.trace = self._trace(space, states[numbers], flags, states[parents])

    def _trace(
        self, space: Space, states: NDArray[Any], flags: Log, parents: NDArray[Any]
    ) -> Trace:
        places = tiles_of(space, states), flags.astype(np.uint8), self.width
        if not self.maze.locks:
            return Trace(*places, tiles_of(space, parents))
        bits = np.array([self._bits[lock.key] for lock in self.maze.locks], np.uint64)
        sets = space.layers.sets[: space.layers.table[-1] + 1]
        key_sets = (sets[:, bits >> 6] >> (bits & 63) & 1).astype(np.bool_)
        holding = (states[flags & EXPAND != 0] // space.layers.size).astype(np.int32)
        return Trace(*places, tiles_of(space, parents), key_sets=key_sets, holding=holding)

    def _space(self, goals: NDArray[Any]) -> Space:
        space = new_space(self._board, self._marks)
        space.ends[goals] = GOAL
        return space

    def farthest(self, start: Position, trace: bool) -> Route:
        costs = self.probe(np.array([start]), backward=False)
        goal = self.maze.position_of(first_dearest(costs, self._move_costs.cost_range[0]))
        return self.search("dijkstra", start, (goal,), trace)

    def nearest(self, start: Position, target: Position, trace: bool) -> Route:
        goal = nearest_tile(self.probe(np.array([start]), backward=False), target)
        return self.search("dijkstra", start, (goal,), trace)

    def distances(self, sources: NDArray[Any], fill: float, reverse: bool) -> NDArray[Any]:
        tiles, shape = self.maze.places_of(sources), self.maze.shape
        if reverse:
            costs = np.full(shape, np.inf)
            costs[self.maze.floor] = self._costs_to(tiles, np.flatnonzero(self.maze.floor))
        else:
            if self._bits:
                nodes = Reduction(self._board, self._marks, tiles[:0]).costs_from(tiles)
            else:
                nodes = Search(new_space(self._board), tiles * self._poses).least_costs()
            costs = nodes.reshape(*shape, -1).min(axis=2)
        field: NDArray[Any] = np.where(costs < np.inf, costs, fill)
        return field.astype(np.int32) if self.counts_steps else field

    def probe(self, sources: NDArray[Any], backward: bool) -> NDArray[Any]:
        return self.distances(sources, -1, backward)

    def _costs_to(self, ends: NDArray[Any], starts: NDArray[Any]) -> NDArray[Any]:
        if self._bits:
            return Reduction(self._board, self._marks, ends).costs_to_ends(starts)
        unfolded = Unfolded(space := self._space(ends), starts * self._poses)
        return unfolded.costs_to(np.where(space.ends[unfolded.graph.places] == GOAL, 0, np.inf))

    # Plain Python searches. The start, and a goal at which the route may end, are plain pairs.

    @cached_property
    def _open_space(self) -> Space:
        """Python keeps its own record of the states, so they need no limit."""
        return new_space(self._board, self._marks, most_states=2**62)

    def _number(self, position: Any, role: str) -> int:
        if isinstance(position, State):
            return position.number
        return int(
            begin(self._open_space, self.place(self.maze.locate(position, role)) * self._poses)[0]
        )

    def _steps_from(self, number: int) -> dict[int, float]:
        """The successors of a state, each with the cost of the cheapest step to it."""
        found = new_found(self._open_space)
        count = successors(self._open_space, number, found)
        if count == TOO_MANY:
            raise TooManyStates
        steps: dict[int, float] = {}
        for state, cost in zip(found.states[:count].tolist(), found.costs.tolist(), strict=False):
            steps[state] = min(cost, steps.get(state, cost))
        return steps

    def _tile(self, number: int) -> Position:
        return divmod(number % self._open_space.layers.size // self._poses, self.width)

    def _is_complete(self, number: int) -> bool:
        layers = self._open_space.layers
        return not self._visited or not (layers.wanted & ~layers.sets[number // layers.size]).any()

    def _position(self, number: int) -> Position:
        tile = self._tile(number)
        if not self.is_stateful:
            return tile
        if tile in self._goals and self._is_complete(number):
            return tile
        return State(tile, number)

    def _ways(self, position: Any, role: str) -> dict[Position, float]:
        number, ways = self._number(position, role), dict[Position, float]()
        if self.is_stateful and position in self._goals:
            return ways  # The route has ended, and its state is gone.
        for state, cost in self._steps(number).items():
            way = self._position(state)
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
        return [tile for tile in tiles if len(self.neighbours(tile)) == 1]

    def cost(self, a: Position, b: Position) -> float:
        ways = self._ways(a, GIVEN_TO["cost"])
        end = b if isinstance(b, State) else self.maze.locate(b, GIVEN_TO["cost"])
        if end not in ways:
            raise MazeError("`graph.cost` takes two neighbours, and {} to {} is not one step", a, b)
        return ways[end]

    def estimate(self, position: Position, goal: Position) -> float:
        role = GIVEN_TO["estimate"]
        return float(self._estimate(as_position(goal, role)).at(*as_position(position, role)))

    def place(self, position: Position) -> int:
        row, col = position
        return int(row) * self.width + int(col)

    # Paths from elsewhere

    def _follow(self, path: Positions) -> tuple[int, dict[int, float]]:
        """The count of legal steps, and the states that they may end in with their least costs.

        A step and a link can join the same two tiles, so one path may be walked in several ways.
        """
        first, *rest = map(tuple, path.tolist())
        states = {self._number(first, Message("start")): 0.0}
        for count, tile in enumerate(rest):
            after: dict[int, float] = {}
            for state, so_far in states.items():
                for successor, cost in self._steps(state).items():
                    if self._tile(successor) == tile:
                        after[successor] = min(so_far + cost, after.get(successor, np.inf))
            if not after:
                return count, states
            states = after
        return len(rest), states

    def cost_of(self, path: Positions) -> float:
        return min(self._follow(path)[1].values()) if len(path) else np.inf

    def check_steps(self, path: Positions, name: str) -> None:
        legal, states = self._follow(path)
        if legal < len(path) - 1:
            fault = self._fault(path[: legal + 2], next(iter(states)))
            refuse_first(path, name, {fault: np.arange(len(path) - 1) == legal})
        if not self._is_complete(next(iter(states))):
            missed = set(self._visited) - set(map(tuple, path.tolist()))
            raise MazeError("the path of {} misses the goal {}; visit all", name, min(missed))

    def _fault(self, path: Positions, state: int) -> Message:
        """Why the last step of `path` may not be taken from `state`."""
        maze, walked = self.maze, set(map(tuple, path[:-1].tolist()))
        (row, col), (end_row, end_col) = here, there = [tuple(tile) for tile in path[-2:].tolist()]
        if not (0 <= end_row < maze.height and 0 <= end_col < maze.width):
            return LEAVES
        if not maze.floor[there]:
            return Message("enters a wall; keep to the floor")
        if any(there in lock.doors and lock.key not in walked for lock in maze.locks):
            return Message("enters a locked door; fetch its key first")
        steps, step = self.moves.steps(row), (end_row - row, end_col - col)
        if step in steps and maze.exits is not None:
            y, x = vectors(self.moves)[steps.index(step)]
            if not maze.exits[here][[y < 0, y > 0, x < 0, x > 0]].all():
                return Message("leaves a one-way tile the wrong way; keep to its exits")
        if step not in steps and not any(
            (link.source, link.target) == (here, there) for link in maze.links
        ):
            return JUMPS
        slides = self._board.slides[state % self._poses] & self._board.ways[self.place(here)].item()
        if slides and len(self._steps(state)) == 1:
            return Message("turns on ice; slide on until something is in the way")
        return Message("cuts a corner; that needs `cut_corners`")
