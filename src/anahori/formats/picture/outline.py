"""The outer wall of a pictured maze: what is outside it, and where it has openings."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...maze import Position
from ...render.masks import corridor_width, grown
from ..openings import FEW, Opening, openings_of, rim
from ..pieces import Mask, Pieces

Box = tuple[slice, slice]
Boxes = NDArray[np.int32]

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
    left = np.ones(len(pieces), np.bool_)
    found = None
    while left.any():
        areas = (pieces.boxes[:, 2:] - pieces.boxes[:, :2]).prod(axis=1)
        main = int((areas * left).argmax())
        inner = _around(ink, pieces, main, left)
        if found and not (inner and _is_framed(inner, found, marks)):
            break
        found = inner
        # A closed wall may be only the frame of the page, or the window around it.
        left[main] = False
        if not found or found.openings or not (left & (areas > areas[main] / 10)).any():
            break
    return found


def _is_framed(inner: Outline, outer: Outline, marks: list[Position]) -> bool:
    """Whether `inner` is the maze, and not a room in `outer`."""

    def detail(outline: Outline) -> int:
        return int(np.count_nonzero(outline.floor[:, 1:] != outline.floor[:, :-1]))

    margin = 3 * inner.corridor
    near = all(
        span.start - margin <= place < span.stop + margin
        for mark in marks[:2] * (len(marks) <= 2)
        for place, span in zip(mark, inner.box, strict=True)
    )
    return near and 0 < len(inner.openings) <= FEW and 2.5 * detail(inner) > detail(outer)


def _around(ink: Mask, pieces: Pieces, main: int, allowed: Mask) -> Outline | None:
    """The outline of the walls that belong with the piece `main`."""
    corridor = corridor_width(~ink[_box(pieces.boxes[[main]])])
    # Openings cut the outer wall into long pieces. Letters and arrows are short.
    long = allowed & (pieces.extents >= max(pieces.extents[main] / 3, 1.5 * corridor))
    walls = np.arange(len(pieces)) == main
    for _ in range(FEW):
        walls |= long & _overlap(pieces.boxes, _box(pieces.boxes[walls], 3 * corridor // 2 + 1))
    near = _box(pieces.boxes[walls], corridor // 2)
    walls |= allowed & (pieces.extents >= 3 * corridor) & _within(pieces.boxes, near)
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
    # With one pixel a tile, an opening may be of any width. Otherwise a wide one is a bay.
    widest = max((len(opening.tiles) for opening in openings), default=0)
    if corridor > 2 and (rim(floor).mean() > 1 - _WALLED or widest > _span(corridor)):
        return None
    inside = np.broadcast_to(True, floor.shape)
    return Outline(box, inside, floor, _moved(openings, box), corridor)


def _shape(ink: Mask, pieces: Pieces, walls: Mask, box: Box, corridor: int) -> Outline | None:
    """The outline of any shape: where a square too large for the corridors cannot be pushed."""
    radius = _span(corridor) // 2
    pad = radius + 1
    core = slice(pad, -pad), slice(pad, -pad)
    centres = Pieces(~grown(np.pad(pieces.mask(walls)[box], pad), radius), corners=False)
    outside = grown(centres.mask(np.arange(len(centres)) == 0), radius)
    beyond = np.ones(ink.shape, np.bool_)
    beyond[box] = outside[core]
    floor = ~outside[core] & ~pieces.mask(walls | ~pieces.touching(beyond))[box]
    edge = grown(outside, 1)[core] & ~outside[core]
    regions = Pieces(floor, corners=False)
    if not len(regions) or floor[edge].mean() > 1 - _WALLED / 2:
        return None

    # Small regions at the edge are dents in the outer wall. The rest meet the edge in openings.
    beside = np.pad(outside, 1)
    beside = beside[:-2, 1:-1] | beside[2:, 1:-1] | beside[1:-1, :-2] | beside[1:-1, 2:]
    mouths = np.argwhere(floor & beside[core])
    dents = np.zeros(len(regions), np.bool_)
    dents[regions.at(mouths)] = True
    dents &= regions.areas < regions.areas.max() / 10
    mouths = mouths[~dents[regions.at(mouths)]]
    if len(mouths) > (1 - _WALLED) * np.count_nonzero(edge):
        return None
    dented = regions.mask(dents)
    openings = _grouped(mouths, floor.shape, corridor // 4)
    if len(openings) > 2 * FEW:
        return None
    inside = ~(outside[core] | dented)
    return Outline(box, inside, floor & inside, _moved(openings, box), corridor)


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
    for group in np.unique(groups)[: 2 * FEW + 1]:
        tiles = mouths[groups == group]
        openings.append(Opening(central(tiles), tiles))
    return sorted(openings, key=lambda opening: opening.middle)


def central(pixels: NDArray[np.int64]) -> Position:
    """The one of `pixels` that is nearest to their centre."""
    row, col = pixels[np.square(pixels - pixels.mean(axis=0)).sum(axis=1).argmin()].tolist()
    return row, col


def _moved(openings: list[Opening], box: Box) -> list[Opening]:
    top, left = box[0].start, box[1].start
    return [Opening((row + top, col + left), tiles + [top, left]) for (row, col), tiles in openings]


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
