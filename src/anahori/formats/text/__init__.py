"""Mazes as text."""

import numpy as np

from ...errors import MazeError
from ...maze import Maze
from ...render.scene import plain_text as encode
from .. import ReadOptions

__all__ = ["decode", "encode"]


def decode(data: bytes, options: ReadOptions) -> Maze:
    rows = data.split()
    if len({len(row) for row in rows}) != 1 or data.translate(None, b"#.SG*o\r\n"):
        raise MazeError("a text maze is rows of equal length, made of # . S G")
    tiles = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
    starts, goals = (np.argwhere(tiles == ord(mark)) for mark in "SG")
    return Maze(tiles != ord("#"), start=starts[0] if len(starts) else None, goals=goals)
