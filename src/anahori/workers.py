"""How many workers to run."""

import os

from .errors import MazeError


def worker_count(workers: int | None) -> int:
    """`workers`, checked, or else the number of cores that this process may use."""
    if workers is None:
        usable = getattr(os, "sched_getaffinity", None)
        return len(usable(0)) if usable else os.cpu_count() or 1
    if not (isinstance(workers, int) and 1 <= workers <= 1024):
        raise MazeError(f"workers must be a whole number from 1 to 1024, not {workers!r}")
    return workers
