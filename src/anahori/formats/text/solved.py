"""Telling the `*` and `o` of a solved maze from obstacles."""

import math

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
    # A frame of `o` where there is no other wall, and no route, is the wall.
    is_frame = grid.symbols[:1] == grid.symbols[-1:] == b"o" and maze.floor.all()
    if visited and is_frame and not _chains(grid, maze):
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
        if maze.floor.all():  # The stars may be the walls, so they must not lead past a goal.
            for goal in maze.goals:
                inner[goal] = GOAL
        last, steps = follow(board, stride, start, cut_corners)
        row, col = last // stride - 1, last % stride - 1
        if steps == len(stars) and any(math.dist((row, col), goal) < 2 for goal in maze.goals):
            return True
    return False


def _joined(grid: Grid, legend: Legend, maze: Maze) -> bool:
    """Whether every `o` is joined to the start by marks."""
    from ...search.pieces import Pieces

    if maze.start is None:
        return False
    marked = ~grid.without(legend.marks + legend.start + legend.goal)
    visited = ~grid.without(b"o")
    # Diagonal joins count beside a route, or where a search has filled all that it could reach.
    corners = b"*" in grid.symbols or _chains(grid, maze)
    if not corners:
        regions = Pieces(maze.floor, corners=False)
        corners = bool(marked[regions.mask(regions.touching(visited))].all())
    pieces = Pieces(marked, corners=corners)
    return not visited[pieces.mask(np.arange(len(pieces)) != pieces.at(maze.start))].any()
