"""The floors, the walls and the route of a `CellMaze` as styled lines, in a unit of one tile."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ...model.cell_maze import CellMaze
from ...model.geometry import CELL, Geometry, bulges, lengths
from ...model.route import Route
from ...model.text import Roles
from ...model.tiling import Cells, Points
from .. import palette
from ..contours import Line, chained
from ..drawing import COLOUR, Caption, LineColours, StrokeSizes, StyledLines
from ..frames import Lane
from ..scene import COLOURS

OUTSIDE, BETWEEN, FIRST_CELL = range(3)
"""The first numbers of `CellDrawing.numbered`."""
_SEAM = 0.04
"""A stroke of this width closes the seam that a viewer would leave between two fills."""
_PAST_WRAP = 0.12
"""A route runs this far out of a wrapped side, and so ends under its sign."""


def lane_colours(lane: Lane) -> NDArray[np.uint8]:
    """Each cell's RGB. Floor is white as in a figure, and rock is grey so that the grid shows."""
    colours = lane.colours()
    for usual, own in (palette.WALL, COLOUR.wall_fill), (palette.FLOOR, palette.WHITE):
        colours[(colours == usual).all(axis=1)] = own
    return colours


class CellDrawing:
    """The parts of a picture of one maze."""

    def __init__(
        self, maze: CellMaze, colours: LineColours = COLOUR, geometry: Geometry | None = None
    ) -> None:
        self.maze, self.colours = maze, colours
        self.geometry = geometry = geometry or maze.grid.geometry
        self.size = width, height = CELL * geometry.size[0], CELL * geometry.size[1]
        sizes = StrokeSizes.for_size(*CELL * geometry.layer_extent)
        route = max(min(sizes.route * 1.15, 0.55), max(width, height) / 500)
        self.sizes = sizes._replace(wall=min(max(sizes.wall, 0.12), 0.3), route=route)
        self._gaps = geometry.gaps(maze.openings)
        self.is_open: NDArray[np.bool_] = np.append(maze.is_open, False)[geometry.edge]
        """For each side."""
        self.is_open[list(self._gaps.values())] = True

    def outlines(self, cells: NDArray[Any], corners: Points | None = None) -> StyledLines:
        """The outline of each of `cells`, with no colour yet."""
        geometry = self.geometry
        corners = geometry.start if corners is None else corners
        spans = list(map(slice, geometry.first_side[cells], geometry.first_side[cells + 1]))
        points = CELL * corners
        arcs = [geometry.bulge[span].tolist() for span in spans] if geometry.bulge.any() else None
        return StyledLines([points[s].ravel().tolist() for s in spans], closed=True, bulges=arcs)

    def corridors(self, sides: NDArray[Any]) -> list[Line]:
        """The floor that lies beyond each of `sides`, up to its door."""
        start, end, reach = self.geometry.start[sides], self.geometry.end[sides], self._reach(sides)
        rings: list[Line] = (CELL * np.hstack((start, start + reach, end + reach, end))).tolist()
        return rings

    def _reach(self, sides: NDArray[Any]) -> Points:
        reach: Points = self.geometry.outward[sides] * self.geometry.depth[sides, None]
        return reach

    def backing(self) -> list[StyledLines]:
        """Where cells stand apart, a fill that tells the gaps from the corridors."""
        geometry, fill = self.geometry, self.colours.wall_fill
        if not geometry.inset:
            return []
        before = np.arange(-1, len(geometry.cell) - 1)
        before[geometry.first_side[:-1]] = geometry.first_side[1:] - 1
        mitres = geometry.outward + geometry.outward[before]
        corners = geometry.start + mitres * (2 * geometry.inset / lengths(mitres) ** 2)[:, None]
        shape = self.outlines(np.arange(len(geometry.centres)), corners)
        return [shape._replace(stroke=fill, width=_SEAM, fill=fill)]

    def floors(self, roles: Roles) -> list[StyledLines]:
        """Each cell in the colour of its role, or unpainted for 0."""
        geometry, shapes = self.geometry, self.backing()
        for role in np.unique(roles if shapes else roles[roles > 0]):
            colour = COLOURS[role] if role else palette.WHITE
            shape = self.outlines(np.flatnonzero(roles == role))
            shapes.append(shape._replace(stroke=colour, width=_SEAM, fill=colour))
            if geometry.inset:
                rings = self.corridors(
                    np.flatnonzero(self.is_open & (roles == role)[geometry.cell])
                )
                shapes.append(StyledLines(rings, colour, _SEAM, colour, closed=True))
        return shapes

    def numbered(self, size: tuple[int, int], pixels: Callable[[Line], Any]) -> Image.Image:
        """An image of `OUTSIDE`, `BETWEEN`, then a number for each cell and for each side."""
        image = Image.new("I", size, OUTSIDE)
        pen, count = ImageDraw.Draw(image), len(self.geometry.centres)
        sides = np.flatnonzero(self.is_open & (self.geometry.depth > 0))
        for ring in (ring for shape in self.backing() for ring in shape.lines):
            pen.polygon(pixels(ring), BETWEEN)
        rings = *self.corridors(sides), *self.outlines(np.arange(count)).flat_lines()
        for number, ring in zip([*(count + sides).tolist(), *range(count)], rings, strict=True):
            pen.polygon(pixels(ring), FIRST_CELL + number)
        return image

    def walls(self) -> list[StyledLines]:
        geometry = self.geometry
        # Two cells that touch share their wall, so one of them draws it.
        is_shared = (geometry.twin > np.arange(len(geometry.twin))) & ~geometry.wraps
        sides = np.flatnonzero(~self.is_open & ~(is_shared & (not geometry.inset)))
        parts = [(geometry.start[sides], geometry.end[sides], geometry.bulge[sides])]
        sides = np.flatnonzero(self.is_open & (geometry.depth > 0))
        for corners in geometry.start[sides], geometry.end[sides]:
            parts.append((corners, corners + self._reach(sides), np.zeros(len(sides))))
        starts, ends, curves = map(np.concatenate, zip(*parts, strict=True))
        lines, arcs = chained(CELL * starts, CELL * ends, curves)
        shapes = [StyledLines(lines, self.colours.wall, self.sizes.wall, bulges=arcs)]
        if not geometry.inset and len(posts := self._lone_posts()):
            shapes.append(StyledLines(posts, self.colours.wall, 1.6 * self.sizes.wall))
        return shapes

    def _lone_posts(self) -> list[Line]:
        """A dot at each corner that no wall touches. Without it, a small loop looks like a room."""
        geometry = self.geometry
        # The offset keeps exact halves, which could round either way, from occurring.
        start, end = (
            np.round(points * 64 + 0.137) @ (1, 1j) for points in (geometry.start, geometry.end)
        )
        corners, firsts = np.unique(start, return_index=True)
        touched = np.concatenate((start[~self.is_open], end[~self.is_open]))
        lone = geometry.start[firsts[~np.isin(corners, touched)]]
        dots: list[Line] = np.tile(CELL * lone, 2).tolist()
        return dots

    def route(self, route: Route | None) -> StyledLines:
        """The line of `route`. It breaks under a bridge, at a wrapped edge and at stairs."""
        geometry, sizes = self.geometry, self.sizes
        if route is None or len(path := route.path) == 0:
            return StyledLines([])
        leaving = self._sides_between(path[:-1], path[1:])
        first, last = (self._gaps.get(cell, -1) for cell in path[[0, -1]].tolist())
        sides = np.array(
            [(first, *np.where(leaving < 0, -1, geometry.twin[leaving])), (*leaving, last)]
        )
        clear = (sizes.route + sizes.wall) / (2 * CELL) + 0.05
        beyond = _PAST_WRAP * geometry.wraps[sides] - clear * geometry.tunnels[sides]
        doors = geometry.door[sides] + geometry.outward[sides] * beyond[..., None]
        centres, poles = geometry.centres[path], geometry.poles[self.maze.layer[path]]
        (door_in, door_out), (turn_in, turn_out) = (
            np.where(sides[..., None] < 0, centres, points)
            for points in (doors, geometry.turn[sides])
        )
        points = CELL * np.stack((door_in, turn_in, turn_out, door_out), axis=1)
        curves = np.zeros((len(path), 3))
        curves[:, 1] = bulges(turn_in - poles, turn_out - poles)
        starts, ends = points[:, :-1].reshape(-1, 2), points[:, 1:].reshape(-1, 2)
        lines, arcs = chained(starts, ends, curves.ravel())
        return StyledLines(lines, self.colours.route, sizes.route, bulges=arcs)

    def _sides_between(self, cells: Cells, others: Cells) -> NDArray[Any]:
        """The side by which each of `cells` leads to its neighbour, or -1 for stairs."""
        geometry, grid = self.geometry, self.maze.grid
        side_of = np.full(len(grid.edges) + 1, -1)
        side_of[geometry.edge] = np.arange(len(geometry.edge))
        sides = side_of[grid.edges_between(cells, others)]
        return np.where((sides < 0) | (geometry.cell[sides] == cells), sides, geometry.twin[sides])

    def layer_names(self) -> list[Caption]:
        boxes = CELL * self.geometry.boxes
        size = max(1, CELL * float(self.geometry.layer_extent.max()) / 28)
        return [
            Caption(f"Floor {number}", (left + right) / 2, top - 1.5 - 0.6 * size, size)
            for number, (left, top, right, _) in enumerate(boxes.tolist(), 1)
            if len(boxes) > 1
        ]
