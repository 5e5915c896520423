"""A `CellMaze` as a graph: for plain Python searches, for the kernels, and for checking paths."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..kernels.graph.adjacency import Digraph, Flags, Numbers, graph_of
from ..kernels.graph.bfs import bfs
from ..kernels.graph.search_tree import SearchTree, new_tree
from ..kernels.runtime.event_log import Log
from ..kernels.runtime.interrupt import run_interruptible
from ..model.cell_maze import CellMaze
from ..model.errors import MazeError
from ..model.moves import Moves, as_moves

Kernel = Callable[..., tuple[int, int]]
Sources = Sequence[int] | Numbers


def run_search(
    kernel: Kernel,
    graph: Digraph,
    sources: Sources,
    goals: Sequence[int] = (),
    log: Log | None = None,
) -> tuple[SearchTree, int, int]:
    """The tree that a search leaves, the goal that it reached or `NONE`, and its expansions."""
    count = len(graph.first) - 1
    tree = new_tree(count)
    tree.is_goal[list(goals)] = True
    arguments = graph, tree, np.array(sources, np.int32), log
    return tree, *run_interruptible("Searching", count, kernel, *arguments, weight=4)


def steps_from(graph: Digraph, sources: Sources) -> Numbers:
    """The steps to each cell from the nearest of `sources`, or -1."""
    return run_search(bfs, graph, sources)[0].steps


class CellGraph:
    """The passages of a maze, each a step of cost 1. `textbook.Graph` has the methods' contract."""

    width = None
    """A trace numbers cells as the maze does."""
    position_shape = ()

    def __init__(self, maze: CellMaze, moves: int | Moves = 4) -> None:
        self.maze, self.moves, self.size = maze, as_moves(moves), maze.grid.count
        if self.moves.diagonals:
            raise MazeError("diagonal moves need a maze of square tiles; leave out `moves`")
        self._estimates: dict[int, Numbers] = {}

    def with_edges(self, chosen: Flags) -> Digraph:
        return graph_of(self.size, self.maze.grid.edges, chosen)

    @cached_property
    def passages(self) -> Digraph:
        return self.with_edges(self.maze.is_open)

    @cached_property
    def _without_walls(self) -> Digraph:
        return self.with_edges(np.ones_like(self.maze.is_open))

    def estimates(self, goals: Sequence[int]) -> Numbers:
        """The steps from each cell to a goal if there were no walls.

        It is the Manhattan distance of any grid, and it holds across a wrap, a stair or a tunnel.
        """
        return steps_from(self._without_walls, goals).clip(0)

    def neighbours(self, position: int) -> list[int]:
        cell = self.maze.locate(position, "the position given to `graph.neighbours`")
        first, targets, _ = self.passages
        cells: list[int] = targets[first[cell] : first[cell + 1]].tolist()
        return cells

    def around(self, position: int) -> list[int | None]:
        """The sides, from one in the outer wall if there is any, and then the stairs."""
        cell = self.maze.locate(position, "the position given to `graph.around`")
        geometry, ways = self.maze.grid.geometry, self.neighbours(cell)
        twins = geometry.twin[geometry.first_side[cell] : geometry.first_side[cell + 1]].tolist()
        first = twins.index(-1) if -1 in twins else 0
        beyond = [-1 if twin < 0 else int(geometry.cell[twin]) for twin in twins]
        sides = [way if way in ways else None for way in beyond[first:] + beyond[:first]]
        return sides + [way for way in ways if way not in sides]

    def dead_ends(self) -> list[int]:
        cells: list[int] = np.flatnonzero(np.diff(self.passages.first) == 1).tolist()
        return cells

    def cost(self, a: int, b: int) -> float:
        role = "the position given to `graph.cost`"
        if self.maze.locate(b, role) not in self.neighbours(self.maze.locate(a, role)):
            raise MazeError("`graph.cost` takes two neighbours, and {} to {} is not one step", a, b)
        return 1.0

    def estimate(self, position: int, goal: int) -> float:
        role = "the position given to `graph.estimate`"
        cell, goal = self.maze.locate(position, role), self.maze.locate(goal, role)
        if goal not in self._estimates:
            if cell in self._estimates:  # It is the same either way.
                return float(self._estimates[cell][goal])
            # Keep the latest two, as a search from both ends asks about each in turn.
            self._estimates = dict(list(self._estimates.items())[-1:])
            self._estimates[goal] = self.estimates([goal])
        return float(self._estimates[goal][cell])

    def place(self, position: Any) -> int:
        return int(position)

    def cost_of(self, path: Numbers) -> float:
        return len(path) - 1.0 if len(path) else np.inf

    def check_steps(self, path: Any, name: str) -> None:
        """Refuse the first illegal step of `path`, which begins at a cell."""
        inside = path.clip(0, self.size - 1)
        edges = self.maze.grid.edges_between(inside[:-1], inside[1:])
        outside = (path != inside)[1:]
        illegal = outside | ~np.append(self.maze.is_open, False)[edges]
        if not illegal.any():
            return
        index = int(illegal.argmax())
        step, a, b = index + 1, path[index], path[index + 1]
        if outside[index]:
            raise MazeError(
                "step {} of {}, from {} to {}, leaves the maze; step to a neighbour",
                step,
                name,
                a,
                b,
            )
        if edges[index] < 0:
            raise MazeError(
                "step {} of {}, from {} to {}, is not one move; step to a neighbour",
                step,
                name,
                a,
                b,
            )
        raise MazeError(
            "step {} of {}, from {} to {}, crosses a wall; keep to the passages", step, name, a, b
        )
