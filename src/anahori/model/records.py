"""The parts of a maze beside its tiles and costs, as the JSON data that our files hold."""

from dataclasses import asdict
from typing import Any

from .errors import MazeError
from .frame import Frame
from .maze import Maze, Origin, Position, as_position
from .rooms import Lock, Room

FORMAT, VERSION = "anahori-maze", 1
"""What a .json file says of itself."""
CELL_VERSION = 2
"""The version of a file that holds a `CellMaze`."""


def origin_record(origin: Origin | None) -> dict[str, Any] | None:
    if origin is None:
        return None
    return {"method": origin.method, "options": dict(origin.options), "seed": origin.seed}


def origin_from(record: Any) -> Origin | None:
    if record is None:
        return None
    return Origin(str(record["method"]), dict(record["options"]), int(record["seed"]))


def record_of(maze: Maze) -> dict[str, Any]:
    """The ends, the origin and the rooms, and the locks, entrance and frame if there are any."""
    frame = maze.frame
    return {
        "start": maze.start,
        "goals": maze.goals,
        "origin": origin_record(maze.origin),
        "rooms": [asdict(room) for room in maze.rooms],
        **({"locks": [asdict(lock) for lock in maze.locks]} if maze.locks else {}),
        **({"entrance": maze.entrance} if maze.entrance else {}),
        **({"frame": {"resolution": frame.resolution, "origin": frame.origin}} if frame else {}),
    }


def parts_from(record: dict[str, Any], shape: tuple[int, int]) -> dict[str, Any]:
    """The keywords of `Maze` that a record holds. Any of them may be absent."""
    frame = record.get("frame")
    return {
        "start": record.get("start"),
        "goals": record.get("goals", ()),
        "entrance": record.get("entrance"),
        "origin": origin_from(record.get("origin")),
        "rooms": [_room(room, shape) for room in record.get("rooms", ())],
        "locks": [_lock(lock, shape) for lock in record.get("locks", ())],
        "frame": None if frame is None else Frame(frame["resolution"], frame["origin"], shape[0]),
    }


def _lock(lock: dict[str, Any], shape: tuple[int, int]) -> Lock:
    return Lock(tuple(_tile(door, shape) for door in lock["doors"]), _tile(lock["key"], shape))


def _tile(value: Any, shape: tuple[int, int]) -> Position:
    row, col = as_position(value, "a door or key")
    if not (0 <= row < shape[0] and 0 <= col < shape[1]):
        raise MazeError("the door or key at ({}, {}) is outside the maze; correct it", row, col)
    return row, col


def _room(room: dict[str, Any], shape: tuple[int, int]) -> Room:
    top, left = as_position((room["top"], room["left"]), "a room's corner")
    height, width = as_position((room["height"], room["width"]), "a room's size")
    if not (0 <= top < top + height <= shape[0] and 0 <= left < left + width <= shape[1]):
        raise MazeError(
            "the room at ({}, {}) does not fit the maze; correct or remove it", top, left
        )
    doors = tuple(as_position(door, "a door") for door in room.get("doors", ()))
    return Room(top, left, height, width, doors)
