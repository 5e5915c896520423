"""From a photo to a clean drawing of its maze. These stages need OpenCV.

`page` finds the maze in a small copy of the photo. `lighting` then evens out that part of it.
"""

import numpy as np
from PIL import Image

from ....images.bitmaps import Mask, dilated
from ....search.components import Components
from ..clean_picture import CleanPicture
from ..hues import VIVID
from ..strokes import RIM
from ..threshold import Bytes, Threshold
from .lighting import balanced, evened, false_colour
from .objects import objects
from .page import find_maze, find_page, strays

_SURVEY_SIDE = 1100  # The maze is looked for in a copy of at most this many pixels a side.
_SHARE = 0.64
"""Shake and glare weaken walls, so the threshold lies nearer to the paper than to the ink."""
_BARE = 190  # Once the light is evened, what is paler than this is bare paper.
_CORRIDOR, _WALL = 14, 2.5
"""A photo is reduced while its corridors and walls keep this many pixels."""
_PATCH = 10  # A corridor is so many times the least radius of a mark.


def cleaned(photo: Image.Image, dark: bool | None) -> CleanPicture:
    """The maze in `photo`, as black walls on white paper. `dark` says which the walls are."""
    photo = photo.convert("RGB") if photo.mode != "RGB" else photo
    coarse = -(-max(photo.size) // _SURVEY_SIDE)
    region = find_maze(np.asarray(photo.reduce(coarse).convert("L")), dark)
    region = region.moved(coarse, (0, 0))

    factor = max(1, int(min(region.corridor / _CORRIDOR, max(region.wall, coarse) / _WALL)))
    left, top = map(int, np.maximum(region.hull.min(axis=0) - region.margin, 0))
    right, bottom = map(int, np.minimum(region.hull.max(axis=0) + region.margin, photo.size))
    pixels = np.asarray(photo.reduce(factor, (left, top, right, bottom)))
    region = region.moved(1 / factor, (left, top))
    grey, with_cracks, masks = evened(pixels, region)
    masks = masks._replace(hidden=masks.hidden | (covered := objects(pixels, region)))
    page = find_page(pixels, region)
    grey[strays(grey < _BARE, page, region)] = 255
    image = Image.fromarray(balanced(pixels, region))
    threshold = Threshold(grey, 0, 255, True, None, _SHARE)
    # Noise has colour too, and ink looks bolder at a shadow's edge, so a mark must be plainer.
    hues, radius = threshold.hues(image), round(region.corridor / _PATCH) + 1
    if (coloured := hues.widened().coloured(2 * VIVID, radius) if hues else None) is not None:
        coloured = coloured & ~false_colour(coloured, pixels, grey >= _BARE, region)
        patches = Components(coloured, corners=True)  # The tip of a pen is no mark.
        coloured &= ~patches.reaching(coloured & dilated(covered, radius))
        coloured &= ~strays(coloured, page, region)
        _free_marks(grey, with_cracks, coloured, region.corridor, radius)
        threshold = threshold._replace(coloured=coloured)
    return CleanPicture(image, threshold, (top, left), factor, masks, not region.is_dark)


def _free_marks(
    grey: Bytes, with_cracks: Bytes, coloured: Mask, corridor: float, reach: int
) -> None:
    """Undo in `grey` the closing of cracks within `reach` pixels of a mark.

    A mark that then touches no line, however pale, is wiped off with any outline that it has.
    """
    pieces = Components(ink := with_cracks < _BARE, corners=True)
    alone = pieces.mask(pieces.touching(ink & coloured) & (pieces.extents < corridor))
    near = dilated(coloured, reach) | dilated(alone, round(corridor / 4))
    np.maximum(grey, with_cracks, out=grey, where=near)  # The paler shade holds.
    grey[alone | (dilated(alone, 2 * RIM) & ~dilated(ink & ~alone, RIM))] = 255
