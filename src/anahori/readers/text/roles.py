"""The conventions, and the rules that give other symbols a role.

Each rule returns the roles that it is sure of, and else nothing, which leaves them to the user.
docs/reading.md has the same rules as a table.
"""

from collections import Counter

import numpy as np

from ...model.errors import MazeError
from ...model.maze import Floor
from ...model.reading import Legend
from ..openings import free_openings, is_walled, openings_of, rim
from ..options import ReadOptions
from .games import Game, game_of
from .grid import Grid
from .solved import search_marks
from .symbols import LONE

_ALWAYS: Legend = {"#": "wall", ".": "floor", "S": "start", "G": "goal"}
"""The roles that hold beside a `legend` too."""
_CONVENTIONS = _ALWAYS | {"■": "wall", "█": "wall", "□": "floor", "s": "start", "&": "start"}

_LIKE_WALL = "1*XxW%▓⬛🧱🌲🌳"
_LIKE_FLOOR = "_-0O⬜"
_FRAME = "|-_+="
_LIKE_START = ("start", "スタート", *"SsAP@🐭🟢入始012")
"""In the order in which they take the start from one another."""
_LIKE_GOAL = ("goal", "end", "exit", "finish", "ゴール", *"GgEeBFXT$3🧀🏁🚪🎯🔴出終")
LIKE_ENDS = *_LIKE_START, *_LIKE_GOAL
_PAIRS = "A B", "1 2", "2 3", "S F", "P E", "P G", "@ G", "start goal", "start end", "start exit"
"""These are the ends even of a maze that has openings."""
_NO_VALUES = "nan", "inf", "na", "null", "none", ",", ";", '"'


def roles_of(
    grid: Grid, named: Legend, options: ReadOptions, *, has_key: bool
) -> tuple[Legend, list[str], Game | None]:
    """The roles that are sure, the symbols for which they were inferred, and any game."""
    for role, mark in ("start", options.start_mark), ("goal", options.goal_mark):
        if mark and not grid.having(named, role):
            raise MazeError("the maze has no {!r}; give a `{}_mark` that it has", mark, role)
    given = dict.fromkeys("*o" * has_key, "floor") | named
    if options.legend is not None:
        return _ALWAYS | given, [], None
    game = game_of(grid.counts)
    known = _conventions(grid) | (game.legend if game else {})
    # The usual symbols of an end are floor where the user named another.
    replaced = {"start", "goal"} & {*named.values()}
    known |= {symbol: "floor" for symbol, role in known.items() if role in replaced} | given
    legend = known
    # A route of stars may run along the edge, or between ends that are not known at first.
    for rule in _marks, _border, _other_terrain, _spaces, _lone_ends, _marks:
        legend = legend | rule(grid, legend, named) | named
    usual = dict.fromkeys(" *o", "floor") | known
    return legend, [s for s in grid.counts if s in legend and legend[s] != usual.get(s)], game


def _conventions(grid: Grid) -> Legend:
    """`g`, `E` and `e` may be gold, enemies, an entrance or empty, unless they stand for G."""
    letters = [letter for letter in "GgEe" if letter in grid.counts]
    has_start = "S" in grid.counts or "s" in grid.counts
    if len(letters) == 1 and grid.counts[letters[0]] <= LONE and (has_start or "g" in letters):
        return _CONVENTIONS | {letters[0]: "goal"}
    return _CONVENTIONS


def _marks(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """The `*` and `o` of a solved maze are floor."""
    marks = [mark for mark in grid.having(legend, None) if mark in "*o"]
    return dict.fromkeys(search_marks(grid, legend, marks), "floor") if marks else {}


def _terrain(grid: Grid, legend: Legend) -> list[str]:
    """The symbols without a role that are no marks."""
    return [
        symbol
        for symbol in grid.having(legend, None)
        if symbol != " " and (grid.counts[symbol] > LONE or _is_rare_terrain(grid, legend, symbol))
    ]


def _is_rare_terrain(grid: Grid, legend: Legend, symbol: str) -> bool:
    """A tiny maze may have one tile of floor, or of the other digit."""
    if symbol == "1":
        return "0" in grid.counts and not (
            grid.having(legend, "wall") and legend.get("0") != "wall"
        )
    lacks_floor = not grid.having(legend, "floor") and " " not in grid.counts
    return symbol in _LIKE_FLOOR and (lacks_floor or (symbol == "0" and "1" in grid.counts))


def _border(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """The symbol that forms the border is wall."""
    if min(grid.tiles.shape) < 3 or not grid.having(legend, None):
        return {}
    edge = Counter(map(chr, rim(grid.tiles).tolist()))
    walls, terrain = grid.having(legend, "wall"), _terrain(grid, legend)
    border = [edge.most_common(1)[0][0]]
    if "|" in edge and border[0] in _FRAME:
        border = [symbol for symbol in _FRAME if symbol in edge and symbol not in legend]
    elif border[0] not in terrain + ["."] * (grid.blanks > LONE and not walls):
        return {}
    floor = ~grid.where(border + walls)
    has_floor = grid.blanks or {*grid.having(legend, "floor")} - {*border}
    if walls:  # What also lies inside the maze may be its floor, or water.
        is_frame = all(edge[symbol] == grid.counts[symbol] for symbol in border)
        is_wall = has_floor and is_frame and not edge.keys() & walls and _is_border(floor)
    elif {*terrain} <= {*border}:
        is_wall = has_floor and _is_border(floor)
    else:
        is_wall = _has_corridors(grid, floor, is_likely=border[0] in _LIKE_WALL)
    return dict.fromkeys(border, "wall") if is_wall else {}


def _is_border(floor: Floor) -> bool:
    return openings_of(floor) is not None and rim(floor).mean() < 0.35


def _has_corridors(grid: Grid, floor: Floor, *, is_likely: bool) -> bool:
    """Whether `floor` is corridors in a wall, and not obstacles in a field with a clear edge."""
    from ...search.components import Components

    is_closed = rim(floor).sum() <= max(2, len(rim(floor)) // 6) and min(floor.shape) > 4
    if not (is_closed or (is_likely and is_walled(floor))):
        return False
    regions = Components(floor, corners=False)
    marks = grid.positions([symbol for symbol, times in grid.counts.items() if times == 1])
    marks = [mark for mark in marks if floor[mark]]
    if not len(regions) or (marks and (regions.areas[regions.labels_at(marks)] == 1).all()):
        return False
    *_, second, share = 0, *np.sort(regions.areas) / regions.areas.sum()
    if is_likely:  # A maze with no route has two regions.
        return bool(share > 0.9 or (share + second > 0.9 and floor[1:-1, 1:-1].mean() > 0.5))
    ends = marks if len(marks) > 1 else marks + [each.middle for each in openings_of(floor) or ()]
    is_joined = len(ends) > 1 and len(set(regions.labels_at(ends).tolist())) == 1
    thick = ~(floor[:-1, :-1] | floor[1:, :-1] | floor[:-1, 1:] | floor[1:, 1:])
    # A second ring inside the first may be the wall of a maze that has a margin.
    ring = rim(floor[1:-1, 1:-1])
    has_margin = not rim(floor).any() and np.count_nonzero(~ring) <= 2 and (1, 1) not in marks
    is_maze = share > 0.9 and thick.mean() < 1 / 8 and (is_joined or min(floor.shape) > 6)
    return bool(is_maze and not has_margin)


def _other_terrain(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """Where a maze has wall and no floor, or floor and no wall, the one other terrain is that."""
    walls, floors = grid.having(legend, "wall"), grid.having(legend, "floor")
    floors += [" "] * (" " in grid.counts and " " not in legend)
    if floors == ["."] and grid.counts["."] == 1 and not grid.having(legend, "goal"):
        floors = [] if {*_terrain(grid, legend)} & {*_LIKE_FLOOR} else floors  # It is the goal.
    is_wall_named = "wall" in named.values()
    match _terrain(grid, legend):
        case [] if is_wall_named and "#" in walls[-2:] and len(walls) == 2 and not floors:
            return {"#": "floor"}  # Beside another wall, it draws the paths.
        case [other] if (walls or is_wall_named) and not floors:
            is_blank = other in "_-" or (
                other in _LIKE_FLOOR and not _is_border(~grid.where(other))
            )
            if is_wall_named or is_blank or _is_border(grid.floor(legend)):
                return {other: "floor"}
        case [other] if floors and not walls:
            if other in _LIKE_WALL[2:] or all(symbol in named for symbol in floors):
                return {other: "wall"}
        case ["_", other] | [other, "_"] if other in _LIKE_WALL[2:] and not (walls or floors):
            return {"_": "floor", other: "wall"}
    return {}


def _spaces(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """Space is floor, unless another symbol is and the spaces may be typos."""
    if " " not in grid.having(legend, None):
        return {}
    others = sum(grid.counts[symbol] for symbol in grid.having(legend, "floor") if symbol != "*")
    is_walled_in = grid.blanks > LONE and "." in grid.counts and _is_border(grid.floor(legend))
    return {" ": "floor"} if not others or grid.blanks > others or is_walled_in else {}


def _lone_ends(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """Lone symbols are the ends that lack a mark, where no opening or other symbol could be."""
    marks = {role: grid.having(legend, role) for role in ("start", "goal")}
    missing = [role for role, symbols in marks.items() if not symbols]
    if not missing or "&" in marks["start"]:
        return {}
    lone = [symbol for symbol in grid.having(legend, None) if symbol not in "*o"]
    # These are floor, unless an end is wanted.
    floors = [symbol for symbol in grid.having(legend, "floor") if symbol not in named]
    spare = [symbol for symbol in "*o" if symbol not in legend]
    spare += [
        s
        for s in floors
        if (s == "." and len(grid.having(legend, "floor")) > 1) or (s in "SG" and named)
    ]
    spare_marks = [symbol for symbol in spare if grid.counts.get(symbol) == 1]
    if not (lone or spare_marks) or not all(_may_be_end(grid, symbol) for symbol in lone):
        return {}
    marked = grid.positions(lone + marks["start"] + marks["goal"])
    is_wanted = lone or len(free_openings(grid.floor(legend), marked)) != len(missing)
    if is_wanted and len(lone + spare_marks) <= len(missing):
        lone, marked = lone + spare_marks, marked + grid.positions(spare_marks)
    free = free_openings(grid.floor(legend), marked)

    def name(symbol: str) -> str:
        return symbol if grid.name(symbol) == symbol else grid.name(symbol).lower()

    lone.sort(key=lambda s: ((*_LIKE_START, name(s)).index(name(s)), grid.positions(s)))
    if len(lone) == len(missing):
        start, goal = (name((marks[role] or lone)[-(role == "goal")]) for role in marks)
        is_reversed = start in _LIKE_GOAL or (goal in _LIKE_START)
        if f"{start} {goal}" in _PAIRS or not (
            free or (is_reversed and not {start, goal} & {*named})
        ):
            return dict(zip(lone, missing, strict=True))
    elif len(lone) == 1:
        if name(lone[0]) in _LIKE_START:
            return {lone[0]: "start"}
        is_last = len(free) == 1 and free[0] < marked[0]
        if is_last and name(lone[0]) in _LIKE_GOAL and lone[0] not in "Ee":
            return {lone[0]: "goal"}
    return {}


def _may_be_end(grid: Grid, symbol: str) -> bool:
    """Whether it occurs once, and is no separator or a spreadsheet's error."""
    name = grid.name(symbol)
    is_mark = name.lstrip("-").isalnum() if len(name) > 1 and name.isascii() else name > " "
    return grid.counts[symbol] == 1 and is_mark and name.lower() not in _NO_VALUES
