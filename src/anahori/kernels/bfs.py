"""Breadth-first search."""

import numpy as np
from numpy.typing import NDArray

from .bands import slot
from .grid import ARRIVAL, GOAL, NO_MOVE, NOWHERE, OPEN, Grid, Tiles, offset, reach, split
from .intrinsics import at, signed
from .jit import kernel
from .log import EXPAND, JOIN, LEAVE, Log, record
from .pulse import Pulse, stopped

Steps = NDArray[np.int32]


@kernel
def bfs(
    grid: Grid, stride: int, sources: Tiles, steps: Steps | None, log: Log | None, pulse: Pulse
) -> tuple[int, int, int]:
    """Spread from `sources` one ring of equal distance at a time, until a goal or the end.

    Returns the goal or `NOWHERE`, the first tile of the last ring, and the tiles expanded.
    Writes each tile's distance into the banded `steps`. O(tiles) time, memory for two rings.
    """
    ring, next_ring = np.empty(max(256, len(sources)), np.uint32), np.empty(256, np.uint32)
    size = distance = expanded = 0
    for source in sources:
        if grid[source] & OPEN:
            reach(grid, signed(source), NO_MOVE)
            record(log, signed(source), JOIN)
            ring[size] = source
            size += 1
    while True:
        if len(next_ring) <= 4 * size:
            next_ring = np.empty(8 * size, np.uint32)
        joined = 0
        for index in range(size):
            tile = signed(ring[index])
            if grid[at(tile)] & GOAL:
                return tile, tile, expanded + index
            record(log, tile, LEAVE | EXPAND)
            if steps is not None:
                steps[slot(grid, stride, *split(tile, stride))] = distance
            for move in range(4):
                # No branch, as a maze defeats prediction: always write, and count only if open.
                neighbour = tile + offset(move, stride)
                is_open = signed(grid[at(neighbour)] & OPEN)
                grid[at(neighbour)] += is_open * (((move + 1) << ARRIVAL) - OPEN)
                next_ring[at(joined)] = neighbour
                joined += is_open
                if is_open:
                    record(log, neighbour, JOIN)
        expanded += size
        if joined == 0 or stopped(pulse, expanded):
            first = ring[0]
            for index in range(size):
                first = min(first, ring[index])
            return NOWHERE, signed(first), expanded
        ring, next_ring, size = next_ring, ring, joined
        distance += 1
