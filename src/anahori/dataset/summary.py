"""Success rates by length of solution, with confidence intervals."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..model.errors import MazeError, whole_number
from .scoring import PathScores


class Rate(NamedTuple):
    """A share of successes, and the bounds of its confidence interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.0%} ({100 * self.low:.0f}-{100 * self.high:.0f})"


class Group(NamedTuple):
    """The scores of the mazes whose solutions have from `steps[0]` to `steps[1]` steps."""

    steps: tuple[int, int]
    mazes: int
    parsed: Rate
    legal: Rate
    reaches_goal: Rate
    shortest: Rate
    progress: float


@dataclass(frozen=True, repr=False)
class ScoreSummary:
    """What `summarize_scores` returns. It prints as a table.

    Attributes:
        groups: From short solutions to long ones. Each has `steps` as (fewest, most), its number
            of `mazes`, the mean `progress`, and `parsed`, `legal`, `reaches_goal` and `shortest`
            as (mean, low, high).
        total: The same for all mazes.
    """

    groups: list[Group]
    total: Group

    def __repr__(self) -> str:
        names = ["-".join(map(str, dict.fromkeys(group.steps))) for group in self.groups]
        table = [list(Group._fields)] + [
            [name, f"{group.mazes:,}", *map(str, group[2:-1]), f"{group.progress:.2f}"]
            for name, group in zip([*names, "all"], [*self.groups, self.total], strict=True)
        ]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in table)


def summarize_scores(
    scores: PathScores | Iterable[PathScores], *, groups: int = 4, confidence: float = 0.95
) -> ScoreSummary:
    """Sum up the scores of one batch or of many, by the length of each maze's solution.

    Args:
        scores: What `Batch.score` returned, or a list of those.
        groups: The most groups to make. They hold about equally many mazes, and never part two
            of one length.
        confidence: The level of the intervals, which are Wilson's.
    """
    parts = [scores] if isinstance(scores, PathScores) or not np.iterable(scores) else list(scores)
    if not (parts and all(isinstance(part, PathScores) for part in parts)):
        raise MazeError("`scores` must be what a batch's score returned, or a list of those")
    if not (isinstance(confidence, Real) and 0 < confidence < 1):
        raise MazeError("`confidence` must be between 0 and 1, not {!r:.60}", confidence)
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    steps, *successes, progress = (
        np.concatenate([getattr(part, name) for part in parts])
        for name in ("optimal_steps", *Group._fields[2:])
    )

    def group(chosen: NDArray[Any]) -> Group:
        lengths = int(steps[chosen].min()), int(steps[chosen].max())
        parsed, legal, reaches, shortest = (_wilson(each[chosen], z) for each in successes)
        mean = float(progress[chosen].mean())
        return Group(lengths, int(chosen.sum()), parsed, legal, reaches, shortest, mean)

    shorter = np.searchsorted(np.sort(steps), steps)
    numbers = shorter * whole_number(groups, "groups", 1, 10**9) // len(steps)
    return ScoreSummary([group(numbers == n) for n in np.unique(numbers)], group(numbers >= 0))


def _wilson(successes: NDArray[np.bool_], z: float) -> Rate:
    """Unlike the normal interval, it stays sound for few mazes and for rates of 0 and 1."""
    count, mean = len(successes), float(successes.mean())
    middle = (count * mean + z * z / 2) / (count + z * z)
    reach = z * math.sqrt(count * mean * (1 - mean) + z * z / 4) / (count + z * z)
    return Rate(mean, middle - reach if mean else 0.0, middle + reach if mean < 1 else 1.0)
