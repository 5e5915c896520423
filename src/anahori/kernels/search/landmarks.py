"""Lower bounds from landmarks, known as ALT (Goldberg and Harrelson, "Computing the shortest path:
A* search meets graph theory", 2005). search/router/landmarks.py chooses them.
"""

import numpy as np
from numpy.typing import NDArray

from ..runtime.intrinsics import unsigned
from ..runtime.jit import helper

Landmarks = NDArray[np.float64]
"""[row, col, i] is the cost from landmark i to a tile. It has no border."""
LANDMARK_COUNT = 4


@helper
def landmark_bound(
    landmarks: Landmarks | None, goal: tuple[int, int], row: int, col: int, is_symmetric: bool
) -> float:
    """By the triangle inequality, cost(tile, goal) >= cost(landmark, goal) - cost(landmark, tile).

    Where a route costs the same both ways, the opposite difference is a bound too. Rows and
    columns are those of the bordered grid.
    """
    bound = 0.0
    if landmarks is not None:
        for index in range(LANDMARK_COUNT):
            to_goal = landmarks[unsigned(goal[0] - 1), unsigned(goal[1] - 1), index]
            difference = to_goal - landmarks[unsigned(row - 1), unsigned(col - 1), index]
            bound = max(bound, abs(difference) if is_symmetric else difference)
    return bound
