"""Corridor mazes as token ids: the adjacency list, the origin, the target and the path."""

import numpy as np
from numpy.typing import NDArray

from ..generate.splitmix64 import Rng, below
from ..runtime.intrinsics import unsigned
from ..runtime.jit import helper, kernel

Ids = NDArray[np.int64]
Sizes = NDArray[np.int32]
"""The height and width of each maze in tiles, without its padding."""

ADJLIST_START, ADJLIST_END, TARGET_START, TARGET_END, ORIGIN_START, ORIGIN_END = range(6)
PATH_START, PATH_END, CONNECTOR, ENDLINE, PADDING = range(6, 11)
"""The ids of the marks. Those of the cells come after them."""


@kernel
def list_edges(floors: NDArray[np.bool_], sizes: Sizes, cell_ids: Ids) -> tuple[Ids, Ids]:
    """For each maze its passages in reading order, each as two ids in one, and their count."""
    edges = np.empty((len(floors), 2 * cell_ids.size), np.int64)
    counts = np.empty(len(floors), np.int64)
    for index in range(len(floors)):
        floor, found, count = floors[index], edges[index], 0
        rows, cols = _cell_shape(sizes, index, cell_ids)
        for row in range(rows):
            for col in range(cols):
                for down, right in (0, 1), (1, 0):
                    if row + down < rows and col + right < cols:
                        beyond = cell_ids[unsigned(row + down), unsigned(col + right)]
                        found[unsigned(count)] = cell_ids[row, col] << 32 | beyond
                        count += _is_passage(floor, 2 * row + 1, 2 * col + 1, down, right)
        counts[index] = count
    return edges, counts


@helper
def _cell_shape(sizes: Sizes, index: int, cell_ids: Ids) -> tuple[int, int]:
    rows, cols = cell_ids.shape
    return min(rows, (sizes[index, 0] - 1) // 2), min(cols, (sizes[index, 1] - 1) // 2)


@helper
def _is_passage(floor: NDArray[np.bool_], row: int, col: int, down: int, right: int) -> int:
    """Both cells count too, as an entrance in a mask's outline leads to no cell."""
    is_open = 1
    for step in range(3):
        is_open &= floor[unsigned(row + step * down), unsigned(col + step * right)]
    return is_open


@kernel
def shuffle_edges(edges: Ids, counts: Ids, rngs: Rng) -> None:
    """Fisher-Yates on each maze's edges. The spare bit of each draw swaps an edge's two cells."""
    for index in range(len(edges)):
        found, rng = edges[index], rngs[index : index + 1]
        for last in range(counts[index]):
            draw, edge = below(rng, 2 * last + 2), found[last]
            swapped = edge >> 32 | (edge & 0xFFFFFFFF) << 32
            found[last] = found[unsigned(draw >> 1)]
            found[unsigned(draw >> 1)] = swapped if draw & 1 else edge


@kernel
def list_path_cells(
    tiles: NDArray[np.int32], lengths: Ids, sizes: Sizes, cell_ids: Ids
) -> tuple[Ids, Ids]:
    """The ids of the cells on some paths of tiles, one path after another, and each one's count."""
    cells, counts = np.empty(len(tiles), np.int64), np.empty(len(lengths), np.int64)
    first = used = 0
    for index in range(len(lengths)):
        before, (rows, cols) = used, _cell_shape(sizes, index, cell_ids)
        for step in range(first, first + lengths[index]):
            row, col = tiles[unsigned(step), 0], tiles[unsigned(step), 1]
            is_inside = 0 <= row < 2 * rows and 0 <= col < 2 * cols
            if row & col & 1 and is_inside:
                cells[unsigned(used)] = cell_ids[unsigned(row >> 1), unsigned(col >> 1)]
                used += 1
        counts[index], first = used - before, first + lengths[index]
    return cells[:used], counts


@kernel
def write_tokens(
    tokens: Ids, edges: Ids, edge_counts: Ids, cells: Ids, cell_counts: Ids, has_solution: bool
) -> None:
    """Fill each row of `tokens`. Without the solution, padding follows `PATH_START`."""
    first = 0
    for index in range(len(tokens)):
        line, path = tokens[index], cells[first : first + cell_counts[index]]
        line[0], used, first = ADJLIST_START, 1, first + len(path)
        for edge in edges[index, : edge_counts[index]]:
            line[unsigned(used)], line[unsigned(used + 1)] = edge >> 32, CONNECTOR
            line[unsigned(used + 2)], line[unsigned(used + 3)] = edge & 0xFFFFFFFF, ENDLINE
            used += 4
        origin = ADJLIST_END, ORIGIN_START, path[0], ORIGIN_END
        target = TARGET_START, path[-1], TARGET_END, PATH_START
        for place in range(4):
            line[used + place], line[used + 4 + place] = origin[place], target[place]
        used += 8
        if has_solution:
            for step in range(len(path)):
                line[unsigned(used + step)] = path[step]
            line[used + len(path)] = PATH_END
            used += len(path) + 1
        line[used:] = PADDING
