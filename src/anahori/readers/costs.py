"""A file of tile costs: a .npy array, or text with a row of numbers on each line."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError
from ..model.maze import Maze
from ..system.disk import PathLike, read_bytes
from .npy import load_array
from .numbers import ascii_forms, plain_number
from .options import decode_text


def read_costs(path: PathLike, maze: AnyMaze, encoding: str = "utf-8") -> NDArray[Any]:
    """The costs of `maze` from the file at `path`."""
    return decode_costs(read_bytes(path), Path(path).name, maze, encoding)


def decode_costs(data: bytes, name: str, maze: AnyMaze, encoding: str = "utf-8") -> NDArray[Any]:
    """One number for each tile or cell. In text, what stands on a wall does not matter."""
    if name.lower().endswith(".npy"):
        return load_array(data)
    text = ascii_forms(decode_text(data, encoding))
    if not isinstance(maze, Maze):
        return _costs_of_cells(text, name, maze.place_count)
    lines = enumerate(text.splitlines(), 1)
    rows = [(number, line) for number, line in lines if line.strip(" \t,;")]
    # A spreadsheet saves a row of empty cells on walls as separators alone, or as nothing.
    wanted = (
        np.arange(maze.height)
        if len(rows) == maze.height
        else np.flatnonzero(maze.floor.any(axis=1))
    )
    if len(rows) != len(wanted):
        raise MazeError(
            "{} has {} lines and the maze {} rows; give one line of costs a row, with no title",
            name,
            len(rows),
            maze.height,
        )
    has_decimal_commas = re.search(r"\d[;\t]+\d", text) and re.search(r"\d,\d", text)
    if has_decimal_commas and (point := re.search(r"\d+\.\d{3}\b", text)):
        raise MazeError(
            "{} has decimal commas, so the point in {!r} is unclear; "
            "write numbers without a thousands separator",
            name,
            point[0],
        )
    costs = np.ones(maze.floor.shape)
    for row, (number, line) in zip(wanted.tolist(), rows, strict=True):
        fields = _fields(line, maze.width)
        if len(fields) < maze.width or any(map(str.strip, fields[maze.width :])):
            raise MazeError(
                "{}, line {} has {} costs and the maze {} columns",
                name,
                number,
                len(fields),
                maze.width,
            )
        for col in np.flatnonzero(maze.floor[row]).tolist():
            field = fields[col].strip().strip('"')
            try:  # 1,000 is refused: it is a thousand in one country and one in the next.
                costs[row, col] = plain_number(
                    re.sub(r",(?!\d{3}$)", ".", field) if "," in field else field
                )
            except ValueError:
                raise MazeError(
                    "{}, line {}, cost {}: {!r:.40} is not a plain number; "
                    "each floor tile needs one, such as 2 or 1.5",
                    name,
                    number,
                    col + 1,
                    field,
                ) from None
    return costs


def _costs_of_cells(text: str, name: str, cells: int) -> NDArray[Any]:
    """Cells have no rows, so a line may have any number of costs."""
    words = re.findall(r'[^\s,;"]+', text)
    if len(words) != cells:
        raise MazeError(
            "{} has {:,} costs and the maze {:,} cells; give one for each cell, in their order",
            name,
            len(words),
            cells,
        )
    try:
        return np.array([plain_number(word) for word in words])
    except ValueError:
        raise MazeError(
            "{} has a cost that is not a plain number, such as 2 or 1.5", name
        ) from None


def _fields(line: str, width: int) -> list[str]:
    """Split at the first kind of separator present. Without any, each digit is a cost."""
    for separator in ";\t,":
        if separator in line.strip() or line.count(separator) >= width - 1 > 0:
            return line.split(separator)
    words = line.split()
    return list(words[0]) if len(words) == 1 < width else words
