"""Doubts about the maze that a reading makes: whether it is one maze, whole and no more."""

import numpy as np

from ...model.maze import Floor, Maze
from ...model.messages import Message
from ...model.route_key import is_open_below
from ..openings import are_joined, has_border, is_walled, openings_of, thickness
from .draft import Draft

_SMALLEST = 5
"""The side of the smallest walled maze that has a wall inside."""


def blank_column(draft: Draft) -> Message | None:
    edges = draft.grid.tiles[:, [0, -1]] == ord(" ")
    is_blank = edges.all(axis=0).any() and not draft.excerpt.is_exact
    if is_blank and len(draft.grid.rows) > 1 and not draft.is_space_named:
        return Message(
            "every row begins or ends with a space, which may be floor; "
            "remove them, or give `floor=' '`"
        )
    return None


def hidden_wall(draft: Draft) -> Message | None:
    """A mark takes the place of any `_`, so the way below it is open only if there is no other."""
    if draft.grid.style != "underscores":
        return None
    maze = draft.marked
    for row, col in filter(None, [maze.start, *maze.goals[:3]]):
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


def way_round(draft: Draft) -> Message | None:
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


def lost_margin(draft: Draft) -> Message | None:
    """Blanks round a maze with no border were dropped, and as floor they would change its route."""
    maze, typed, (first, last) = draft.maze, draft.excerpt.typed, draft.lines
    if not draft.grid.blanks or draft.excerpt.is_exact or has_border(maze.floor):
        return None
    rows = [text for number, text in draft.excerpt.lines if first <= number <= last]
    # An empty line may be a row of spaces only where an editor trims them.
    is_trimmed = not any(text.endswith(" ") for text in rows)
    low, high = draft.options.lines or (1, len(typed) - 1)
    above, below = (
        low <= at <= high and not typed[at].strip() and (is_trimmed or typed[at] != "")
        for at in (first - 1, last + 1)
    )
    left = all(text.startswith(" ") for text in rows) and draft.grid.rows[0].text != rows[0]
    if not (above or below or left) or maze.start is None or not maze.goals:
        return None
    from ...search.solving import solve

    start, *goals = ((row + above, col + left) for row, col in (maze.start, *maze.goals))
    wider = np.pad(maze.floor, np.array([(above, below), (left, 0)], int), constant_values=True)
    plain = Maze(maze.floor, start=maze.start, goals=maze.goals)
    if solve(Maze(wider, start=start, goals=goals)).cost == solve(plain).cost:
        return None
    return Message(
        "the maze has no border, and the blanks beside it may be floor that its route would use; "
        "remove them, or fill them with '.' and give `floor=' '`"
    )


def two_mazes(draft: Draft) -> Message | None:
    """Two outer walls lie back to back, where the other walls are thin."""
    maze, tiles = draft.marked, draft.grid.tiles
    if draft.options.lines or min(maze.shape) < _SMALLEST:
        return None
    for axis, floor in enumerate((maze.floor, maze.floor.T)):
        places = np.arange(len(floor))
        if " " in draft.grid.counts:  # A gap may part the two.
            places = np.flatnonzero((tiles != ord(" ")).any(axis=1 - axis))
        is_wall = 4 * np.count_nonzero(floor[:, :200], axis=1)[places] < min(floor.shape[1], 200)
        seams = np.flatnonzero(is_wall[:-1] & is_wall[1:]) + 1
        if not (len(seams) and is_wall[0] and is_wall[-1]):
            continue
        if np.diff(seams, prepend=0, append=len(places)).min() < _SMALLEST:
            continue  # Thick rock, as in a cave.
        parts = np.split(floor[places], seams)
        is_shut = not (parts[0][-1] & parts[1][0]).any()
        if not all(_is_maze(part, thickest=is_shut / 8) for part in parts):
            continue
        cut = places[seams[0]]
        if maze.start and {goal[axis] < cut for goal in maze.goals} == {maze.start[axis] >= cut}:
            continue  # The start is in one part, and its goals are in the other.
        if axis:
            return Message(
                "two mazes may stand side by side; keep one, or give `lines={}` if they are one",
                draft.lines,
            )
        return Message(
            "a second maze may begin at line {}; give `lines={}` for the first, "
            "or `lines={}` if they are one",
            draft.grid.rows[cut].number,
            (draft.lines[0], draft.grid.rows[cut - 1].number),
            draft.lines,
        )
    return None


def _is_maze(floor: Floor, thickest: float) -> bool:
    """Whether it is a maze by itself: thin walls and one region of floor, inside a border."""
    if len(floor) < _SMALLEST or not has_border(floor) or thickness(floor) > thickest:
        return False
    from ...search.components import Components

    return bool(Components(floor, corners=False).areas.max() > 0.9 * floor.sum())


def cut_off(draft: Draft) -> Message | None:
    """The last row is no wall, nothing follows it, and the route may have gone on below."""
    maze, last = draft.maze, draft.lines[1]
    if draft.options.lines or not is_open_below(maze.floor) or _has_route(maze, maze.floor):
        return None
    if any(text for at, text in draft.excerpt.typed.items() if at > last):
        return None
    # Our own files had no key at first, so they are whole unless all the signs agree: a lattice
    # of corridors, no search that failed, and marks that one more row would join.
    is_lattice = not maze.floor[::2, ::2].any() and "o" not in draft.grid.counts
    longer = np.pad(maze.floor, ((0, 1), (0, 0)), constant_values=True)
    if draft.is_ours and not (is_lattice and _has_route(draft.marked, longer)):
        return None
    return Message(
        "the maze has no bottom wall and no route, as if it were cut off after line {}; "
        "complete it, or give `lines={}` if it is whole",
        last,
        draft.lines,
    )


def _has_route(maze: Maze, floor: Floor) -> bool:
    """Whether `floor` joins the start of `maze` to a goal."""
    goals = [goal for goal in maze.goals if floor[goal]]
    if maze.start is None or not (floor[maze.start] and goals):
        return False
    from ...search.components import Components

    start, *others = Components(floor, corners=False).labels_at([maze.start, *goals])
    return start in others
