"""The one place that accepts a reading or asks, and the doubts about its symbols."""

import re
from collections.abc import Iterator
from itertools import chain

from ...model.errors import MazeError
from ...model.maze import Maze
from ...model.messages import Message
from ...model.reading import LegendError
from .blanks import about_blanks
from .draft import Draft
from .grid import uneven
from .layout import wide_wall
from .roles import LIKE_ENDS, terrain_of
from .shape import about_maze, about_tiles, flaws
from .skipped import other_maze, other_roles
from .symbols import LONE, NOT_A_MAZE


def accept(draft: Draft) -> Maze:
    """The maze, if the evidence allows no other reading. Otherwise the first doubt is a question.

    One option answers each kind of doubt, and those doubts are not looked for where it is given.
    """
    grid, legend, options = draft.grid, draft.legend, draft.options
    is_space_named = " " in (options.floor or "") or draft.named.get(" ") == "wall"
    if not is_space_named and (doubt := next(about_blanks(draft), None)):
        raise MazeError("{}; correct the text, or give `floor=' '` if its blanks are floor", doubt)
    if grid.padding and (" " not in legend or (grid.having(legend, None) and not grid.blanks)):
        raise MazeError(NOT_A_MAZE) if _is_varied(draft) else uneven(grid.rows)
    _ask_for_lines(draft, about_tiles(draft))
    if doubt := next(_about_symbols(draft), None):
        error = LegendError(doubt)
        error.legend = dict(draft.reading.legend)
        raise error
    if doubt := next(flaws(draft), None):
        raise MazeError(doubt)
    _ask_for_lines(draft, chain(about_maze(draft), other_maze(draft)))
    return draft.maze.replace(reading=draft.reading)


def _ask_for_lines(draft: Draft, doubts: Iterator[Message]) -> None:
    if not draft.options.lines and (doubt := next(doubts, None)):
        raise MazeError("{}, or give `lines={}` to read the rows as they stand", doubt, draft.lines)


def _about_symbols(draft: Draft) -> Iterator[Message]:
    grid = draft.grid
    if draft.options.legend is None and not draft.is_ours and (wall := wide_wall(grid)):
        yield Message(
            "each tile may be {} characters wide; "
            "give `wall={!r}` if so, or a `legend` if each character is a tile",
            len(wall),
            wall,
        )
    for role, mark in ("start", draft.options.start_mark), ("goal", draft.options.goal_mark):
        if mark and not grid.having(draft.named, role):
            yield Message("the maze has no {!r}; give a `{}_mark` that it has", mark, role)
    if unknown := grid.having(draft.legend, None):
        yield Message(NOT_A_MAZE) if _is_varied(draft) else _unknown(draft, unknown)
    yield from other_roles(draft)
    starts = grid.having(draft.legend, "start")
    if sum(grid.counts[symbol] for symbol in starts) > 1:
        yield Message(
            "two starts, at {} and at {}; keep one, or name {!r} in `wall` or `floor`",
            draft.place(starts[0]),
            draft.place(starts[-1], int(len(starts) == 1)),
            grid.name(starts[-1]),
        )


def _is_varied(draft: Draft) -> bool:
    """Whether the symbols are those of prose, code or a table of data."""
    unknown = [name for name, role in draft.reading.legend.items() if role is None]
    terrain = sum([*draft.grid.counts.values()][:2])
    is_code = any(len(name) > 1 and re.search(r"[:({]", name) for name in unknown)
    return is_code or (len(unknown) > 4 and 2 * terrain < draft.grid.tiles.size + 4)


def _unknown(draft: Draft, unknown: list[str]) -> Message:
    """The question about the oddest of the symbols, as the others may be clear without it."""
    grid, legend = draft.grid, draft.legend
    terrain = terrain_of(grid, legend)
    if "\t" in unknown:
        return Message("there is a tab at {}; replace it with spaces", draft.place("\t"))
    is_stray = 0 < grid.blanks <= LONE and 2 * grid.blanks <= sum(grid.counts[s] for s in terrain)
    if " " in unknown or is_stray:
        number, text = next(row for row in grid.rows if " " in row.text)
        return Message(
            "line {} has a blank for tile {}; fill it in, or give `floor=' '` or `wall=' '`",
            number,
            text.index(" ") + 1,
        )
    if len(terrain) == 2 and not grid.having(legend, "wall"):
        return Message(
            "either of {0!r} and {1!r} may be the wall, as neither clearly forms a border; "
            "give `wall={0!r}` or `wall={1!r}`",
            *map(grid.name, terrain),
        )
    symbol = min(terrain or unknown, key=lambda symbol: grid.name(symbol) in LIKE_ENDS)
    if terrain or (grid.having(legend, "start") and grid.having(legend, "goal")):
        return Message(
            "unknown symbol {0!r} at {1}; give `wall={0!r}`, `floor={0!r}` or a `legend`, "
            "or the `lines` of the maze if it is in no row",
            grid.name(symbol),
            draft.place(symbol),
        )
    return Message(
        "it is unclear whether {0!r} at {1} is an end; correct it, "
        "or give `start_mark={0!r}`, `goal_mark={0!r}`, `wall={0!r}` or `floor={0!r}`",
        grid.name(symbol),
        draft.place(symbol),
    )
