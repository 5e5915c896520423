"""A grid of cells: a tiling, cut to its mask and stacked in layers."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import frozen
from .errors import MazeError
from .geometry import Geometry, Outlines, lay_out
from .tiling import NO_SIDE, OUTSIDE, Cells, Points, Tiling

Edges = NDArray[np.int32]
"""(n, 2): pairs of cell numbers."""


class CellGrid:
    """Numbered cells and the pairs that are adjacent. Each layer is numbered like the first.

    Attributes:
        plan: The name, size, layers, wrap and mask that make the grid.
        count: The number of cells.
        layer_size: The number of cells in one layer.
        edges: (n, 2): the adjacent cells, the lower number first. The pairs in each layer come
            first, and from `first_stair` on, each cell with the one above it.
    """

    def __init__(self, tiling: Tiling) -> None:
        self.tiling, self.plan = tiling, tiling.plan
        table = tiling.neighbours()
        self._kept = self._kept_cells(table)
        table = self._renumbered(table[self._kept])
        size = self.layer_size = len(table)
        self.count = size * self.plan.layers
        sides = np.flatnonzero(table > np.arange(size, dtype=np.int32)[:, None])
        within = len(sides)
        self.first_stair = within * self.plan.layers
        edges = np.empty((self.first_stair + self.count - size, 2), np.int32)
        layers = edges[: self.first_stair].reshape(self.plan.layers, within, 2)
        layers[:, :, 1] = table.take(sides)
        layers[:, :, 0] = np.floor_divide(sides, table.shape[1], out=sides)
        layers[1:] += size * np.arange(1, self.plan.layers, dtype=np.int32)[:, None, None]
        edges[self.first_stair :] = np.arange(self.count - size)[:, None] + (0, size)
        self.edges: Edges = frozen(edges)

    def _kept_cells(self, table: Cells) -> slice | NDArray[np.intp]:
        if self.plan.mask is None:
            return slice(None)
        inside = self.plan.mask[self.tiling.mask_positions()]
        # A cell that touches the rest only at a corner would be a speck beside the maze.
        joined = inside & (inside[table] & (table >= 0)).any(axis=1)
        if not inside.any():
            raise MazeError("the mask covers no cell of the grid; use more cells")
        return np.flatnonzero(joined if joined.any() else inside)

    def _renumbered(self, cells: Cells) -> Cells:
        """The tiling's cells by their numbers in the grid. Those masked out are `OUTSIDE`."""
        if isinstance(self._kept, slice):
            return cells
        numbers = np.full(self.tiling.count + 2, OUTSIDE, np.int32)
        numbers[self._kept], numbers[NO_SIDE] = np.arange(len(self._kept)), NO_SIDE
        return numbers[cells]

    @cached_property
    def centres(self) -> Points:
        """(cells, 2): x and y within the cell's own layer."""
        return frozen(np.tile(self.tiling.centres()[self._kept], (self.plan.layers, 1)))

    @cached_property
    def layer(self) -> NDArray[np.int32]:
        return frozen(np.arange(self.count, dtype=np.int32) // np.int32(self.layer_size))

    def mask_positions(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The row and the column of the tiling's `span` for each cell of one layer."""
        rows, cols = self.tiling.mask_positions()
        return rows[self._kept], cols[self._kept]

    def on_rim(self) -> NDArray[np.bool_]:
        """Which cells of one layer have a side with no cell beyond it."""
        table = self._renumbered(self.tiling.neighbours()[self._kept])
        return np.asarray((table == OUTSIDE).any(axis=1))

    def required(self) -> NDArray[np.intp]:
        """The edges that every generator opens, such as a weave's crossings."""
        pairs = self._renumbered(self.tiling.required())
        stacked = pairs + self.layer_size * np.arange(self.plan.layers)[:, None, None]
        return self.edges_between(*stacked.reshape(-1, 2).T)

    def edges_between(self, ones: NDArray[Any], others: NDArray[Any]) -> NDArray[np.intp]:
        """The index in `edges` of each pair of this grid's cells, or -1 if not adjacent."""
        if len(ones) == 0 or len(self.edges) == 0:
            return np.full(len(ones), -1)
        keys, order = self._sorted_keys
        wanted = self._keys(np.minimum(ones, others), np.maximum(ones, others))
        found = keys.searchsorted(wanted).clip(max=len(keys) - 1)
        return np.where(keys[found] == wanted, order[found], -1)

    def _keys(self, lower: NDArray[Any], higher: NDArray[Any]) -> NDArray[np.int64]:
        return lower.astype(np.int64) * self.count + higher.astype(np.int64)

    @cached_property
    def _sorted_keys(self) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
        keys = self._keys(*self.edges.T)
        order = keys.argsort(kind="stable")
        return keys[order], order

    @cached_property
    def geometry(self) -> Geometry:
        """The outlines and the ways between them, with the layers side by side."""
        return self.laid_out(aspect=2.5)

    def laid_out(self, aspect: float) -> Geometry:
        """The geometry, with its layers arranged for a frame `aspect` times as wide as high."""
        tiling, kept = self.tiling, self._kept
        table = self._renumbered(tiling.neighbours()[kept])
        is_side, arcs = table != NO_SIDE, tiling.arcs()
        cells, beyond = np.nonzero(is_side)[0], table[is_side]
        outlines = Outlines(
            centres=self.centres[: self.layer_size],
            cells=cells,
            corners=tiling.corners()[kept][is_side],
            edges=np.where(beyond < 0, OUTSIDE, self.edges_between(cells, beyond.clip(0))),
            arcs=None if arcs is None else arcs[kept][is_side],
            inset=tiling.inset,
        )
        return lay_out(outlines, self.plan.layers, aspect)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CellGrid):
            return NotImplemented
        return self is other or (
            self._identity == other._identity
            and np.array_equal(self.edges, other.edges)
            and np.array_equal(self.centres, other.centres)
        )

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.plan.name, self.plan.cells, self.plan.layers, self.plan.wrap

    def __reduce__(self) -> tuple[Any, ...]:
        return CellGrid, (self.tiling,)

    def __str__(self) -> str:
        plan = self.plan
        size = "×".join(map(str, plan.cells)) + " rings" * (len(plan.cells) == 1)
        layers = f", {plan.layers} layers" * (plan.layers > 1)
        return f"{plan.name} {size}{layers}{', wrapped' * plan.wrap}"

    def __repr__(self) -> str:
        return f"CellGrid({self})"
