"""What all benchmarks share: the clock, and a row of the report."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import geometric_mean


@dataclass
class Row:
    """One piece of work. `ratio` is to reach `least` or stay within `most`, where they are set."""

    work: str
    ours: float | None
    peer: str
    theirs: float | None
    ratio: float
    least: float | None = None
    most: float | None = None

    @property
    def missed(self) -> bool:
        return not (self.least or 0) <= self.ratio <= (self.most or float("inf"))


def best(call: Callable[[], object], runs: int = 5, patience: float = 2) -> float:
    """The seconds of the fastest of `runs` calls; of fewer, but two at least, past `patience`."""
    times: list[float] = []
    while len(times) < 2 or (len(times) < runs and sum(times) < patience):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    return min(times)


def race(
    work: str,
    ours: Callable[[], object],
    peers: dict[str, Callable[[], object]],
    least: float | None = None,
    calls: int = 1,
) -> Row:
    """Time `ours` and each peer, and set it against the fastest. Each makes that many `calls`."""
    times = {name: best(peer) / calls for name, peer in peers.items()}
    fastest, seconds = min(times, key=times.__getitem__), best(ours) / calls
    return Row(work, seconds, fastest, times[fastest], times[fastest] / seconds, least)


def mean_of(rows: Iterable[Row], least: float) -> Row:
    return Row("geometric mean", None, "", None, geometric_mean(row.ratio for row in rows), least)


def check(agrees: object, what: str) -> None:
    if not agrees:
        raise SystemExit(f"The answers differ: {what}")
