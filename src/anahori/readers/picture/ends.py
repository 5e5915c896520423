"""The start and goal of a pictured maze, from its marks and openings."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...images.bitmaps import is_clear_between
from ...model.maze import Floor, Position
from ...model.messages import Message
from ...system.reporting import listener
from ..openings import Opening, complete_ends
from .marks import Mark
from .outline import Outline


class Ends(NamedTuple):
    start: Position | None = None
    goals: Sequence[Position] = ()
    entrance: Position | None = None
    """The one opening of a maze that has no marks."""

    def moved(self, move: Callable[[Position], Position]) -> "Ends":
        start, entrance = (end and move(end) for end in (self.start, self.entrance))
        return Ends(start, [*map(move, self.goals)], entrance)


def ends_of(marks: list[Mark], outline: Outline | None, floor: Floor) -> Ends:
    """The start and the goals, as far as they are clear. `marks` come largest first."""
    return ends_from(*chosen_marks(marks, outline, floor) if outline else (_sizable(marks), []))


def ends_from(marks: list[Mark], free: list[Position]) -> Ends:
    """The ends that `marks` and the `free` openings stand for."""
    if len(marks) > 2:
        listener().note(
            Message("The picture has {} coloured marks, so its ends are unclear.", len(marks))
        )
        return Ends()
    if not marks and len(free) == 1:
        return Ends(entrance=free[0])
    marks = sorted(marks, key=lambda mark: (mark.rank, mark.position))
    places = [mark.position for mark in marks]
    if len(marks) == 1 and marks[0].rank > 0:
        return Ends(*complete_ends(None, places, free))
    return Ends(*complete_ends(places[0] if places else None, places[1:], free))


def chosen_marks(
    marks: list[Mark], outline: Outline, floor: Floor
) -> tuple[list[Mark], list[Position]]:
    """The marks that are in the maze or point at an opening, and the openings without a mark."""

    def away(mark: Mark, opening: Opening) -> float:
        return math.dist(mark.position, opening.middle)

    least = min(outline.corridor / 8, 6) ** 2
    if len(outline.openings) == 2:  # A speck of JPEG's false colour must not outrank these.
        least = max(least, min((outline.corridor / 3) ** 2, 6))
    marks = [mark for mark in marks if mark.area >= least]
    chosen = _sizable([mark for mark in marks if outline.holds(mark.position)])
    outside = [mark for mark in _sizable(marks) if not outline.holds(mark.position)]
    free = []
    for opening in outline.openings:
        reach = outline.reach(opening)
        if any(away(mark, opening) < reach / 2.5 for mark in chosen):
            continue
        pointers = [
            mark
            for mark in outside
            if away(mark, opening) < reach + 2 * math.sqrt(mark.area)
            and away(mark, opening) == min(away(mark, other) for other in outline.openings)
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
    return [mark for mark in marks if 10 * mark.area > marks[0].area]
