"""The two random walks, which make every perfect maze equally likely."""

import numpy as np
from numpy.typing import NDArray

from ..grid import ARRIVAL, OPEN, Grid, Tiles, offset
from ..intrinsics import at, signed
from ..jit import kernel
from ..log import Log
from ..pulse import Pulse, stopped
from ..rng import Rng, below
from .tools import ROCK, carve, tunnel

Sizes = NDArray[np.int32]


@kernel
def wilson(
    grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse, roots: Tiles, _: Sizes
) -> None:
    """Walk from each rock cell until the maze is met, then dig that walk without its loops.

    A cell keeps only the move by which the walk last left it, and that erases the loops.
    """
    for root in roots:
        carve(grid, signed(root), log)
    for origin in range(len(grid)):
        cell = origin
        while grid[at(cell)] & ROCK:
            if stopped(pulse, origin):
                return
            move = below(rng, 4)
            neighbour = cell + 2 * offset(move, stride)
            if grid[at(neighbour)] & (ROCK | OPEN):
                grid[at(cell)] = ROCK | (move << ARRIVAL)
                cell = neighbour
        cell = origin
        while grid[at(cell)] & ROCK:
            step = offset(signed(grid[at(cell)]) >> ARRIVAL, stride)
            cell = tunnel(grid, cell - step, step, log) + step


@kernel
def aldous_broder(
    grid: Grid, stride: int, rng: Rng, log: Log | None, pulse: Pulse, roots: Tiles, sizes: Sizes
) -> None:
    """Walk at random, and dig the way into each cell that is entered for the first time."""
    dug = 0
    for piece in range(len(roots)):
        cell = signed(roots[piece])
        carve(grid, cell, log)
        all_dug = dug + signed(sizes[piece]) - 1
        while dug < all_dug and not stopped(pulse, 4 * dug):
            step = offset(below(rng, 4), stride)
            if grid[at(cell + 2 * step)] == ROCK:
                cell = tunnel(grid, cell, step, log)
                dug += 1
            elif grid[at(cell + 2 * step)] == OPEN:
                cell += 2 * step
