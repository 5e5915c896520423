"""A Tiled map as flat layers on one grid."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import ParseError

import numpy as np
from numpy.typing import NDArray
from pytiled_parser import LayerGroup, ObjectLayer, TileLayer

from ...model.errors import MazeError
from ...model.maze import check_size
from ..folder import File
from ..options import ReadOptions
from .documents import Document, parse_document
from .shapes import TILE_BITS, Placer, Shape, Tile
from .tags import Properties, Tags


class Layer(NamedTuple):
    tags: Tags
    blocks: list[tuple[int, int, NDArray[np.uint32]]]
    """The top, the left and the tile numbers of each part. 0 is no tile."""
    shapes: list[Shape]

    @property
    def name(self) -> str:
        return self.tags.names[0]

    @property
    def properties(self) -> Properties:
        return self.tags.properties


class Level(NamedTuple):
    size: tuple[int, int]
    layers: list[Layer]
    tiles: dict[int, Tile]
    """By their numbers, the tiles that have a class, properties or collision shapes."""


def load_level(file: File, options: ReadOptions) -> Level:
    try:
        return _level(parse_document(file, options), options.max_tiles)
    except MazeError:
        raise
    except RecursionError:
        raise MazeError("the Tiled map is nested too deeply; use fewer groups in groups") from None
    except (
        *(ParseError, ValueError, LookupError, TypeError, AttributeError, AssertionError),
        *(ArithmeticError, RuntimeError, EOFError, OSError, zlib.error),
    ) as error:
        raise MazeError(
            "the Tiled map is cut short or damaged ({!s:.80}); save it again from Tiled", error
        ) from None


def _level(document: Document, max_tiles: int) -> Level:
    placer = Placer(document.tilesets, document.tile_size)
    parts = list(_flattened(document.layers, Tags(), np.zeros(2)))
    corner, size = _extent(parts, document)
    check_size(*size, max_tiles)
    layers = []
    for part, tags, pixels in parts:
        shift = pixels / document.tile_size - corner
        blocks = list(_blocks(part, shift, size)) if isinstance(part, TileLayer) else []
        items = part.tiled_objects if isinstance(part, ObjectLayer) else []
        shapes = [placer.object(item, shift) for item in items]
        for top, left, block in blocks:
            is_large = np.isin(block & TILE_BITS, placer.large)
            for row, col in np.argwhere(is_large).tolist():
                shapes.append(placer.large_tile(int(block[row, col]), (top + row, left + col)))
            block[is_large] = 0
            block &= TILE_BITS
        layers.append(Layer(tags, blocks, shapes))
    return Level(size, layers, placer.tiles)


def _extent(parts: list[Any], document: Document) -> tuple[Any, tuple[int, int]]:
    """The top left tile and the size. Of an infinite map, only what is drawn counts.

    The empty rest of its chunks would be a way round the outer wall.
    """
    places: list[Any] = []
    for part, _, pixels in parts:
        shift = (pixels / document.tile_size).round()
        for chunk in getattr(part, "chunks", None) or ():
            if len(drawn := np.argwhere(chunk.data) + shift + chunk.coordinates[::-1]):
                places += drawn.min(axis=0), drawn.max(axis=0)
    if not places:
        return np.zeros(2), document.size
    corner = np.min(places, axis=0)
    height, width = np.max(places, axis=0) - corner + 1
    return corner, (int(height), int(width))


def _flattened(layers: list[Any], group: Tags, offset: Any) -> Iterator[tuple[Any, Tags, Any]]:
    """Each layer that is no group, with its tags and its offset in pixels."""
    for layer in layers:
        tags = group.extended(layer.name or "", layer.class_, properties=layer.properties)
        pixels = offset + np.array(layer.offset[::-1], np.float64)
        if isinstance(layer, LayerGroup):
            yield from _flattened(layer.layers or [], tags, pixels)
        else:
            yield layer, tags, pixels


def _blocks(layer: Any, shift: Any, size: tuple[int, int]) -> Iterator[tuple[int, int, Any]]:
    """The layer's tiles, moved by the whole tiles of `shift` and cut to the map."""
    for block in layer.chunks or [layer] * (layer.data is not None):
        width, height = map(int, block.size)
        if len(block.data) != height or any(len(row) != width for row in block.data):
            raise ValueError(f"the layer {layer.name!r} has another size than it says")
        place = shift if block is layer else shift + block.coordinates[::-1]
        top, left = (round(part) for part in place.tolist())
        numbers = np.array(block.data, np.uint32)
        inside = numbers[
            max(-top, 0) : max(size[0] - top, 0), max(-left, 0) : max(size[1] - left, 0)
        ]
        yield max(top, 0), max(left, 0), inside
