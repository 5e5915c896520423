"""What the generators share: the states of a tile, digging, and the choice of a direction."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from ..grid import OPEN, WALL, Grid, offset
from ..intrinsics import at, signed
from ..jit import helper, kernel
from ..log import Log, record
from ..pulse import Pulse, stopped
from ..rng import Rng, below

ROCK = 4
"""Not dug yet, but may be."""
ROOM = OPEN | 8
UP, DOWN, LEFT, RIGHT = range(4)

# For each set of ways, twelve moves: as 1, 2, 3 and 4 all divide 12, one draw picks evenly.
_MOVES = np.array(
    [([move for move in range(4) if ways >> move & 1] * 12)[:12] or [0] * 12 for ways in range(16)],
    np.uint8,
)


@cache
def batched(single: Callable[..., None]) -> Callable[..., None]:
    """`single` as a kernel over a stack of grids, so that a dataset stays out of Python."""

    def each(
        grids: Grid, stride: int, rngs: Rng, log: Log | None, options: Any, pulse: Pulse
    ) -> None:
        for index in range(len(grids)):
            if not stopped(pulse, 0):
                single(grids[index], stride, rngs[index : index + 1], log, pulse, *options)

    each.__qualname__ = f"each_{single.__name__}"  # The name of its cache file.
    return kernel(each)


@helper
def cell_shape(grid: Grid, stride: int) -> tuple[int, int]:
    return (len(grid) // stride - 3) // 2, (stride - 3) // 2


@helper
def cell_at(row: int, col: int, stride: int) -> int:
    return (2 * row + 2) * stride + 2 * col + 2


@helper
def carve(grid: Grid, tile: int, log: Log | None) -> None:
    """Turn a tile that is not floor into floor."""
    grid[at(tile)] = OPEN
    record(log, tile, 0)


@helper
def build(grid: Grid, tile: int, log: Log | None) -> None:
    """Turn floor into wall."""
    grid[at(tile)] = WALL
    record(log, tile, 0)


@helper
def tunnel(grid: Grid, cell: int, step: int, log: Log | None) -> int:
    """Dig two tiles, through the wall and into the next cell, and return that cell."""
    carve(grid, cell + step, log)
    carve(grid, cell + 2 * step, log)
    return cell + 2 * step


@helper
def ways(grid: Grid, tile: int, stride: int, reach: int, state: int) -> int:
    """A bit for each move after which, `reach` tiles on, there is a tile with a bit of `state`."""
    found = 0
    for move in range(4):
        found |= signed(grid[at(tile + reach * offset(move, stride))] & state != 0) << move
    return found


@helper
def is_single(ways: int) -> bool:
    return (ways != 0) & (ways & (ways - 1) == 0)


@helper
def any_move(rng: Rng, ways: int) -> int:
    return signed(_MOVES[at(ways), at(below(rng, 12))])


@helper
def any_step(rng: Rng, ways: int, stride: int) -> int:
    """The offset of a random one of `ways`."""
    return offset(any_move(rng, ways), stride)


@helper
def any_cell(grid: Grid, stride: int, rng: Rng) -> int:
    rows, cols = cell_shape(grid, stride)
    return cell_at(below(rng, rows), below(rng, cols), stride)


@helper
def roots(grid: Grid, origin: int) -> Iterator[int]:
    """Each tile that is still rock when its turn comes, once round the grid from `origin`.

    A caller that digs all it can from each root meets one root in each piece of a mask.
    """
    for first, end in (origin, len(grid)), (0, origin):
        for tile in range(first, end):
            if grid[at(tile)] == ROCK:
                yield tile
