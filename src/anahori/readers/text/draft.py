"""A reading that is not yet accepted, for the doubts to look at."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...model.maze import Maze
from ...model.messages import Message
from ...model.reading import Legend, Reading
from ..openings import with_openings
from ..options import ReadOptions
from .grid import Grid
from .rows import Excerpt


@dataclass
class Draft:
    """`legend` has the symbols as `grid` has them."""

    reading: Reading
    excerpt: Excerpt
    grid: Grid
    legend: Legend
    named: Legend
    """The part of it that the options gave."""
    options: ReadOptions

    @cached_property
    def marked(self) -> Maze:
        """The maze with only the ends that have marks."""
        return self.grid.maze(self.legend)

    @cached_property
    def maze(self) -> Maze:
        return with_openings(self.marked)

    @property
    def lines(self) -> tuple[int, int]:
        """The `lines` that give these rows."""
        return self.reading.rows[0], self.reading.rows[-1]

    @property
    def is_ours(self) -> bool:
        """Whether Anahori could have written the text, which must then open as it stands."""
        typed = self.excerpt.typed
        is_bare = not self.reading.skipped and all(typed[at] == row for at, row in self.grid.rows)
        return is_bare and self.grid.counts.keys() <= {*"#.SG&*o"}

    def place(self, symbol: str, index: int = 0) -> Message:
        """Where the text has the first or the second of `symbol`."""
        rows = np.flatnonzero(self.grid.where(symbol))[: index + 1] // self.grid.tiles.shape[1]
        numbers = [self.grid.rows[row].number for row in rows]
        parts = self.excerpt.typed[numbers[-1]].split(
            self.grid.name(symbol), numbers.count(numbers[-1])
        )
        column = len(self.grid.name(symbol).join(parts[:-1])) + 1
        return Message("line {}, column {}", numbers[-1], column)
