"""Validated settings for a `CellMaze`: the method, the grid and every option."""

import operator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from ..catalog.entry import look_up
from ..catalog.generators import GENERATORS, Generator
from ..catalog.grids import GRIDS
from ..grids import checked_tiling, tiling_named
from ..model.errors import MazeError
from ..model.maze import Floor
from ..model.tiling import GridPlan
from .masks import as_rows, load_mask, natural_cells, stretch
from .spec import MazeSpec, checked_options, make_spec, recorded_options, refuse_range


@dataclass(frozen=True)
class CellSpec:
    """Everything that decides a `CellMaze`, except the seed."""

    generator: Generator
    plan: GridPlan
    options: dict[str, Any]
    """As plain data. With the method and `plan.cells`, it gives this spec again."""
    place_shape: tuple[int]
    """The `shape` of the maze. A mask may leave fewer cells."""


def plain_spec(
    method: str, *, grid: str = "square", layers: int = 1, wrap: bool = False, **given: Any
) -> MazeSpec | CellSpec:
    """Check the arguments of `generate`. One layer of squares without a wrap is made of tiles."""
    kind = tiling_named(grid)
    if grid == "square" and (layers, wrap) == (1, False):
        return make_spec(method, **given)
    generator = look_up(GENERATORS, method)
    if not generator.any_grid:
        fitting = ", ".join(name for name, entry in GENERATORS.items() if entry.any_grid)
        raise MazeError(
            "{} works only on one layer of squares without `wrap`; use {}", method, fitting
        )
    sizes = [given.pop(name, None) for name in ("size", "height", "width")]
    if any(size is not None for size in sizes):
        raise MazeError("only a plain square maze has a size in tiles; give `cells`")
    cells = _numbers(given.pop("cells", None))
    options = checked_options(generator, given)
    source = options.pop("mask")
    mask = None if source is None else load_mask(source)
    if mask is None or kind.dimensions == len(cells):
        cells = cells or GRIDS[grid].default_cells
        cells *= kind.dimensions if len(cells) == 1 else 1
    elif kind.dimensions == 1:
        cells = cells or (-(-max(natural_cells(source, mask)) // 2),)
    elif len(cells) == 1 or (not cells and natural_cells(source, mask) != mask.shape):
        cells = _in_proportion(mask, max(cells or natural_cells(source, mask)), kind.aspect)
    else:
        cells = cells or mask.shape
    tiling = checked_tiling(GridPlan(grid, cells, layers, wrap))
    plan = tiling.plan
    if plan.wrap and options["ends"] == "border":
        raise MazeError("with `wrap` a maze has no border; choose other `ends`")
    if mask is not None:
        mask = stretch(mask, tiling.span, keep_proportions=kind.dimensions == 1)
        plan, options["mask"] = replace(plan, mask=mask), as_rows(mask)
    options.update(grid=grid, layers=plan.layers, wrap=plan.wrap)
    return CellSpec(
        generator, plan, recorded_options(generator, options), (tiling.count * plan.layers,)
    )


def _numbers(cells: Any) -> tuple[int, ...]:
    refuse_range(cells, "cells")
    try:
        return (
            ()
            if cells is None
            else tuple(map(operator.index, cells if np.ndim(cells) else [cells]))
        )
    except (TypeError, ValueError):
        raise MazeError("`cells` must be in whole numbers, not {!r}", cells) from None


def _in_proportion(mask: Floor, most: int, aspect: Fraction) -> tuple[int, int]:
    """The rows and columns, `most` at most, on which `mask` keeps its proportions."""
    rows, cols = mask.shape[0] / aspect, mask.shape[1]
    return max(1, most * rows // max(rows, cols)), max(min(2, most), most * cols // max(rows, cols))
