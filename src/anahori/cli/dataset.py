"""`dataset`."""

import logging
import time
from typing import Any

import click
from click import option

import anahori

from ..catalog.generators import GENERATORS
from . import generator_options
from . import options as opt
from .console import examples, tell

_METHODS = ", ".join(name for name in GENERATORS if name != "ice")


@click.command(
    epilog=examples(
        "anahori dataset mazes --count 1000000 --cells 10 --seed 1",
        "anahori dataset mazes --count 5000 --cells 6x9 --method wilson --split train=0.9,test=0.1",
        "anahori dataset mazes --count 5000 --cells 10 --steps 40,120",
    )
)
@click.argument("directory", metavar="DIR", help="A new folder, or one to resume.")
@option("--count", type=int, required=True, metavar="N", help="The number of mazes.")
@generator_options.size
@option("--method", default="backtracker", metavar="NAME", help=f"{_METHODS}.")
@opt.seed
@option("--split", metavar="NAME=SHARE,...", help="Such as train=0.9,test=0.1.")
@option("--steps", metavar="LOW,HIGH", help="Keep only solutions of this length.")
@option("--text", is_flag=True, help="Add a column with each maze as text.")
@option("--card", is_flag=True, help="Add a README.md for the Hugging Face Hub.")
@option("--shard-size", type=int, metavar="N", help="The rows of a shard.")
@option("--workers", type=int, metavar="N", help="Threads.  [default: cores]")
@option("--scheduler", metavar="ADDRESS", help="Use a Dask cluster.")
@generator_options.catalog_options(ends="random")
def dataset(directory: str, options: opt.Keywords, **settings: Any) -> None:
    """Write many unique solved mazes as Parquet shards."""
    if settings["scheduler"] is not None:
        logging.disable()  # Dask logs a traceback for each failure that we report in a line.
    began = time.perf_counter()
    written = anahori.write_dataset(directory, **settings, **options)
    tell(
        f"{settings['method']}: {len(written):,} mazes in {directory}, "
        f"seed {written.settings.seed}, {time.perf_counter() - began:.1f} s"
    )
