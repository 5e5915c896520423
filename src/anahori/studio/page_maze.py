"""A maze on its way to the page and back.

The page edits tiles, ends and costs. The rest of a maze (rooms, photo and so on) goes to the page
as its `original`, which the page stores unread and sends back with a download.
"""

import hashlib
import json
from dataclasses import replace
from typing import Any

import numpy as np

from ..files.formats import BROWSER_TILES
from ..grids.records import cell_maze_from
from ..images.loading import flattened, open_picture
from ..model.cell_maze import AnyMaze, CellMaze, SomeMaze
from ..model.maze import Floor, Maze, check_size
from ..model.placement import Placement
from ..model.records import parts_from, record_of
from ..render.player.cells import MOST_CELLS
from .pictures import file_of, wall_shade, with_edits

Parts = dict[str, Any]
"""A request, a reply, or a part of one."""
Message = Parts


def maze_from_page(parts: Parts) -> SomeMaze:
    """The maze that the page holds, in the form of `player.describe_maze`."""
    if "isOpen" in parts:
        return cells_from_page(parts)
    shape = parts["height"], parts["width"]
    check_size(*shape, BROWSER_TILES)
    return Maze(
        parts["floor"].reshape(shape) != 0,
        start=divmod(parts["start"], shape[1]),
        goals=[divmod(goal, shape[1]) for goal in parts["goals"]],
        costs=None if parts["costs"] is None else parts["costs"].reshape(shape),
    )


def cells_from_page(parts: Parts) -> CellMaze:
    closed = cell_maze_from(json.loads(parts["record"]), MOST_CELLS)
    return closed.replace(is_open=parts["isOpen"] != 0, start=parts["start"], goals=parts["goals"])


def describe_original(maze: AnyMaze, upload: bytes = b"") -> Parts:
    """What the page cannot edit, and a `digest` by which it knows a maze that it has seen."""
    if isinstance(maze, CellMaze):
        is_open = np.packbits(maze.is_open)
        ends = f"{maze.grid}{maze.start}{maze.goals}".encode()
        return {"isOpen": is_open, "digest": hashlib.sha256(ends + is_open.tobytes()).hexdigest()}
    # As text, because JavaScript would round a large seed.
    record = json.dumps(record_of(maze))
    floor = np.packbits(maze.floor)
    original: Parts = {"record": record, "floor": floor, "photo": None}
    if maze.backdrop is not None:
        original["photo"] = np.frombuffer(file_of(maze.backdrop, upload), np.uint8)
        # A robot's map is read by the rules in its .yaml, and not as a picture.
        original["wall"] = None if maze.frame else wall_shade(maze, maze.backdrop)
    if maze.placement is not None:
        points = maze.placement.points
        original |= {
            "mesh": points,
            "meshShape": points.shape,
            "isRecovered": maze.placement.is_bent,
        }
    digest = hashlib.sha256(f"{maze.floor.shape}{record}".encode())
    for array in floor, maze.costs, original["photo"]:
        if array is not None:
            digest.update(array.tobytes())
    return original | {"digest": digest.hexdigest()}


def with_original(maze: AnyMaze, original: Parts) -> SomeMaze:
    """The page's `maze` with its rooms, origin and photo, as far as its edits leave them true."""
    if isinstance(maze, CellMaze):
        is_unchanged = np.array_equal(np.packbits(maze.is_open), original["isOpen"])
        return maze if is_unchanged else maze.replace(origin=None)
    shape = maze.height, maze.width
    parts = parts_from(json.loads(original["record"]), shape)
    before = np.unpackbits(original["floor"], count=maze.floor.size).reshape(shape) != 0
    walled_up = before & ~maze.floor
    rooms = [
        replace(room, doors=tuple(door for door in room.doors if not _holds(walled_up, door)))
        for room in parts["rooms"]
    ]
    parts["locks"] = [
        lock for lock in parts["locks"] if all(maze.floor[tile] for tile in (*lock.doors, lock.key))
    ]
    if parts["entrance"] and not maze.floor[tuple(parts["entrance"])]:
        parts["entrance"] = None
    if "mesh" in original:
        mesh = original["mesh"].reshape(original["meshShape"])
        maze = maze.replace(placement=Placement(shape, mesh))
    photo = None
    if original["photo"] is not None:
        photo = with_edits(flattened(open_picture(original["photo"].tobytes())), maze, before)
    # The seed no longer gives a maze whose walls were edited.
    origin = parts["origin"] if np.array_equal(before, maze.floor) else None
    ends = {"start": maze.start, "goals": maze.goals}
    return maze.replace(**parts | ends | {"rooms": rooms, "origin": origin, "backdrop": photo})


def _holds(mask: Floor, position: tuple[int, int]) -> bool:
    row, col = position
    return 0 <= row < mask.shape[0] and 0 <= col < mask.shape[1] and bool(mask[row, col])
