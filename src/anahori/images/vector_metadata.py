"""The maze that an SVG or PDF of ours carries in a comment, with a checksum of the other bytes."""

import base64
import json
import re
import zlib

from ..model.cell_maze import AnyMaze
from .packed_record import packed_record, refusing_damaged_record, report_edit, unpacked_maze

_COMMENT = re.compile(rb"(?:<!--|%)anahori ([A-Za-z0-9+/=]+)(?:-->)?\r?\n")


def svg_with_maze(svg: bytes, maze: AnyMaze) -> bytes:
    """`svg`, such that it reads back as `maze`."""
    return _commented(svg, b"</svg>", b"<!--anahori %s-->\n", maze)


def pdf_with_maze(pdf: bytes, maze: AnyMaze) -> bytes:
    """`pdf`, such that it reads back as `maze`. The comment follows all that has an offset."""
    return _commented(pdf, b"startxref", b"%%anahori %s\n", maze)


def commented_maze(data: bytes, max_tiles: int) -> AnyMaze | None:
    """The maze in the comment of `data`, unless there is none or the rest has been edited."""
    if (found := _COMMENT.search(data)) is None:
        return None
    with refusing_damaged_record():
        record = json.loads(base64.b64decode(found[1]))
        if record["bytes"] == _checksum(data[: found.start()] + data[found.end() :]):
            return unpacked_maze(record, max_tiles)
    report_edit(record)
    return None


def _commented(data: bytes, before: bytes, comment: bytes, maze: AnyMaze) -> bytes:
    # Base64 keeps the user's text in the record from ending the comment.
    text = json.dumps({**packed_record(maze), "bytes": _checksum(data)})
    place = data.rindex(before)
    return data[:place] + comment % base64.b64encode(text.encode()) + data[place:]


def _checksum(data: bytes) -> int:
    return zlib.crc32(data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").rstrip())
