"""Digging on a grid of tiles, where floor has `OPEN` set. The log takes each tile that flips."""

from ..grid import OPEN, WALL, Grid
from ..intrinsics import at
from ..jit import helper
from ..log import Log, record

ROOM = OPEN | 8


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
