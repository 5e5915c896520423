"""The compiled searches and floods of a `CellMaze`."""

from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.graph.astar import astar
from ..kernels.graph.bfs import bfs
from ..kernels.graph.dfs import dfs
from ..kernels.graph.search_tree import path_to
from ..kernels.runtime.event_log import events, new_log
from ..model.cell_maze import CellMaze
from ..model.errors import MazeError
from ..model.events import EXPAND
from ..model.moves import Moves
from ..model.route import Route
from ..model.trace import Trace
from .cell_graph import CellGraph, Kernel, run_search, steps_from
from .problem import start_of

KERNELS: dict[str, Callable[[CellGraph, tuple[int, ...]], Kernel]] = {
    "bfs": lambda graph, goals: bfs,
    "dfs": lambda graph, goals: dfs,
    "dijkstra": lambda graph, goals: partial(astar, np.zeros(graph.size, np.int32)),
    "astar": lambda graph, goals: partial(astar, graph.estimates(goals)),
}


def search(method: str, graph: CellGraph, start: Any, goals: tuple[Any, ...], trace: bool) -> Route:
    """The route by one of `KERNELS`. Without goals it ends at the first of the farthest cells."""
    log = new_log(graph.size) if trace else None
    kernel = KERNELS[method](graph, goals)
    tree, end, expanded = run_search(kernel, graph.passages, [start], goals, log)
    end = end if goals else int(tree.steps.argmax())
    path = path_to(tree, end)
    route = Route(
        graph.maze, path, graph.cost_of(path), start, goals or (end,), method, graph.moves, expanded
    )
    if log is not None:
        cells, flags = events(log)
        parents = tree.parents[cells[flags & EXPAND != 0]]
        route.trace = Trace(cells.astype(np.int32), flags.astype(np.uint8), None, parents)
    return route


def distances(maze: CellMaze, sources: Any, moves: int | Moves, fill: object) -> NDArray[Any]:
    """`anahori.distances` for cells."""
    graph = CellGraph(maze, moves)
    if not isinstance(fill, Real):
        raise MazeError("fill must be a number, not {!r}", fill)
    origins = maze.locate_all([start_of(maze, None)] if sources is None else sources, "source")
    if len(origins) == 0:
        raise MazeError("sources is empty; give at least one position")
    steps, value = steps_from(graph.passages, origins), float(fill)
    kind = np.int32 if value.is_integer() and -(2**31) <= value < 2**31 else np.float64
    return np.where(steps < 0, kind(value), steps)


def farthest(maze: CellMaze, start: Any, moves: int | Moves, trace: bool) -> Route:
    """`anahori.farthest` for cells."""
    route = search("bfs", CellGraph(maze, moves), start_of(maze, start), (), trace)
    route.query = "farthest"
    return route
