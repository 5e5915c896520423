"""A route on a photo, moved from the walls that it hugs to the middle of its corridors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..images.bitmaps import Mask, corridor_width, dilated, nearest, shrunk
from ..kernels.image.pixels import SIDE, clearance
from ..model.maze import Maze
from ..model.route import Route
from .components import Components
from .solving import solve

_CORRIDOR = 16
"""Wider corridors are searched at a reduced size."""


def centre_line(route: Route) -> NDArray[Any]:
    """Points between the ends of `route`, through its corridors but away from their walls."""
    corridor = corridor_width(route.maze.floor)
    if corridor < 3:
        return route.path

    for shrink in dict.fromkeys([max(1, corridor // _CORRIDOR), 1]):
        if len(path := _centred(route, corridor // shrink, shrink)):
            points = (path + 0.5) * shrink - 0.5
            radius = min(corridor // shrink // 3, len(path) - 1)
            while radius and not _is_on(route.maze.floor, _smoothed(points, radius)):
                radius //= 2  # In open ground, a wide curve would cut the corner of an obstacle.
            return _smoothed(points, radius)
    return route.path  # Only a route that cuts corners can have no counterpart under `moves=8`.


def _centred(route: Route, corridor: int, shrink: int) -> NDArray[Any]:
    """Search again near the route, where a tile costs more the closer it is to a wall."""
    floor = shrunk(route.maze.floor, shrink)
    path = np.minimum(route.path // shrink, np.subtract(floor.shape, 1))
    line = np.zeros(floor.shape, np.bool_)
    line[tuple(path.T)] = True
    for reach in corridor, corridor // 2 + 1, corridor // 4 + 1:
        near = dilated(line, reach) & floor
        # With an island of wall within reach, the line could take another way than the route.
        walls = Components(np.pad(~near, 1, constant_values=True), corners=True)
        if np.count_nonzero(walls.extents > corridor // 4) <= 1:
            break
    if not near.any():
        return path[:0]
    margin = np.minimum(clearance(floor), SIDE * (corridor + 1) // 2)
    costs = np.ones(floor.shape, np.float32)
    costs[near] = margin[near] ** np.float32(-2)
    start, goal = (nearest(near, tuple(end)) for end in path[[0, -1]].tolist())
    return solve(Maze(near, costs=costs), start, goal, moves=8).path


def _is_on(floor: Mask, points: NDArray[np.float64]) -> bool:
    return bool(floor[tuple(points.round().astype(int).T)].all())


def _smoothed(points: NDArray[np.float64], radius: int) -> NDArray[np.float64]:
    """The running mean of `points`, with both ends left in place."""
    padded = np.pad(points, ((radius, radius), (0, 0)), "reflect", reflect_type="odd")
    sums = np.pad(padded.cumsum(axis=0), ((1, 0), (0, 0)))
    window = 2 * radius + 1
    means: NDArray[np.float64] = (sums[window:] - sums[:-window]) / window
    return means
