"""One run of a user's search on one trial, judged against the textbook."""

import math
from typing import Literal, NamedTuple

from .... import textbook
from ....model.route import Route
from ...graphs import graph_for
from ...problem import Problem
from ..errors import SearchError
from ..running import AT_THE_LIMIT, OUT_OF_TIME, search_with
from .trials import Trial

Fault = Literal[
    "exception",
    "illegal path",
    "too many expansions",
    "out of time",
    "gave up",
    "missed route",
    "not optimal",
]
SECONDS = 5.0
"""For one small maze, which takes a sound search a few milliseconds."""
_BASE_EXPANSIONS, _EXPANSIONS_A_TILE = 50, 10


class Verdict(NamedTuple):
    """What a search did on a trial. Without a `fault` it did as well as can be done."""

    trial: Trial
    route: Route
    best: Route
    fault: Fault | None = None
    message: str = ""
    error: BaseException | None = None


def run(function: textbook.SearchFunction, trial: Trial, seconds: float | None = SECONDS) -> Route:
    maze = trial.maze
    graph = graph_for(maze, trial.moves)
    return search_with(
        function, Problem(graph, maze.start, maze.goals, True, _limit(trial), seconds)
    )


def _limit(trial: Trial) -> int:
    tiles = int(trial.maze.floor.sum())
    return len(trial.maze.goals) * (_BASE_EXPANSIONS + _EXPANSIONS_A_TILE * tiles)


def judge(function: textbook.SearchFunction, trial: Trial, seconds: float = SECONDS) -> Verdict:
    best = run(textbook.dijkstra if trial.has_costs else textbook.bfs, trial, None)
    try:
        route = run(function, trial, seconds)
    except SearchError as error:
        cause = error.__cause__
        return Verdict(
            trial, error.route, best, "exception" if cause else "illegal path", str(error), cause
        )
    return Verdict(trial, route, best, *_fault(route, best, trial))


def _fault(route: Route, best: Route, trial: Trial) -> tuple[Fault | None, str]:
    name = route.method
    if route.gave_up and route.gave_up.startswith(AT_THE_LIMIT):
        tiles = trial.maze.floor.sum()
        message = f"{name} was stopped after {route.expanded:,} expansions of {tiles:,} tiles"
        return "too many expansions", message
    if route.gave_up:
        fault: Fault = "out of time" if route.gave_up.startswith(OUT_OF_TIME) else "gave up"
        return fault, f"{name} did not finish: {route.gave_up}"
    if best.found and not route.found:
        return "missed route", f"{name} found no route, but there is one of {best.outcome}"
    if math.isclose(route.cost, best.cost):
        return None, ""
    if trial.has_costs:
        return (
            "not optimal",
            f"the path of {name} costs {route.cost:.4g}, and the cheapest {best.cost:.4g}",
        )
    return "not optimal", f"the path of {name} has {route.outcome}, and the shortest {best.steps}"
