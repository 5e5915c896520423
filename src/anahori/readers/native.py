"""Our own .json: all of a maze, in a versioned format. docs/formats.md describes it."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..grids.records import cell_maze_from
from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError
from ..model.maze import Maze, as_position, check_size
from ..model.messages import OR, Message, listed
from ..model.records import EXIT_SYMBOLS, FORMAT, ICE_SYMBOLS, checked_version, parts_from
from .options import ReadOptions

_EXIT_BITS = np.array([1, 2, 4, 8], np.uint8)


def decode(data: bytes, options: ReadOptions) -> AnyMaze:
    try:
        parts = json.loads(data)
    except RecursionError:
        raise MazeError("the JSON is nested too deeply to be a maze; see docs/formats.md") from None
    except ValueError as error:
        cause: Any = error
        if isinstance(error, json.JSONDecodeError):
            cause = Message("line {}, column {}", error.lineno, error.colno)
        raise MazeError("the file is not whole JSON ({}); save it again", cause) from None
    if not isinstance(parts, dict) or parts.get("format") != FORMAT:
        raise MazeError('the JSON has no "format": "{}"; write it with anahori convert', FORMAT)
    version = checked_version(parts.get("version"))
    has_cells = version == 2 or (version > 2 and "grid" in parts)
    try:
        return (cell_maze_from if has_cells else _maze)(parts, options.max_tiles)
    except MazeError:
        raise
    except KeyError as error:
        raise MazeError("the JSON lacks {}; see docs/formats.md", error) from None
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise MazeError("the JSON has a wrong value ({}); see docs/formats.md", error) from None


def _maze(parts: dict[str, Any], max_tiles: int) -> Maze:
    height, width = as_position((parts["height"], parts["width"]), Message("the size"))
    check_size(height, width, max_tiles)

    def table(name: str, symbols: str) -> NDArray[np.uint8]:
        """For each tile, the index in `symbols` of the one that it has in the rows of `name`."""
        rows = parts.pop(name)
        if len(rows) != height or any(len(row) != width or row.strip(symbols) for row in rows):
            raise MazeError(
                '"{}" must be {} rows of {} symbols, each {}',
                name,
                height,
                width,
                listed(symbols, OR),
            )
        indices = bytes.maketrans(symbols.encode(), bytes(range(len(symbols))))
        numbers = "".join(rows).encode().translate(indices)
        return np.frombuffer(numbers, np.uint8).reshape(height, width)

    floor, rules = table("tiles", "#.").view(np.bool_), {}
    if parts.get("exits") is not None:
        rules["exits"] = table("exits", EXIT_SYMBOLS)[..., None] & _EXIT_BITS != 0
    if parts.get("ice") is not None:
        rules["ice"] = table("ice", ICE_SYMBOLS) != 0
    return Maze(floor, costs=parts.get("costs"), **parts_from(parts, (height, width)) | rules)
