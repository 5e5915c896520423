"""The conventions, and the rules that give other symbols a role.

Each rule returns the roles that it is sure of, and else nothing, which leaves them to the user.
docs/reading.md has the same rules as a table.
"""

import math
import re
from collections import Counter

import numpy as np

from ...model.maze import Floor
from ...model.reading import Legend
from ..openings import free_openings, has_border, rim, thickness
from .games import Game
from .grid import Grid
from .symbols import LONE

ALWAYS: Legend = {"#": "wall", ".": "floor", "S": "start", "G": "goal"}
"""The roles that hold beside a `legend` too."""
_CONVENTIONS = ALWAYS | {"■": "wall", "█": "wall", "□": "floor", "s": "start", "&": "start"}

_LIKE_WALL = "wall", *"XxW%▓⬛🧱🌲🌳壁"
_LIKE_START = "start", "スタート", *"SsAP@🐭🟢🟩入始12"
"""In the order in which they take the start from one another."""
_LIKE_GOAL = "goal", "end", "exit", "finish", "ゴール", *"GgEeBFXxTZ$3🏠🧀🏁🚪🎯🔴🟥出終"
LIKE_ENDS = *_LIKE_START, *_LIKE_GOAL
_PAIRS = {"A B", "1 2", "2 3", "S E", "S e", "s E", "s e", "S g", "S F", "P E", "P G", "@ G"}
_PAIRS |= {"start goal", "start end", "start exit"}
"""These are the ends even of a maze that has openings."""
_TELLS_A_WAY = re.compile(r"[^\W\d]|[<>^←-⇿➡⬅-⬇]")
"""Letters and arrows may tell which end is which, so reading order does not decide."""
_NO_VALUES = "nan", "inf", "na", "null", "none", ",", ";", '"'


def conventions(grid: Grid, named: Legend, game: Game | None) -> Legend:
    """The roles that need no evidence. The usual symbols of an end that is `named` are floor."""
    legend = _CONVENTIONS | (game.legend if game else {})
    if grid.counts.keys().isdisjoint("SG"):  # Beside capitals, it may be gold.
        legend["g"] = "goal"
    replaced = {"start", "goal"} & {*named.values()}
    return {symbol: "floor" if role in replaced else role for symbol, role in legend.items()}


def inferred(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """`legend` with the roles that the rules give."""
    # A route of stars may run along the edge, or between ends that are not known at first.
    for rule in _search_marks, _border, _other_terrain, _spaces, _lone_ends, _search_marks:
        legend = legend | rule(grid, legend, named) | named
    return legend


def terrain_of(grid: Grid, legend: Legend) -> list[str]:
    """The symbols without a role that are no marks. In a tiny maze, a blank or a digit is rare."""
    common = [symbol for symbol, times in grid.counts.items() if times > LONE]
    is_binary = {*"01"} <= grid.counts.keys() and not (len(common) > 1 and "0" in common)
    never_marks = "_-" + "01" * is_binary
    unknown = [symbol for symbol in grid.having(legend, None) if symbol != " "]
    return [symbol for symbol in unknown if grid.counts[symbol] > LONE or symbol in never_marks]


def _search_marks(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """The `*` and `o` of a solved maze are floor."""
    if not (marks := {*"*o"} & {*grid.having(legend, None)}):
        return {}
    from .solved import left_by_search

    return dict.fromkeys(left_by_search(grid, legend, marks), "floor")


def _border(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """The terrain that forms the border is wall."""
    walls, terrain = grid.having(legend, "wall"), terrain_of(grid, legend)
    free = terrain + ["."] * (grid.blanks > LONE and not walls)
    if min(grid.tiles.shape) < 3 or not free:
        return {}
    edge = Counter(map(chr, rim(grid.tiles).tolist()))
    border = [edge.most_common(1)[0][0]]
    if "|" in edge and border[0] in "|-_+=":  # Its top and its corners have their own symbols.
        border = [symbol for symbol in "|-_+=" if symbol in edge and symbol not in legend]
    elif border[0] not in free:
        return {}
    floor, has_other_terrain = ~grid.where(border + walls), not {*terrain} <= {*border}
    has_floor = has_other_terrain or grid.blanks or {*grid.having(legend, "floor")} - {*border}
    if walls:  # What also lies inside the maze may be its floor, or water.
        is_frame = all(edge[symbol] == grid.counts[symbol] for symbol in border)
        is_wall = is_frame and has_floor and not edge.keys() & walls and has_border(floor)
    elif has_other_terrain and border and grid.word(border[0]) not in _LIKE_WALL:
        is_wall = _has_corridors(grid, floor, is_likely=border[0] in "1*")
    else:
        is_wall = has_floor and has_border(floor)
    return dict.fromkeys(border, "wall") if is_wall else {}


def _has_corridors(grid: Grid, floor: Floor, *, is_likely: bool) -> bool:
    """Whether `floor` is corridors in a wall, and not obstacles in a field with a clear edge."""
    from ...search.components import Components

    # A second ring inside a closed one may be the wall of a maze that has a margin.
    has_margin = not rim(floor).any() and (~rim(floor[1:-1, 1:-1])).sum() <= 2
    has_margin &= not is_likely and grid.counts[chr(grid.tiles[1, 1])] > 1  # No end is a corner.
    if has_margin or rim(floor).mean() > 0.25 or floor.sum() < 2:
        return False
    areas = np.sort(Components(floor, corners=False).areas)
    is_thin = min(floor.shape) > 4 and thickness(floor) < 1 / 8
    if len(areas) == 1:  # No opening is in a corner.
        corners = np.ix_([0, -1], [0, -1])
        gaps = map(chr, grid.tiles[corners][floor[corners]])
        return is_thin or (is_likely and all(grid.counts[gap] <= LONE for gap in gaps))
    is_large = is_likely or min(floor.shape) > 6
    return bool(is_thin and is_large and areas[-2:].sum() > 0.9 * areas.sum())  # It has no route.


def _other_terrain(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """Where a maze has wall and no floor, or floor and no wall, the one other terrain is that."""
    terrain, walls = terrain_of(grid, legend), grid.having(legend, "wall")
    floors = grid.having({" ": "floor"} | legend, "floor")
    if floors == ["."] and grid.counts["."] == 1 and walls and not grid.having(legend, "goal"):
        floors = []  # It may be the goal.
    is_wall_named = "wall" in named.values()
    match terrain:
        case [] if is_wall_named and "#" in walls and len(walls) == 2 and not floors:
            return {"#": "floor"}  # Beside another wall, it draws the paths.
        case [other] if (walls or is_wall_named) and not floors:
            is_blank = other in "_-" or (other in "0O⬜" and not has_border(~grid.where(other)))
            if is_wall_named or is_blank or has_border(grid.floor(legend)):
                return {other: "floor"}
        case [other] if floors and not walls:
            if grid.word(other) in _LIKE_WALL or {*floors} <= {*named}:
                return {other: "wall"}
        case ["_", other] | [other, "_"] if other in _LIKE_WALL and not (walls or floors):
            return {"_": "floor", other: "wall"}
    return {}


def _spaces(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """Space is floor, unless another symbol is: then it may be a typo, a wall or the outside."""
    if " " not in grid.counts:
        return {}
    others = sum(grid.counts[s] for s in grid.having(legend, "floor") if s not in "*o")
    floor = grid.floor(legend)
    is_walled_in = has_border(floor) and not floor[[0, -1]][:, [0, -1]].any()
    is_only_floor = not others or (others <= LONE and others < grid.blanks)
    return {" ": "floor"} if is_only_floor or (is_walled_in and grid.blanks > LONE) else {}


def _lone_ends(grid: Grid, legend: Legend, named: Legend) -> Legend:
    """Lone symbols are the ends that lack a mark, where no opening or other symbol could be."""
    starts, goals = grid.having(legend, "start"), grid.having(legend, "goal")
    missing = ["start"] * (not starts) + ["goal"] * (not goals and starts != ["&"])
    lone = [symbol for symbol in grid.having(legend, None) if symbol not in "*o"]
    spare = {*"*o"} - legend.keys()  # These may be floor.
    spare |= {"."} - named.keys() if {*grid.having(legend, "floor")} - {*".SG"} else set()
    spare = {symbol for symbol in spare if grid.counts.get(symbol) == 1}
    lone += spare if len(lone) + len(spare) <= len(missing) else []
    if not 0 < len(lone) <= len(missing) or not all(_may_be_end(grid, legend, s) for s in lone):
        return {}
    lone.sort(key=lambda s: ((*_LIKE_START, grid.word(s)).index(grid.word(s)), grid.positions(s)))
    start, goal = grid.word((starts + lone)[0]), grid.word((lone + goals)[-1])
    floor, marks = grid.floor(legend), grid.positions(starts + lone + goals)
    free = free_openings(floor, marks)
    if len(lone) < len(missing):  # An opening is the other end, and E may be the entrance.
        is_goal = len(free) == 1 and free < marks and goal in _LIKE_GOAL and goal not in "Ee"
        return {lone[0]: "start"} if start in _LIKE_START else {lone[0]: "goal"} if is_goal else {}
    if f"{start} {goal}" in _PAIRS:  # E may be an enemy and g gold, beside the one way out.
        is_exit = len(free) == 1 and all(math.dist(free[0], mark) > 1 for mark in marks)
        is_sure = not (goal in "Eeg" and is_exit and has_border(floor))
    else:
        is_reversed = (not starts and start in _LIKE_GOAL) or (not goals and goal in _LIKE_START)
        is_ordered = not is_reversed and (len(lone) == 1 or _are_ordered(start, goal))
        is_sure = is_ordered and not free and len(grid.counts) > 2
    return dict(zip(lone, missing, strict=True)) if is_sure else {}


def _are_ordered(start: str, goal: str) -> bool:
    """Whether one of two lone symbols looks like its end, or nothing goes against reading order."""
    if goal in _LIKE_GOAL or start in {*_LIKE_START} - {*"AP"}:  # A may be an apple, P a princess.
        return True
    return not any(_TELLS_A_WAY.search(word) for word in {start, goal} - {*LIKE_ENDS})


def _may_be_end(grid: Grid, legend: Legend, symbol: str) -> bool:
    """Whether it occurs once, and is no separator, spreadsheet's error or only wall."""
    word = grid.word(symbol)
    is_mark = word.lstrip("-").isalnum() if len(word) > 1 and word.isascii() else word > " "
    is_lone = grid.counts[symbol] == 1 and symbol not in terrain_of(grid, legend)
    may_be_wall = word in _LIKE_WALL and not grid.having(legend, "wall")
    return is_lone and is_mark and word not in _NO_VALUES and not may_be_wall
