"""The ends, rooms and locks among a Tiled map's objects."""

from collections import defaultdict

import numpy as np

from ...model.maze import Floor, Position
from ...model.messages import Message
from ...model.rooms import Lock, Room
from ...system.reporting import listener
from .level import Level
from .shapes import Shape
from .tags import GOALS, STARTS, letters


def ends_of(level: Level, floor: Floor) -> tuple[Position | None, list[Position]]:
    starts, goals = (
        next(filter(None, (_places(level, name) for name in names)), [])
        for names in (STARTS, GOALS)
    )
    for place in starts + goals:
        if not floor[place]:
            listener().note(
                Message("The map has an end on the wall at {}, which is left out.", place)
            )
    if len(starts) > 1:
        listener().note(Message("The map has {} starts, so none of them is taken.", len(starts)))
    start = starts[0] if len(starts) == 1 and floor[starts[0]] else None
    return start, [goal for goal in goals if floor[goal]]


def rooms_of(level: Level) -> list[Room]:
    boxes = []
    for shape in _shapes(level, "room"):
        low, high = (
            corner.round().clip(0, level.size).astype(int)
            for corner in (shape.points.min(axis=0), shape.points.max(axis=0))
        )
        boxes.append(Room(*low.tolist(), *(high - low).tolist()))
    doors: list[list[Position]] = [[] for _ in boxes]
    room = 0
    for shape in _shapes(level, "door"):
        door, said = _tile(shape), shape.tags.properties.get("room")
        if not (isinstance(said, int) and 0 <= said < len(boxes)):
            # Older files list the doors room by room, without saying whose they are.
            later = (at % len(boxes) for at in range(room, room + len(boxes)))
            said = next((at for at in later if _leads_out(boxes[at], door, doors[at])), None)
        if said is not None:
            room = said
            doors[room].append(door)
    return [
        Room(box.top, box.left, box.height, box.width, tuple(own))
        for box, own in zip(boxes, doors, strict=True)
        if box.height and box.width
    ]


def locks_of(level: Level) -> list[Lock]:
    doors = defaultdict(list)
    for shape in _shapes(level, "lock"):
        doors[shape.tags.properties.get("lock")].append(_tile(shape))
    keys = ((shape.tags.properties.get("lock"), _tile(shape)) for shape in _shapes(level, "key"))
    return [Lock(tuple(doors[lock]), key) for lock, key in keys if lock is not None and doors[lock]]


def _leads_out(room: Room, door: Position, doors: list[Position]) -> bool:
    row, col = door[0] - room.top, door[1] - room.left
    return -1 <= row <= room.height and -1 <= col <= room.width and door not in doors


def _shapes(level: Level, name: str) -> list[Shape]:
    """The objects on the map that have this name or class."""
    shapes = (shape for layer in level.layers for shape in layer.shapes)
    return [
        shape
        for shape in shapes
        if name in map(letters, shape.tags.names)
        and all(0 <= at < size for at, size in zip(_tile(shape), level.size, strict=True))
    ]


def _tile(shape: Shape) -> Position:
    """The tile under the middle of an object."""
    row, col = np.floor((shape.points.min(axis=0) + shape.points.max(axis=0)) / 2).tolist()
    return int(row), int(col)


def _places(level: Level, name: str) -> list[Position]:
    """Where the objects and the tiles of this name or class are."""
    places = [_tile(shape) for shape in _shapes(level, name)]
    if numbers := [n for n, tile in level.tiles.items() if name in map(letters, tile.tags.names)]:
        for top, left, block in (block for layer in level.layers for block in layer.blocks):
            found = np.argwhere(np.isin(block, numbers)).tolist()
            places += [(top + row, left + col) for row, col in found]
    return list(dict.fromkeys(places))
