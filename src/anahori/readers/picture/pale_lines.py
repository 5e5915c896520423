"""The lines on the floor that plainly show, though they are too pale to be read as wall.

All of them may be walls, unless they are a watermark or the ruling of paper. Then only those are
that are darker than the rest, stand apart from it, or are drawn like walls.
"""

from contextlib import suppress

import numpy as np

from ...images.bitmaps import Mask, corridor_width, dilated, edge_length, opened
from ...images.boxes import square
from ...kernels.image.pixels import SIDE, clearance
from ...model.errors import MazeError
from ...search.components import Components
from .outer_wall import NEAR, SPECK, TILE_WIDTH, OuterWall
from .reading import Reading
from .strokes import Strokes, wall_strokes
from .threshold import NO_INK, VISIBLE

RIM = 2  # The pixels that smoothing shades round a wall.
_VISIBLE_IN_PHOTO = 0.25  # In place of `VISIBLE`, where the noise of a photo reaches that.
_NOISY = 0.005  # The share of the floor that is pale in such a photo, or more.
_MOSTLY_BOLD = 0.9  # With less of them beside bold pixels, walls are pale by nature.
_FEW_LINES = 6  # So few pale lines, of up to the maze's length, are in doubt whatever their shape.
_WORD = 4  # In corridors, with one on each side. Lines that span less are no part of a watermark.
_ONE_CELL = 1.6  # In square corridors. A smaller part of the floor is a single cell.
_SQUARED = 0.9  # The share of the floor that squared paper cuts into single cells.
_WATERMARK = 0.4  # The most of the walls' contrast that a watermark has.
_FAINT = 0.32  # With less contrast, a wall that letters touch cannot be told from them.
_BROAD = 0.25  # The share of a bold watermark that is twice as broad as the walls.
_LANE = 0.3  # In corridors. Floor where no disc of this radius fits is a sliver.
_SLIVERS = 0.04  # Beside a watermark, this share of the floor is slivers, or more.


def pale_lines(reading: Reading, outer: OuterWall) -> Mask:
    """The pale lines that may be walls."""
    lines, box, photo = np.zeros(reading.ink.shape, np.bool_), outer.box, reading.picture.photo
    if not (outer.floor & (pale := reading.ink_at(1 - VISIBLE)[box])).any():
        return lines
    # Noise makes specks of wall in a line that is near the threshold, and those have no rim.
    bold = dilated(reading.bold_pixels()[box], 1)
    walls = outer.walls & bold
    walls = walls if walls.sum() > _MOSTLY_BOLD * outer.walls.sum() else outer.walls
    rim = min(outer.corridor // NEAR, RIM + outer.blur * bool(photo))
    bare = ~dilated(walls | ~outer.inside, rim) & ~_explained(reading, outer)
    if photo and (pale & bare).sum() > _NOISY * bare.sum():
        pale = reading.ink_at(1 - _VISIBLE_IN_PHOTO)[box]
    core = pale & bare
    if reading.inner_marks:  # A mark's dark outline is no wall, and is not pale either.
        core &= ~bold
    while core.any():  # A shade at a time, from the commonest to darker ones.
        pieces = Components(core, corners=True)
        is_long = pieces.extents >= outer.corridor / SPECK
        found = pale & outer.floor & dilated(pieces.mask(is_long), rim + 1)
        wall, floor = reading.threshold.levels(reading.dark)
        share = (float(np.median(reading.threshold.grey[box][core])) - wall) / (floor - wall)
        # The lines of squared paper may all be one piece.
        length = edge_length(found) / 2 / max(found.shape)
        are_many = max(np.count_nonzero(is_long), length) > _FEW_LINES
        is_ruling = are_many and _is_ruling(found, share, reading, outer)
        if not (is_ruling or (are_many and _is_watermark(found, share, outer))):
            lines[box] |= found
            break
        shade = reading.ink_at((1 + share) / 2)  # Up to this, a line has its true width.
        if not is_ruling:  # A ruled line has gaps where it runs under a wall.
            words = Components(dilated(shade[box] & bare, outer.corridor), corners=True)
            lines[box] |= found & words.mask(words.extents < _WORD * outer.corridor)
        all_walls = np.zeros_like(lines)
        all_walls[box] = walls  # A ruled line is followed beyond the maze.
        plain = shade if is_ruling else reading.ink_at(1 - _FAINT)
        strokes = wall_strokes(shade, plain, all_walls, rim, outer.corridor)
        lines[box] |= dilated(_on_lattice(strokes, outer, lines)[box] & bare, rim + 1)
        pale &= reading.ink_at(share - VISIBLE)[box]
        core &= pale & (share > VISIBLE)
    return lines


def _explained(reading: Reading, outer: OuterWall) -> Mask:
    """Where colour, an object, a shadow or the ground beyond an opening may shade the floor."""
    mask = np.zeros(outer.floor.shape, np.bool_)
    if (coloured := reading.threshold.coloured) is not None:
        mask |= dilated(coloured[outer.box], RIM * (outer.corridor > TILE_WIDTH))
    if photo := reading.picture.photo:
        mask |= dilated((photo.hidden | photo.shadow_edges)[outer.box], RIM)
    for gap in outer.openings:
        mask[square(outer.local(gap.middle), outer.corridor // 2)] = True
    return mask


def _on_lattice(strokes: Strokes, outer: OuterWall, picture: Mask) -> Mask:
    """A drawing of the `strokes` along the maze's lattice, or of all if none is known."""
    if len(strokes.ends):
        with suppress(ImportError, MazeError):  # Only square cells have one, and it needs OpenCV.
            from .lattice import fit_lattice

            lattice = fit_lattice(outer)
            lines = lattice.drawn(np.ones(lattice.points.shape[:2], np.bool_), picture.shape)
            strokes = strokes.only(strokes.lie_in(dilated(lines, max(outer.blur, 1))))
    return strokes.drawn(picture)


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
