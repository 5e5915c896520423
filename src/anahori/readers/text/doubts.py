"""What may be unclear in a reading, and the one place that accepts it or asks."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...model.errors import MazeError
from ...model.maze import Floor, Maze
from ...model.messages import Message
from ...model.reading import Legend, LegendError, Reading
from ...model.route_key import is_open_below
from ..openings import are_joined, is_walled, openings_of, with_openings
from ..options import ReadOptions
from .grid import Grid, uneven
from .labels import is_ruler
from .layout import is_framed
from .lines import trimmed, usual
from .roles import LIKE_ENDS, terrain_of
from .rows import Excerpt
from .symbols import LONE, NOT_A_MAZE

_START, _GOAL = "start|begin|entr[ay]|source|src", "goal|end|exit|finish|target|dest"
_NAMED_END = re.compile(
    rf"(?i)(?<![a-z])(?:({_START})|{_GOAL})\w*+\W{{1,40}}+(?:\w\W+|row\W+)??(\d{{1,9}})\W*(\d{{0,9}})"
)
_PAIR = re.compile(r"(?<=[^\w-])(\d{1,9})(?:, ?| )(\d{1,9})")
_NARROW = 2
"""A row that ends in an opening loses so many spaces when it is trimmed."""


@dataclass
class Draft:
    """A reading that is not yet accepted. `legend` has the symbols as `grid` has them."""

    reading: Reading
    excerpt: Excerpt
    grid: Grid
    legend: Legend
    named: Legend
    """The part of it that the options gave."""
    options: ReadOptions

    @cached_property
    def marked(self) -> Maze:
        """The maze with only the ends that have marks."""
        return self.grid.maze(self.legend)

    @cached_property
    def maze(self) -> Maze:
        return with_openings(self.marked)

    def place(self, symbol: str, index: int = 0) -> Message:
        """Where the text has the first or the second of `symbol`."""
        rows = np.flatnonzero(self.grid.where(symbol))[: index + 1] // self.grid.tiles.shape[1]
        numbers = [self.grid.rows[row].number for row in rows]
        parts = self.excerpt.typed[numbers[-1]].split(
            self.grid.name(symbol), numbers.count(numbers[-1])
        )
        column = len(self.grid.name(symbol).join(parts[:-1])) + 1
        return Message("line {}, column {}", numbers[-1], column)


def accept(draft: Draft) -> Maze:
    """The maze, if the evidence allows no other reading. Otherwise it asks."""
    about_rows = _comment_sign, _blank_line, _uneven_rows, _cut_row
    about_symbols = _missing_mark, _unknown_symbols, _two_starts
    about_maze = _blank_column, _hidden_wall, _way_round, _other_ends, _cut_off
    for doubt in *about_rows, *about_symbols, *about_maze:
        if question := doubt(draft):
            if doubt not in about_symbols:
                raise MazeError(question)
            error = LegendError(question)
            error.legend = dict(draft.reading.legend)
            raise error
    return draft.maze.replace(reading=draft.reading)


def _comment_sign(draft: Draft) -> Message | None:
    numbers = draft.reading.rows
    texts = (draft.excerpt.typed[number].lstrip() for number in numbers)
    if len(numbers) < 3 or draft.options.lines or not all(text[:2] == "# " for text in texts):
        return None
    second = draft.grid.tiles[:, 1]  # It is the space or, where tiles are spaced, the real wall.
    if (second != ord(" ")).any() and (len(second) < 4 or (second == ord("#")).mean() <= 0.75):
        return None
    return Message(
        "every row begins with '# ', which may be the sign of a comment; "
        "remove it, or give `lines={}` if it is part of the maze",
        (numbers[0], numbers[-1]),
    )


def _blank_line(draft: Draft) -> Message | None:
    if " " not in draft.grid.counts or " " in (draft.options.floor or ""):
        return None
    rows = trimmed(draft.grid.rows)
    blank = [row for row in rows if not row.text.strip()]
    if blank and (is_framed(rows) or not all(text for _, text in blank)):
        return Message(
            "line {} is blank, inside the maze; remove it, and keep one maze to a file, "
            "or give `floor=' '` if it is a corridor",
            blank[0].number,
        )
    return None


def _uneven_rows(draft: Draft) -> Message | None:
    """Rows differ in length only by the spaces of floor that an editor trims."""
    grid, rows = draft.grid, draft.grid.rows
    if not grid.padding:
        return None
    if " " not in draft.legend or (grid.having(draft.legend, None) and not grid.blanks):
        return NOT_A_MAZE if _is_varied(draft) else uneven(rows)
    top, wall = rows[0].text.strip(), rows[-1].text.rstrip()
    is_walled_in = len(top) == len(wall.lstrip()) > 2 * max(top.count(" "), 1) and len(rows) > 2
    if not is_walled_in or usual(len(text.rstrip()) for _, text in rows) > len(wall):
        return None
    # Between two like walls, a few rows may end in an opening. Others lost or gained a space.
    short = [row for row in rows if len(row.text) < len(wall)]
    odd = [row for row in short if row is rows[0] or row.text[len(wall) - 2 :] == wall[-1]]
    odd = [] if " " in (draft.options.floor or "") else short * (len(short) > 2) or odd
    if is_framed(rows):
        odd += [row for row in rows if len(row.text.rstrip()) > len(wall)]
    return uneven(odd, len(wall)) if odd else None


def _cut_row(draft: Draft) -> Message | None:
    """The last row of a walled maze is short, and the rest does not show that it lost spaces."""
    rows = trimmed(draft.excerpt.lines) if draft.grid.style != "tiles" else draft.grid.rows
    if len(rows) < 3 or len(rows[-1].text) == max(len(text) for _, text in rows):
        return None
    lengths = [len(text.rstrip()) for _, text in rows[:-1]]
    width, top, above, last = usual(lengths), rows[0].text, rows[-2].text, rows[-1].text
    has_top = 2 * len(top.replace(" ", "")) > max(width, len(top.strip()))
    if len(last) >= width or not has_top or 2 * lengths.count(width) <= len(lengths):
        return None
    # A notch in the outline is closed above, and an exit may be as wide as the entrance.
    missing, wall = width - len(last), last.strip()
    is_notch = len(wall) > _NARROW and not above[len(last) :].strip(wall[0] + " ")
    is_exit = [" " * missing] == re.findall(" +", top.ljust(width))
    is_trimmed = missing <= _NARROW or (3 * wall.count(" ") < len(wall) and (is_notch or is_exit))
    if is_trimmed and rows[-1].number + 1 in draft.excerpt.typed:  # An editor ends the line.
        return None
    return Message(
        "line {} stops short, as if the file were cut off; "
        "complete it, with spaces if the wall is open there",
        rows[-1].number,
    )


def _missing_mark(draft: Draft) -> Message | None:
    for role, mark in ("start", draft.options.start_mark), ("goal", draft.options.goal_mark):
        if mark and not draft.grid.having(draft.named, role):
            return Message("the maze has no {!r}; give a `{}_mark` that it has", mark, role)
    return None


def _is_varied(draft: Draft) -> bool:
    """Whether the symbols are those of prose, code or a table of data."""
    unknown = [name for name, role in draft.reading.legend.items() if role is None]
    terrain = sum([*draft.grid.counts.values()][:2])
    is_code = any(len(name) > 1 and re.search(r"[:({]", name) for name in unknown)
    return is_code or (len(unknown) > 4 and 2 * terrain < draft.grid.tiles.size + 4)


def _unknown_symbols(draft: Draft) -> Message | None:
    grid, legend = draft.grid, draft.legend
    if not (unknown := grid.having(legend, None)) or _is_varied(draft):
        return NOT_A_MAZE if unknown else None
    terrain = terrain_of(grid, legend)
    if " " in unknown or (len(terrain) > 1 and 0 < grid.blanks <= LONE):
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
    # The oddest symbol comes first, as the others may be clear without it.
    unknown.sort(key=lambda symbol: (grid.name(symbol) in LIKE_ENDS, -grid.counts[symbol]))
    symbol = (terrain or unknown)[0]
    if terrain or (grid.having(legend, "start") and grid.having(legend, "goal")):
        return Message(
            "unknown symbol {0!r} at {1}; correct it, "
            "or give `wall={0!r}`, `floor={0!r}` or a `legend`",
            grid.name(symbol),
            draft.place(symbol),
        )
    return Message(
        "it is unclear whether {0!r} at {1} is an end; correct it, "
        "or give `start_mark={0!r}`, `goal_mark={0!r}`, `wall={0!r}` or `floor={0!r}`",
        grid.name(symbol),
        draft.place(symbol),
    )


def _two_starts(draft: Draft) -> Message | None:
    starts = draft.grid.having(draft.legend, "start")
    if sum(draft.grid.counts[symbol] for symbol in starts) < 2:
        return None
    return Message(
        "two starts, at {} and at {}; keep one, or name {!r} in `wall` or `floor`",
        draft.place(starts[0]),
        draft.place(starts[-1], int(len(starts) == 1)),
        draft.grid.name(starts[-1]),
    )


def _blank_column(draft: Draft) -> Message | None:
    edges = draft.grid.tiles[:, [0, -1]] == ord(" ")
    is_blank = edges.all(axis=0).any() and not draft.excerpt.is_exact
    if is_blank and len(draft.grid.rows) > 2 and " " not in (draft.options.floor or ""):
        return Message(
            "every row begins or ends with a space, which may be floor; "
            "remove them, or give `floor=' '`"
        )
    return None


def _hidden_wall(draft: Draft) -> Message | None:
    """A mark takes the place of any `_`, so the way below it is open only if there is no other."""
    maze = draft.marked
    for row, col in filter(
        None, [maze.start, *maze.goals[:3]] * (draft.grid.style == "underscores")
    ):
        closed = maze.floor.copy()
        if row + 2 < maze.height and row % 2 and closed[row + 1, col]:
            closed[row + 1, col] = False
            if are_joined(closed, [(row, col), (row + 2, col)]):
                return Message(
                    "the mark at line {} hides whether a wall is below it; "
                    "draw a _ or a space there, and give `start` and `goals`",
                    draft.grid.rows[row].number,
                )
    return None


def _way_round(draft: Draft) -> Message | None:
    """The ends stand in the blank margin of a walled maze, which leads from one to the other."""
    maze = draft.marked
    if maze.start is None or not draft.grid.blanks or maze.floor.all():
        return None
    rows, cols = (np.flatnonzero(~maze.floor.all(axis=axis)) for axis in (1, 0))
    box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    margin, inner = np.ones(maze.shape, np.bool_), maze.floor[box]
    margin[box] = False
    if _has_route(maze, margin) and len(openings_of(inner) or ()) > 1 and is_walled(inner):
        return Message(
            "the start and the goal stand outside the outer wall, so a route would go round the "
            "maze; move their marks into its openings"
        )
    return None


def _other_ends(draft: Draft) -> Message | None:
    """An end comes from an opening, though the skipped text may name another."""
    marked, maze, options, skipped = draft.marked, draft.maze, draft.options, draft.reading.skipped
    has_ends = (options.start or marked.start) and (options.goals or marked.goals)
    if has_ends or options.lines or not (maze.entrance or (maze.start and maze.goals)):
        return None
    ends = [maze.start, next(iter(maze.goals), None)]
    around = "\n".join(text for text in skipped.values() if not is_ruler(text, 3))
    # The first numbers of all are a size, and those below 2 are directions.
    pairs = [(int(row), int(col)) for row, col in _PAIR.findall(around, len(around.split(" ")[0]))]
    places = [at for at in dict.fromkeys(pairs) if max(at) > 1 and max(at) < max(maze.shape)]
    is_named = places != [end for end in ends if end in places] or any(
        (int(row), int(col or -1)) != ends[not is_start]
        for is_start, row, col in _NAMED_END.findall(around)
    )
    is_reversed = len(pairs) > 1 and pairs[-2:] == ends[::-1]
    for number, text in skipped.items():  # A word above or below an opening.
        words = f"{_GOAL}|out" if number < draft.reading.rows[0] else f"{_START}|in"
        is_reversed |= bool(re.fullmatch(rf"(?i)\W*({words})\w{{0,4}}\W*", text))
    if is_named or is_reversed:
        return Message(
            "the text beside the maze may name its ends, and is not read; "
            "give `start` and `goals`, or `lines={}` if the openings are the ends",
            (draft.reading.rows[0], draft.reading.rows[-1]),
        )
    return None


def _cut_off(draft: Draft) -> Message | None:
    """The last row is no wall, nothing follows it, and the route may have gone on below."""
    first, last = draft.reading.rows[0], draft.reading.rows[-1]
    if draft.options.lines or not is_open_below(draft.maze.floor):
        return None
    if any(text for at, text in draft.excerpt.typed.items() if at > last) or _has_route(
        draft.maze, draft.maze.floor
    ):
        return None
    return Message(
        "the maze has no bottom wall and no route, as if it were cut off after line {}; "
        "complete it, or give `lines={}` if it is whole",
        last,
        (first, last),
    )


def _has_route(maze: Maze, floor: Floor) -> bool:
    """Whether `floor` joins the start of `maze` to a goal."""
    goals = [goal for goal in maze.goals if floor[goal]]
    if maze.start is None or not (floor[maze.start] and goals):
        return False
    from ...search.components import Components

    start, *others = Components(floor, corners=False).labels_at([maze.start, *goals])
    return start in others
