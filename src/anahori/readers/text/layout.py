"""From lines to tiles: which blanks are tiles, and which only indent, space out or pad the rows."""

import math
import re
from collections import Counter
from collections.abc import Container
from functools import cache
from itertools import chain

import numpy as np

from ...model.errors import MazeError
from ..openings import openings_of
from ..options import ReadOptions
from .drawing import tiles_of_drawing
from .grid import Grid
from .lines import Line, edited, sample, trimmed, usual
from .rows import Excerpt
from .symbols import EMPTY, LONE, Alphabet

_UPPER, _LOWER = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")
_FEWEST_SPACED = 9
"""The smallest walled maze has so many tiles."""


def lay_out(excerpt: Excerpt, alphabet: Alphabet, options: ReadOptions) -> Grid:
    lines, named = edited(excerpt.lines, _untabbed), alphabet.named_symbols()
    if not (rows := trimmed(lines)):
        raise MazeError(EMPTY)
    style, tiles = tiles_of_drawing(rows, named, options.max_tiles)
    tiles = tiles or _half_blocks(rows) or _without_blanks(rows, excerpt.is_exact, named)
    if not tiles and not is_framed(tiles := _unspaced(rows, named)):
        tiles = _with_blank_edges(rows, lines, excerpt.is_exact)
        tiles = tiles if excerpt.is_exact else _unspaced(tiles, named)
    grid = Grid(tiles, alphabet.name, style, options.max_tiles)
    if options.wall and options.wall == wide_wall(grid):
        return Grid(_narrowed(grid, len(options.wall)), alphabet.name, style, options.max_tiles)
    return grid


def wide_wall(grid: Grid) -> str:
    """A tile of wall, as in `██` or `[]`, if all tiles are several characters wide and one high."""
    corner, some = grid.rows[0].text[:2], grid.tiles[:64]
    is_wall = np.isin(some, [*map(ord, corner)])
    cols = np.flatnonzero((is_wall[:, 1:] != is_wall[:, :-1]).any(axis=0)) + 1
    rows = np.flatnonzero((is_wall[1:] != is_wall[:-1]).any(axis=1)) + 1
    width = int(np.gcd.reduce(cols, initial=some.shape[1]))
    if len(cols) < 4 or width == 1 or np.gcd.reduce(rows) != 1:
        return ""
    return "" if openings_of(~grid.where(corner)) is None else grid.rows[0].text[:width]


def _narrowed(grid: Grid, width: int) -> list[Line]:
    """The rows with the rarest character of each tile, which is its mark if it has one."""
    rarest = cache(lambda tile: min(tile, key=grid.counts.__getitem__))
    tiles, length = re.compile("." * width).findall, grid.tiles.shape[1]
    return edited(grid.rows, lambda text: "".join(map(rarest, tiles(text.ljust(length)))))


def _untabbed(text: str) -> str:
    """A tab between tiles has no width that is sure, so it stays and is refused."""
    return text.expandtabs() if "\t" in text and "\t" not in text.strip() else text


def _half_blocks(rows: list[Line]) -> list[Line]:
    """Two rows for each line, if they are drawn in half blocks. A mark goes in the upper."""
    if not any("▀" in text or "▄" in text for _, text in sample(rows)):
        return []
    upper = edited(rows, lambda text: text.translate(_UPPER))
    lower = edited(rows, lambda text: re.sub(r"\w", " ", text).translate(_LOWER))
    return trimmed([*chain(*zip(upper, lower, strict=True))])


def _without_blanks(rows: list[Line], is_exact: bool, named: Container[str]) -> list[Line]:
    """The rows with no blanks round them, if they have none inside and another floor."""
    bare = edited(rows, str.strip)
    if is_exact and is_framed(bare):  # A sheet may have empty rows.
        bare = [row for row in bare if row.text]
    if " " in named or not _is_even(bare) or any(" " in text for _, text in bare):
        return []
    counts = Counter("".join(text[:100] for _, text in sample(bare)))
    return bare if "." in counts or sum(times > LONE for times in counts.values()) > 1 else []


def _unspaced(rows: list[Line], named: Container[str]) -> list[Line]:
    """The rows without the spaces between tiles, if all have them in the same columns."""
    pitch = math.gcd(*spaced_columns(rows)) or 1
    if pitch > 2 and is_framed(narrow := edited(rows, lambda text: text[::pitch])):
        return narrow
    if pitch % 2 == 0:
        narrow = edited(rows, lambda text: text[::2])
        ink = sum(len(text) - text.count(" ") for _, text in narrow)
        is_sure = " " not in named or any(" " in text for _, text in narrow)
        return narrow if is_sure and ink >= _FEWEST_SPACED else rows
    if _is_even(rows) or rows[0].text.isascii():
        return rows
    narrow = edited(rows, lambda text: text.replace("  ", " "))  # An emoji is two spaces wide.
    return narrow if _is_even(narrow) else rows


def spaced_columns(rows: list[Line]) -> list[int]:
    """The columns that hold a symbol, if a blank one stands between any two of them."""
    is_inked = np.zeros(max(len(text) for _, text in rows) + 1, np.bool_)
    for _, text in rows:
        part = is_inked[: len(text) + 1]
        symbols = np.frombuffer(text.encode("utf-32-le", errors="replace"), "<U1")
        part[:-1] |= ~np.char.isspace(symbols)
        if (part[1:] & part[:-1]).any():
            return []
    return [*map(int, np.flatnonzero(is_inked))]


def _with_blank_edges(rows: list[Line], lines: list[Line], is_exact: bool) -> list[Line]:
    """A field with no border keeps its blank edges, if its lines are all as long."""
    width = max(len(text) for _, text in lines)
    full = [line for line in lines if len(line.text) == width]
    span = range(rows[0].number, rows[-1].number + 1)
    if any(number in span and len(text) < width for number, text in lines):
        return rows
    indent = min(len(text) - len(text.lstrip()) for _, text in full)
    has_margin = indent == 1 or all(text.endswith(" " * indent) for _, text in full)
    return full if is_exact or has_margin else edited(full, lambda text: text[indent:])


def _is_even(rows: list[Line]) -> bool:
    return len({len(text) for _, text in rows}) == 1


def is_framed(rows: list[Line]) -> bool:
    """Whether the first and the last row are nearly solid, and most rows reach both sides."""
    texts = [text.rstrip() for _, text in rows]
    width = usual(map(len, texts))
    is_solid = (3 * len(text.replace(" ", "")) > 2 * width for text in (texts[0], texts[-1]))
    full = sum(len(text.lstrip()) == width for text in texts)
    return min(len(rows), width) > 2 and all(is_solid) and 2 * full > len(rows)
