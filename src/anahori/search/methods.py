"""The compiled search methods of the catalog, each as a function of a board."""

from ..kernels import bfs as breadth_first
from ..kernels import dfs as depth_first
from ..kernels.pulse import watch
from .board import Board, Outcome


def bfs(board: Board) -> Outcome:
    arguments = board.grid, board.stride, board.sources, None, board.log
    goal, _, expanded = watch("Searching", board.floor_tiles, breadth_first.bfs, *arguments)
    return Outcome(goal, expanded)


def dfs(board: Board) -> Outcome:
    arguments = board.grid, board.stride, board.start, board.log
    return Outcome(*watch("Searching", board.floor_tiles, depth_first.dfs, *arguments))
