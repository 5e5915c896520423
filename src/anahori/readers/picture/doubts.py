"""Finding the pixels of a reading that could be wall or floor."""

import numpy as np

from ...images.bitmaps import Mask, closed, corridor_width, dilated, opened
from ...images.boxes import square
from ...model.doubts import Doubts
from ...model.maze import Floor
from ...search.components import Components
from .levels import count_parts
from .marks import Mark
from .outer_wall import OuterWall
from .pale_lines import pale_lines
from .reading import Reading
from .strokes import RIM
from .threshold import VISIBLE

BLANK = 0.8  # In corridors. Farther than this from all ink, a post is missing.
_BROAD_MARK = 1.15  # In corridors.
_MOST_PARTS = 4  # A blocked cell leaves so many parts at most. More come from a stain.
_CENTRE = 3  # A corridor is so many times a mark's centre, or half a gap that colour may hide.


def doubts_of(floor: Floor, reading: Reading, outer: OuterWall, is_sure: bool) -> Doubts | None:
    """What is unclear about `floor`. In a sure reading that is only the pale lines."""
    lines, photo, threshold = pale_lines(reading, outer), reading.picture.photo, reading.threshold
    nothing, corridor = np.zeros(floor.shape, np.bool_), outer.corridor
    if is_sure and not may_hide_wall_end(reading, outer):
        return Doubts(lines & floor, nothing, nothing, corridor) if lines.any() else None
    bold = reading.bold_pixels()
    if photo:  # What is far broader than a wall is a pen, a shadow or a watermark.
        bold &= ~opened(bold, corridor_width(bold))
    if whole := reading.whole_walls:
        bold |= whole.plain
    maybe_floor = nothing.copy()
    maybe_floor[outer.box] = ~((bold | floor)[outer.box] | outer.near_outside(corridor // 2 + 1))
    is_stained = not threshold.is_two_tone and count_parts(floor, corridor // 2) > _MOST_PARTS
    return Doubts(
        floor & (lines | (whole.doubtful if whole else doubtful_pixels(reading, outer))),
        maybe_floor,
        photo.shadow_edges if photo and not whole else nothing,  # A lattice has judged those.
        corridor,
        is_blurred=threshold.is_blurred,
        may_hide_way=bool(photo) or threshold.is_smeared or is_stained,
    )


def doubts_in_field(reading: Reading) -> Doubts | None:
    """The pale obstacles in a drawing with no outer wall. Thin lines there are a grid."""
    if reading.picture.photo or reading.threshold.is_two_tone:
        return None
    pale, coloured = reading.ink_at(1 - VISIBLE) & ~reading.ink, reading.threshold.coloured
    known = reading.ink if coloured is None else reading.ink | coloured
    core = opened(pale & ~dilated(known, RIM), 1)
    if not core.any():
        return None
    nothing = np.zeros_like(core)
    return Doubts(dilated(core, RIM + 1) & ~reading.ink, nothing, nothing, corridor=1)


def doubtful_pixels(reading: Reading, outer: OuterWall) -> Mask:
    """The pixels of the floor that may be a faint wall, a crack, or a wall under something."""
    corridor, is_photo = outer.corridor, bool(reading.picture.photo)
    doubtful = reading.faint_pixels() | reading.hidden
    # The blurred rim of a wall is in doubt only where it leads on to a fainter wall or a crack.
    rim = 1 + outer.blur * is_photo
    walls = dilated(reading.threshold.ink(reading.dark), rim)
    cracks = ~dilated(~walls, rim) & (corridor > 2 * rim + 1)
    doubtful &= dilated(doubtful & ~walls, rim + 1) | cracks
    if is_photo:  # A pen may stop short of the wall that it is to meet.
        doubtful |= closed(reading.ink, outer.blur)
    if (coloured := reading.threshold.coloured) is not None:
        # Colour may lie over a wall: across a short gap in one, or anywhere if it is broad.
        doubtful |= coloured & closed(reading.ink, (corridor - 1) // _CENTRE)
        broad = opened(coloured, corridor // 2 + 1)
        for mark in reading.inner_marks:
            broad[square(mark.position, int(np.ptp(mark.pixels, axis=0).max()))] = False
            broad[tuple(mark.pixels.T)] |= _may_cover_wall(mark, ~reading.ink, corridor)
        doubtful |= broad
    for mark in reading.inner_marks:
        doubtful[square(mark.position, corridor // _CENTRE)] = False
    return doubtful


def may_hide_wall_end(reading: Reading, outer: OuterWall) -> bool:
    """Whether glare or an object leaves a blank. A wall's free end lost there adds no loop."""
    if reading.picture.photo is None or reading.whole_walls:
        return False
    hidden, reach = reading.hidden[outer.box] & outer.floor, round(BLANK * outer.corridor)
    return bool(hidden.any() and (hidden & ~dilated(reading.ink[outer.box], reach)).any())


def _may_cover_wall(mark: Mark, floor: Floor, corridor: int) -> bool:
    """Whether `mark` is wider than a corridor, and part of a loop, as a covered wall would make."""
    if np.ptp(mark.pixels, axis=0).min() + 1 <= _BROAD_MARK * corridor:
        return False
    covered = np.zeros(floor.shape, np.bool_)
    covered[tuple(mark.pixels.T)] = True
    rest = floor & ~dilated(covered, 1)
    exits = Components(rest & dilated(covered, 2), corners=False)
    return len(set(Components(rest, corners=False).labels_at(exits.first_tiles))) < len(exits)
