"""Telling the `*` and `o` of a solved maze from obstacles."""

import numpy as np

from ...maze import Maze
from .layout import Grid
from .legend import Legend


def doubtful_mark(grid: Grid, legend: Legend, maze: Maze) -> bytes:
    """`*` or `o` if it occurs where no search would have left it, or else nothing."""
    stars, visited = (mark in legend.marks and mark in grid.symbols for mark in (b"*", b"o"))
    if stars and not _chains(grid, maze):
        return b"*"
    if visited and not _joined(grid, legend, maze):
        return b"o"
    # Only walls can stop a search short of its goal, so here `o` may well be the walls.
    if visited and not stars and maze.floor.all() and not _chains(grid, maze):
        return b"o"
    return b""


def _chains(grid: Grid, maze: Maze) -> bool:
    """Whether the stars, all of them, lead from the start to a goal."""
    from ...kernels.grid import GOAL, bordered
    from ...kernels.trail import TRAIL, follow

    if maze.start is None:
        return False
    stride = maze.width + 2
    stars = np.flatnonzero(np.frombuffer(grid.symbols, np.uint8) == ord("*"))
    start = (maze.start[0] + 1) * stride + maze.start[1] + 1
    for cut_corners in (False, True):
        board = bordered(maze.floor)
        inner = board.reshape(-1, stride)[1:-1, 1:-1]
        inner[np.divmod(stars, maze.width)] = TRAIL
        for goal in maze.goals:
            inner[goal] = GOAL
        if follow(board, stride, start, cut_corners) == len(stars):
            return True
    return False


def _joined(grid: Grid, legend: Legend, maze: Maze) -> bool:
    """Whether every `o` is joined to the start by marks."""
    from ..pieces import Pieces

    if maze.start is None:
        return False
    marked = ~grid.without(legend.marks + legend.start + legend.goal)
    pieces = Pieces(marked, corners=True)
    others = np.arange(len(pieces)) != pieces.at(maze.start)
    return bool(grid.without(b"o")[pieces.mask(others)].all())
