"""The start and goal of a pictured maze, from its marks and openings."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...images.bitmaps import is_clear_between
from ...model.maze import Floor, Maze, Position
from ...model.messages import Message
from ..openings import Opening, complete_ends, openings_of
from .marks import RED, Mark
from .outer_wall import BLUR, SPECK, OuterWall

_AT_OPENING = 0.4  # A mark within this share of an opening's reach is its mark.
_SMALLEST_MARK = 0.1  # As a share of the largest.
_PATCH = 6  # In pixels: the side from which any patch counts, and the area of a speck.


class Ends(NamedTuple):
    start: Position | None = None
    goals: Sequence[Position] = ()
    entrance: Position | None = None
    """The one opening of a maze that has no marks."""
    why_no_ends: Message | None = None

    @classmethod
    def of(cls, maze: Maze) -> "Ends":
        return cls(maze.start, maze.goals, maze.entrance, maze.why_no_ends)

    def moved(self, move: Callable[[Position], Position]) -> "Ends":
        start, entrance = (end and move(end) for end in (self.start, self.entrance))
        return self._replace(start=start, goals=[*map(move, self.goals)], entrance=entrance)


def ends_in(marks: list[Mark], outer: OuterWall | None, floor: Floor) -> Ends:
    """The start and the goals, as far as they are clear. `marks` come largest first."""
    return _ends(*chosen_marks(marks, outer, floor)) if outer else _ends(_sizable(marks), None)


def with_ends(maze: Maze, marks: list[Mark]) -> Maze:
    """A maze of exact tiles, with its `marks` and the openings in its border as its ends."""
    marked, free = {mark.position for mark in marks}, None
    if (openings := openings_of(maze.floor)) is not None:
        free = [gap.middle for gap in openings if marked.isdisjoint(map(tuple, gap.tiles.tolist()))]
    return maze.replace(**_ends(marks, free)._asdict())


def _ends(marks: list[Mark], free: list[Position] | None) -> Ends:
    """What `marks` and the `free` openings stand for. Those are None without an outer wall."""
    if len(marks) > 2:
        return Ends(why_no_ends=Message("the picture has {} coloured marks", len(marks)))
    marks = sorted(marks, key=lambda mark: (mark.rank, mark.position))
    places = [mark.position for mark in marks]
    if len(marks) == 1 and marks[0].rank == RED:
        start, goals = complete_ends(None, places, free or [])
    else:
        start, goals = complete_ends(places[0] if places else None, places[1:], free or [])
    if start and goals:
        return Ends(start, goals)
    if free is None:
        seen = Message("the picture shows no outer wall, and so no opening")
    elif len(free) > 1 and marks:
        seen = Message("the picture shows a coloured mark and {} other openings", len(free))
    elif len(free) > 1:
        seen = Message("its outer wall shows {} openings", len(free))
    elif marks:
        seen = Message("the picture shows only one end")
    elif free:
        return Ends(entrance=free[0], why_no_ends=Message("its outer wall shows only one opening"))
    else:
        seen = Message("its outer wall shows no opening")
    return Ends(start, goals, why_no_ends=seen)


def chosen_marks(
    marks: list[Mark], outer: OuterWall, floor: Floor
) -> tuple[list[Mark], list[Position]]:
    """The marks that are in the maze or point at an opening, and the openings without a mark."""

    def away(mark: Mark, opening: Opening) -> float:
        return math.dist(mark.position, opening.middle)

    least = min(outer.corridor / BLUR, _PATCH) ** 2
    if len(outer.openings) == 2:  # A speck of JPEG's false colour must not outrank these.
        least = max(least, min((outer.corridor / SPECK) ** 2, _PATCH))
    marks = [mark for mark in marks if mark.area >= least]
    chosen = _sizable([mark for mark in marks if outer.holds(mark.position)])
    outside = [mark for mark in _sizable(marks) if not outer.holds(mark.position)]
    free = []
    for opening in outer.openings:
        reach = outer.reach(opening)
        if any(away(mark, opening) < reach * _AT_OPENING for mark in chosen):
            continue
        pointers = [
            mark
            for mark in outside
            if away(mark, opening) < reach + 2 * math.sqrt(mark.area)
            and away(mark, opening) == min(away(mark, other) for other in outer.openings)
        ]
        if pointers and len(chosen) < 2:
            mark = pointers[0]
            # Many marks outside are letters or petals, and no one of them is the end.
            is_in_front = len(outside) <= 2 and is_clear_between(
                floor, mark.position, opening.middle
            )
            chosen.append(mark if is_in_front else mark._replace(position=opening.middle))
        else:
            free.append(opening.middle)
    return chosen, free


def _sizable(marks: list[Mark]) -> list[Mark]:
    return [mark for mark in marks if mark.area > _SMALLEST_MARK * marks[0].area]
