"""Which blanks are tiles, and which only indent, space out or pad the rows."""

import re
from collections import Counter
from collections.abc import Container
from itertools import pairwise

from ...model.errors import MazeError
from .grid import uneven
from .lines import Line, sample, trimmed, usual
from .symbols import EMPTY, LONE

_UPPER, _LOWER = str.maketrans("▀▄", "█ "), str.maketrans("▀▄", " █")
_NARROW = 2
"""An opening in a corner may be this wide without more to show for it."""


def lay_out(lines: list[Line], named: Container[str], *, is_exact: bool) -> list[Line]:
    """Rows with one character for each tile.

    They are exact if quotes or separators show where they begin and end.
    """
    rows = trimmed(lines)
    if not rows:
        raise MazeError(EMPTY)
    if any("▀" in text or "▄" in text for _, text in sample(rows)) and "▀" not in named:
        return trimmed([Line(at, half) for at, text in rows for half in _halves(text)])
    bare = [Line(at, text.lstrip()) for at, text in rows]
    if is_exact and _is_framed(rows) and not _has_two_walls(rows):  # A sheet's empty rows.
        bare = [row for row in bare if row.text]
    if _has_floor(rows) and _is_even(bare) and " " not in named and not _has_blanks(bare):
        return bare
    if not _is_framed(rows):
        is_spaced = _unspaced(rows, named) is not rows
        rows = rows if is_spaced else _with_blank_edges(lines, rows, is_exact or " " in named)
    rows = _unspaced(rows, named)
    if " " not in named:
        _check_blanks(rows, is_exact)
    if (
        is_exact
        and not _is_even(rows)
        and not _is_even([line for line in lines if line.text.strip()])
    ):
        raise uneven([line for line in lines if line.text])
    return rows


def _halves(text: str) -> tuple[str, str]:
    """The two rows of a line of half blocks. A mark goes in the upper."""
    return text.translate(_UPPER), re.sub(r"\w", " ", text).translate(_LOWER)


def _is_even(rows: list[Line]) -> bool:
    return len({len(text) for _, text in rows}) == 1


def _has_blanks(rows: list[Line]) -> bool:
    return any(" " in text for _, text in rows)


def _has_floor(rows: list[Line]) -> bool:
    """Whether there is terrain besides one wall and spaces."""
    counts = Counter("".join(text[:100] for _, text in sample(rows)).replace(" ", ""))
    return "." in counts or sum(times > LONE for times in counts.values()) > 1


def _is_framed(rows: list[Line]) -> bool:
    """Whether the first and the last row are nearly solid, and most rows reach both sides."""
    width = usual(len(text) for _, text in rows)
    is_solid = (3 * len(row.text.replace(" ", "")) > 2 * width for row in (rows[0], rows[-1]))
    full = sum(len(text.strip()) == width for _, text in rows)
    return min(len(rows), width) > 2 and all(is_solid) and 2 * full > len(rows)


def _has_two_walls(rows: list[Line]) -> bool:
    """Whether a blank row may part the bottom of one maze from the top of the next."""
    wall = rows[0].text.strip()[0]
    above = (before.text for before, row in pairwise(rows[1:]) if not row.text)
    return any(4 * text.count(wall) > 3 * len(text) for text in above)


def _with_blank_edges(lines: list[Line], rows: list[Line], is_exact: bool) -> list[Line]:
    """A field with no border keeps its blank edges, if the lines are all as long."""
    width = max(len(text) for _, text in lines)
    full = [line for line in lines if len(line.text) == width]
    if not {number for number, _ in rows} <= {number for number, _ in full}:
        return rows
    if is_exact:
        return full
    if all(text.endswith(" ") for _, text in full) and len(rows) > 2 and _has_blanks(rows):
        raise MazeError(
            "every row ends in a space, which may be floor; remove them, or give `floor=' '`"
        )
    indent = min(len(text) - len(text.lstrip()) for _, text in full)
    return [Line(number, text[indent:].rstrip() or text[indent:]) for number, text in full]


def _unspaced(rows: list[Line], named: Container[str]) -> list[Line]:
    """The rows without the spaces between tiles, if all have them in the same columns."""
    if not any(text[1::2].strip() for _, text in rows):
        narrow = [Line(number, text[::2]) for number, text in rows]
        is_spaced = max(len(text.strip()) for _, text in narrow) > 1 and len(rows[0].text) > 2
        return narrow if is_spaced and (_has_blanks(narrow) or " " not in named) else rows
    if not (_is_even(rows) or rows[0].text.isascii()):  # An emoji is as wide as two spaces.
        narrow = [Line(number, text.replace("  ", " ")) for number, text in rows]
        return narrow if _is_even(narrow) else rows
    return rows


def _check_blanks(rows: list[Line], is_exact: bool) -> None:
    """Refuse a blank row or column that may be no corridor."""
    inner = trimmed(rows)
    for number, text in inner:
        if not text and (_is_framed(inner) or not any(at == number and t for at, t in rows)):
            raise MazeError(
                "line {} is blank, inside the maze; remove it, and keep one maze to a file, "
                "or give `floor=' '` if it is a corridor",
                number,
            )
    if len(rows) > 2 and not is_exact and all(text.startswith("# ") for _, text in rows):
        raise MazeError(
            "every row begins with '# ', which may be the sign of a comment; "
            "remove it, or give `floor=' '` if it is a wall and a corridor"
        )


def check_lengths(rows: list[Line], is_ended: bool) -> None:
    """In a walled maze, refuse a row that sticks out, and a last row that stops short."""
    width, top = usual(len(text) for _, text in rows[:-1]), rows[0].text.strip()
    full = sum(len(text) == width for _, text in rows[:-1])
    if (
        len(rows) < 3
        or 2 * full < len(rows)
        or 2 * len(top.replace(" ", "")) <= max(width, len(top))
    ):
        return
    if any(len(text) > width for _, text in rows) and _is_framed(rows):
        raise uneven([Line(number, text.ljust(width)) for number, text in rows])
    # An editor trims the spaces of a row, but it also ends the line.
    is_short = len(rows[-1].text) < width and _has_blanks(rows)
    if is_short and not (is_ended and _is_trimmed([text for _, text in rows], width)):
        raise MazeError(
            "line {} stops short, as if the file were cut off; "
            "complete it, with spaces if the wall is open there",
            rows[-1].number,
        )


def _is_trimmed(rows: list[str], width: int) -> bool:
    """Whether the rest of the maze shows that its short last row lacks only spaces."""
    missing, wall = width - len(rows[-1]), rows[-1].strip()
    # A notch in the outline: the maze is closed above the gap, or does not reach so far.
    is_notch = len(wall) > _NARROW and not rows[-2][len(rows[-1]) :].strip(wall[0])
    is_like_entrance = [" " * missing] == re.findall(" +", rows[0].ljust(width))
    return missing <= _NARROW or (
        3 * wall.count(" ") < len(wall) and (is_notch or is_like_entrance)
    )
