"""The pale walls that are too near to a wall or a mark to be told from its blurred rim.

Such a wall is known by its effect: unlike a rim, it parts the floor.
"""

import numpy as np

from ...images.bitmaps import Mask, closed, corridor_width, dilated
from .backgrounds import Scene
from .levels import count_parts
from .marks import Mark
from .outer_wall import SPECK, OuterWall
from .strokes import RIM

_MARK_RIM = 1 / 3  # The most contrast that a mark's rim has, or this share of a bolder mark's.
_OUTLINED = 0.9  # An outline touches this share of a mark. Walls leave the corners of a cell free.


def hidden_by_rims(scene: Scene, pale: Mask, grey: Mask) -> Mask:
    """In the maze's box, the cracks in walls that are `grey`, and the walls beside marks."""
    outer = scene.outer
    reach = min(scene.rim, (outer.corridor - 1) // SPECK)
    lines = _if_parting(grey[outer.box] & dilated(outer.walls, reach), outer)
    # A photo's colours are blurred more than its shades, so a mark's colour spreads over walls.
    # In a drawing, only a wall that is no thicker than the mark's rim can be lost.
    marks, is_photo = scene.reading.inner_marks, bool(scene.reading.picture.photo)
    if marks and (is_photo or corridor_width(outer.walls) <= RIM):
        for mark in marks:
            lines |= _if_parting(_beside(mark, pale if is_photo else grey, scene)[outer.box], outer)
    return lines


def _beside(mark: Mark, pale: Mask, scene: Scene) -> Mask:
    """What is `pale` round `mark` and no part of it. It may have been erased with the mark."""
    body = np.zeros_like(pale)
    body[tuple(mark.pixels.T)] = True
    near, edge = dilated(body, scene.outer.corridor // 2), dilated(body, 1) & ~body
    dark = edge & scene.darker(_MARK_RIM * max(1, scene.contrast(body)))
    if np.count_nonzero(dark) > _OUTLINED * np.count_nonzero(edge):
        return np.zeros_like(pale)
    body |= edge & ~dark
    if (coloured := scene.reading.threshold.coloured) is not None:
        body |= coloured
    return closed(pale & near & ~body, 1)


def _if_parting(lines: Mask, outer: OuterWall) -> Mask:
    """The floor under `lines` if they cut a part of the maze off, and else none."""
    if not (lines := lines & outer.floor).any():
        return lines
    before, after = (
        count_parts(floor, outer.corridor // SPECK) for floor in (outer.floor, outer.floor & ~lines)
    )
    return lines if after > before else np.zeros_like(lines)
