"""Doubts about the rows: whether they are one maze, whole and no more."""

import re
from collections.abc import Iterator

import numpy as np

from ...model.maze import Floor, Maze
from ...model.messages import Message
from ...model.route_key import KEYS, is_cut_lattice, is_open_below
from ..openings import are_joined, has_border, is_walled, openings_of
from .draft import Draft
from .labels import is_ruler
from .layout import is_framed
from .lines import trimmed, usual

_NARROW = 2
"""A row that ends in an opening loses so many spaces when it is trimmed."""
_MOSTLY = 0.75
"""More than this share of an outer wall is wall."""


def about_tiles(draft: Draft) -> Iterator[Message]:
    """Signs that not every character is a tile."""
    grid, (first, last) = draft.grid, draft.lines
    texts = [draft.excerpt.typed[number].lstrip() for number in draft.reading.rows]
    if "," in texts[0] and is_ruler(texts[0], 3):
        yield Message("line {} may count the columns; give `lines={}`", first, (first + 1, last))
    sign = len(texts) > 2 and not draft.excerpt.is_exact and re.match(r"(\W)\1{0,2} ", texts[0])
    if sign and all(text.startswith(sign[0]) for text in texts):
        # After the sign comes the space or, where tiles are spaced, the real wall.
        after = grid.tiles[:, : len(sign[0])][:, -1]
        if (after == ord(" ")).all() or (after == ord("#")).mean() > _MOSTLY:
            yield Message("{!r} before each row may be the sign of a comment; remove it", sign[0])


def about_maze(draft: Draft) -> Iterator[Message]:
    """Signs that the tiles are less than one maze, or more."""
    grid, maze = draft.grid, draft.marked
    if _is_cut_off(draft):
        yield Message("the maze is open on one side, as if it were cut off; complete it")
    if not (maze.start and maze.goals):
        if seam := _second_lattice(maze.floor):
            number, one = grid.rows[seam].number, (draft.lines[0], grid.rows[seam - 1].number)
            yield Message("a second maze may begin at line {}; give `lines={}`", number, one)
        if grid.blanks and is_framed(grid.rows) and (grid.tiles == ord(" ")).all(axis=0).any():
            yield Message("two mazes may stand side by side; keep one")


def flaws(draft: Draft) -> Iterator[Message]:
    """The doubts that only a change to the text settles."""
    grid, maze, last = draft.grid, draft.marked, draft.lines[1]
    if _stops_short(draft):
        yield Message("line {} stops short; complete it, with spaces if the wall is open", last)
    if grid.blanks and maze.start and maze.goals and not has_border(maze.floor):
        yield from _about_margin(draft)
    # A mark takes the place of any `_`, so the way below it is open only if there is no other.
    for row, col in [maze.start or (0, 0), *maze.goals[:3]] * (grid.style == "underscores"):
        closed = maze.floor.copy()
        if row % 2 and row + 2 < maze.height and closed[row + 1, col]:
            closed[row + 1, col] = False
            if are_joined(closed, [(row, col), (row + 2, col)]):
                yield Message(
                    "the mark at line {} may hide a _; give `start` and `goals` in its place",
                    grid.rows[row].number,
                )


def _stops_short(draft: Draft) -> bool:
    """Whether the last row of a walled maze lacks more than the spaces that an editor trims."""
    is_drawing = draft.grid.style != "tiles"
    *rows, (number, last) = trimmed(draft.excerpt.lines) if is_drawing else draft.grid.rows
    width = usual(len(text.rstrip()) for _, text in rows)
    if len(rows) < 2 or len(last) >= width or 2 * len(rows[0].text.replace(" ", "")) <= width:
        return False
    is_notch = {*rows[-1].text[len(last) - 1 :].rstrip()} == {last[-1:]}  # A wall above closes it.
    # An exit may be as wide as the way in.
    is_exit = re.findall(" +", rows[0].text) == [" " * (width - len(last))]
    is_ended = number + 1 in draft.excerpt.typed
    return not (is_ended and (is_notch or is_exit or width - len(last) <= _NARROW))


def _is_cut_off(draft: Draft) -> bool:
    """Whether the maze lacks one of its outer walls."""
    maze = draft.maze
    if any(text.strip() in KEYS for text in draft.excerpt.typed.values()):
        return False
    is_cut = is_open_below(maze.floor) and not _has_route(maze, maze.floor)
    if not draft.is_ours:
        return is_cut or is_cut_lattice(maze.floor)
    # Our own files had no key at first, so they are whole unless all the signs agree: a lattice
    # of corridors, no search that failed, and marks that one more row would join.
    if not is_cut or maze.floor[::2, ::2].any() or "o" in draft.grid.counts:
        return False
    return _has_route(draft.marked, np.pad(maze.floor, ((0, 1), (0, 0)), constant_values=True))


def _second_lattice(floor: Floor) -> int:
    """The row at which one lattice of corridors follows another, or 0."""
    cells = np.asarray(floor[:, 1:-1:2].all(axis=1))
    seam = 2 * int(np.append(cells[1::2], False).argmin()) + 1  # The first row that lacks cells.
    has_second = 3 < seam < len(floor) - 4 and cells[seam + 1] and cells[seam + 3]
    return seam if has_second and (~floor[seam - 1 : seam + 1]).mean() > _MOSTLY else 0


def _about_margin(draft: Draft) -> Iterator[Message]:
    """A maze with no border may have a margin that is no floor, or may have lost one that is."""
    maze, typed, (first, last) = draft.marked, draft.excerpt.typed, draft.lines
    if not maze.floor.all():
        rows, cols = (np.flatnonzero(~maze.floor.all(axis=axis)) for axis in (1, 0))
        box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        margin = np.ones_like(maze.floor)
        margin[box] = False
        if is_walled(maze.floor[box]) and openings_of(maze.floor[box]) and _has_route(maze, margin):
            yield Message("the ends stand outside the outer wall; move them into its openings")
    above, below = (0 < at < len(typed) and not typed[at].strip() for at in (first - 1, last + 1))
    left = all(text[:1] in " " for _, text in draft.excerpt.lines) and not draft.excerpt.is_exact
    if above or below or left:
        from ...search.solving import solve

        ends = [(row + above, col + left) for row, col in filter(None, (maze.start, *maze.goals))]
        wider = np.pad(maze.floor, np.array([(above, below), (left, 0)], int), constant_values=True)
        plain = Maze(maze.floor, start=maze.start, goals=maze.goals)
        if solve(Maze(wider, start=ends[0], goals=ends[1:])).cost != solve(plain).cost:
            yield Message(
                "the maze may need the blanks beside it; remove them, or fill them with '.'"
            )


def _has_route(maze: Maze, floor: Floor) -> bool:
    """Whether `floor` joins the start of `maze` to a goal."""
    goals = [goal for goal in maze.goals if floor[goal]]
    if maze.start is None or not (floor[maze.start] and goals):
        return False
    from ...search.components import Components

    start, *others = Components(floor, corners=False).labels_at([maze.start, *goals])
    return start in others
