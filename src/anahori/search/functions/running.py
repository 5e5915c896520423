"""Run a search that is a plain Python function: count and trace its work, and check its path."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from ...catalog.searches import SEARCHES
from ...images.typeface import one_line
from ...kernels.runtime.event_log import check_traceable
from ...model.cell_maze import SomePosition as Position
from ...model.errors import MazeError
from ...model.route import Route
from ...textbook import BY_METHOD, GaveUp, SearchFunction, dfs_recursive
from ..problem import Problem
from ..validation import checked_path
from . import watched_graph
from .errors import SearchError, describe, own_line, without_our_frames
from .recorders import CallStackRecorder, FrontierRecorder, Recorder
from .stopping import OutOfTime, Stopped, within
from .watched_graph import WatchedGraph

OUT_OF_TIME, AT_THE_LIMIT = "it was still running after", "it was stopped at the limit of"
"""How `Route.gave_up` begins for a search that was stopped."""
_BASE_EXPANSIONS, _EXPANSIONS_A_PLACE = 10_000, 10
"""The default limit. A walker that takes each of 8 moves there and back stays below it."""


class _AnyOf:
    """A goal that equals each of several positions."""

    def __init__(self, goals: Iterable[Position]) -> None:
        self._goals = frozenset(goals)

    def __eq__(self, position: object) -> bool:
        return position in self._goals

    __hash__ = None  # type: ignore[assignment]


def search_with(function: SearchFunction, problem: Problem) -> Route:
    """The route that any function finds.

    A function takes one goal, and may use it in any way. So it runs once for each goal, and the
    cheapest path wins. The textbook's walkers and filler only compare with it, and run once.
    """
    name = next((name for name, each in BY_METHOD.items() if each is function), "")
    if name and SEARCHES[name].frontier in ("walker", "none"):
        run = _Run(function, name, problem, Recorder())
        return run.to_any_goal(function)
    return _Run(function, name_of(function), problem, FrontierRecorder()).to_each_goal()


def search_recursively(problem: Problem) -> Route:
    """The method `dfs-recursive`. It gives the route of `dfs`, and so names no function."""
    return _Run(dfs_recursive, "dfs-recursive", problem, CallStackRecorder()).to_any_goal(None)


def name_of(function: object) -> str:
    if isinstance(function, partial):
        return name_of(function.func)
    return one_line(str(getattr(function, "__name__", type(function).__name__)))


class _Run:
    """The calls of one function on one problem, and the best route that they have given."""

    def __init__(
        self, function: SearchFunction, name: str, problem: Problem, recorder: Recorder
    ) -> None:
        graph = problem.graph
        if problem.trace:
            check_traceable(graph.size)
        usual = len(problem.goals) * (_BASE_EXPANSIONS + _EXPANSIONS_A_PLACE * graph.size)
        self._limit = problem.max_expansions or usual
        self._function, self._problem, self._recorder = function, problem, recorder
        self._graph = WatchedGraph(graph, recorder if problem.trace else None, self._limit)
        self._no_path = np.empty((0, *graph.position_shape), np.int32)
        ends = problem.start, problem.goals
        self._best = Route(graph.maze, self._no_path, np.inf, *ends, name, graph.moves, 0)

    def to_each_goal(self) -> Route:
        self._best.function = self._function
        return self._route([(goal, (goal,)) for goal in self._problem.goals])

    def to_any_goal(self, named: SearchFunction | None) -> Route:
        self._best.function = named
        return self._route([(_AnyOf(self._problem.goals), self._problem.goals)])

    def _route(self, calls: list[tuple[object, tuple[Position, ...]]]) -> Route:
        """Each of `calls` is the goal to pass, and the positions at which that path may end."""
        name, reason = self._best.method, None
        try:
            for goal, ends in calls:
                try:
                    self._search(goal, ends)
                except GaveUp as giving_up:
                    reason = one_line(str(giving_up)) or "it gave no reason"
        except Stopped:
            return self._finish(f"{AT_THE_LIMIT} {self._limit:,} expansions")
        except OutOfTime as timeout:
            watched_graph.stop(self._graph)
            seconds, line = self._problem.seconds, own_line(timeout.lines)
            return self._finish(f"{OUT_OF_TIME} {seconds:g} seconds{line}")
        except SearchError as error:
            error.route = self._finish("its path is illegal")
            raise error.with_traceback(None) from None
        except (Exception, SystemExit) as error:
            if isinstance(error, MemoryError) or self._function in BY_METHOD.values():
                raise
            failure = SearchError(f"{name} raised {describe(error)}")
            failure.route = self._finish(f"it raised {type(error).__name__}")
            raise failure from without_our_frames(error)
        return self._finish(None if self._best.found else reason)

    def _search(self, goal: object, ends: tuple[Position, ...]) -> None:
        graph, start, best = self._problem.graph, self._problem.start, self._best
        self._recorder.begin(graph.place(start))
        call: Callable[[], object]
        call = partial(watched_graph.call, self._function, self._graph, start, goal)
        if self._problem.seconds is not None:
            self._graph.estimate(start, start)  # Compile outside the time limit.
            call = partial(within, self._problem.seconds, call)
        returned = call()
        try:
            path = checked_path(
                () if returned is None else returned, graph, start, ends, best.method
            )
        except MazeError as error:
            raise SearchError(str(error)) from None
        self._recorder.end(graph.place(path[-1]) if len(path) else None)
        if (cost := graph.cost_of(path)) < best.cost:
            best.path, best.cost = path, cost

    def _finish(self, gave_up: str | None) -> Route:
        route = self._best
        if gave_up:
            route.path, route.cost, route.gave_up = self._no_path, np.inf, gave_up
        route.expanded = watched_graph.expansions(self._graph)
        if self._problem.trace:
            route.trace = self._recorder.trace(self._problem.graph.width)
        return route
