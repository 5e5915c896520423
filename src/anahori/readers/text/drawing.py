"""Walls drawn as lines: h×w cells become (2h+1)×(2w+1) tiles.

Line art, box-drawing characters and underscores are each traced onto a canvas on which lines are
unbroken. The canvas is then cut at the pitch of its lines.
"""

import re
import unicodedata
from collections.abc import Set
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.errors import MazeError
from ...model.maze import MAX_TILES, Floor
from .grid import Style, rectangle
from .lines import Line, edited, sample
from .symbols import Codes

Places = NDArray[np.intp]

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
_WORDS = {"UP": UP, "DOWN": DOWN, "LEFT": LEFT, "RIGHT": RIGHT}
_WORDS |= {"VERTICAL": UP | DOWN, "HORIZONTAL": LEFT | RIGHT}
_BOXES = {
    symbol: sum({_WORDS.get(word, 0) for word in unicodedata.name(symbol).split()})
    for symbol in map(chr, [*range(0x2500, 0x2571), *range(0x2574, 0x2580)])
}
"""The directions in which each box-drawing character points."""
_LINE_ART = {"|": UP | DOWN, "-": LEFT | RIGHT, "+": UP | DOWN | LEFT | RIGHT}
_POSTS = re.compile(r"([+o])( ?)-+\2\1|([*.:])( ?)--+\4\3")
_SPACE, _WALL, _FLOOR = b" #."


class Canvas(NamedTuple):
    lines: Floor
    marks: Codes
    """The other symbols, and spaces."""
    rows: Places
    """The rows that have horizontal lines."""
    cols: Places
    """The columns that have vertical lines."""
    step: int
    """The columns for each character."""


def strokes_beside(symbols: Set[str]) -> set[str]:
    """The other symbols with which walls are drawn, where these are."""
    families = ("|", "-_+"), (_BOXES, _BOXES), ("█▀▄", "█▀▄")
    return {stroke for seen, others in families if symbols & {*seen} for stroke in others}


def tiles_of_drawing(rows: list[Line], named: Set[str], max_tiles: int) -> tuple[Style, list[Line]]:
    """The style of a drawing, and its rows of `#`, `.` and marks. Tiles have no such rows."""
    some = "\n".join(text[:200] for _, text in sample(rows))
    solid, limit = sum(map(some.count, "#■█")), min(8 * max_tiles, MAX_TILES)
    if sum(map(some.count, set(some) & _BOXES.keys() - named)) > solid:
        canvas = _traced(art := rectangle(rows, limit), _BOXES)
        blanks = np.count_nonzero(canvas.marks[::2, ::2] == art)
        has_dots = 4 * np.count_nonzero(art == _FLOOR) > blanks > 8
        has_corridors = _pitch(canvas.cols) == 2 and 10 * blanks > art.size
        if has_dots or (has_corridors and _stray_row(canvas) is None):  # Each is a tile of wall.
            return "tiles", edited(rows, lambda text: re.sub("[\u2500-\u257f]", "#", text))
        return "lines", _cut(canvas, rows, may_be_dense=True)
    if named.isdisjoint("|-_") and (post := _post_of_line_art(rows, some, solid)):
        art = rectangle(edited(rows, lambda text: _plain_line_art(text, post)), limit)
        return "lines", _cut(_traced(art, _LINE_ART), rows)
    is_thin = "|" in some and "_" in some and not (solid or "||" in some or "-" in some)
    if is_thin and named.isdisjoint("|_"):
        return "underscores", _cut(_traced_underscores(rectangle(rows, limit)), rows)
    return "tiles", []


def _post_of_line_art(rows: list[Line], some: str, solid: int) -> str:
    """The symbol at the corners of cells, if `+--+` is more than tiles, or a frame round them."""
    found = _POSTS.search(some)
    post = found[1] or found[3] if found else "+"
    if "|" not in some:
        return post * bool(found and post in "+o" and not (solid or re.search("[+o] ?[+o]", some)))
    is_frame = len(rows) > 3 and sum("-" in text or post in text for _, text in rows) < 3
    has_dashes = found or re.match(r" +-[- ]*$", rows[0].text)
    return post * bool(has_dashes and not is_frame and sum(map(some.count, "|+")) >= solid)


def _plain_line_art(text: str, post: str) -> str:
    """A line with + for its posts, and unbroken walls for `+ - +`."""
    text = text.replace(post, "+") if "-" in text or text[:1] == post else text
    return re.sub(r"(?<=\+) -+ (?=\+)", lambda wall: "-" * len(wall[0]), text)


def _traced(art: Codes, arms_of: dict[str, int]) -> Canvas:
    """Two neighbours are joined if either points at the other."""
    table = np.zeros(0x2581, np.uint8)
    table[[*map(ord, arms_of)]] = [*arms_of.values()]
    arms = table.take(art, mode="clip")
    drawn, shape = arms > 0, (2 * len(art) - 1, 2 * art.shape[1] - 1)
    lines, marks = np.zeros(shape, np.bool_), np.full(shape, _SPACE, art.dtype)
    lines[::2, ::2], marks[::2, ::2] = drawn, np.where(drawn, _SPACE, art)
    left, right = arms[:, :-1], arms[:, 1:]
    lines[::2, 1::2] = drawn[:, :-1] & drawn[:, 1:] & (left & RIGHT | right & LEFT > 0)
    lines[1::2, ::2] = drawn[:-1] & drawn[1:] & (arms[:-1] & DOWN | arms[1:] & UP > 0)
    rows = np.flatnonzero((arms & (LEFT | RIGHT)).any(axis=1))
    return Canvas(lines, marks, 2 * rows, 2 * np.flatnonzero((arms & (UP | DOWN)).any(axis=0)), 2)


def _traced_underscores(art: Codes) -> Canvas:
    """A line of text holds a row of cells, and with `_` the walls below them."""
    bars, under = art == ord("|"), art == ord("_")
    shape = 2 * len(art) - 1, art.shape[1]
    lines, marks = np.zeros(shape, np.bool_), np.full(shape, _SPACE, art.dtype)
    others = np.where(bars | under | (art == _FLOOR), _SPACE, art)
    lines[::2], lines[1::2], marks[0], marks[1::2] = under | bars, bars[1:], others[0], others[1:]
    cols = np.flatnonzero(bars.any(axis=0))
    is_level = under.sum(axis=1) > 0
    if _pitch(cols) > 2 and (under[:, 1:] & under[:, :-1]).any():  # A wall goes on beside a mark.
        lines[::2] |= (others != _SPACE) & (np.roll(under, 1, 1) | np.roll(under, -1, 1))
    else:  # Cells of one column have one line.
        is_level[1:-1] = True
    lines[-1] |= others[-1] != _SPACE
    is_level[0] &= not bars[0].any()
    return Canvas(lines, marks, 2 * np.flatnonzero(is_level), cols, 1)


def _pitch(places: Places) -> int:
    return int(np.gcd.reduce(np.diff(places)))


def _stray_row(canvas: Canvas) -> int | None:
    """The row that is shifted, if nearly all vertical lines keep to one pitch."""
    rows, cols = np.nonzero(canvas.lines[1::2, :: canvas.step])
    strays = min(((cols - cols[:1]) % pitch > 0 for pitch in (2, 3)), key=np.count_nonzero)
    is_few = 0 < 2 * len(set(rows[strays].tolist())) <= max(len(canvas.lines) // 2, 4)
    return 2 * int(rows[strays.argmax()]) + 1 if is_few else None


def _cut(canvas: Canvas, drawn: list[Line], *, may_be_dense: bool = False) -> list[Line]:
    """One tile for each post, wall and cell. In a dense drawing, each character is a post."""
    lines, step = canvas.lines, canvas.step

    def number_of(row: int) -> int:
        return drawn[(row + 1) // 2].number

    if min(len(canvas.rows), len(canvas.cols)) < 2:
        raise _out_of_step(drawn[-1].number)
    # No line crosses from one drawing to the next, and the posts of line art never touch.
    for row in canvas.rows[1:][np.diff(canvas.rows) == 2]:
        if not lines[row - 1].any() or (step == 2 and not may_be_dense):
            raise MazeError(
                "line {} begins another drawing, or is out of step; keep one maze to a file, "
                "or give its lines, as in `lines={}`",
                number_of(row),
                (drawn[0].number, number_of(row - 2)),
            )
    rows = _lattice(lines.T, canvas.rows, canvas.cols, step)
    cols = _lattice(lines, canvas.cols, rows, step)
    across, down = _stretches(lines[rows], cols, step), _stretches(lines.T[cols], rows, step)
    # Every line must lie on the lattice, and every wall be whole.
    stray = lines.copy()
    stray[rows, cols[0] : cols[-1] + 1] = stray[rows[0] : rows[-1] + 1, cols] = False
    is_faulty = stray.sum(axis=1) > 0
    is_faulty[rows] |= (across.any(axis=2) != across.all(axis=2)).any(axis=1)
    is_faulty[rows[:-1] + 1] |= (down.any(axis=2) != down.all(axis=2)).any(axis=0)
    if cols[1] - cols[0] == step and ((shifted := _stray_row(canvas)) or not may_be_dense):
        raise _out_of_step(number_of(shifted or 1))
    if is_faulty.any():
        raise _out_of_step(number_of(int(is_faulty.argmax())))

    walls = np.zeros((2 * len(rows) - 1, 2 * len(cols) - 1), np.bool_)
    walls[::2, 1::2], walls[1::2, ::2] = across.all(axis=2), down.all(axis=2).T
    padded = np.pad(walls, 1)
    beside = padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
    walls[::2, ::2] = lines[np.ix_(rows, cols)] | beside[::2, ::2]
    tiles = np.where(walls, _WALL, _FLOOR).astype(np.uint32)

    at_rows, at_cols = np.nonzero(canvas.marks != _SPACE)
    place = _tile_at(at_rows, rows), _tile_at(at_cols, cols)
    tiles[place] = symbols = canvas.marks[at_rows, at_cols]
    if (clash := walls[place] | (tiles[place] != symbols)).any():
        raise MazeError(
            "line {} has text that fits no cell of the drawing; "
            "leave one symbol in a cell, and none outside the walls",
            number_of(at_rows[clash.argmax()]),
        )
    texts = tiles.view(f"U{tiles.shape[1]}").ravel().tolist()
    middles = np.linspace(rows[0], rows[-1], len(tiles)).astype(int)
    return [Line(number_of(row), text) for row, text in zip(middles, texts, strict=True)]


def _out_of_step(number: int) -> MazeError:
    return MazeError(
        "line {} is out of step with the drawing; draw all four outer walls, "
        "and each wall whole, in the columns that the other lines use",
        number,
    )


def _lattice(lines: Floor, places: Places, across: Places, step: int) -> Places:
    """The columns of the posts: at the widest pitch that leaves each wall whole or absent."""
    widest = _pitch(places)
    for pitch in range(widest, step, -step):
        if widest % pitch == 0:
            posts = np.arange(places[0], places[-1] + 1, pitch)
            parts = _stretches(lines[across], posts, step)
            if (parts.all(axis=2) == parts.any(axis=2)).all():
                return posts
    return np.arange(places[0], places[-1] + 1, widest)


def _stretches(lines: Floor, posts: Places, step: int) -> Floor:
    """For each row, the characters between each post and the next, or else what joins the two."""
    parts = lines[:, posts[0] : posts[-1]].reshape(len(lines), len(posts) - 1, -1)
    return parts[:, :, step::step] if parts.shape[2] > step else parts[:, :, 1:]


def _tile_at(places: Places, posts: Places) -> Places:
    """The tile for each place on the canvas. What is outside moves into the outer wall."""
    cell, rest = np.divmod(places.clip(posts[0], posts[-1]) - posts[0], posts[1] - posts[0])
    tiles: Places = 2 * cell + (rest > 0)
    return tiles
