"""Dividing one side of a dungeon into sectors."""

from typing import NamedTuple

import numpy as np

from ..kernels.generate.dungeon import NO_SECTOR, Sectors
from ..model.errors import MazeError


class Side(NamedTuple):
    """The height or the width of a dungeon."""

    option: str
    """The option that counts its sectors."""
    tiles: int
    usual_span: int
    start: tuple[int, int] | None
    """The first and the last line that one room must cover, if a start was asked for."""


def divide(side: Side, count: int | None, room_min: int, corridor: int) -> Sectors:
    """`count` sectors, or as many as suit the side, with the start where a room can be."""
    # A sector holds a room, its two walls and a corridor along the boundary.
    pitch, length = room_min + 2 + corridor, side.tiles + corridor - 2
    fitting = length // pitch
    usual = min(fitting, max(2, length // max(side.usual_span + corridor - 1, pitch + 2)))
    wanted = count or max(1, usual)
    if wanted > fitting:
        needed = wanted * pitch + 2 - corridor
        raise MazeError(
            "`{}={}` with rooms of {} tiles needs {} tiles that way, not {}; "
            "use fewer sectors, smaller rooms or a larger size",
            side.option,
            wanted,
            room_min,
            needed,
            side.tiles,
        )
    boundaries = 2 - corridor + np.arange(wanted + 1, dtype=np.int64) * length // wanted
    if side.start is None:
        return Sectors(boundaries, NO_SECTOR, (0, 0))

    # Push the boundaries away from the start, as far as the other sectors can give way.
    first, last, steps = side.start[0] + 1, side.start[1] + 1, np.arange(wanted + 1) * pitch
    lowest, highest = boundaries[0] + steps, boundaries[-1] - steps[::-1]
    own = int(np.searchsorted(boundaries, first)) - 1
    for sector in (own, max(own - 1, 0), min(own + 1, wanted - 1)):
        before = max(first - corridor - 1, boundaries[0]) - steps[sector::-1]
        after = min(last + 2, boundaries[-1]) + steps[: wanted - sector]
        moved = np.concatenate(
            [
                np.minimum(boundaries[: sector + 1], before),
                np.maximum(boundaries[sector + 1 :], after),
            ]
        )
        if ((lowest <= moved) & (moved <= highest)).all():
            return Sectors(moved, sector, (first, last))
    if count is None:
        return divide(side, wanted - 1, room_min, corridor)
    raise MazeError(
        "with `{}={}`, no room can hold `start`; use fewer sectors, smaller rooms or a larger size",
        side.option,
        count,
    )
