"""The roles that neither convention nor the user gave, read from the structure of the grid.

What forms the border is wall, the other common symbol is floor, and lone symbols are the ends.
"""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from ...model.errors import MazeError
from ...model.maze import Floor, Maze, Position
from ...model.messages import Message, listed
from ...system.reporting import listener
from ..openings import is_walled, openings_of, rim, with_openings
from .layout import SymbolGrid
from .legend import Legend
from .lines import LONE, Body, count, not_a_maze, places
from .solved import doubtful_mark
from .source import FOREIGN, Source

_SPACE, _DOT, _UNDERSCORE = b" ._"
_START_MARKS = b"SsAaPp@1"
_LIKE_FLOOR = b"0Oo_-"
"""These fill the rim of an open field as often as they draw a border."""
_NO_VALUES = "nan", "inf", "infinity", "na", "null", "none"


class Drawn(NamedTuple):
    """A grid, and where in the text it came from."""

    grid: SymbolGrid
    source: Source
    body: Body

    def spot(self, code: int) -> str:
        return str(next(self.source.find(bytes([code]), self.body)))


def assign_roles(grid: SymbolGrid, legend: Legend, source: Source, body: Body) -> Maze:
    """The maze, with the ends that have marks. What was inferred is noted."""
    drawn = Drawn(grid, source, body)
    _check_marks(drawn, legend)
    is_plain = not grid.symbols.translate(None, legend.known + b" ")
    lacks_floor = source.named.wall and not any(
        code in grid.symbols for code in legend.floor + b" "
    )
    if is_plain and not (lacks_floor or _needs_structure(grid, legend)):
        maze = _maze(grid, legend)
        if not doubtful_mark(grid, legend, maze):
            return _with_digits_settled(drawn, legend, maze)
    counts = _census(grid)
    if max(counts.values()) <= LONE and not count(
        bytes(counts), legend.wall + legend.floor + legend.goal
    ):
        raise not_a_maze()
    inferred = _with_terrain(drawn, legend, counts)
    inferred, maze = _with_ends(drawn, inferred, counts)
    if doubtful := doubtful_mark(grid, inferred, maze):
        raise _may_be_obstacle(drawn, inferred, counts, doubtful[0])
    _note_inferred(source, legend, inferred)
    return _with_digits_settled(drawn, inferred, maze)


def _maze(grid: SymbolGrid, legend: Legend) -> Maze:
    start, goals = _positions(grid, legend.start), _positions(grid, legend.goal)
    return Maze(grid.without(legend.wall), start=start[0] if start else None, goals=goals)


def _positions(grid: SymbolGrid, symbols: bytes) -> list[Position]:
    return [divmod(place, grid.width) for place in places(grid.symbols, symbols)]


def _census(grid: SymbolGrid) -> dict[int, int]:
    """How often each symbol occurs."""
    counts, rest = {}, grid.symbols
    while rest:
        fewer = rest.replace(rest[:1], b"")
        counts[rest[0]], rest = len(rest) - len(fewer), fewer
    return counts


def _check_marks(drawn: Drawn, legend: Legend) -> None:
    source, named = drawn.source, drawn.source.named
    for symbols, keyword in ((named.start, "start_mark"), (named.goal, "goal_mark")):
        if symbols and not any(code in drawn.grid.symbols for code in symbols):
            raise MazeError(
                "the maze has no {!r}; give a `{}` that it has", source.option(symbols), keyword
            )
    # More than one 3 would be terrain, while letters may mark many goals.
    single_goal = b"3" if legend.style == "digits" and b"3" in legend.goal else b""
    for symbols, role in ((legend.start, "start"), (single_goal * (not named.goal), "goal")):
        if len(found := list(islice(source.find(symbols, drawn.body), 2))) == 2:
            first, second = found
            symbol = source.name(source.lines[second.line][second.column])
            raise MazeError(
                "two {}s, at {} and at {}; keep one, or name {!r} in `wall` or `floor`",
                role,
                first,
                second,
                symbol,
            )


def _needs_structure(grid: SymbolGrid, legend: Legend) -> bool:
    """Whether a known symbol may have another role here: as wall beside spaces, or as an end."""
    beside_spaces = b" " not in legend.tiles and b" " in grid.symbols
    return any(code in grid.symbols for code in legend.spare + legend.floor * beside_spaces)


def _with_terrain(drawn: Drawn, legend: Legend, counts: dict[int, int]) -> Legend:
    """`legend` with a role for every symbol that occurs often."""
    grid, source = drawn.grid, drawn.source
    unknown = [code for code in counts if code not in legend.known + b" "]
    many = [code for code in unknown if counts[code] > LONE]
    marks = [code for code in legend.marks if counts.get(code, 0) > LONE]
    if not (legend.is_art or FOREIGN[0] in unknown):
        border = _border(drawn, legend, counts, unknown + marks)
        legend = _moved(legend, "wall", border)
        many, marks = ([code for code in codes if code not in border] for codes in (many, marks))
        has_wall = any(code in counts for code in legend.wall)
        has_floor = any(code in counts for code in legend.floor + b" ")
        if has_wall and len(many) == 1 and many[0] in _LIKE_FLOOR and counts.get(_DOT) == 1:
            has_floor = any(code in counts for code in legend.floor + b" " if code != _DOT)
        if has_wall and not has_floor and not many and len(marks) == 1:
            is_clear = source.named.wall or _is_border(grid.without(legend.wall))
            return _moved(legend, "floor", marks) if is_clear else legend
        usual = [code for code in counts if code in legend.wall and code not in source.named.wall]
        is_named = any(counts.get(code, 0) > LONE for code in source.named.wall)
        if is_named and not (has_floor or many or marks) and len(usual) == 1:
            return _moved(legend, "floor", usual)  # With another wall, # draws the paths.
        if len(many) == 1 and has_wall != has_floor:
            return _moved(legend, "floor" if has_wall else "wall", many)
        if len(many + marks) == 2 and not (has_wall or has_floor):
            wall = [code for code in many + marks if code not in _LIKE_FLOOR]
            if wall and _UNDERSCORE in many:  # With no border to say otherwise, it is a blank.
                return _moved(_moved(legend, "floor", [_UNDERSCORE]), "wall", wall)
            first, second = map(source.name, many + marks)
            raise MazeError(
                "either of {!r} and {!r} may be the wall, as neither clearly forms a border; "
                "give `wall={!r}` or `wall={!r}`",
                first,
                second,
                first,
                second,
            )
    if many:
        raise _unknown_symbol(drawn, min(many, key=counts.__getitem__))
    return legend


def _moved(legend: Legend, role: str, codes: list[int]) -> Legend:
    """`legend` with `codes` in `role`, and in no other."""
    symbols = bytes(codes)
    roles = {
        name: getattr(legend, name).translate(None, symbols) + symbols * (name == role)
        for name in ("wall", "floor", "start", "goal", "marks", "spare")
    }
    return replace(legend, **roles)


def _border(drawn: Drawn, legend: Legend, counts: dict[int, int], free: list[int]) -> list[int]:
    """Those of the `free` symbols that form the border."""
    grid = drawn.grid
    tiles = np.frombuffer(grid.symbols, np.uint8).reshape(-1, grid.width)
    if min(tiles.shape) < 3:
        return []
    edge, corners = rim(tiles).tobytes(), tiles[:: len(tiles) - 1, :: grid.width - 1].tobytes()
    has_wall = any(code in counts for code in legend.wall)
    floors = [code for code in legend.floor + b" " if code in counts]
    most = max(set(edge), key=edge.count)
    is_free_floor = most in floors and most not in drawn.source.named.floor + b" "
    if is_free_floor and counts.get(_SPACE, 0) > LONE and not has_wall:
        border = [most]  # Dots or zeros, round corridors of spaces.
    elif 8 * sum(counts[code] for code in floors) > tiles.size:
        # The sides, the top and the corners may each have a symbol.
        least = max(LONE, len(edge) // 10)
        border = [c for c in free if edge.count(c) > least or corners.count(c) == counts[c] > 2]
        if any(counts.get(code, 0) > LONE for code in legend.wall):
            # Beside a known wall, only a frame is wall too. What also lies inside may be terrain.
            border = [code for code in border if edge.count(code) == counts[code]]
    else:
        border = [most] if most in free else []
        others = [code for code in free if code != most and counts[code] > LONE]
        walls = bytes(border) + legend.wall
        if count(edge, bytes(others)) and not _is_nearly_closed(grid.without(walls)):
            return []
        if others and not _has_corridors(grid, walls, counts):
            return []
        if not (others or floors):
            return []  # It is the floor of an open field.
    return border if _is_border(grid.without(bytes(border) + legend.wall)) else []


def _is_border(floor: Floor) -> bool:
    return openings_of(floor) is not None and rim(floor).mean() < 0.35


def _is_nearly_closed(floor: Floor) -> bool:
    """Whether the border has so few gaps that an open field would hardly have it by chance."""
    edge = rim(floor)
    return int(edge.sum()) <= max(2, len(edge) // 6)


def _has_corridors(grid: SymbolGrid, walls: bytes, counts: dict[int, int]) -> bool:
    """Whether these walls leave corridors. Otherwise they may be an open field round obstacles."""
    from ...search.components import Components

    floor = grid.without(walls)
    regions = Components(floor, corners=False)
    ends = _positions(grid, bytes(code for code, times in counts.items() if times == 1))
    ends = [end for end in ends if floor[end]]
    if ends and (regions.areas[regions.labels_at(ends)] == 1).all():
        return False
    is_like_floor = any(code in counts for code in walls if code in _LIKE_FLOOR)
    if floor.mean() > 1 / 3 and not is_like_floor:
        return bool(3 * regions.areas.max() > regions.areas.sum())
    ends = ends if len(ends) > 1 else ends + [each.middle for each in openings_of(floor) or ()]
    is_joined = len(ends) > 1 and len(set(regions.labels_at(ends).tolist())) == 1
    thick = np.count_nonzero(~(floor[:-1, :-1] | floor[1:, :-1] | floor[:-1, 1:] | floor[1:, 1:]))
    return bool(
        (is_joined or min(floor.shape) > 6)
        and (min(floor.shape) > 4 or not is_like_floor)
        and 10 * regions.areas.max() > 9 * regions.areas.sum()
        and (8 * thick < floor.size or (is_joined and not is_like_floor))
    )


def _with_ends(drawn: Drawn, legend: Legend, counts: dict[int, int]) -> tuple[Legend, Maze]:
    """`legend` with lone symbols as the ends that it lacks, and the maze."""
    grid, source = drawn.grid, drawn.source
    maze = _maze(grid, legend)
    lacks = ["start"] * (maze.start is None) + ["goal"] * (not maze.goals)
    lone = [code for code in counts if code not in legend.known + b" "]
    for code in lone:
        if not (lacks and _may_be_end(source.name(code), code)):
            raise _unknown_symbol(drawn, code)
    opened = with_openings(maze)
    has_openings = opened.start is not None and bool(opened.goals)
    if len(lone) < len(lacks):  # A lone dot or star is an end if one is wanted, and else floor.
        spare = _spare_marks(source, legend, counts)
        is_wanted = lone or not has_openings or _are_at_openings(grid, spare, opened)
        lone += spare if len(lone + spare) <= len(lacks) and is_wanted else []
    if not lone:
        return legend, maze
    found = _positions(grid, bytes(lone))
    is_twin = len(lone) == 1 < len(found)
    # Two openings are a whole pair of ends, so one more symbol is more likely a typo.
    is_odd = len(lacks) == 2 and has_openings and len(lone) == 1 and lone[0] not in _START_MARKS
    is_odd = is_odd and not _are_at_openings(grid, lone, opened)
    # Where nothing else is wall, only two different symbols make a pair of ends.
    lacks_wall = bool(maze.floor.all()) and not source.named.wall
    is_odd = is_odd or (lacks_wall and (is_twin or len(lone) < len(lacks)))
    lone.sort(key=lambda code: ((_START_MARKS + bytes([code])).find(code), grid.symbols.find(code)))
    if is_odd or (len(found) > len(lacks) and not (is_twin and lacks == ["goal"])):
        raise MazeError(
            "it is unclear whether {!r} at {} is an end; name the ends in `start_mark` and "
            "`goal_mark`, and other symbols in `wall` or `floor`",
            source.name(lone[-1]),
            drawn.spot(lone[-1]),
        )
    if is_twin and len(lacks) == 2:
        legend = replace(_moved(legend, "start", lone), goal=legend.goal + bytes(lone))
        return legend, maze.replace(start=found[0], goals=found[1:])
    if len(lacks) == 2 > len(lone) and lone[0] not in _START_MARKS:
        opening = with_openings(maze.replace(start=found[0])).goals
        lacks = ["goal"] if opening and opening[0] < found[0] else lacks  # Reading order.
    for role, code in zip(lacks, lone, strict=False):
        legend = _moved(legend, role, [code])
    return legend, _maze(grid, legend)


def _spare_marks(source: Source, legend: Legend, counts: dict[int, int]) -> list[int]:
    """The lone symbols that are floor unless an end is wanted. In line art, a dot is a post."""
    has_other_floor = any(counts.get(code, 0) > LONE for code in legend.floor + b" ")
    dot = b"." * (has_other_floor and not legend.is_art and b"." not in source.named.all)
    return [code for code in legend.spare + legend.marks + dot if counts.get(code) == 1]


def _are_at_openings(grid: SymbolGrid, codes: list[int], opened: Maze) -> bool:
    """Whether these symbols stand only on the ends that the openings gave."""
    return set(_positions(grid, bytes(codes))) <= {opened.start, *opened.goals}


def _may_be_end(name: str, code: int) -> bool:
    """Whether a symbol can be a mark, as a separator or a spreadsheet's error cannot."""
    if len(name) > 1 and name.isascii():
        return name.lstrip("-").isalnum() and name.lower() not in _NO_VALUES
    return code >= _SPACE and code not in b',;"\x7f' + FOREIGN


def _with_digits_settled(drawn: Drawn, legend: Legend, maze: Maze) -> Maze:
    """Programs disagree on whether 1 is wall, so only a border of one digit settles it."""
    grid, named = drawn.grid, drawn.source.named
    is_open = legend.style == "digits" and not count(named.all, b"01") and b"0" in legend.floor
    has_other_wall = b"1" not in grid.symbols and not maze.floor.all()
    if not is_open or has_other_wall or is_walled(maze.floor):
        return maze
    counts = _census(grid)
    # Its openings may be many, or have no route between them.
    is_closed = min(maze.shape) > 4 and _is_nearly_closed(maze.floor)
    if is_closed and _has_corridors(grid, legend.wall, counts):
        return maze
    walls = legend.wall.replace(b"1", b"0")
    floor = grid.without(walls)
    if is_walled(floor) and _is_nearly_closed(floor) and _has_corridors(grid, walls, counts):
        listener().note("Inferred from the layout: '0' is wall, '1' is floor.")
        return Maze(floor, start=maze.start, goals=maze.goals)
    raise MazeError(
        "programs disagree on whether 1 is wall, and neither digit forms a border round "
        "corridors; give `wall='1'` or `wall='0'`"
    )


def _may_be_obstacle(drawn: Drawn, legend: Legend, counts: dict[int, int], code: int) -> MazeError:
    others = [wall for wall in legend.wall if wall in counts]
    has_floor = count(bytes(counts), legend.floor + b" ")
    # Named lines would make each character of a drawing a tile. And # may draw the paths.
    if legend.is_art or (not has_floor and counts[code] > sum(counts[wall] for wall in others)):
        others = []
    mark, walls = chr(code), drawn.source.option([*others, code])
    return MazeError(
        "{!r} at {} may be an obstacle, as it does not mark a search from start to goal; "
        "give `wall={!r}` if it is, or `floor={!r}` if not",
        mark,
        drawn.spot(code),
        walls,
        mark,
    )


def _unknown_symbol(drawn: Drawn, code: int) -> MazeError:
    return MazeError(
        "unknown symbol {!r} at {}; correct it, or name it in `wall` or `floor`",
        drawn.source.name(code),
        drawn.spot(code),
    )


def _note_inferred(source: Source, known: Legend, inferred: Legend) -> None:
    roles = {"wall": "wall", "floor": "floor", "start": "the start", "goal": "the goal"}
    facts = [
        f"{source.name(code)!r} is {words}"
        for role, words in roles.items()
        for code in getattr(inferred, role).translate(None, getattr(known, role))
    ]
    if facts:
        listener().note(Message("Inferred from the layout: {}.", listed(facts)))
