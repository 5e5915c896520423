"""The ruling of paper and watermarks: knowing them, and finding what may be a wall among them."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from ...images.bitmaps import Mask, corridor_width, dilated, opened
from ...kernels.image.pixels import SIDE, clearance
from ...model.errors import MazeError
from ...search.components import Components
from .outer_wall import NEAR, OuterWall
from .reading import Reading
from .strokes import RIM, USUAL, strokes_in_ruling, strokes_in_watermark
from .threshold import NO_INK, VISIBLE

_WORD = 2  # In corridors. Lines that span less are no part of a watermark.
_ONE_CELL = 1.6  # In square corridors. A smaller part of the floor is a single cell.
_SQUARED = 0.9  # The share of the floor that squared paper cuts into single cells.
_WATERMARK = 0.4  # Lines of more contrast are seldom a watermark.
_FAINT = 0.29  # With less contrast, a wall that letters touch cannot be told from them.
_LIGHT = 0.25  # With less, not even a thick one among thin letters.
_HEAVIER = 1.4  # A line with so many times the usual ink is no part of the rest,
_WALL_INK = 0.6  # if it has this share of a wall's,
_ACROSS = 0.7  # and if it spans this share of a corridor.
_UNEVEN = 0.06  # Even walls are thicker only where they meet, which is less than this share.
_BOLD = 4  # In corridors. So much of heavier lines outside the maze shows them to be ruled.
_LETTERS = 0.75  # The share of their contrast that the other parts have.
_BROAD = 0.25  # The share of a bold watermark that is twice as broad as the walls.
_LANE = 0.3  # In corridors. Floor where no disc of this radius fits is a sliver.
_SLIVERS = 0.04  # Beside a watermark, this share of the floor is slivers, or more.


class Scene(NamedTuple):
    """What pale lines are seen against. A contrast is 0 for the floor and 1 for the walls."""

    reading: Reading
    outer: OuterWall
    floor: Mask
    """The floor of the maze. Each mask has the whole picture's shape."""
    walls: Mask
    rim: int
    """The pixels that smoothing and blur shade round a wall."""
    bare: Mask
    """The floor where no rim, colour, object or shadow explains a shade."""

    def darker(self, contrast: float) -> Mask:
        return self.reading.ink_at(1 - contrast)

    def contrast(self, pixels: Mask) -> float:
        wall, floor = self.reading.threshold.levels(self.reading.dark)
        return (float(np.median(self.reading.threshold.grey[pixels])) - floor) / (wall - floor)

    def outside(self) -> Mask:
        """The paper round the maze, up to two corridors from it."""
        outer, inside = self.outer, self.outer.inside_in(self.floor.shape)
        near = dilated(inside | self.reading.ink, RIM + outer.blur)
        return dilated(inside, 2 * outer.corridor) & ~near


def is_ruling(scene: Scene, lines: Mask, contrast: float) -> bool:
    """Whether `lines` part nearly all cells, or go on in their shade outside the maze."""
    outer, corridor = scene.outer, scene.outer.corridor
    shade = scene.darker(contrast / 2)  # In a photo, only this has the whole of a faint line.
    lines = (lines | (shade & dilated(shade & scene.bare, scene.rim + 1)))[outer.box]
    areas = Components(outer.floor & ~lines, corners=False).areas
    if areas[areas < _ONE_CELL * corridor**2].sum() > _SQUARED * areas.sum():
        return True
    pale, margin = scene.darker(max(contrast - VISIBLE / 2, 1 - NO_INK)), scene.outside()
    thin = pale & ~opened(pale, corridor // NEAR)
    return bool(margin.any() and 2 * thin[margin].mean() > lines[outer.floor].mean())


def is_watermark(scene: Scene, lines: Mask, contrast: float) -> bool:
    """Whether `lines` are twice as broad as walls and cut slivers, or are faint and do either."""
    if scene.reading.picture.photo:  # Only the darkest parts of the letters may be above its noise.
        lines = lines | (
            scene.darker(_LETTERS * contrast) & dilated(lines, scene.rim) & scene.floor
        )
    outer, lines = scene.outer, lines[scene.outer.box]
    is_broad = bool(opened(lines, corridor_width(outer.walls)).sum() > _BROAD * lines.sum())
    if contrast > _WATERMARK:
        return is_broad and _cut_slivers(lines, outer)
    return is_broad or _cut_slivers(lines, outer)


def _cut_slivers(lines: Mask, outer: OuterWall) -> bool:
    rest, corridor = outer.floor & ~lines, outer.corridor
    before, after = (_roomy(floor, _LANE * corridor) for floor in (outer.floor, rest))
    beside = before & rest & dilated(lines, corridor // 2)
    return bool(np.count_nonzero(beside & ~after) > _SLIVERS * np.count_nonzero(beside))


def _roomy(floor: Mask, radius: float) -> Mask:
    """The part of `floor` that discs of `radius` can cover."""
    # The margin keeps `clearance` from taking the edge of the mask for a disc's centre.
    margin = int(radius) + 1
    centres = np.pad(clearance(floor) > SIDE * radius, margin)
    return np.asarray(clearance(~centres) <= SIDE * (radius + 1))[margin:-margin, margin:-margin]


def unlike_the_rest(scene: Scene, seen: Mask, contrast: float, *, is_ruled: bool) -> Mask:
    """What may be a wall in a ruling or a watermark, which is `seen` with that `contrast`."""
    _, outer, floor, walls, rim, bare = scene
    shade = scene.darker(contrast / 2)  # Up to this, a line has its true width.
    if is_ruled:
        strokes = strokes_in_ruling(shade, walls, rim, outer.corridor)
    else:
        dark = scene.darker(_FAINT)
        has_dark = np.count_nonzero(dark & bare) > outer.corridor
        thicker = 2 if has_dark and not scene.reading.picture.photo and _are_uneven(walls) else 1
        strokes = strokes_in_watermark(shade, dark, walls, rim, outer.corridor, thicker)
    # A pale stretch of the outer wall lies on the edge of the floor.
    edge = dilated(~floor, rim) & dilated(floor, outer.corridor) & ~dilated(walls, rim)
    lines, thin = _heavier(scene, shade, contrast, is_ruled), _thinner(scene, shade, seen)
    if len(strokes.ends) or (lines & (bare | edge)).any() or thin.any():
        if (places := _wall_places(outer, shade.shape)) is None:
            lines |= strokes.drawn(shade) | thin  # Only here may a wall be curved.
        else:
            lines = (lines & places) | strokes.only(strokes.lie_in(places)).drawn(shade)
    if not is_ruled:  # A ruled line has gaps where it runs under a wall.
        reach = (outer.corridor + corridor_width(walls)) // 2 + rim
        words = Components(dilated(seen | (shade & bare), reach), corners=True)
        lines |= seen & words.mask(words.extents - 2 * reach < _WORD * outer.corridor)
    return dilated(lines & (bare | edge), rim + 1)


def _are_uneven(walls: Mask) -> bool:
    """Whether some are far thicker than most, as the spokes of a round maze are at its rim."""
    widths = 2 * clearance(walls)[walls] / SIDE - 1
    return bool((widths > corridor_width(walls) + 0.5).mean() > _UNEVEN)


def _thinner(scene: Scene, shade: Mask, seen: Mask) -> Mask:
    """The thin lines that touch no letter, if most of what is `seen` is broad letters."""
    letters = dilated(opened(shade, corridor_width(scene.walls)), RIM)
    if 2 * np.count_nonzero(seen & letters) < np.count_nonzero(seen):
        return np.zeros_like(shade)
    pieces = Components(thin := seen & ~letters, corners=True)
    is_letter = pieces.touching(thin & dilated(letters & scene.bare, 1))
    return pieces.mask((pieces.extents >= _ACROSS * scene.outer.corridor) & ~is_letter)


def _heavier(scene: Scene, shade: Mask, contrast: float, is_ruled: bool) -> Mask:
    """The lines of `shade` that hold about as much ink as a wall would, and more than the others.

    Blur spreads a line but keeps its ink, so ink tells a thicker line better than width does.
    """
    reading, outer, _, walls, rim, _ = scene
    if not (lines := shade & ~dilated(walls, rim)).any():
        return lines
    (wall, floor), thickness = reading.threshold.levels(reading.dark), corridor_width(walls)
    reach, contrasts = thickness // 2 + 1, (np.arange(256) - floor) / (wall - floor)
    ink = (255 * contrasts.clip(0, 1)).astype(np.uint8)[reading.threshold.grey] * dilated(lines, 1)
    near = np.asarray(Image.fromarray(ink).filter(ImageFilter.BoxBlur(reach)))
    least = 255 * contrast * _WALL_INK * thickness / (2 * reach + 1)
    usual = np.quantile(near[lines], USUAL if is_ruled else 0.5)  # Most ruled lines may be walls.
    # Letters as thick as walls are heavier where they meet, and faint ones have too little ink.
    if not is_ruled and (usual > least or contrast < _LIGHT):
        return np.zeros_like(lines)
    # The rims and the blur shorten a wall, and two ruled lines hold twice the ink where they cross.
    shortest = max(_ACROSS * outer.corridor - 2 * rim - reach, (2 * reach + rim) * is_ruled)

    def heavier_than(others: float, length: float) -> Mask:
        pieces = Components(lines & (near > max(_HEAVIER * others, least)), corners=True)
        return pieces.mask(pieces.extents >= length)

    if is_ruled:  # Every fifth line of the paper may be bold.
        bold = heavier_than(usual, max(shortest, outer.corridor)) & scene.outside()
        if bold.sum() > _BOLD * outer.corridor:
            usual = np.median(near[bold])
    # Less ink is near the ends of a line, so they are added.
    return lines & dilated(heavier_than(usual, shortest), reach)


def _wall_places(outer: OuterWall, shape: tuple[int, ...]) -> Mask | None:
    """The lines of the maze's lattice, if it has one."""
    with suppress(ImportError, MazeError):  # Only square cells have one, and it needs OpenCV.
        from .lattice import fit_lattice

        lattice = fit_lattice(outer)
        lines = lattice.drawn(np.ones(lattice.points.shape[:2], np.bool_), shape)
        return dilated(lines, max(outer.blur, 1))
    return None
