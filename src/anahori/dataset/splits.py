"""Splits, such as train and test: their shares, their row counts, and which layout is in which."""

import re
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..kernels.generate.fingerprints import Fingerprints
from ..model.errors import MazeError

_SPLIT_NAME = r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}"
Shares = dict[str, float]


def checked_shares(split: Mapping[str, float] | str | None) -> Shares:
    """The share of each split, largest first and then by name, however they were written."""
    if not split:
        return {}
    try:
        pairs: Any = (
            (p.split("=") for p in split.split(",")) if isinstance(split, str) else split.items()
        )
        shares = [(name.strip(), float(share)) for name, share in pairs]
    except (AttributeError, TypeError, ValueError):
        raise MazeError("`split` is like train=0.9,test=0.1, not {!r}", split) from None
    for name, _ in shares:
        if not re.fullmatch(_SPLIT_NAME, name):
            raise MazeError("a split's name is letters, digits, - and _, not {!r}", name)
    if len({name.lower() for name, _ in shares}) < len(shares):
        raise MazeError("two splits have the same name; give each its own")
    if not (all(s > 0 for _, s in shares) and abs(sum(s for _, s in shares) - 1) < 1e-6):
        raise MazeError("the shares of `split` must be above 0 and add up to 1, unlike {!r}", split)
    return dict(sorted(shares, key=lambda pair: (-pair[1], pair[0])))


def split_counts(shares: Shares, count: int) -> dict[str, int]:
    """The rows of each split. A dataset that is not split has one, with the name ''."""
    shares = shares or {"": 1}
    bounds = pairwise([0, *_upper_bounds(shares, count)])
    return {name: end - begin for name, (begin, end) in zip(shares, bounds, strict=True)}


def splits_of(shares: Shares, canonical: Fingerprints) -> NDArray[np.int64]:
    """The index in `shares` of each layout's split. Each split owns its share of all hashes."""
    bounds = np.array(_upper_bounds(shares, 2**64 - 1), np.uint64)
    return np.searchsorted(bounds, canonical).astype(np.int64)


def _upper_bounds(shares: Shares, total: int) -> list[int]:
    """Where each split ends, when 0 to `total` is divided by the shares as they were written."""
    cumulative = list(accumulate(Fraction(str(share)) for share in shares.values()))
    return [round(total * part / cumulative[-1]) for part in cumulative]
