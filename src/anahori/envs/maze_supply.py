"""Where an environment's mazes come from: a generator, or the rows of a dataset."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..dataset import Dataset, read_dataset
from ..dataset.settings import tile_spec
from ..generators.ends import place_ends
from ..generators.generation_batch import GenerationBatch
from ..generators.spec import MazeSpec
from ..kernels.grid import positions_of
from ..kernels.runtime.interrupt import run_interruptible
from ..kernels.training.distance_maps import distance_maps
from ..kernels.training.episodes import State
from ..model.errors import MazeError
from ..model.messages import listed
from ..system.disk import PathLike

_SIZES = "cells", "size", "height", "width", "mask"
_DEFAULT_CELLS = 8


class MazeSupply(NamedTuple):
    spec: MazeSpec
    seeds: NDArray[np.int64] | None = None
    """Those of a dataset's rows. Making a row again is faster than finding it on the disk."""

    def first_states(self, draws: NDArray[np.int64]) -> State:
        """For each random number, a maze with its agent on the start."""
        seeds = draws if self.seeds is None else self.seeds[draws % len(self.seeds)]
        batch = GenerationBatch(self.spec, seeds.astype(np.uint64))
        starts, goals = (positions_of(tiles, batch.stride) for tiles in place_ends(batch))
        floors = np.ascontiguousarray(batch.floors())
        maps = run_interruptible("Measuring distances", floors.size, distance_maps, floors, goals)
        steps = maps[np.arange(len(maps)), *starts.T]
        return State(
            walls=(~floors).view(np.uint8),
            distances=maps,
            positions=starts.astype(np.int64),
            goals=goals.astype(np.int64),
            optimal_steps=steps.astype(np.int64),
            remaining=steps.astype(np.int64),
            elapsed=np.zeros(len(seeds), np.int64),
            seeds=seeds,
        )


def maze_supply(
    dataset: Dataset | PathLike | None = None, split: str | None = None, **options: Any
) -> MazeSupply:
    options = {name: value for name, value in options.items() if value is not None}
    if dataset is None:
        if split is not None:
            raise MazeError("`split` names a part of a dataset; give `dataset` too")
        method = options.pop("method", "backtracker")
        if not options.keys() & _SIZES:
            options["cells"] = _DEFAULT_CELLS
        return MazeSupply(tile_spec(method, **{"ends": "random", **options}))
    if options:
        raise MazeError("a dataset decides its own mazes; leave out `{}`", next(iter(options)))
    if not isinstance(dataset, Dataset):
        dataset = read_dataset(dataset, split=split)
        if split is None and len(dataset.settings.split) > 1:  # Or test mazes would be trained on.
            known = listed(dataset.settings.split)
            raise MazeError("{} has splits; give `split`, one of {}", dataset.folder, known)
    elif split is not None:
        raise MazeError("`split` goes with a dataset's folder; or give it to read_dataset")
    if not len(dataset):
        raise MazeError("this part of the dataset has no rows; share it among fewer loaders")
    return MazeSupply(dataset.settings.spec(), dataset.seeds())
