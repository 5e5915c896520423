"""Large-neighbourhood search: take a few paths out, plan them again in turn, and keep what gains.

Source: J. Li, Z. Chen, D. Harabor, P. Stuckey and S. Koenig, "Anytime multi-agent path finding via
large neighborhood search" (2021).
"""

from typing import NamedTuple

import numpy as np

from ..generate.splitmix64 import Rng, below
from ..graph.adjacency import Numbers
from ..runtime.interrupt import Interrupt, should_stop
from ..runtime.intrinsics import read_shared, signed
from ..runtime.jit import helper, kernel
from .fleet import Fleet
from .neighbourhoods import KINDS, choose, delay
from .safe_intervals import Search, new_search, replan
from .schedule import Schedule, copy_path, toggle
from .sharing import Copy, Counts, Shared, catch_up, new_copy, publish

LARGEST_GROUP = 16
_SIZES = 2, 4, 8, LARGEST_GROUP
_MEMORY = 64
"""About how many of its last tries count towards the worth of a kind and size."""


class Worker(NamedTuple):
    """What one thread has for itself."""

    copy: Copy
    search: Search
    group: Numbers
    saved: Schedule
    """The paths of the group as they were. Its tables are not used."""
    gains: Counts
    efforts: Counts
    """The recent gain and effort of each kind and size of neighbourhood."""
    rng: Rng


def new_worker(shared: Shared, seed: int) -> Worker:
    own = new_copy(shared)
    group, arrivals = np.empty((2, LARGEST_GROUP), np.int32)
    paths = np.empty((LARGEST_GROUP, own.schedule.paths.shape[1]), np.int32)
    saved = own.schedule._replace(paths=paths, arrivals=arrivals)
    gains, efforts = np.ones((2, KINDS * len(_SIZES)), np.int64)
    rng = np.full(16, seed, np.uint64)  # A cache line of its own.
    return Worker(own, new_search(own.schedule), group, saved, gains, efforts, rng)


@kernel
def improve(fleet: Fleet, shared: Shared, worker: Worker, effort: int, interrupt: Interrupt) -> int:
    """Try neighbourhoods until `effort` is spent or no agent is late. Returns the effort."""
    spent = worker.search.effort
    while spent[0] < effort and read_shared(shared.delay) and not should_stop(interrupt, spent[0]):
        catch_up(fleet.graph, shared, worker.copy)
        arm, before = _draw_arm(worker), signed(spent[0])
        kind, group = arm // len(_SIZES), worker.group[: _SIZES[arm % len(_SIZES)]]
        group = group[: choose(fleet, worker.copy.schedule, kind, group, worker.rng)]
        gain = _replan_group(fleet, worker, group, interrupt)
        if gain >= 0:  # A change that gains nothing may still make room for one that does.
            publish(fleet.graph, shared, worker.copy, group)
        worker.gains[arm] += (max(gain, 0) << 16) - worker.gains[arm] // _MEMORY
        worker.efforts[arm] += spent[0] - before - worker.efforts[arm] // _MEMORY
    return signed(spent[0])


@helper
def _draw_arm(worker: Worker) -> int:
    """A kind and size: of four at random, the one that has lately gained most for its effort."""
    best = below(worker.rng, len(worker.gains))
    for _ in range(3):
        arm = below(worker.rng, len(worker.gains))
        if worker.gains[arm] // worker.efforts[arm] > worker.gains[best] // worker.efforts[best]:
            best = arm
    return best


@helper
def _replan_group(fleet: Fleet, worker: Worker, group: Numbers, interrupt: Interrupt) -> int:
    """The gain, or -1 if the old paths are back."""
    schedule, spare, done = worker.copy.schedule, 0, 0
    for index in range(2, len(group)):  # The late agent stays first.
        other = 1 + below(worker.rng, index)
        group[index], group[other] = group[other], group[index]
    for index in range(len(group)):
        agent = signed(group[index])
        spare += delay(fleet, schedule, agent)
        worker.search.effort[0] += 10 + schedule.arrivals[agent] // 2
        copy_path(schedule, agent, worker.saved, index)
        toggle(fleet.graph, schedule, agent)
    while done < len(group) and not should_stop(interrupt, worker.search.effort[0]):
        agent = signed(group[done])
        latest = schedule.arrivals[agent] - delay(fleet, schedule, agent) + spare
        if not replan(fleet, schedule, worker.search, agent, latest, worker.rng):
            break
        spare, done = spare - delay(fleet, schedule, agent), done + 1
    if done == len(group):
        return spare
    for index in range(len(group)):
        agent = signed(group[index])
        if index < done:
            toggle(fleet.graph, schedule, agent)
        copy_path(worker.saved, index, schedule, agent)
        toggle(fleet.graph, schedule, agent)
    return -1
