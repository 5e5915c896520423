"""How `step` knows a reverse map, which on even ground has the very values of a forward one.

The note is in the metadata of the array's dtype. So the map is a plain array, and its copies,
pickles and sums keep the note.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.game.passages import Passages, Tiles
from .arguments import Starts

Levels = tuple[Tiles, Tiles]
"""`Steering.level_starts` and `Steering.level_ends`, which the values alone do not tell."""

_KEY = "anahori.reverse"


def as_reverse_map(
    values: NDArray[np.float64], starts: Starts, passages: Passages
) -> NDArray[np.float64]:
    """`values` with the note, after a backward search from `starts` through `passages`."""
    flat, (sources, start_values) = values.ravel(), starts
    froms, tos = passages.link_ends, passages.link_starts
    is_level = (passages.arrivals == flat[froms]) & (flat[froms] == flat[tos])
    # A source may have a lower neighbour, and still be the better end.
    ends = sources[
        (flat[sources] == start_values) & (start_values > start_values.min(initial=np.inf))
    ]
    froms, tos = np.concatenate([froms[is_level], ends]), np.concatenate([tos[is_level], ends])
    order = froms.argsort()
    return values.astype(np.dtype(np.float64, metadata={_KEY: (froms[order], tos[order])}))


def levels_of(field: Any) -> Levels | None:
    """The note on a reverse map or on a view of one, and None for any other field."""
    while isinstance(field, np.ndarray):
        if (notes := field.dtype.metadata) and _KEY in notes:
            levels: Levels = notes[_KEY]
            return levels
        field = field.base
    return None
