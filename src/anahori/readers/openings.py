"""Openings in the outer wall, and the start and goal that they stand for."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..model.maze import Floor, Maze, Position

FEW = 4
"""A wall with more openings than this is no border."""
_Tile = TypeVar("_Tile", bound=np.generic)


class Opening(NamedTuple):
    middle: Position
    tiles: NDArray[np.int64]


def rim(floor: NDArray[_Tile]) -> NDArray[_Tile]:
    """The outermost tiles, clockwise from the top left."""
    return np.concatenate([floor[0, :-1], floor[:-1, -1], floor[-1, :0:-1], floor[:0:-1, 0]])


def openings_of(floor: Floor) -> list[Opening] | None:
    """The openings in the border, in reading order, or None where there is no border."""
    height, width = floor.shape
    if min(height, width) < 2:
        return None
    ring = rim(floor)
    if ring.mean() > 0.5 and floor[:: height - 1, :: width - 1].any():
        return None
    turn = int(ring.argmin())  # Begin on a wall, so that no opening is cut in two.
    edges = np.diff(np.roll(ring, -turn), append=False)
    if np.count_nonzero(edges) > 2 * FEW:
        return None
    corners = np.cumsum([0, width - 1, height - 1, width - 1, height - 1])
    found = []
    for begin, stop in np.flatnonzero(edges).reshape(-1, 2) + 1 + turn:
        places = np.arange(begin, stop) % len(ring)
        rows = np.interp(places, corners, [0, 0, height - 1, height - 1, 0])
        cols = np.interp(places, corners, [0, width - 1, width - 1, 0, 0])
        tiles = np.stack([rows, cols], axis=1).round().astype(np.int64)
        row, col = min(tiles[[(len(tiles) - 1) // 2, len(tiles) // 2]].tolist())
        found.append(Opening((row, col), tiles))
    return sorted(found, key=lambda opening: opening.middle)


def free_openings(floor: Floor, marks: Sequence[Position]) -> list[Position]:
    """The middle of each opening that holds none of `marks`."""
    return [
        opening.middle
        for opening in openings_of(floor) or ()
        if not set(marks).intersection(map(tuple, opening.tiles.tolist()))
    ]


def complete_ends(
    start: Position | None, goals: Sequence[Position], free: Sequence[Position]
) -> tuple[Position | None, Sequence[Position]]:
    """Fill in the ends that lack a mark, if there is exactly one `free` opening for each."""
    if len(free) != (start is None) + (not goals):
        return start, goals
    return start or free[0], goals or [free[-1]]


def with_openings(maze: Maze) -> Maze:
    """`maze`, with openings in its border for the ends that it lacks."""
    if maze.start is not None and maze.goals:
        return maze
    if maze.start == (1, 1) and min(maze.floor.shape) > 2 and np.count_nonzero(maze.floor) == 1:
        return maze.replace(goals=[maze.start])  # A maze of one cell has no room for both marks.
    marks = [*maze.goals] if maze.start is None else [maze.start]
    free = free_openings(maze.floor, marks)
    if len(free) == 1 and not marks:
        return maze.replace(entrance=free[0])
    start, goals = complete_ends(maze.start, maze.goals, free)
    return maze.replace(start=start, goals=goals)


def has_border(floor: Floor) -> bool:
    """Whether the border is plain to see: two thirds wall, with few openings."""
    return openings_of(floor) is not None and rim(floor).mean() < 0.35


def is_walled(floor: Floor) -> bool:
    """Whether the border is wall but for a few openings, all of which connect."""
    openings = openings_of(floor)
    if openings is None or min(floor.shape) < 3 or rim(floor).mean() > 0.25:
        return False
    return len(openings) < 2 or are_joined(floor, [opening.middle for opening in openings])


def thickness(floor: Floor) -> float:
    """The share of all squares of 2×2 tiles that are solid wall."""
    return 1 - float((floor[:-1, :-1] | floor[1:, :-1] | floor[:-1, 1:] | floor[1:, 1:]).mean())


def are_joined(floor: Floor, tiles: Sequence[Position]) -> bool:
    """Whether steps on `floor` lead from each of `tiles` to the others."""
    from ..search.components import Components

    return len(set(Components(floor, corners=False).labels_at(tiles))) == 1
