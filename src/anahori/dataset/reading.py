"""`Dataset`: a dataset's rows as mazes or as NumPy batches, a few files at a time."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain
from numbers import Integral
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model.errors import MazeError, whole_number
from ..model.maze import Maze, Origin
from ..system.disk import read_bytes
from .batch import Batch, batch_of
from .manifest import Manifest, checksum
from .rows import MazeColumns, RowPicker, Rows, padded, unpacked_floors
from .settings import MAX_COUNT, Settings
from .shuffling import shuffle_seed, shuffled_batches
from .tokens import Vocabulary

_CACHE_BYTES = 256_000_000
"""How much of the files that `dataset[i]` has read stays in memory."""


@dataclass(frozen=True, repr=False)
class Dataset:
    """A dataset on disk, or a part of one, as `read_dataset` and `write_dataset` return it.

    `len` gives its rows, iterating yields each as a `Maze`, and `dataset[i]` is the i-th of those.

    Attributes:
        folder: Where the files are.
        manifest: The settings, and the row count and checksum of each file.
        is_share: Whether `share` made this part.
    """

    folder: Path
    manifest: Manifest
    _kept: range = range(MAX_COUNT)
    """Which rows of each file belong to this part."""
    _peers: tuple[Settings, ...] = ()
    """Those of all datasets that are read as one with this."""
    is_share: bool = False

    @property
    def settings(self) -> Settings:
        """What the dataset was written with: method, size, options, count, seed and so on."""
        return self.manifest.settings

    @property
    def padded_size(self) -> tuple[int, int]:
        """The height and width of a batch's floors. In a `CombinedDataset` they fit every part."""
        return self._vocabulary.size

    @cached_property
    def vocabulary(self) -> list[str]:
        """The string of each id of `Batch.tokens`: eleven marks, then a token for each cell."""
        return list(self._vocabulary.words)

    def __len__(self) -> int:
        return self._first_rows[-1]

    def __repr__(self) -> str:
        settings = self.settings
        return f"Dataset({len(self)} {settings.method} mazes of {settings.height}×{settings.width})"

    def __reduce__(self) -> tuple[Any, ...]:  # A loader's process gets no copy of the cache.
        return Dataset, (self.folder, self.manifest, self._kept, self._peers, self.is_share)

    def __iter__(self) -> Iterator[Maze]:
        for name in self._files:
            columns = self._maze_columns(name)
            for row in range(len(columns.seeds)):
                yield self._maze(columns, row)

    def __getitem__(self, index: SupportsIndex) -> Maze:
        place = row_number(index, len(self))
        file = bisect_right(self._first_rows, place) - 1
        return self._maze(self._cached_columns(self._files[file]), place - self._first_rows[file])

    def share(self, index: int, count: int) -> "Dataset":
        """The part for loader number `index`, from 0, of `count`: every `count`-th file.

        With fewer files than loaders, it is every `count`-th row of each. The parts do not overlap,
        and together they hold every row.
        """
        count = whole_number(count, "count", 1, MAX_COUNT)
        if not isinstance(index, Integral) or index not in range(count):
            raise MazeError("`index` must be from 0 to {}, not {!r}", count - 1, index)
        if len(self._files) < count:
            return replace(self, _kept=self._kept[index::count], is_share=True)
        shards = {name: self.manifest.shards[name] for name in self._files[index::count]}
        return replace(self, manifest=replace(self.manifest, shards=shards), is_share=True)

    def batches(self, size: int | None = None, *, shuffle: int | None = None) -> Iterator[Batch]:
        """Each row once, as NumPy arrays.

        Args:
            size: The rows of a batch. In order, the last of each file may have fewer; shuffled,
                only the very last. By default, a batch is as large as a file.
            shuffle: A seed, such as the number of the epoch, or True to draw one. It mixes the rows
                of up to eight files at a time, picked at random. By default the rows are in order.

        Raises:
            MazeError: A file is missing or fails its checksum.
        """
        return batches_of([self], size, shuffle)

    def decode(self, tokens: ArrayLike) -> str | list[str]:
        """Token ids as text, without padding: a string for one row, or a list for (n, length)."""
        try:
            ids = np.asarray(tokens)
        except ValueError:  # Rows of several lengths.
            return [self._vocabulary.decode(np.ravel(row)) for row in tokens]  # type: ignore[union-attr]
        if ids.ndim > 2:
            raise MazeError(
                "token ids have one axis or two, not {}; take the argmax first", ids.ndim
            )
        if ids.ndim == 2:
            return [self._vocabulary.decode(row) for row in ids]
        return self._vocabulary.decode(ids.ravel())

    def seeds(self) -> NDArray[np.int64]:
        """The seed of every row, in order. With `settings`, each makes its maze again."""
        found = [self._maze_columns(name).seeds for name in self._files]
        return np.concatenate([np.empty(0, np.int64), *found])

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._peers or [self.settings])

    @cached_property
    def _files(self) -> list[str]:
        return sorted(filter(self._kept_of, self.manifest.shards))

    @cached_property
    def _first_rows(self) -> list[int]:
        """The index of each file's first row, then the count of all."""
        counts = (len(self._kept_of(name)) for name in self._files)
        return list(accumulate(counts, initial=0))

    @cached_property
    def _cached_columns(self) -> Callable[[str], MazeColumns]:
        row_bytes = self.settings.height * self.settings.width // 8 + 25
        files = _CACHE_BYTES * len(self._files) // (len(self) * row_bytes)
        # A copy of this dataset reads the files, so that no cycle keeps the cache alive.
        return lru_cache(max(1, files))(replace(self)._maze_columns)

    def _kept_of(self, name: str) -> range:
        return range(self._kept.start, self.manifest.shards[name].rows, self._kept.step)

    def _verified(self, name: str) -> bytes:
        data = read_bytes(self.folder / name)
        if checksum(data) != self.manifest.shards[name].sha256:
            raise MazeError("{} fails its checksum; {}", self.folder / name, self.manifest.cure)
        return data

    def _rows(self, name: str) -> Rows:
        from .parquet import decode

        rows = decode(self._verified(name), self._kept_of(name))
        if not self._peers:
            return rows
        if not all(peer.text for peer in self._peers):
            rows = rows._replace(text=None)
        return padded(rows, (self.settings.height, self.settings.width), self.padded_size)

    def _maze_columns(self, name: str) -> MazeColumns:
        from .parquet import decode_mazes

        return decode_mazes(self._verified(name), self._kept_of(name))

    def _maze(self, columns: MazeColumns, row: int) -> Maze:
        settings = self.settings
        floor = unpacked_floors(
            columns.packed_floors[row : row + 1], settings.height, settings.width
        )
        origin = Origin(settings.method, settings.options, int(columns.seeds[row]))
        return Maze(floor[0], start=columns.starts[row], goals=[columns.goals[row]], origin=origin)

    def _in_order(self, size: int) -> Iterator[Rows]:
        for name in self._files:
            picker = RowPicker(self._rows(name))
            order = np.arange(len(picker.rows.ids))
            for begin in range(0, len(order), size):
                yield picker.pick(order[begin : begin + size])


def row_number(index: SupportsIndex, count: int) -> int:
    """`index` counted from 0, as in a list of that length."""
    if not isinstance(index, SupportsIndex):
        raise TypeError(f"a dataset's index is one whole number, not {index!r:.60}")
    try:
        return range(count)[index]
    except IndexError:
        raise IndexError(f"no row {index} in a dataset of {count:,}") from None


def batches_of(parts: Sequence[Dataset], size: int | None, shuffle: int | None) -> Iterator[Batch]:
    """The rows of datasets that have one vocabulary."""
    vocabulary, file_rows = parts[0]._vocabulary, max(part.settings.shard_size for part in parts)
    size = file_rows if size is None else whole_number(size, "size", 1, MAX_COUNT)
    if (seed := shuffle_seed(shuffle)) is None:
        groups: Iterator[Rows] = chain.from_iterable(part._in_order(size) for part in parts)
    else:
        loaders = [partial(part._rows, name) for part in parts for name in part._files]
        groups = shuffled_batches(loaders, file_rows * math.prod(vocabulary.size), size, seed)
    return (batch_of(rows, vocabulary) for rows in groups)
