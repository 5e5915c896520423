"""The coloured things in a picture: marks for the ends, and longer strokes."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...images.bitmaps import Mask, are_thin, corridor_width, dilated, edge_length
from ...images.boxes import box_of, within
from ...model.maze import Position
from ...search.components import Components
from .erasing import erase_mark
from .hues import VIVID
from .locate import is_intricate
from .outer_wall import CRACK, OuterWall, central
from .threshold import Threshold

GREEN, RED = -1, 1
_MOST = 64  # Only so many of the largest coloured patches can be marks.
_STROKE, _STROKE_SHARE = 4, 1 / 8  # A line is longer than this, in corridors and in pictures.
_SCRAP = 1.3  # A patch is part of a line if it is at most so many times as wide.
_ONE_MARK = 0.7  # In corridors. Patches that are farther apart are two marks.
_REDDER = 1.15  # So many times its other channels make a colour red,
_GREENER = 1.07  # and so many times its red make it green.
_SMALLEST = 2.5  # In pixels. A patch with this side is no speck, however wide the corridors.
_PALE = 0.2  # The share of the contrast by which a pale line differs from the walls.
_PARTS, _WASHED_OUT_PARTS = 5, 3  # How far a mark's parts lie, in sides of the largest.
_THIN_LINE = 3  # A corridor is so many times as wide as a line that may break into scraps.


class Mark(NamedTuple):
    position: Position
    pixels: NDArray[np.int64]
    rank: int
    """`GREEN`, which starts, `RED`, which ends, or 0."""

    @property
    def area(self) -> int:
        return len(self.pixels)


def lift_marks(
    ink: Mask, image: Image.Image, threshold: Threshold, dark: bool
) -> tuple[list[Mark], bool]:
    """The marks, and whether there are coloured lines. Both are taken out of `ink`."""
    if threshold.coloured is None:
        return [], False
    corridor = corridor_width(~ink | threshold.coloured)
    patches = Components(threshold.coloured, corners=True)
    # Where the walls themselves are coloured, the corridors lie between colours.
    narrower = min(corridor, corridor_width(~(ink | threshold.coloured)))
    long = patches.extents > max(_STROKE * narrower, _STROKE_SHARE * min(ink.shape))
    is_mark = ~long & (patches.areas >= min(corridor / CRACK, _SMALLEST) ** 2)
    has_lines = False
    if long.any():
        strokes = patches.mask(long)
        if has_lines := not _are_walls(strokes & ink, ink):
            if _THIN_LINE * (width := corridor_width(strokes)) < corridor:
                long |= patches.areas < _SCRAP * width * patches.extents  # Scraps of the same line.
            _erase_lines(ink, patches.mask(long), threshold, dark)
            is_mark &= ~long
        else:
            is_mark &= ~patches.touching(_add_coloured_walls(ink, strokes) & threshold.coloured)

    sizable = np.flatnonzero(is_mark)
    marks: list[Mark] = []
    enclosed = np.zeros(len(patches), np.bool_)
    for patch in sizable[np.argsort(-patches.areas[sizable])[:_MOST]]:
        if enclosed[patch]:  # The inside of a letter on a mark.
            continue
        enclosed |= within(patches.boxes, box_of(patches.boxes[[patch]]))
        pixels = erase_mark(ink, image, patches.tiles(patch), corridor)
        if not len(pixels):
            continue
        mark = Mark(position := central(pixels), pixels, _rank(image, position))
        if not any(_is_part(mark, other, corridor) for other in marks):
            marks.append(mark)
    return marks, has_lines


def _add_coloured_walls(ink: Mask, strokes: Mask) -> Mask:
    """Add thin `strokes` to `ink`, which may lack the yellow ones. Returns all that they join."""
    if are_thin(strokes):
        ink |= strokes
    pieces = Components(ink, corners=True)
    return pieces.reaching(ink & strokes)


def _erase_lines(ink: Mask, lines: Mask, threshold: Threshold, dark: bool) -> None:
    """JPEG smears the colour of a pale line over walls, but they keep their shade, and stay."""
    wall, usual = threshold.levels(dark)[0], np.median(threshold.grey[lines])
    middle = (wall + usual) / 2
    is_pale = abs(usual - wall) > _PALE * (threshold.light_level - threshold.dark_level)
    ink &= ~lines | is_pale & (threshold.grey < middle if dark else threshold.grey > middle)
    if threshold.is_blurred:  # What is left only along the lines is their own dark fringe.
        pieces = Components(ink, corners=True)
        ink &= pieces.reaching(ink & ~dilated(lines, 1))


def with_pale_marks(image: Image.Image, threshold: Threshold, outer: OuterWall) -> Threshold | None:
    """`threshold` with a fainter test of colour, if just two patches in the maze then stand out."""
    if (hues := threshold.hues(image)) is None:
        return None
    pale = np.zeros(threshold.grey.shape, np.bool_)
    radius = max(1, outer.blur)
    pale[outer.box] = hues.patches(VIVID / 2, radius)[outer.box] & outer.inside
    patches = Components(pale, corners=True)
    areas = np.sort(np.append(patches.areas, [0, 0, 0]))[::-1]
    if areas[1] <= 2 * areas[2]:
        return None
    return threshold._replace(coloured=patches.mask(patches.areas >= areas[1]))


def _is_part(mark: Mark, larger: Mark, corridor: int) -> bool:
    """Whether both are of one ring or letter, which a lossy format has broken up."""
    sizes = _PARTS if mark.rank == larger.rank else _WASHED_OUT_PARTS
    reach = min(_ONE_MARK * corridor, sizes * math.sqrt(larger.area))
    return mark.rank * larger.rank >= 0 and math.dist(mark.position, larger.position) < reach


def _are_walls(strokes: Mask, ink: Mask) -> bool:
    """Whether `strokes` reach three sides of the drawing, or wind about with little else between.

    A route reaches two sides at the most, and has walls on either hand.
    """
    if not strokes.any():
        return False
    own, whole = (
        np.array([np.flatnonzero(mask.any(axis=axis))[[0, -1]] for axis in (1, 0)])
        for mask in (strokes, ink)
    )
    if np.count_nonzero(own == whole) >= 3:
        return True
    box = tuple(slice(first, last + 1) for first, last in own)
    lines, rest = strokes[box], ink[box] & ~dilated(strokes[box], 2)
    return is_intricate(lines) and 2 * edge_length(rest) < edge_length(lines)


def _rank(image: Image.Image, position: Position) -> int:
    row, col = position
    return rank_of(*image.crop((col, row, col + 1, row + 1)).convert("RGB").tobytes())


def rank_of(red: float, green: float, blue: float) -> int:
    if red > _REDDER * max(green, blue):
        return RED
    return GREEN if green > max(_GREENER * red, blue) else 0
