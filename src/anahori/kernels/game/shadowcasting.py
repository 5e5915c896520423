"""Symmetric shadowcasting.

Each quarter of the view is scanned line by line, as wedges of light that opaque tiles split. A
clear tile is seen if its centre is in a wedge, which makes sight mutual; an opaque one, if a wedge
touches it. Slopes are fractions of whole numbers, so nothing is rounded.

Source: Albert Ford, "Symmetric Shadowcasting".
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..grid import Grid
from ..runtime.intrinsics import signed
from ..runtime.jit import helper, kernel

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
            tile = view.origin + depth * view.forward + side * view.sideways
            is_clear = floor[tile] != 0 and opaque[tile] == 0
            has_centre = side * low[1] >= depth * low[0] and side * high[1] <= depth * high[0]
            is_lit = has_centre or not is_clear
            if is_clear and side and not has_gaps:
                # Light comes here from the tile before, or on the diagonal beside that one.
                before, beside = tile - view.forward, tile - np.sign(side) * view.sideways
                if (not floor[before] or opaque[before]) and (not floor[beside] or opaque[beside]):
                    is_clear = is_lit = False
            if is_lit and depth**2 + side**2 <= radius**2:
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
        _scan(floor, opaque, view, whole, radius, has_gaps, seen, signed(-1))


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
            if _scan(floor, opaque, view, wedge, np.inf, has_gaps, nothing, tile):
                return True
    return origin == target
