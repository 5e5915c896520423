"""Where a unit of several tiles a side fits."""

from itertools import product

import numpy as np

from ..kernels.grid import Grid
from ..model.maze import Floor, Position
from ..model.moves import Moves


def all_under(tiles: Floor, size: int) -> Floor:
    """Whether the `size`×`size` square with its top left on each tile is in the map and all True.

    >>> all_under(np.array([[1, 1, 1, 1], [1, 1, 1, 0]]) == 1, 2)
    array([[ True,  True, False, False],
           [False, False, False, False]])
    """
    squares: Floor = np.not_equal(tiles.view(np.uint8), 0, order="C")
    for lines in squares, squares.T:
        for _ in range(size - 1):
            lines[:-1] &= lines[1:]
            lines[-1] = False
    return squares


def places_beside(
    tiles: list[Position], floor: Grid, blocked: Floor, moves: Moves, start: Position, size: int
) -> tuple[Position, ...]:
    """Where a unit can stand with one of `tiles` next to it. Nothing under `start` blocks it."""
    places = {
        (row + down - top, col + right - left): None
        for row, col in tiles
        for down, right in moves.steps(row)
        for top, left in product(range(size), repeat=2)
        if not (0 <= top - down < size and 0 <= left - right < size)  # It would cover the tile.
    }

    def is_free(row: int, col: int) -> bool:
        under = np.s_[row : row + size, col : col + size]
        if min(row, col) < 0 or np.count_nonzero(floor[under]) < size * size:
            return False
        return all(
            0 <= row + down - start[0] < size and 0 <= col + right - start[1] < size
            for down, right in zip(*blocked[under].nonzero(), strict=True)
        )

    return tuple(place for place in places if is_free(*place))
