"""The start and goal of a pictured maze, from its marks and openings."""

import math
from collections.abc import Sequence

from ...maze import Floor, Position
from ...reporting import listener
from ..openings import Opening, complete_ends
from .marks import Mark
from .outline import Outline


def reach_of(opening: Opening, outline: Outline) -> int:
    """How far from an opening something may be, and still belong to it."""
    return 3 * max(len(opening.tiles), outline.corridor) + 2


def ends_of(
    marks: list[Mark], outline: Outline | None, floor: Floor
) -> tuple[Position | None, Sequence[Position]]:
    """The start and the goals, as far as they are clear."""
    if outline is not None:
        marks = [mark for mark in marks if mark.area >= (outline.corridor / 8) ** 2]
    chosen = _without_specks(
        [mark for mark in marks if not outline or outline.holds(mark.position)]
    )
    free = []
    for opening in outline.openings if outline else ():
        assert outline is not None
        reach = reach_of(opening, outline)
        if any(math.dist(mark.position, opening.middle) < reach / 2.5 for mark in chosen):
            continue
        pointers = [
            mark
            for mark in _without_specks(marks)
            if not outline.holds(mark.position) and _nearest(mark, outline) is opening
            if math.dist(mark.position, opening.middle) < reach + 2 * math.sqrt(mark.area)
        ]
        if pointers and len(chosen) < 2:
            mark = pointers[0]
            chosen.append(mark if floor[mark.position] else mark._replace(position=opening.middle))
        else:
            free.append(opening.middle)

    if len(chosen) > 2:
        listener().note(f"The picture has {len(chosen)} coloured marks, so its ends are unclear.")
        return None, ()
    chosen.sort(key=lambda mark: (mark.rank, mark.position))
    places = [mark.position for mark in chosen]
    if len(chosen) == 1 and chosen[0].rank > 0 and len(free) == 1:
        return free[0], places
    return complete_ends(places[0] if places else None, places[1:], free)


def _without_specks(marks: list[Mark]) -> list[Mark]:
    return [mark for mark in marks if 10 * mark.area > marks[0].area]


def _nearest(mark: Mark, outline: Outline) -> Opening:
    return min(outline.openings, key=lambda opening: math.dist(mark.position, opening.middle))
