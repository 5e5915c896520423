"""NumPy's .npy: the floor as a bool array. An array of numbers is read like a digit grid."""

import io
import math
import re
from dataclasses import replace
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from ..model.errors import MazeError
from ..model.maze import MAX_TILES, Maze, check_size
from ..model.messages import Message
from . import text
from .numbers import ascii_forms, plain_number
from .openings import with_openings
from .options import ReadOptions


def decode(data: bytes, options: ReadOptions) -> Maze:
    array = load_array(data, options.max_tiles)
    if options.legend is not None:
        return text.decode_rows(array.tolist(), options)
    wall, floor = _numbers(options.wall, "`wall`"), _numbers(options.floor, "`floor`")
    if array.dtype == np.bool_:
        return with_openings(Maze(~array if 1 in wall or 0 in floor else array))
    digits = range(10 if wall or floor or options.start_mark or options.goal_mark else 4)
    if all(number in digits for number in wall + floor) and _holds_only(array, digits):
        rows = [row.tobytes().decode() for row in array.astype(np.uint8) + ord("0")]
        wall_digits, floor_digits = ("".join(f"{n:.0f}" for n in side) for side in (wall, floor))
        return text.decode_rows(rows, replace(options, wall=wall_digits, floor=floor_digits))
    if not (wall or floor):
        raise MazeError(
            "the array holds numbers other than 0 to 3; say which are wall, "
            "as in `wall='255'` or `wall='-1,inf,nan'`, or save a bool array with True for floor"
        )
    named = np.isin(array, wall or floor) | (np.isnan(array) & np.isnan(wall or floor).any())
    start, goals = (
        np.argwhere(np.isin(array, _numbers(mark, Message("a mark")))).tolist()
        for mark in (options.start_mark, options.goal_mark)
    )
    if (options.start_mark and len(start) != 1) or (options.goal_mark and not goals):
        raise MazeError("`start_mark` must occur once in the array, and `goal_mark` at least once")
    tiles = ~named if wall else named
    for row, col in start + goals:
        tiles[row, col] = True
    return with_openings(Maze(tiles, start=start[0] if start else None, goals=goals))


def load_array(data: bytes, max_tiles: int = MAX_TILES) -> NDArray[Any]:
    """The rows and columns of numbers in a .npy file, whose header is checked first."""
    file = io.BytesIO(data)
    try:
        is_old = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_old else npy.read_array_header_2_0
        shape, by_column, dtype = read_header(file)
    except (ValueError, TypeError, SyntaxError, TokenError):
        raise MazeError("the file is not a .npy array; save it with numpy.save") from None
    if len(shape) != 2 or dtype.kind not in "biuf":
        raise MazeError(
            "the array is {} of shape {}; save rows and columns of bools or numbers",
            dtype.name,
            shape,
        )
    check_size(shape[0], shape[1], max_tiles)
    if len(data) - file.tell() < math.prod(shape) * dtype.itemsize:
        raise MazeError("the .npy file is cut short; save or copy it again")
    values = np.frombuffer(data, dtype, math.prod(shape), file.tell())
    return values.reshape(shape, order="F" if by_column else "C")


def _holds_only(array: NDArray[Any], digits: range) -> bool:
    within = digits[0] <= array.min() and array.max() <= digits[-1]
    return bool(within and (array.dtype.kind != "f" or (array == array.round()).all()))


def _numbers(option: str | None, name: str) -> list[float]:
    try:
        return [plain_number(word) for word in re.findall(r"[^, ]+", ascii_forms(option or ""))]
    except ValueError:
        raise MazeError(
            "for an array, {} takes numbers such as 1,9, not {!r}", name, option
        ) from None
