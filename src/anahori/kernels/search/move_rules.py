"""Which steps between square tiles are legal, and what they cost, for searches and worlds."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..grid import COL_STEP, ROW_STEP, WALL, Grid, offset
from ..runtime.intrinsics import unsigned
from ..runtime.jit import helper, kernel

_Flags = TypeVar("_Flags", bool, NDArray[np.bool_])
Costs = NDArray[np.float64]
"""The cost of entering each tile, in rows and columns and without a border."""


class MoveRules(Protocol):
    """`Rules`, or any other tuple that has its fields."""

    @property
    def diagonal_cost(self) -> float: ...
    @property
    def cut_corners(self) -> bool: ...


class Rules(NamedTuple):
    """A `Moves` in a form that Numba takes."""

    move_count: int
    """4, or 8 with diagonals."""
    diagonal_cost: float
    cut_corners: bool


class WeightedGrid(NamedTuple):
    """A grid with all that says which steps are legal and what they cost."""

    grid: Grid
    stride: int
    rules: Rules
    costs: Costs | None


def rule_for_step(
    rules: MoveRules, move: int, enters_floor: _Flags, sides_are_free: _Flags
) -> _Flags:
    """A step is legal if it enters floor, and as a diagonal cuts no corner unless it may.

    The sides are the ends of the two straight moves that a diagonal is made of. Kernels call
    this as `allows`.
    """
    return enters_floor & ((move < 4) | rules.cut_corners | sides_are_free)


def rule_for_exits(exits: Sequence[_Flags], down: float, right: float) -> _Flags:
    """A step needs the exit of each direction in which it goes: up, down, left and right.

    Kernels call this as `may_leave`.
    """
    vertical, sideways = exits[0] if down < 0 else exits[1], exits[2] if right < 0 else exits[3]
    return vertical & sideways if down and right else vertical if down else sideways


allows = helper(rule_for_step)
may_leave = helper(rule_for_exits)


@helper
def is_legal(grid: Grid, stride: int, rules: Rules, tile: int, move: int) -> bool:
    """Whether the rules allow `move` from `tile` of a bordered grid."""
    enters_floor: bool = grid[unsigned(tile + offset(move, stride))] != WALL
    if move < 4 or rules.cut_corners:  # The sides do not count, so spare their loads.
        return enters_floor
    one_side: bool = grid[unsigned(tile + ROW_STEP[move] * stride)] != WALL
    other_side: bool = grid[unsigned(tile + COL_STEP[move])] != WALL
    return allows(rules, move, enters_floor, one_side & other_side)


@helper
def list_moves(grid: Grid, stride: int, rules: Rules, tile: int, moves: NDArray[np.int64]) -> int:
    """Write the legal moves from `tile` into `moves`, and count them, with no branch on a wall."""
    count = 0
    for move in range(8):
        if move < rules.move_count:
            moves[unsigned(count)] = move
            count += is_legal(grid, stride, rules, tile, move)
    return count


@helper
def step_length(rules: MoveRules, move: int) -> float:
    """What `move` costs on tiles that cost 1."""
    return 1.0 if move < 4 else rules.diagonal_cost


@helper
def cost_at(costs: Costs | None, row: int, col: int) -> float:
    """The cost of the tile at a row and column of the bordered grid."""
    if costs is None:
        return 1.0
    return float(costs[unsigned(row - 1), unsigned(col - 1)])


@kernel
def path_cost(path: NDArray[np.int32], diagonal_cost: float, costs: Costs | None) -> float:
    """The sum of the steps' costs; infinite for no path."""
    straight = diagonal = 0.0  # Summed apart, so that whole costs round once.
    for step in range(1, len(path)):
        row, col = path[step, 0], path[step, 1]
        is_diagonal = (row != path[step - 1, 0]) & (col != path[step - 1, 1])
        price = cost_at(costs, row + 1, col + 1)
        straight += 0.0 if is_diagonal else price
        diagonal += price if is_diagonal else 0.0
    return straight + diagonal * diagonal_cost if len(path) else np.inf
