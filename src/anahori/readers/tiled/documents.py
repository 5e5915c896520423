"""The files of Tiled as dictionaries in the layout of its JSON, whichever form they have.

Numbers that came from XML are still strings.
"""

import base64
import json
import zlib
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from ...model.messages import Message
from ...system.extras import require_extra
from ..options import decode_text
from .tags import Properties, Tags

Node = dict[str, Any]

_LISTS = dict.fromkeys(("layer", "objectgroup", "group"), "layers") | {
    tag: f"{tag}s" for tag in ("tileset", "tile", "object", "chunk")
}
_XML_VALUES = {"int": int, "float": float}
_PLAIN_TYPES = "string", "bool", "int", "float", "class"


def parse_document(data: bytes, encoding: str) -> Node:
    text = decode_text(data, encoding).lstrip()
    return _from_xml(ElementTree.fromstring(text)) if text[:1] == "<" else dict(json.loads(text))


def _from_xml(element: Element) -> Node:
    node: Node = dict(element.attrib)
    for child in element:
        part = node[child.tag] = _from_xml(child)
        if child.tag in _LISTS:
            node.setdefault(_LISTS[child.tag], []).append(part)
        elif child.tag == "properties":
            node["properties"] = [_xml_property(each) for each in child]
        elif child.tag in ("polygon", "polyline"):
            points = (point.split(",") for point in part["points"].split())
            node[child.tag] = [{"x": x, "y": y} for x, y in points]
        elif child.tag == "image":
            node |= {"imagewidth": part.get("width"), "imageheight": part.get("height")}
        elif child.tag == "data":
            node |= part
    if element.tag in ("data", "chunk"):  # The oldest form has an element for each tile.
        node["data"] = [tile.get("gid", 0) for tile in node.get("tiles", ())] or element.text
    elif element.tag == "group":
        node["type"] = "group"
    return node


def _xml_property(element: Element) -> Node:
    kind, text = element.get("type", "string"), element.get("value", element.text or "")
    if kind == "class":
        members = [_xml_property(each) for each in element.iterfind("properties/property")]
        return {**element.attrib, "value": _flattened(members)}
    return {**element.attrib, "value": _XML_VALUES.get(kind, str)(text)}


def tags_of(node: Node, inherited: Tags) -> Tags:
    """The tags of a tile or an object. Tiled 1.9 alone calls its class `class`."""
    kind = node.get("class") or node.get("type")
    return inherited.extended(node.get("name"), kind, properties=properties_of(node))


def properties_of(node: Node) -> Properties:
    return _flattened(node.get("properties") or {})


def _flattened(properties: list[Node] | Properties) -> Properties:
    """Properties by name, with the members of those that are a class. No colours and files."""
    if isinstance(properties, list):  # Before Tiled 1.2 they were a dictionary already.
        plain = (each for each in properties if each.get("type", "string") in _PLAIN_TYPES)
        properties = {str(each["name"]): each["value"] for each in plain}
    own = {name: value for name, value in properties.items() if not isinstance(value, dict)}
    members: Properties = {}
    for name in sorted(properties.keys() - own):
        inner = Tags((), _flattened(properties[name]))
        # Where two classes have the same member, it is set if either sets it.
        members = inner.properties | members | {key: inner.properties[key] for key in inner.flags}
    return members | own


def pair(node: Node, first: str, second: str) -> NDArray[np.float64]:
    """Two of its numbers, which are 0 by default."""
    return np.array([float(node.get(first) or 0), float(node.get(second) or 0)])


def tile_numbers(block: Node, layer: Node) -> NDArray[np.uint32]:
    """The rows of tiles in a layer, or in one of its chunks."""
    height, width, data = int(block["height"]), int(block["width"]), block["data"]
    if isinstance(data, list):
        numbers = np.array(data, np.uint32)
    elif layer.get("encoding") == "base64":
        packed, compression = base64.b64decode(data), layer.get("compression")
        unpack = _unzstd if compression == "zstd" else _inflate
        whole = unpack(packed, 4 * (height * width + 1)) if compression else packed
        numbers = np.frombuffer(whole, "<u4").astype(np.uint32)
    else:
        numbers = np.array(data.strip().rstrip(",").split(","), np.uint32)
    if numbers.size != height * width:
        raise ValueError(Message("a layer has another size than it says"))
    return numbers.reshape(height, width)


def _inflate(data: bytes, most: int) -> bytes:
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)  # It takes gzip too.
    whole = inflater.decompress(data, most)
    return whole if inflater.eof else b""  # The checksum is at the end.


def _unzstd(data: bytes, most: int) -> bytes:
    require_extra("zstd", Message("a layer that is compressed with Zstandard"), "zstandard")
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(data).read(most)
    except zstandard.ZstdError as error:
        raise ValueError(error) from None
