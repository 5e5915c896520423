"""The two jobs of a worker, local or remote. Both are pure, so a lost one can be done again."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..generators.ends import place_ends
from ..generators.generation_batch import GenerationBatch
from ..kernels.generate.fingerprints import Fingerprints, canonical_fingerprints, exact_fingerprints
from ..kernels.generate.splitmix64 import child_seeds
from ..system.reporting import listener
from .rows import Seeds, packed_floors, solved_rows
from .settings import Settings
from .splits import splits_of
from .step_filter import are_in_range
from .step_range import INNER_ENDS

_BATCH_TILES = 500_000
"""Mazes are made in batches of about this many tiles, which fit in the CPU cache."""


class Candidates(NamedTuple):
    """For each of some mazes, its layout's hash, its split's index, and if `steps` admits it."""

    fingerprints: Fingerprints
    splits: NDArray[np.int64]
    is_in_range: NDArray[np.bool_]


class FileRows(NamedTuple):
    """The rows that go into one Parquet file."""

    ids: NDArray[np.int64]
    seeds: Seeds


def fingerprint_candidates(settings: Settings, first: int, count: int) -> Candidates:
    """Generate `count` mazes, from candidate number `first` on. Only `steps` needs them solved."""
    found = Candidates(
        np.empty(count, np.uint64), np.zeros(count, np.int64), np.ones(count, np.bool_)
    )
    seeds = child_seeds(np.uint64(settings.seed), first, count)
    for part, batch in _batches(settings, seeds):
        if len(settings.split) > 1:  # Before any entrance is cut: that makes no other maze of it.
            canonical = canonical_fingerprints(batch.grids, batch.stride)
            found.splits[part] = splits_of(settings.split, canonical)
        if settings.steps is not None:
            found.is_in_range[part] = are_in_range(batch, seeds[part], settings.steps)
        elif settings.options["ends"] not in INNER_ENDS:  # The others change the floor.
            place_ends(batch)
        found.fingerprints[part] = exact_fingerprints(packed_floors(batch.floors()))
    return found


def make_files(settings: Settings, files: dict[str, FileRows]) -> dict[str, tuple[int, bytes]]:
    """Generate, solve and encode the rows of each file. Returns its row count and its bytes."""
    from .parquet import encode

    made = {}
    for name, (ids, seeds) in files.items():
        batches = (
            solved_rows(batch, ids[part], seeds[part], text=settings.text)
            for part, batch in _batches(settings, seeds)
        )
        made[name] = len(ids), encode(batches, settings)
    return made


def _batches(settings: Settings, seeds: Seeds) -> Iterator[tuple[slice, GenerationBatch]]:
    spec, size = settings.spec(), max(1, _BATCH_TILES // (settings.height * settings.width))
    for begin in range(0, len(seeds), size):
        listener().progress("Making a shard", begin, len(seeds))
        part = slice(begin, begin + size)
        yield part, GenerationBatch(spec, seeds[part])
