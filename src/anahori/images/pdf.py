"""Drawing a page with PDFium, in the child process of `documents.py`."""

import base64
import io
import re
import zlib
from collections.abc import Callable
from typing import Any

from ..model.errors import MazeError
from .pages import page_index

_OBJECT = re.compile(rb"(?s) 0 obj\r\n(.*?)(stream\r\n|\r\nendobj)")
"""As PDFium writes one, up to its stream if it has any."""
_PLAIN_STREAM = re.compile(rb"<<\s*+/Length\s++(\d{1,12})\s*+>>\s*+stream\r?\n")
_UNPACKERS: dict[bytes, Callable[[bytes], bytes]] = {
    b"FlateDecode": zlib.decompress,
    b"ASCII85Decode": lambda data: base64.a85decode(data.partition(b"~")[0]),
    b"ASCIIHexDecode": lambda data: bytes.fromhex("".join(data.decode().split()).rstrip(">")),
}
_UNCHECKED = re.compile(rb"(DCT|JPX|JBIG2|CCITTFax|LZW|RunLength|Brotli)Decode|Crypt")
"""The filters that have no checksum."""


def draw(data: bytes, page: int | None, side: int) -> Any:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
        index = page_index(page, len(document))
        # Saved alone, the page is decrypted, and holds just the streams that it uses.
        alone = pypdfium2.PdfDocument.new()
        alone.import_pages(document, [index])
        alone.save(saved := io.BytesIO())
        alone.close()
        _check_filtered_streams(saved.getvalue())
        _check_plain_streams(data)
        drawn = document[index]
    except MazeError:
        raise
    except (pypdfium2.PdfiumError, zlib.error, ValueError):
        raise MazeError(
            "the PDF is damaged or needs a password; save it again without one"
        ) from None
    if min(drawn.get_size()) <= 0:
        raise MazeError("the PDF is cropped to an area outside its page; remove its CropBox")
    return drawn.render(side / max(drawn.get_size())).to_pil().convert("RGB")


def _check_filtered_streams(saved: bytes) -> None:
    """Unpack each stream, to verify its checksum. PDFium draws what it can of a broken one."""
    place = 0
    while found := _OBJECT.search(saved, place):
        place, keys = found.end(), found[1]
        if found[2].startswith(b"stream") and (length := re.findall(rb"/Length (\d+)", keys)):
            stream = saved[place : (place := place + int(length[-1]))]
            filters = re.findall(rb"/Filter(\[[^]]*|/\w+)", keys)
            for name in re.findall(rb"/(\w+)", b"".join(filters[-1:])):
                if not stream or _UNCHECKED.fullmatch(name):
                    break
                if name not in _UNPACKERS:
                    raise ValueError(name)
                stream = _UNPACKERS[name](stream)


def _check_plain_streams(data: bytes) -> None:
    """A stream that is not compressed has no checksum, but it does say how long it is."""
    for found in _PLAIN_STREAM.finditer(data):
        if data.find(b"endstream", found.end()) < found.end() + int(found[1]) - 2:
            raise ValueError("a stream is cut short")
