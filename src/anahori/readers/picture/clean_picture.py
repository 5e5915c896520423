"""The part of a picture that is read, in even light, and the way back to the picture's pixels."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...images.bitmaps import Mask
from ...images.boxes import enlarged
from ...model.maze import Position
from .threshold import Threshold


class PhotoMasks(NamedTuple):
    maze: Mask
    """The part that the maze covers."""
    hidden: Mask
    """Where glare or an object may hide walls."""
    glare: Mask
    """The glare alone, also outside the maze."""
    shadow_edges: Mask
    """Where the light changes by more than a wall's contrast, so one along there may not show."""


class CleanPicture(NamedTuple):
    """A drawing as it is, or the part of a photo that shows the maze, with its light evened."""

    image: Image.Image
    threshold: Threshold
    corner: Position = (0, 0)
    """Where it begins in the original."""
    factor: int = 1
    """One of its pixels is so many of the original's, each way."""
    photo: PhotoMasks | None = None
    is_negative: bool = False
    """Whether light and dark were swapped, as they are in a photo of light walls."""
    is_artwork: bool = False
    """Whether it is the brightness of colours, between which JPEG leaves dark seams."""

    def to_original(self, points: NDArray[Any]) -> NDArray[np.float64]:
        return np.asarray((points + 0.5) * self.factor - 0.5 + self.corner, np.float64)

    def pixel(self, position: Position) -> Position:
        """The first of the original's pixels at `position`."""
        row, col = np.add(np.multiply(position, self.factor), self.corner).tolist()
        return row, col

    def spread(self, mask: Mask, shape: tuple[int, int]) -> Mask:
        """`mask` at its place in an original of `shape`."""
        if mask.shape == shape:
            return mask
        whole = np.zeros(shape, np.bool_)
        (top, left), (height, width) = self.corner, np.multiply(mask.shape, self.factor)
        part = whole[top : top + height, left : left + width]
        if mask.any():
            part[...] = enlarged(mask, self.factor, part.shape)
        return whole
