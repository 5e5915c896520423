"""Choosing the mazes of a book: the sizes that fit its pages, then different mazes by level."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count as counting
from typing import Any, NamedTuple

import numpy as np

from ..analysis import analyze
from ..catalog.generators import GENERATORS
from ..errors import MazeError
from ..generators import generate
from ..generators.masks import load_mask
from ..generators.plan import Size, make_plan
from ..generators.seeds import derive
from ..maze import Floor, Maze
from ..render.figure import draw
from ..render.pages import PENCIL
from ..render.scene import Scene
from ..reporting import listener
from .layout import Grid, unit_in
from .levels import LEVELS, Level

_PROBES = 4
"""The mazes, of fixed seeds, whose mean score is typical of a size."""
_TRIES = 200
_MASK_SIDES = range(6, 64)


@dataclass(frozen=True)
class Puzzle:
    """A maze of a book, with its score by `analyze` and the name of its level."""

    maze: Maze
    difficulty: float
    level: str


class _Rung(NamedTuple):
    cells: Size
    score: float


class Setter:
    """Sets puzzles by one generator, in sizes whose corridors take a pencil on `grid`."""

    def __init__(self, method: str, mask: Any, grid: Grid) -> None:
        able = [name for name, entry in GENERATORS.items() if entry.family == "perfect"]
        if method not in able:
            raise MazeError(
                f"a book needs a generator of corridor mazes, not {method!r}; "
                f"choose from {', '.join(able)}"
            )
        self._method, self._grid, self._room = method, grid, grid.room()
        self._mask = None if mask is None else _cropped(load_mask(mask))
        make_plan(method, cells=1, mask=None if mask is None else [[True]])  # Can it follow one?
        self._ladder = list(self._rungs())

    def _make(self, cells: Size, seed: int) -> Maze:
        return generate(self._method, cells=cells, seed=seed, ends="border", mask=self._mask)

    def _sizes(self) -> Iterator[Size]:
        """Ever larger sizes, in the proportions of the mask or else of the room."""
        if self._mask is not None:
            yield from _MASK_SIDES
            return
        rows = cols = 5
        while True:
            yield rows, cols
            if (rows + 2) * self._room[0] <= (cols + 0.5) * self._room[1]:  # Arrows need rows.
                rows += 1
            else:
                cols += 1

    def _rungs(self) -> Iterator[_Rung]:
        for cells in self._sizes():
            try:
                probes = [self._make(cells, seed) for seed in range(_PROBES)]
            except MazeError:  # The strokes of a fine mask fall between so few cells.
                continue
            figure = draw(Scene(probes[0]))
            if figure.corridor * unit_in(self._room, figure) < PENCIL:
                return
            yield _Rung(cells, sum(analyze(maze).difficulty or 0 for maze in probes) / _PROBES)

    def levels(self, asked: tuple[Level, ...] | None) -> tuple[Level, ...]:
        """`asked`, checked to fit; or by default every level that suits the page and the mask."""
        best = max((rung.score for rung in self._ladder), default=0)
        fitting = tuple(level for level in LEVELS if level.low * 1.1 <= best)
        if asked is None and fitting:
            # The smallest mazes are too coarse to show a shape.
            return fitting if self._mask is None else fitting[min(2, len(fitting) - 1) :]
        if asked is not None and asked[-1] in fitting:
            return asked
        cures = [f"go no higher than level {fitting[-1].name}"] if fitting else []
        cures += ["put fewer on a page"] * (self._grid.rows > 1)
        cures += ["use a bolder mask in one piece"] * (self._mask is not None)
        raise MazeError(
            f"{(asked or LEVELS[:1])[-1].name} mazes do not fit with corridors of {PENCIL} mm, "
            f"which a pencil needs; {', or '.join(cures)}"
        )

    def puzzles(self, count: int, levels: tuple[Level, ...], seed: int) -> list[Puzzle]:
        """`count` different puzzles, spread evenly over `levels`, easiest first."""
        seeds = (derive(seed, index) for index in counting(1))
        best = max(rung.score for rung in self._ladder)
        chosen: dict[Maze, Puzzle] = {}
        for index in range(count):
            listener().progress("Digging", index, count)
            along = 0.5 if count == 1 else index / (count - 1)
            whole, part = divmod(0.05 + along * (len(levels) - 0.1), 1)
            level = levels[int(whole)]
            target = level.low + part * (min(level.high, best) - level.low)
            puzzle = self._find(level, target, seeds, chosen)
            chosen[puzzle.maze] = puzzle
        listener().progress("Digging", count, count)
        return sorted(chosen.values(), key=lambda puzzle: puzzle.difficulty)

    def _find(
        self, level: Level, target: float, seeds: Iterator[int], taken: dict[Maze, Puzzle]
    ) -> Puzzle:
        """A new maze of `level` with choices to make, from the size that is nearest `target`."""
        rung = int(np.argmin([abs(rung.score - target) for rung in self._ladder]))
        for _ in range(_TRIES):
            maze = self._make(self._ladder[rung].cells, next(seeds))
            measures = analyze(maze)
            score = measures.difficulty or 0
            if score >= level.high:
                rung = max(rung - 1, 0)
            elif score < level.low or (measures.decisions or 0) < 2 or maze in taken:
                rung = min(rung + 1, len(self._ladder) - 1)
            else:
                return Puzzle(maze, score, level.name)
        raise MazeError(
            f"{self._method} makes too few different {level.name} mazes of this shape; "
            "ask for fewer, or use another level, generator or mask"
        )

    def emblem(self, seed: int) -> Maze:
        """A maze for the cover, from the one child of `seed` that no puzzle uses."""
        return self._make(14 if self._mask is None else self._ladder[-1].cells, derive(seed, 0))


def _cropped(mask: Floor) -> Floor:
    """The mask without its empty margins, which would waste the page."""
    rows, cols = (np.flatnonzero(mask.any(axis=axis)) for axis in (1, 0))
    return mask[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
