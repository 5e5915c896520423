"""Our own .json: all of a maze, in a versioned format. docs/formats.md describes it."""

import json
from typing import Any

import numpy as np

from ..grids.records import cell_maze_from
from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError
from ..model.maze import Maze, as_position, check_size
from ..model.messages import Message
from ..model.records import FORMAT, checked_version, parts_from
from .options import ReadOptions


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
    rows = parts["tiles"]
    if len(rows) != height or any(len(row) != width or row.strip("#.") for row in rows):
        raise MazeError('"tiles" must be {} rows of {} symbols, each # or .', height, width)
    floor = np.frombuffer("".join(rows).encode(), np.uint8).reshape(height, width) == ord(".")
    return Maze(floor, costs=parts.get("costs"), **parts_from(parts, (height, width)))
