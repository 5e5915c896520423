"""Dark walls on bright artwork, such as a children's worksheet with a shaded floor and arrows.

In grey, a vivid ground may be as dark as a wall. In its brightest channel it is light all over.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from ...images.bands import array_of
from ...images.bitmaps import dilated
from ...images.boxes import square
from ..openings import Opening, rim
from .clean_picture import CleanPicture
from .hues import VIVID
from .marks import GREEN, RED, Mark, rank_of
from .outer_wall import SLIT, SPECK, OuterWall
from .reading import Reading
from .threshold import Bytes, find_threshold

_SAMPLE = 96, 96
_COLOURFUL = 0.3  # The least share of artwork that is vivid.
_SOME_COLOUR = 0.02  # The same in the maze and just round it.
_BRIGHT, _DARK = 170, 120  # The brightest channel of a ground, and of a wall.
_GROUND = 0.6  # The least share that is bright, and that is free of a camera's noise.
_STEP = 30  # A change of colour within four pixels that no shading makes.
_SMOOTH = 3  # The most that the channels of two near pixels differ in all, without noise.
_SHADE = 8  # So many values of a channel are one shade.
_FILL, _FILLS = 0.02, 6  # In a margin of plain colours, no more shades have this share each.
_SMEAR = 4  # In pixels. So far JPEG spreads a colour.


def worksheet_reading(image: Image.Image) -> Reading | None:
    """The reading by brightness alone, if `image` is artwork and has nothing else on its floor."""
    if not _is_artwork(image):
        return None
    red, green, blue = (image := image.convert("RGB")).split()
    brightness = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    if np.asarray(brightness).min() > _DARK:  # It may be flat, and so have no threshold.
        return None
    picture = CleanPicture(brightness, find_threshold(brightness), is_artwork=True)
    if picture.threshold.dark_level > _DARK:  # The walls are of a bright colour.
        return None
    reading, pixels = Reading.of(picture, picture.threshold, dark=True), array_of(image)
    if (outer := reading.outer) is None or not _is_bare(pixels[outer.box], outer):
        return None
    if _vivid_share(pixels[_near(outer)]) < _SOME_COLOUR:  # It is a plain page on a table.
        return None
    arrows = [_arrow_at(gap, pixels, reading, outer) for gap in outer.openings]
    is_clear = sorted(arrow.rank for arrow in arrows) == [GREEN, RED]
    return reading._replace(marks=arrows) if is_clear else reading


def has_shaded_colour(image: Image.Image) -> bool:
    """Whether the margin fades from one colour to another. Sky and grass may have one grey."""
    if not _is_artwork(image):
        return False
    sample = np.asarray(image.resize(_SAMPLE, Image.Resampling.NEAREST).convert("RGB"))
    margins = (rim(channel) // _SHADE for channel in np.moveaxis(sample, 2, 0))
    return any((np.bincount(each) > _FILL * len(each)).sum() > _FILLS for each in margins)


def _is_artwork(image: Image.Image) -> bool:
    width, height = image.size
    if image.mode == "L" or min(image.size) < _SAMPLE[0]:
        return False
    here, there = (
        np.asarray(image.resize(_SAMPLE, Image.Resampling.NEAREST, box).convert("RGB"), int)
        for box in ((0, 0, width - 2, height), (2, 0, width, height))
    )
    brightness, is_smooth = here.max(axis=2), np.abs((here - there).sum(axis=2)) <= _SMOOTH
    return bool(
        _vivid_share(here) > _COLOURFUL
        and min((brightness > _BRIGHT).mean(), is_smooth.mean()) > _GROUND
    )


def _vivid_share(pixels: NDArray[np.integer]) -> float:
    return float((np.ptp(pixels, axis=2) > VIVID).mean())


def _near(outer: OuterWall) -> tuple[slice, ...]:
    """A sample of the maze, and of the ground up to a corridor from it."""
    reach = outer.corridor
    return tuple(slice(max(span.start - reach, 0), span.stop + reach, _SMEAR) for span in outer.box)


def _is_bare(pixels: Bytes, outer: OuterWall) -> bool:
    """Whether the floor has no mark or coloured wall, which brightness would not show."""
    # JPEG smears a wall's colour, and the ground's or an arrow's comes in at an opening.
    near = dilated(~outer.floor, outer.corridor // SLIT + _SMEAR)
    near |= outer.near_outside(outer.corridor // SPECK + _SMEAR)
    steps = np.abs(pixels[3:, 3:].astype(np.int16) - pixels[:-3, :-3]).max(axis=2)
    return int(np.count_nonzero((steps > _STEP) & ~near[2:-1, 2:-1])) < outer.corridor / 2


def _arrow_at(gap: Opening, pixels: Bytes, reading: Reading, outer: OuterWall) -> Mark:
    """A mark in `gap`, with the rank of what stands out from the ground in front of it."""
    is_ground = ~dilated(reading.ink, 1)
    is_ground[outer.box] &= ~outer.inside
    near = square(gap.middle, 2 * outer.corridor)
    colours = pixels[near][is_ground[near]]
    if len(colours):
        colours = colours[np.abs(colours - np.median(colours, axis=0)).max(axis=1) > 2 * VIVID]
    rank = rank_of(*np.median(colours, axis=0)) if len(colours) > outer.corridor else 0
    return Mark(gap.middle, gap.tiles.repeat(outer.corridor, axis=0), rank)
