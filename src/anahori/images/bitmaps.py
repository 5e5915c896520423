"""Measuring and dilating masks of pixels."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Mask = NDArray[np.bool_]
_SAMPLE_POSITIONS = np.arange(48) * 0.6180339887 % 1
"""From 0 to 1. Steps of the golden ratio spread evenly, and never match a maze's own period."""
_NARROW = 0.12  # The share of the floor that may be narrower than its corridors.
_SCAN_LINES = 32


def corridor_width(floor: Mask) -> int:
    """The width of the corridors: a low percentile of the spans of floor from wall to wall."""
    spans = []
    for lines in (floor, floor.T):
        some = lines[np.unique((_SAMPLE_POSITIONS * len(lines)).astype(np.intp))]
        rows, cols = np.nonzero(some[:, 1:] != some[:, :-1])
        walled = (rows[1:] == rows[:-1]) & some[rows[1:], cols[1:]]
        spans.append(np.diff(cols)[walled])
    lengths = np.sort(np.concatenate(spans))
    if len(lengths) == 0:
        return int(min(floor.shape))
    # Each span is weighted by its length, so that specks count for little.
    pixels = lengths.cumsum()
    return int(lengths[np.searchsorted(pixels, _NARROW * pixels[-1])])


def are_thin(lines: Mask) -> bool:
    """Whether `lines` are at most half as wide as the gaps between them."""
    return 2 * corridor_width(lines) <= corridor_width(~lines)


def dilated(mask: Mask, radius: int) -> Mask:
    """`mask` dilated by a square that reaches `radius` pixels each way."""
    for _ in range(2):  # Down the columns, and then along the rows.
        reach = min(radius, len(mask))
        wide = np.zeros_like(mask, shape=(len(mask) + 2 * reach, mask.shape[1]))
        wide[reach : reach + len(mask)] = mask
        shift = 1
        while spare := len(wide) - len(mask):  # Each pass doubles the stretch that a pixel sums up.
            shift = min(shift, spare)
            wide, shift = wide[shift:] | wide[:-shift], 2 * shift
        mask = wide.T
    return mask


def closed(mask: Mask, radius: int) -> Mask:
    """`mask` with its gaps of up to 2 × `radius` pixels filled."""
    return ~dilated(~dilated(mask, radius), radius)


def opened(mask: Mask, radius: int) -> Mask:
    """`mask` without its parts that are 2 × `radius` pixels wide or less."""
    return dilated(~dilated(~mask, radius), radius)


def edge_length(mask: Mask) -> int:
    """How many pairs of neighbours have one pixel in `mask` and one outside."""
    return sum(int(np.count_nonzero(np.diff(mask, axis=axis))) for axis in (0, 1))


def scan_lines(pixels: NDArray[Any]) -> list[NDArray[Any]]:
    """Some rows of `pixels`, and some columns, each evenly spread."""
    return [lines[:: len(lines) // _SCAN_LINES + 1] for lines in (pixels, pixels.T)]


def is_clear_between(floor: Mask, first: ArrayLike, second: ArrayLike) -> bool:
    """Whether the straight line from one pixel to another is all `floor`."""
    ends = np.array([first, second])
    line = np.linspace(ends[0], ends[1], np.ptp(ends, axis=0).max() + 1).round().astype(int)
    return bool(floor[tuple(line.T)].all())


def positions(mask: Mask) -> NDArray[np.int64]:
    """What `np.argwhere` gives, but many times faster."""
    return np.stack(np.divmod(np.flatnonzero(mask), mask.shape[1]), axis=1)


def shrunk(floor: Mask, factor: int) -> Mask:
    """A pixel for each whole block of `factor`², which is floor only if all of the block is."""
    height, width = (side // factor for side in floor.shape)
    rows = np.logical_and.reduce(floor[: height * factor].reshape(height, factor, -1), axis=1)
    blocks = np.ones((height, width), np.bool_)
    for col in range(factor):
        blocks &= rows[:, col : width * factor : factor]
    return blocks


def nearest(mask: Mask, position: tuple[int, int]) -> tuple[int, int]:
    """The pixel of `mask`, which is not empty, that is about the nearest to `position`."""
    (row, col), reach = position, 1
    while True:
        top, left = max(row - reach, 0), max(col - reach, 0)
        found = np.argwhere(mask[top : row + reach + 1, left : col + reach + 1])
        found += top, left
        if len(found) or reach > max(mask.shape):
            row, col = found[np.square(found - position).sum(axis=1).argmin()].tolist()
            return row, col
        reach *= 2
