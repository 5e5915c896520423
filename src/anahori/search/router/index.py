"""What a `Router` asks of an index, and how a batch of queries is shared between threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ...model.maze import Positions
from ...model.trace import Trace

Ends = NDArray[Any]
"""An array of positions on floor."""
Costs = NDArray[np.float64]
Answer = tuple[Positions, float, int, Trace | None]
"""The cheapest path, its cost, the count of expansions, and the trace if one was asked for."""


class Index(Protocol):
    """Exact answers on one maze under one set of moves. Ends are checked, and threads share it."""

    method: str
    """The name of its search."""

    def route(self, start: Any, goal: Any, trace: bool) -> Answer:
        """The cheapest route."""

    def route_costs(self, starts: Ends, goals: Ends, threads: int) -> Costs:
        """The cost that `route` would give for each pair, found without a path."""

    def cost_table(self, starts: Ends, goals: Ends, threads: int) -> Costs:
        """The cost from each start to each goal. There is at least one of each."""


def in_chunks(work: Callable[[slice], None], count: int, most: int, threads: int) -> None:
    """Call `work` on slices of up to `most` items, which Ctrl-C need not wait long for."""
    size = max(1, min(count // (16 * threads), most))  # Small enough to share out evenly.
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, (slice(begin, begin + size) for begin in range(0, count, size))))
