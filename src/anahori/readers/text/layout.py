"""From lines to a rectangle of symbols: separators, indentation and trimmed rows."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from ...model.errors import MazeError
from ...model.maze import Floor, check_size
from .drawing import tiles_of_boxes, tiles_of_underscores
from .legend import SEPARATORS, Legend
from .line_art import tiles_of
from .lines import Body, count, sample
from .source import Source

_FEW_BLANKS = 2
"""Beside another floor symbol, this many blanks are taken for typos."""
_NARROW = 2
"""An opening in a corner may be this wide without more to show for it."""


class SymbolGrid(NamedTuple):
    """One symbol a tile, row after row."""

    symbols: bytes
    width: int

    def without(self, symbols: bytes) -> Floor:
        """The tiles that have none of `symbols`."""
        table = bytes(code not in symbols for code in range(256))
        return np.frombuffer(self.symbols.translate(table), np.bool_).reshape(-1, self.width)


def lay_out(source: Source, body: Body, legend: Legend, max_tiles: int) -> SymbolGrid:
    rows = [source.lines[line] for line in body]
    separator = _separator(rows, legend)
    if separator:
        rows = [_cells(row, separator, line) for line, row in zip(body, rows, strict=True)]
    if legend.is_art:
        rows = _tiles_of_art(rows, source, body, legend, max_tiles)
    elif source.is_delimited:
        rows = _delimited_tiles(rows, body, legend)
    else:
        rows = _typed_tiles(rows, source, body, legend, is_split=bool(separator))
    width = max(map(len, rows))
    check_size(len(rows), width, max_tiles)
    return SymbolGrid(b"".join(row.ljust(width) for row in rows), width)


def _tiles_of_art(
    rows: list[bytes], source: Source, body: Body, legend: Legend, max_tiles: int
) -> list[bytes]:
    _check_not_cut(rows, source, body)
    rows = _dedented(rows)
    if legend.style == "line art":
        return tiles_of(rows, body, legend.post, max_tiles)
    if legend.style == "underscores":
        return tiles_of_underscores(rows, body, max_tiles)
    return tiles_of_boxes(rows, body, {code: source.name(code) for code in legend.wall}, max_tiles)


def _delimited_tiles(rows: list[bytes], body: Body, legend: Legend) -> list[bytes]:
    """Blanks at the edges are tiles, but for the margin of a sheet round a walled maze."""
    _check_widths(rows, body, short=True)
    if _has_other_floor(rows, legend):
        rows = _unspaced(rows, 2)
    filled = [at for at, row in enumerate(rows) if row.strip()]
    span = slice(filled[0], filled[-1] + 1)
    inner = _dedented(rows[span])
    if _is_framed(inner) or _has_other_floor(rows, legend):
        rows, body = inner, body[span]
    if _has_other_floor(rows, legend) and not _blanks_are_tiles(rows, legend):
        _check_no_blanks(rows, body)
        _check_widths(rows, body, short=True)
    return rows


def _typed_tiles(
    rows: list[bytes], source: Source, body: Body, legend: Legend, *, is_split: bool
) -> list[bytes]:
    if _has_other_floor(rows, legend):
        tiles = _dedented(rows) if is_split else _unspaced([row.strip() for row in rows], 4)
        if is_split or not _blanks_are_tiles(tiles, legend):
            _check_no_blanks(tiles, body)
            _check_widths(tiles, body, short=True)
            return tiles
    _check_not_cut(rows, source, body)
    rows = _dedented(rows)
    if b" " in legend.tiles:
        return rows
    if not is_split:
        rows = _unspaced(rows, 2)
    if not legend.common.isascii():  # An emoji is as wide as two spaces.
        halved = [row.replace(b"  ", b" ") for row in rows]
        rows = halved if len(set(map(len, halved))) == 1 < len(set(map(len, rows))) else rows
    _check_no_long_row(rows, body, legend)
    return rows


def _has_other_floor(rows: list[bytes], legend: Legend) -> bool:
    """Whether a symbol other than space is floor, and the user has not named space."""
    present = [code for code in legend.floor + legend.common if any(code in row for row in rows)]
    has_wall = legend.common and (
        any(code in row for code in legend.wall for row in rows) or _has_wall_of_marks(rows, legend)
    )
    has_floor = len(present) + bool(has_wall) > 1 or any(code in legend.floor for code in present)
    return has_floor and b" " not in legend.tiles


def _has_wall_of_marks(rows: list[bytes], legend: Legend) -> bool:
    """Whether `*` or `o` draws the top, with no spaces below through which it could be a route."""
    is_top = 2 * count(rows[0], legend.marks) > len(rows[0])
    return is_top and not any(b" " in row for row in rows)


def _blanks_are_tiles(rows: list[bytes], legend: Legend) -> bool:
    """Whether blanks are corridors of a walled maze, although it has another floor symbol."""
    if sum(row.strip().count(b" ") for row in sample(rows)) <= _FEW_BLANKS:
        return False
    has_both_digits = all(any(digit in row for row in rows) for digit in b"01")
    return _is_framed(rows) and not (legend.style == "digits" and has_both_digits)


def _is_framed(rows: list[bytes]) -> bool:
    """Whether the first and the last row are nearly solid, and most rows reach both sides."""
    width = max(map(len, rows))
    is_solid = (3 * (len(row) - row.count(b" ")) > 2 * width for row in (rows[0], rows[-1]))
    full = sum(len(row.strip()) == width for row in rows)
    return min(len(rows), width) > 2 and all(is_solid) and 2 * full > len(rows)


def _separator(rows: list[bytes], legend: Legend) -> bytes:
    """The separator that most rows have, or nothing."""
    some = sample([row for row in rows if row.strip(b" ")])
    for symbol in SEPARATORS:
        is_inside = any(symbol in row.strip() for row in some)  # Or tabs only indent.
        is_usual = 2 * sum(symbol in row for row in some) > len(some)
        if symbol in legend.filler and is_inside and is_usual:
            return bytes([symbol])
    return b""


def _cells(row: bytes, separator: bytes, line: int) -> bytes:
    """The symbols between separators, with a space for an empty cell."""
    row = row.translate(None, b' "\t'.replace(separator, b""))
    if separator in row[::2]:
        gap = separator + b" " + separator
        row = (separator + row).replace(2 * separator, gap).replace(2 * separator, gap)[1:]
    if row[1::2].strip(separator):
        cell = next(index for index, text in enumerate(row.split(separator)) if len(text) > 1)
        raise MazeError(
            "line {} has several symbols in cell {}; "
            "correct the cell, or put {!r} between its tiles",
            line + 1,
            cell + 1,
            separator.decode(),
        )
    return row[::2]


def _dedented(rows: list[bytes]) -> list[bytes]:
    rows = [row.rstrip() for row in rows]
    # A tab between tiles has no width that is sure, so it stays and is refused.
    rows = [row if b"\t" not in row or b"\t" in row.lstrip() else row.expandtabs() for row in rows]
    indent = min((len(row) - len(row.lstrip()) for row in rows if row), default=0)
    return [row[indent:] for row in rows]


def _unspaced(rows: list[bytes], widest: int) -> list[bytes]:
    """The rows without the spaces between tiles, if all have them at one pitch."""
    for pitch in range(widest, 1, -1):
        if not any(row[gap::pitch].strip() for row in rows for gap in range(1, pitch)):
            return [row[::pitch] for row in rows]
    return rows


def _is_run_together(row: bytes) -> bool:
    return bool(row[1::2].strip())


def _check_no_blanks(rows: list[bytes], body: Body) -> None:
    blank = [line for line, row in zip(body, rows, strict=True) if b" " in row or not row]
    if not blank:
        return
    if not rows[body.index(blank[0])]:
        raise MazeError(
            "line {} is blank, inside the maze; remove it, and keep one maze to a file",
            blank[0] + 1,
        )
    uneven = [line for line, row in zip(body, rows, strict=True) if _is_run_together(row)]
    if 0 < 2 * len(uneven) < len(rows):
        raise MazeError("line {} is spaced unevenly; put one space between tiles", uneven[0] + 1)
    tile = rows[body.index(blank[0])].index(b" ")
    raise MazeError(
        "line {} has a blank for tile {}, though another symbol is floor; "
        "fill it in, or give `floor=' '` or `wall=' '`",
        blank[0] + 1,
        tile + 1,
    )


def _check_widths(rows: list[bytes], body: Body, *, short: bool) -> None:
    """Refuse a row that is longer than most, and a `short` one too if asked."""
    usual = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in zip(body, rows, strict=True):
        if len(row) > usual or (short and len(row) < usual):
            raise MazeError(
                "line {} has {} tiles where other rows have {}; make all rows the same length",
                line + 1,
                len(row),
                usual,
            )


def _check_no_long_row(rows: list[bytes], body: Body, legend: Legend) -> None:
    """Refuse a row that sticks out of a walled maze. A short one may have lost its spaces."""
    width = len(rows[0])
    walls = legend.wall + legend.common + bytes(code for code in legend.marks if code in rows[0])
    framed = all(len(row) == width < 2 * count(row, walls) for row in (rows[0], rows[-1]))
    if framed and 2 * sum(len(row) == width for row in rows) > len(rows):
        _check_widths(rows, body, short=False)


def _check_not_cut(rows: list[bytes], source: Source, body: Body) -> None:
    """Refuse a last row that stops short in a walled maze. Filling it would open the wall."""
    if len(rows) < 3:
        return
    indent = min((len(row) - len(row.lstrip()) for row in rows if row.strip()), default=0)
    *others, last = rows = [row[indent:] for row in rows]
    width, times = Counter(len(row.rstrip()) for row in others).most_common(1)[0]
    top = others[0].strip()
    is_walled = 2 * times > len(others) and 2 * len(top) > width and 2 * top.count(b" ") < len(top)
    # An editor trims the spaces of a row, but it also ends the line.
    is_ended = body[-1] + 1 < len(source.lines)
    if is_walled and len(last) < width and not (is_ended and _is_trimmed(rows, width)):
        raise MazeError(
            "line {} stops short, as if the file were cut off; "
            "complete it, with spaces if the wall is open there",
            body[-1] + 1,
        )


def _is_trimmed(rows: list[bytes], width: int) -> bool:
    """Whether the rest of the maze shows that its short last row lacks only spaces."""
    top, above, last = rows[0].rstrip(), rows[-2].rstrip(), rows[-1]
    missing = width - len(last)
    if missing <= _NARROW:
        return True
    drawn = last.strip()
    if 3 * drawn.count(b" ") >= len(drawn):  # It is no bottom wall.
        return False
    # A notch in the outline: the maze is closed above the gap, or does not reach so far.
    wall = bytes([max(set(drawn), key=drawn.count)])
    is_notch = not above[len(last) :].strip(wall) and len(drawn) > _NARROW
    # Or an exit in the corner, as wide as the entrance.
    return is_notch or [b" " * missing] == re.findall(rb" +", top.ljust(width))
