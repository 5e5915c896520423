"""The log in which a search records its trace. With None for a log, the recording compiles away."""

import numpy as np
from numpy.typing import NDArray

from .jit import helper

Log = NDArray[np.int64]
"""The number of events, then the events: each a tile shifted over its flags."""

JOIN, EXPAND, LEAVE = 1, 2, 4
FLAG_BITS = 3


def new_log(floor_tiles: int) -> Log:
    """Room for a tile to join the frontier once and leave it once."""
    return np.zeros(2 * floor_tiles + 1, np.int64)


@helper
def record(log: Log | None, tile: int, flags: int) -> None:
    if log is not None:
        log[0] += 1
        log[log[0]] = (tile << FLAG_BITS) | flags
