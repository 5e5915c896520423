"""Perfect mazes that merge sets of cells, and never open a wall within one set."""

import numpy as np

from ..grid import OPEN, Grid
from ..intrinsics import at, prefetch, signed
from ..jit import kernel
from ..log import Log
from ..pulse import Pulse, stopped
from ..rng import Rng, below
from ..sets import find, merge
from .tools import ROCK, carve, cell_at, cell_shape

_AHEAD = 16


@kernel
def kruskal(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse) -> None:
    """Take the walls in random order, and open each one that parts two sets. O(cells)."""
    rows, cols = cell_shape(grid, stride)
    # A wall is its cell's number, doubled; the low bit says below it, or else right of it.
    walls, count = np.zeros(2 * rows * cols + _AHEAD, np.uint32), 0
    for row in range(rows):
        if stopped(pulse, 0):
            return
        for col in range(cols):
            cell = cell_at(row, col, stride)
            for downward in range(2):
                if grid[cell] == ROCK and grid[cell + 2 * (stride if downward else 1)] == ROCK:
                    place = at(below(rng, count + 1))  # Shuffled as it is listed.
                    walls[count] = walls[place]
                    walls[place] = 2 * (row * cols + col) + downward
                    count += 1
            if grid[cell] == ROCK and not (
                grid[cell + 2] | grid[cell - 2] | grid[cell + 2 * stride] | grid[cell - 2 * stride]
            ):
                carve(grid, cell, log)  # A piece of a mask that is one cell has no walls.
    sets = np.full(rows * cols, -1, np.int32)
    for index in range(count):
        if stopped(pulse, 2 * index):
            return
        # Random order misses the cache on a large maze, so fetch what a later wall will need.
        later = signed(walls[index + _AHEAD]) >> 1
        prefetch(sets, later)
        prefetch(sets, later + cols)
        prefetch(grid, cell_at(later // cols, later % cols, stride))
        number, downward = signed(walls[index]) >> 1, signed(walls[index]) & 1
        if merge(sets, number, number + (cols if downward else 1)):
            cell, step = cell_at(number // cols, number % cols, stride), stride if downward else 1
            for tile in (cell, cell + step, cell + 2 * step):
                if grid[at(tile)] != OPEN:
                    carve(grid, tile, log)


@kernel
def eller(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse) -> None:
    """Row by row: merge some neighbouring sets, then lead each set down at least once.

    The last row merges all that is left. O(cells) time, and memory for one row.
    """
    rows, cols = cell_shape(grid, stride)
    sets, next_sets = np.full(cols, -1, np.int32), np.empty(cols, np.int32)
    heirs, unasked = np.empty(cols, np.int32), np.empty(cols, np.int32)
    for row in range(rows):
        if stopped(pulse, 2 * row * stride):
            return
        is_last = row == rows - 1
        for col in range(cols):
            if col and (is_last or below(rng, 2)) and merge(sets, col - 1, col):
                carve(grid, cell_at(row, col, stride) - 1, log)
            carve(grid, cell_at(row, col, stride), log)
        if is_last:
            return
        for col in range(cols):
            heirs[col], unasked[col], next_sets[col] = -1, -sets[col], -1
        for col in range(cols):
            root = find(sets, col)
            unasked[root] -= 1
            if below(rng, 2) or (heirs[root] < 0 and unasked[root] == 0):
                carve(grid, cell_at(row, col, stride) + stride, log)
                if heirs[root] < 0:
                    heirs[root] = col
                merge(next_sets, signed(heirs[root]), col)
        sets, next_sets = next_sets, sets
