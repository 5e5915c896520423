"""What a picture left unclear about the maze that was read from it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Doubts:
    """The tiles that may be wall or floor."""

    tiles: NDArray[np.bool_]
