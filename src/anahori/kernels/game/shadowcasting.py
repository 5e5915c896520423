"""Symmetric shadowcasting.

Each quarter of the view is scanned line by line, as wedges of light that opaque tiles split. A
clear tile is seen if its centre is in a wedge, which makes sight mutual; an opaque one, if a wedge
touches it. Slopes are fractions of whole numbers, so nothing is rounded.

Hexagons are scanned in the same way, in six parts.

Source: Albert Ford, "Symmetric Shadowcasting".
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grid import Grid
from ..runtime.intrinsics import signed
from ..runtime.jit import helper, kernel
from .terrain import NO_TILE

Slope = tuple[int, int]
"""Sideways over forward."""


class View(NamedTuple):
    """One quarter of the view. A tile in it is `origin + depth * forward + side * sideways`."""

    origin: int
    forward: int
    sideways: int
    depths: int
    first_side: int
    last_side: int


class Sixth(NamedTuple):
    """Where a `View` of hexagons lies. Its pairs are axial: a row, and col - row // 2."""

    origin: tuple[int, int]
    forward: tuple[int, int]
    sideways: tuple[int, int]
    height: int
    width: int


_AROUND = (0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)


@helper
def _sixth(sixth: int, height: int, width: int, row: int, col: int) -> Sixth:
    return Sixth((row, col - row // 2), _AROUND[sixth], _AROUND[(sixth + 2) % 6], height, width)


@helper
def _hexagon(sixth: Sixth, depth: int, side: int) -> int:
    """The tile at that place, or `NO_TILE` beyond the map's edge."""
    row = sixth.origin[0] + depth * sixth.forward[0] + side * sixth.sideways[0]
    col = sixth.origin[1] + depth * sixth.forward[1] + side * sixth.sideways[1] + row // 2
    is_inside = 0 <= row < sixth.height and 0 <= col < sixth.width
    return row * sixth.width + col if is_inside else NO_TILE


@helper
def _quarter(quarter: int, height: int, width: int, row: int, col: int) -> View:
    """Up, down, left or right, as far as the edges of the map."""
    origin = row * width + col
    if quarter < 2:
        forward, depths = (width, height - 1 - row) if quarter else (-width, row)
        return View(origin, forward, 1, depths, -col, width - 1 - col)
    forward, depths = (1, width - 1 - col) if quarter == 3 else (-1, col)
    return View(origin, forward, width, depths, -row, height - 1 - row)


@kernel
def _scan(
    floor: Grid,
    opaque: Grid,
    view: View,
    sixth: Sixth | None,
    wedge: tuple[Slope, Slope],
    radius: float,
    has_gaps: bool,
    seen: NDArray[np.bool_],
    target: int,
) -> bool:
    """Mark what is seen in `wedge`, unless `seen` is empty. Returns whether `target` is seen."""
    wedges = [(signed(1), wedge[0], wedge[1])]
    while wedges:
        depth, low, high = wedges.pop()
        if depth > view.depths or depth > radius:
            continue
        # The tiles under the wedge's edges. An edge between two tiles takes the inner one.
        first = max(view.first_side, (2 * depth * low[0] + low[1]) // (2 * low[1]))
        last = min(view.last_side, -((high[1] - 2 * depth * high[0]) // (2 * high[1])))
        was_clear = False
        for side in range(first, last + 1):
            if sixth is None:
                tile = view.origin + depth * view.forward + side * view.sideways
                is_in_range = depth**2 + side**2 <= radius**2
                is_clear = floor[tile] != 0 and opaque[tile] == 0
            else:
                tile = _hexagon(sixth, depth, side)
                is_in_range = tile != NO_TILE
                is_clear = is_in_range and floor[tile] != 0 and opaque[tile] == 0
            has_centre = side * low[1] >= depth * low[0] and side * high[1] <= depth * high[0]
            is_lit = has_centre or not is_clear
            if is_clear and side and not has_gaps:
                # Light comes here from the tile before, or on the diagonal beside that one.
                before, beside = tile - view.forward, tile - np.sign(side) * view.sideways
                if (not floor[before] or opaque[before]) and (not floor[beside] or opaque[beside]):
                    is_clear = is_lit = False
            if is_lit and is_in_range:
                if tile == target:
                    return True
                if len(seen):
                    seen[tile] = True
            edge = 2 * side - 1, 2 * depth
            if was_clear and not is_clear:
                wedges.append((depth + 1, low, edge))
            elif is_clear and not was_clear and side > first:
                low = edge
            was_clear = is_clear
        if was_clear:
            wedges.append((depth + 1, low, high))
    return False


@kernel
def field_of_view(
    floor: Grid,
    opaque: Grid,
    width: int,
    row: int,
    col: int,
    radius: float,
    has_gaps: bool,
    seen: NDArray[np.bool_],
) -> None:
    """Mark in `seen` the tiles that are seen from one.

    With `has_gaps`, light passes between two opaque tiles that meet at a corner.
    """
    seen[row * width + col] = True
    whole = (signed(-1), signed(1)), (signed(1), signed(1))
    for quarter in range(4):
        view = _quarter(quarter, len(floor) // width, width, row, col)
        _scan(floor, opaque, view, None, whole, radius, has_gaps, seen, signed(-1))


@kernel
def line_of_sight(
    floor: Grid,
    opaque: Grid,
    width: int,
    origin: tuple[int, int],
    target: tuple[int, int],
    has_gaps: bool,
) -> bool:
    """Whether `field_of_view` would mark `target`. It scans only the wedge that holds that tile."""
    down, right = target[0] - origin[0], target[1] - origin[1]
    tile, nothing = target[0] * width + target[1], np.empty(0, np.bool_)
    for quarter, (depth, side) in enumerate(
        ((-down, right), (down, right), (-right, down), (right, down))
    ):
        if depth and abs(side) <= depth:
            whole = _quarter(quarter, len(floor) // width, width, *origin)
            view = View(
                whole.origin,
                whole.forward,
                whole.sideways,
                depth,
                whole.first_side,
                whole.last_side,
            )
            low, high = max(2 * side - 1, -2 * depth), min(2 * side + 1, 2 * depth)
            wedge = (low, 2 * depth), (high, 2 * depth)
            if _scan(floor, opaque, view, None, wedge, np.inf, has_gaps, nothing, tile):
                return True
    return origin == target


@kernel
def view_of_hexagons(
    floor: Grid,
    opaque: Grid,
    width: int,
    origin: tuple[int, int],
    radius: float,
    seen: NDArray[np.bool_],
) -> None:
    """As `field_of_view`, with `radius` in steps."""
    seen[origin[0] * width + origin[1]], height = True, len(floor) // width
    view = View(signed(0), signed(0), signed(0), height + width, signed(0), height + width)
    whole = (signed(0), signed(1)), (signed(1), signed(1))
    for index in range(6):
        sixth = _sixth(index, height, width, *origin)
        _scan(floor, opaque, view, sixth, whole, radius, True, seen, signed(-1))


@kernel
def line_on_hexagons(
    floor: Grid, opaque: Grid, width: int, origin: tuple[int, int], target: tuple[int, int]
) -> bool:
    """Whether `view_of_hexagons` would mark `target`."""
    down, along = target[0] - origin[0], target[1] - target[0] // 2 - (origin[1] - origin[0] // 2)
    tile, nothing = target[0] * width + target[1], np.empty(0, np.bool_)
    for index in range(6):
        sixth = _sixth(index, len(floor) // width, width, *origin)
        depth = along * sixth.sideways[0] - down * sixth.sideways[1]
        side = down * sixth.forward[1] - along * sixth.forward[0]
        if depth and 0 <= side <= depth:
            view = View(signed(0), signed(0), signed(0), depth, signed(0), depth)
            wedge = (max(2 * side - 1, 0), 2 * depth), (min(2 * side + 1, 2 * depth), 2 * depth)
            if _scan(floor, opaque, view, sixth, wedge, np.inf, True, nothing, tile):
                return True
    return origin == target
