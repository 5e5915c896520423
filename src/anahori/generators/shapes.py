"""`shape`: the cells that lie within a built-in shape."""

from fractions import Fraction
from numbers import Integral
from typing import Any

import numpy as np

from ..catalog.generators import SHAPE
from ..grids import build_grid, checked_tiling, tiling_named
from ..images.icons import icon_extent, silhouette
from ..model.errors import MazeError
from ..model.maze import Floor
from ..model.tiling import GridPlan
from .bridges import pieces_of

_USUAL_CELLS = 24
_FEWEST_CELLS = 6
_AROUND = np.array([(0, 0), (-3, 0), (3, 0), (0, -3), (0, 3), (-2, -2), (-2, 2), (2, -2), (2, 2)])
"""Points about a cell's centre, in twelfths of a cell. With all inside, a pencil can pass."""


def fitted_cells(name: str, grid: str, longer: Any = None) -> tuple[int, ...]:
    """The `cells` that the shape fills, with `longer` of them along its longer side."""
    kind = tiling_named(grid)
    if kind.dimensions == 1:
        return (_USUAL_CELLS // 2 if longer is None else longer,)
    longer = _USUAL_CELLS if longer is None else longer
    cols, height = icon_extent(SHAPE.checked(name))
    rows = height / kind.aspect
    scale = Fraction(longer) / max(rows, Fraction(cols))
    return max(1, round(scale * rows)), max(2, round(scale * cols))


def shape_mask(name: str, grid: str, cells: Any) -> Floor:
    """The cells within the shape, in one piece. The shape keeps its proportions."""
    cells = fitted_cells(name, grid, cells) if isinstance(cells, Integral) else tuple(cells)
    # A weave's crossings come after its mask.
    plan = GridPlan("square" if grid == "weave" else grid, cells)
    tiling = checked_tiling(plan)
    ink = silhouette(SHAPE.checked(name), tiling.span, tiling.aspect)
    mask = np.ones(tiling.span, np.bool_)
    for offsets in _AROUND:
        rows, cols = (
            (12 * np.arange(count) + 6 + offset) * extent // (12 * count)
            for count, extent, offset in zip(tiling.span, ink.shape, offsets, strict=True)
        )
        mask &= ink[np.ix_(rows, cols)]
    if mask[tiling.mask_positions()].any():
        built = build_grid(GridPlan(plan.name, cells, mask=mask.copy()))
        pieces = pieces_of(built, np.ones(built.count, np.bool_))
        largest = pieces == np.bincount(pieces).argmax()
        mask[:] = False
        mask[tuple(part[largest] for part in built.mask_positions())] = True
        if largest.sum() >= _FEWEST_CELLS:
            return mask
    raise MazeError("`shape={!r}` holds no maze at this size; use more cells", name)
