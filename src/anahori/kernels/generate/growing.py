"""Perfect mazes that grow from one cell. They differ in where they go on from. All are O(cells)."""

import numpy as np

from ..grid import NOWHERE, OPEN, Grid, offset
from ..intrinsics import at, signed
from ..jit import kernel
from ..log import Log
from ..pulse import Pulse, stopped
from ..rng import Rng, below
from .tools import ROCK, any_cell, any_step, carve, is_single, roots, tunnel, ways

_FRONTIER = 2
NEWEST, OLDEST, RANDOM, MIXED = range(4)


@kernel
def dig(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse) -> None:
    """Dig on at random until stuck, then go on from a random passage cell that can still dig."""
    passages, count, dug = np.empty(len(grid) // 4, np.uint32), 0, 0
    for root in roots(grid, 0):
        carve(grid, root, log)
        passages[0], count = root, 1
        while count and not stopped(pulse, 4 * dug):
            pick = at(below(rng, count))
            cell = signed(passages[pick])
            count -= 1
            passages[pick] = passages[count]
            onward = ways(grid, cell, stride, 2, ROCK)
            while onward:
                if not is_single(onward):  # Otherwise its last way is about to be taken.
                    passages[count] = cell
                    count += 1
                cell = tunnel(grid, cell, any_step(rng, onward, stride), log)
                onward = ways(grid, cell, stride, 2, ROCK)
                dug += 1


@kernel
def backtracker(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse) -> None:
    """Dig on at random until stuck, then back up to the latest cell that can still dig."""
    stack, dug = np.empty(len(grid) // 4, np.uint32), 0
    for root in roots(grid, any_cell(grid, stride, rng)):
        carve(grid, root, log)
        stack[0], depth = root, 1
        while depth and not stopped(pulse, 4 * dug):
            depth -= 1
            cell = signed(stack[at(depth)])
            onward = ways(grid, cell, stride, 2, ROCK)
            while onward:
                stack[at(depth)] = cell
                depth += not is_single(onward)  # A cell with no other way is not worth keeping.
                cell = tunnel(grid, cell, any_step(rng, onward, stride), log)
                onward = ways(grid, cell, stride, 2, ROCK)
                dug += 1


@kernel
def hunt_and_kill(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse) -> None:
    """Dig on at random until stuck, then hunt in reading order for rock beside the maze."""
    dug = 0
    for root in roots(grid, any_cell(grid, stride, rng)):
        carve(grid, root, log)
        # All rock beside the maze lies between these two, so no hunt starts from the top again.
        cell = hunt = last = root
        while not stopped(pulse, 4 * dug):
            dug += 1
            onward = ways(grid, cell, stride, 2, ROCK)
            if onward:
                above = cell - 2 * stride if onward & 1 else cell - 2
                hunt, last = min(hunt, above), max(last, cell + 2 * stride)
                cell = tunnel(grid, cell, any_step(rng, onward, stride), log)
                continue
            while hunt <= last and not (
                grid[at(hunt)] == ROCK and ways(grid, hunt, stride, 2, OPEN)
            ):
                hunt += 1
            if hunt > last:
                break
            step = any_step(rng, ways(grid, hunt, stride, 2, OPEN), stride)
            cell = tunnel(grid, hunt + 2 * step, -step, log)


@kernel
def prim(grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse) -> None:
    """Join a random cell of the frontier to a random neighbour in the maze."""
    frontier, dug = np.empty(len(grid) // 4 + 1, np.uint32), 0
    for root in roots(grid, any_cell(grid, stride, rng)):
        carve(grid, root, log)
        cell, count = root, 0
        while not stopped(pulse, 4 * dug):
            for move in range(4):
                neighbour = cell + 2 * offset(move, stride)
                if grid[at(neighbour)] == ROCK:
                    grid[at(neighbour)] = _FRONTIER
                    frontier[at(count)] = neighbour
                    count += 1
            if count == 0:
                break
            pick = at(below(rng, count))
            cell = signed(frontier[pick])
            count -= 1
            frontier[pick] = frontier[at(count)]
            step = any_step(rng, ways(grid, cell, stride, 2, OPEN), stride)
            tunnel(grid, cell + 2 * step, -step, log)
            dug += 1


@kernel
def growing_tree(
    grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse, rule: int
) -> None:
    """Pick a live cell by `rule`, and dig from it or retire it."""
    live, dug = np.empty(len(grid) // 4, np.uint32), 0
    for root in roots(grid, any_cell(grid, stride, rng)):
        carve(grid, root, log)
        # The live cells stand by age in live[first:end]. A retired one leaves a gap.
        live[0], first, end, count = root, 0, 1, 1
        while count and not stopped(pulse, 4 * dug):
            if rule == NEWEST or (rule == MIXED and below(rng, 2)):
                pick = end - 1
            elif rule == OLDEST:
                pick = first
            else:
                pick = first + below(rng, end - first)
                while live[at(pick)] == NOWHERE:
                    pick = first + below(rng, end - first)
            cell = signed(live[at(pick)])
            onward = ways(grid, cell, stride, 2, ROCK)
            if onward:
                live[at(end)] = tunnel(grid, cell, any_step(rng, onward, stride), log)
                end, count, dug = end + 1, count + 1, dug + 1
                continue
            live[at(pick)] = NOWHERE
            count -= 1
            while count and live[at(first)] == NOWHERE:
                first += 1
            while count and live[at(end - 1)] == NOWHERE:
                end -= 1
            if end - first > 2 * count:  # Close the gaps before random picks mostly miss.
                kept = 0
                for index in range(first, end):
                    live[kept] = live[index]
                    kept += live[kept] != NOWHERE
                first, end = 0, kept
