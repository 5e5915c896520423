"""The Moving AI benchmark formats: .map, and the .scen lists of queries that go with a map."""

import math
import re
from typing import NamedTuple

import numpy as np

from ..model.errors import MazeError
from ..model.maze import Maze, Position, check_size
from ..model.messages import Message
from .numbers import plain_number
from .options import ReadOptions, decode_text

# S is swamp and G ground, not start and goal. Water cannot be entered from land.
_FLOOR, _WALL = ".GS", "@OTW"
_HEADER = re.compile(
    r"\s*type\s+octile\s+(height|width)\s+(\d{1,12})\s+(?!\1)(?:height|width)\s+(\d{1,12})\s+map\b",
    re.IGNORECASE,
)


class Scenario(NamedTuple):
    line: int
    start: Position
    goal: Position
    length: float


def decode(data: bytes, options: ReadOptions) -> Maze:
    text = decode_text(data, options.encoding)
    header = _HEADER.match(text)
    if header is None:
        raise MazeError(
            "a .map file begins with the lines 'type octile', 'height H', 'width W' and 'map'; "
            "name a plain text maze .txt"
        )
    sizes = int(header[2]), int(header[3])
    height, width = sizes if header[1].lower() == "height" else sizes[::-1]
    check_size(height, width, options.max_tiles)
    lines = enumerate(text[header.end() :].splitlines(), len(header[0].splitlines()))
    rows = [(number, line.strip()) for number, line in lines if line.strip()]
    if len(rows) != height:
        raise MazeError(
            "the map has {} rows and its header says {}; correct one", len(rows), height
        )
    floor = (set(_FLOOR) - set(options.wall or "")) | set(options.floor or "")
    digits = {
        ord(symbol): symbol in floor for symbol in {*floor, *_FLOOR, *_WALL, *(options.wall or "")}
    }
    known = "".join(map(chr, digits))
    for number, row in rows:
        if len(row) != width:
            raise MazeError("line {} has {} tiles and the header says {}", number, len(row), width)
        if rest := row.lstrip(known):
            raise MazeError(
                "unknown terrain {!r} at line {}, column {}; name it in `wall` or `floor`",
                rest[0],
                number,
                width - len(rest) + 1,
            )
    tiles = "".join(row for _, row in rows).translate(digits).encode()
    return Maze(np.frombuffer(tiles, np.bool_).reshape(height, width))


def decode_scenarios(data: bytes, maze: Maze, encoding: str) -> list[Scenario]:
    """The rows of a .scen file, checked to be for a map of this size."""
    scenarios: list[Scenario] = []
    for number, line in enumerate(decode_text(data, encoding).splitlines(), 1):
        words = line.split()
        if not words or (words[0].lower() == "version" and not scenarios):
            continue
        try:  # Counted from the end, as the map's name may hold spaces.
            width, height, start_x, start_y, goal_x, goal_y = map(_digits, words[2:][-7:-1])
            length = plain_number(words[-1])
        except ValueError:
            length = math.nan
        if math.isnan(length):
            raise MazeError(
                "line {} is no scenario; "
                "it needs bucket, map, width, height, start x and y, goal x and y, and length",
                number,
            )
        if (height, width) != maze.floor.shape:
            raise MazeError(
                "line {} is for a map of {}×{} tiles, and this one has {}×{}; "
                "give the map that belongs to it",
                number,
                height,
                width,
                maze.height,
                maze.width,
            )
        start = maze.inside((start_y, start_x), Message("line {}: start", number))
        goal = maze.inside((goal_y, goal_x), Message("line {}: goal", number))
        scenarios.append(Scenario(number, start, goal, length))
    if not scenarios:
        raise MazeError("the scenario file has no rows; give a Moving AI .scen file")
    return scenarios


def _digits(word: str) -> int:
    plain_number(word)  # `int` alone would read 1_0 as 10.
    return int(word)
