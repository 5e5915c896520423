"""`longest`: the two tiles farthest apart, by bounds that rule out most tiles unsearched.

A search from a probe tile p bounds every route: cost(u, v) <= cost(u, p) + cost(p, v). A tile whose
routes are all bounded by the longest one yet seen is ruled out. Probes alternate between the rim,
where long routes end, and the middle, where the bounds are tight. Each search probes every
region at once. After Takes and Kosters, "Determining the diameter of small world networks", 2011.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError
from ..model.moves import Moves
from ..model.route import Route
from .cell_graph import CellGraph
from .floods import farthest
from .graphs import plain_graph
from .tiles.graph import TileGraph

Values = NDArray[Any]
_PROBES_KEPT = 8
"""How many earlier probes are paired with the latest."""
_ROUNDING = 1 + 1e-13
"""A route must beat the longest by this factor, as sums of decimal costs round."""


def longest(maze: AnyMaze, *, moves: int | Moves = 4, trace: bool = False) -> Route:
    """Find the two connected tiles that are farthest apart. It is exact, with loops and costs too.

    Args:
        maze: The maze to measure. Its own start and goals play no part.
        moves: 4, 8 or a `Moves`.
        trace: Whether to record the flood from the route's start in `route.trace`.

    Returns:
        The cheapest route between those two tiles.

    >>> from anahori import parse
    >>> print(longest(parse("..#....\\n.##.##.")))
    ..#****
    .##G##S
    """
    start = maze.position_of(_best_start(plain_graph(maze, moves, "longest")))
    route = farthest(maze, start, moves=moves, trace=trace)
    route.query = "longest"
    return route


class _Candidates:
    """The tiles that may yet be one end of a longer route, and their costs to recent probes."""

    def __init__(self, tiles: Values, region: Values) -> None:
        self.tiles, self.region = tiles, region
        self.costs: list[Values] = []
        """One array for each probe, the latest first."""

    def add_probe(self, field: Values) -> None:
        self.costs = [field[self.tiles], *self.costs[:_PROBES_KEPT]]

    def keep(self, chosen: Values) -> None:
        self.tiles, self.region = self.tiles[chosen], self.region[chosen]
        self.costs = [costs[chosen] for costs in self.costs]

    def rule_out(self, others: "_Candidates", limit: float, region_count: int) -> None:
        """Keep the tiles whose route through the latest probe to some other end passes `limit`."""
        greatest = np.full(region_count, -np.inf)
        peaks = _argmax_by_region(others.costs[0], others.region)
        greatest[others.region[peaks]] = others.costs[0][peaks]
        self.keep((self.costs[0] > 0) & (self.costs[0] + greatest[self.region] > limit))

    def rule_out_by_pair(self, others: "_Candidates", limit: float, earlier: int) -> None:
        """Keep those with some other end for which both of two probes fail to bound the route.

        On a ring no single probe helps, but one of two opposite probes lies on every route.
        """
        # Complex numbers sort by their real part first, which keeps the regions apart.
        keys = others.region - 1j * others.costs[0]
        order = np.argsort(keys)
        most = np.maximum.accumulate((others.region + 1j * others.costs[earlier])[order])
        failing = np.searchsorted(keys[order], self.region + 1j * (self.costs[0] - limit))
        last = np.append(most, -1)[failing - 1]
        self.keep((last.real == self.region) & (last.imag + self.costs[earlier] > limit))


def _argmax_by_region(values: Values, region: Values) -> Values:
    """The index of the first greatest value in each run of one region."""
    if len(values) == 0 or region[0] == region[-1]:
        return values.argmax(keepdims=True, axis=0) if len(values) else np.empty(0, np.intp)
    firsts = np.flatnonzero(np.diff(region, prepend=-1))
    peaks = np.repeat(np.maximum.reduceat(values, firsts), np.diff(firsts, append=len(values)))
    tops = np.flatnonzero(values == peaks)
    indices: Values = tops[np.searchsorted(tops, firsts)]
    return indices


def _best_start(graph: TileGraph | CellGraph) -> int:
    """The place at which a longest route starts."""
    maze = graph.maze
    if not graph.size:
        raise MazeError("the maze has no floor; check which symbols are `wall` and `floor`")
    (labels, probes), tiles = graph.regions(), np.flatnonzero(maze.floor)
    region_count = len(probes)
    tiles = tiles[np.argsort(labels[tiles], kind="stable")]
    region = labels[tiles]
    # With tile costs a route costs more one way than the other, so starts and goals differ.
    starts = _Candidates(tiles, region)
    goals = starts if maze.costs is None else _Candidates(tiles, region)
    sides = [(starts, goals)] if goals is starts else [(starts, goals), (goals, starts)]
    eccentricity = np.zeros(len(tiles))  # A lower bound on each tile's cost to its farthest.
    best, best_start, turn = 0.0, int(tiles[0]), 0

    while len(starts.tiles) and len(goals.tiles):
        sources = maze.positions_of(probes)
        outward = graph.probe(sources, backward=False).ravel()
        inward = outward if goals is starts else graph.probe(sources, backward=True).ravel()
        far, remote = outward.argmax(), inward.argmax()
        if outward[far] > best:
            best, best_start = float(outward[far]), int(probes[labels[probes] == labels[far]][0])
        if inward[remote] > best:
            best, best_start = float(inward[remote]), int(remote)

        starts.add_probe(inward)
        if goals is not starts:
            goals.add_probe(outward)
        for ends, others in sides:
            before = len(ends.tiles)
            ends.rule_out(others, best * _ROUNDING, region_count)
            # Pairs need a sort, so they are tried only when single probes rule out little.
            if turn > 3 and len(ends.tiles) > 0.75 * before:
                for earlier in range(1, len(ends.costs)):
                    ends.rule_out_by_pair(others, best * _ROUNDING, earlier)

        costs = inward[tiles]
        eccentricity = np.where(costs == 0, np.inf, np.maximum(eccentricity, costs))
        turn += 1
        if turn % 2 or turn == 2:
            ends = sides[turn // 2 % len(sides)][0]
            probes = ends.tiles[_argmax_by_region(ends.costs[0], ends.region)]
        else:
            probes = tiles[_argmax_by_region(-eccentricity, region)]
            probes = probes[np.isin(labels[probes], starts.region)]
    return best_start
