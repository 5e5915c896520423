"""Sorting pixels into dark, light and coloured."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from ...errors import MazeError
from ...kernels.pixels import off_hue
from ..pieces import Mask
from .loading import bands

Bytes = NDArray[np.uint8]

_SAMPLES = 100_000
_VIVID = 56.0
"""How far a colour is from those of wall and floor, out of 255, before it counts as a third."""


class Tones(NamedTuple):
    grey: Bytes
    dark_level: float
    light_level: float
    coloured: Mask | None
    """The pixels that are no blend of the dark and the light colour, if there are any."""

    def ink(self, dark: bool) -> Mask:
        """The wall pixels, if walls are `dark` or if they are light."""
        wall, floor = self.levels(dark)
        # A thin line is blurred to well short of its colour, so it gets the benefit of the doubt.
        share = np.mean(_closer(self.grey.ravel()[_spread(self.grey.size)], wall, floor, 0.5))
        return _closer(self.grey, wall, floor, float(np.interp(share, [0.2, 0.4], [0.64, 0.5])))

    def levels(self, dark: bool) -> tuple[float, float]:
        """The grey of the walls, then of the floor."""
        return (self.dark_level, self.light_level)[:: 1 if dark else -1]  # type: ignore[return-value]


def tones_of(image: Image.Image) -> Tones:
    grey_image = image.convert("L")
    grey = _array(grey_image)
    chosen = _spread(grey.size)
    levels = grey.ravel()[chosen]
    if levels.min() == levels.max():
        levels = grey.ravel()[chosen := np.append(chosen, [grey.argmin(), grey.argmax()])]
    if levels.min() == levels.max():
        raise MazeError("the picture is one flat shade; give one with dark walls on a light floor")
    if _is_unevenly_lit(levels):
        grey = _evenly_lit(grey_image, grey)
        levels = grey.ravel()[chosen]
    is_dark = levels <= _split(levels)
    dark, light = (float(np.median(levels[side])) for side in (is_dark, ~is_dark))
    return Tones(grey, dark, light, _coloured(image, chosen[is_dark], chosen[~is_dark]))


def _array(image: Image.Image) -> Bytes:
    pixels = np.empty((image.height, image.width, 3)[: 3 if image.mode == "RGB" else 2], np.uint8)
    for rows, band in bands(image):
        pixels[rows] = np.asarray(band)
    return pixels


def _spread(size: int) -> NDArray[np.int64]:
    """Indices all over an array, by a step that falls in with no grid."""
    return np.arange(size) if size <= _SAMPLES else np.arange(_SAMPLES) * 2654435761 % size


def _closer(grey: Bytes, wall: float, floor: float, share: float) -> Mask:
    """Where `grey` is less than `share` of the way from `wall` to `floor`."""
    limit = int(wall + share * (floor - wall))
    return grey <= limit if wall < floor else grey > limit


def _split(levels: Bytes) -> int:
    """The last grey of the darker of two classes that differ the most (Otsu's method)."""
    counts = np.bincount(levels, minlength=256).astype(np.float64)
    below, mass = counts.cumsum(), (counts * np.arange(256)).cumsum()
    pairs = np.maximum(below * (below[-1] - below), 1)
    return int(((mass[-1] * below - mass * below[-1]) ** 2 / pairs).argmax())


def _is_unevenly_lit(levels: Bytes) -> bool:
    """Whether no shade stands out as the paper's, as in a photograph."""
    counts = np.bincount(levels, minlength=256)
    return bool(np.convolve(counts, np.ones(7)).max() < 0.2 * len(levels))


def _evenly_lit(image: Image.Image, grey: Bytes) -> Bytes:
    """`grey` divided by the brightness of the paper nearby."""
    small = image.reduce(max(1, max(image.size) // 160))
    paper = small.filter(ImageFilter.MaxFilter(9)).filter(ImageFilter.MinFilter(9))
    # What is far darker than any shadow is a thick wall, or the table.
    dimmest = max(1, int(np.asarray(paper).max()) // 3)
    paper = paper.point(lambda level: max(level, dimmest))
    light = _array(paper.resize(image.size, Image.Resampling.BILINEAR))
    evened: Bytes = np.minimum(grey * np.uint16(255) // light, 255).astype(np.uint8)
    return evened


def _coloured(image: Image.Image, dark: NDArray[np.int64], light: NDArray[np.int64]) -> Mask | None:
    """`dark` and `light` index some pixels of each kind."""
    if image.mode == "L":
        return None
    pixels = _array(image)
    if image.mode == "P":
        colours = np.zeros((256, 3), np.uint8)
        palette = image.getpalette() or []
        colours.flat[: len(palette)] = palette
        dark, light = pixels.ravel()[dark], pixels.ravel()[light]
    else:
        colours = pixels.reshape(-1, 3)
    hues = [np.median(colours[side], axis=0) for side in (dark, light)]
    ends = np.array([(red - green, blue - green) for red, green, blue in hues], np.float32)
    if np.hypot(*(ends[0] - ends[1])) > _VIVID:  # Blur has washed out the colour of thin lines.
        thin = int(len(light) < len(dark))
        ends[thin] += ends[thin] - ends[1 - thin]
    vivid = off_hue(colours.ravel(), ends, _VIVID)
    if image.mode == "P" and vivid.any():
        vivid = np.frombuffer(pixels.tobytes().translate(vivid.tobytes()), np.bool_)
    return vivid.reshape(image.height, image.width) if vivid.any() else None
