"""The one place where a maze becomes the graph that searches and checks work on."""

from collections.abc import Sequence
from typing import Any, Protocol

from numpy.typing import NDArray

from ..model.cell_maze import AnyMaze, CellMaze
from ..model.errors import MazeError
from ..model.moves import Moves, check_heading
from ..model.route import Route
from ..model.rules import refuse_rules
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
    def rules(self) -> tuple[str, ...]:
        """The keywords of what it honours beyond walls, costs and steps between neighbours."""

    @property
    def is_stateful(self) -> bool:
        """Whether several states can lie on one place."""

    @property
    def counts_steps(self) -> bool:
        """Whether every step costs 1."""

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

    def distances(self, sources: NDArray[Any], fill: float, reverse: bool) -> NDArray[Any]:
        """The cost from `sources` to each place, or in `reverse` from each place to them.

        It is int32 where the graph `counts_steps`, and `fill` must then fit that.
        """


def graph_for(
    maze: AnyMaze,
    moves: int | Moves,
    heading: str | None = None,
    goals: Sequence[Any] = (),
    visit_all: bool = False,
    *,
    start: Any = None,
) -> MazeGraph:
    """Check the maze and the moves. Anything large is worked out at its first use.

    Without a `start`, a route may begin anywhere.
    """
    if heading is not None:
        check_heading(heading)
    if isinstance(maze, CellMaze):
        if visit_all:
            raise MazeError("`{}` needs a maze of square tiles; leave it out", "visit_all")
        return CellGraph(maze, moves)
    move_costs = MoveCosts(maze, moves)
    if not (visit_all or maze.rules or move_costs.moves.rules):
        return TileGraph(move_costs)
    from .rules.graph import RuleGraph  # Mazes without rules need not load its kernels.

    return RuleGraph(maze, move_costs.moves, heading, start, goals, visit_all)


def plain_graph(maze: AnyMaze, moves: int | Moves, name: str) -> TileGraph | CellGraph:
    """The graph for a call of that `name`, which honours no rule but walls and costs."""
    graph = graph_for(maze, moves)
    refuse_rules(name, *graph.rules)
    assert isinstance(graph, TileGraph | CellGraph)
    return graph
