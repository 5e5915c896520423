"""Seeds: checked, drawn and derived. Those we make stay below 2⁵³, which JavaScript keeps whole."""

import secrets
from numbers import Integral

import numpy as np

from ..errors import MazeError
from ..kernels.rng import children


def checked_seed(seed: int | None) -> int:
    """`seed` as a plain integer, or a fresh one for None."""
    if seed is None:
        return secrets.randbits(53)
    given: object = seed
    if isinstance(seed, bool) or not (isinstance(given, Integral) and 0 <= seed < 2**64):
        raise MazeError(f"a seed is a whole number from 0 to 2^64 - 1, not {seed!r}")
    return int(seed)


def derive(seed: int, index: int) -> int:
    """Child number `index` of `seed`."""
    return int(children(np.uint64(seed), index, 1)[0])
