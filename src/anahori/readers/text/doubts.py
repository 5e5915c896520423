"""What may be unclear in a reading. Each function yields its questions for the user."""

import re
from collections.abc import Iterator

import numpy as np

from ...model.maze import Maze
from ...model.messages import Message
from ...model.reading import Legend, Reading
from ...model.route_key import is_open_below
from ..openings import is_walled, openings_of
from .grid import Grid, uneven
from .labels import is_ruler
from .roles import LIKE_ENDS
from .symbols import LONE, NOT_A_MAZE

_START, _GOAL = "start|begin|entr[ay]|source|src", "goal|end|exit|finish|target|dest"
_NAMED_END = re.compile(rf"(?i)(?<![a-z])(?:({_START})|{_GOAL})\w*+\W{{1,40}}+(?:\w{{1,6}}\W+)??\d")
_PAIR = re.compile(r"(\d{1,9})\W+(\d{1,9})")


def about_symbols(grid: Grid, legend: Legend, lines: list[str]) -> Iterator[Message]:
    """Symbols that have no role, and too many starts. `lines` are the text as it was typed."""

    def spots(symbols: list[str]) -> Iterator[Message]:
        pattern = re.compile(
            "|".join(re.escape(grid.name(s)) + "|" + re.escape(s) for s in symbols)
        )
        for number in dict.fromkeys(grid.rows[row].number for row, _ in grid.positions(symbols)):
            for column in [found.start() for found in pattern.finditer(lines[number - 1])] or [0]:
                yield Message("line {}, column {}", number, column + 1)

    # The oddest symbol comes first, as the others may be clear without it.
    unknown = grid.having(legend, None)
    unknown.sort(key=lambda s: (grid.name(s) in LIKE_ENDS, grid.name(s) == s, grid.counts[s] != 2))
    common = [grid.name(s) for s in grid.having(legend, None) if grid.counts[s] > LONE or s in "01"]
    is_varied = len(unknown) > 4 and 2 * sum([*grid.counts.values()][:2]) < grid.tiles.size + 4
    if is_varied or any(re.search(r"[:({]", grid.name(s)[1:] + grid.name(s)[:-1]) for s in unknown):
        yield NOT_A_MAZE
    if grid.padding and unknown and (" " in unknown or not grid.blanks):
        raise uneven(grid.rows)
    if " " in unknown or (unknown and 0 < grid.blanks <= LONE < len(common) + 1):
        number, text = next(row for row in grid.rows if " " in row.text)
        yield Message(
            "line {} has a blank for tile {}; fill it in, or give `floor=' '` or `wall=' '`",
            number,
            text.index(" ") + 1,
        )
    if len(common) == 2 and not grid.having(legend, "wall"):
        yield Message(
            "either of {0!r} and {1!r} may be the wall, as neither clearly forms a border; "
            "give `wall={0!r}` or `wall={1!r}`",
            *common,
        )
    has_ends = grid.having(legend, "start") and grid.having(legend, "goal")
    for symbol in [s for s in reversed(unknown) if grid.counts[s] > LONE] or unknown:
        if has_ends or grid.counts[symbol] > LONE:
            yield Message(
                "unknown symbol {0!r} at {1}; correct it, "
                "or give `wall={0!r}`, `floor={0!r}` or a `legend`",
                grid.name(symbol),
                next(spots([symbol])),
            )
        yield Message(
            "it is unclear whether {0!r} at {1} is an end; correct it, "
            "or give `start_mark={0!r}`, `goal_mark={0!r}`, `wall={0!r}` or `floor={0!r}`",
            grid.name(symbol),
            next(spots([symbol])),
        )
    starts = grid.having(legend, "start")
    if sum(map(grid.counts.__getitem__, starts)) > 1:
        first, second, *_ = *spots(starts), None
        yield Message(
            "two starts, at {} and at {}; keep one, or name {!r} in `wall` or `floor`",
            first,
            second or first,
            grid.name(starts[-1]),
        )


def about_ends(maze: Maze, reading: Reading) -> Iterator[Message]:
    """Ends that come from openings, though the text around the maze may name others."""
    skipped, top = reading.skipped, reading.rows[0]
    around = "\n".join(skipped.values())
    named = {
        "start" if found[1] else "goal": _PAIR.match(around, found.end() - 1)
        for found in _NAMED_END.finditer(around)
    }
    ends = {"start": maze.start, "goal": next(iter(maze.goals), None)}
    differs = any(not at or (int(at[1]), int(at[2])) != ends[role] for role, at in named.items())
    # After the size, a contest's input gives the ends as more pairs of numbers.
    numbers = [
        line
        for line in skipped.values()
        if re.fullmatch(r"[\d\s,]+", line) and not is_ruler(line, 3)
    ]
    is_label = (
        re.fullmatch(rf"(?i)\W*({f'{_GOAL}|out' if at < top else f'{_START}|in'})\w*\W*", line)
        for at, line in skipped.items()
    )
    if differs or len(re.findall(r"\d+", " ".join(numbers))) > 3 or any(is_label):
        yield Message(
            "the text beside the maze may name its ends, and is not read; give `start` and "
            "`goals`, or only the `lines` of the maze if its openings are the ends"
        )


def about_margin(grid: Grid, maze: Maze) -> Iterator[Message]:
    """Ends in the blank margin of a walled maze, if the margin leads from one to another."""
    if maze.start is None or not grid.blanks or maze.floor.all():
        return
    rows, cols = (np.flatnonzero(~maze.floor.all(axis=axis)) for axis in (1, 0))
    box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    margin = np.ones(maze.shape, np.bool_)
    margin[box] = False
    if margin[maze.start] and len(openings_of(maze.floor[box]) or ()) > 1:
        goals = [goal for goal in maze.goals if margin[goal]]
        if is_walled(maze.floor[box]) and _has_route(Maze(margin, start=maze.start, goals=goals)):
            yield Message(
                "the start and the goal stand outside the outer wall, so a route would go round "
                "the maze; move their marks into its openings"
            )


def about_last_row(grid: Grid, maze: Maze) -> Iterator[Message]:
    """A maze that lacks its bottom wall and a route, both of which may have been cut off."""
    if is_open_below(maze.floor) and not _has_route(maze):
        yield Message(
            "the maze has no bottom wall and no route, as if it were cut off after line {}; "
            "complete it, or give `lines={}` if it is whole",
            grid.rows[-1].number,
            (grid.rows[0].number, grid.rows[-1].number),
        )


def _has_route(maze: Maze) -> bool:
    from ...search.components import Components

    if maze.start is None or not maze.goals:
        return False
    start, *goals = Components(maze.floor, corners=False).labels_at([maze.start, *maze.goals])
    return start in goals
