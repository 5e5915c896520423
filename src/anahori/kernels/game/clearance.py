"""An exact Euclidean distance transform, from the centres of tiles to the squares of walls.

It goes down the columns, and then takes the lower envelope of parabolas along each row. A wall in
another column is nearest at its side, so the parabolas stand on the lines between columns.

Source: P. Felzenszwalb and D. Huttenlocher, "Distance Transforms of Sampled Functions" (2012).
"""

import numpy as np
from numpy.typing import NDArray

from ..runtime.jit import kernel


@kernel
def distances_to_walls(is_free: NDArray[np.bool_], out: NDArray[np.float64]) -> None:
    """Fill `out`. All round the map is wall."""
    height, width = is_free.shape
    for row in range(height):
        for col in range(width):
            above = out[row - 1, col] if row else 0.0
            out[row, col] = (above + 1 if above else 0.5) if is_free[row, col] else 0.0
    for row in range(height - 1, -1, -1):
        for col in range(width):
            below = out[row + 1, col] if row + 1 < height else 0.0
            out[row, col] = min(out[row, col], below + 1 if below else 0.5)

    # Of each parabola in the envelope: its line, its least value, and from where it is lowest.
    lines, depths, starts = np.zeros(width + 1), np.zeros(width + 1), np.zeros(width + 2)
    for row in range(height):
        gaps, last = out[row], 0
        starts[0] = -np.inf
        for line in range(1, width + 1):
            depth = min(gaps[line - 1], gaps[line]) ** 2 if line < width else 0.0
            while True:
                apart = line - lines[last]
                start = (line + lines[last] + (depth - depths[last]) / apart) / 2
                if start > starts[last]:
                    break
                last -= 1
            last += 1
            lines[last], depths[last], starts[last] = line, depth, start
        starts[last + 1], lowest = np.inf, 0
        for col in range(width):
            while starts[lowest + 1] < col + 0.5:
                lowest += 1
            gaps[col] = min(gaps[col], np.sqrt((col + 0.5 - lines[lowest]) ** 2 + depths[lowest]))
