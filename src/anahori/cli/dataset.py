"""`dataset`."""

import logging
import time
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import anahori

from ..catalog.generators import ENDS, GENERATORS
from . import options as opt
from .console import tell
from .generator_options import Cells, Height, Size, Width, extent, with_generator_options

EXAMPLES = {
    "dataset": (
        "anahori dataset mazes --count 1000000 --cells 10 --seed 1",
        "anahori dataset mazes --count 5000 --cells 6x9 --method wilson --split train=0.9,test=0.1",
    )
}


@with_generator_options
def dataset(
    directory: Annotated[Path, Argument(metavar="DIR", help="A new folder, or one to resume.")],
    count: Annotated[int, Option(metavar="N", help="The number of mazes.")],
    cells: Cells = None,
    size: Size = None,
    height: Height = None,
    width: Width = None,
    method: Annotated[
        str, Option(metavar="NAME", help=f"{', '.join(GENERATORS)}.")
    ] = "backtracker",
    seed: opt.Seed = None,
    ends: Annotated[str, Option(metavar="NAME", help=f"{', '.join(ENDS.choices)}.")] = "random",
    split: Annotated[str | None, Option(metavar="NAME=SHARE,...", help="A folder each.")] = None,
    text: Annotated[bool, Option("--text", help="Add a column with each maze as text.")] = False,
    shard_size: Annotated[int | None, Option(metavar="N", help="The rows of a shard.")] = None,
    workers: Annotated[int | None, Option(metavar="N", help="Threads.  [default: cores]")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Use a Dask cluster.")] = None,
    **options: Any,
) -> None:
    """Write many unique solved mazes as Parquet shards."""
    if scheduler is not None:
        logging.disable()  # Dask logs a traceback for each failure that we report in a line.
    began = time.perf_counter()
    written = anahori.write_dataset(
        directory,
        count=count,
        method=method,
        cells=extent(cells, "--cells"),
        size=extent(size, "--size"),
        height=height,
        width=width,
        seed=seed,
        ends=ends,
        split=split,
        text=text,
        shard_size=shard_size,
        workers=workers,
        scheduler=scheduler,
        **options,
    )
    tell(
        f"{method}: {len(written):,} mazes in {directory}, seed {written.settings.seed}, "
        f"{time.perf_counter() - began:.1f} s"
    )
