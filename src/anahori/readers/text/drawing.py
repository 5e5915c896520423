"""Box-drawing and underscore art: h×w cells become (2h+1)×(2w+1) tiles.

Each is first traced onto a canvas on which lines are unbroken. The canvas is then cut at the
pitch of its lines.
"""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.errors import MazeError
from ...model.maze import Floor, check_size
from .lines import Body

Codes = NDArray[np.uint8]

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
_ARMS = {"UP": UP, "DOWN": DOWN, "LEFT": LEFT, "RIGHT": RIGHT}
_ARMS |= {"VERTICAL": UP | DOWN, "HORIZONTAL": LEFT | RIGHT}
_SPACE = ord(" ")


class Canvas(NamedTuple):
    lines: Floor
    marks: Codes
    """The other symbols, and spaces."""
    rows: NDArray[np.intp]
    """The rows that have horizontal lines."""
    cols: NDArray[np.intp]
    """The columns that have vertical lines."""


@cache
def arms_of(symbol: str) -> int:
    """The directions in which a box-drawing character points, or 0 for any other.

    >>> arms_of("└") == UP | RIGHT
    True
    """
    words = unicodedata.name(symbol, "").split() if len(symbol) == 1 else []
    if words[:1] != ["BOX"] or "DIAGONAL" in words:
        return 0
    return sum({_ARMS.get(word, 0) for word in words})


def tiles_of_boxes(
    rows: list[bytes], lines: Body, walls: dict[int, str], max_tiles: int
) -> list[bytes]:
    """`walls` gives the character that each code of a wall stands for."""
    art = _rectangle(rows, max_tiles)
    table = np.zeros(256, np.uint8)
    for code, symbol in walls.items():
        table[code] = arms_of(symbol) or UP | DOWN | LEFT | RIGHT
    arms = table[art]
    drawn, upright = arms > 0, (arms & (UP | DOWN)) > 0
    cols = np.flatnonzero(upright.any(axis=0))
    if 4 * np.count_nonzero(art == ord(".")) > np.count_nonzero(~drawn) > 8:
        return [row.tobytes() for row in art]  # The dots are tiles, so the walls are too.
    if _pitch(cols) == 1:
        _check_in_step(upright, lines)
        if 10 * np.count_nonzero(~drawn) > drawn.size:  # Corridors have characters of their own.
            return [row.tobytes() for row in art]
    shape = 2 * len(art) - 1, 2 * art.shape[1] - 1
    traced, marks = np.zeros(shape, np.bool_), np.full(shape, _SPACE, np.uint8)
    traced[::2, ::2], marks[::2, ::2] = drawn, np.where(drawn, _SPACE, art)
    # Two neighbours are joined if either points at the other.
    traced[::2, 1::2] = (
        drawn[:, :-1] & drawn[:, 1:] & (arms[:, :-1] & RIGHT | arms[:, 1:] & LEFT > 0)
    )
    traced[1::2, ::2] = drawn[:-1] & drawn[1:] & (arms[:-1] & DOWN | arms[1:] & UP > 0)
    level = np.flatnonzero((arms & (LEFT | RIGHT)).any(axis=1))
    return _cut(Canvas(traced, marks, 2 * level, 2 * cols), lines, next(iter(walls)), step=2)


def tiles_of_underscores(rows: list[bytes], lines: Body, max_tiles: int) -> list[bytes]:
    """A line of text holds a row of cells, and with `_` the walls below them."""
    art = _rectangle(rows, max_tiles)
    bars, under = art == ord("|"), art == ord("_")
    if bars[0].any() or not under[-1].any():
        raise MazeError(
            "the underscore art at line {} lacks its top or bottom wall; draw both with _",
            lines[0] + 1,
        )
    cols = np.flatnonzero(bars.any(axis=0))
    if _pitch(cols) == 1:
        _check_in_step(bars, lines, must_be=True)
    shape = 2 * len(art) - 1, art.shape[1]
    traced, marks = np.zeros(shape, np.bool_), np.full(shape, _SPACE, np.uint8)
    others = np.where(bars | under | (art == ord(".")), _SPACE, art)
    traced[::2], traced[1::2], marks[0], marks[1::2] = under | bars, bars[1:], others[0], others[1:]
    traced[-1] |= others[-1] != _SPACE  # A mark in the last row hides the wall below it.
    level = np.flatnonzero(under.any(axis=1))
    return _cut(Canvas(traced, marks, 2 * level, cols), lines, ord("|"), step=1)


def _rectangle(rows: list[bytes], max_tiles: int) -> Codes:
    width = max(map(len, rows))
    check_size(len(rows), width, min(8 * max_tiles, 1_000_000_000))
    return np.frombuffer(b"".join(row.ljust(width) for row in rows), np.uint8).reshape(-1, width)


def _pitch(places: NDArray[np.intp]) -> int:
    return int(np.gcd.reduce(np.diff(places)))


def _check_in_step(upright: Floor, lines: Body, *, must_be: bool = False) -> None:
    """Refuse the row that is shifted, if nearly all vertical lines keep to one pitch."""
    rows, cols = np.nonzero(upright)
    strays = min(((cols - cols.min()) % pitch > 0 for pitch in (2, 3)), key=np.count_nonzero)
    if must_be or 4 * len(set(rows[strays].tolist())) <= max(len(upright), 4):
        raise MazeError(
            "line {} is out of step with the drawing; "
            "put its walls in the columns that the other lines use",
            lines[rows[strays.argmax()]] + 1,
        )


def _cut(canvas: Canvas, lines: Body, wall: int, step: int) -> list[bytes]:
    """One tile for each post, wall and cell. A character is `step` columns of the canvas."""
    if min(len(canvas.rows), len(canvas.cols)) < 2:
        raise MazeError(
            "the drawing at line {} has no outer wall; draw one on all four sides", lines[0] + 1
        )
    rows = _lattice(canvas.lines.T, canvas.rows, canvas.cols, 2)
    cols = _lattice(canvas.lines, canvas.cols, rows, step)
    walls = np.zeros((2 * len(rows) - 1, 2 * len(cols) - 1), np.bool_)
    walls[::2, 1::2] = _stretches(canvas.lines[rows], cols, step).all(axis=2)
    walls[1::2, ::2] = _stretches(canvas.lines.T[cols], rows, 2).all(axis=2).T
    padded = np.pad(walls, 1)
    beside = padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
    walls[::2, ::2] = canvas.lines[np.ix_(rows, cols)] | beside[::2, ::2]
    tiles = np.where(walls, wall, _SPACE).astype(np.uint8)

    at_rows, at_cols = np.nonzero(canvas.marks != _SPACE)
    place = _tile_at(at_rows, rows), _tile_at(at_cols, cols)
    symbols = canvas.marks[at_rows, at_cols]
    tiles[place] = symbols
    if (clash := walls[place] | (tiles[place] != symbols)).any():
        raise MazeError(
            "line {} has text that fits no cell of the drawing; "
            "leave one symbol in a cell, and none outside the walls",
            lines[(at_rows[clash.argmax()] + 1) // 2] + 1,
        )
    return [row.tobytes() for row in tiles]


def _lattice(
    lines: Floor, places: NDArray[np.intp], across: NDArray[np.intp], step: int
) -> NDArray[np.intp]:
    """The columns of the posts: at the widest pitch that leaves each wall whole or absent."""
    widest = _pitch(places)
    pitches = [pitch for pitch in range(widest, step, -step) if widest % pitch == 0]
    for pitch in pitches:
        posts = np.arange(places[0], places[-1] + 1, pitch)
        parts = _stretches(lines[across], posts, step)
        if (parts.all(axis=2) == parts.any(axis=2)).all():
            return posts
    return np.arange(places[0], places[-1] + 1, widest)


def _stretches(lines: Floor, posts: NDArray[np.intp], step: int) -> Floor:
    """For each row, the characters between each post and the next, or else what joins the two."""
    parts = lines[:, posts[0] : posts[-1]].reshape(len(lines), len(posts) - 1, -1)
    return parts[:, :, step::step] if parts.shape[2] > step else parts[:, :, 1:]


def _tile_at(places: NDArray[np.intp], posts: NDArray[np.intp]) -> NDArray[np.intp]:
    """The tile for each place on the canvas. What is outside moves into the outer wall."""
    cell, rest = np.divmod(places.clip(posts[0], posts[-1]) - posts[0], posts[1] - posts[0])
    tiles: NDArray[np.intp] = 2 * cell + (rest > 0)
    return tiles
