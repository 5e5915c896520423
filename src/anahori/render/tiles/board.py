"""The `Board` of a maze of square tiles. The protocol describes each method."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from .. import lines
from ..drawing import Figure, LineColours, Region, StyledLines
from ..timeline import FLOOR_BIT, Timeline, Track, place_numbers
from . import bitmap, figure, overlay, terminal

if TYPE_CHECKING:
    from PIL.Image import Image

    from ...model.maze import Construction, Maze
    from ..board import MaskMaker, Raster, TerminalView
    from ..frames import Lane
    from ..palette import Colour
    from ..scene import Scene


@dataclass
class TileBoard:
    maze: Maze

    def figure(self, scene: Scene, colours: LineColours) -> Figure:
        return figure.draw(scene, colours)

    def masked(self, mask: MaskMaker, colour: Colour) -> StyledLines | None:
        cells = self.maze.floor[1:-1:2, 1:-1:2]
        inside = mask(cells.shape, Fraction(1))
        return figure.filled(Region(inside, 2), colour) if cells[inside].all() else None

    def picture(self, scene: Scene) -> Image:
        if scene.shows_backdrop and self.maze.backdrop is not None:
            return overlay.picture(scene, self.maze.backdrop)
        return lines.picture(scene) if scene.style == "lines" else bitmap.picture(scene)

    def thumbnail(self, scene: Scene, side: int) -> Image:
        return bitmap.thumbnail(scene, side)

    def raster(self, scene: Scene, side: int) -> Raster:
        return bitmap.TileRaster(scene, side)

    def terminal_view(self, columns: int, lines: int, *, is_plain: bool) -> TerminalView | None:
        if not is_plain:
            return terminal.ColourView(self.maze, columns, lines)
        fits = self.maze.height <= lines and self.maze.width <= columns
        return terminal.PlainView() if fits else None

    def construction(self, trace: Construction) -> Timeline:
        flips = Track(FLOOR_BIT, place_numbers(trace.tiles, self.maze))
        return Timeline(steps=len(flips.tiles), tracks={"flipped": flips}, initial=trace.initial)

    def unfinished(self, lane: Lane) -> Maze:
        return self.maze.replace(start=None, goals=(), locks=())

    def page_parts(self) -> dict[str, Any]:
        return {"height": self.maze.height, "width": self.maze.width, "floor": self.maze.floor}

    def page_geometry(self, aspect: float) -> None:
        return None

    def gaps(self) -> dict[int, int]:
        return {}
