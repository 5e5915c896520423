"""Boxes in a picture: one as two slices, many as rows of top, left, bottom and right."""

import numpy as np
from numpy.typing import NDArray

from ..model.maze import Position
from .bitmaps import Mask

Box = tuple[slice, slice]
Boxes = NDArray[np.int32]


def box_of(boxes: Boxes, margin: int = 0) -> Box:
    """The box around all of `boxes`."""
    top, left = (boxes[:, :2].min(axis=0) - margin).tolist()
    bottom, right = (boxes[:, 2:].max(axis=0) + margin).tolist()
    return slice(top, bottom), slice(left, right)


def middle_of(box: Box) -> Position:
    rows, cols = box
    return (rows.start + rows.stop) // 2, (cols.start + cols.stop) // 2


def square(middle: Position, radius: int) -> Box:
    rows, cols = (slice(max(0, place - radius), place + radius + 1) for place in middle)
    return rows, cols


def enlarged(mask: Mask, factor: int, shape: tuple[int, ...]) -> Mask:
    """`mask` with a block of `factor`² for each pixel, cut to `shape`."""
    return mask.repeat(factor, axis=1).repeat(factor, axis=0)[: shape[0], : shape[1]]


def overlap(boxes: Boxes, box: Box) -> Mask:
    (top, left, bottom, right), (rows, cols) = boxes.T, box
    meets: Mask = (
        (top < rows.stop) & (left < cols.stop) & (bottom > rows.start) & (right > cols.start)
    )
    return meets


def within(boxes: Boxes, box: Box) -> Mask:
    (top, left, bottom, right), (rows, cols) = boxes.T, box
    fits: Mask = (
        (top >= rows.start) & (left >= cols.start) & (bottom <= rows.stop) & (right <= cols.stop)
    )
    return fits


def touching_edge(boxes: Boxes, shape: tuple[int, ...]) -> Mask:
    return ~within(boxes, (slice(1, shape[0] - 1), slice(1, shape[1] - 1)))
