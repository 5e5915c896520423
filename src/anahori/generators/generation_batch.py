"""Running a generator for one seed or for many at once."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.generate.batching import batched
from ..kernels.generate.cells import PART_OFFSETS, ROCK, paint
from ..kernels.generate.dead_ends import braid
from ..kernels.grid import OPEN, Grid, positions_of, unbordered
from ..kernels.runtime.event_log import FLAG_BITS, events, new_log
from ..kernels.runtime.interrupt import run_interruptible
from ..model.arrays import frozen
from ..model.maze import Construction
from .kernel_arguments import Arguments, fixed_point
from .spec import MazeSpec
from .widening import source_lines, stretch


class GenerationBatch:
    """One maze for each seed, dug and braided. `ends.place_ends` adds the starts and the goals.

    `grids` holds a bordered grid of tiles for each maze, and `rngs` its random state. A method
    that digs cells leaves them in `cell_grids`. `trace` is for a batch of one maze.
    """

    def __init__(self, spec: MazeSpec, seeds: NDArray[np.uint64], trace: bool = False) -> None:
        shape = spec.shape
        self.spec, self.stride, self.cell_stride = spec, shape.width + 2, shape.cells[1] + 2
        flips_per_tile = 3 + spec.options.get("smoothing", 0)
        self.log = new_log(shape.height * shape.width, flips_per_tile) if trace else None
        self.rngs = seeds.copy()
        self.grids = np.zeros((len(seeds), (shape.height + 2) * self.stride), np.uint8)
        if spec.algorithm.on_cells:
            self.cell_grids = self._dig_cells()
        else:
            unbordered(self.grids, self.stride)[:, 1:-1, 1:-1] = ROCK
            self._run("Digging", spec.algorithm.kernel, self.grids, self.stride, spec.arguments)

    def floors(self) -> NDArray[np.bool_]:
        """The floor of each maze, as (mazes, height, width)."""
        return unbordered((self.grids & OPEN).view(np.bool_), self.stride)

    def tiles_of_cells(self, cells: NDArray[Any] | int) -> Any:
        """The index in `grids` of the middle tile of each cell of `cell_grids`."""
        return 2 * (cells + cells // self.cell_stride * (self.stride - self.cell_stride))

    def construction(self) -> Construction | None:
        """The trace, if one was asked for."""
        if self.log is None:
            return None
        tiles, _ = events(self.log)
        # Undo the flips to find how it began: solid, or open for division, or noise for cellular.
        initial = self.grids[0] & OPEN
        np.bitwise_xor.at(initial, tiles, np.uint8(OPEN))
        return Construction(
            frozen(unbordered(initial, self.stride) == OPEN),
            frozen(positions_of(tiles, self.stride)),
        )

    def _dig_cells(self) -> Grid:
        """Dig grids of cells, paint them onto the grids of tiles, and return them."""
        spec, stride, mask = self.spec, self.cell_stride, self.spec.shape.mask
        cells = np.zeros((len(self.grids), (spec.shape.cells[0] + 2) * stride), np.uint8)
        unbordered(cells, stride)[:] = ROCK if mask is None else mask * np.uint8(ROCK)
        self._run("Digging", spec.algorithm.kernel, cells, stride, spec.arguments)
        if spec.options.get("braid"):
            self._run("Braiding", braid, cells, stride, (fixed_point(spec.options["braid"]),))
        run_interruptible("Painting", cells.size, paint, cells, stride, self.grids, self.stride)
        if self.log is not None:  # The kernels logged parts of cells, and a trace holds tiles.
            logged, parts = events(self.log)
            tiles = self.tiles_of_cells(logged) + (np.array(PART_OFFSETS) @ (self.stride, 1))[parts]
            self.log[1 : len(tiles) + 1] = tiles << FLAG_BITS
        if spec.shape.corridor_width > 1 or "start" in spec.options:
            stretch(self.grids, self.stride, self.log, *source_lines(spec.shape, spec.options))
        return cells

    def _run(
        self, task: str, kernel: Callable[..., None], grids: Grid, stride: int, extra: Arguments
    ) -> None:
        arguments = grids, stride, self.rngs, self.log, extra
        run_interruptible(
            task, grids.size, batched(kernel), *arguments, weight=self.spec.algorithm.effort
        )
