"""A maze of tiles as a `MazeGraph`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...kernels.grid import COL_STEP, ROW_STEP, bordered
from ...model.errors import MazeError
from ...model.maze import Position, Positions, as_position
from ...model.messages import Message
from ...model.moves import EIGHT_WAY
from ...model.route import Route
from ..components import Components
from ..steps import GIVEN_TO, JUMPS, LEAVES, refuse_first
from . import floods
from .move_costs import MoveCosts
from .search_state import SearchState
from .searches import COMPILED
from .step_counts import has_open_ground

_CLOCKWISE = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)


class TileGraph:
    """The legal steps of a maze and their costs. `MazeGraph` has each method's contract."""

    position_shape, rules, is_stateful = (2,), (), False

    def __init__(self, move_costs: MoveCosts) -> None:
        self.move_costs, self.maze, self.moves = move_costs, move_costs.maze, move_costs.moves
        self.width, self._stride = self.maze.width, move_costs.stride
        self.cost_of, self.counts_steps = move_costs.cost_of, move_costs.counts_steps

    @property
    def size(self) -> int:
        return self.move_costs.floor_tiles

    @cached_property
    def _is_floor(self) -> memoryview:
        return bordered(self.maze.floor).data  # Indexed faster than an array.

    @cached_property
    def _needs(self) -> dict[Position, tuple[int, int, int]]:
        """For each move, the offsets of the tiles that must be floor: its end and two beside."""
        needs = {}
        moves = list(zip(ROW_STEP, COL_STEP, strict=True))[: self.move_costs.rules.move_count]
        for down, right in moves:
            entered = down * self._stride + right
            beside = (entered, entered) if self.moves.cut_corners else (down * self._stride, right)
            needs[down, right] = entered, *beside
        return needs

    def neighbours(self, position: Position) -> list[Position]:
        row, col = self.maze.locate(position, GIVEN_TO["neighbours"])
        tile, is_floor = (row + 1) * self._stride + col + 1, self._is_floor
        return [
            (row + down, col + right)
            for (down, right), (entered, one_side, other_side) in self._needs.items()
            if is_floor[tile + entered]
            and is_floor[tile + one_side]
            and is_floor[tile + other_side]
        ]

    def around(self, position: Position) -> list[Position | None]:
        row, col = self.maze.locate(position, GIVEN_TO["around"])
        ways = self.neighbours((row, col))
        sides = [(row + down, col + right) for down, right in _CLOCKWISE]
        return [way if way in ways else None for way in sides[:: 1 if self.moves.diagonals else 2]]

    def dead_ends(self) -> list[Position]:
        is_floor = np.asarray(self._is_floor).view(np.uint8)
        tiles = np.flatnonzero(is_floor)
        ways = np.zeros(len(tiles), np.uint8)
        for needs in self._needs.values():
            ways += np.all([is_floor[tiles + offset] for offset in needs], axis=0)
        ends = tiles[ways == 1].tolist()
        return [(tile // self._stride - 1, tile % self._stride - 1) for tile in ends]

    def cost(self, a: Position, b: Position) -> float:
        role = GIVEN_TO["cost"]
        a, b = self.maze.locate(a, role), self.maze.locate(b, role)
        down, right = b[0] - a[0], b[1] - a[1]
        tile, needs = (a[0] + 1) * self._stride + a[1] + 1, self._needs.get((down, right))
        if needs is None or not all(self._is_floor[tile + offset] for offset in needs):
            raise MazeError("`graph.cost` takes two neighbours, and {} to {} is not one step", a, b)
        price = 1.0 if self.maze.costs is None else float(self.maze.costs[b])
        return price * self.moves.diagonal_cost if down and right else price

    def estimate(self, position: Position, goal: Position) -> float:
        """The cost across open ground of the cheapest tiles: the Manhattan or octile distance."""
        role = GIVEN_TO["estimate"]
        (row, col), (goal_row, goal_col) = as_position(position, role), as_position(goal, role)
        shorter, longer = sorted((abs(goal_row - row), abs(goal_col - col)))
        diagonal = min(self.moves.diagonal_cost, 2.0) if self.moves.diagonals else 2.0
        least_cost = self.move_costs.cost_range[0]
        if diagonal < 1:  # A zigzag of diagonals beats a straight line.
            return least_cost * longer * diagonal
        return least_cost * (longer - shorter + shorter * diagonal)

    def place(self, position: Position) -> int:
        row, col = position
        return int(row) * self.width + int(col)

    def check_steps(self, path: Positions, name: str) -> None:
        maze, moves = self.maze, self.moves
        rows, cols = path.T
        # Positions outside are moved in, so that they can be looked up. They are refused first.
        row_in, col_in = rows.clip(0, maze.height - 1), cols.clip(0, maze.width - 1)
        down, right = abs(np.diff(row_in)), abs(np.diff(col_in))
        is_diagonal = (down & right) == 1
        is_clear = maze.floor[row_in[1:], col_in[:-1]] & maze.floor[row_in[:-1], col_in[1:]]
        faults = {
            LEAVES: ((rows != row_in) | (cols != col_in))[1:],
            JUMPS: np.maximum(down, right) != 1,
            Message("enters a wall; keep to the floor"): ~maze.floor[row_in[1:], col_in[1:]],
        }
        if not moves.diagonals:
            faults[Message("is diagonal; that needs `moves=8`")] = is_diagonal
        elif not moves.cut_corners:
            faults[Message("cuts a corner; that needs `cut_corners`")] = ~is_clear
        refuse_first(path, name, faults)

    def fastest_method(self, goals: Sequence[Position]) -> str:
        if not self.move_costs.counts_steps:
            return "jps" if self.maze.costs is None and self.moves == EIGHT_WAY else "astar"
        # In corridors an estimate saves little, and a step of BFS is cheaper.
        return "astar" if len(goals) == 1 and has_open_ground(self.maze.floor) else "bfs"

    def search(
        self, method: str, start: Position, goals: tuple[Position, ...], trace: bool
    ) -> Route:
        state = SearchState(self.move_costs, [start], goals, trace)
        return state.route(method, COMPILED[method](state))

    def farthest(self, start: Position, trace: bool) -> Route:
        return floods.farthest(self.move_costs, start, trace)

    def nearest(self, start: Position, target: Position, trace: bool) -> Route:
        return floods.nearest(self.move_costs, start, target, trace)

    def distances(self, sources: NDArray[Any], fill: float, reverse: bool) -> NDArray[Any]:
        rules = self.move_costs.rules
        return floods.field_from(self.move_costs, sources, rules, fill, backward=reverse)

    def probe(self, sources: NDArray[Any], backward: bool) -> NDArray[Any]:
        state = SearchState(self.move_costs, sources)
        return floods.flood(state, self.move_costs.rounded_rules, backward=backward)[0]

    def regions(self) -> tuple[NDArray[np.int32], NDArray[Any]]:
        regions = Components(self.maze.floor, corners=self.move_costs.cuts_corners)
        return regions.labels().ravel(), regions.firsts
