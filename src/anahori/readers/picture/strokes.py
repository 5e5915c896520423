"""Picking the strokes that are drawn like walls out of a watermark or the ruling of paper."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...images.bitmaps import Mask, corridor_width, dilated, positions

Points = NDArray[np.float64]

_SEEDS = 3000  # Strokes are looked for through so many pixels,
_ANGLES = np.linspace(0, np.pi, 90, endpoint=False)  # in these directions.
_PLACES = 7  # A stroke's width is measured at so many places,
_SHOWING = 3  # of which so many must be a wall's. Other strokes may cover the rest.
_THINNEST, _THICKEST = 0.6, 1.2  # In walls.
_OFF_CENTRE = 1 / 6  # In walls.
_CELL = 0.9  # In corridors. A wall has so much room on each side.
_TURNS = np.radians(np.linspace(-4, 4, 17))  # A short stroke gives its direction no better.
_SAMPLES = 48  # Along a line that may be ruled.
_RULED = 2.5  # In corridors. More than this shows of a ruled line.
_USUAL = 0.25  # The quantile of all widths that stands for that of a ruling.
_ALIKE = 1  # In pixels. A ruled line is so near to that.


class _Strokes(NamedTuple):
    ends: Points
    angles: Points
    widths: Points

    @property
    def places(self) -> Points:
        """Points that are spread along each stroke."""
        return np.linspace(self.ends[:, 0], self.ends[:, 1], _PLACES + 2, axis=1)[:, 1:-1, None]

    @property
    def slants(self) -> Points:
        """What turns a width along a row or a column of pixels into one across each stroke."""
        return np.asarray(np.abs(_steps(self.angles)).max(axis=(1, 2, 3)))

    def only(self, chosen: Mask) -> "_Strokes":
        return _Strokes(*(part[chosen] for part in self))

    def lie_in(self, mask: Mask) -> Mask:
        return np.asarray(mask[_pixels(self.places, mask)].all(axis=(1, 2)))

    def drawn(self, like: Mask) -> Mask:
        lines, steps = np.zeros_like(like), int(np.ptp(self.ends, axis=1).max(initial=0)) + 2
        lines[_pixels(np.linspace(self.ends[:, 0], self.ends[:, 1], steps), lines)] = True
        return lines


def wall_strokes(pale: Mask, walls: Mask, allowed: Mask, rim: int, corridor: int) -> Mask:
    """A line of one pixel along each stroke of `pale` that is drawn like one of `walls`.

    Such a stroke is straight, runs from wall to wall where one is `allowed`, is as thick as they
    are, has a cell on each side, and is more than a part of a ruled line. Smoothing shades `rim`
    pixels round a wall.
    """
    rims, thickness = dilated(walls, rim), corridor_width(walls)
    bare = pale & ~rims
    seeds = positions(bare & dilated(walls, corridor))
    strokes = _straight_strokes(seeds[:: len(seeds) // _SEEDS + 1], pale, rims, thickness)
    if not len(widths := strokes.widths):
        return np.zeros_like(pale)
    usual_width = np.quantile(widths, _USUAL)
    is_as_thick = widths >= _THINNEST * thickness * strokes.slants
    is_as_thick &= widths <= _THICKEST * thickness + rim / 2
    strokes = strokes.only(is_as_thick & strokes.lie_in(allowed))
    room = _reach(~walls, strokes.places, strokes.angles + np.pi / 2).min(axis=(1, 2))
    strokes = strokes.only(room >= _CELL * corridor * strokes.slants)
    alike = strokes.only(np.abs(strokes.widths - usual_width) <= _ALIKE)
    ruled = alike.only(_lengths_shown(alike, pale, bare) > _RULED * corridor).drawn(pale)
    # Many strokes are found on each line, and those that lie askew do not follow it far.
    return strokes.only(~strokes.lie_in(dilated(ruled, thickness // 2 + 1))).drawn(pale)


def _straight_strokes(seeds: NDArray[np.int64], pale: Mask, rims: Mask, thickness: int) -> _Strokes:
    """The strokes through `seeds` that run down the middle of a line, and end in `rims`."""
    ends = _ends(pale & ~rims, seeds[:, None, None].astype(np.float64), _ANGLES)
    seed, turn = np.nonzero(rims[_pixels(ends, rims)].all(axis=2))
    strokes = _Strokes(ends[seed, turn], _ANGLES[turn, None], np.ones(len(seed)))
    halves = _reach(pale, strokes.places, strokes.angles + np.pi / 2)
    is_centred = np.ptp(halves, axis=2) <= 1 + _OFF_CENTRE * thickness
    # Where other lines cross, a stroke seems wider than it is.
    widths = np.sort(np.where(is_centred, halves.sum(axis=2) - 1, np.inf))[:, _SHOWING - 1]
    return strokes._replace(widths=widths).only(np.isfinite(widths))


def _lengths_shown(strokes: _Strokes, pale: Mask, bare: Mask) -> Points:
    """How much is `bare` of the line that each stroke is part of, which may pass under walls."""
    middles = strokes.ends.mean(axis=1)[:, None, None]
    one, other = np.moveaxis(_ends(dilated(pale, 1), middles, strokes.angles + _TURNS), 2, 0)
    shares = bare[_pixels(np.linspace(one, other, _SAMPLES), bare)].mean(axis=0)
    return np.asarray((shares * np.linalg.norm(one - other, axis=2)).max(axis=1))


def _pixels(points: Points, mask: Mask) -> tuple[NDArray[np.intp], ...]:
    """The index of the nearest pixel of `mask` to each of `points`."""
    nearest = (points + 0.5).astype(np.intp).clip(0, np.subtract(mask.shape, 1))
    return tuple(np.moveaxis(nearest, -1, 0))


def _steps(angles: Points) -> Points:
    """For each of `angles`, a step of one pixel forwards and one backwards."""
    forwards = np.stack([np.sin(angles), np.cos(angles)], axis=-1)
    return np.stack([forwards, -forwards], axis=-2)


def _ends(mask: Mask, origins: Points, angles: Points) -> Points:
    """The two points at which each line through `origins` has left `mask`."""
    return origins + _reach(mask, origins, angles)[..., None] * _steps(angles)


def _reach(mask: Mask, origins: Points, angles: Points) -> NDArray[np.intp]:
    """How many steps lead out of `mask`, both ways along each line through `origins`."""
    points, steps = np.broadcast_arrays(origins + 1, _steps(angles))
    shape, points, steps = points.shape[:-1], points.reshape(-1, 2), steps.reshape(-1, 2)
    padded, going = np.pad(mask, 1), np.arange(len(points))
    counts = np.zeros(len(points), np.intp)
    while len(going):
        counts[going] += 1
        points = points + steps
        is_inside = padded[_pixels(points, padded)]
        going, points, steps = going[is_inside], points[is_inside], steps[is_inside]
    return counts.reshape(shape)
