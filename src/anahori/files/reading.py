"""`read` and `parse`."""

import re
from collections.abc import Iterable, Mapping, Set
from dataclasses import fields
from pathlib import Path
from typing import Any, Unpack, cast

from .. import readers
from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError
from ..model.maze import Maze, check_size
from ..model.messages import Message
from ..readers.folder import DiskFolder, File, Folder, MemoryFolder
from ..readers.options import ReadKeywords, ReadOptions
from ..system.disk import PathLike, read_bytes
from .formats import FORMATS, PNG, READABLE, ROS, TEXT, Format

_ARCHIVES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b"
"""How spreadsheets, documents and compressed files begin."""


def read(path: PathLike, **options: Unpack[ReadKeywords]) -> AnyMaze:
    """The maze in a file, whose content gives the format.

    Keyword Args:
        wall (str): The symbols or numbers that are wall; for a picture, `dark` or `light`; for a
            Tiled map, layers, classes or properties.
        floor (str): The same for floor.
        start_mark (str): The symbol that marks the start.
        goal_mark (str): The symbol that marks the goals.
        legend (dict): The role of each symbol in text: wall, floor, start, goal, a cost, ice, up,
            down, left, right, portal, or key:X for the key to the doors X.
        lines (tuple): The first and the last line of a text that hold the maze.
        start (tuple): A position that takes the place of the start that was read.
        goals (list): The same for the goals.
        recover_cells (bool): Return the exact maze that a picture of square cells shows.
        page (int): The page of a PDF, counted from 1.
        robot_radius (float): The metres to keep from all that is not free on a ROS map.
        encoding (str): The encoding of a text file; UTF-8 by default.
        max_tiles (int): A larger maze is refused.
        max_pixels (int): A picture past `max_tiles`, and up to this, is read at a reduced size.
    """
    checked, file = _checked(options), Path(path)
    return decode(read_bytes(path), file.name, checked, DiskFolder(file.parent))


def parse(text: str | Iterable[str | Iterable[object]], **options: Unpack[ReadKeywords]) -> AnyMaze:
    """The maze that `text` draws. The keywords are those of `read`.

    In place of one string it takes a list of rows, each a string or a list of cells.

    >>> parse("S_X\\n__G", wall="X", floor="_")
    Maze(2×3, start=(0, 0), goals=((1, 2),))
    >>> parse([[2, 1], [5, 3]], legend={"1": "wall", "2": "start", "3": "goal", "5": 5}).costs[1, 0]
    np.float64(5.0)
    """
    checked = _checked(options | {"encoding": "utf-8"})
    if isinstance(text, str):
        return decode(text.encode(errors="replace"), "", checked)
    is_list = isinstance(text, Iterable) and not isinstance(text, Mapping | Set)
    rows = list(text) if is_list else []
    if not rows or not all(isinstance(row, Iterable) for row in rows):
        raise MazeError("parse takes the maze as one string or a list of rows, not {!r:.60}", text)
    if checked.lines:
        rows = rows[checked.lines[0] - 1 : checked.lines[1]]
    _check_keywords(checked, TEXT)
    return _finished(readers.text.decode_rows(rows, checked), checked)


def _checked(options: Mapping[str, Any]) -> ReadOptions:
    known = [field.name for field in fields(ReadOptions)]
    if unknown := options.keys() - known:
        raise TypeError(f"unknown keyword {min(unknown)!r}; reading takes {', '.join(known)}")
    return ReadOptions(**options)


def decode(data: bytes, name: str, options: ReadOptions, folder: Folder | None = None) -> AnyMaze:
    """The maze in the bytes of a file called `name`.

    The files that it refers to come from `folder`. Without one, no other file is opened.
    """
    if not data:
        raise MazeError(
            "{} is empty; it holds no maze", name if Path(name).suffix else Message("the input")
        )
    file = File(name, data, folder or MemoryFolder())
    found = _format_of(file)
    if found is PNG and (settings := _ros_settings(file)):
        file, found = settings, ROS
    _check_keywords(options, found)
    assert found.reader is not None
    return _finished(found.reader(file, options), options)


def _check_keywords(options: ReadOptions, found: Format) -> None:
    for keyword in sorted({keyword for each in FORMATS for keyword in each.keywords}):
        if getattr(options, keyword) and keyword not in found.keywords:
            fitting = " ".join(each.extensions[0] for each in FORMATS if keyword in each.keywords)
            raise MazeError(
                "`{}` is for files such as {}; leave it out for this one", keyword, fitting
            )


def _finished(maze: AnyMaze, options: ReadOptions) -> AnyMaze:
    """`maze` within the limit, and with the ends and the clearance that the options give."""
    if isinstance(maze, Maze):
        check_size(maze.height, maze.width, options.max_tiles)
        for lock in maze.locks:
            maze.locate(lock.key, Message("a key"))
            maze.locate_all(lock.doors, Message("locked door"))
    if options.start is not None:
        maze = maze.replace(start=options.start)
    if options.goals:
        maze = maze.replace(goals=options.goals)
    if options.robot_radius:  # It refuses any maze without a frame, as one of cells is.
        return readers.clearance.for_robot(cast("Maze", maze), options.robot_radius)
    return maze


def _format_of(file: File) -> Format:
    """The format that the first bytes show. The name only says whose damaged file it is."""
    data = file.data
    for each in FORMATS:
        if each.signature and re.match(each.signature, data):
            return each
    if data.startswith(_ARCHIVES):
        raise MazeError(
            "{} is a spreadsheet, a document or an archive; "
            "save the maze as .csv, as text or as a picture",
            file.name or Message("the input"),
        )
    named = READABLE.get(Path(file.name).suffix.lower(), TEXT)
    return named if b"\0" in data[:4096] else TEXT


def _ros_settings(picture: File) -> File | None:
    """The .yaml beside a picture that makes it a ROS map."""
    names = [name for name in picture.folder.names() if name.lower().endswith(ROS.extensions)]
    return readers.ros.settings_for(picture, names) if names else None
