"""The entrance and the exit in a true outline. The unit is a cell."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..contours import runs
from .pieces import Pieces, Ring
from .region import Region

_WIDTHS = 0.95, 0.8, 0.65, 0.5
"""The lengths of outline to leave out, of which the first that fits is best."""
_NARROWEST = 0.45
_AHEAD = np.linspace(0.3, 2, 12)
"""Where an arrow will lie."""


class Gap(NamedTuple):
    ring: int
    first: int
    last: int
    """The points at which the wall ends. `last` may count on past the ring's length."""
    middle: complex
    outward: complex


def best_gap(
    pieces: Pieces, region: Region, cell: int, centre: complex, way: complex
) -> Gap | None:
    """A gap in the cell's own part of the outline: wide, near, in plain view and facing `way`."""
    starts, ends = pieces.walls[:, abs(pieces.walls[0] - centre) < 4]

    def merit(found: tuple[Gap, float]) -> float:
        (ring, first, last, middle, outward), width = found
        # A gap across a tip would cut the tip off.
        lost = pieces.rings[ring].take(range(first, last), mode="wrap")
        is_tip = abs(((lost - middle) / outward).real).max() > 0.15
        inward = np.linspace(centre, middle - 0.15 * outward, 12)
        one, other = ((points - centre) / (middle - centre) for points in (starts, ends))
        cut = (one.imag > 0) != (other.imag > 0)
        shares = (one.conj() * other).imag[cut] / (other - one).imag[cut]
        is_hidden = ((shares > 0) & (shares < 1)).any() or not region.holds(inward).all()
        is_blocked = region.holds(middle + outward * _AHEAD).mean()
        faults = 4 * is_hidden + 4 * is_blocked + 2 * is_tip
        facing = (outward / way).real
        return float(3 * width + facing - abs(middle - centre) - faults)

    return max(_gaps(pieces, cell), key=merit, default=(None,))[0]


def _gaps(pieces: Pieces, cell: int) -> Iterator[tuple[Gap, float]]:
    for number, (ring, owners) in enumerate(zip(pieces.rings, pieces.owners, strict=True)):
        twice = np.tile(ring, 2)
        along = np.append(0, abs(np.diff(twice)).cumsum())
        for _, low, high in runs(np.tile(owners == cell, 2)[None]).tolist():
            for first in range(low, min(high, len(ring)), 1 + (high - low) // 24):
                lasts = along.searchsorted(along[first] + np.array(_WIDTHS)).clip(max=high)
                for last in sorted(set(lasts.tolist())):
                    chord = complex(twice[last] - twice[first])
                    if (width := abs(chord)) >= _NARROWEST:
                        middle = complex(twice[first]) + chord / 2
                        yield Gap(number, first, last, middle, -1j * chord / width), width


def without_gaps(rings: list[Ring], gaps: list[Gap]) -> Iterator[Ring]:
    """The lines that remain of `rings`."""
    for number, ring in enumerate(rings):
        kept = np.ones(len(ring), np.bool_)
        for gap in gaps:
            if gap.ring == number:
                kept[np.arange(gap.first, gap.last) % len(ring)] = False
        start = int(kept.argmin())
        points = np.roll(ring, -start)
        points = np.append(points, points[0])
        for _, first, last in runs(np.roll(kept, -start)[None]).tolist():
            yield points[first : last + 2]
