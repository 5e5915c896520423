"""Placing the start and the goal, over a stack of finished grids."""

import numpy as np
from numpy.typing import NDArray

from ..bands import banded_length, slot
from ..bfs import bfs
from ..grid import NOWHERE, OPEN, Grid, Tiles, split
from ..jit import kernel
from ..pulse import Pulse
from ..rng import Rng, below

Spots = NDArray[np.bool_]
"""For each grid, the tiles on which an end may stand."""


@kernel
def random_spots(spots: Spots, rngs: Rng, taken: Tiles) -> Tiles:
    """A random spot in each grid: another than `taken`, unless that is the only one."""
    picks = taken.copy()
    for index in range(len(spots)):
        row, rng, count = spots[index], rngs[index : index + 1], 0
        for tile in range(len(row)):
            count += row[tile]
        while picks[index] == taken[index] and count > (taken[index] != NOWHERE):
            tile = below(rng, len(row))
            if row[tile]:
                picks[index] = tile
    return picks


@kernel
def farthest_tiles(
    grids: Grid, stride: int, starts: Tiles, spots: Spots | None, pulse: Pulse
) -> Tiles:
    """In each grid the tile farthest from its start, or with `spots` the farthest of those."""
    goals, size = starts.copy(), grids.shape[1]
    scratch = np.empty(size, np.uint8)
    steps = np.empty(0 if spots is None else banded_length(scratch, stride), np.int32)
    for index in range(len(grids)):
        for tile in range(size):
            scratch[tile] = grids[index, tile] & OPEN
        start = starts[index : index + 1]
        if spots is None:
            goals[index] = bfs(scratch, stride, start, None, None, pulse)[1]
        else:
            bfs(scratch, stride, start, steps, None, pulse)
            most = 0
            for tile in range(size):
                place = slot(scratch, stride, *split(tile, stride))
                if spots[index, tile] and steps[place] > most:
                    goals[index], most = tile, steps[place]
    return goals
