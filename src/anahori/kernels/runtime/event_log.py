"""The log in which a kernel records its trace. With None for a log, the recording compiles away."""

import numpy as np
from numpy.typing import NDArray

from ...model.errors import MazeError
from .jit import helper

Log = NDArray[np.int64]
"""The number of events, then the events: each is `tile << FLAG_BITS | flags`.

The flags of a search are those of `model.events`.
"""

FLAG_BITS = 3
MAX_TRACED_TILES = 100_000_000


def check_traceable(tiles: int) -> None:
    """Refuse to trace more tiles than the limit."""
    if tiles > MAX_TRACED_TILES:
        raise MazeError(
            "a trace or a replay is limited to {:,} tiles; use a smaller maze", MAX_TRACED_TILES
        )


def new_log(tiles: int, events_each: int = 2) -> Log:
    """An empty log. In a compiled search, a tile joins the frontier once and leaves it once."""
    check_traceable(tiles)
    return np.zeros(events_each * tiles + 1, np.int64)


def events(log: Log) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The tiles and the flags of the events, in order."""
    recorded = log[1 : log[0] + 1]
    return recorded >> FLAG_BITS, recorded & ((1 << FLAG_BITS) - 1)


def append(log: Log | None, tile: int, flags: int) -> None:
    """Add an event. Kernels call it as `record`."""
    if log is not None:
        log[0] += 1
        log[log[0]] = (tile << FLAG_BITS) | flags


record = helper(append)
