"""Where a Tiled map's objects lie, and the collision shapes in its tilesets."""

from bisect import bisect_right
from functools import cache
from pathlib import PureWindowsPath
from typing import NamedTuple

import numpy as np

from ...model.maze import Position
from ...model.messages import Message
from ..folder import Folder
from .documents import Node, pair, parse_document, properties_of, tags_of
from .edges import Edges, Points, check_work
from .tags import SHAPED, Tags, is_sensor

TILE_BITS = 0x0FFFFFFF
"""The other bits of a tile's number say how it is flipped."""
_FLIP_X, _FLIP_Y, _FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
_SQUARE = Edges.through(np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)]), is_closed=True)
_KINDS = {"polygon", "polyline", "ellipse", "capsule", "point", "text"}


class Shape(NamedTuple):
    """Something on the map. Its points are (row, col), in tiles."""

    tags: Tags
    box: Points
    """Its top left and its bottom right."""
    edges: Edges
    """What it blocks if it is a wall: itself, or its tile's collision shapes."""
    shifts: Points
    """It stands once for each of these, moved by so many whole tiles."""

    @property
    def places(self) -> list[Position]:
        """The tiles under its middle."""
        middles = np.floor(self.box.sum(axis=0) / 2 + self.shifts).astype(np.int64)
        return [(row, col) for row, col in middles.tolist()]


class Tile(NamedTuple):
    tileset: Node
    tags: Tags
    size: Points
    """Its width and height in pixels."""
    edges: Edges
    """Its collision shapes, as (x, y) from 0 to 1."""

    @property
    def is_thin(self) -> bool:
        """Whether it has collision shapes, and they cover less than half of it."""
        return len(self.edges.ends) > 0 and self.edges.area < 0.49


class Placer:
    """Puts objects and large tiles on the map's grid, as Tiled's own renderer does."""

    def __init__(self, root: Node, folder: Folder, encoding: str) -> None:
        self._grid, self._edge_count = pair(root, "tilewidth", "tileheight"), 0
        self._load = cache(lambda path: parse_document(folder.read(path), encoding))
        self._external = cache(lambda path: self._tiles(self._load(path), path))
        references = sorted(root.get("tilesets", ()), key=_first_number)
        self._firsts = [_first_number(reference) for reference in references]
        self._tilesets = [self._tileset(reference, "") for reference in references]
        self.tiles = {
            first + number: tile
            for first, tiles in zip(self._firsts, self._tilesets, strict=True)
            for number, tile in tiles.items()
            if number is not None
        }
        self.large = [
            number
            for number, tile in self.tiles.items()
            if len(tile.edges.ends) and (self._size_in_layer(tile) > self._grid).any()
        ]
        """The tiles whose collision shapes may lie on other places than their own."""

    def object(self, item: Node, offset: Points) -> Shape:
        """An object in a layer that is moved by `offset` pixels."""
        item = self._with_template(item, "")
        if gid := int(item.get("gid") or 0):
            tile = self._tile_of(item, gid & TILE_BITS)
            size = np.where(size := pair(item, "width", "height"), size, tile.size)
            tags, corner = tile.tags, -size * _anchor(tile.tileset)
            whole, edges = (part + corner for part in _drawn(tile, gid, size))
            polygon = (tile.edges if len(tile.edges.ends) else _SQUARE).polygon
        else:
            tags, (edges, polygon) = Tags(), _edges_of(item)
            whole = edges
        whole, edges = (_placed(points, item) + offset for points in (whole, edges))
        return self._shape(tags_of(item, tags), whole, Edges(edges, polygon), np.zeros((1, 2)))

    def large_tiles(self, gid: int, places: Points) -> Shape:
        """A tile in a layer. It stands on the bottom left corner of each of its places."""
        tile = self.tiles[gid & TILE_BITS]
        size = self._size_in_layer(tile)
        corner = 0, self._grid[1] - size[0 if gid & _FLIP_DIAGONAL else 1]
        whole, edges = (part + corner for part in _drawn(tile, gid, size))
        return self._shape(tile.tags, whole, tile.edges._replace(ends=edges), places)

    def _shape(self, tags: Tags, whole: Points, edges: Edges, shifts: Points) -> Shape:
        """From pixels to tiles."""
        self._count(len(edges.ends) * len(shifts))
        whole, ends = ((points / self._grid)[..., ::-1] for points in (whole, edges.ends))
        if not ((abs(whole) < 2**24).all() and (abs(ends) < 2**24).all()):
            raise ValueError(Message("an object is far outside the map"))
        box = np.array([whole.min(axis=(0, 1)), whole.max(axis=(0, 1))])
        if (box[0] == box[1]).all():  # A point takes the tile that holds it.
            ends = np.floor(ends) + 0.5
        return Shape(tags, box, edges._replace(ends=ends), shifts)

    def _count(self, edges: int) -> None:
        self._edge_count += edges  # Templates and tiles multiply them.
        check_work(self._edge_count)

    def _size_in_layer(self, tile: Tile) -> Points:
        return self._grid if tile.tileset.get("tilerendersize") == "grid" else tile.size

    def _with_template(self, item: Node, beside: str) -> Node:
        """The object, with what it leaves to its template. It is in the file `beside`."""
        if not item.get("template"):
            return item
        template = self._load(path := _path(item["template"], beside))
        base, own = template["object"], {key: item[key] for key in item if item[key] != ""}
        if not pair(item, "width", "height").all():
            own = {key: own[key] for key in own.keys() - {"width", "height"}}
        if own.keys() & _KINDS:
            base = {key: base[key] for key in base.keys() - _KINDS}
        if not int(own.get("gid") or 0) and "tileset" in template:
            own |= {"gid": base.get("gid"), "tileset": (template["tileset"], path)}
        merged: Node = base | own | {"properties": properties_of(base) | properties_of(item)}
        return merged

    def _tile_of(self, item: Node, number: int) -> Tile:
        if "tileset" in item:  # A template numbers the tiles in its own way.
            first, tiles = _first_number(item["tileset"][0]), self._tileset(*item["tileset"])
        elif at := bisect_right(self._firsts, number):
            first, tiles = self._firsts[at - 1], self._tilesets[at - 1]
        else:
            return self._tile({}, {}, "")
        return tiles.get(number - first, tiles[None])

    def _tileset(self, reference: Node, beside: str) -> dict[int | None, Tile]:
        if source := reference.get("source"):
            return self._external(_path(source, beside))
        return self._tiles(reference, beside)

    def _tiles(self, tileset: Node, path: str) -> dict[int | None, Tile]:
        """The tiles that a tileset describes by their ids, and under None, any other."""
        tiles, older = tileset.get("tiles") or [], tileset.get("tileproperties", {})
        if isinstance(tiles, dict) or older:  # Before Tiled 1.2, they were keyed by their ids.
            tiles = dict(tiles)
            tiles = [
                {**tiles.get(key, {}), "id": key, "properties": older.get(key)}
                for key in tiles | older
            ]
        described = {int(tile["id"]): self._tile(tile, tileset, path) for tile in tiles}
        return described | {None: self._tile({}, tileset, path)}

    def _tile(self, tile: Node, tileset: Node, path: str) -> Tile:
        sizes = (
            pair(tile, "width", "height"),
            pair(tile, "imagewidth", "imageheight"),
            pair(tileset, "tilewidth", "tileheight"),
        )
        size, parts = next((size for size in sizes if (size > 0).all()), self._grid), []
        for item in (tile.get("objectgroup") or {}).get("objects", ()):
            ends, polygon = _edges_of(item := self._with_template(item, path))
            self._count(len(ends))
            if ends.any() and not is_sensor(tags_of(item, Tags())):
                parts.append(Edges(_placed(ends, item) / size, polygon))
        tags = tags_of(tile, Tags((SHAPED,) if parts else ()))
        return Tile(tileset, tags, size, Edges.joined(parts))


def _first_number(reference: Node) -> int:
    return int(reference.get("firstgid", 1))


def _path(reference: str, beside: str) -> str:
    """The path from the map's folder of a file that the file `beside` names."""
    return (PureWindowsPath(beside).parent / reference).as_posix()


def _edges_of(item: Node) -> Edges:
    """An object's edges as (x, y) from its position, in pixels."""
    # In XML an ellipse or a capsule is an empty element, and in JSON it is true.
    kind = next((key for key in item if key in _KINDS and item[key] not in (None, False)), None)
    size = pair(item, "width", "height")
    if kind in ("polygon", "polyline"):
        points = np.array([(point["x"], point["y"]) for point in item[kind]] or [(0, 0)], float)
        return Edges.through(points, is_closed=kind == "polygon")
    if kind not in ("ellipse", "capsule"):
        return _SQUARE._replace(ends=_SQUARE.ends * size * (kind is None))
    # Both are rectangles with round corners. So many points keep within a tenth of a pixel.
    radii = size / 2 if kind == "ellipse" else np.sign(size) * abs(size).min() / 2
    turns = np.linspace(0, np.pi / 2, int(np.clip(2 * abs(radii).max() ** 0.5, 3, 500)) + 2)
    arc = size / 2 - radii + radii * np.stack([np.cos(turns), np.sin(turns)], axis=1)
    half = np.concatenate([arc, arc[::-1] * (-1, 1)])
    return Edges.through(np.concatenate([half, -half]) + size / 2, is_closed=True)


def _placed(points: Points, item: Node) -> Points:
    """An object turns clockwise about its position."""
    angle = np.radians(float(item.get("rotation") or 0))
    cos, sin = np.cos(angle), np.sin(angle)
    placed: Points = points @ np.array([[cos, sin], [-sin, cos]]) + pair(item, "x", "y")
    return placed


def _drawn(tile: Tile, gid: int, size: Points) -> tuple[Points, Points]:
    """The edges of a tile and of what it blocks, in pixels from the top left of a box of `size`."""
    scale = size / tile.size
    if tile.tileset.get("fillmode") == "preserve-aspect-fit":
        scale[:] = scale.min()
    offset = pair(tile.tileset.get("tileoffset") or {}, "x", "y") * scale
    axes = slice(None, None, -1 if gid & _FLIP_DIAGONAL else 1)
    flips = np.where([gid & _FLIP_X, gid & _FLIP_Y], -1, 1)
    whole, blocking = (
        ((ends - 0.5) * tile.size * scale)[..., axes] * flips + size[axes] / 2 + offset
        for ends in (_SQUARE.ends, tile.edges.ends)
    )
    return whole, blocking if len(blocking) else whole


def _anchor(tileset: Node) -> tuple[float, float]:
    """The point of a tile, from 0 to 1, that is at its object's position."""
    name = tileset.get("objectalignment")
    if not name or name == "unspecified":
        return 0, 1
    x = 0 if "left" in name else 1 if "right" in name else 0.5
    y = 0 if "top" in name else 1 if "bottom" in name else 0.5
    return x, y
