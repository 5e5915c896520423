"""A `CellMaze` as the JSON data that our .json and PNG files hold. docs/grids.md describes it."""

from itertools import chain
from typing import Any

import numpy as np

from ..model.cell_grid import CellGrid
from ..model.cell_maze import MAX_CELLS, CellMaze
from ..model.errors import AboutKeys, MazeError
from ..model.records import origin_from, origin_record
from ..model.tiling import GridPlan
from . import build_grid


def cell_record(maze: CellMaze) -> dict[str, Any]:
    """All of `maze` but the trace of its construction."""
    plan = maze.grid.plan
    mask = None if plan.mask is None else np.where(plan.mask, b"#", b".")
    return {
        "grid": plan.name,
        "cells": plan.cells,
        "layers": plan.layers,
        "wrap": plan.wrap,
        "grid_seed": plan.seed,
        "start": maze.start,
        "goals": maze.goals,
        "openings": maze.openings,
        "origin": origin_record(maze.origin),
        "mask": None if mask is None else [row.tobytes().decode() for row in mask],
        "passages": maze.passages.tolist(),
        **({} if maze.costs is None else {"costs": maze.costs.tolist()}),
    }


def cell_maze_from(record: dict[str, Any], limit: int = MAX_CELLS) -> CellMaze:
    """The maze of `record`, with `limit` cells at most.

    A missing or mistyped part may raise KeyError, TypeError, ValueError or AttributeError.
    """
    plan = GridPlan(
        record["grid"],
        tuple(record["cells"]),
        record.get("layers", 1),
        record.get("wrap", False),
        _mask(record.get("mask")),
        record.get("grid_seed", 0),
    )
    try:
        grid = build_grid(plan, min(limit, MAX_CELLS))
    except MazeError as error:  # Here they are keys of the file, not options.
        raise MazeError(AboutKeys("{}", error.message)) from None
    return CellMaze(
        grid,
        _open_edges(grid, record["passages"]),
        start=record.get("start"),
        goals=record.get("goals", ()),
        openings=record.get("openings", ()),
        origin=origin_from(record.get("origin")),
        costs=record.get("costs"),
    )


def _mask(rows: Any) -> Any:
    if rows is None:
        return None
    if not rows or any(len(row) != len(rows[0]) or row.strip("#.") for row in rows):
        raise MazeError('"mask" must be rows of one length, with the symbols # and .')
    return np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1) == ord("#")


def _open_edges(grid: CellGrid, passages: Any) -> Any:
    cells = list(chain.from_iterable(passages))
    if not (
        isinstance(passages, list)
        and set(map(len, passages)) <= {2}
        and set(map(type, cells)) <= {int}
        and 0 <= min(cells, default=0) <= max(cells, default=0) < grid.count
    ):
        raise MazeError('"passages" must be pairs of cells\' numbers, from 0 to {}', grid.count - 1)
    pairs = np.array(cells, np.int32).reshape(-1, 2)
    edges = grid.edges_between(*pairs.T)
    if (edges < 0).any():
        one, other = pairs[edges.argmin()]
        raise MazeError("cells {} and {} are not adjacent; remove their passage", one, other)
    is_open = np.zeros(len(grid.edges), np.bool_)
    is_open[edges] = True
    return is_open
