"""Levels: bands of misdirection, so a label means the same for every generator and grid."""

from typing import NamedTuple

from ..model.errors import MazeError
from ..model.messages import listed


class Level(NamedTuple):
    """The mazes in which the walker of `misdirection` wastes from `low` cells to under `high`."""

    stars: int
    name: str
    low: int
    high: int


LEVELS = (
    Level(1, "beginner", 2, 12),
    Level(2, "easy", 12, 30),
    Level(3, "medium", 30, 70),
    Level(4, "hard", 70, 150),
    Level(5, "expert", 150, 400),
)
_BY_WORD = {word: level for level in LEVELS for word in (level.name, str(level.stars))}


def parse_levels(text: str | int) -> tuple[Level, ...]:
    """The levels that a name, a number of stars or a range of either stands for.

    >>> [level.name for level in parse_levels("easy-4")]
    ['easy', 'medium', 'hard']
    """
    words = [word.strip() for word in str(text).lower().split("-")]
    if len(words) > 2 or not all(word in _BY_WORD for word in words):
        raise MazeError(
            "unknown `level` {!r}; choose from {} (or 1 to 5), or give a range such as easy-hard",
            text,
            listed(level.name for level in LEVELS),
        )
    first, last = _BY_WORD[words[0]], _BY_WORD[words[-1]]
    if first > last:
        raise MazeError(
            "a book gets harder as it goes; write the level {}-{}", last.name, first.name
        )
    return LEVELS[first.stars - 1 : last.stars]


def level_of(wasted_cells: float) -> Level:
    """The level of a maze. The first and the last also take all beyond them."""
    return next((level for level in LEVELS if wasted_cells < level.high), LEVELS[-1])
