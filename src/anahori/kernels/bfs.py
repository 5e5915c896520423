"""Breadth-first search."""

import numpy as np
from numpy.typing import NDArray

from .grid import GOAL, NO_MOVE, NOWHERE, OPEN, Grid, Tiles, offset, reach
from .intrinsics import at, signed
from .jit import kernel
from .log import EXPAND, JOIN, LEAVE, Log, record
from .pulse import Pulse, stopped


@kernel
def bfs(
    grid: Grid,
    stride: int,
    sources: Tiles,
    steps: NDArray[np.int32] | None,
    log: Log | None,
    pulse: Pulse,
) -> tuple[int, int, int]:
    """Spread from `sources` one ring of equal distance at a time, until a goal or the end.

    Returns the goal or `NOWHERE`, the first tile of the last ring, and the tiles expanded.
    Writes each tile's distance into `steps`. O(tiles) time, and memory for two rings.
    """
    ring, size = sources.copy(), len(sources)
    next_ring = np.empty(256, np.uint32)
    for source in sources:
        reach(grid, signed(source), NO_MOVE)
        record(log, signed(source), JOIN)
    distance = expanded = 0
    while True:
        if len(next_ring) < 4 * size:
            next_ring = np.empty(8 * size, np.uint32)
        joined = 0
        for index in range(size):
            tile = signed(ring[index])
            if grid[at(tile)] & GOAL:
                return tile, tile, expanded + index
            record(log, tile, LEAVE | EXPAND)
            if steps is not None:
                steps[at(tile)] = distance
            for move in range(4):
                neighbour = tile + offset(move, stride)
                if grid[at(neighbour)] & OPEN:
                    reach(grid, neighbour, move)
                    record(log, neighbour, JOIN)
                    next_ring[at(joined)] = neighbour
                    joined += 1
        expanded += size
        if joined == 0 or stopped(pulse, expanded):
            return NOWHERE, signed(ring[:size].min()), expanded
        ring, next_ring, size = next_ring, ring, joined
        distance += 1
