"""What a picture left unclear about the maze that was read from it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

MASKS = "maybe_wall", "maybe_floor", "shadow_edges"


@dataclass(frozen=True, eq=False)
class Doubts:
    """The tiles that may have been misread. A route that depends on them is refused.

    Each mask has the maze's shape. The masks stay true when walls are edited: a tile that may be
    wall is no longer in doubt once it is one.
    """

    maybe_wall: NDArray[np.bool_]
    """Floor that may be a faint wall, a crack in one, or a wall under an object."""
    maybe_floor: NDArray[np.bool_]
    """Wall that may be a stain or an object."""
    shadow_edges: NDArray[np.bool_]
    """Floor where a wall along the edge of a shadow would not show."""
    corridor: int
    """The width of a corridor, in tiles."""
    block: int = 1
    """The picture was read in blocks of so many tiles each way."""
    is_blurred: bool = False
    """Whether the rim of a mark may have been left as a wall round it."""
    may_hide_way: bool = False
    """Whether a smudge or a shadow is a likelier cause of "no route" than the maze itself."""
