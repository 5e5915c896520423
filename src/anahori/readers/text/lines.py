"""Numbered lines of text, which the stages of reading narrow down to the rows of a maze."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

_Item = TypeVar("_Item")


class Line(NamedTuple):
    number: int
    """Its place in the file, counted from 1."""
    text: str


def numbered(text: str, first: int = 1) -> list[Line]:
    return [Line(*each) for each in enumerate(text.split("\n"), first)]


def sample(lines: Sequence[_Item]) -> Sequence[_Item]:
    """Enough of `lines` to tell what kind they are."""
    return lines[:: len(lines) // 48 + 1 | 1]  # An odd step takes rows of posts and of cells.


def usual(values: Iterable[int]) -> int:
    """The commonest of `values`, or 0 if there are none."""
    counts = Counter(values)
    return max(counts, key=counts.__getitem__, default=0)


def is_drawn(text: str, kinds: int = 2) -> bool:
    """Whether so few symbols make up most of `text`, as they do in a maze and not in prose."""
    ink = Counter(text[:200].replace(" ", "").replace("\n", ""))
    return 2 * sum(times for _, times in ink.most_common(kinds)) > ink.total()


def edited(lines: list[Line], edit: Callable[[str], str]) -> list[Line]:
    return [
        line if (new := edit(line.text)) is line.text else Line(line.number, new) for line in lines
    ]


def trimmed(lines: list[Line]) -> list[Line]:
    """`lines` without the blank rows and columns on their four sides."""
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    texts = [lines[at].text for at in filled]
    left = min((len(text) - len(text.lstrip()) for text in texts), default=0)
    right = max(map(len, map(str.rstrip, texts)), default=0)
    return (
        edited(lines[filled[0] : filled[-1] + 1], lambda text: text[left:right]) if filled else []
    )
