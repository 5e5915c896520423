"""A Tiled map as flat layers on one grid."""

import zlib
from collections.abc import Iterator
from json import JSONDecodeError
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError

import numpy as np
from numpy.typing import NDArray

from ...model.errors import MazeError
from ...model.maze import check_size
from ...model.messages import Message
from ..folder import File
from ..options import ReadOptions
from .documents import Node, pair, parse_document, properties_of, tile_numbers
from .edges import INSET, Points, check_work
from .shapes import TILE_BITS, Placer, Shape, Tile
from .tags import Tags, is_end, says_solid

Block = tuple[int, int, NDArray[np.uint32]]
"""A top, a left and tile numbers. 0 is no tile."""
_MOST_PACKED_TILES = 100_000_000


class Layer(NamedTuple):
    tags: Tags
    blocks: list[Block]
    shapes: list[Shape]

    @property
    def name(self) -> str:
        return self.tags.names[0]


class TileMap(NamedTuple):
    size: tuple[int, int]
    layers: list[Layer]
    tiles: dict[int, Tile]
    """By their numbers, the tiles that have a class, properties or collision shapes."""


def load_map(file: File, options: ReadOptions) -> TileMap:
    try:
        with np.errstate(all="raise", under="ignore"):
            return _tile_map(parse_document(file.data, options.encoding), file, options)
    except MazeError:
        raise
    except RecursionError:
        raise MazeError("the Tiled map is nested too deeply; use fewer groups in groups") from None
    except ParseError as error:
        cause = Message("line {}, column {}", error.position[0], error.position[1] + 1)
    except JSONDecodeError as error:
        cause = Message("line {}, column {}", error.lineno, error.colno)
    except KeyError as error:
        cause = Message("a part lacks its {!r:.40}", error.args[0])
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        zlib.error,
    ) as error:
        ours = [part for part in error.args if isinstance(part, Message)]
        cause = ours[0] if ours else Message("{!s:.80}", error)
    raise MazeError("the Tiled map is cut short or damaged ({}); save it again from Tiled", cause)


def _tile_map(root: Node, file: File, options: ReadOptions) -> TileMap:
    if (orientation := root.get("orientation")) is None:
        raise MazeError(
            "the file is not a Tiled map; if it is a tileset, read the map that uses it"
        )
    if orientation != "orthogonal":
        raise MazeError("the map is {!s:.40}; only orthogonal Tiled maps are read", orientation)
    if (tile_size := pair(root, "tilewidth", "tileheight")).min() < 1:
        raise MazeError("the Tiled map has no tile size; open it in Tiled and save it again")
    corner, size = np.zeros(2), (int(root.get("height", 0)), int(root.get("width", 0)))
    parts = list(_flattened(root, Tags(), np.zeros(2)))
    nodes = [node for node, *_ in parts]
    is_infinite = root.get("infinite") in (1, "1") or any(node.get("chunks") for node in nodes)
    if not is_infinite:
        check_size(*size, options.max_tiles)
    _check_sizes(nodes, None if is_infinite else size, options.max_tiles)
    placer, layers = Placer(root, file.folder, options.encoding), []
    for node, tags, offset in parts:
        blocks = []
        for block in _blocks_of(node):
            place = (offset / tile_size).round() + (0 if block is node else pair(block, "x", "y"))
            blocks.append((int(place[1]), int(place[0]), tile_numbers(block, node)))
        objects = [placer.object(item, offset) for item in node.get("objects", ())]
        layers.append(Layer(tags, blocks, objects))
    if is_infinite and (extent := _extent(layers)):
        corner, size = extent
    check_size(*size, options.max_tiles)
    return TileMap(size, [_cut(layer, corner, size, placer) for layer in layers], placer.tiles)


def _flattened(group: Node, inherited: Tags, offset: Points) -> Iterator[tuple[Node, Tags, Points]]:
    """Each layer of tiles or objects, with its tags and its offset in pixels."""
    for node in group.get("layers", ()):
        names = node.get("name") or "", node.get("class")
        tags = inherited.extended(*names, properties=properties_of(node))
        moved = offset + pair(node, "offsetx", "offsety")
        if node.get("type") == "group":
            yield from _flattened(node, tags, moved)
        elif node.get("type") != "imagelayer":
            yield node, tags, moved


def _blocks_of(layer: Node) -> list[Node]:
    """The chunks of a layer, or itself, or nothing if it has no tiles."""
    data = layer.get("data")
    return layer.get("chunks") or [layer] * bool(data.strip() if isinstance(data, str) else data)


def _check_sizes(layers: list[Node], size: tuple[int, int] | None, max_tiles: int) -> None:
    """Refuse what would unpack to too much. An infinite map has no `size`."""
    packed = 0
    for layer in layers:
        for block in _blocks_of(layer):
            height, width = int(block["height"]), int(block["width"])
            if size and (height > size[0] or width > size[1]):
                raise MazeError(
                    "the layer {!r:.40} has {}×{} tiles, and its map only {}×{}; "
                    "resize the map in Tiled",
                    *(layer.get("name", ""), height, width, *size),
                )
            check_size(height, width, max_tiles)
            packed += height * width if layer.get("compression") else 0
    if packed > _MOST_PACKED_TILES:
        raise MazeError(
            "the map's compressed layers are past the limit of {:,} tiles in all; "
            "remove the layers that are only for looks",
            _MOST_PACKED_TILES,
        )


def _extent(layers: list[Layer]) -> tuple[Points, tuple[int, int]] | None:
    """The top left tile and the size of an infinite map, unless it is empty.

    Only the tiles that are drawn count, as the empty rest would be a way round the outer wall.
    But where those leave out an end, the ends and the objects that are wall count too.
    """
    boxes: list[Any] = []
    for top, left, block in (block for layer in layers for block in layer.blocks):
        rows, cols = (np.flatnonzero(block.any(axis)) for axis in (1, 0))
        if len(rows):
            boxes += (top + rows[0], left + cols[0]), (top + rows[-1], left + cols[-1])
    shapes = [(layer, shape) for layer in layers for shape in layer.shapes]
    ends = [shape.places[0] for _, shape in shapes if is_end(shape.tags)]
    if not boxes or (np.ptp(boxes + ends, axis=0) > np.ptp(boxes, axis=0)).any():
        walls = [each for each in shapes if any(says_solid(part.tags) for part in each)]
        for _, shape in walls or shapes:
            boxes += np.floor(
                shape.box + [[INSET], [-INSET]] * (shape.box[0] < shape.box[1])
            ).tolist()
    if not (corners := boxes + ends):
        return None
    height, width = np.ptp(corners, axis=0) + 1
    return np.min(corners, axis=0), (int(height), int(width))


def _cut(layer: Layer, corner: Points, size: tuple[int, int], placer: Placer) -> Layer:
    """The layer as counted from `corner` and cut to `size`, with its large tiles as shapes."""
    blocks = []
    shapes = [shape._replace(shifts=shape.shifts - corner) for shape in layer.shapes]
    for top, left, block in layer.blocks:
        top, left = top - int(corner[0]), left - int(corner[1])
        rows, cols = (
            slice(max(-at, 0), max(n - at, 0)) for at, n in ((top, size[0]), (left, size[1]))
        )
        top, left, block = max(top, 0), max(left, 0), block[rows, cols]
        is_large = np.isin(block & TILE_BITS, placer.large)
        check_work(int(is_large.sum()))
        gids, places = block[is_large], np.argwhere(is_large) + np.array([top, left], float)
        shapes += (placer.large_tiles(gid, places[gids == gid]) for gid in np.unique(gids).tolist())
        block[is_large] = 0
        block &= TILE_BITS
        blocks.append((top, left, block))
    return Layer(layer.tags, blocks, shapes)
