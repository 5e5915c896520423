"""The outer wall of a pictured maze: what is outside it, and where it has openings."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...maze import Position
from ...render.masks import Mask, corridor_width, grown, positions
from ..openings import FEW, Opening, openings_of, rim
from ..pieces import Pieces

Box = tuple[slice, slice]
Boxes = NDArray[np.int32]

_TRIES = 3
"""So many of the largest pieces of ink may be the maze; the others are frames and banners."""
_MOST_OPENINGS = 16
_WALLED = 0.7
"""The least share of an outline that is wall, for it to be an outer wall."""


class Outline(NamedTuple):
    """`floor` is the floor inside the outer wall, and `inside` that floor with its walls."""

    box: Box
    """The part of the picture that the two masks cover."""
    inside: Mask
    floor: Mask
    openings: list[Opening]
    """In the picture's own rows and columns."""
    corridor: int
    is_box: bool

    def holds(self, position: Position) -> bool:
        row, col = (place - span.start for place, span in zip(position, self.box, strict=True))
        height, width = self.inside.shape
        return 0 <= row < height and 0 <= col < width and bool(self.inside[row, col])


def outline_of(ink: Mask, marks: list[Position]) -> Outline | None:
    """The outline of the maze among everything in `ink`, or None if it has no outer wall."""
    whole = _rectangle(ink, (slice(0, ink.shape[0]), slice(0, ink.shape[1])))
    if whole and whole.openings:  # No margin, so there is nothing but the maze.
        return whole
    pieces = Pieces(ink, corners=True)
    areas = (pieces.boxes[:, 2:] - pieces.boxes[:, :2]).prod(axis=1)
    # Obstacles are strewn up to the edge of the picture, where a maze has a margin or a wall.
    is_strewn = bool(np.count_nonzero(np.diff(rim(ink))) > 2 * FEW)
    least = max(areas.max(initial=0) // 100, is_strewn * ink.size // 50)
    left = np.ones(len(pieces), np.bool_)
    found = None
    for _ in range(_TRIES):
        if not (left & (areas > least)).any():
            break
        main = int((areas * left).argmax())
        other = _around(ink, pieces, main, left)
        left[main] = False
        if other is None:
            continue
        if found is None:
            found = other if _is_maze(other, ink, pieces, is_strewn) else None
        elif _is_intricate(other) and _holds_the_ends(other, marks):
            found = other
        # A closed wall with nothing joined to it may be the frame of a page, or a window.
        if found and (found.openings or not _is_frame(pieces, main)):
            break
    return found


def _is_maze(outline: Outline, ink: Mask, pieces: Pieces, is_strewn: bool) -> bool:
    """Whether `outline` is more than a cluster of obstacles in an open field."""
    share = float(pieces.areas[_within(pieces.boxes, outline.box)].sum() / pieces.areas.sum())
    doors = len(outline.openings)
    if is_strewn and not outline.is_box:
        return doors <= 2 and (share > 0.95 or (share > 0.3 and _is_intricate(outline)))
    is_large = 3 * outline.floor.size > ink.size
    is_small_maze = (
        doors == 2 and share > 0.15 and min(outline.floor.shape) > 2 * outline.corridor + 2
    )
    return is_large or is_small_maze or _is_intricate(outline)


def _is_frame(pieces: Pieces, piece: int) -> bool:
    top, _, bottom, _ = pieces.boxes[piece]
    return bool(pieces.run_counts[piece] < 3 * (bottom - top))


def _is_intricate(outline: Outline) -> bool:
    """Whether a line across it meets several corridors, as in a maze and not in an obstacle."""
    edges = [
        np.mean(np.count_nonzero(np.diff(lines[:: len(lines) // 32 + 1]), axis=1))
        for lines in (outline.floor, outline.floor.T)
    ]
    return bool(sum(edges) > 6)


def _holds_the_ends(outline: Outline, marks: list[Position]) -> bool:
    margin = 3 * outline.corridor
    near = [
        all(
            s.start - margin <= at < s.stop + margin
            for at, s in zip(mark, outline.box, strict=True)
        )
        for mark in marks
    ]
    return sum(near) >= 2 or (len(marks) != 2 and 0 < len(outline.openings) <= FEW)


def _around(ink: Mask, pieces: Pieces, main: int, allowed: Mask) -> Outline | None:
    """The outline of the walls that belong with the piece `main`."""
    corridor = corridor_width(~ink[_box(pieces.boxes[[main]])])
    # Openings cut the outer wall into long pieces. Letters and arrows are short.
    longest = pieces.extents[main]
    long = allowed & (pieces.extents >= max(longest / 3, min(1.5 * corridor, longest / 2)))

    def gathered(reach: int, shortest: int) -> Mask:
        walls: Mask = np.arange(len(pieces)) == main
        for _ in range(FEW):
            walls |= long & _overlap(pieces.boxes, _box(pieces.boxes[walls], reach))
        among = _within(pieces.boxes, _box(pieces.boxes[walls], corridor // 2))
        walls |= allowed & among & (pieces.extents >= shortest)
        return walls

    reach = 3 * corridor // 2 + 1
    usual = gathered(reach, 3 * corridor)
    best = _of_walls(ink, pieces, usual, corridor)
    if best and best.is_box:
        return best
    # A short piece may be the wall between two close openings, and a long one a ruled line.
    for walls in (gathered(reach, 0), gathered(0, 3 * corridor)):
        if not np.array_equal(walls, usual) and (merit := _merit(best)) < 2:
            other = _of_walls(ink, pieces, walls, corridor)
            best = other if _merit(other) > merit else best
    return best


def _merit(outline: Outline | None) -> int:
    """1 for exactly two openings, and 2 if there is also a way between them."""
    if outline is None or len(outline.openings) != 2:
        return 0
    corner = [span.start for span in outline.box]
    ends = [np.subtract(opening.middle, corner) for opening in outline.openings]
    first, second = Pieces(outline.floor, corners=False).at(ends)
    return 1 + int(first == second)


def _of_walls(ink: Mask, pieces: Pieces, walls: Mask, corridor: int) -> Outline | None:
    box = _box(pieces.boxes[walls])
    # What crosses the outline without being part of the wall is an arrow or a caption.
    crossing = ~walls & _overlap(pieces.boxes, box) & ~_within(pieces.boxes, box)
    if crossing.any():
        ink = ink & ~pieces.mask(crossing)
    return _rectangle(ink, box) or _shape(ink, pieces, walls, box, corridor)


def _rectangle(ink: Mask, box: Box) -> Outline | None:
    """The outline where the outer wall runs along the edge of `box`."""
    if (openings := openings_of(floor := ~ink[box])) is None:
        return None
    corridor = corridor_width(floor)
    # With one pixel a tile, any gap is an opening. Otherwise it may be a dent or a bay.
    if corridor > 2 and not all(_is_doorway(opening, floor, corridor) for opening in openings):
        return None
    if len(openings) > 2:  # Some may be cracks.
        openings = [opening for opening in openings if len(opening.tiles) > corridor // 5]
    inside = np.broadcast_to(True, floor.shape)
    return Outline(box, inside, floor, _moved(openings, box), corridor, True)


def _is_doorway(opening: Opening, floor: Mask, corridor: int) -> bool:
    """Whether `opening` is straight, about as wide as a corridor, and clear behind."""
    (row, col), length = opening.middle, len(opening.tiles)
    depth = max(1, corridor // 5)
    rows, cols = square(opening.middle, depth)
    behind = floor[rows, col] if row in (0, len(floor) - 1) else floor[row, cols]
    is_straight = np.ptp(opening.tiles, axis=0).min() == 0
    return bool(is_straight and behind.all() and length <= _span(corridor))


def square(middle: Position, radius: int) -> Box:
    rows, cols = (slice(max(0, place - radius), place + radius + 1) for place in middle)
    return rows, cols


def _shape(ink: Mask, pieces: Pieces, walls: Mask, box: Box, corridor: int) -> Outline | None:
    """The outline of any shape: where a square too large for the corridors cannot be pushed."""
    radius = _span(corridor) // 2
    pad = radius + 1
    core = slice(pad, -pad), slice(pad, -pad)
    centres = Pieces(~grown(np.pad(pieces.mask(walls)[box], pad), radius), corners=False)
    outside = grown(centres.mask(np.arange(len(centres)) == 0), radius)
    outer_ink = np.zeros(ink.shape, np.bool_)
    outer_ink[box] = ink[box] & outside[core]
    floor = ~outside[core] & (~ink[box] | pieces.mask(pieces.touching(outer_ink))[box])
    beside = np.pad(outside, 1)
    edge = (beside[:-2, 1:-1] | beside[2:, 1:-1] | beside[1:-1, :-2] | beside[1:-1, 2:])[core]
    edge &= ~outside[core]
    # The edge runs close along an uneven wall, and leaves it only at a gap.
    gaps = edge & floor & ~grown(~floor & ~outside[core], corridor // 5)
    regions = Pieces(floor, corners=False)
    if not len(regions) or np.count_nonzero(gaps) > (1 - _WALLED) * np.count_nonzero(edge):
        return None

    # What is small, or never leaves the wall, is a dent in it.
    at_edge, at_gap = (regions.touching(mask) for mask in (edge & floor, gaps))
    is_small = regions.areas < min(regions.areas.max() / 10, _span(corridor) ** 2)
    dents = at_edge & (is_small | ~at_gap) & (regions.areas < regions.areas.max())
    inside = ~(outside[core] | regions.mask(dents))
    openings = _grouped(positions(gaps & inside), floor.shape, corridor // 3)
    return Outline(box, inside, floor & inside, _moved(openings, box), corridor, False)


def _span(corridor: int) -> int:
    """The width of the widest opening that is told from a bay."""
    return 5 * corridor // 2 + 2


def _grouped(mouths: NDArray[np.int64], shape: tuple[int, ...], slack: int) -> list[Opening]:
    """The openings that the pixels `mouths` form, in reading order."""
    step = slack + 1
    coarse = np.zeros([side // step + 1 for side in shape], np.bool_)
    coarse[tuple(mouths.T // step)] = True
    groups = Pieces(coarse, corners=True).at(mouths // step)
    openings = []
    for group in np.unique(groups)[:_MOST_OPENINGS]:
        tiles = mouths[groups == group]
        openings.append(Opening(central(tiles), tiles))
    return sorted(openings, key=lambda opening: opening.middle)


def central(pixels: NDArray[np.int64]) -> Position:
    """The one of `pixels` that is nearest to their centre."""
    row, col = pixels[np.square(pixels - pixels.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return row, col


def _moved(openings: list[Opening], box: Box) -> list[Opening]:
    top, left = box[0].start, box[1].start
    return [
        Opening((row + top, col + left), np.add(tiles, (top, left)))
        for (row, col), tiles in openings
    ]


def _box(boxes: Boxes, margin: int = 0) -> Box:
    top, left = (boxes[:, :2].min(axis=0) - margin).tolist()
    bottom, right = (boxes[:, 2:].max(axis=0) + margin).tolist()
    return slice(top, bottom), slice(left, right)


def _overlap(boxes: Boxes, box: Box) -> Mask:
    (top, left, bottom, right), (rows, cols) = boxes.T, box
    meets: Mask = (
        (top < rows.stop) & (left < cols.stop) & (bottom > rows.start) & (right > cols.start)
    )
    return meets


def _within(boxes: Boxes, box: Box) -> Mask:
    (top, left, bottom, right), (rows, cols) = boxes.T, box
    fits: Mask = (
        (top >= rows.start) & (left >= cols.start) & (bottom <= rows.stop) & (right <= cols.stop)
    )
    return fits
