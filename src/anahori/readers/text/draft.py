"""A reading that is not yet accepted, for the doubts to look at."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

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
        lines = (at for at, text in self.excerpt.lines for _ in range(text.count(symbol)))
        numbers, name = [*islice(lines, index + 1)] or self.lines, re.escape(self.grid.name(symbol))
        typed = self.excerpt.typed[numbers[-1]]
        # In a table, the 1 of -1 or 10 is not that symbol.
        found = [*re.finditer(rf"(?<![\w.-]){name}(?![\w.])", typed)] * self.excerpt.is_exact
        found = (found or [*re.finditer(name, typed)])[: numbers.count(numbers[-1])]
        return Message("line {}, column {}", numbers[-1], found[-1].start() + 1 if found else 1)
