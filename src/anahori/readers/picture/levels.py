"""Choosing the threshold under which a blurred maze is the simplest.

Too pale a threshold breaks walls into pieces, and too dark a one cuts the floor into pieces.
"""

from itertools import groupby
from operator import itemgetter

import numpy as np

from ...images.bitmaps import Mask, corridor_width, dilated, scan_lines
from ...search.components import Components
from .outer_wall import SPECK
from .reading import Reading
from .threshold import VISIBLE, Threshold

_SHARES = 0.3, 0.4, 0.5, 0.6, 0.68, 0.76, 0.84
_SPECKS = 12
_FEWEST = 3  # A maze with two openings, or none, has three pieces. One with fewer is no likelier.
_BOLD_LINE = 0.7  # Lines that reach this share need no threshold of their own.
_STEADY = 3  # So many neighbouring thresholds must agree.


def is_perfect(floor: Mask, corridor: int) -> bool:
    """Whether one way joins any two places. A misread wall adds a loop or shuts a part off."""
    if count_parts(floor, corridor / 2) != 1:
        return False
    walls = Components(np.pad(~floor, 1, constant_values=True), corners=True)
    # A speck is no wall, but many of them are what is left of faint walls.
    return len(walls) <= _SPECKS and int(np.count_nonzero(walls.extents > corridor / 2)) == 1


def of_faint_lines(threshold: Threshold, dark: bool) -> Threshold | None:
    """`threshold` with the shade of most lines, if a frame or a caption has set a bolder one."""
    grey, (wall, floor) = threshold.grey, threshold.levels(dark)
    scan = np.concatenate(scan_lines(grey), axis=None)
    depths = (scan - floor) / (wall - floor)
    crossings = np.flatnonzero(np.diff((depths > VISIBLE).view(np.int8), prepend=0) > 0)
    usual = float(np.median(np.maximum.reduceat(depths, crossings))) if len(crossings) else 1
    if usual > _BOLD_LINE:
        return None
    level = floor + usual * (wall - floor)
    return threshold._replace(dark_level=level) if dark else threshold._replace(light_level=level)


def steadiest(reading: Reading) -> tuple[Threshold, bool]:
    """The threshold in the middle of a long range of them that leaves the maze few pieces.

    Also whether the range is long and no other threshold leaves fewer.
    """
    threshold, dark, photo = reading.threshold, reading.dark, reading.picture.photo
    box, area = np.s_[:, :], photo.maze if photo else np.ones_like(reading.ink)
    if reading.outer:
        box, area = reading.outer.box, dilated(reading.outer.inside, 1)
    part = threshold._replace(grey=np.ascontiguousarray(threshold.grey[box]))
    if threshold.coloured is not None:
        area = area & ~threshold.coloured[box]
    corridor = corridor_width(~(part.ink(dark) & area))
    counts = [
        count_pieces(part._replace(share=share).ink(dark) & area, corridor) for share in _SHARES
    ]
    ranges = [
        (max(count, _FEWEST), [share for _, share in group])
        for count, group in groupby(zip(counts, _SHARES, strict=True), itemgetter(0))
    ]
    count, shares = max(ranges, key=lambda each: len(each[1]) - 2 * each[0])
    is_steady = len(shares) >= _STEADY and count == min(ranges)[0]
    return threshold._replace(share=shares[len(shares) // 2]), is_steady


def count_parts(floor: Mask, side: float) -> int:
    """The number of pieces of `floor` that are larger than a square of `side`."""
    return int(np.count_nonzero(Components(floor, corners=False).areas > side**2))


def count_pieces(ink: Mask, corridor: int) -> int:
    walls = Components(ink, corners=True).extents > corridor / SPECK
    floor = np.pad(~ink, 1, constant_values=True)
    return int(np.count_nonzero(walls)) + count_parts(floor, corridor / SPECK)
