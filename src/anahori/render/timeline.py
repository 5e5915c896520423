"""A trace as a timeline, which the page, the GIF and the terminal all play.

Each tile has a few bits, and tracks say which tile flips one at which step. A flip undoes itself,
so a player moves either way in time at the cost of the tiles that change.

A generator has the track `flipped`, and a search `visited`, `joined` and `left`. Where a tile is
visited twice, or waits twice at once, its second flip would clear the bit. The tracks `revisited`
and `rejoined` then flip it back in the same step. A search that fills places in also has the track
`ruled out`.

In a `CellMaze` the places are cells. Its generator also has the track `opened`, which holds edges.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..catalog.searches import SEARCHES
from ..model.cell_maze import AnyMaze
from ..model.events import EXPAND, JOIN, RULE_OUT
from ..model.maze import Floor, Positions
from ..model.route import Route
from ..model.trace import Places, Times, Trace, is_repeat
from ..textbook import BY_METHOD
from .board import board_of
from .scene import Scene

FLOOR_BIT, VISITED_BIT, FRONTIER_BIT, RULED_OUT_BIT = 1, 2, 4, 16
"""The browser keeps 8 for the route."""
OPEN_BIT = 1
"""The one bit of an edge."""


class Track(NamedTuple):
    """`tiles[i]` flips `bit` at step `times[i]`, which never falls; without times, at i + 1."""

    bit: int
    tiles: Places
    times: Times | None = None

    def played(self, step: int) -> int:
        """How many flips have happened by `step`."""
        if self.times is None:
            return min(max(step, 0), len(self.tiles))
        return int(self.times.searchsorted(np.int32(step), "right"))


class Keys(NamedTuple):
    """Which keys are held, by the search and then along its route."""

    sets: NDArray[np.bool_]
    holding: NDArray[np.int32]
    """As in a `Trace`, but empty if the search did not tell."""
    reached: NDArray[np.int32]
    """For each lock, how many tiles of the route come before its key: all, if it is not taken."""

    def held(self, step: int, drawn: int) -> list[int] | None:
        """The locks, after `step` expansions and `drawn` tiles of the route. None if unknown."""
        if drawn or not step:
            return np.flatnonzero(self.reached < drawn).tolist()
        if step > len(self.holding):
            return None
        return np.flatnonzero(self.sets[self.holding[step - 1]]).tolist()


@dataclass(frozen=True)
class Timeline:
    """A search, which ends in its `route`, or a generator's work on an `initial` floor."""

    method: str = ""
    steps: int = 0
    tracks: dict[str, Track] = field(default_factory=dict)
    route: Route | None = None
    initial: Floor | None = None
    frontier: str = "frontier"
    """What the search keeps its frontier in, if that is known. See `catalog.searches.Search`."""
    keys: Keys | None = None


def place_numbers(positions: Positions, maze: AnyMaze) -> Places:
    """The number of the place at each of `positions`."""
    return maze.places_of(positions).astype(np.int32)


def timelines_of(scene: Scene) -> list[Timeline]:
    """One timeline for each route, or else one of the maze being built, or else a still one."""
    if scene.routes:
        return [_search_timeline(route) for route in scene.routes]
    origin = scene.maze.origin
    if origin is None or origin.trace is None:
        return [Timeline()]
    timeline = board_of(scene.maze).construction(scene.maze, origin.trace)
    return [replace(timeline, method=origin.method)]


def _search_timeline(route: Route) -> Timeline:
    trace = route.trace
    if trace is None:
        return Timeline(route.method, route=route, keys=_keys(route))
    visited, joined = trace.places_with(EXPAND), trace.places_with(JOIN)
    steps = len(visited)
    # A search that finds no route has emptied its frontier by the end.
    left = trace.left if route.found or route.gave_up else np.minimum(trace.left, steps)
    # Of the tiles that never leave, the goal was next.
    leaving = np.lexsort((~np.isin(joined, place_numbers(route.path[-1:], route.maze)), left))
    tracks = {
        "visited": Track(VISITED_BIT, visited),
        "joined": Track(FRONTIER_BIT, joined, trace.entered),
        "left": Track(FRONTIER_BIT, joined[leaving], left[leaving]),
    }
    if len(again := np.flatnonzero(is_repeat(visited))):
        tracks["revisited"] = Track(VISITED_BIT, visited[again], again.astype(np.int32) + 1)
    if is_repeat(joined).any():
        tracks["rejoined"] = _overlapping_waits(joined, trace.entered, left)
    if (trace.events & RULE_OUT).any():
        tracks["ruled out"] = _ruled_out(trace)
    return Timeline(
        route.method, steps, tracks, route, frontier=_frontier_of(route), keys=_keys(route)
    )


def _keys(route: Route) -> Keys | None:
    if not (locks := route.maze.locks):
        return None
    firsts = {tuple(tile): index for index, tile in reversed([*enumerate(route.path.tolist())])}
    reached = np.array([firsts.get(lock.key, len(route.path)) for lock in locks], np.int32)
    trace = route.trace
    if trace is None or trace.key_sets is None or trace.holding is None:
        return Keys(np.zeros((0, len(locks)), np.bool_), reached[:0], reached)
    return Keys(trace.key_sets, trace.holding, reached)


def _frontier_of(route: Route) -> str:
    """A user's function may have the name of a built-in method, and keep any kind."""
    search = SEARCHES.get(route.method)
    own = BY_METHOD[search.name] if search and search.textbook_only else None
    if search and route.function is own:
        return search.frontier
    return "frontier" if route.trace is None or (route.trace.events & JOIN).any() else "walker"


def _ruled_out(trace: Trace) -> Track:
    events = np.flatnonzero(trace.events & RULE_OUT)
    events = events[~is_repeat(trace.places[events])]
    times = np.flatnonzero(trace.events & EXPAND).searchsorted(events, "right")
    return Track(RULED_OUT_BIT, trace.places[events], times.astype(np.int32))


def _overlapping_waits(joined: Places, entered: Times, left: Times) -> Track:
    """The flips to cancel: a tile joins while it already waits, or leaves and still waits."""
    tiles, times = np.tile(joined, 2), np.concatenate((entered, left))
    changes = np.repeat((1, -1), len(joined))
    order = np.lexsort((times, tiles))  # It is stable, so at one time joins come first.
    waiting = changes[order].cumsum()  # Each tile's changes sum to 0, so one sum serves all.
    cancelled = order[waiting > (changes[order] > 0)]
    cancelled = cancelled[times[cancelled].argsort()]
    return Track(FRONTIER_BIT, tiles[cancelled], times[cancelled])
