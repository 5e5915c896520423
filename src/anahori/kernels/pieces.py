"""The connected pieces of a mask, found run by run, which is quick where pixels are many.

A run is a stretch of one row. It is stored as the places where it begins and stops, and a place
is row × stride + column, with a stride of the width + 1.
"""

import numpy as np
from numpy.typing import NDArray

from .intrinsics import at, signed
from .jit import helper, kernel

Numbers = NDArray[np.int32]
TOP, LEFT, BOTTOM, RIGHT, AREA, RUNS = range(6)


@kernel
def find_runs(mask: NDArray[np.uint8]) -> Numbers:
    """The (n, 2) runs of ones in `mask`, in reading order."""
    height, width = mask.shape
    count = 0
    for row in range(height):
        line = mask[row]
        count += line[0]
        for col in range(width - 1):
            count += line[at(col + 1)] > line[at(col)]
    edges = np.empty(2 * count + 1, np.int32)
    found = 0
    for row in range(height):
        line, before = mask[row], 0
        for col in range(width):  # Always write, and keep it only at an edge: no branch to miss.
            edges[at(found)] = row * (width + 1) + col
            found += signed(line[at(col)]) ^ before
            before = signed(line[at(col)])
        edges[at(found)] = row * (width + 1) + width
        found += before
    return edges[:-1].reshape(count, 2)


@helper
def _root(parent: Numbers, run: int) -> int:
    while parent[at(run)] != run:
        parent[at(run)] = parent[at(parent[at(run)])]
        run = signed(parent[at(run)])
    return run


@kernel
def join_runs(runs: Numbers, stride: int, reach: int) -> tuple[Numbers, Numbers]:
    """The piece of each run, by union-find, and each piece's box, area and number of runs.

    With a `reach` of 1, runs that meet at a corner are joined too.
    """
    parent = np.arange(len(runs), dtype=np.int32)
    count, first = len(runs), 0
    for run in range(len(runs)):
        begin, stop = runs[run, 0] - stride - reach, runs[run, 1] - stride + reach
        while runs[at(first), 1] <= begin:
            first += 1
        above, own = first, run
        while runs[at(above), 0] < stop:
            other = _root(parent, above)
            count -= other != own
            parent[at(max(own, other))] = min(own, other)
            own = min(own, other)
            above += 1

    facts = np.zeros((count, 6), np.int32)
    count = row = 0
    for run in range(len(runs)):  # A parent comes before its child, so it has its label already.
        while runs[run, 0] >= (row + 1) * stride:
            row += 1
        left, right = runs[run, 0] - row * stride, runs[run, 1] - row * stride
        if parent[run] == run:
            parent[run] = count
            facts[count, TOP], facts[count, LEFT] = row, left
            count += 1
        else:
            parent[run] = parent[at(parent[run])]
        piece = at(parent[run])
        facts[piece, LEFT] = min(facts[piece, LEFT], left)
        facts[piece, RIGHT] = max(facts[piece, RIGHT], right)
        facts[piece, BOTTOM] = row + 1
        facts[piece, AREA] += right - left
        facts[piece, RUNS] += 1
    return parent, facts


@kernel
def paint_runs(runs: Numbers, height: int, width: int) -> NDArray[np.bool_]:
    """The mask that has these runs."""
    mask = np.zeros(height * width, np.bool_)
    row = 0
    for run in range(len(runs)):
        while runs[run, 0] >= (row + 1) * (width + 1):
            row += 1
        mask[runs[run, 0] - row : runs[run, 1] - row] = True
    return mask.reshape(height, width)
