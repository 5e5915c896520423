"""The `Board` of a maze of cells. The protocol describes each method."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ...grids.records import cell_record
from ...model.trace import is_repeat
from .. import lines
from ..player import check_cells
from ..timeline import FLOOR_BIT, OPEN_BIT, Timeline, Track
from . import figure
from .braille import BrailleView
from .drawing import CellDrawing
from .page import describe_geometry
from .raster import CellRaster

if TYPE_CHECKING:
    from PIL.Image import Image

    from ...model.cell_maze import CellMaze
    from ...model.maze import Construction
    from ..board import MaskMaker, Raster, TerminalView
    from ..drawing import Figure, LineColours, StyledLines
    from ..frames import Lane
    from ..palette import Colour
    from ..scene import Scene

_THUMBNAIL_CELLS = 100_000


@dataclass
class CellBoard:
    maze: CellMaze

    def figure(self, scene: Scene, colours: LineColours) -> Figure:
        return figure.draw(scene, colours)

    def masked(self, mask: MaskMaker, colour: Colour) -> StyledLines | None:
        grid = self.maze.grid
        if grid.geometry.inset:  # The grey between a weave's corridors already shows the mask.
            return None
        cells = np.flatnonzero(mask(grid.tiling.span, grid.tiling.aspect)[grid.mask_positions()])
        return CellDrawing(self.maze).outlines(cells)._replace(stroke=colour, fill=colour)

    def picture(self, scene: Scene) -> Image:
        return lines.picture(scene)

    def thumbnail(self, scene: Scene, side: int) -> Image | None:
        if self.maze.place_count > _THUMBNAIL_CELLS:
            return None
        image = lines.picture(scene)
        image.thumbnail((side, side))
        return image

    def raster(self, scene: Scene, side: int) -> Raster:
        return CellRaster(scene, side)

    def terminal_view(self, columns: int, lines: int, *, is_plain: bool) -> TerminalView | None:
        return BrailleView.fitting(self.maze, columns, lines)

    def construction(self, trace: Construction) -> Timeline:
        """All begins as rock. A cell becomes floor with its first passage, or else at the end."""
        grid, edges = self.maze.grid, trace.tiles
        cells = np.concatenate((grid.edges[edges].ravel(), np.arange(grid.count, dtype=np.int32)))
        firsts = np.flatnonzero(~is_repeat(cells))
        times = np.minimum(firsts // 2 + 1, len(edges)).astype(np.int32)
        flips, opened = Track(FLOOR_BIT, cells[firsts], times), Track(OPEN_BIT, edges)
        tracks = {"flipped": flips, "opened": opened}
        return Timeline(steps=len(edges), tracks=tracks, initial=~self.maze.floor)

    def unfinished(self, lane: Lane) -> CellMaze:
        is_open = np.zeros_like(self.maze.is_open)
        is_open[lane.timeline.tracks["opened"].tiles[: lane.step]] = True
        return self.maze.replace(start=None, goals=(), is_open=is_open)

    def page_parts(self) -> dict[str, Any]:
        maze = self.maze
        check_cells(maze.place_count)
        closed = np.zeros_like(maze.is_open)
        rest = maze.replace(is_open=closed, start=None, goals=(), openings=(), costs=None)
        parts = {"count": maze.place_count, "isOpen": maze.is_open, "openings": maze.openings}
        # As text, because JavaScript would round a large seed.
        return parts | {"record": json.dumps(cell_record(rest))}

    def page_geometry(self, aspect: float) -> dict[str, Any]:
        return describe_geometry(self.maze.grid, aspect)

    def gaps(self) -> dict[int, int]:
        return self.maze.grid.geometry.gaps(self.maze.openings) if self.maze.openings else {}
