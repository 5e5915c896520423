"""A maze of tiles in a terminal's characters."""

import math
from itertools import zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.maze import Maze
from ...model.text import Role, as_text
from .. import palette
from ..board import TerminalView
from ..frames import Lane
from ..palette import Rows
from ..scene import COLOURS, Scene, background_roles, shrunk_colours
from .bitmap import mark

_LETTERS: dict[int, str] = {Role.START: "S ", Role.GOAL: "G ", Role.START_AND_GOAL: "SG"}


def fitting_view(maze: Maze, columns: int, lines: int, is_plain: bool) -> TerminalView | None:
    if is_plain:
        return PlainView() if maze.height <= lines and maze.width <= columns else None
    return ColourView(maze, columns, lines)


class ColourView:
    """Two characters for a tile where they fit, and else half of one for `shrink`² tiles."""

    scrolls = False

    def __init__(self, maze: Maze, columns: int, lines: int) -> None:
        self._is_wide = maze.height <= lines and 2 * maze.width <= columns
        self.shrink = math.ceil(max(maze.width / max(1, columns), maze.height / max(1, 2 * lines)))

    def still(self, scene: Scene) -> Rows:
        return self._rows(scene, shrunk_colours(background_roles(scene), self.shrink))

    def frame(self, lane: Lane) -> Rows:
        return self._rows(lane.scene, lane.colours())

    def _rows(self, scene: Scene, colours: NDArray[np.uint8]) -> Rows:
        """The route, the signs and the ends, over the RGB `colours` of the tiles."""
        marks = mark(np.zeros(colours.shape[:2], np.uint8), scene, self.shrink)
        colours = np.where(marks[..., None] >= Role.ROUTE, np.array(COLOURS)[marks], colours)
        tiles: list[list[palette.Colour]] = [list(map(tuple, row)) for row in colours.tolist()]
        wide: Rows = [
            [
                (_LETTERS.get(role, "  "), palette.ink_on(back), back)
                for back, role in zip(*both, strict=True)
            ]
            for both in zip(tiles, marks.tolist(), strict=True)
        ]
        for look, place, _, _, name in scene.each_sign():
            row, col = (index // self.shrink for index in scene.tile_maze.position_of(place))
            if marks[row, col] <= Role.ROUTE:
                tiles[row][col] = palette.paint(look.shapes[0].fill)
                text = f"{look.symbol + name:<2}"[-2:]
                wide[row][col] = text, palette.paint(look.ink), palette.paint(look.ground)
        if self._is_wide:
            return wide
        blank: list[Any] = [None] * len(tiles[0])
        return [
            [("▀", upper, lower) for upper, lower in zip(*pair, strict=True)]
            for pair in zip_longest(tiles[::2], tiles[1::2], fillvalue=blank)
        ]


class PlainView:
    """The maze's plain text. A frame has `x` where a tile is ruled out, and `@` for a walker."""

    shrink, scrolls = 1, False

    def still(self, scene: Scene) -> Rows:
        lines = str(scene.route or scene.maze).splitlines()[: scene.tile_maze.height]  # No key.
        return [[(line, palette.WALL, None)] for line in lines]

    def frame(self, lane: Lane) -> Rows:
        roles = mark(lane.roles.copy(), lane.scene)
        symbols = np.array([list(row) for row in as_text(roles).decode().split()])
        symbols[lane.ruled_out & (roles < Role.ROUTE)] = "x"
        if walker := lane.walker:
            symbols[walker] = "@"
        return [[("".join(row), palette.WALL, None)] for row in symbols]
