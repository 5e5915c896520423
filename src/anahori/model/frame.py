"""Where a robot's map lies in the world."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import MazeError, whole_number

_FARTHEST = 1e15
"""Past this many tiles, a float no longer tells one from the next."""


@dataclass(frozen=True)
class Frame:
    """Converts between tiles and metres, as ROS's map_server does.

    >>> frame = Frame(resolution=0.5, origin=(-1, 2, 0), height=9)
    >>> frame.to_metres((3, 3)).tolist()
    [0.75, 4.75]
    >>> frame.to_tile((0.75, 4.75))
    (3, 3)
    """

    resolution: float
    """The side of a tile, in metres."""
    origin: tuple[float, float, float]
    """The x, y and yaw of the map's bottom left corner. Yaw is anticlockwise, in radians."""
    height: int
    """The rows of the map. They count downward, and y upward."""

    def __post_init__(self) -> None:
        resolution, origin = _finite(self.resolution), _finite(self.origin)
        if resolution is None or resolution.shape or resolution <= 0:
            raise MazeError(
                "a map's resolution must be metres above 0, not {!r:.60}", self.resolution
            )
        if origin is None or origin.shape != (3,):
            raise MazeError("a map's origin must be [x, y, yaw], not {!r:.60}", self.origin)
        height = whole_number(self.height, "height", 1, 2**31)
        vars(self).update(
            resolution=float(resolution), origin=tuple(origin.tolist()), height=height
        )

    def to_metres(self, tiles: ArrayLike) -> NDArray[np.float64]:
        """The (x, y) of the centre of a tile, or of each in an (n, 2) array."""
        rows, cols = _pairs(tiles, "(row, col)").T
        local = np.stack([cols + 0.5, self.height - rows - 0.5], axis=-1) * self.resolution
        metres: NDArray[np.float64] = local @ self._rotation.T + self.origin[:2]
        return metres

    def to_tile(self, point: ArrayLike) -> Any:
        """The (row, col) of the tile that holds (x, y), which may be outside the map.

        An (n, 2) array of points gives an (n, 2) array of tiles.
        """
        local = (_pairs(point, "(x, y)") - self.origin[:2]) @ self._rotation / self.resolution
        # Rounding keeps a point on a tile's edge, such as 0.15 / 0.05, from slipping below it.
        cols, ups = np.floor(local.clip(-_FARTHEST, _FARTHEST).round(9)).astype(np.int64).T
        tiles = np.stack([self.height - 1 - ups, cols], axis=-1)
        return tuple(tiles.tolist()) if tiles.ndim == 1 else tiles

    @property
    def _rotation(self) -> NDArray[np.float64]:
        cos, sin = math.cos(self.origin[2]), math.sin(self.origin[2])
        return np.array([[cos, -sin], [sin, cos]])


def _finite(values: ArrayLike) -> NDArray[np.float64] | None:
    try:
        array = np.asarray(values)
    except ValueError:
        return None
    return (
        array.astype(np.float64) if array.dtype.kind in "iuf" and np.isfinite(array).all() else None
    )


def _pairs(values: ArrayLike, form: str) -> NDArray[np.float64]:
    array = _finite(values)
    if array is not None and array.shape == (0,):
        return array.reshape(0, 2)
    if array is None or array.ndim not in (1, 2) or array.shape[-1] != 2:
        raise MazeError("give {} in finite numbers, or an (n, 2) array, not {!r:.60}", form, values)
    return array
