"""A maze as the directed graph on which agents move."""

from typing import NamedTuple

import numpy as np

from ..kernels.agents.graphs import fill_arcs, number_edges
from ..kernels.graph.adjacency import NONE, Costs, Digraph, Flags, Numbers
from ..kernels.rules.steps import Found
from ..model.cell_maze import AnyMaze, CellMaze
from ..model.maze import Maze
from ..model.moves import Moves
from ..search.cell_graph import CellGraph
from ..search.rules.board import bit_sets, board_of


class Ground(NamedTuple):
    graph: Digraph
    costs: Costs
    """Of each arc between tiles."""
    places: Numbers
    """The place of each node."""
    nodes: Numbers
    """The node of each place, or `NONE`."""


def ground_of(maze: AnyMaze, moves: Moves, blocked: Flags | None = None) -> Ground:
    """With a world's `blocked` tiles, walls are nodes too, so that the numbers outlast an edit.

    A wall or a blocked tile can then be left, but not entered.
    """
    places = np.flatnonzero(maze.floor | (blocked is not None)).astype(np.int32)
    nodes = np.full(maze.place_count, NONE, np.int32)
    nodes[places] = np.arange(len(places))
    if isinstance(maze, CellMaze):
        (first, targets, _), costs = CellGraph(maze, moves).passages, np.empty(0)
    else:
        first, targets, costs = _steps(maze, moves, places, blocked)
    graph = Digraph(first, nodes[targets], np.empty_like(targets))
    number_edges(graph, places, nodes, maze.shape[-1] if moves.diagonals else 0)
    return Ground(graph, costs, places, nodes)


def _steps(
    maze: Maze, moves: Moves, tiles: Numbers, blocked: Flags | None
) -> tuple[Numbers, Numbers, Costs]:
    """The first arc of each of `tiles`, and each arc's tile and cost."""
    steps, links = len(moves.steps()), len(maze.links)
    most, room = steps * len(tiles) + links, steps + links
    first, targets, costs = (
        np.empty(len(tiles) + 1, np.int32),
        np.empty(most, np.int32),
        np.empty(most),
    )
    found = Found(np.empty(room, np.int64), np.empty(room), np.empty(room, np.int32))
    board, graph = board_of(maze, moves, None, {}), Digraph(first, targets, targets)
    if blocked is not None:  # They are doors whose key nobody holds.
        board = board._replace(
            doors=blocked.astype(np.int32).ravel(), door_keys=bit_sets([[], [0]], 1)
        )
    fill_arcs(board, bit_sets([[]], 1), found, tiles, graph, costs)
    return first, targets[: first[-1]], costs[: first[-1]]
