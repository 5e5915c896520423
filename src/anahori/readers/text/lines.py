"""Small helpers on lines of text that several stages share."""

import re
from collections.abc import Sequence
from typing import TypeVar

from ...model.errors import MazeError
from ...model.messages import Message, listed
from ...system.reporting import listener

Body = Sequence[int]
"""The lines that are the rows of the maze, counted from 0."""
_Line = TypeVar("_Line")
FEWEST_LABELS = 5
"""A shorter count, such as 0,1,2,3, may be floor, wall, start and goal."""
LONE = 2
"""A symbol that occurs more often is terrain."""
_COUNTS = "01234", "12345", "ABCDE", "abcde"
_LETTERS = re.compile(r"[^\W\d_]{4,}")


def sample(lines: list[_Line]) -> list[_Line]:
    """Enough of `lines` to tell what kind they are."""
    return lines[:: len(lines) // 64 + 1 | 1]  # An odd step takes rows of posts and of cells.


def count(text: bytes, symbols: bytes) -> int:
    return len(text) - len(text.translate(None, symbols))


def places(line: bytes, symbols: bytes) -> list[int]:
    """The indices in `line` of any of `symbols`, which are expected to be rare."""
    found = []
    for symbol in symbols:
        place = -1
        while (place := line.find(symbol, place + 1)) >= 0:
            found.append(place)
    return sorted(found)


def is_drawn(lines: list[str]) -> bool:
    """Whether the lines are neither prose nor code."""
    lines = sample(list(filter(str.strip, lines)))
    return len(lines) > max(1, 3 * sum(map(is_prose, lines)))


def is_prose(line: str) -> bool:
    """Whether a line has a word of more different letters than a row would have together."""
    return any(len(set(word)) > 3 for word in _LETTERS.findall(line))


def counts_up(cells: list[str]) -> bool:
    """Whether the cells begin to count from 0, 1 or A."""
    cells = [cell.removeprefix("0") or cell for cell in cells[:FEWEST_LABELS]]
    return bool(cells) and any(cells == list(labels[: len(cells)]) for labels in _COUNTS)


def note_skipped(numbers: Sequence[int], lines: Sequence[str]) -> None:
    """Tell the user that these of the file's `lines` were left out."""
    if numbers:
        more = f" and {len(numbers) - 3} more" if len(numbers) > 3 else ""
        shown = (f"line {line + 1} ({lines[line].strip()[:40]!r})" for line in numbers[:3])
        listener().note(Message("Skipped as not part of the maze: {}{}.", listed(shown), more))


def not_a_maze() -> MazeError:
    return MazeError(
        "the text does not look like a maze; "
        "draw one in rows, with one symbol for wall and another for floor"
    )


def several_mazes(first: int, second: int) -> MazeError:
    return MazeError(
        "there is a maze at line {} and another at line {}; keep one maze to a file",
        first + 1,
        second + 1,
    )
