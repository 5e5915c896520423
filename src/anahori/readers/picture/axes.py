"""The part of a plot that shows a maze, as Matplotlib's `imshow` draws it on a white page."""

import numpy as np
from PIL import Image

from ...images.bands import array_of
from ...images.bitmaps import Mask, corridor_width
from ...images.boxes import Box, box_of
from ...search.components import Components
from ..openings import rim
from .outer_wall import SMALLEST_TILE, UNEVEN

_WHITE, _INK = 245, 170
"""The margin of a plot is lighter than the first, and a blurred axis darker than the second."""
_FRAME = 0.93  # The share of the box that a frame's side spans.
_WITHIN = 0.9  # The least share of the dark pixels that a plot's box holds.
_DARK_RIM = 0.1  # The most of that box's rim that is dark.
_AXIS = 3  # A tile is at least so many times as wide as an axis.
_FEWEST_TILES = 3


def inside_axes(image: Image.Image) -> Box | None:
    """The box that a plot of square tiles fills, if the picture is one."""
    if np.asarray(image.crop((0, 0, 1, 1)).convert("L")).min() < _WHITE:
        return None
    dark = (grey := array_of(image.convert("L"))) < _INK
    tile, wider = sorted((corridor_width(dark), corridor_width(~dark)))
    if not dark.any() or tile < SMALLEST_TILE or wider > UNEVEN * tile:
        return None
    return _in_frame(dark, tile) or _tinted(grey < _WHITE, dark)


def _tinted(tinted: Mask, dark: Mask) -> Box | None:
    """A box without white, whose light outer wall would otherwise be one with the page."""
    pieces = Components(tinted, corners=False)
    box = box_of(pieces.boxes[[pieces.areas.argmax()]])
    has_it_all = np.count_nonzero(dark[box]) > _WITHIN * np.count_nonzero(dark)
    return box if tinted[box].all() and has_it_all and rim(dark[box]).mean() < _DARK_RIM else None


def _in_frame(dark: Mask, tile: int) -> Box | None:
    """The box in a thin frame, which would shut the openings or stand in for a light outer wall."""
    pieces = Components(dark, corners=True)
    box = box_of(pieces.boxes[[largest := pieces.extents.argmax()]])
    # The ticks stand out from the frame, so its sides fall short of the box.
    rows, cols = (np.flatnonzero(dark[box].mean(axis) > _FRAME) for axis in (1, 0))
    if min(len(rows), len(cols)) < 2:
        return None
    top, bottom = box[0].start + rows[[0, -1]]
    left, right = box[1].start + cols[[0, -1]]
    framed = dark[top : bottom + 1, left : right + 1]
    ticks = pieces.mask_of(largest)
    ticks[top : bottom + 1, left : right + 1] = False
    if np.count_nonzero(ticks) > sum(framed.shape):
        return None
    sides = (side[: tile + 1] for side in (framed, framed[::-1], framed.T, framed.T[::-1]))
    line = min(int(side.cumprod(axis=0).sum(axis=0).min()) for side in sides)
    if not 0 < _AXIS * line <= tile or min(framed.shape) < _FEWEST_TILES * tile:
        return None
    inset = line + 1
    return np.s_[top + inset : bottom + 1 - inset, left + inset : right + 1 - inset]
