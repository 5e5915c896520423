"""The answer of `plan`."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import frozen
from .cell_maze import AnyMaze
from .messages import Message
from .moves import Moves


def arrivals_in(places: NDArray[Any]) -> NDArray[np.int32]:
    """For each column of `places`, the first row from which it does not change."""
    is_away = places != places[-1:]
    steps_home = is_away[::-1].argmax(axis=0) if len(places) else 0
    return np.where(is_away.any(axis=0), len(places) - steps_home, 0).astype(np.int32)


@dataclass(frozen=True, eq=False, repr=False)
class Plan:
    """Where each agent is at each time, or why that is not known.

    Attributes:
        maze: The maze that it is for.
        moves: The rules of movement.
        starts: (agents, 2), or in a maze of cells (agents,).
        goals: The same.
        places: (makespan + 1, agents): `positions` as numbers of tiles. Without a plan, no rows.
        lower_bound: The sum of the agents' own shortest routes, which no plan can beat. It is inf
            if a goal is cut off, and 0 if the time was up before it was known.
        optimal: Whether it is proven that no plan costs less.
        gave_up: Whether the search ended at a limit. If neither this nor `found`, no plan exists.
        reason: Why there is no plan, or None.
    """

    maze: AnyMaze
    moves: Moves
    starts: NDArray[Any]
    goals: NDArray[Any]
    places: NDArray[np.int32]
    lower_bound: float
    optimal: bool = False
    gave_up: bool = False
    reason: Message | None = None

    @property
    def found(self) -> bool:
        """Whether there is a plan."""
        return len(self.places) > 0

    @cached_property
    def positions(self) -> NDArray[np.int32]:
        """(makespan + 1, agents, 2): each agent's row and column at each time, or its cell."""
        if not self.maze.position_shape:
            return self.places
        positions = np.empty((*self.places.shape, 2), np.int32)
        np.divmod(self.places, self.maze.shape[-1], positions[..., 0], positions[..., 1])
        return frozen(positions)

    @cached_property
    def arrivals(self) -> NDArray[np.int32]:
        """For each agent, the time from which it stays on its goal. Without a plan it is empty."""
        return frozen(arrivals_in(self.places) if self.found else np.empty(0, np.int32))

    @property
    def cost(self) -> float:
        """The sum of `arrivals`, a whole number. Without a plan it is inf."""
        return int(self.arrivals.sum()) if self.found else math.inf

    @property
    def makespan(self) -> int | None:
        """The time of the last arrival, or None without a plan."""
        return len(self.places) - 1 if self.found else None

    @property
    def outcome(self) -> Message:
        """The result in one line."""
        if not self.found:
            verdict = Message("gave up") if self.gave_up else Message("no plan exists")
            return Message("{}: {}", verdict, self.reason)
        bound = (
            Message("optimal") if self.optimal else Message("lower bound {:,}", self.lower_bound)
        )
        counts = len(self.starts), self.makespan, self.cost
        return Message("agents {:,}, makespan {:,}, cost {:,} ({})", *counts, bound)

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        return f"Plan({self.outcome})"
