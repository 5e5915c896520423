"""Levels: bands of misdirection, so a label means the same for every generator and grid."""

from math import inf
from typing import NamedTuple

from ..model.errors import MazeError
from ..model.messages import listed
from ..render.pages import PENCIL_WIDTH


class Level(NamedTuple):
    """The mazes in which the walker of `misdirection` wastes from `low` cells to under `high`."""

    stars: int
    name: str
    low: int
    high: int
    longest_route: float
    """In cells."""
    corridor: float
    """The narrowest, in millimetres."""


LEVELS = (
    Level(1, "beginner", 2, 12, 50, 8),
    Level(2, "easy", 12, 30, 100, 6),
    Level(3, "medium", 30, 70, 200, 4.5),
    Level(4, "hard", 70, 150, 400, PENCIL_WIDTH),
    Level(5, "expert", 150, 400, 800, PENCIL_WIDTH),
    Level(6, "master", 400, 1000, inf, PENCIL_WIDTH),
)
USUAL_LEVELS, CHILDRENS_LEVELS = LEVELS[:5], LEVELS[:3]
_BY_WORD = {word: level for level in LEVELS for word in (level.name, str(level.stars))}


def parse_levels(text: str | int) -> tuple[Level, ...]:
    """The levels that a name, a number of stars or a range of either stands for.

    >>> [level.name for level in parse_levels("easy-4")]
    ['easy', 'medium', 'hard']
    """
    words = [word.strip() for word in str(text).lower().split("-")]
    if len(words) > 2 or not all(word in _BY_WORD for word in words):
        raise MazeError(
            "unknown `level` {!r}; choose from {} (or 1 to 6), or give a range such as easy-hard",
            text,
            listed(level.name for level in LEVELS),
        )
    first, last = _BY_WORD[words[0]], _BY_WORD[words[-1]]
    if first > last:
        raise MazeError(
            "a book gets harder as it goes; write the level {}-{}", last.name, first.name
        )
    return LEVELS[first.stars - 1 : last.stars]


def level_of(wasted_cells: float, route_cells: float, corridor: float) -> Level:
    """The lowest level that allows so much waste, so long a route and so narrow a corridor."""
    allowing = (
        level
        for level in LEVELS
        if wasted_cells < level.high
        and route_cells <= level.longest_route
        and max(corridor, PENCIL_WIDTH) >= level.corridor
    )
    return next(allowing, LEVELS[-1])
