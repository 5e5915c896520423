"""Exits, links and hexagons, and searching against the direction of travel.

A kernel takes None in place of `Passages` where a query needs none of this, and is then compiled
without it. Hexagons are squares that lack two diagonals: those to the right in an even row, and
those to the left in an odd one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grid import COL_STEP, ROW_STEP, Grid, offset, row_and_col
from ..runtime.intrinsics import signed, unsigned
from ..runtime.jit import helper
from ..search.move_rules import may_leave
from .terrain import Field, Terrain

Tiles = NDArray[np.int64]

BY_LINK = 8
"""Stands for a link where a move is expected."""
_OPPOSITE = (1, 0, 3, 2, 7, 6, 5, 4)


class Passages(NamedTuple):
    """The rules as one search meets them. A backward search takes each link from its target."""

    exits: Grid
    """Four for each tile, or empty if all are open."""
    is_hexagonal: bool
    is_backward: bool
    pays_on_leaving: bool
    """Whether the search pays for the tile that it leaves: the one that a mover enters."""
    link_starts: Tiles
    """In order."""
    link_ends: Tiles
    link_costs: Field
    link_box: tuple[int, int, int, int]
    """The top, left, bottom and right of `link_starts`."""
    arrivals: Field
    """The search writes here the value that each link last gave to its end."""


@helper
def open_moves(terrain: Terrain, passages: Passages, tile: int) -> int:
    """As bits, the moves from `tile` that stay in the map and that the exits allow."""
    moves, exits = signed(terrain.inward[unsigned(tile)]), passages.exits
    if not len(exits):
        return moves
    for move in range(terrain.move_count):
        if moves >> move & 1:
            source, way = tile, move
            if passages.is_backward:
                source, way = tile + offset(move, terrain.width), _OPPOSITE[move]
            right = COL_STEP[way]
            if passages.is_hexagonal and not right:  # The next row is shifted by half a tile.
                right = 1 - 2 * (row_and_col(source, terrain.width)[0] & 1)
            at = 4 * source
            flags = exits[at] != 0, exits[at + 1] != 0, exits[at + 2] != 0, exits[at + 3] != 0
            moves ^= (not may_leave(flags, ROW_STEP[way], right)) << move
    return moves


@helper
def run_of(tiles: Tiles, tile: int) -> tuple[int, int]:
    """From where to where `tile` stands in `tiles`, which are in order."""
    first, last = 0, len(tiles)
    while first < last:
        middle = (first + last) >> 1
        first, last = (middle + 1, last) if tiles[unsigned(middle)] < tile else (first, middle)
    while last < len(tiles) and tiles[unsigned(last)] == tile:
        last += 1
    return first, last
