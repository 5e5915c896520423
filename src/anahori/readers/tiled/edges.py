"""Shapes as straight edges, and the tiles that they block."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model.errors import MazeError
from ...model.maze import Floor

Points = NDArray[np.float64]
Integers = NDArray[np.int64]

INSET = 1 / 16 + 1e-9
"""A shape must reach farther than this into a tile to block it, as few are drawn to the pixel."""
_MOST_WORK = 5_000_000


class Edges(NamedTuple):
    ends: Points
    """The two points of each."""
    polygon: Integers
    """The polygon that each belongs to, counted from 1, or 0 in an open line."""

    @classmethod
    def through(cls, points: Points, *, is_closed: bool) -> "Edges":
        points = np.concatenate([points, points[:1] if is_closed else points[-1:]])
        ends = np.stack([points[:-1], points[1:]], axis=1)
        return cls(ends, np.full(len(ends), int(is_closed)))

    @classmethod
    def joined(cls, parts: list["Edges"]) -> "Edges":
        polygons, count = [np.zeros(0, np.int64)], 0
        for part in parts:
            polygons.append(np.where(part.polygon, part.polygon + count, 0))
            count += len(part.polygon)
        ends = np.concatenate([np.zeros((0, 2, 2)), *(part.ends for part in parts)])
        return cls(ends, np.concatenate(polygons))

    def repeated(self, shifts: Points) -> "Edges":
        """A copy at each of `shifts`."""
        firsts = np.arange(len(shifts))[:, None] * len(self.polygon)
        polygon = np.where(self.polygon, self.polygon + firsts, 0).ravel()
        return Edges((self.ends + shifts[:, None, None]).reshape(-1, 2, 2), polygon)

    @property
    def area(self) -> float:
        """The sum of its polygons' areas."""
        return float(abs(np.bincount(self.polygon, np.linalg.det(self.ends))[1:]).sum() / 2)


def check_work(amount: float) -> None:
    """Refuse shapes whose edges, and the tiles along those, come to `amount`."""
    if amount > _MOST_WORK:
        raise MazeError(
            "the map's shapes are past the limit of {:,} edges and tiles along them; "
            "draw its walls as tiles",
            _MOST_WORK,
        )


def add_walls(edges: Edges, middles: Points, walls: Floor) -> None:
    """Add to `walls` the tiles that shapes reach into, so that no step crosses an edge.

    Points are (row, col), in tiles. `middles` holds the middle of each edge's shape.
    """
    ends, height = edges.ends, len(walls)
    check_work(len(ends) + np.ptp(ends.clip(0, walls.shape), axis=1).sum())

    # Along the edges: in each row, what an edge spans of the tiles' inner squares.
    top, bottom = np.sort(ends[:, :, 0]).T
    edge, row = _rows(np.ceil(top - 1 + INSET), np.floor(bottom - INSET), height)
    cols = np.sort(_cols_at(ends[edge], row[:, None] + np.array([INSET, 1 - INSET])))
    _fill(walls, row, np.ceil(cols[:, 0] - 1 + INSET), np.floor(cols[:, 1] - INSET))

    # Inside: the centres between an odd crossing of a polygon and the next.
    edge, row, col = _crossings(ends, height)
    order = np.lexsort((col, row, edges.polygon[edge]))[np.sum(edges.polygon[edge] == 0) :]
    first, last = col[order].reshape(-1, 2).T
    _fill(walls, row[order[::2]], np.ceil(first - 0.5), np.floor(last - 0.5))

    # A thin wall may run between two tiles and reach into neither.
    across = _cut_steps(ends, middles, walls)
    walls.T[_cut_steps(ends[:, :, ::-1], middles[:, ::-1], walls.T)] = True
    walls[across] = True


def _cut_steps(ends: Points, middles: Points, walls: Floor) -> tuple[Integers, Integers]:
    """The tile in which an edge crosses an open step along a row."""
    edge, row, col = _crossings(ends, len(walls))
    # A sliver counts where its middle is, and an edge on a grid line on its shape's inner side.
    middle = middles[edge, 1]
    col = np.where(abs(middle - col) < INSET, middle + 1e-6, col + np.sign(middle - col) * 1e-6)
    is_between = (col > 0.5) & (col < walls.shape[1] - 0.5)
    row, col = row[is_between], col[is_between]
    left = (col - 0.5).astype(np.int64)
    is_open = ~(walls[row, left] | walls[row, left + 1])
    return row[is_open], col[is_open].astype(np.int64)


def _crossings(ends: Points, height: int) -> tuple[Integers, Integers, Points]:
    """The edge, row and column wherever an edge crosses the line through a row's centres."""
    top, bottom = np.sort(ends[:, :, 0]).T
    edge, row = _rows(np.ceil(top - 0.5), np.ceil(bottom - 0.5) - 1, height)
    return edge, row, _cols_at(ends[edge], row[:, None] + 0.5)[:, 0]


def _rows(first: Points, last: Points, height: int) -> tuple[Integers, Integers]:
    """Each row of the map from `first` to `last`, with the index of its range."""
    first = first.clip(0)
    counts = (last.clip(None, height - 1) - first + 1).clip(0).astype(np.int64)
    index = np.repeat(np.arange(len(counts)), counts)
    return index, np.arange(len(index)) + (first - counts.cumsum() + counts).astype(np.int64)[index]


def _cols_at(ends: Points, rows: Any) -> Points:
    """The column of each edge at `rows`, or of its nearer end. A level edge gives its ends."""
    (row, col), (down, right) = ends[:, 0].T[..., None], (ends[:, 1] - ends[:, 0]).T[..., None]
    with np.errstate(divide="ignore", invalid="ignore"):
        cols: Points = col + right * np.nan_to_num((rows - row) / down).clip(0, 1)
    return cols


def _fill(walls: Floor, rows: Integers, first: Points, last: Points) -> None:
    begins, stops = (cols.clip(0).astype(np.int64) for cols in (first, last + 1))
    for row, begin, stop in zip(rows, begins, stops, strict=True):
        walls[row, begin:stop] = True
