"""Checking a reading: the answer must not hang on pixels that could be wall or floor."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...images.bitmaps import Mask, closed, corridor_width, dilated
from ...model.errors import MazeError
from ...model.maze import Floor, Maze, Position
from ...model.route import Route
from ...search.components import Components
from ...search.floods import distances
from ...search.solving import solve
from ...system.reporting import listener
from .boxes import square
from .ends import are_joined
from .marks import Mark
from .outline import Outline
from .polarity import Reading
from .sheet import Sheet
from .threshold import USUAL_SHARE

_LEEWAY = 0.14
"""How far the threshold could be wrong, as a share of the contrast."""


class Bounds(NamedTuple):
    """The floor as it was read, with every doubtful pixel as wall, and with each as floor."""

    read: Floor
    least: Floor
    most: Floor
    corridor: int


class EndCheck(NamedTuple):
    """`check_route` for a maze's own tiles. It travels with the maze, as its `check_ends`."""

    bounds: Bounds
    sheet: Sheet
    shrink: int
    """A tile stands for so many of the picture's pixels, each way."""
    passed: Sequence[Position] = ()
    """A start and its goals on the sheet, which need no second check."""

    def __call__(self, start: Position, goals: Sequence[Position]) -> None:
        ends = [self.sheet.from_tile(tile, self.shrink) for tile in (start, *goals)]
        if ends != self.passed and all(self.bounds.read[end] for end in ends):
            check_route(self.bounds, ends[0], ends[1:], self.sheet)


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


def bounds_of(floor: Floor, reading: Reading, outline: Outline, sheet: Sheet) -> Bounds:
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
    return Bounds(floor, least, most, corridor)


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


def check_route(bounds: Bounds, start: Position, goals: Sequence[Position], sheet: Sheet) -> None:
    """Refuse the picture unless the route between these ends is the same within `bounds`."""
    route = solve(Maze(bounds.read), start, goals)
    if not route.found:
        # A blocked cell leaves four pieces at most. More come from a stain or a watermark.
        is_stained = (
            _regions(bounds.read, bounds.corridor // 2) > 4 and not sheet.threshold.is_two_tone
        )
        # The blurred rim of a mark may be left as a wall round it.
        freed = bounds.most.copy()
        for end in (start, *goals) if sheet.threshold.is_blurred else ():
            freed[square(end, 3 * bounds.corridor // 4 + 1)] = True
        if (
            sheet.is_photo
            or sheet.threshold.is_smeared
            or is_stained
            or _is_shut_in(bounds, (start, *goals))
            or solve(Maze(freed), start, goals).found
        ):
            raise MazeError(
                "no way between the ends shows in the picture, but a smudge, a shadow or blur may "
                "hide it; use a sharper picture in even light"
            )
        return
    spot = _weak_spot(route, bounds) or _shortcut(route, bounds) or _edge(route, bounds, sheet)
    if spot is not None:
        row, col = sheet.pixel(spot)
        raise MazeError(
            "the route depends on whether there is a wall near ({}, {}), where the picture is "
            "unclear; use a sharper picture in even light, or touch up that place",
            row,
            col,
        )


def _is_shut_in(bounds: Bounds, ends: Sequence[Position]) -> bool:
    """Whether an end has less room than a cell, as a spot of colour on a piece of clip art has."""
    regions = Components(bounds.read, corners=False)
    return bool(2 * regions.areas[regions.labels_at(ends)].min() < bounds.corridor**2)


def _weak_spot(route: Route, bounds: Bounds) -> Position | None:
    """Where `route` cannot get past doubtful pixels by stepping aside in its own corridor."""
    steps = distances(route.maze, route.path)
    beside = (steps >= 0) & (steps <= bounds.corridor // 2 + 2)
    clear = beside & bounds.least
    for end in (route.path[0], route.path[-1]):  # An end may itself be on a doubtful pixel.
        near = square(tuple(end), bounds.corridor // 4)
        clear[near] |= beside[near]
    on_clear = route.path[clear[tuple(route.path.T)]]
    labels = Components(clear, corners=False).labels_at(on_clear)
    if labels[0] == labels[-1]:
        return None
    row, col = on_clear[np.flatnonzero(labels == labels[0])[-1]].tolist()
    return row, col


def _edge(route: Route, bounds: Bounds, sheet: Sheet) -> Position | None:
    """Where `route` crosses the edge of a shadow though it need not, so a wall may be there."""
    if sheet.edges is None or not sheet.edges.any():
        return None
    edges = dilated(sheet.edges, 1) & bounds.read
    pieces, on_edge = Components(edges, corners=False), edges[tuple(route.path.T)]
    for row, col in route.path[1:][on_edge[1:] & ~on_edge[:-1]].tolist():
        # Only one wall's length is shut, as the true route may cross this edge farther on.
        near, rest = square((row, col), 5 * bounds.corridor // 4), bounds.read.copy()
        rest[near] &= ~pieces.mask_of(pieces.labels_at((row, col)))[near]
        has_other_way = are_joined(rest, [route.start, route.goal or route.start])
        if has_other_way and (spot := _weak_spot(route, bounds._replace(least=rest))):
            return spot
    return None


def _shortcut(route: Route, bounds: Bounds) -> Position | None:
    """Where a clearly shorter route would leave `route`, if doubtful pixels were floor."""
    other = solve(Maze(bounds.most), route.start, route.goal)
    steps = distances(other.maze, route.path)
    beside = (steps >= 0) & (steps <= bounds.corridor + 1)
    strays = ~beside[tuple(other.path.T)]
    if not strays.any():
        return None
    nearby = solve(Maze(beside), route.start, route.goal)
    if len(nearby.path) <= len(other.path) + 2 * bounds.corridor:
        return None
    row, col = other.path[strays.argmax()].tolist()
    return row, col


def check_whole(bounds: Bounds, sheet: Sheet) -> None:
    """With no ends to check, warn if any two parts of the maze are joined or parted in doubt."""
    counts = [
        _regions(floor, bounds.corridor) for floor in (bounds.read, bounds.least, bounds.most)
    ]
    if len(set(counts)) > 1 or (sheet.is_photo and counts[0] > 1):
        listener().warn(
            "Some walls in the picture are unclear, so a route may be wrong; read it with `start` "
            "and `goals` to have that route checked."
        )


def _regions(floor: Mask, corridor: int) -> int:
    return int(np.count_nonzero(Components(floor, corners=False).areas > corridor**2))
