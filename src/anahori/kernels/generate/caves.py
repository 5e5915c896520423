"""Caves: open floor with a ragged or a smooth coast."""

import numpy as np

from ..grid import OPEN, WALL, Grid, offset
from ..intrinsics import at, signed
from ..jit import helper, kernel
from ..log import Log
from ..pieces import AREA, FIRST, find_runs, join_runs
from ..pulse import Pulse, stopped
from ..rng import Rng, below, between, chance
from .cells import ROCK, ways
from .tiles import build, carve

_SPECK = 9
"""A pocket of fewer tiles is filled in rather than connected."""


@kernel
def cave(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse, target: int) -> None:
    """Stagger from (1, 1) until `target` tiles are dug; at the border, restart on a dug tile.

    After a walk that dug nothing, the restart is on a dug tile beside rock. Without that, a
    narrow or nearly full cave would take quadratic time.
    """
    tile = 2 * stride + 2
    carve(grid, tile, log)
    dug, count = np.empty(target, np.uint32), 1
    dug[0] = tile
    inland = 0  # dug[:inland] are known to have no rock beside them.
    count_before = 0
    while count < target and not stopped(pulse, len(grid) // target * count):
        tile += offset(below(rng, 4), stride)
        if grid[at(tile)] == ROCK:
            carve(grid, tile, log)
            dug[at(count)] = tile
            count += 1
        elif grid[at(tile)] == WALL:
            pick = below(rng, count)
            while count == count_before:
                pick = between(rng, inland, count - 1)
                if ways(grid, stride, signed(dug[pick]), ROCK):
                    break
                dug[pick], dug[inland] = dug[inland], dug[pick]
                inland += 1
            tile, count_before = signed(dug[pick]), count


@kernel
def cellular(
    grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse, odds: int, rounds: int
) -> None:
    """Scatter floor, let each tile side with the majority of its 3×3 block, then connect."""
    height, width = len(grid) // stride - 2, stride - 2
    for tile in range(len(grid)):
        if grid[tile] == ROCK:
            grid[tile] = OPEN if chance(rng, odds) else WALL
            if stopped(pulse, tile // (rounds + 2)):
                return
    for turn in range(rounds):
        before = grid.copy()
        for row in range(2, height):
            if stopped(pulse, (len(grid) * (turn + 1) + row * stride) // (rounds + 2)):
                return
            for tile in range(row * stride + 2, row * stride + width):
                votes = 0
                for middle in (tile - stride, tile, tile + stride):
                    votes += before[at(middle - 1)] + before[at(middle)] + before[at(middle + 1)]
                _set(grid, tile, votes >= 5, log)
    # A chamber in the middle, so that there is floor whatever the odds.
    for row in range(max(2, height // 2), min(height, height // 2 + 3)):
        for col in range(max(2, width // 2), min(width, width // 2 + 3)):
            _set(grid, row * stride + col, True, log)
    _connect(grid, stride, rng, log, pulse)


@helper
def _set(grid: Grid, tile: int, floor: bool, log: Log | None) -> None:
    if floor and grid[at(tile)] == WALL:
        carve(grid, tile, log)
    elif not floor and grid[at(tile)] == OPEN:
        build(grid, tile, log)


@kernel
def _connect(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse) -> None:
    """Fill the specks, and dig from the top of each other region towards the first region.

    Whatever floor such a tunnel meets comes earlier in reading order, so is connected already.
    """
    runs = find_runs(grid.reshape(-1, stride))
    labels, facts = join_runs(runs, stride + 1, 0)
    firsts, sizes = facts[:, FIRST], facts[:, AREA]
    if stopped(pulse, len(grid)):
        return
    is_speck = sizes < min(_SPECK, sizes.max())
    for run in range(len(runs)):
        if is_speck[labels[run]]:
            for place in range(runs[run, 0], runs[run, 1]):
                build(grid, place - place // (stride + 1), log)
    kept = firsts[~is_speck]
    top, left = divmod(signed(kept[0]), stride)
    for first in kept[1:]:
        row, col = divmod(signed(first), stride)
        upward = row > top
        while True:
            row, col = (row - 1, col) if upward else (row, col + (1 if col < left else -1))
            if grid[row * stride + col] == OPEN:
                break
            carve(grid, row * stride + col, log)
            upward = row > top and (col == left or below(rng, 3) > 0)
