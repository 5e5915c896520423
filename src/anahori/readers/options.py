"""The options of every reader."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, TypedDict

from ..model.cell_maze import SomePosition
from ..model.errors import MazeError, whole_number
from ..model.maze import MAX_TILES, as_position
from ..model.protocol import GOAL, START
from ..model.reading import Role, checked_legend


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """The keywords of `read` and `parse`, for a file that does not explain itself."""

    wall: str | None = None
    """The symbols or numbers that are wall; for a picture, `dark` or `light`; for a Tiled map,
    layers, classes or properties."""
    floor: str | None = None
    """The same for floor."""
    start_mark: str | None = None
    """The symbol that marks the start in text."""
    goal_mark: str | None = None
    """The symbol that marks the goals."""
    legend: Mapping[str, Role] | None = None
    """The role of each symbol in text: wall, floor, start, goal, or a number for floor at that
    cost. `#`, `.`, `S` and `G` keep theirs unless listed, and no other is inferred."""
    lines: tuple[int, int] | None = None
    """The first and the last line of a text that hold the maze, counted from 1."""
    recover_cells: bool = False
    """Return the exact (2h+1)×(2w+1) maze that a picture of square cells shows."""
    page: int | None = None
    """The page of a PDF, counted from 1."""
    robot_radius: float = 0.0
    """The distance in metres to keep from all that is not free on a ROS map."""
    start: SomePosition | None = None
    """It takes the place of the start that was read, and helps to find the maze in a picture."""
    goals: tuple[SomePosition, ...] = ()
    """The same for the goals."""
    encoding: str = "utf-8"
    """The encoding of a text file."""
    max_tiles: int = MAX_TILES
    """A larger maze is refused, from the file's header where it has one."""
    max_pixels: int | None = None
    """A picture of more than `max_tiles` pixels, and up to this many, is read at a reduced size."""

    def __post_init__(self) -> None:
        whole_number(self.max_tiles, "max_tiles", 1, MAX_TILES)
        if self.page is not None:
            whole_number(self.page, "page", 1, 1_000_000)
        radius = self.robot_radius
        if isinstance(radius, bool) or not (isinstance(radius, Real) and 0 <= radius < math.inf):
            raise MazeError("`robot_radius` takes metres from 0 up, not {!r:.60}", radius)
        if self.start is not None:
            vars(self)["start"] = _place(self.start, START)
        vars(self)["goals"] = tuple(_place(goal, GOAL) for goal in self.goals)
        if self.legend is not None:
            vars(self)["legend"] = checked_legend(self.legend)
        if self.lines is not None:
            vars(self)["lines"] = _line_range(self.lines)
        for name in "wall", "floor", "start_mark", "goal_mark":
            if not isinstance(symbols := getattr(self, name), str | None):
                raise MazeError(
                    "`{}` takes a string of symbols, such as '1', not {!r:.60}", name, symbols
                )


class ReadKeywords(TypedDict, total=False):
    """The fields of `ReadOptions`, for editors and type checkers."""

    wall: str | None
    floor: str | None
    start_mark: str | None
    goal_mark: str | None
    legend: Mapping[str, Role] | None
    lines: tuple[int, int] | None
    recover_cells: bool
    page: int | None
    robot_radius: float
    start: SomePosition | None
    goals: Iterable[SomePosition]
    encoding: str
    max_tiles: int
    max_pixels: int | None


def _line_range(lines: Any) -> tuple[int, int]:
    match lines:
        case (Integral() as first, Integral() as last) if 1 <= int(first) <= int(last):
            return int(first), int(last)
    raise MazeError(
        "`lines` takes the first and the last line, as in `lines=(2, 8)`, not {!r:.60}", lines
    )


def _place(value: Any, role: str) -> SomePosition:
    return int(value) if isinstance(value, Integral) else as_position(value, role)


def decode_text(data: bytes, encoding: str) -> str:
    """The text in `data`, without its byte order mark."""
    try:
        text = data.decode(encoding)
    except UnicodeError:
        text = "\0"
    except (LookupError, ValueError):
        raise MazeError("unknown `encoding` {!r}; try cp1252, cp932 or utf-16", encoding) from None
    if "\0" in text:
        raise MazeError(
            "the file is not {} text; "
            "if it is text, give its `encoding`, such as cp1252, cp932 or utf-16",
            encoding,
        )
    return text.lstrip("\ufeff")
