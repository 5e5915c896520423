"""The lines on the floor that plainly show, though they are too pale to be read as wall.

All of them may be walls, unless `backgrounds` finds them to be a watermark or the ruling of paper.
"""

from typing import NamedTuple

import numpy as np

from ...images.bitmaps import Mask, closed, corridor_width, dilated, edge_length, opened
from ...images.boxes import Box, square
from ...search.components import Components
from ..openings import Opening
from .backgrounds import Scene, is_ruling, is_watermark, unlike_the_rest
from .outer_wall import BLUR, NEAR, SLIT, SPECK, TILE_WIDTH, OuterWall, width_of
from .reading import Reading
from .rims import hidden_by_rims
from .strokes import RIM
from .threshold import VISIBLE

_GREY = 0.25  # A contrast that the noise of a photo does not reach, unlike `VISIBLE`.
_SOLID_IN_PHOTO = 0.22  # The same in a patch that fills most of a corridor.
_NOISY = 0.005  # The share of the floor that is pale in such a photo, or more.
_MOSTLY_BOLD = 0.9  # With less of them beside bold pixels, walls are pale by nature.
_NARROWEST = 8  # In pixels. Blur alone may shut a narrower opening.
_SEAM = 2  # In pixels: the dark line that JPEG leaves between two colours of artwork.
_PLAIN_PAPER = 0.25  # The most of the paper beyond an opening that is pale.
_FEW_LINES = 6  # So few pale lines, of up to the maze's length, are in doubt whatever their shape.
_FAINTER = 0.65  # Most of a watermark has this share of the contrast of its darkest parts.
_ALIKE = 0.06
"""Those parts have no more than this above its usual contrast. It is below half of `VISIBLE`, so
that taking a watermark away takes them too."""


class _Lines(NamedTuple):
    core: Mask
    """The part on bare floor."""
    to_walls: Mask
    """With the rest, which lies on the rims of walls."""
    contrast: float
    are_many: bool
    """Whether they are enough for a watermark or a ruling."""


def pale_lines(reading: Reading, outer: OuterWall) -> Mask:
    """The pale lines that may be walls."""
    pale, lines = reading.ink_at(1 - VISIBLE), np.zeros_like(reading.ink)
    doors = (_door(gap, outer) for gap in outer.openings)
    if not any((pale[box] & ~reading.ink[box]).any() for box in (outer.box, *doors)):
        return lines
    bold = dilated(reading.bold_pixels(), 1)
    scene = _scene(reading, outer, bold)
    if reading.picture.photo and (pale & scene.bare).sum() > _NOISY * scene.bare.sum():
        solid = opened(scene.darker(_SOLID_IN_PHOTO) & ~bold, outer.corridor // SPECK)
        pale = solid | scene.darker(_GREY)
    if reading.inner_marks:  # A mark's dark outline is no wall, and is not pale either.
        scene = scene._replace(bare=scene.bare & ~bold)
    while seen := _lines_in(pale, scene):  # The commonest shade comes first.
        is_ruled = seen.are_many and is_ruling(scene, seen.to_walls, seen.contrast)
        background = seen if is_ruled else _watermark_with(seen, scene)
        if background is None:
            lines |= dilated(seen.to_walls, 1)  # A line that is barely pale has gaps.
            break
        unlike = unlike_the_rest(scene, background.core, background.contrast, is_ruled=is_ruled)
        lines |= unlike if background is seen else unlike & dilated(seen.to_walls, RIM)
        pale &= scene.darker(background.contrast + (VISIBLE if is_ruled else VISIBLE / 2))
    grey = pale & scene.darker(_GREY)
    if (coloured := reading.threshold.coloured) is not None:
        grey &= ~coloured
    if reading.picture.photo and lines.any():
        lines = _followed(lines, scene)
    lines[outer.box] |= hidden_by_rims(scene, pale, grey)
    return _with_shut_openings(scene, lines, pale, grey)


def _followed(lines: Mask, scene: Scene) -> Mask:
    """`lines` as far as they show. A shadow's edge, a mark or noise may have cut one short."""
    near = dilated(lines, scene.outer.corridor // 2) & ~dilated(scene.walls, 1)
    rest = near & scene.floor & scene.darker(_SOLID_IN_PHOTO)
    if (coloured := scene.reading.threshold.coloured) is not None:
        rest &= ~coloured
    return lines | dilated(Components(rest, corners=True).reaching(rest & lines), 1)


def _lines_in(shade: Mask, scene: Scene) -> _Lines | None:
    """The lines of `shade`, if it has more than specks."""
    if not (core := shade & scene.bare).any():
        return None
    # A line goes on through a wall's rim, and under a coloured line beside that.
    reach = scene.rim + 1 + (2 * RIM + 1) * (scene.reading.threshold.coloured is not None)
    pieces, shortest = Components(core, corners=True), scene.outer.corridor / SPECK
    # The rims leave only a speck of a hexagon's side, but that is darker than noise.
    is_dark = pieces.touching(core & scene.darker(_GREY))
    is_line = pieces.extents + (scene.rim + reach - 1) * is_dark >= shortest
    if not is_line.any():
        return None
    core = pieces.mask(is_line)
    to_walls = shade & scene.floor & dilated(core, reach)
    # The lines of squared paper may all be one piece, so their length counts too.
    length = edge_length(to_walls) / 2 / max(scene.outer.floor.shape)
    count = np.count_nonzero(pieces.extents >= shortest)
    return _Lines(core, to_walls, scene.contrast(core), bool(max(count, length) > _FEW_LINES))


def _watermark_with(seen: _Lines, scene: Scene) -> _Lines | None:
    """The watermark that `seen` is, or of which it is the darkest parts."""
    if seen.are_many and is_watermark(scene, seen.to_walls, seen.contrast):
        return seen
    rest = _lines_in(scene.darker(_FAINTER * seen.contrast), scene)
    if rest and rest.are_many and seen.contrast - rest.contrast < _ALIKE:
        return rest if is_watermark(scene, rest.to_walls, rest.contrast) else None
    return None


def _door(gap: Opening, outer: OuterWall, reach: float = 2) -> Box:
    """The pixels within `reach` times the width of an opening."""
    return square(gap.middle, int(reach * max(outer.corridor, width_of(gap))) + 1)


def _scene(reading: Reading, outer: OuterWall, bold: Mask) -> Scene:
    floor, walls = np.zeros_like(bold), np.zeros_like(bold)
    floor[outer.box], walls[outer.box] = outer.floor, outer.walls
    rim = min(outer.corridor // NEAR, RIM + outer.blur * bool(reading.picture.photo))
    outside = ~(floor | walls)
    # Noise makes specks of wall in a line that is near the threshold, and those have no rim.
    walls = walls & bold if (walls & bold).sum() > _MOSTLY_BOLD * walls.sum() else walls
    bare = ~dilated(walls | outside, rim)
    if rim > RIM:  # Blur leaves only a faint shade so far out, but may reach over a hexagon's side.
        bare |= reading.ink_at(1 - _GREY) & ~dilated(walls | outside, RIM)
    scene = Scene(reading, outer, floor, walls, rim, bare)
    if (coloured := reading.threshold.coloured) is not None and coloured.any():
        # A colour's fringe is no darker than the colour, which may be a pale ruling.
        dark = scene.darker(scene.contrast(coloured) + VISIBLE / 2)
        fringe = RIM * (outer.corridor > TILE_WIDTH)
        bare &= ~(dilated(coloured & dark, fringe) | (dilated(coloured, fringe) & ~dark))
    if photo := reading.picture.photo:
        bare &= ~dilated(photo.hidden | photo.shadow_edges, RIM)
        for gap in outer.openings:  # The table may show beyond one.
            bare[square(gap.middle, outer.corridor // 2)] = False
    return scene._replace(bare=bare)


def _with_shut_openings(scene: Scene, lines: Mask, pale: Mask, grey: Mask) -> Mask:
    """`lines`, and each opening that a `grey` stretch of the outer wall may shut."""
    reading, outer, corridor = scene.reading, scene.outer, scene.outer.corridor
    doors = (_door(gap, outer) for gap in outer.openings)
    has_pale = any(
        ((pale[box] | lines[box]) & ~dilated(reading.ink[box], 1)).any() for box in doors
    )
    if corridor < _NARROWEST or not has_pale:
        return lines
    far, deep = ~dilated(outer.inside_in(lines.shape), corridor), np.zeros_like(lines)
    deep[outer.box] = ~outer.near_outside(corridor // 2)
    far[[0, -1]] = far[:, [0, -1]] = True
    # A frame may cross an opening. It is a hairline, or was taken off the walls.
    thickness = corridor_width(scene.walls)
    hairline = (thickness - 1) // (SLIT if reading.picture.photo else BLUR)
    frames = reading.threshold.ink(reading.dark) & ~reading.ink
    for gap in outer.openings:
        box = _door(gap, outer)
        free, sides = ~reading.ink[box], (far[box], deep[box])
        if (pale[box] & free)[far[box]].sum() > _PLAIN_PAPER * far[box].sum():
            continue  # A pattern or a table lies beyond it.
        shut = closed(opened(grey[box], hairline), 1) & ~dilated(frames[box], scene.rim)
        shut |= lines[box]
        if reading.picture.is_artwork and thickness > _SEAM:
            shut &= opened(pale[box], _SEAM // 2)
        if _joins(free, *sides) and not _joins(free & ~shut, *sides):
            lines[_door(gap, outer, 0.5)] = True
    return lines


def _joins(floor: Mask, one: Mask, other: Mask) -> bool:
    regions = Components(floor, corners=False)
    return bool((regions.touching(floor & one) & regions.touching(floor & other)).any())
