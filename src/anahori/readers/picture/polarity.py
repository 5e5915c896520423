"""Which shade of a picture is wall: the dark one, unless the light one makes the better maze."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from ...images.bitmaps import Mask, closed, corridor_width
from ...images.boxes import Box
from ...model.errors import MazeError
from ...search.components import Components
from ...system.reporting import listener
from ..openings import openings_of, rim
from ..options import ReadOptions
from .locate import find_outline, is_intricate
from .marks import Mark, lift_marks
from .outline import Outline, plausibility
from .threshold import Threshold

_IS_DARK = {"dark": True, "black": True, "light": False, "white": False}


class WholeWalls(NamedTuple):
    """A photo's walls as they are read from post to post, drawn as lines."""

    plain: Mask
    doubtful: Mask


class Reading(NamedTuple):
    """A picture, with its dark or its light pixels taken for wall."""

    ink: Mask
    marks: list[Mark]
    outline: Outline | None
    threshold: Threshold
    dark: bool
    has_lines: bool = False
    """Whether coloured lines were taken off the walls."""
    is_close_call: bool = False
    """Whether the other shade would make a maze too."""
    whole_walls: WholeWalls | None = None


def walls_are_dark(options: ReadOptions) -> bool | None:
    """What the user has said, if anything."""
    said = set()
    for word, is_wall in ((options.wall, True), (options.floor, False)):
        if word and word.lower() not in _IS_DARK:
            raise MazeError("for a picture, `wall` and `floor` take dark or light, not {!r}", word)
        if word:
            said.add(_IS_DARK[word.lower()] == is_wall)
    if len(said) > 1:
        raise MazeError("`wall` and `floor` name the same shade; give one of them")
    return said.pop() if said else None


def read_with_polarity(image: Image.Image, threshold: Threshold, dark: bool) -> Reading:
    ink = threshold.ink(dark)
    marks, has_lines = lift_marks(ink, image, threshold, dark)
    outline = find_outline(ink, [mark.position for mark in marks])
    return Reading(ink, marks, outline, threshold, dark, has_lines)


def read_either_polarity(image: Image.Image, threshold: Threshold) -> Reading:
    """The reading with dark walls, unless the light parts make the better maze."""
    usual = read_with_polarity(image, threshold, True)
    light = ~usual.ink
    if not light.any():
        return usual
    if has_marks_in_walls(usual) and (other := read_with_polarity(image, threshold, False)).outline:
        return other
    in_window = _is_in_dark_window(light, usual.outline)
    on_dark_ground = in_window or _is_on_dark_ground(light)
    if not (on_dark_ground or _may_be_walls(light, usual.outline)):
        return usual
    other = read_with_polarity(image, threshold, False)
    if (
        in_window
        and usual.outline
        and other.outline
        and not _is_inside(other.outline, usual.outline)
    ):
        other = _cropped(other, usual.outline.box)  # The window's light border is no wall.
    if other.outline is None:
        return usual
    regions = Components(other.outline.floor, corners=False)
    is_cut_up = regions.areas.max(initial=0) < 0.7 * regions.areas.sum()
    if is_cut_up and not (on_dark_ground and _are_strokes(other)):
        return usual
    has_margin = _is_margin(light, usual.outline)
    if on_dark_ground and _is_light_maze(other.outline, usual.outline):
        is_better = True
    elif has_margin:
        # The light walls must then lie on the dark ground, as in a screenshot, and not around it.
        are_thin = _are_lines(other.outline) or _are_strokes(other)
        is_better = are_thin and _is_inside(other.outline, usual.outline)
    else:
        is_better = _are_lines(other.outline) or _joins_ends(other.outline, other.marks, regions)
    if is_better:
        return other
    return usual._replace(is_close_call=not has_margin and is_intricate(other.outline.floor))


def note_polarity(found: Reading) -> None:
    """Say which shade was taken for wall, unless it is plainly the dark one."""
    if not found.dark:
        listener().note("The light parts are taken as walls; if they are not, give `wall='dark'`.")
    elif found.is_close_call:
        listener().note("The dark parts are taken as walls; if they are not, give `wall='light'`.")


def _is_on_dark_ground(light: Mask) -> bool:
    """Whether the dark round the edge of the picture is too wide to be an outer wall."""
    if rim(light).mean() > 0.1:
        return False

    def is_dark_to(depth: int) -> bool:
        sides = light[:depth], light[-depth:], light[:, :depth], light[:, -depth:]
        return bool(np.mean([side.mean() for side in sides]) < 0.2)

    depth = 3 * corridor_width(~light) // 2 + 1
    return is_dark_to(depth) or is_dark_to(3 * depth)  # A light frame may lie near the edge.


def _is_in_dark_window(light: Mask, usual: Outline | None) -> bool:
    """Whether what passes for a closed outer wall is the dark ground of a window."""
    if usual is None or usual.openings or not usual.is_box:
        return False
    return bool(light[usual.box].any()) and _is_on_dark_ground(light[usual.box])


def _cropped(found: Reading, box: Box) -> Reading:
    """`found` without the ink outside `box`."""
    ink = np.zeros_like(found.ink)
    ink[box] = found.ink[box]
    marks = [mark.position for mark in found.marks]
    return found._replace(ink=ink, outline=find_outline(ink, marks))


def has_marks_in_walls(usual: Reading) -> bool:
    """Whether the two largest marks lie on cells only if the shades of square tiles are swapped.

    The four tiles diagonal to a cell are wall, and the cells of a block of four are all floor.
    """
    light, outline = ~usual.ink, usual.outline
    marks = [mark for mark in usual.marks if outline is None or outline.holds(mark.position)]
    if len(marks) < 2 or (tile := corridor_width(light)) < 4:
        return False
    for mark in marks[:2]:
        places = np.add.outer(mark.position, tile * np.arange(-2, 3))
        around = light[np.ix_(*places.clip(0, np.subtract(light.shape, 1)[:, None]))]
        cells = around[::2, ::2].copy()
        cells[1, 1] = False
        if not around[1::2, 1::2].all() or sliding_window_view(cells, (2, 2)).any((2, 3)).all():
            return False
    return 3 * corridor_width(~light) > 2 * tile


def _are_strokes(reading: Reading) -> bool:
    """Whether the walls are all thin, unlike the corridors of a dungeon, which lead to rooms."""
    ink, width = reading.ink, corridor_width(reading.ink)
    broad = ~closed(~ink, width)
    return 2 * width <= corridor_width(~ink) and 10 * np.count_nonzero(broad) < ink.sum()


def _is_light_maze(light: Outline, dark: Outline | None) -> bool:
    """Whether `light` is the outer wall of a maze, and neither a cave nor the page under `dark`."""
    if len(light.openings) > 2 or light.inside.mean() < 0.7 or not is_intricate(light.floor):
        return False
    if 3 * np.count_nonzero(light.floor) < np.count_nonzero(light.inside):
        return False
    if dark is None:
        return True
    margins = [
        (inner.start - outer.start, outer.stop - inner.stop)
        for inner, outer in zip(dark.box, light.box, strict=True)
    ]
    return bool(np.max(margins) <= 1.3 * dark.corridor + 1)


def _may_be_walls(light: Mask, usual: Outline | None) -> bool:
    """A quick test of the light pixels, which spares most pictures a second reading."""
    drawn = light[_span(light, 0)]
    thickness, between = corridor_width(drawn), corridor_width(~drawn)
    is_plain = usual is not None and usual.is_box and len(usual.openings) in (1, 2)
    if 2 * thickness <= between:
        return not (is_plain and 3 * thickness > between and plausibility(usual) == 2)
    if is_plain or _is_margin(light, usual):
        return False
    # Captions fall short of this share, and the edge of a wall is ragged.
    inner = slice(thickness // 3, -(thickness // 3) or None)
    return openings_of(~light[_span(light, 0.6)][inner, inner]) is not None


def _is_margin(light: Mask, usual: Outline | None) -> bool:
    """Whether a dark outer wall has light pixels above it and to its left."""
    if usual is None or len(usual.openings) > 2:
        return False
    rows, cols = usual.box
    return bool(light[: rows.start].any() and light[:, : cols.start].any())


def _is_inside(inner: Outline, outer: Outline | None) -> bool:
    return outer is not None and inner.box[0].start >= outer.box[0].start


def _span(mask: Mask, share: float) -> Box:
    """The box of the rows and columns that hold more than `share` of what the fullest holds."""
    counts = (mask.sum(axis, np.int32) for axis in (1, 0))
    rows, cols = (np.flatnonzero(count > share * count.max()) for count in counts)
    return slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)


def _are_lines(outline: Outline) -> bool:
    """Whether the walls are thin, or cut in two by the openings."""
    walls = outline.inside & ~outline.floor
    if 2 * np.count_nonzero(walls) < np.count_nonzero(outline.floor):
        return True
    return len(outline.openings) == 2 and len(Components(walls, corners=False)) >= 2


def _joins_ends(outline: Outline, marks: list[Mark], regions: Components) -> bool:
    """Whether there are marks or openings for both ends, with the marks on the main floor."""
    held = [mark.position for mark in marks if outline.holds(mark.position)]
    if len(held) + len(outline.openings) < 2 or not is_intricate(outline.floor):
        return False
    corner = [span.start for span in outline.box]
    return all(
        regions.labels_at(np.subtract(place, corner)) == regions.areas.argmax() for place in held
    )
