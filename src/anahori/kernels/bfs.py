"""Breadth-first search."""

import numpy as np
from numpy.typing import NDArray

from .grid import ARRIVAL, GOAL, NO_MOVE, NOWHERE, OPEN, Grid, Tiles, offset, reach, split
from .intrinsics import at, signed
from .jit import helper, kernel
from .log import EXPAND, JOIN, LEAVE, Log, record
from .pulse import Pulse, stopped

Steps = NDArray[np.int32]


@kernel
def bfs(
    grid: Grid, stride: int, sources: Tiles, steps: Steps | None, log: Log | None, pulse: Pulse
) -> tuple[int, int, int]:
    """Spread from `sources` one ring of equal distance at a time, until a goal or the end.

    Returns the goal or `NOWHERE`, the first tile of the last ring, and the tiles expanded.
    Writes each tile's distance into its `slot` of `steps`. O(tiles) time, memory for two rings.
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
                steps[slot(grid, stride, tile)] = distance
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


# A ring crosses every row, and in row order each row lies on another page of memory. So a tall
# grid's distances are kept in bands of 16 rows, column by column: four times as fast in the open.
_BAND = 16


@helper
def _band_bits(grid: Grid, stride: int) -> int:
    return 4 if len(grid) >= _BAND * _BAND * stride else 0


@helper
def slot(grid: Grid, stride: int, tile: int) -> int:
    bits = _band_bits(grid, stride)
    row, col = split(tile, stride)
    return at((((row >> bits) * stride + col) << bits) + (row & ((1 << bits) - 1)))


@kernel
def steps_length(grid: Grid, stride: int) -> int:
    return len(grid) + (stride << _band_bits(grid, stride)) - stride


@kernel
def unband(grid: Grid, stride: int, steps: Steps, pulse: Pulse) -> None:
    """Reorder `steps` in place, so that it begins with the maze's rows, without the border."""
    bits = _band_bits(grid, stride)
    height, width = len(grid) // stride - 2, stride - 2
    band = np.empty(stride << bits, np.int32)
    for row in range(1, height + 1):
        within = row & ((1 << bits) - 1)
        if within == 0 or row == 1:
            if stopped(pulse, row * stride):
                return
            for index in range(len(band)):
                band[index] = steps[at((row - within) * stride + index)]
        for col in range(width):
            steps[at((row - 1) * width + col)] = band[at(((col + 1) << bits) + within)]
