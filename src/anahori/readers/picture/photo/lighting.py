"""Taking shadows, a lamp's fall-off and the colour of the light out of a photo."""

from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from ....images.bitmaps import Mask, closed, dilated
from ....images.boxes import box_of, middle_of, square
from ....search.components import Components
from ..clean_picture import PhotoMasks
from ..doubts import BLANK
from ..threshold import Bytes
from .region import MazeRegion

Floats = NDArray[np.float32]
_BLACK = 8
"""Added to the paper's shade before dividing by it, so that noise in the dark stays small."""
_DIM = 45  # Paper that is darker than this has more noise than colour.
_CLIPPED = 250
_PATCHES = 64  # So many of the largest coloured patches are compared with the paper.
_SAME_HUE = 0.035  # Hues are alike if no channel's share of the light differs by more.
_JPEG_STEP = 5
_NEGATIVE = (255 * 40 / (np.arange(256) + 40)).round().astype(np.uint8)
_POSITIVE = np.interp(range(256), _NEGATIVE[::-1], range(255, -1, -1)).astype(np.uint8)
_INK = 0.4  # The strength from which a pixel is a wall.
_STEEP = 0.2  # The change of light, as a share, that is the edge of a shadow.
_HIDING = 1.3  # So many times the faintest walls' contrast may hide one.
_LEAST_CONTRAST = 0.45  # As a share of the usual. Fainter lines are not strengthened further.
_TRACE = 0.45  # The share of a wall's strength that is left in a crack.
_EDGE_LINE = 0.12  # The strength of a line that a shadow's edge may have weakened.
_OTHER_SHADE = 0.12  # A blank differs from the paper by this share if it is an object.
_NOISE = 0.03  # A contrast below this is not stretched.
_NEARBY = 1.5  # In corridors. A window so wide always holds a wall.
_BEVEL = 10  # The most pixels that are cut off a window's corners.
_GREY_BLUR, _COLOUR_BLUR = (12, 0.4), (40, 0.3)  # A width's divisor for the sigma, and the least.
_JUNCTION = 1.6  # Where walls meet, they are up to so many times as broad.
_REACH = 0.7  # In corridors. All floor is this near to a wall.
_FAINT = 0.25  # The quantile that stands for the faintest walls, and for bare paper.
_BLENDS = 16  # So many blends of ink and paper are compared.
_AROUND = 8  # The side of the paper that a blank is compared with, in its radii.
THINNING = 9  # One of so many pixels is enough for a median.
_GLARED = 4  # In glare, a wall may be so many times as faint as usual.
_DEEPER = 1.5  # Glare may hide a wall that lies so many times as deep in it as one that shows.
_CRACK, _CUT = 3, 4  # A corridor is so many times as wide as a crack, and as half a shadow's cut.
_OBJECT = 3  # A dark object is so many times darker than the paper, within so many radii of it.


class Evened(NamedTuple):
    """A photo as black walls on white paper."""

    grey: Bytes
    with_cracks: Bytes
    """Before the cracks in its walls were closed."""
    masks: PhotoMasks


def negative(grey: Bytes) -> Bytes:
    """`grey` with light and dark swapped. It is a reciprocal, so shadows still scale all alike."""
    return np.asarray(cv2.LUT(grey, _NEGATIVE))


def positive(grey: Bytes) -> Bytes:
    """The inverse of `negative`."""
    return np.asarray(cv2.LUT(grey, _POSITIVE))


def darkness(grey: Bytes, window: int) -> tuple[Floats, Bytes]:
    """The share of the light that each pixel lacks, and the shade of the paper under it.

    The paper is the morphological closing of `grey`. That removes lines narrower than `window`,
    and unlike a blur it keeps the edge of a shadow sharp.
    """
    # The corner of a square would reach into a wall at a shadow's edge, so this is an octagon.
    cross, steps = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)), min(window // 4, _BEVEL)
    side = window - 2 * steps
    lightest = cv2.dilate(morphed(grey, cv2.MORPH_DILATE, side), cross, iterations=steps)
    paper = morphed(cv2.erode(lightest, cross, iterations=steps), cv2.MORPH_ERODE, side)
    return (paper - grey) / (paper + np.float32(_BLACK)), paper


def evened(pixels: Bytes, region: MazeRegion) -> Evened:
    """RGB `pixels` in even light."""
    shades = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    shades = _smoothed(np.asarray(shades), min(region.wall, region.corridor / 2), *_GREY_BLUR)
    grey = shades if region.is_dark else negative(shades)
    lines, paper = darkness(grey, round(_JUNCTION * region.thickest + _REACH * region.corridor + 2))
    inside = region.area(grey.shape)
    strength = _strength(lines, inside, region)
    ink = strength > _INK
    hidden = _covered(paper, ink, inside, region)
    hidden |= (glare := _glare(paper, lines, ink & inside, inside, region))
    if glare.any():  # Paper that is clipped has no noise, so even a trace there is a wall.
        own = morphed(lines, cv2.MORPH_DILATE, round(2 * region.wall))
        traces = lines / np.maximum(own, np.median(lines[ink & inside]) / _GLARED)
        strength = np.where(dilated(glare, round(region.wall)), traces, strength)
    steps = morphed(paper, cv2.MORPH_GRADIENT, round(region.wall + 4)).astype(np.float32)
    steps /= paper + np.float32(_BLACK)
    is_steep = steps > _STEEP
    mended = _without_cracks(strength, maze := region.area(grey.shape, 2), is_steep, region)
    if (is_steep := inside & is_steep).any():  # A thin wall may have a longer gap there.
        hidden |= is_steep & closed(ink, round(region.corridor / _CUT))
    # Shake leaves the walls that run one way fainter, and an edge hides those first.
    faintest = np.quantile(lines[ink & inside], _FAINT) if (ink & inside).any() else 1
    edges = is_steep & ((steps > _HIDING * faintest) | (mended > _EDGE_LINE))
    grey, with_cracks = ((255 * (1 - each)).astype(np.uint8) for each in (mended, strength))
    return Evened(grey, with_cracks, PhotoMasks(maze, hidden & inside, glare, edges))


def _strength(lines: Floats, inside: Mask, region: MazeRegion) -> Floats:
    """From 0 for bare paper to 1 for the darkest wall nearby. Glare and blur make walls fainter."""
    pitch = region.corridor + region.wall
    window, cells = round(_NEARBY * pitch), (region.corridor / pitch) ** 2
    # Only the cells are sure to be bare, as pale walls may fill all that lies between them.
    bare = np.float32(np.quantile(lines[inside][::THINNING], min(_FAINT, cells / 2)))
    darkest = np.asarray(cv2.blur(morphed(lines, cv2.MORPH_DILATE, window), (window, window)))
    usual = np.median(darkest[inside][::THINNING])
    darkest = np.where(inside, darkest.clip(_LEAST_CONTRAST * usual, usual), usual)
    strength: Floats = ((lines - bare) / np.maximum(darkest - bare, np.float32(_NOISE))).clip(0, 1)
    return strength


def _without_cracks(strength: Floats, inside: Mask, is_steep: Mask, region: MazeRegion) -> Floats:
    """`strength` without short cracks in walls, where a trace is left or a shadow's edge cuts."""
    filled = morphed(strength, cv2.MORPH_CLOSE, round(region.corridor / _CRACK))
    return np.where(inside & (is_steep | (strength > _TRACE * filled)), filled, strength)


def balanced(pixels: Bytes, region: MazeRegion) -> Bytes:
    """RGB `pixels` without the colour of the paper and the light, so that only marks have one."""
    small = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    small = _smoothed(np.asarray(small), region.corridor, *_COLOUR_BLUR)
    window = round(_NEARBY * region.corridor + region.thickest)
    if region.is_dark:
        paper = morphed(small, cv2.MORPH_CLOSE, window)
        trust = np.minimum(cv2.cvtColor(paper, cv2.COLOR_RGB2GRAY), _DIM)
        lack = cv2.divide(paper - small, paper, scale=255)
        small = 255 - cv2.multiply(lack, cv2.merge([trust] * 3), scale=1 / _DIM)
    else:
        small = morphed(small, cv2.MORPH_TOPHAT, window)
    return np.asarray(cv2.resize(small, pixels.shape[1::-1]))


def false_colour(coloured: Mask, pixels: Bytes, is_bare: Mask, region: MazeRegion) -> Mask:
    """The `coloured` patches with the hue of the paper or ink round them, as shadows leave."""
    patches, reach = Components(coloured, corners=True), round(region.corridor / 2) + 2
    is_false = np.zeros(len(patches), np.bool_)
    for patch in np.argsort(-patches.areas)[:_PATCHES]:
        box = square(middle_of(box_of(patches.boxes[[patch]])), patches.extents[patch] // 2 + reach)
        if not (is_paper := is_bare[box] & ~coloured[box]).any():
            continue
        is_ink = ~dilated(is_bare[box], round(region.wall / 3)) & ~dilated(coloured[box], 2)
        paper = _hue(pixels[box][is_paper])
        ink = _hue(pixels[box][is_ink]) if is_ink.any() else paper
        # JPEG blends the two hues where they meet, so either is purer where it is broad.
        blends = np.linspace(ink + (ink - paper) / 4, paper + (paper - ink) / 2, _BLENDS)
        own = _hue(colours := pixels[tuple(patches.tiles(patch).T)])
        # In the dark, JPEG's steps of colour are a large share of the light.
        slack = max(_SAME_HUE, _JPEG_STEP / (np.median(colours, axis=0).sum() + 1))
        is_false[patch] = np.abs(own - blends).max(axis=1).min() < slack
    return patches.mask(is_false)


def _hue(colours: Bytes) -> NDArray[np.float64]:
    """Each channel's share of the light in the median of `colours`."""
    colour = np.median(colours, axis=0) + 1
    return np.asarray(colour / colour.sum())


def _glare(paper: Bytes, lines: Floats, ink: Mask, inside: Mask, region: MazeRegion) -> Mask:
    """Where a part of the paper is as white as can be, and may hide walls."""
    is_clipped, radius = paper >= _CLIPPED, round(_REACH * region.corridor)
    if not (region.is_dark and (is_clipped & inside).any()):
        return np.zeros(ink.shape, np.bool_)
    # What lies under most walls, or round most of the maze, is the white of the page.
    margin = dilated(inside, radius) & ~inside
    if any(2 * (is_clipped & part).sum() > part.sum() for part in (ink, margin)):
        return np.zeros(ink.shape, np.bool_)
    # Glare grows towards its middle, so only a wall nearly as deep in it shows that walls are left.
    depth = cv2.distanceTransform(is_clipped.view(np.uint8), cv2.DIST_L2, 3)
    shown = morphed(depth * (lines > np.median(lines[ink]) / 2), cv2.MORPH_DILATE, 2 * radius)
    is_blank = depth > _DEEPER * shown + region.corridor / 4
    return is_clipped & dilated(is_blank & dilated(inside, radius // 2), radius)


def _covered(paper: Bytes, ink: Mask, inside: Mask, region: MazeRegion) -> Mask:
    """Dark objects such as a pen, and blanks of their own shade such as a thumb."""
    radius = round(BLANK * region.corridor + region.wall / 2)
    covered = dilated(paper < morphed(paper, cv2.MORPH_CLOSE, _OBJECT * radius) // _OBJECT, 2)
    blank = dilated(inside & ~dilated(ink, radius), radius)
    if blank.any():
        window, weight = (_AROUND * radius + 1,) * 2, ink.astype(np.float32)
        beside = cv2.blur(weight * paper, window) / (cv2.blur(weight, window) + 1e-6)
        covered |= blank & (np.abs(paper - beside) > _OTHER_SHADE * beside)
    return covered


def stretched(mask: Mask, pixels: Bytes) -> Mask:
    """`mask` at the size of `pixels`."""
    whole = cv2.resize(mask.view(np.uint8), pixels.shape[1::-1], interpolation=cv2.INTER_NEAREST)
    return whole.view(np.bool_)


def _smoothed(pixels: Bytes, width: float, divisor: int, least: float) -> Bytes:
    return np.asarray(cv2.GaussianBlur(pixels, (0, 0), width / divisor + least))


def morphed(pixels: NDArray[Any], operation: int, window: int) -> NDArray[Any]:
    square = np.ones((max(3, window | 1),) * 2, np.uint8)
    return np.asarray(cv2.morphologyEx(pixels, operation, square))
