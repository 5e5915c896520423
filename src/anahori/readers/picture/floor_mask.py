"""The floor of a pictured maze, made so that no route leaves it or leaks through a wall."""

import math

import numpy as np

from ...images.bitmaps import Mask, closed
from ...images.boxes import square
from ...model.maze import Floor
from ...search.components import Components
from .marks import Mark
from .outline import Outline


def floor_of(outline: Outline, ink: Mask, marks: list[Mark], *, is_blurred: bool) -> Floor:
    """The floor inside the outer wall, and a square of floor outside each opening.

    The squares are kept apart, so that no route goes round the outside.
    """
    floor = np.zeros(ink.shape, np.bool_)
    for opening in outline.openings:
        others = [other.middle for other in outline.openings if other is not opening]
        apart = np.abs(np.subtract(others or np.inf, opening.middle)).max(axis=-1).min()
        reach = int(min(outline.reach(opening), (apart - 2) / 2))
        step = square(opening.middle, reach)
        floor[step] = ~ink[step]
    np.copyto(floor[outline.box], outline.floor, where=outline.inside)
    # Narrow gaps may be the only way to an end, such as those in the outline of a mark.
    spared = [square(mark.position, math.isqrt(mark.area) + 2) for mark in marks]
    spared += [square(opening.middle, len(opening.tiles)) for opening in outline.openings]
    kept = [floor[box].copy() for box in spared]
    if is_blurred and outline.corridor >= 10:  # Close cracks, where a line fades or falls short.
        floor &= ~closed(~floor, 1 + outline.corridor // 30)
    for box, tiles in zip(spared, kept, strict=True):
        floor[box] = tiles
    if outline.corridor >= 6:  # Below that, a pixel may well be a whole tile.
        _join_corners(floor, outline.corridor)
    return floor


def _join_corners(floor: Floor, corridor: int) -> None:
    """Thicken long walls where pixels meet only at a corner, as a diagonal step could pass."""
    changes = floor[:, 1:] != floor[:, :-1]
    crossed = changes[1:] & changes[:-1] & (floor[1:, 1:] != floor[:-1, 1:])
    if crossed.any():
        walls = Components(~floor, corners=True)
        long = walls.mask(walls.extents > 2 * corridor)
        crossed &= long[1:, 1:] | long[:-1, 1:]
        floor[:-1, :-1] &= ~crossed
        floor[:-1, 1:] &= ~crossed
