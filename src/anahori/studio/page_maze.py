"""A maze on its way to the page and back.

The page edits walls, ends and costs, and sends them with each request. The rest of a maze (rooms,
photo and so on) goes to the page as its `original`, which it sends back only with a download.
"""

import hashlib
import json
from dataclasses import replace
from typing import Any, cast

import numpy as np

from ..files.formats import BROWSER_TILES
from ..grids.records import cell_maze_from
from ..model.cell_maze import AnyMaze, CellMaze
from ..model.doubts import MASKS
from ..model.maze import Floor, Maze, check_size
from ..model.records import parts_from, record_of
from ..render.player import MOST_CELLS, describe_maze
from .pictures import describe_picture, with_picture

Parts = dict[str, Any]
"""A request, a reply, or a part of one."""

VERSION = 2
"""Of a maze and its original, which the browser stores. stored.py brings older ones up to it."""


def page_maze(maze: AnyMaze, unchosen: list[str], painted: Floor | None = None) -> Parts:
    """`maze` as the page holds it.

    Its `unchosen` ends were placed by the studio. Its `painted` tiles are the user's work, even
    where they are as they were read.
    """
    needed, _ = _records_of(maze)
    return (
        {"record": json.dumps(needed) if needed else None}
        | describe_maze(maze)
        | {"unchosen": unchosen, "painted": painted, "hasDoubts": maze.doubts is not None}
    )


def _records_of(maze: AnyMaze) -> tuple[Parts, Parts]:
    """The parts of the maze's record that every request needs, and the rest."""
    rest = record_of(cast("Maze", maze))
    return {name: rest.pop(name) for name in ("locks", "doubts") if name in rest}, rest


def maze_from_page(parts: Parts) -> AnyMaze:
    record = json.loads(parts.get("record") or "{}")
    maze: AnyMaze
    if "isOpen" in parts:
        closed = cell_maze_from(record, MOST_CELLS)
        maze = closed.replace(is_open=parts["isOpen"] != 0, openings=parts["openings"])
    else:
        maze = _tiles_from_page(parts, record)
    return maze.replace(
        start=maze.position_of(parts["start"]),
        goals=[maze.position_of(goal) for goal in parts["goals"]],
        costs=None if parts["costs"] is None else parts["costs"].reshape(maze.shape),
    )


def _tiles_from_page(parts: Parts, record: Parts) -> Maze:
    shape = parts["height"], parts["width"]
    check_size(*shape, BROWSER_TILES)
    floor, read = parts["floor"].reshape(shape) != 0, parts_from(record, shape)
    # A lock stands while its key and any of its doors are floor.
    locks = [
        replace(lock, doors=doors)
        for lock in read["locks"]
        if floor[lock.key] and (doors := tuple(door for door in lock.doors if floor[door]))
    ]
    doubts = read.get("doubts")
    if doubts is not None and parts.get("painted") is not None:
        left = parts["painted"].reshape(shape) == 0
        doubts = replace(doubts, **{name: getattr(doubts, name) & left for name in MASKS})
    return Maze(floor, locks=locks, doubts=doubts)


def open_in(maze: AnyMaze) -> Floor:
    """What an edit opens and closes: tiles, or the edges between cells."""
    return maze.is_open if isinstance(maze, CellMaze) else maze.floor


def open_at_first(maze: AnyMaze, original: Parts) -> Floor:
    """`open_in(maze)` before any edit."""
    now = open_in(maze)
    before: Floor = np.unpackbits(original["open"], count=now.size).reshape(now.shape) != 0
    return before


def describe_original(maze: AnyMaze, upload: bytes = b"") -> Parts:
    """What the page cannot edit, and a `digest` by which it knows a maze that it has seen."""
    # As text, because JavaScript would round a large seed.
    record, is_open = json.dumps(_records_of(maze)[1]), np.packbits(open_in(maze))
    original: Parts = {"version": VERSION, "record": record, "open": is_open, "photo": None}
    if maze.backdrop is not None:
        original |= describe_picture(cast("Maze", maze), maze.backdrop, upload)
    digest = hashlib.sha256(f"{maze!r}{record}{maze.locks}".encode())
    for array in is_open, maze.costs, original["photo"]:
        if array is not None:
            digest.update(array.tobytes())
    return original | {"digest": digest.hexdigest()}


def with_original(maze: AnyMaze, original: Parts) -> AnyMaze:
    """The page's `maze` with its rooms, origin and photo, as far as its edits leave them true."""
    read = parts_from(json.loads(original["record"]), cast("Maze", maze).shape)
    before, now = open_at_first(maze, original), open_in(maze)
    walled_up = before & ~now
    rooms = [
        replace(room, doors=tuple(door for door in room.doors if not _holds(walled_up, door)))
        for room in read["rooms"]
    ]
    parts = {"rooms": rooms, "frame": read["frame"]}
    if read["entrance"] and maze.floor[tuple(read["entrance"])]:
        parts["entrance"] = read["entrance"]
    # The seed no longer gives a maze whose walls were edited.
    origin = read["origin"] if np.array_equal(before, now) else None
    maze = maze.replace(origin=origin, **{name: part for name, part in parts.items() if part})
    return with_picture(cast("Maze", maze), original, before) if "wall" in original else maze


def _holds(mask: Floor, position: tuple[int, int]) -> bool:
    row, col = position
    return 0 <= row < mask.shape[0] and 0 <= col < mask.shape[1] and bool(mask[row, col])
