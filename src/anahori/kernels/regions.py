"""The connected regions of a grid."""

import numpy as np
from numpy.typing import NDArray

from .bfs import bfs
from .grid import OPEN, Grid, Tiles
from .jit import kernel
from .pulse import Pulse, stopped


@kernel
def regions(grid: Grid, stride: int, pulse: Pulse) -> tuple[Tiles, NDArray[np.uint32]]:
    """The first tile and the size of each region, in reading order. It uses up the grid."""
    firsts, sizes, count = np.empty(16, np.uint32), np.empty(16, np.uint32), 0
    source = np.empty(1, np.uint32)
    for tile in range(len(grid)):
        if grid[tile] & OPEN:
            if stopped(pulse, tile):
                break
            if count == len(firsts):
                firsts, sizes = np.concatenate((firsts, firsts)), np.concatenate((sizes, sizes))
            source[0] = firsts[count] = tile
            sizes[count] = bfs(grid, stride, source, None, None, pulse)[2]
            count += 1
    return firsts[:count], sizes[:count]
