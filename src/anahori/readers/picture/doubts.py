"""Checking a reading: the answer must not hang on pixels that could be wall or floor."""

import numpy as np

from ...images.bitmaps import Mask, closed, corridor_width, dilated
from ...images.boxes import square
from ...model.doubts import Doubts
from ...model.maze import Floor
from ...search.components import Components
from ...system.reporting import listener
from .marks import Mark
from .outline import Outline
from .polarity import Reading
from .sheet import Sheet
from .threshold import USUAL_SHARE

_LEEWAY = 0.14
"""How far the threshold could be wrong, as a share of the contrast."""


def faint_pixels(reading: Reading, sheet: Sheet) -> Mask:
    """The pixels that may be wall: all but the plainly bare ones."""
    threshold = reading.threshold
    share = min((threshold.share or USUAL_SHARE) + _LEEWAY, 0.9)
    faint = threshold._replace(share=share).ink(reading.dark)
    if threshold.coloured is not None:
        faint &= ~dilated(threshold.coloured, 2)
    return faint if sheet.hidden is None else faint | sheet.hidden


def doubtful_pixels(reading: Reading, outline: Outline, sheet: Sheet) -> Mask:
    """The pixels of the floor that may be a faint wall, a crack, or a wall under a mark."""
    corridor, doubtful = outline.corridor, faint_pixels(reading, sheet)
    # The blurred edge of a wall is in doubt only where it leads on to a fainter wall or a crack.
    edge = 1 + corridor // 8 * sheet.is_photo
    walls = dilated(reading.threshold.ink(reading.dark), edge)
    cracks = ~dilated(~walls, edge) & (corridor > 2 * edge + 1)
    doubtful &= dilated(doubtful & ~walls, edge + 1) | cracks
    if sheet.is_photo:  # A pen may stop short of the wall that it is to meet.
        doubtful |= closed(reading.ink, corridor // 8)
    marks = [mark for mark in reading.marks[:2] if outline.holds(mark.position)]
    if (coloured := reading.threshold.coloured) is not None:
        # Colour may lie over a wall: across a short gap in one, or anywhere if it is broad.
        doubtful |= coloured & closed(reading.ink, (corridor - 1) // 3)
        broad = ~closed(~coloured, corridor // 2 + 1)
        for mark in marks:
            broad[square(mark.position, int(np.ptp(mark.pixels, axis=0).max()))] = False
            if _may_cover_wall(mark, ~reading.ink, corridor):
                broad[tuple(mark.pixels.T)] = True
        doubtful |= broad
    for mark in marks:
        doubtful[square(mark.position, corridor // 3)] = False
    return doubtful


def may_hide_spur(ink: Mask, outline: Outline, sheet: Sheet) -> bool:
    """Whether glare or an object leaves a blank. A wall's free end lost there adds no loop."""
    if sheet.hidden is None or not (hidden := sheet.hidden[outline.box] & outline.floor).any():
        return False
    return bool((hidden & ~dilated(ink[outline.box], round(0.8 * outline.corridor))).any())


def doubts_of(floor: Floor, reading: Reading, outline: Outline, sheet: Sheet) -> Doubts:
    threshold, corridor = reading.threshold, outline.corridor
    bold = threshold._replace(share=(threshold.share or USUAL_SHARE) - _LEEWAY).ink(reading.dark)
    if sheet.is_photo:  # What is far broader than a wall is a pen, a shadow or a watermark.
        bold &= closed(~bold, corridor_width(bold))
    if reading.whole_walls is None:
        least = floor & ~doubtful_pixels(reading, outline, sheet)
    else:
        least = floor & ~reading.whole_walls.doubtful
        bold |= reading.whole_walls.plain
    most = floor.copy()
    outer_wall = dilated(np.pad(~outline.inside, 1, constant_values=True), corridor // 2 + 1)
    most[outline.box] |= ~(bold[outline.box] | outer_wall[1:-1, 1:-1])
    # A blocked cell leaves four pieces at most. More come from a stain or a watermark.
    is_stained = _regions(floor, corridor // 2) > 4 and not sheet.threshold.is_two_tone
    # A lattice has already judged what lies along the edges of shadows.
    edges = np.zeros_like(floor) if sheet.edges is None or reading.whole_walls else sheet.edges
    return Doubts(
        floor & ~least,
        most & ~floor,
        edges,
        corridor,
        is_blurred=sheet.threshold.is_blurred,
        may_hide_way=sheet.is_photo or sheet.threshold.is_smeared or is_stained,
    )


def _may_cover_wall(mark: Mark, floor: Floor, corridor: int) -> bool:
    """Whether `mark` is wider than a corridor, and part of a loop, as a covered wall would make."""
    if np.ptp(mark.pixels, axis=0).min() + 1 <= 1.15 * corridor:
        return False
    covered = np.zeros(floor.shape, np.bool_)
    covered[tuple(mark.pixels.T)] = True
    covered = dilated(covered, 1)
    rest = floor & ~covered
    exits = Components(rest & dilated(covered, 1), corners=False)
    tiles = np.stack(np.divmod(exits.firsts, floor.shape[1]), axis=1)
    return len(set(Components(rest, corners=False).labels_at(tiles))) < len(exits)


def warn_if_unclear(floor: Floor, doubts: Doubts, sheet: Sheet) -> None:
    """With no ends to check, warn if any two parts of the maze are joined or parted in doubt."""
    floors = floor, floor & ~doubts.maybe_wall, floor | doubts.maybe_floor
    counts = [_regions(each, doubts.corridor) for each in floors]
    if len(set(counts)) > 1 or (sheet.is_photo and counts[0] > 1):
        listener().warn(
            "Some walls in the picture are unclear, so a route that depends on one will be refused."
        )


def _regions(floor: Mask, corridor: int) -> int:
    return int(np.count_nonzero(Components(floor, corners=False).areas > corridor**2))
