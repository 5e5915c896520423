"""The settings that decide a dataset's rows."""

from dataclasses import dataclass
from typing import Any

from ..generators.spec import MazeSpec, make_spec
from ..model.errors import MazeError, whole_number
from .splits import split_counts
from .step_range import StepRange

MAX_COUNT = 10_000_000_000
MAX_MAZE_TILES = 25_000_000
MAX_SHARD_TILES = 200_000_000
"""Keeps a shard's text and paths within Arrow's 32-bit offsets."""
_DEFAULT_SHARD_ROWS, _DEFAULT_SHARD_TILES = 50_000, 25_000_000


@dataclass(frozen=True)
class Settings:
    """The arguments of `write_dataset` with every default filled in, as the manifest stores them.

    `generate(method, size=(height, width), seed=row_seed, **options)` makes a row's maze again.
    """

    method: str
    height: int
    width: int
    options: dict[str, Any]
    count: int
    seed: int
    split: dict[str, float]
    text: bool
    shard_size: int
    steps: StepRange | None = None

    def spec(self) -> MazeSpec:
        return make_spec(self.method, height=self.height, width=self.width, **self.options)

    def split_counts(self) -> dict[str, int]:
        return split_counts(self.split, self.count)

    @property
    def shard_count(self) -> int:
        return -(-self.count // self.shard_size)


def tile_spec(method: str, **options: Any) -> MazeSpec:
    """`make_spec` for arrays of mazes, which hold square tiles and nothing else."""
    for name, plain in ("grid", "square"), ("layers", 1), ("wrap", False):
        if options.pop(name, None) not in (None, plain):
            raise MazeError(
                "datasets and environments hold flat mazes of square tiles only; leave out `{}`",
                name,
            )
    if options.get("locks"):
        raise MazeError("datasets and environments have no place for keys; leave out `locks`")
    if method == "ice":
        raise MazeError("datasets and environments have no place for ice; choose another `method`")
    return make_spec(method, **options)


def checked_shard_size(shard_size: int | None, tiles: int) -> int:
    """The rows of a shard, for mazes of that many tiles."""
    if tiles > MAX_MAZE_TILES:
        raise MazeError(
            "a dataset's mazes are limited to {:,} tiles; use a smaller size", MAX_MAZE_TILES
        )
    if shard_size is None:
        return min(_DEFAULT_SHARD_ROWS, _DEFAULT_SHARD_TILES // tiles)
    return whole_number(shard_size, "shard_size", 1, MAX_SHARD_TILES // tiles)
