"""`read_dataset`: opening one dataset, or several as one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations
from pathlib import Path
from typing import SupportsIndex, overload

from numpy.typing import ArrayLike

from ..model.errors import MazeError
from ..model.maze import Maze
from ..model.messages import Message, listed
from ..system.disk import PathLike
from ..system.extras import require_extra
from .batch import Batch
from .layout import prefixes
from .manifest import load_manifest
from .reading import Dataset, batches_of, row_number


@dataclass(frozen=True)
class CombinedDataset:
    """Several datasets read as one. It has the calls of `Dataset` that give rows.

    Attributes:
        parts: Each `Dataset` alone, but with the padding and the vocabulary of the whole.
    """

    parts: tuple[Dataset, ...]

    @property
    def vocabulary(self) -> list[str]:
        """The string of each token id, with a token for each cell of the largest mazes."""
        return self.parts[0].vocabulary

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def __iter__(self) -> Iterator[Maze]:
        return chain(*self.parts)

    def __getitem__(self, index: SupportsIndex) -> Maze:
        place = row_number(index, len(self))
        for part in self.parts:
            if place < len(part):
                break
            place -= len(part)
        return part[place]

    def share(self, index: int, count: int) -> "CombinedDataset":
        """That share of each part."""
        return CombinedDataset(tuple(part.share(index, count) for part in self.parts))

    def batches(self, size: int | None = None, *, shuffle: int | None = None) -> Iterator[Batch]:
        """Each row once, padded with wall below and to the right. `shuffle` mixes the parts."""
        return batches_of(self.parts, size, shuffle)

    def decode(self, tokens: ArrayLike) -> str | list[str]:
        """As `Dataset.decode`."""
        return self.parts[0].decode(tokens)


@overload
def read_dataset(  # type: ignore[overload-overlap]  # A str is a Sequence too.
    directory: PathLike, *, split: str | None = None
) -> Dataset: ...
@overload
def read_dataset(
    directory: Sequence[PathLike | Dataset], *, split: str | None = None
) -> CombinedDataset: ...
def read_dataset(
    directory: PathLike | Sequence[PathLike | Dataset], *, split: str | None = None
) -> Dataset | CombinedDataset:
    """Open a dataset that `write_dataset` wrote, in this release or an earlier one.

    Args:
        directory: The dataset's folder. Or a list of folders and datasets, to read as one.
        split: The name of one split to read. By default, all rows are read.

    Raises:
        MazeError: The dataset is unfinished or damaged, it has no such split, or the `dataset`
            extra is not installed.
    """
    require_extra("dataset", "reading a dataset", "pyarrow")
    if isinstance(directory, str) or not isinstance(directory, Sequence):
        return _opened(directory, split)
    parts = [_opened(each, split) for each in directory]
    if not parts:
        raise MazeError("the list of datasets is empty; give at least one folder")
    # Datasets that are read whole hold nothing out.
    divided = [part for part in parts if part.settings.split and len(part) < part.settings.count]
    for one, other in combinations(divided, 2):
        if _sides(one) == _sides(other) and one.settings.split != other.settings.split:
            raise MazeError(
                "{} and {} have one size but other splits, so a test maze of one may be a "
                "training maze of the other; write both with the same `split`",
                one.folder,
                other.folder,
            )
    peers = tuple(part.settings for part in parts)
    return CombinedDataset(tuple(replace(part, _peers=peers) for part in parts))


def _sides(dataset: Dataset) -> list[int]:
    return sorted((side - 1) // 2 for side in (dataset.settings.height, dataset.settings.width))


def _opened(source: PathLike | Dataset, split: str | None) -> Dataset:
    if isinstance(source, Dataset):
        if split is not None:
            raise MazeError("`split` goes with a dataset's folder; or give it to read_dataset")
        return source
    folder = Path(source)
    manifest = load_manifest(folder)
    settings = manifest.settings
    if manifest.rows != settings.count:
        raise MazeError("{} is unfinished; {}", folder, manifest.cure)
    if split is not None:
        if split not in settings.split:
            known = listed(settings.split) or Message("none")
            raise MazeError("{} has no split {!r}; it has {}", folder, split, known)
        prefix = f"{split}/part-" if manifest.version == 1 else prefixes(settings)[split]
        manifest.shards = {n: s for n, s in manifest.shards.items() if n.startswith(prefix)}
    return Dataset(folder, manifest)
