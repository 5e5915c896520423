"""Passes that remove a share of a corridor maze's dead ends."""

import numpy as np

from ..grid import OPEN, Grid, Tiles, offset
from ..intrinsics import at, signed
from ..jit import helper, kernel
from ..log import Log
from ..pulse import Pulse, stopped
from ..rng import Rng, share_of, shuffle
from .tools import any_step, build, carve, cell_at, cell_shape, is_single, ways


@helper
def _is_dead_end(grid: Grid, tile: int, stride: int) -> bool:
    return grid[at(tile)] == OPEN and is_single(ways(grid, tile, stride, 1, OPEN))


@kernel
def _shuffled_dead_ends(grid: Grid, stride: int, rng: Rng, pulse: Pulse) -> Tiles:
    rows, cols = cell_shape(grid, stride)
    found, count = np.empty(rows * cols, np.uint32), 0
    for row in range(rows):
        if stopped(pulse, 0):
            return found[:0]
        for col in range(cols):
            found[count] = cell_at(row, col, stride)
            count += _is_dead_end(grid, cell_at(row, col, stride), stride)
    shuffle(rng, found, count)
    return found[:count]


@kernel
def braid(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse, odds: int) -> None:
    """Open random dead ends into a neighbour, which makes a loop, until that share is gone."""
    dead_ends = _shuffled_dead_ends(grid, stride, rng, pulse)
    wanted, removed = share_of(len(dead_ends), odds), 0
    for index in range(len(dead_ends)):
        if removed >= wanted or stopped(pulse, len(grid) * removed // wanted):
            return
        cell = signed(dead_ends[index])
        shut = ways(grid, cell, stride, 2, OPEN) & ~ways(grid, cell, stride, 1, OPEN)
        if not (shut and _is_dead_end(grid, cell, stride)):
            continue
        twins = 0  # The ways into another dead end: one opening there removes two.
        for move in range(4):
            if shut >> move & 1 and _is_dead_end(grid, cell + 2 * offset(move, stride), stride):
                twins |= 1 << move
        by_two = twins == shut or (twins != 0 and wanted - removed > 1)
        carve(grid, cell + any_step(rng, twins if by_two else shut & ~twins, stride), log)
        removed += 1 + by_two


@kernel
def trim(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse, odds: int) -> None:
    """Fill in that share of the dead ends, each back to its junction or room."""
    dead_ends = _shuffled_dead_ends(grid, stride, rng, pulse)
    for index in range(share_of(len(dead_ends), odds)):
        tile = signed(dead_ends[index])
        while _is_dead_end(grid, tile, stride) and not stopped(pulse, len(grid)):
            build(grid, tile, log)
            tile += any_step(rng, ways(grid, tile, stride, 1, OPEN), stride)
