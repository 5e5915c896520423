"""Traces of plain Python searches.

Such a search keeps its frontier to itself, and all that can be seen is each call of
`graph.neighbours`. A recorder works out the frontier from those calls.
"""

from array import array

import numpy as np

from ...model.events import EXPAND, JOIN, LEAVE
from ...model.trace import Trace


class Recorder:
    """A growing list of events on numbered places. This one suits a search with no frontier."""

    def __init__(self) -> None:
        self._places, self._events = array("i"), array("B")

    def add(self, place: int, flags: int) -> None:
        self._places.append(place)
        self._events.append(flags)

    def trace(self, width: int | None) -> Trace:
        return Trace(np.array(self._places, np.int32), np.array(self._events, np.uint8), width)

    def begin(self, start: int) -> None:
        """A search begins, perhaps after another has ended."""

    def expand(self, place: int, neighbours: list[int]) -> None:
        """The search asks for the neighbours of `place`."""
        self.add(place, EXPAND)

    def end(self, goal: int | None) -> None:
        """The search ends, at `goal` if it reached one."""


class FrontierRecorder(Recorder):
    """For any search: a place waits from when the search is first shown it until it is expanded."""

    def __init__(self) -> None:
        super().__init__()
        self._is_waiting: dict[int, bool] = {}

    def begin(self, start: int) -> None:
        for place, is_waiting in self._is_waiting.items():
            if is_waiting:
                self.add(place, LEAVE)
        self._is_waiting = {start: True}
        self.add(start, JOIN)

    def expand(self, place: int, neighbours: list[int]) -> None:
        self.add(place, EXPAND | LEAVE if self._is_waiting.get(place) else EXPAND)
        self._is_waiting[place] = False
        for neighbour in neighbours:
            if neighbour not in self._is_waiting:
                self._is_waiting[neighbour] = True
                self.add(neighbour, JOIN)


class CallStackRecorder(Recorder):
    """For a recursive depth-first search, whose frontier is the stack of calls in progress."""

    def __init__(self) -> None:
        super().__init__()
        self._calls: list[tuple[int, list[int]]] = []

    def begin(self, start: int) -> None:
        self._return_to_caller_of(None)

    def expand(self, place: int, neighbours: list[int]) -> None:
        self._return_to_caller_of(place)
        self._calls.append((place, neighbours))
        self.add(place, JOIN | EXPAND)

    def end(self, goal: int | None) -> None:
        self._return_to_caller_of(goal)
        if goal is not None:
            self.add(goal, JOIN)

    def _return_to_caller_of(self, place: int | None) -> None:
        """The caller is the deepest call next to `place`: none returns with a neighbour unseen."""
        while self._calls and place not in self._calls[-1][1]:
            self.add(self._calls.pop()[0], LEAVE)
