"""The ends, rooms and locks among a Tiled map's objects."""

from collections import defaultdict
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ...model.errors import MazeError
from ...model.maze import Floor, Position
from ...model.messages import Message
from ...model.rooms import Lock, Room
from ...system.reporting import listener
from .shapes import Shape
from .tags import GOALS, STARTS, letters
from .tile_map import TileMap

_MOST_DOORS = 100_000
"""Beyond one for each object. Wide doors, and keys that share a lock, multiply them."""


def ends_of(tiled: TileMap, floor: Floor) -> tuple[Position | None, list[Position]]:
    starts, goals = (
        next(filter(None, (_places(tiled, name) for name in names)), [])
        for names in (STARTS, GOALS)
    )
    for place in starts + goals:
        if not _is_inside(tiled, place):
            listener().note(
                Message("The map has an end outside it at {}, which is left out.", place)
            )
        elif not floor[place]:
            listener().note(
                Message("The map has an end on the wall at {}, which is left out.", place)
            )
    starts, goals = ([at for at in places if _is_inside(tiled, at)] for places in (starts, goals))
    if len(starts) > 1:
        listener().note(Message("The map has {} starts, so none of them is taken.", len(starts)))
    start = starts[0] if len(starts) == 1 and floor[starts[0]] else None
    return start, [goal for goal in goals if floor[goal]]


def rooms_of(tiled: TileMap) -> list[Room]:
    boxes = []
    for shape, place in _inside(tiled, "room"):
        low, high = _tiles_under(shape, place, tiled)
        boxes.append(Room(*low.tolist(), *(high - low).tolist()))
    doors: list[dict[Position, None]] = [{} for _ in boxes]
    room, beside = 0, cache(lambda: _rooms_beside(tiled, boxes))
    for shape, door in _inside(tiled, "door") if boxes else ():
        said = shape.tags.properties.get("room")
        if not (isinstance(said, int) and 0 <= said < len(boxes)):
            # Older files list the doors room by room, without saying whose they are.
            near = room, *beside()[:, door[0], door[1]].tolist()
            free = [at for at in near if _leads_out(boxes[at], door) and door not in doors[at]]
            said = min(((at < room, at) for at in free), default=(True, None))[1]
        if said is not None:
            room = said
            doors[room][door] = None
    return [
        Room(box.top, box.left, box.height, box.width, tuple(own))
        for box, own in zip(boxes, doors, strict=True)
        if box.height and box.width
    ]


def _rooms_beside(tiled: TileMap, rooms: list[Room]) -> NDArray[np.int32]:
    """For each tile, the first and the last room that hold it or touch it. A door joins two."""
    found, numbered = np.zeros((2, *tiled.size), np.int32), list(enumerate(rooms))
    for numbers, order in zip(found, (numbered[::-1], numbered), strict=True):
        for number, room in order:
            rows = slice(max(room.top - 1, 0), room.top + room.height + 1)
            numbers[rows, max(room.left - 1, 0) : room.left + room.width + 1] = number
    return found


def _leads_out(room: Room, door: Position) -> bool:
    return -1 <= door[0] - room.top <= room.height and -1 <= door[1] - room.left <= room.width


def locks_of(tiled: TileMap) -> list[Lock]:
    """A lock for each key. Its doors are all the tiles whose centres its objects cover."""
    doors: dict[str, list[Position]] = defaultdict(list)
    keys = defaultdict(list)
    for shape, key in _inside(tiled, "key"):
        if (number := shape.tags.properties.get("lock")) is not None:
            keys[str(number)].append(key)
    spare = _MOST_DOORS
    for shape, place in _inside(tiled, "lock"):
        number = str(shape.tags.properties.get("lock"))
        low, high = _tiles_under(shape, place, tiled)
        low, high = np.minimum(low, place), np.maximum(high, np.add(place, 1))
        if (spare := spare + 1 - len(keys[number]) * int((high - low).prod())) < 0:
            raise MazeError(
                "the map's locks are past the limit of {:,} pairs of a key and a door; "
                "give each lock one key",
                _MOST_DOORS,
            )
        if keys[number]:
            doors[number] += product(range(low[0], high[0]), range(low[1], high[1]))
    return [Lock(tuple(doors[at]), key) for at in keys if doors[at] for key in keys[at]]


def _tiles_under(shape: Shape, middle: Position, tiled: TileMap) -> NDArray[np.int64]:
    """The first row and column of the tiles whose centres are in its box, and those just past."""
    box = shape.box - np.floor(shape.box.mean(axis=0)) + middle
    return np.asarray(box.round().clip(0, tiled.size), np.int64)


def _named(tiled: TileMap, name: str) -> list[tuple[Shape, Position]]:
    """The objects that have this name or class, each with the tile under its middle."""
    shapes = (shape for layer in tiled.layers for shape in layer.shapes)
    named = (shape for shape in shapes if name in map(letters, shape.tags.names))
    return [(shape, place) for shape in named for place in shape.places]


def _inside(tiled: TileMap, name: str) -> list[tuple[Shape, Position]]:
    return [(shape, place) for shape, place in _named(tiled, name) if _is_inside(tiled, place)]


def _is_inside(tiled: TileMap, place: Position) -> bool:
    return 0 <= place[0] < tiled.size[0] and 0 <= place[1] < tiled.size[1]


def _places(tiled: TileMap, name: str) -> list[Position]:
    """Where the objects and the tiles of this name or class are."""
    places = [place for _, place in _named(tiled, name)]
    if numbers := [n for n, tile in tiled.tiles.items() if name in map(letters, tile.tags.names)]:
        for top, left, block in (block for layer in tiled.layers for block in layer.blocks):
            found = np.argwhere(np.isin(block, numbers)).tolist()
            places += [(top + row, left + col) for row, col in found]
    return list(dict.fromkeys(places))
