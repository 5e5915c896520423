"""The one place where a maze becomes the graph that searches and checks work on."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..model.cell_maze import AnyMaze, CellMaze
from ..model.moves import Moves
from ..model.route import Route
from .cell_graph import CellGraph
from .tiles.graph import TileGraph
from .tiles.move_costs import MoveCosts


class MazeGraph(Protocol):
    """A maze under some rules of movement. The first five methods are those of `textbook.Graph`."""

    def neighbours(self, position: Any) -> list[Any]: ...
    def cost(self, a: Any, b: Any) -> float: ...
    def estimate(self, position: Any, goal: Any) -> float: ...
    def around(self, position: Any) -> list[Any]: ...
    def dead_ends(self) -> list[Any]: ...

    @property
    def maze(self) -> AnyMaze: ...
    @property
    def moves(self) -> Moves: ...
    @property
    def position_shape(self) -> tuple[int, ...]: ...

    @property
    def size(self) -> int:
        """The number of places that can be stood on."""

    @property
    def width(self) -> int | None:
        """As a `Trace` takes it."""

    def place(self, position: Any) -> int:
        """The number that a trace gives to `position`."""

    def check_steps(self, path: NDArray[Any], name: str) -> None:
        """Refuse the first illegal step of `path`, which begins on floor."""

    def cost_of(self, path: NDArray[Any]) -> float:
        """The cost of a legal path; infinite for an empty one."""

    def fastest_method(self, goals: Sequence[Any]) -> str:
        """The optimal method that is likely to reach one of `goals` soonest."""

    def search(self, method: str, start: Any, goals: tuple[Any, ...], trace: bool) -> Route:
        """The route by a compiled method that can honour the moves and costs."""

    def farthest(self, start: Any, trace: bool) -> Route:
        """The route to the first of the places that cost most to reach."""

    def distances(self, sources: NDArray[Any], fill: float) -> NDArray[Any]:
        """The cost from `sources` to each place, in int32 where all steps cost 1.

        `fill` must fit that type.
        """

    def probe(self, sources: NDArray[Any], backward: bool) -> NDArray[Any]:
        """The costs from `sources` or `backward` to them, or -1. Equal routes tie in these."""

    def regions(self) -> tuple[NDArray[np.int32], NDArray[Any]]:
        """The connected region of each place, and the first place of each region."""


def graph_for(maze: AnyMaze, moves: int | Moves) -> MazeGraph:
    """Check `maze` and `moves`. Anything large is worked out at its first use."""
    if isinstance(maze, CellMaze):
        return CellGraph(maze, moves)
    return TileGraph(MoveCosts(maze, moves))
