"""The record of a search or a walk, as a list of events on numbered places."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .events import EXPAND, JOIN, LEAVE, RULE_OUT

Places = NDArray[np.int32]
"""A tile's number is `row * width + col`. A cell's number is its position."""
Times = NDArray[np.int32]
"""Each is a count of expansions."""


@dataclass(frozen=True, eq=False)
class Trace:
    """What a search did, as a list of events. A place may be visited, or wait, any number of times.

    `visited`, `frontier`, `entered`, `left` and `came_from` are worked out at their first use.

    Attributes:
        places: The number of each event's place: `row * width + col` for a tile.
        events: Each event's flags: 1 joins the frontier, 2 is expanded, 4 leaves the frontier,
            8 is ruled out. A place leaves only while it waits. With both 1 and 4 it moves to
            another place in the frontier. A walker has no frontier.
        width: The width of a maze of tiles, or None where positions are the numbers themselves.
        parents: For each expansion, the place from which it was reached, if the search tells.
        ranks: For each of `frontier`, if that is a heap whose order is known: of the positions
            that wait at one time, the one of lowest rank is next.
        key_sets: In a maze with locks, (n, locks): each set of keys that the search has held.
        holding: With those, the row that each expansion held.

    >>> from anahori import parse, solve
    >>> trace = solve(parse("S.G"), method="bfs", trace=True).trace
    >>> trace.places.tolist(), trace.events.tolist()
    ([0, 0, 1, 1, 2], [1, 6, 1, 6, 1])
    >>> trace.visited.tolist()
    [[0, 0], [0, 1]]
    """

    places: Places
    events: NDArray[np.uint8]
    width: int | None = None
    parents: Places | None = None
    ranks: NDArray[np.int32] | None = None
    key_sets: NDArray[np.bool_] | None = None
    holding: NDArray[np.int32] | None = None

    @cached_property
    def visited(self) -> NDArray[np.int32]:
        """The positions expanded, in order. A goal ends the search and is not among them."""
        return self._positions(self.places_with(EXPAND))

    @cached_property
    def frontier(self) -> NDArray[np.int32]:
        """The positions that joined the queue, stack or heap, in order, once for each time."""
        return self._positions(self.places_with(JOIN))

    @cached_property
    def ruled_out(self) -> NDArray[np.int32]:
        """The positions that the search filled in or marked as leading nowhere, in order."""
        return self._positions(self.places_with(RULE_OUT))

    @property
    def entered(self) -> Times:
        """After t expansions, `frontier[i]` is waiting if `entered[i] <= t < left[i]`."""
        return self._waits[0]

    @property
    def left(self) -> Times:
        """When each of `frontier` left; one past the last expansion if it never did."""
        return self._waits[1]

    @cached_property
    def came_from(self) -> NDArray[np.int32] | None:
        """Where each of `visited` was reached from, for the built-in searches with a heap."""
        return None if self.parents is None else self._positions(self.parents)

    def places_with(self, flag: int) -> Places:
        """The places of the events that have `flag`, in order."""
        return self.places.compress(self.events & flag != 0)

    def _positions(self, places: Places) -> NDArray[np.int32]:
        if self.width is None:
            return places
        rows = places // self.width
        return np.stack((rows, places - rows * self.width), axis=1)

    @cached_property
    def _waits(self) -> tuple[Times, Times]:
        joins, expands, leaves = (self.events & flag != 0 for flag in (JOIN, EXPAND, LEAVE))
        clock = np.cumsum(expands, dtype=np.int32)
        entered = clock.compress(joins)
        left = np.full(len(entered), np.count_nonzero(expands) + 1, np.int32)
        # Backing up takes no time of its own: it shows with the expansion that follows.
        clock += ~(expands | joins)
        ended = _matching_joins(self.places.compress(joins), self.places.compress(leaves))
        left[ended] = clock.compress(leaves)
        return entered, left


def is_repeat(places: Places) -> NDArray[np.bool_]:
    """Which of `places` have occurred earlier in the list."""
    repeats: NDArray[np.bool_] = _first_indices(places).take(places) != np.arange(len(places))
    return repeats


def _first_indices(places: Places) -> NDArray[np.int32]:
    """For each place number, its first index in `places`, or -1."""
    first = np.full(places.max(initial=-1) + 1, -1, np.int32)
    first[places[::-1]] = np.arange(len(places), dtype=np.int32)[::-1]  # The last write wins.
    return first


def _matching_joins(joined: Places, leaving: Places) -> NDArray[np.integer]:
    """For each of `leaving`, its index in `joined`: a place's nth leaving ends its nth wait."""
    first = _first_indices(joined)
    if np.count_nonzero(first >= 0) == len(joined):  # No place joins twice, so spare the sorts.
        return first.take(leaving)
    joins, leaves = np.argsort(joined, kind="stable"), np.argsort(leaving, kind="stable")
    grouped = leaving[leaves]
    nth = np.arange(len(grouped)) - grouped.searchsorted(grouped)
    matches = np.empty(len(leaving), np.intp)
    matches[leaves] = joins[joined[joins].searchsorted(grouped) + nth]
    return matches
