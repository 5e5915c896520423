"""Sorting pixels into dark, light and coloured."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...images.bands import array_of
from ...images.bitmaps import Mask, corridor_width, opened
from ...model.errors import MazeError
from ...search.components import Components
from .hues import VIVID, Hues

Bytes = NDArray[np.uint8]

_FILLS = 5  # The blank parts of a drawing have at most so many shades.
_SAMPLES, _PRIME_STEP = 100_000, 2654435761
USUAL_SHARE = 0.55  # How far from the walls' grey to the floor's a wall ends.
_THIN_SHARE = 0.72  # The same for thin, blurred lines.
NO_INK = 0.9  # A pixel that is so far towards the floor's shade is never wall.
VISIBLE = 0.15  # The share of the walls' contrast that plainly shows.
_MIDDLE = 0.35  # In a picture of two tones, no pixel is within this share of halfway.
_BLURRED = 0.03  # A picture is blurred if this share of its edges has a shade between.
_FLAT = 0.95  # The share of a drawing's pixels that have one of its few shades.
_BLANK = 16  # The most that the greys of a blank block of paper differ.
_GRAIN = 25  # A table's grain is so much darker than its usual grey.
_EVEN = 0.96  # The share of a drawing's blocks that reach its ground,
_EVEN_IF_FLAT = 0.8  # or this, if some of that is quite flat.
_BLOCKS, _BLOCK_SIDE = 12, 24  # The blocks sampled along each side, and their pixels.
_TAIL = _BLOCK_SIDE**2 // 20  # So many of a block's darkest or lightest pixels may be specks.
_SOME_BLOCKS = 0.05  # The least share of the blocks that tells of a table.
_BLANK_BLOCK = 0.8  # A block with more light pixels than this is blank.
_FLAT_GROUND = 0.1  # The share of blocks that are of one shade on a drawing's ground.
_NEAR_GROUND = 10  # The greys by which a block of the ground may differ from it.
_LEVEL = 0.3  # The share of each shade's pixels that lie beyond its true grey.
_BETWEEN = 0.4  # A shade within this share of the contrast from halfway is neither.
_SMEAR = 0.25, 0.75  # The shares of the contrast between which a pixel is smeared.
_WALL_HUE, _FLOOR_HUE = 0.4, 0.8  # The shares of the contrast past which each hue is sampled.
_THIN_LINE, _WIDE_GAP = 2, 4  # In pixels: lines that blur leaves faint, and the room between them.
_FLAT_TABLE = 3  # A drawn ground has one grey in at least one of so many pixels.
_LONGEST = 3  # So many pieces are surely walls.
_EDGE = 4  # The steepest step is at most so many times that at an edge.


class Threshold(NamedTuple):
    grey: Bytes
    dark_level: float
    light_level: float
    is_blurred: bool
    coloured: Mask | None
    """The pixels that are no blend of the dark and the light colour, if there are any."""
    share: float | None = None
    """How far from the walls' grey to the floor's a wall ends, where that has been chosen."""

    def ink(self, dark: bool) -> Mask:
        """The wall pixels, if walls are `dark` or if they are light."""
        wall, floor = self.levels(dark)
        if self.share is not None:
            return _closer(self.grey, wall, floor, self.share)
        ink = _closer(self.grey, wall, floor, USUAL_SHARE)
        # A thin line is blurred to well short of its colour, so it gets the benefit of the doubt.
        is_thin = self.is_blurred and corridor_width(ink) <= _THIN_LINE
        if is_thin and corridor_width(~ink) >= _WIDE_GAP:
            faint = _closer(self.grey, wall, floor, _THIN_SHARE) & ~ink
            # What is faint and broad is a watermark.
            ink |= faint & ~opened(faint, 1)
        return ink

    @property
    def is_two_tone(self) -> bool:
        """Whether all is plainly dark or plainly light."""
        levels, (light, dark) = self.grey.flat[_spread(self.grey.size)], self.levels(False)
        return not (np.abs(levels - (dark + light) / 2) < _MIDDLE * (light - dark)).any()

    @property
    def is_smeared(self) -> bool:
        """Whether blur has left more pixels between the two shades than at the rarer one."""
        levels, (dark, light) = self.grey.flat[_spread(self.grey.size)], self.levels(True)
        shades = np.digitize(levels, dark + (light - dark) * np.array(_SMEAR))
        darks, between, lights = np.bincount(shades, minlength=3)
        return bool(between > min(darks, lights))

    def hues(self, image: Image.Image) -> Hues | None:
        """The colours of the dark and the light parts of `image`."""
        chosen, (dark, light) = _spread(self.grey.size), self.levels(True)
        shares = (self.grey.flat[chosen] - float(dark)) / (light - dark)
        return Hues.of(image, chosen[shares < _WALL_HUE], chosen[shares > _FLOOR_HUE])

    def levels(self, dark: bool) -> tuple[float, float]:
        """The grey of the walls, then of the floor."""
        if dark:
            return self.dark_level, self.light_level
        return self.light_level, self.dark_level


def is_photo(image: Image.Image) -> bool:
    """Whether the ground changes its shade from place to place, which a drawing's does not."""
    blocks, side = _BLOCKS, _BLOCK_SIDE
    if min(image.size) < 4 * side:
        return False
    sample = image.resize((blocks * side,) * 2, Image.Resampling.NEAREST).convert("L")
    grey = np.asarray(sample).reshape(blocks, side, blocks, side).swapaxes(1, 2)
    grey = np.sort(grey.reshape(blocks**2, -1), axis=1)
    if np.sort(np.bincount(grey.ravel()))[-_FILLS:].sum() > _FLAT * grey.size:
        return False  # No camera is so free of noise.
    is_light = grey > _otsu_threshold(grey.ravel())
    low, middle, high = grey[:, [_TAIL, side**2 // 2, -_TAIL - 1]].T
    if len(np.unique(middle[(high - low <= _BLANK) & is_light.all(axis=1)])) > _FILLS:
        return True
    # A page that the maze fills has no blank block, but its paper still varies.
    if len(np.unique(middle[is_light.mean(axis=1) > _BLANK_BLOCK] // (_BLANK // 2))) > _FILLS:
        return True
    is_on_dark = is_light.mean() < 0.5 and not _is_dark_table(grey, is_light)
    if is_on_dark and _is_even(255 - grey[:, ::-1], ~is_light[:, ::-1]):
        return False
    return not _is_even(grey, is_light)


def _is_dark_table(blocks: Bytes, is_light: Mask) -> bool:
    """Whether the dark parts of `blocks` of sorted greys have a grain or a camera's noise."""
    if np.median(blocks[:, _TAIL]) < np.median(blocks[~is_light]) - _GRAIN:
        return True
    blank = blocks[~is_light.any(axis=1)]
    is_enough = len(blank) > _SOME_BLOCKS * len(blocks)
    return is_enough and bool(_FLAT_TABLE * np.bincount(blank.ravel()).max() < blank.size)


def _is_even(blocks: Bytes, is_ground: Mask) -> bool:
    """Whether nearly all `blocks` of sorted greys reach the light ground, or are one flat fill."""
    ground = np.median(blocks[is_ground])
    is_flat = blocks[:, -_TAIL] - blocks[:, _TAIL] <= 2
    lightest, middle = blocks[:, -1], blocks[:, blocks.shape[1] // 2]
    is_ground = (lightest > ground - _NEAR_GROUND) & (middle < ground + _NEAR_GROUND)
    # Blur keeps narrow corridors from the ground's shade, but no camera gives a flat margin.
    has_flat_ground = (is_ground & (blocks[:, -1] == blocks[:, 0])).mean() > _FLAT_GROUND
    return bool((is_flat | is_ground).mean() > (_EVEN_IF_FLAT if has_flat_ground else _EVEN))


def find_threshold(image: Image.Image) -> Threshold:
    grey = array_of(image.convert("L"))
    if grey.min() == grey.max():
        raise MazeError("the picture is one flat shade; give one with dark walls on a light floor")
    chosen = _by_edges(grey)
    levels = grey.ravel()[chosen]
    is_dark = levels <= _otsu_threshold(levels)
    # Edges are blurred, so the true shades lie beyond the medians.
    dark = np.quantile(levels[is_dark], _LEVEL)
    light = np.quantile(levels[~is_dark], 1 - _LEVEL)
    between = np.abs(levels - (dark + light) / 2) < _BETWEEN * (light - dark)
    hues = Hues.of(image, chosen[is_dark], chosen[~is_dark])
    if hues and hues.are_mixed(chosen[is_dark]):
        walls = _on_walls(grey <= levels[is_dark].max(), chosen[is_dark])
        hues = Hues.of(image, walls, chosen[~is_dark])
    coloured = hues.coloured(VIVID, 2) if hues else None
    if coloured is not None:
        between &= ~coloured.ravel()[chosen]
    return Threshold(grey, float(dark), float(light), bool(between.mean() > _BLURRED), coloured)


def _on_walls(ink: Mask, samples: NDArray[np.int64]) -> NDArray[np.int64]:
    """`samples` of the longest lines in `ink`, weighted by length.

    Text or a bold route may have more ink than the walls on its two sides, but it is not as long.
    """
    pieces = Components(ink, corners=True)
    labels = pieces.labels_at(np.stack(np.divmod(samples, ink.shape[1]), axis=1))
    longest = sorted(np.unique(labels), key=lambda piece: pieces.run_counts[piece])[-_LONGEST:]
    shares = pieces.run_counts * (len(samples) / pieces.run_counts.max())
    return np.concatenate([np.resize(samples[labels == n], int(shares[n]) + 1) for n in longest])


def _spread(size: int) -> NDArray[np.int64]:
    """Indices all over an array, by a step that never matches a maze's own period."""
    return np.arange(size) if size <= _SAMPLES else np.arange(_SAMPLES) * _PRIME_STEP % size


def _by_edges(grey: Bytes) -> NDArray[np.int64]:
    """Indices on both sides of edges. There, thin walls outweigh blots, banners and margins."""
    here = _spread(grey.size)
    there = (here + 2 * grey.shape[1] + 3) % grey.size
    steps = np.abs(grey.ravel()[here].astype(np.int16) - grey.ravel()[there])
    is_edge = steps > steps.max() // _EDGE
    return np.concatenate([here[is_edge], there[is_edge], [grey.argmin(), grey.argmax()]])


def _closer(grey: Bytes, wall: float, floor: float, share: float) -> Mask:
    """Where `grey` is less than `share` of the way from `wall` to `floor`."""
    limit = int(wall + share * (floor - wall))
    return grey <= limit if wall < floor else grey > limit


def _otsu_threshold(levels: Bytes) -> int:
    """The last grey of the darker of the two classes that differ the most (Otsu, 1979)."""
    counts = np.bincount(levels, minlength=256).astype(np.float64)
    below, mass = counts.cumsum(), (counts * np.arange(256)).cumsum()
    pairs = np.maximum(below * (below[-1] - below), 1)
    return int(((mass[-1] * below - mass * below[-1]) ** 2 / pairs).argmax())
