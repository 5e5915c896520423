"""The searches that `anahori studio --method` names. The page knows each only by its label."""

from collections.abc import Iterable
from functools import partial

from ..catalog.searches import SEARCHES
from ..model.cell_maze import AnyMaze
from ..model.messages import Message
from ..model.moves import Moves
from ..model.route import Route
from ..search.functions.files import SearchFile
from ..search.functions.running import AT_THE_LIMIT, OUT_OF_TIME, search_with
from ..search.graphs import graph_for
from ..search.problem import Problem, ends_of
from ..system.isolation import run_apart
from ..system.reporting import listener

_SECONDS, _PLACES_A_SECOND = 10, 20_000
"""A search has this long, and longer on a large maze."""
_STARTING_SECONDS = 30


def labelled(methods: Iterable[str]) -> dict[str, SearchFile]:
    """Each `file.py:function`, checked, by the function's name, with a number if that is taken."""
    by_label: dict[str, SearchFile] = {}
    for file in map(SearchFile.named, methods):
        run_apart(partial(_load, file), _STARTING_SECONDS, str(file.path))
        label, number = file.name, 1
        while label in (*SEARCHES, "auto", *by_label):
            label = f"{file.name} ({(number := number + 1)})"
        by_label[label] = file
    return by_label


def search_apart(label: str, file: SearchFile, maze: AnyMaze, moves: Moves) -> Route:
    """The traced route by `file` as it is now. It runs in a fresh process, which cannot hang us."""
    seconds = _SECONDS + graph_for(maze, moves).size // _PLACES_A_SECOND
    job = partial(_search, file, maze, moves, seconds)
    route = run_apart(job, seconds + _STARTING_SECONDS, label)
    route.maze, route.method = maze, label
    reason = route.gave_up or ""
    if reason.startswith(AT_THE_LIMIT):
        listener().note(
            Message(
                "{} was stopped after {:,} expansions; skip tiles seen before",
                label,
                route.expanded,
            )
        )
    elif reason.startswith(OUT_OF_TIME):
        line = reason.partition(" seconds")[2].removeprefix(" at")
        listener().note(
            Message(
                "{} was stopped after {} seconds; look for a loop that never ends.{}",
                label,
                seconds,
                line,
            )
        )
    elif reason:
        listener().note(Message("{} gave up: {}", label, reason))
    return route


def _load(file: SearchFile) -> None:
    file.load()


def _search(file: SearchFile, maze: AnyMaze, moves: Moves, seconds: int) -> Route:
    problem = Problem(graph_for(maze, moves), *ends_of(maze, None, None), True, seconds=seconds)
    route = search_with(file.load(), problem)
    route.function = file
    return route
