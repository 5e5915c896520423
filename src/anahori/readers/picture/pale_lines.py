"""The lines on the floor that plainly show, though they are too pale to be read as wall.

All of them may be walls, unless they are a watermark or the ruling of paper. Then only those are
that are darker or heavier than the rest, stand apart from it, or are drawn like walls.
"""

from contextlib import suppress
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from ...images.bitmaps import Mask, corridor_width, dilated, edge_length, opened
from ...images.boxes import square
from ...kernels.image.pixels import SIDE, clearance
from ...model.errors import MazeError
from ...search.components import Components
from .outer_wall import NEAR, SPECK, TILE_WIDTH, OuterWall
from .reading import Reading
from .strokes import THINNEST, USUAL, wall_strokes
from .threshold import NO_INK, VISIBLE

RIM = 2  # The pixels that smoothing shades round a wall.
_VISIBLE_IN_PHOTO = 0.25  # In place of `VISIBLE`, where the noise of a photo reaches that.
_SOLID_IN_PHOTO = 0.2  # The same for a patch that fills half a corridor.
_NOISY = 0.005  # The share of the floor that is pale in such a photo, or more.
_MOSTLY_BOLD = 0.9  # With less of them beside bold pixels, walls are pale by nature.
_FEW_LINES = 6  # So few pale lines, of up to the maze's length, are in doubt whatever their shape.
_WORD = 4  # In corridors, with one on each side. Lines that span less are no part of a watermark.
_ONE_CELL = 1.6  # In square corridors. A smaller part of the floor is a single cell.
_SQUARED = 0.9  # The share of the floor that squared paper cuts into single cells.
_WATERMARK = 0.4  # The most of the walls' contrast that a watermark has.
_FAINT = 0.32  # With less contrast, a wall that letters touch cannot be told from them.
_HEAVIER = 1.4  # A line with so many times the usual ink is no part of the rest,
_ACROSS = 0.8  # if it spans this share of a corridor.
_BROAD = 0.25  # The share of a bold watermark that is twice as broad as the walls.
_LANE = 0.3  # In corridors. Floor where no disc of this radius fits is a sliver.
_SLIVERS = 0.04  # Beside a watermark, this share of the floor is slivers, or more.


class _Scene(NamedTuple):
    """What pale lines are seen against. The masks have the whole picture's shape."""

    reading: Reading
    outer: OuterWall
    walls: Mask
    rim: int
    """The pixels that smoothing and blur shade round a wall."""
    bare: Mask
    """The floor inside the maze where nothing else explains a shade."""


def pale_lines(reading: Reading, outer: OuterWall) -> Mask:
    """The pale lines that may be walls."""
    lines, box, photo = np.zeros(reading.ink.shape, np.bool_), outer.box, reading.picture.photo
    if not (outer.floor & (pale := reading.ink_at(1 - VISIBLE)[box])).any():
        return lines
    bold = dilated(reading.bold_pixels()[box], 1)
    scene = _scene(reading, outer, bold)
    bare = scene.bare[box]
    if photo and (pale & bare).sum() > _NOISY * bare.sum():
        solid = opened(reading.ink_at(1 - _SOLID_IN_PHOTO)[box] & ~bold, outer.corridor // NEAR)
        pale = solid | reading.ink_at(1 - _VISIBLE_IN_PHOTO)[box]
    core = pale & bare
    if reading.inner_marks:  # A mark's dark outline is no wall, and is not pale either.
        core &= ~bold
    while core.any():  # A shade at a time, from the commonest to darker ones.
        pieces = Components(core, corners=True)
        is_long = pieces.extents >= outer.corridor / SPECK
        found = pale & outer.floor & dilated(pieces.mask(is_long), scene.rim + 1)
        wall, floor = reading.threshold.levels(reading.dark)
        share = (float(np.median(reading.threshold.grey[box][core])) - wall) / (floor - wall)
        # The lines of squared paper may all be one piece.
        length = edge_length(found) / 2 / max(found.shape)
        are_many = max(int(is_long.sum()), length) > _FEW_LINES
        shade = reading.ink_at((1 + share) / 2)  # Up to this, a line has its true width.
        whole = found | (shade[box] & outer.floor & dilated(shade[box] & bare, scene.rim + 1))
        is_ruling = are_many and _is_ruling(whole, share, reading, outer)
        if not (is_ruling or (are_many and _is_watermark(found, share, outer))):
            lines[box] |= found
            break
        lines |= _unlike_the_rest(scene, shade, share, is_ruling)
        pale &= reading.ink_at(share - VISIBLE)[box]
        core &= pale & (share > VISIBLE)
    return lines


def _scene(reading: Reading, outer: OuterWall, bold: Mask) -> _Scene:
    walls, bare, box = np.zeros_like(reading.ink), np.zeros_like(reading.ink), outer.box
    # Noise makes specks of wall in a line that is near the threshold, and those have no rim.
    is_bold = (outer.walls & bold).sum() > _MOSTLY_BOLD * outer.walls.sum()
    walls[box] = outer.walls & bold if is_bold else outer.walls
    rim = min(outer.corridor // NEAR, RIM + outer.blur * bool(reading.picture.photo))
    bare[box] = ~dilated(walls[box] | ~outer.inside, rim) & ~_explained(reading, outer)
    return _Scene(reading, outer, walls, rim, bare)


def _unlike_the_rest(scene: _Scene, shade: Mask, share: float, is_ruling: bool) -> Mask:
    """What may be a wall in the `shade` of a ruling or a watermark."""
    reading, outer, walls, rim, bare = scene
    plain = None if is_ruling else reading.ink_at(1 - _FAINT)
    strokes = wall_strokes(shade, plain, walls, rim, outer.corridor)
    lines = _heavier(scene, shade, share, is_ruling) & bare
    if len(strokes.ends) or lines.any():
        places = _wall_places(outer, walls)
        lines = (lines & places) | strokes.only(strokes.lie_in(places)).drawn(shade)
    if not is_ruling:  # A ruled line has gaps where it runs under a wall.
        words = Components(dilated(shade & bare, outer.corridor), corners=True)
        lines |= shade & words.mask(words.extents < _WORD * outer.corridor)
    return dilated(lines & bare, rim + 1)


def _heavier(scene: _Scene, shade: Mask, share: float, is_ruling: bool) -> Mask:
    """The lines of `shade` that hold as much ink as a wall would, and more than the others.

    Blur spreads a line but keeps its ink, so ink tells a thicker line better than width does.
    """
    reading, outer, walls, rim, _ = scene
    if not (lines := shade & ~dilated(walls, rim)).any():
        return lines
    (wall, floor), thickness = reading.threshold.levels(reading.dark), corridor_width(walls)
    reach, contrasts = thickness // 2 + 1, (np.arange(256) - floor) / (wall - floor)
    ink = (255 * contrasts.clip(0, 1)).astype(np.uint8)[reading.threshold.grey] * dilated(lines, 1)
    near = np.asarray(Image.fromarray(ink).filter(ImageFilter.BoxBlur(reach)))
    least = THINNEST * thickness * 255 * (1 - share) / (2 * reach + 1)
    # On ruled paper, most of the lines may be walls.
    usual = np.quantile(near[lines], USUAL if is_ruling else 0.5)
    if usual > least and not is_ruling:  # Letters as thick as walls are heavier where they meet.
        return np.zeros_like(lines)
    pieces = Components(lines & (near > max(_HEAVIER * usual, least)), corners=True)
    crossing = 2 * reach + rim if is_ruling else 0  # Two ruled lines hold twice the ink there.
    return pieces.mask(pieces.extents >= max(_ACROSS * outer.corridor - 2 * rim - reach, crossing))


def _explained(reading: Reading, outer: OuterWall) -> Mask:
    """Where colour may shade the floor or, in a photo, an object, a shadow or the table."""
    mask = np.zeros(outer.floor.shape, np.bool_)
    if (coloured := reading.threshold.coloured) is not None:
        mask |= dilated(coloured[outer.box], RIM * (outer.corridor > TILE_WIDTH))
    if photo := reading.picture.photo:
        mask |= dilated((photo.hidden | photo.shadow_edges)[outer.box], RIM)
        for gap in outer.openings:
            mask[square(outer.local(gap.middle), outer.corridor // 2)] = True
    return mask


def _wall_places(outer: OuterWall, picture: Mask) -> Mask:
    """The lines of the maze's lattice, or the whole picture if none is known."""
    with suppress(ImportError, MazeError):  # Only square cells have one, and it needs OpenCV.
        from .lattice import fit_lattice

        lattice = fit_lattice(outer)
        lines = lattice.drawn(np.ones(lattice.points.shape[:2], np.bool_), picture.shape)
        return dilated(lines, max(outer.blur, 1))
    return np.ones_like(picture)


def _is_ruling(lines: Mask, share: float, reading: Reading, outer: OuterWall) -> bool:
    """Whether `lines` part nearly all cells, or go on in their shade `share` outside the maze."""
    areas, corridor = Components(outer.floor & ~lines, corners=False).areas, outer.corridor
    if areas[areas < _ONE_CELL * corridor**2].sum() > _SQUARED * areas.sum():
        return True
    pale = reading.ink_at(min(share + VISIBLE / 2, NO_INK))
    inside = np.zeros_like(pale)
    inside[outer.box] = outer.inside
    margin = dilated(inside, 2 * corridor) & ~dilated(inside | reading.ink, RIM + outer.blur)
    thin = pale & ~opened(pale, corridor // NEAR)
    return bool(margin.any() and 2 * thin[margin].mean() > lines[outer.floor].mean())


def _is_watermark(lines: Mask, share: float, outer: OuterWall) -> bool:
    """Whether `lines` are faint, and twice as broad as walls or cut slivers off corridors."""
    if 1 - share > _WATERMARK:
        return False
    if opened(lines, corridor_width(outer.walls)).sum() > _BROAD * lines.sum():
        return True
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
