"""The connected regions of a maze."""

import numpy as np
from numpy.typing import NDArray

from .jit import kernel
from .pulse import Pulse, stopped
from .sets import find, merge

Labels = NDArray[np.int32]


@kernel
def regions(
    floor: NDArray[np.bool_], by_corners: bool, pulse: Pulse
) -> tuple[Labels, NDArray[np.int32], NDArray[np.int32]]:
    """Each tile's region, -1 on walls; then each region's first tile, as a flat index, and size.

    Regions are numbered in reading order. Each tile merges with the floor before it. O(tiles).
    """
    height, width = floor.shape
    sets, count = np.full(height * width, -1, np.int32), 0
    for row in range(height):
        if stopped(pulse, row * width // 2):
            break
        for col in range(width):
            if not floor[row, col]:
                continue
            item = row * width + col
            count += 1
            if col and floor[row, col - 1]:
                count -= merge(sets, item - 1, item)
            for above in range(max(0, col - by_corners), min(width, col + by_corners + 1)):
                if row and floor[row - 1, above]:
                    count -= merge(sets, (row - 1) * width + above, item)
    labels = np.full(height * width, -1, np.int32)
    firsts, sizes, numbered = np.zeros(count, np.int32), np.zeros(count, np.int32), 0
    for row in range(height):
        if stopped(pulse, (height + row) * width // 2):
            break
        for col in range(width):
            if floor[row, col]:
                root = find(sets, row * width + col)
                if labels[root] < 0:
                    labels[root] = numbered
                    firsts[numbered], sizes[numbered] = row * width + col, -sets[root]
                    numbered += 1
                labels[row * width + col] = labels[root]
    return labels.reshape(height, width), firsts, sizes
