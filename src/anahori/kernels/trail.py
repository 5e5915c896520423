"""Following a route that is drawn on a maze."""

from .grid import GOAL, OPEN, WALL, Grid, offset
from .intrinsics import at
from .jit import kernel

TRAIL = 4
"""Set on a tile of the drawn route until it is stepped on."""


@kernel
def follow(grid: Grid, stride: int, start: int, cut_corners: bool) -> int:
    """Step along the trail, straight rather than diagonally, and never back up.

    Returns the trail tiles between `start` and a goal, or -1 if the trail gives out first.
    """
    tile, passed = start, 0
    while True:
        for move in range(8):
            step = offset(move, stride)
            if grid[at(tile + step)] & (TRAIL | GOAL):
                rise = -stride if step < 0 else stride
                beside = min(grid[at(tile + rise)], grid[at(tile + step - rise)]) if move > 3 else 1
                if cut_corners or beside != WALL:
                    break
        else:
            return -1
        tile += step
        if grid[at(tile)] & GOAL:
            return passed
        grid[at(tile)] = OPEN
        passed += 1
