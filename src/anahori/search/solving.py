"""`solve`: one route, by a method that can honour the moves and costs."""

from typing import Literal

from ..catalog.entry import look_up
from ..catalog.searches import SEARCHES, Search
from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError, whole_number
from ..model.messages import listed
from ..model.moves import EIGHT_WAY, Moves
from ..model.route import Route
from ..textbook import BY_METHOD, SearchFunction
from .functions.running import search_recursively, search_with
from .graphs import graph_for
from .problem import Goal, Problem, Start, ends_of


def solve(
    maze: AnyMaze,
    start: Start | None = None,
    goal: Goal | None = None,
    *,
    method: str | SearchFunction = "auto",
    moves: int | Moves = 4,
    trace: bool = False,
    max_expansions: int | None = None,
) -> Route:
    """Find a route from `start` to `goal`.

    Args:
        maze: The maze to search.
        start: A floor tile, as (row, col), or in a `CellMaze` a cell's number. By default, the
            maze's own start.
        goal: A position, or a list of them, of which an optimal method reaches the cheapest.
            By default, the maze's own goals.
        method: `bfs`, `dfs`, `dfs-recursive`, `dijkstra`, `astar`, `jps`, or `auto` for the
            fastest optimal one. To study: `greedy`, `bidirectional`, `wall-follower`, `tremaux`
            and `dead-end-filling`. Or a function like those of `anahori.textbook`, which runs
            once for each goal, and whose path is checked step by step.
        moves: 4, 8 or a `Moves`.
        trace: Whether to record the search in `route.trace`.
        max_expansions: Where a search in plain Python is stopped. By default, for each goal,
            10,000 and 10 more for each floor tile or cell.

    Returns:
        The route, with both ends in its path. Where there is none, its `found` is False.
        So it is if the search was stopped, gave up or missed a route, and `gave_up` then says why.

    Raises:
        MazeError: An end is missing or not on floor, the method cannot honour the moves or costs,
            or a function raises an exception or returns an illegal path.

    >>> from anahori import parse
    >>> print(solve(parse("S.#.\\n#..G")))
    S*#.
    #**G
    """
    if max_expansions is not None:
        max_expansions = whole_number(max_expansions, "max_expansions", 1, 10**12)
    problem = Problem(graph_for(maze, moves), *ends_of(maze, start, goal), trace, max_expansions)
    if callable(method):
        return search_with(method, problem, Problem.cheapest_route)
    graph = problem.graph
    name = graph.fastest_method(problem.goals) if method == "auto" else method
    search = look_up(SEARCHES, name, "auto")
    _check_supported(search, maze, graph.moves)
    if search.name == "dfs-recursive":
        return search_recursively(problem)
    if search.textbook_only:
        return search_with(BY_METHOD[search.name], problem)
    return graph.search(search.name, problem.start, problem.goals, trace)


def why_unsupported(
    search: Search, maze: AnyMaze, moves: Moves
) -> Literal["costs", "diagonals", "needs 8-way", "needs tiles"] | None:
    """What keeps `search` from this maze under these moves, or None if nothing does."""
    if search.moves == "8-way" and not maze.position_shape:
        return "needs tiles"
    if maze.costs is not None and not search.costs:
        return "costs"
    if search.moves == "4-way" and moves.diagonals:
        return "diagonals"
    if search.moves == "8-way" and moves != EIGHT_WAY:
        return "needs 8-way"
    return None


def supported_methods(maze: AnyMaze, moves: Moves) -> list[str]:
    """The names of the methods that can honour the maze's costs and `moves`."""
    return [name for name, search in SEARCHES.items() if not why_unsupported(search, maze, moves)]


def _check_supported(search: Search, maze: AnyMaze, moves: Moves) -> None:
    if not (reason := why_unsupported(search, maze, moves)):
        return
    name, others = search.name, listed(supported_methods(maze, moves))
    if reason == "needs tiles":
        raise MazeError("{} needs a maze of square tiles; use {} or auto", name, others)
    if reason == "costs":
        raise MazeError("{} cannot honour tile costs; use {} or auto", name, others)
    if reason == "diagonals":
        raise MazeError("{} cannot honour diagonal moves; use {} or auto", name, others)
    raise MazeError(
        "{} needs 8-way moves (`moves=8`) with diagonals that cost √2 and cut no corners; "
        "use {} or auto",
        name,
        others,
    )
