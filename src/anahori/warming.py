"""`warm_up`: compiling the kernels before they are needed, by using each once on a tiny maze."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product

import numpy as np

from .catalog.generators import ENDS, GENERATORS
from .game import World
from .generators import generate
from .generators.seeds import derive
from .model.errors import MazeError
from .model.maze import Maze
from .model.messages import listed
from .model.moves import EIGHT_WAY, FOUR_WAY, Moves
from .search.diameter import longest
from .search.floods import distances, farthest, nearest_reachable
from .search.router import Router
from .search.solving import solve, supported_methods
from .system.reporting import listener

Step = Callable[[], object]
Progress = Callable[[int, int], object]


def warm_up(*parts: str, progress: bool | Progress = True) -> None:
    """Compile the kernels now, so that no later call stalls. It may run on a thread of its own.

    What it compiles is kept on disk, so it takes long only once on a machine. Traces, pictures,
    datasets and mazes of cells still compile at their first use.

    Args:
        *parts: Any of "world", "dungeons", "mazes" (the other generators) and "searches". By
            default all of them.
        progress: True shows it on standard error. Or a function, which is called with the number
            of steps that are done and the number of all.
    """
    if unknown := [part for part in parts if not (isinstance(part, str) and part in _PARTS)]:
        raise MazeError(
            "there is no part {!r} to warm up; choose from {}", unknown[0], listed(_PARTS)
        )
    steps = [step for part in parts or _PARTS for step in _PARTS[part]()]
    report = progress if callable(progress) else _show if progress else None
    for done in range(len(steps) + 1):
        listener().progress("Warming up", done, len(steps))
        if report is not None:
            report(done, len(steps))
        if done < len(steps):
            steps[done]()


def _show(done: int, total: int) -> None:
    """A line that is rewritten on a terminal, and elsewhere a line for each fifth."""
    line = f"Warming up: {done / total:.0%}"
    if sys.stderr is None:  # A program without a console.
        return
    if sys.stderr.isatty():
        print("\r" + (line if done < total else " " * len(line) + "\r"), end="", file=sys.stderr)
    elif 5 * done // total > 5 * (done - 1) // total:
        print(line, file=sys.stderr)
    sys.stderr.flush()


def _world() -> Iterator[Step]:
    world, here, there = World(Maze(np.ones((3, 3), np.bool_))), (0, 0), (2, 2)
    yield partial(world.visible, here)
    yield partial(world.line_of_sight, here, there)
    yield partial(world.distances, [here])
    yield partial(world.flee, world.costs)
    yield partial(world.step, world.costs, [here])
    yield partial(world.route, here, there)


def _dungeons() -> Iterator[Step]:
    for method in (name for name, entry in GENERATORS.items() if entry.family == "dungeon"):
        yield from (partial(generate, method, seed=0, ends=ends) for ends in ENDS.choices)
        yield partial(generate, method, seed=0, locks=2)
    yield partial(derive, 0, 0)  # For a layout that has no room for its locks.
    yield _flood_large_mazes  # Placing locks floods the dungeon.


def _mazes() -> Iterator[Step]:
    for method, entry in GENERATORS.items():
        if entry.family != "dungeon":
            yield partial(generate, method, seed=0)
    for ends, braid in product(ENDS.choices, (0, 0.5)):
        yield partial(generate, seed=0, ends=ends, braid=braid)


def _searches() -> Iterator[Step]:
    # Which kernel runs depends on the moves, on how uneven any costs are, and on whether the maze
    # has loops.
    room, corridor = (Maze(np.ones((rows, 4), np.bool_), start=(0, 0)) for rows in (4, 1))
    rules = FOUR_WAY, EIGHT_WAY, Moves(cut_corners=True), Moves(diagonal_cost=1e6)
    for dearest, moves in product((None, 2, 1e6), rules):
        for maze in room, corridor:
            costs = dearest and np.where(np.eye(*maze.floor.shape), dearest, 1)
            yield partial(_search, maze.replace(costs=costs), moves)
    yield _flood_large_mazes


def _flood_large_mazes() -> None:
    """A large maze has a kernel of its own if it is open, or a tree, or neither."""
    for tooth_width in 720, 1, 2:
        comb = np.tile(np.arange(720) % (tooth_width + 1) < tooth_width, (720, 1))
        comb[-1] = True
        distances(Maze(comb, start=(0, 0)))


def _search(maze: Maze, moves: Moves) -> None:
    start, goal = (0, 0), (0, 3)
    for method, goals in product(supported_methods(maze, moves), ([goal], [goal, (0, 2)])):
        solve(maze, goal=goals, method=method, moves=moves)
    for flood in distances, partial(distances, fill=np.inf), farthest, longest:
        flood(maze, moves=moves)
    nearest_reachable(maze, start, goal, moves=moves)
    Router(maze, moves=moves).route(start, goal)


_PARTS = {"world": _world, "dungeons": _dungeons, "mazes": _mazes, "searches": _searches}
