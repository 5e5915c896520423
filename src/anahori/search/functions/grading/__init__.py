"""`check_search`: grade a user's search on traps and random mazes."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Literal, get_args

from .... import textbook
from ....model.errors import MazeError, whole_number
from ..running import name_of
from .judging import Verdict, judge, run
from .mistakes import ADVICE, Habits, mistake_behind
from .report import Expansions, Failure, SearchReport
from .shrinking import shrunk
from .trials import drawn, room, small_trials

__all__ = ["Failure", "SearchReport", "check_search"]

Requirement = Literal["correct", "optimal", "costs"]
_LARGE_SECONDS = 3.0


def check_search(
    function: textbook.SearchFunction, *, require: Requirement = "optimal", seed: int = 0
) -> SearchReport:
    """Grade a search on known traps and on random mazes. What it prints is dropped.

    Args:
        function: A function of a graph, a start and a goal, like those of `anahori.textbook`.
        require: What counts as a failure. `correct` takes any legal path. `optimal` wants the
            fewest steps, and of a function that calls `graph.cost`, the least cost too. `costs`
            wants the least cost of any function.
        seed: It picks the random mazes.

    Returns:
        A report with `correct`, `optimal`, and `failures` that each have a small `maze`.

    >>> from anahori.textbook import bfs, dfs
    >>> check_search(bfs)
    SearchReport(bfs, correct=True, optimal=True, failures=0)
    >>> check_search(dfs).failures
    [Failure(a stack for a queue: the path of dfs has 3 steps, and the shortest 1)]
    """
    if not callable(function):
        raise MazeError(
            "check_search takes a function of graph, start and goal, not {!r:.60}", function
        )
    if require not in get_args(Requirement):
        raise MazeError("`require` must be correct, optimal or costs, not {!r}", require)
    seed = whole_number(seed, "seed", 0, 2**64 - 1)
    with _contained():
        return _Grading(function, require).report(seed)


class _Discard(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def _contained() -> Iterator[None]:
    """Drop what a function prints, and undo any change that it makes to the recursion limit."""
    limit = sys.getrecursionlimit()
    try:
        with redirect_stdout(_Discard()):
            yield
    finally:
        sys.setrecursionlimit(limit)


class _Grading:
    def __init__(self, function: textbook.SearchFunction, require: Requirement) -> None:
        self._function, self._require, self._habits = function, require, Habits(function)
        self._verdicts: list[Verdict] = []
        self._notes: list[str] = []

    def report(self, seed: int) -> SearchReport:
        first = judge(self._function, drawn("S../.#G"))
        self._verdicts.append(first)
        if _is_right(first) and (again := self._fails_from_now_on(first)):
            self._verdicts.append(again)
            return self._summary([_failure(again, "state kept between calls")], False)
        self._run_small(seed)
        if all(map(_is_right, self._verdicts)):
            self._run_large()
        is_stuck = self._verdicts[-1].fault == "out of time"
        wants_costs = self._require == "costs" or (not is_stuck and self._habits.reads_costs)
        return self._summary(self._failures(wants_costs), wants_costs)

    def _fails_from_now_on(self, first: Verdict) -> Verdict | None:
        """The same trial again, if that fails each time, as a fault down to chance would not."""
        for _ in range(3):
            if _is_right(again := judge(self._function, first.trial)):
                return None
            if again.fault == "out of time":
                break
        return again

    def _run_small(self, seed: int) -> None:
        for trial in small_trials(seed):
            if self._verdicts[-1].fault == "out of time":
                return
            self._verdicts.append(judge(self._function, trial))

    def _run_large(self) -> None:
        """Being slow or deep on a large maze earns a note, as the search itself is sound."""
        trials = {"a corridor of 5,000 tiles": room(1, 5000)}
        # A winding path through the room, copied at each step, would fill the memory.
        if self._is_optimal(with_costs=False):
            trials["an open room of 200×200 tiles"] = room(200, 200)
        for name, trial in trials.items():
            verdict = judge(self._function, trial, _LARGE_SECONDS)
            if isinstance(verdict.error, RecursionError):
                self._notes.append(
                    f"On {name} it passes Python's recursion limit. A list as a stack has none."
                )
            elif verdict.fault == "out of time":
                self._notes.append(
                    f"On {name} it takes over {_LARGE_SECONDS:g} seconds. "
                    "Looking through a list is slow: a set, a dict or heapq is quick."
                )
            else:
                self._verdicts.append(verdict)

    def _is_optimal(self, *, with_costs: bool) -> bool:
        return not any(v.fault for v in self._verdicts if v.trial.has_costs == with_costs)

    def _failures(self, wants_costs: bool) -> list[Failure]:
        """The first of each kind of fault. A path that is too long matters once all are right."""
        wrong = [verdict for verdict in self._verdicts if not _is_right(verdict)]
        if not wrong and self._require != "correct":
            wrong = [
                v for v in self._verdicts if v.fault and (wants_costs or not v.trial.has_costs)
            ]
        firsts: dict[object, Verdict] = {}
        for verdict in sorted(wrong, key=lambda verdict: verdict.trial.has_costs):
            firsts.setdefault((verdict.fault, type(verdict.error)), verdict)
        small = [shrunk(self._function, verdict) for verdict in firsts.values()]
        failures: dict[object, Failure] = {}
        for verdict in small:
            mistake = mistake_behind(verdict, self._habits)
            failures.setdefault(mistake or verdict.message, _failure(verdict, mistake))
        return list(failures.values())

    def _summary(self, failures: list[Failure], wants_costs: bool) -> SearchReport:
        correct = all(map(_is_right, self._verdicts))
        plain, costed = (correct and self._is_optimal(with_costs=on) for on in (False, True))
        if plain and not (costed or wants_costs):
            self._notes.append("It never calls graph.cost, so it is not expected to mind costs.")
        return SearchReport(
            name=name_of(self._function),
            correct=correct,
            optimal=plain and (costed or not wants_costs),
            optimal_without_costs=plain,
            optimal_with_costs=costed,
            failures=failures,
            expanded=self._expansions(),
            mazes=len(self._verdicts),
            notes=self._notes,
        )

    def _expansions(self) -> Expansions:
        """The large mazes are left out, as they would drown the rest."""
        solved = [
            verdict
            for verdict in self._verdicts
            if verdict.route.found
            and not verdict.trial.has_costs
            and verdict.trial.maze.floor.size < 1000
        ]
        return Expansions(
            own=sum(verdict.route.expanded for verdict in solved),
            bfs=sum(verdict.best.expanded for verdict in solved),
            astar=sum(run(textbook.astar, verdict.trial, None).expanded for verdict in solved),
        )


def _is_right(verdict: Verdict) -> bool:
    return verdict.fault in (None, "not optimal")


def _failure(verdict: Verdict, mistake: str | None) -> Failure:
    advice = ADVICE[mistake] if mistake else None
    return Failure(str(verdict.fault), verdict.message, mistake, advice, verdict.route)
