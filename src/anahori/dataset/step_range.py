"""`steps`: the lengths of solution that a dataset keeps."""

import re
from collections.abc import Sequence
from typing import Any

from ..generators.spec import MazeSpec
from ..model.errors import MazeError, whole_number
from ..model.maze import MAX_TILES

StepRange = tuple[int, int]
"""The fewest and the most steps, both included."""
INNER_ENDS = "random", "farthest", "longest"
"""The choices of `ends` that cut no opening in the outer wall."""


def checked_steps(steps: Sequence[int | None] | str | None, spec: MazeSpec) -> StepRange | None:
    """`steps` as two numbers. A range that no maze of this shape can meet is refused."""
    if steps is None:
        return None
    try:
        ends: Any = steps
        if isinstance(steps, str):
            ends = [int(end) if end.strip() else None for end in re.split(r"[,:-]|\.\.", steps)]
        low, high = ends
    except (TypeError, ValueError):
        raise MazeError(
            "give the fewest and the most steps, as in `steps=(low, high)`, not {!r:.60}", steps
        ) from None
    low = 0 if low is None else whole_number(low, "steps", 0, MAX_TILES)
    high = MAX_TILES if high is None else whole_number(high, "steps", 0, MAX_TILES)
    if low > high:
        raise MazeError(
            "`steps` runs from {:,} down to {:,}; give the lower number first", low, high
        )
    longest = _longest_possible(spec)
    if low > longest:
        raise MazeError(
            "no solution at this size has over {:,} steps; lower `steps` or raise the size", longest
        )
    if low == high and low % 2 and runs_between_cells(spec):
        raise MazeError(
            "steps count tiles, two from cell to cell, so no solution has {:,}; "
            "widen `steps` to hold an even number",
            low,
        )
    return low, high


def runs_between_cells(spec: MazeSpec) -> bool:
    """Whether each maze is a tree with both ends in the middle of a cell."""
    return spec.is_tree and spec.options["ends"] in INNER_ENDS


def _longest_possible(spec: MazeSpec) -> int:
    shape = spec.shape
    if spec.generator.family != "perfect":
        return shape.height * shape.width - 1
    through_every_cell = 2 * (int(shape.components.sizes.max()) - 1)
    # Each end may lie beside a cell, and an even size has a spare row to cross.
    return through_every_cell + (0 if runs_between_cells(spec) else 3)
