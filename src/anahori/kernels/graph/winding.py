"""Paths that wind through an area until they nearly fill it.

A path grows by detours: a short random walk leaves it, and comes back within a few cells. It is
kept if it is worth at least as much as the cells that it cuts off.
"""

from typing import NamedTuple

import numpy as np

from ..generate.splitmix64 import Rng, below
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import signed
from ..runtime.jit import helper, kernel, with_capacity
from .adjacency import NONE, Digraph, Numbers, arcs, target

FREE = -2
_LONGEST_DETOUR, _MOST_SKIPPED, _TRIES, _PASSES = 6, 2, 16, 4
_DECOY_LENGTH = 12


class Paths(NamedTuple):
    onward: Numbers
    """The next cell of each cell's path, `NONE` at its end, or `FREE` off every path."""
    worth: Numbers
    """What each cell adds to a path."""


@helper
def _walk(graph: Digraph, onward: Numbers, cell: int, trail: Numbers, rng: Rng) -> int:
    """Fill `trail` with a path over free cells that leaves `cell`. Returns how far it got."""
    for length in range(len(trail)):
        chosen, choices = NONE, 0
        for arc in arcs(graph, cell):
            if onward[target(graph, arc)] == FREE:
                choices += 1
                chosen = target(graph, arc) if below(rng, choices) == 0 else chosen
        if chosen == NONE:
            return length
        if length:
            onward[cell] = chosen
        trail[length], onward[chosen], cell = chosen, NONE, chosen
    return len(trail)


@helper
def _splice(graph: Digraph, paths: Paths, cell: int, trail: Numbers) -> int:
    """Lead the path from `cell` along `trail`, if it can and loses nothing. Returns the gain."""
    onward, gain = paths.onward, 0
    for each in trail:
        gain += paths.worth[each]
    rejoined = signed(onward[cell])
    for _ in range(_MOST_SKIPPED + 1):
        if rejoined == NONE or len(trail) == 0:
            break
        for arc in arcs(graph, signed(trail[-1])):
            if target(graph, arc) == rejoined and gain >= 0:
                skipped = signed(onward[cell])
                while skipped != rejoined:
                    following = signed(onward[skipped])
                    onward[skipped], skipped = FREE, following
                onward[cell], onward[trail[-1]] = trail[0], rejoined
                return gain
        gain -= paths.worth[rejoined]
        rejoined = signed(onward[rejoined])
    for each in trail:
        onward[each] = FREE
    return -1


@kernel
def wind(graph: Digraph, paths: Paths, fixed: Numbers, rng: Rng, interrupt: Interrupt) -> None:
    """Add detours to every path but that of the cells which are not `FREE` in `fixed`."""
    pool, trail = np.empty(len(fixed), np.int32), np.empty(_LONGEST_DETOUR, np.int32)
    for _ in range(_PASSES):
        count = 0
        for cell in range(len(fixed)):
            if paths.onward[cell] != FREE and fixed[cell] == FREE:
                pool[count], count = cell, count + 1
        while count and not should_stop(interrupt, 0):
            pick = below(rng, count)
            cell, count = signed(pool[pick]), count - 1
            pool[pick] = pool[count]
            for _ in range(_TRIES if paths.onward[cell] >= 0 else 0):
                wanted = trail[: 1 + below(rng, _LONGEST_DETOUR)]
                detour = trail[: _walk(graph, paths.onward, cell, wanted, rng)]
                if _splice(graph, paths, cell, detour) > 0:
                    pool = with_capacity(pool, count + len(detour) + 1)
                    pool[count], count = cell, count + 1
                    for each in detour:
                        pool[count], count = each, count + 1
                    break


@kernel
def lay_decoys(graph: Digraph, onward: Numbers, starts: Numbers, rng: Rng) -> None:
    """Begin a short path at each of `starts` that is free and has room for one."""
    trail = np.empty(_DECOY_LENGTH, np.int32)
    for start in starts:
        if onward[start] == FREE:
            onward[start] = NONE
            length = _walk(graph, onward, signed(start), trail, rng)
            onward[start] = trail[0]
            if length < _DECOY_LENGTH:
                onward[start] = FREE
                for index in range(length):
                    onward[trail[index]] = FREE
