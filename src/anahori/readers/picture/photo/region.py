"""Where a maze is in a photo, and how it is drawn."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....images.bitmaps import Mask, dilated
from ..hulls import filled

_MARGIN = 4  # In corridors.


class MazeRegion(NamedTuple):
    """All lengths are in pixels."""

    hull: NDArray[np.float64]
    """The corners of the maze's convex hull, as (x, y)."""
    corridor: float
    wall: float
    """The usual thickness of a wall."""
    thickest: float
    is_dark: bool
    """Whether the walls are darker than the paper."""

    @property
    def margin(self) -> int:
        """How far from the maze its doorsteps and marks may be."""
        return round(_MARGIN * self.corridor + self.thickest)

    def moved(self, scale: float, corner: tuple[int, int]) -> "MazeRegion":
        """The region in the picture cropped at `corner`, an (x, y), and then scaled."""
        hull = (self.hull + 0.5 - corner) * scale - 0.5
        corridor, wall, thickest = scale * self.corridor, scale * self.wall, scale * self.thickest
        return MazeRegion(hull, corridor, wall, thickest, self.is_dark)

    def area(self, shape: tuple[int, ...], reach: int = 0) -> Mask:
        """The pixels within `reach` of the hull."""
        return dilated(filled(self.hull, shape), reach)
