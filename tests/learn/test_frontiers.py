"""A trace's frontier, against the variables of the textbook's source as it runs."""

import heapq
import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import anahori
from anahori import solve, textbook
from anahori.catalog.searches import SEARCHES
from anahori.search.functions.heap_order import with_heap_order
from anahori.search.graphs import graph_for
from anahori.search.solving import supported_methods
from oracle import mazes

TILES = st.tuples(mazes(side=8) | mazes("whole", side=8), st.sampled_from([4, 8]))
CELLS = st.builds(
    lambda grid, seed: (anahori.generate(grid=grid, cells=4, braid=0.8, seed=seed), 4),
    st.sampled_from(["hex", "triangle", "round"]),
    st.integers(0, 99),
)


def entries_of(frame):
    """What the source holds, next first, less what it will skip. An entry ends in its position."""
    held = frame.f_locals
    if frame.f_code.co_name == "visit":
        return [(call.gi_frame.f_locals["position"],) for call in frame.f_back.f_locals["calls"]]
    if "frontiers" in held:
        return sorted(
            (cost, side, position)
            for side, heap in enumerate(held["frontiers"])
            for cost, position in heap
            if cost <= held["cost_so_far"][side][position]
        )
    frontier, name = held.get("frontier", ()), frame.f_code.co_name
    if name in ("dijkstra", "astar", "greedy"):
        entries = sorted(frontier)
    else:
        entries = [(each,) for each in (reversed(frontier) if name == "dfs" else frontier)]
    return [entry for entry in entries if entry[-1] not in held.get("visited", ())]


def run_source(method, maze, moves):
    """For each expansion, the source's entries once it has dealt with those neighbours."""
    graph, function, states = graph_for(maze, moves), textbook.BY_METHOD[method], []

    class Neighbours(list):
        def __init__(self, position, frame):
            super().__init__(graph.neighbours(position))
            self.frame = frame
            if method == "dead-end-filling" and states and position == maze.start:
                states[-1] = [(position,)]  # Its queue was made since, and has just given this.

        def __iter__(self):
            if method == "dfs-recursive":
                states.append(entries_of(self.frame)[::-1])
            yield from self[:]
            if method != "dfs-recursive":
                states.append(entries_of(self.frame))

        def __reversed__(self):
            self.reverse()
            return iter(self)

    class Spy:
        cost, estimate, dead_ends = graph.cost, graph.estimate, graph.dead_ends

        def neighbours(self, position):
            return Neighbours(position, sys._getframe(1))

        def rule_out(self, position):
            pass

    function(Spy(), maze.start, maze.goals[0])
    return states


def strips(route):
    """For each expansion, the positions that wait after it, in the order that the player lists."""
    trace, kind = route.trace, SEARCHES[route.method].frontier
    positions = list(map(route.maze.position_of, trace.places_with(1).tolist()))
    order = list(range(len(positions)))[:: -1 if kind == "stack" else 1]
    if kind == "priority queue":
        order = trace.ranks.argsort().tolist()
    return [
        [positions[index] for index in order if trace.entered[index] <= step < trace.left[index]]
        for step in range(1, route.expanded + 1)
    ]


def first_entries(entries):
    """Each position's first entry."""
    firsts = {}
    for entry in entries:
        firsts.setdefault(entry[-1], entry)
    return firsts


@pytest.mark.parametrize(
    "method", [name for name in textbook.BY_METHOD if SEARCHES[name].frontier != "walker"]
)
@pytest.mark.parametrize("cases", [TILES, CELLS], ids=["tiles", "cells"])
@given(data=st.data())
@settings(max_examples=40)
def test_the_frontier_is_what_the_source_holds(method, cases, data):
    maze, moves = data.draw(cases)
    if method not in supported_methods(graph_for(maze, moves)):
        maze, moves = maze.replace(costs=None), 4
    route = with_heap_order(solve(maze, method=method, moves=moves, trace=True))
    has_own_ties = cases is TILES and (method == "astar" or (method, moves) == ("dijkstra", 8))
    if not has_own_ties:
        assert strips(route) == [list(first_entries(e)) for e in run_source(method, maze, moves)]
        return

    taken = [*map(tuple, route.trace.visited.tolist()), maze.goals[0]]
    turns = iter(taken)

    def pop_as_the_kernel_did(heap):
        """It must be one of the least entries that the source would not skip."""
        visited = sys._getframe(1).f_locals["visited"]
        live = first_entries(entry for entry in sorted(heap) if entry[-1] not in visited)
        entry = live[next(turns)] if live else min(heap)
        assert entry[0] == pytest.approx(min(live.values(), default=entry)[0])
        heap.remove(entry)
        heapq.heapify(heap)
        return entry

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(textbook.BY_METHOD[method].__globals__, "heappop", pop_as_the_kernel_did)
        states = run_source(method, maze, moves)
    for strip, entries, after in zip(strips(route), states, taken[1:], strict=True):
        firsts = first_entries(entries)
        assert sorted(strip) == sorted(firsts)
        assert all(firsts[a][0] <= firsts[b][0] + 1e-9 for a, b in pairwise(strip))
        assert strip[:1] in ([], [after])


@pytest.mark.parametrize("method", ["wall-follower", "tremaux"])
def test_a_walker_has_no_frontier(method):
    assert "frontier" not in textbook.BY_METHOD[method].__code__.co_varnames
    assert not len(
        solve(anahori.generate(cells=4, seed=1), method=method, trace=True).trace.frontier
    )
