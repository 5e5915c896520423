"""Picking the strokes that are drawn like walls out of a watermark or the ruling of paper."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...images.bitmaps import Mask, corridor_width, dilated, opened, positions
from ...kernels.image.pixels import clearance

Points = NDArray[np.float64]

_BATCH = 1000  # So many seeds are followed at a time, which bounds the memory.
_SEEDS = 6  # Strokes are looked for through so many pixels in the width of a corridor,
_ANGLES = np.linspace(0, np.pi, 90, endpoint=False)  # in these directions.
_PLACES = 7  # A stroke's width is measured at so many places,
_SHOWING = 3  # of which so many must be a wall's where ruled lines may cover the rest.
_THINNEST, _THICKEST = 0.4, 1.2  # In walls.
_THINNEST_IF_BLURRED = 0.6  # Blur widens a ruled line.
RIM = 2  # The pixels that smoothing shades round a wall. Blur shades more.
_OFF_CENTRE = 1 / 6  # In walls.
_CELL = 0.9  # In corridors. A wall has so much room on each side.
_TURNS = np.radians(np.linspace(-4, 4, 17))  # A short stroke gives its direction no better.
_SAMPLES = 48  # Along a line that may be ruled.
_FARTHEST = 10  # In corridors. No line is followed farther.
_RULED = 2.5  # In corridors. More than this shows of a ruled line.
USUAL = 0.25  # The quantile of all widths that stands for that of a ruling.
_ALIKE = 1  # In pixels. A ruled line is so near to that.


class Strokes(NamedTuple):
    """Straight lines, each with its two ends."""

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

    def only(self, chosen: Mask) -> "Strokes":
        return Strokes(*(part[chosen] for part in self))

    def lie_in(self, mask: Mask) -> Mask:
        return np.asarray(mask[_pixels(self.places, mask)].all(axis=(1, 2)))

    def drawn(self, like: Mask) -> Mask:
        lines, steps = np.zeros_like(like), int(np.ptp(self.ends, axis=1).max(initial=0)) + 2
        lines[_pixels(np.linspace(self.ends[:, 0], self.ends[:, 1], steps), lines)] = True
        return lines


def strokes_in_ruling(pale: Mask, walls: Mask, rim: int, corridor: int) -> Strokes:
    """The strokes of `pale` that are drawn like `walls`, whose shade reaches `rim` pixels."""
    return _wall_strokes(pale, walls, rim, corridor, 1, lambda _, widths: widths[:, _SHOWING - 1])


def strokes_in_watermark(
    pale: Mask, dark: Mask, walls: Mask, rim: int, corridor: int, thicker: int
) -> Strokes:
    """The same among letters. A `dark` stroke need only show somewhere."""

    def width_of(strokes: Strokes, widths: Points) -> Points:
        is_dark = dark[_pixels(strokes.places, dark)].mean(axis=(1, 2)) > 0.5
        return np.where(is_dark, widths[:, 0], widths[:, -1])

    return _wall_strokes(pale, walls, rim, corridor, thicker, width_of)


def _wall_strokes(
    pale: Mask,
    walls: Mask,
    rim: int,
    corridor: int,
    thicker: int,
    width_of: Callable[[Strokes, Points], Points],
) -> Strokes:
    """The strokes that lead straight from a wall across a cell, and have a cell on each side.

    They are up to `thicker` times as thick as the walls, and more than a stretch of a ruled line.
    `width_of` picks a stroke's width from those at its places, which come in rising order.
    """
    rims, thickness = dilated(walls, rim), corridor_width(walls)
    bare, thickest = pale & ~rims, thicker * thickness
    thin = bare & dilated(walls, corridor) & ~opened(bare, thickest + rim)
    seeds, found = _seeds(thin, corridor // _SEEDS + 1), []
    for batch in np.array_split(seeds, len(seeds) // _BATCH + 1):
        strokes = _from_walls(batch, bare, rims, corridor)
        widths = width_of(strokes, _widths(strokes, pale, thickest))
        found.append(strokes._replace(widths=widths).only(widths < 2 * thickest + 4 * _ALIKE + 1))
    strokes = Strokes(*map(np.concatenate, zip(*found, strict=True)))
    if not len(widths := strokes.widths):
        return strokes
    usual_width = np.quantile(widths, USUAL)
    thinnest = _THINNEST_IF_BLURRED if rim > RIM else _THINNEST
    is_as_thick = widths >= thinnest * thickness * strokes.slants
    strokes = strokes.only(is_as_thick & (widths <= _THICKEST * thickest + rim / 2))
    room = _reach(~walls, strokes.places, strokes.angles + np.pi / 2, corridor).min(axis=(1, 2))
    strokes = strokes.only(room >= _CELL * corridor * strokes.slants)
    alike = strokes.only(np.abs(strokes.widths - usual_width) <= _ALIKE)
    ruled = alike.only(_lengths_shown(alike, pale, bare, corridor) > _RULED * corridor).drawn(pale)
    # Many strokes are found on each line, and those that lie askew do not follow it far.
    return strokes.only(~strokes.lie_in(dilated(ruled, thickness // 2 + 1)))


def _seeds(lines: Mask, side: int) -> NDArray[np.int64]:
    """In each block of that `side`, the pixel that lies deepest in `lines`."""
    pixels = positions(lines)
    pixels = pixels[np.argsort(clearance(lines)[lines])[::-1]]
    blocks = pixels // side @ (lines.shape[1], 1)
    return np.asarray(pixels[np.unique(blocks, return_index=True)[1]])


def _from_walls(seeds: NDArray[np.int64], bare: Mask, rims: Mask, corridor: int) -> Strokes:
    """The lines through `seeds` that end in `rims` both ways, or one way if they span a cell."""
    ends = _ends(bare, seeds[:, None, None].astype(np.float64), _ANGLES, _FARTHEST * corridor)
    on_walls = rims[_pixels(ends, rims)]
    is_long = np.linalg.norm(ends[:, :, 0] - ends[:, :, 1], axis=2) > _CELL * corridor
    seed, turn = np.nonzero(on_walls.all(axis=2) | (on_walls.any(axis=2) & is_long))
    return Strokes(ends[seed, turn], _ANGLES[turn, None], np.ones(len(seed)))


def _widths(strokes: Strokes, pale: Mask, thickest: int) -> Points:
    """The width of the line at each place, or infinity where the stroke is off its middle."""
    halves = _reach(pale, strokes.places, strokes.angles + np.pi / 2, thickest + 2 * _ALIKE + 1)
    is_centred = np.ptp(halves, axis=2) <= 1 + _OFF_CENTRE * thickest
    return np.sort(np.where(is_centred, halves.sum(axis=2) - 1, np.inf))


def _lengths_shown(strokes: Strokes, pale: Mask, bare: Mask, corridor: int) -> Points:
    """How much is `bare` of the line that each stroke is part of, which may pass under walls."""
    middles = strokes.ends.mean(axis=1)[:, None, None]
    ends = _ends(dilated(pale, 1), middles, strokes.angles + _TURNS, _FARTHEST * corridor)
    one, other = np.moveaxis(ends, 2, 0)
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


def _ends(mask: Mask, origins: Points, angles: Points, most: int) -> Points:
    """The two points at which each line through `origins` has left `mask`."""
    return origins + _reach(mask, origins, angles, most)[..., None] * _steps(angles)


def _reach(mask: Mask, origins: Points, angles: Points, most: int) -> NDArray[np.intp]:
    """How many steps, up to `most`, lead out of `mask` both ways from each of `origins`."""
    points, steps = np.broadcast_arrays(origins + 1, _steps(angles))
    shape, points, steps = points.shape[:-1], points.reshape(-1, 2), steps.reshape(-1, 2)
    padded, going = np.pad(mask, 1), np.arange(len(points))
    counts = np.zeros(len(points), np.intp)
    for _ in range(most):
        counts[going] += 1
        points = points + steps
        is_inside = padded[_pixels(points, padded)]
        going, points, steps = going[is_inside], points[is_inside], steps[is_inside]
        if not len(going):
            break
    return counts.reshape(shape)
