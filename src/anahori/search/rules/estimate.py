"""A consistent bound on the cost from a tile to the goals, under any moves and across links.

A route either keeps off the links, or goes to the source of one and later leaves another. So the
bound is the lower of two: straight to the goals, and straight to the links plus the best way on.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from ...kernels.rules.steps import Floats
from ...model.maze import Maze, Position
from ...model.moves import Moves
from .board import lengths, vectors


class Estimate:
    """For the nearest of `goals`, where no tile costs under `least_cost`."""

    def __init__(
        self, maze: Maze, moves: Moves, goals: Sequence[Position], least_cost: float
    ) -> None:
        self._shape, self._shift = maze.shape, 0.5 * moves.hexagonal
        self._weights, self._goals = least_cost * _weights(moves), self._box(goals)
        self._links = None
        if links := maze.links:
            targets = self._points(*np.transpose([link.target for link in links]))
            after = self._to(self._goals, *targets) + [link.cost for link in links]
            self._links = self._box([link.source for link in links]), after.min()

    def at(self, rows: Any, cols: Any) -> Any:
        """The bound at a tile, or at arrays of them."""
        return self._at(*self._points(rows, cols))

    def field(self) -> Floats:
        """The bound at every tile, flat."""
        bounds, (rows, cols) = np.empty(self._shape), map(np.arange, self._shape)
        for odd in 0, 1:
            bounds[odd::2] = self._at(rows[odd::2, None], cols + self._shift * odd)
        return bounds.ravel()

    def _at(self, y: Any, x: Any) -> Any:
        direct = self._to(self._goals, y, x)
        return (
            direct
            if self._links is None
            else np.minimum(direct, self._to(self._links[0], y, x, self._links[1]))
        )

    def _points(self, rows: Any, cols: Any) -> tuple[Any, Any]:
        return rows, cols + self._shift * (rows % 2)

    def _box(self, tiles: Sequence[Position]) -> tuple[float, ...]:
        y, x = self._points(*np.transpose(tiles))
        return y.min(), x.min(), y.max(), x.max()

    def _to(self, box: tuple[float, ...], y: Any, x: Any, plus: float = 0) -> Any:
        top, left, bottom, right = box
        down, across = np.maximum(top - y, y - bottom), np.maximum(left - x, x - right)
        down, across = np.maximum(down, 0), np.maximum(across, 0)
        return reduce(np.maximum, (a * down + plus + b * across for a, b in self._weights))


def _weights(moves: Moves) -> Floats:
    """Pairs (a, b) such that no way of y rows and x columns is shorter than a * y + b * x.

    For 4, 6 and 8 moves, the greatest of those is the length across open ground.
    """
    if moves.offsets or moves.hexagonal:
        pairs = np.array([(1, 0), (0.5, 1)] if moves.hexagonal else [(1, 0), (0, 1), (1, 1)])
    else:
        slant = min(max(moves.diagonal_cost - 1, 0), 1)
        pairs = np.array([(1, slant), (slant, 1)] if moves.diagonals else [(1, 1)])
    # Each is scaled so that no step gains more than it costs.
    gains = (pairs @ abs(vectors(moves)).T / lengths(moves)).max(axis=1, keepdims=True)
    scaled: Floats = pairs / np.where(gains > 0, gains, 1)
    return scaled
