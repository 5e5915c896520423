"""Perfect mazes that follow a rule on the whole rectangle. All are O(cells)."""

import numpy as np

from ..grid import OPEN, Grid
from ..jit import kernel
from ..log import Log
from ..pulse import Pulse, stopped
from ..rng import Rng, below, between
from .tools import build, carve, cell_at, cell_shape


@kernel
def binary_tree(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse) -> None:
    """Open each cell upward or leftward, on the toss of a coin."""
    rows, cols = cell_shape(grid, stride)
    for row in range(rows):
        if stopped(pulse, 2 * row * stride):
            return
        for col in range(cols):
            cell = cell_at(row, col, stride)
            if row or col:
                upward = col == 0 or (row > 0 and below(rng, 2) == 1)
                carve(grid, cell - (stride if upward else 1), log)
            carve(grid, cell, log)


@kernel
def sidewinder(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse) -> None:
    """Dig each row in runs of random length, and open each run upward at one random cell."""
    rows, cols = cell_shape(grid, stride)
    for row in range(rows):
        if stopped(pulse, 2 * row * stride):
            return
        run = 0
        for col in range(cols):
            cell = cell_at(row, col, stride)
            carve(grid, cell, log)
            if col < cols - 1 and (row == 0 or below(rng, 2)):
                carve(grid, cell + 1, log)
            elif row:
                carve(grid, cell_at(row, between(rng, run, col), stride) - stride, log)
                run = col + 1


@kernel
def division(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse) -> None:
    """Cut an open chamber across its longer side by a wall with one gap, then each half too."""
    rows, cols = cell_shape(grid, stride)
    for row in range(2, 2 * rows + 1):
        grid[row * stride + 2 : row * stride + 2 * cols + 1] = OPEN
    # A chamber is its first cell and its size in cells. The smaller half goes first, so the
    # stack stays shorter than log2(cells).
    chambers = np.empty((64, 3), np.int64)
    chambers[0], count, done = (cell_at(0, 0, stride), rows, cols), 1, 0
    while count and not stopped(pulse, 4 * done):
        count -= 1
        corner, height, width = chambers[count, 0], chambers[count, 1], chambers[count, 2]
        if height == 1 or width == 1:
            done += height * width
            continue
        level = height > width or (height == width and below(rng, 2) == 1)
        span, length = (height, width) if level else (width, height)
        across, along = (stride, 1) if level else (1, stride)
        cut, gap = between(rng, 1, span - 1), below(rng, length)
        for place in range(2 * length - 1):
            if place != 2 * gap:
                build(grid, corner + (2 * cut - 1) * across + place * along, log)
        halves = (corner, cut), (corner + 2 * cut * across, span - cut)
        for first, size in halves if 2 * cut > span else halves[::-1]:
            chambers[count] = (first, size, width) if level else (first, height, size)
            count += 1
