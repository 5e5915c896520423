"""The one place that accepts a reading or asks, and the doubts about its rows and symbols."""

import math
import re

from ...model.errors import MazeError
from ...model.maze import Maze
from ...model.reading import LegendError
from ..openings import free_openings, has_border
from . import shape, skipped
from .draft import Draft
from .grid import uneven
from .labels import is_ruler
from .layout import is_framed, may_be_spaced, wide_wall
from .lines import trimmed, usual
from .roles import LIKE_ENDS, terrain_of
from .symbols import LONE, NOT_A_MAZE

_NARROW = 2
"""A row that ends in an opening loses so many spaces when it is trimmed."""


def accept(draft: Draft) -> Maze:
    """The maze, if the evidence allows no other reading. Otherwise a doubt raises its question."""
    about_rows = _comment_sign, _blank_line, _uneven_rows, _cut_row, _spaced, _wide_tiles
    about_symbols = _missing_mark, _foreign_row, _unknown_symbols, skipped.other_roles, _two_starts
    about_edges = shape.blank_column, shape.lost_margin, shape.two_mazes, shape.cut_off
    about_size = _header, skipped.other_size
    about_ends = shape.hidden_wall, shape.way_round, skipped.other_ends, _letter_or_opening
    try:
        for doubt in *about_rows, *about_symbols, *about_edges, *about_size, *about_ends:
            doubt(draft)
    except LegendError as error:
        error.legend = dict(draft.reading.legend)
        raise
    return draft.maze.replace(reading=draft.reading)


def _comment_sign(draft: Draft) -> None:
    texts = [draft.excerpt.typed[number].lstrip() for number in draft.reading.rows]
    found = re.match(r"([^\w\s])\1{0,2} ", texts[0])
    if not found or draft.options.lines or len(texts) < 3:
        return
    # After the sign comes the space or, where tiles are spaced, the real wall.
    after = draft.grid.tiles[:, min(len(found[0]), draft.grid.tiles.shape[1]) - 1]
    is_wall = found[1] == "#" and len(after) > 3 and (after == ord("#")).mean() > 0.75
    is_sign = all(text.startswith(found[0]) for text in texts)
    if not (is_sign and (is_wall or (after == ord(" ")).all())):
        return
    raise MazeError(
        "every row begins with {!r}, which may be the sign of a comment; "
        "remove it, or give `lines={}` if it is part of the maze",
        found[0],
        draft.lines,
    )


def _header(draft: Draft) -> None:
    first, last = draft.lines
    text = draft.excerpt.typed[first]
    if "," in text and is_ruler(text, 3) and not draft.options.lines:
        raise MazeError(
            "line {} may count the columns; give `lines={}` if so, or `lines={}` if it is a row",
            first,
            (first + 1, last),
            draft.lines,
        )


def _blank_line(draft: Draft) -> None:
    if " " not in draft.grid.counts or draft.is_space_named:
        return
    rows = trimmed(draft.grid.rows)
    blank = [row for row in rows if not row.text.strip()]
    if blank and (is_framed(rows) or not all(text for _, text in blank)):
        raise MazeError(
            "line {} is blank, inside the maze; remove it, give `lines={}` if the maze ends "
            "there, or give `floor=' '` if it is a corridor",
            blank[0].number,
            (rows[0].number, blank[0].number - 1),
        )


def _uneven_rows(draft: Draft) -> None:
    """Rows differ in length only by the spaces of floor that an editor trims."""
    grid, rows = draft.grid, draft.grid.rows
    if not grid.padding:
        return
    if " " not in draft.legend or (grid.having(draft.legend, None) and not grid.blanks):
        raise MazeError(NOT_A_MAZE) if _is_varied(draft) else uneven(rows)
    top, wall = rows[0].text.strip(), rows[-1].text.rstrip()
    is_walled_in = len(top) == len(wall.lstrip()) > 2 * max(top.count(" "), 1) and len(rows) > 2
    if not is_walled_in or usual(len(text.rstrip()) for _, text in rows) > len(wall):
        return
    # Between two like walls, a few rows may end in an opening. Others lost or gained a space.
    short = [row for row in rows if len(row.text) < len(wall)]
    odd = [row for row in short if row is rows[0] or row.text[len(wall) - 2 :] == wall[-1]]
    odd = short if len(short) > 2 else odd
    if odd and not draft.is_space_named:
        raise MazeError(
            "line {} has {} tiles where other rows have {}; "
            "complete it, or give `floor=' '` if spaces fill it",
            odd[0].number,
            len(odd[0].text),
            len(wall),
        )
    if (long := [row for row in rows if len(row.text.rstrip()) > len(wall)]) and is_framed(rows):
        raise uneven(long, len(wall))


def _cut_row(draft: Draft) -> None:
    """The last row of a walled maze is short, and the rest does not show that it lost spaces."""
    rows = trimmed(draft.excerpt.lines) if draft.grid.style != "tiles" else draft.grid.rows
    if len(rows) < 3 or len(rows[-1].text) == max(len(text) for _, text in rows):
        return
    lengths = [len(text.rstrip()) for _, text in rows[:-1]]
    width, top, above, last = usual(lengths), rows[0].text, rows[-2].text, rows[-1].text
    has_top = 2 * len(top.replace(" ", "")) > max(width, len(top.strip()))
    if len(last) >= width or not has_top or 2 * lengths.count(width) <= len(lengths):
        return
    # A notch in the outline is closed above, and an exit may be as wide as the entrance.
    missing, wall = width - len(last), last.strip()
    is_notch = len(wall) > _NARROW and not above[len(last) :].strip(wall[0] + " ")
    is_exit = [" " * missing] == re.findall(" +", top.ljust(width))
    is_trimmed = missing <= _NARROW or (3 * wall.count(" ") < len(wall) and (is_notch or is_exit))
    if is_trimmed and rows[-1].number + 1 in draft.excerpt.typed:  # An editor ends the line.
        return
    raise MazeError(
        "line {} stops short, as if the file were cut off; "
        "complete it, with spaces if the wall is open there",
        rows[-1].number,
    )


def _spaced(draft: Draft) -> None:
    if " " in draft.named or "." in draft.grid.counts or draft.excerpt.is_exact:
        return
    if not may_be_spaced(trimmed(draft.excerpt.lines)):
        return
    raise MazeError(
        "the spaces may part the tiles, or be floor; "
        "remove those that part them, and give `floor=' '` for the others"
    )


def _wide_tiles(draft: Draft) -> None:
    wall = wide_wall(draft.grid)
    if not wall or draft.options.legend is not None or draft.is_ours:
        return
    raise MazeError(
        "each tile may be {} characters wide; "
        "give `wall={!r}` if so, or a `legend` if each character is a tile",
        len(wall),
        wall,
    )


def _missing_mark(draft: Draft) -> None:
    for role, mark in ("start", draft.options.start_mark), ("goal", draft.options.goal_mark):
        if mark and not draft.grid.having(draft.named, role):
            raise LegendError("the maze has no {!r}; give a `{}_mark` that it has", mark, role)


def _is_varied(draft: Draft) -> bool:
    """Whether the symbols are those of prose, code or a table of data."""
    unknown = [name for name, role in draft.reading.legend.items() if role is None]
    terrain = sum([*draft.grid.counts.values()][:2])
    is_code = any(len(name) > 1 and re.search(r"[:({]", name) for name in unknown)
    return is_code or (len(unknown) > 4 and 2 * terrain < draft.grid.tiles.size + 4)


def _foreign_row(draft: Draft) -> None:
    """The first or the last row is mostly unknown symbols that no other row has."""
    rows, counts = draft.grid.rows, draft.grid.counts
    unknown = draft.grid.having(draft.legend, None)
    for (number, text), others in (rows[0], rows[1:]), (rows[-1], rows[:-1]):
        is_only_there = len(others) > 1 and all(text.count(s) == counts[s] for s in unknown)
        if is_only_there and 2 * sum(counts[s] for s in unknown) > max(len(text), 2 * LONE):
            raise LegendError(
                "line {} may be a row, but its symbols are unknown; "
                "give their roles in `legend`, or `lines={}` to leave it out",
                number,
                (others[0].number, others[-1].number),
            )


def _unknown_symbols(draft: Draft) -> None:
    grid, legend = draft.grid, draft.legend
    if not (unknown := grid.having(legend, None)):
        return
    if _is_varied(draft):
        raise LegendError(NOT_A_MAZE)
    terrain = terrain_of(grid, legend)
    if " " in unknown or (len(terrain) > 1 and 0 < grid.blanks <= LONE):
        number, text = next(row for row in grid.rows if " " in row.text)
        raise LegendError(
            "line {} has a blank for tile {}; fill it in, or give `floor=' '` or `wall=' '`",
            number,
            text.index(" ") + 1,
        )
    if len(terrain) == 2 and not grid.having(legend, "wall"):
        raise LegendError(
            "either of {0!r} and {1!r} may be the wall, as neither clearly forms a border; "
            "give `wall={0!r}` or `wall={1!r}`",
            *map(grid.name, terrain),
        )
    # The oddest symbol comes first, as the others may be clear without it.
    unknown.sort(key=lambda symbol: (grid.name(symbol) in LIKE_ENDS, -grid.counts[symbol]))
    symbol = (terrain or unknown)[0]
    if terrain or (grid.having(legend, "start") and grid.having(legend, "goal")):
        raise LegendError(
            "unknown symbol {0!r} at {1}; correct it, "
            "or give `wall={0!r}`, `floor={0!r}` or a `legend`",
            grid.name(symbol),
            draft.place(symbol),
        )
    raise LegendError(
        "it is unclear whether {0!r} at {1} is an end; correct it, "
        "or give `start_mark={0!r}`, `goal_mark={0!r}`, `wall={0!r}` or `floor={0!r}`",
        grid.name(symbol),
        draft.place(symbol),
    )


def _letter_or_opening(draft: Draft) -> None:
    """An E or a g stands in for G, though an opening away from the marks could be the goal."""
    maze, letters = draft.marked, {*"Eeg"} & {*draft.grid.having(draft.legend, "goal")}
    if not (maze.start and (letters := letters - draft.named.keys()) and has_border(maze.floor)):
        return
    marks = [maze.start, *maze.goals]
    free = free_openings(maze.floor, marks)
    if len(free) == 1 and all(math.dist(free[0], mark) > 1 for mark in marks):
        raise LegendError(
            "either {0!r} or the opening may be the goal; give `goal_mark={0!r}` or `floor={0!r}`",
            *letters,
        )


def _two_starts(draft: Draft) -> None:
    starts = draft.grid.having(draft.legend, "start")
    if sum(draft.grid.counts[symbol] for symbol in starts) < 2:
        return
    raise LegendError(
        "two starts, at {} and at {}; keep one, or name {!r} in `wall` or `floor`",
        draft.place(starts[0]),
        draft.place(starts[-1], int(len(starts) == 1)),
        draft.grid.name(starts[-1]),
    )
