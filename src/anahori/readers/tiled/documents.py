"""A map's XML or JSON, parsed by pytiled_parser.

The library's own entry point opens whatever paths a map names, and needs every attribute of the
newest Tiled. So tilesets and templates come from the `Folder`, the gaps of older files are filled,
and the library parses each layer and tileset.
"""

import base64
import json
import zlib
from pathlib import PureWindowsPath
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from pytiled_parser import Layer, Tileset
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as tmx_layer
from pytiled_parser.parsers.tmx import tileset as tmx_tileset

from ...model.errors import MazeError
from ...model.maze import check_size
from ...system.extras import require_extra
from ..folder import File, Folder
from ..options import ReadOptions, decode_text

Node = Element | dict[str, Any]

_TILESET = dict.fromkeys(
    ("tilecount", "columns", "tilewidth", "tileheight", "spacing", "margin"), 0
)
_LAYER: dict[str, Any] = {
    "name": "",
    "opacity": 1,
    "visible": True,
    "draworder": "index",
    "compression": "",
}
_OBJECT = dict.fromkeys(("id", "x", "y", "width", "height", "rotation"), 0) | {"visible": 1}
_LAYER_TAGS = "layer", "objectgroup", "group"
_LOOKS = "image", "imagelayer", "wangsets", "animation", "transformations", "grid", "text"
"""They say nothing of walls."""
_TEMPLATE_TILES = range(2**27, 2**28, 2**20)
"""The first numbers for the tilesets of templates, far above those of a map."""
_TILE_KEYS = "id", "type", "class", "imagewidth", "imageheight", "width", "height"
_TILESET_KEYS = "name", "tilewidth", "tileheight", "objectalignment", "tileoffset", "tilerendersize"
_PLAIN_TYPES = None, "string", "bool", "int", "float"


class Document(NamedTuple):
    size: tuple[int, int]
    """In rows and columns."""
    tile_size: tuple[int, int]
    """The height and width of a tile, in pixels."""
    layers: list[Layer]
    tilesets: list[Tileset]


def parse_document(file: File, options: ReadOptions) -> Document:
    root = _load(file.data, options.encoding)
    if (orientation := root.get("orientation")) is None:
        raise MazeError(
            "the file is not a Tiled map; if it is a tileset, read the map that uses it"
        )
    if orientation != "orthogonal":
        raise MazeError("the map is {!s:.40}; only orthogonal Tiled maps are read", orientation)
    height, width, tile_height, tile_width = (
        int(root.get(key, 0)) for key in ("height", "width", "tileheight", "tilewidth")
    )
    if min(tile_height, tile_width) < 1:
        raise MazeError("the Tiled map has no tile size; open it in Tiled and save it again")
    check_size(max(height, 1), max(width, 1), options.max_tiles)
    reader = _Reader(file.folder, options)
    if isinstance(root, Element):
        reader.complete_xml(root)
        layers = [tmx_layer.parse(node, "utf-8") for node in root if node.tag in _LAYER_TAGS]
        references: list[Any] = root.findall("tileset")
    else:
        layers = [json_layer.parse(node, "utf-8") for node in reader.complete_json(root["layers"])]
        references = root.get("tilesets", [])
    tilesets = [reader.tileset(reference) for reference in references]
    for source, first in list(reader.template_tilesets.items()):
        tilesets.append(reader.tileset({"source": source, "firstgid": first}))
    return Document((height, width), (tile_height, tile_width), layers, tilesets)


def _load(data: bytes, encoding: str) -> Node:
    text = decode_text(data, encoding).lstrip()
    return ElementTree.fromstring(text) if text.startswith("<") else dict(json.loads(text))


class _Reader:
    """Makes the parts of a document whole and self-contained."""

    def __init__(self, folder: Folder, options: ReadOptions) -> None:
        self._folder, self._options = folder, options
        self._loaded: dict[str, Node] = {}
        self.template_tilesets: dict[str, int] = {}
        """The first tile number of each tileset that a template names."""

    def tileset(self, reference: Node) -> Tileset:
        first = int(reference.get("firstgid", 1))
        node = self._external(source) if (source := reference.get("source")) else reference
        if isinstance(node, Element):
            for tile in node.findall("tile"):
                if (image := tile.find("image")) is not None:
                    size = {key: image.get(key, "0") for key in ("width", "height")}
                    tile.attrib = size | tile.attrib
            self.complete_xml(node)
            node.attrib = _as_text(_TILESET) | {"name": ""} | node.attrib
            return tmx_tileset.parse(node, first, "utf-8")
        tiles, older = node.get("tiles", []), node.get("tileproperties", {})
        if isinstance(tiles, dict) or older:  # Before Tiled 1.2, they were keyed by their ids.
            tiles = dict(tiles)
            tiles = [
                {**tiles.get(key, {}), "id": int(key), "properties": older.get(key)}
                for key in {*tiles, *older}
            ]
        kept = [
            {key: tile.get(key) for key in _TILE_KEYS} | _plain_properties(tile) for tile in tiles
        ]
        for tile, whole_tile in zip(tiles, kept, strict=True):
            if shapes := tile.get("objectgroup"):
                [whole_tile["objectgroup"]] = self.complete_json([shapes | {"type": "objectgroup"}])
        known = {key: node[key] for key in _TILESET_KEYS if key in node}
        whole: Any = {**_TILESET, "name": "", **known, "tiles": kept}
        return json_tileset.parse(whole, first, "utf-8")

    def complete_xml(self, root: Element) -> None:
        for node in root.iter():
            if node.tag == "object":
                self._complete_xml_object(node)
            node[:] = [
                child
                for child in node
                if child.tag not in _LOOKS
                and (child.tag != "property" or child.get("type") in _PLAIN_TYPES)
            ]
            if node.tag == "layer" and (data := node.find("data")) is not None:
                self._complete_xml_data(node, data)

    def _complete_xml_object(self, node: Element) -> None:
        template, attributes = self._template(node.attrib.pop("template", None))
        if isinstance(template, Element):
            own = {child.tag for child in node}
            if (properties := node.find("properties")) is not None:
                properties[:0] = template.findall("properties/property")  # The later one counts.
            node.extend(child for child in template if child.tag not in own)
        node.attrib = _as_text(_OBJECT | attributes) | node.attrib

    def _complete_xml_data(self, layer: Element, data: Element) -> None:
        if not (len(data) or (data.text or "").strip()):  # An empty layer of an infinite map.
            layer.remove(data)
            return
        compression = data.attrib.pop("compression", None)
        for block in data.findall("chunk") or [data]:
            if data.get("encoding") is None:  # The oldest form: an element for each tile.
                block.text = ",".join(tile.get("gid", "0") for tile in block)
            block.text = self._unpacked(block.text, layer if block is data else block, compression)

    def complete_json(self, layers: list[dict[str, Any]]) -> list[Any]:
        whole = []
        for layer in (layer for layer in layers if layer["type"] != "imagelayer"):
            layer = _LAYER | layer | _plain_properties(layer)
            layer["layers"] = self.complete_json(layer.get("layers", []))
            layer["objects"] = [self._json_object(item) for item in layer.get("objects", [])]
            for block in layer.get("chunks", [layer] if "data" in layer else []):
                block["data"] = self._unpacked(block["data"], block, layer["compression"])
            is_csv = layer.get("encoding") == "csv"
            whole.append(layer | {"compression": ""} | ({"encoding": None} if is_csv else {}))
        return whole

    def _json_object(self, item: dict[str, Any]) -> dict[str, Any]:
        template, attributes = self._template(item.get("template"))
        if isinstance(template, Element):
            parsed = {
                each.get("name"): each.get("value") for each in template.iterfind("*/property")
            }
            sizes = {key: float(attributes.get(key, 0)) for key in ("width", "height", "rotation")}
            attributes |= sizes | {"properties": parsed}
        properties = _by_name(attributes) | _by_name(item)
        item = _OBJECT | {"name": ""} | attributes | item
        return {**item, "properties": properties, "template": None, "text": None}

    def _template(self, reference: str | None) -> tuple[Any, dict[str, Any]]:
        """The object in a template, and its attributes with the tile's number on this map."""
        if not reference:
            return None, {}
        node: Any = self._external(reference)
        if isinstance(node, Element):
            template, tileset = node.findall("object")[0], node.find("tileset")
            attributes: dict[str, Any] = dict(template.attrib)
        else:
            template, tileset, attributes = None, node.get("tileset"), dict(node["object"])
        if attributes.get("gid") and tileset is not None:
            source = (PureWindowsPath(reference).parent / tileset.get("source", "")).as_posix()
            known = self.template_tilesets
            first = known.setdefault(source, _TEMPLATE_TILES[len(known)])
            attributes["gid"] = int(attributes["gid"]) + first - int(tileset.get("firstgid", 1))
        return template, attributes

    def _external(self, reference: str) -> Node:
        if reference not in self._loaded:
            self._loaded[reference] = _load(self._folder.read(reference), self._options.encoding)
        return self._loaded[reference]

    def _unpacked(self, data: Any, size: Node, compression: str | None) -> Any:
        """`data` without compression. The library would unpack any amount of it."""
        height, width = int(size.get("height", 0)), int(size.get("width", 0))
        check_size(height, width, self._options.max_tiles)
        if not compression:
            return data
        unpack, wanted = _unzstd if compression == "zstd" else _inflate, 4 * height * width
        tiles = unpack(base64.b64decode(data), wanted + 1)
        if len(tiles) != wanted:
            raise ValueError("a layer has another size than it says")
        return base64.b64encode(tiles).decode()


def _inflate(data: bytes, most: int) -> bytes:
    return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, most)  # It takes gzip too.


def _unzstd(data: bytes, most: int) -> bytes:
    require_extra("zstd", "a layer that is compressed with Zstandard", "zstandard")
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(data).read(most)
    except zstandard.ZstdError as error:
        raise ValueError(error) from None


def _by_name(node: dict[str, Any]) -> dict[str, Any]:
    """Its plain properties as one dictionary, which is how old files hold them."""
    properties = _plain_properties(node)["properties"] or {}
    if isinstance(properties, list):
        return {each["name"]: each["value"] for each in properties}
    return dict(properties)


def _as_text(values: dict[str, Any]) -> dict[str, str]:
    return {key: str(value) for key, value in values.items()}


def _plain_properties(node: dict[str, Any]) -> dict[str, Any]:
    """Its properties without colours, files and classes, which the library may stumble over."""
    properties = node.get("properties")
    if isinstance(properties, list):
        typed = ({"type": "string"} | each for each in properties)
        properties = [each for each in typed if each["type"] in _PLAIN_TYPES]
    return {"properties": properties}
