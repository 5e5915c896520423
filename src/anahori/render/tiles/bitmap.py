"""A maze of tiles as a bitmap, in which a tile is a square of pixels or less than one."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from ...model.errors import MazeError
from ...model.maze import Position
from ...model.signs import Look
from ...model.text import Role, Roles, mark_ends
from .. import palette
from ..drawing import label
from ..frames import Lane
from ..raster import Pen, enlarged, tiles
from ..scene import Scene, background_roles, shrunk_colours

_SCREEN = 1400
_LARGEST_ANIMATED_TILE = 24
_LONGEST_LINE = 10_000
"""In an animation, a longer route is slow to stroke and too dense to read, so it colours tiles."""
_SMOOTH_PIXELS = 20_000_000
"""A larger picture stays at one byte a pixel, with its route and ends as plain tiles."""
_OVERSAMPLING = 3


def picture(scene: Scene) -> Image.Image:
    """The scene at `scene.scale` pixels a tile, or at a size that suits a screen."""
    if len(scene.routes) > 1:
        return _side_by_side(scene)
    scale = scene.scale or _fitting_scale(scene, _SCREEN)
    height, width = (extent * scale for extent in scene.maze.shape)
    scene.limits.check_picture(height, width)
    roles = background_roles(scene)
    if (scale == 1 and scene.scale) or height * width > _SMOOTH_PIXELS:
        return _plain_tiles(mark(roles, scene), scene, scale)
    image = tiles(roles, scale).convert("RGB")
    _draw_marks(image, scene, scale)
    return image


def _fitting_scale(scene: Scene, pixels: int) -> int:
    """The pixels a tile at which the longer side is at most `pixels`, from 1 to 32."""
    return max(1, min(32, pixels // max(scene.maze.shape)))


def mark(roles: Roles, scene: Scene, shrink: int = 1) -> Roles:
    """Put the route and its ends on `roles`, which has one item for `shrink`² tiles."""

    def shrunk(position: Position) -> Position:
        return position[0] // shrink, position[1] // shrink

    if scene.route is not None:
        roles[tuple(scene.route.path.T // shrink)] = Role.ROUTE
    return mark_ends(roles, scene.start and shrunk(scene.start), list(map(shrunk, scene.goals)))


def _plain_tiles(roles: Roles, scene: Scene, scale: int) -> Image.Image:
    """`tiles`, with each sign as a square of its colour."""
    image = tiles(roles, 1)
    for look, place, *_ in scene.each_sign():
        if (tile := scene.tile_maze.position_of(place)) not in (scene.start, *scene.goals):
            image.putpixel(tile[::-1], palette.paint(look.shapes[0].fill))
    return enlarged(image, scale)


def _draw_marks(image: Image.Image, scene: Scene, scale: float) -> None:
    """Draw the route, its ends and any signs, large enough to be seen in the whole picture."""
    side = max(image.size)
    if scene.route is not None and scene.route.found:
        is_long = len(scene.route.path) * scale > 12 * side  # A bold line would bury the maze.
        width = max(0.4 * scale, min(scale, 3) if is_long else side / 400, 1)
        is_shaded = scene.heat is not None or scene.maze.costs is not None
        if is_shaded and not is_long:
            draw_line(image, scene.route.path, scale, width * 1.7, palette.FLOOR)
        draw_line(image, scene.route.path, scale, width, palette.ROUTE)
    for look, place, size, offset, name in scene.each_sign():
        centre = (offset + scene.tile_maze.position_of(place)[::-1] + 0.5) * scale
        _draw_sign(image, look, name, centre, max(2 * size * scale, look.least * side))
    radius = max(0.46 * scale, side / 140 if len(scene.goals) < 20 else 1)
    for tile, is_start in scene.ends:
        draw_badge(image, tile, scale, radius, *palette.ENDS[is_start])


def thumbnail(scene: Scene, side: int) -> Image.Image:
    shrink = math.ceil(max(scene.maze.shape) / side)
    if shrink == 1:
        return picture(replace(scene, scale=max(2, min(16, _fitting_scale(scene, side)))))
    image = Image.fromarray(shrunk_colours(background_roles(scene), shrink))
    _draw_marks(image, scene, 1 / shrink)
    return image


class TileRaster:
    """The frames of an animation, in which a pixel may stand for `shrink`² tiles."""

    def __init__(self, scene: Scene, side: int) -> None:
        self.shrink = 1 if scene.scale else math.ceil(max(scene.maze.shape) / side)
        self._scale = scene.scale or min(_LARGEST_ANIMATED_TILE, _fitting_scale(scene, side))
        height, width = (math.ceil(extent / self.shrink) for extent in scene.maze.shape)
        self.size = width * self._scale, height * self._scale

    def frame(self, lane: Lane) -> Image.Image:
        colours, scene, whole = lane.colours(), lane.scene, lane.timeline.route
        if scene.route and whole and len(whole.path) > _LONGEST_LINE:
            path = scene.route.path
            colours[tuple(path.T // self.shrink)] = palette.ROUTE
            scene = scene.with_route(path=path[:0])
        image = enlarged(Image.fromarray(colours), self._scale)
        _draw_marks(image, scene, self._scale / self.shrink)
        return image


def draw_line(
    image: Image.Image, path: NDArray[Any], scale: float, width: float, colour: palette.Colour
) -> None:
    """Draw a smooth line through the middles of the tiles of `path`."""
    oversampling = _OVERSAMPLING if image.width * image.height < _SMOOTH_PIXELS / 4 else 1
    is_corner = np.ones(len(path), bool)
    is_corner[1:-1] = (np.diff(path, 2, axis=0) != 0).any(axis=1)
    points = (path[is_corner, ::-1] + 0.5) * (scale * oversampling) - 0.5
    mask = Image.new("L", (image.width * oversampling, image.height * oversampling))
    pen, thickness = ImageDraw.Draw(mask), round(width * oversampling)
    pen.line(points.ravel().tolist(), fill=255, width=thickness)
    if width >= 2:  # A thinner line shows no notch at its corners.
        for x, y in points.tolist():
            pen.circle((x, y), (thickness - 1) / 2, fill=255)
    image.paste(colour, mask=mask.reduce(oversampling))


def draw_badge(
    image: Image.Image,
    position: Position,
    scale: float,
    radius: float,
    colour: palette.Colour,
    letter: str,
) -> None:
    """Mark a start or goal with a disc, lettered if it is large enough."""
    side = max(2, round(2 * radius))
    size = side * _OVERSAMPLING
    badge = Image.new("RGBA", (size, size), (*palette.WALL, 0))
    pen, ink = ImageDraw.Draw(badge), palette.ink_on(colour)
    pen.ellipse((0, 0, size - 1, size - 1), fill=colour, outline=ink, width=size // 14)
    if side >= 14:
        font = ImageFont.load_default(size * 0.62)
        pen.text((size / 2, size / 2), letter, ink, font, anchor="mm", stroke_width=size / 50)
    badge = badge.reduce(_OVERSAMPLING)
    # An end near the edge is nudged inward, where all of its badge shows.
    left, top = (
        min(max(0, round((index + 0.5) * scale - side / 2)), extent - side)
        for index, extent in zip(position[::-1], image.size, strict=True)
    )
    image.paste(badge, (left, top), badge)


def _draw_sign(image: Image.Image, look: Look, name: str, centre: Any, width: float) -> None:
    side = max(1, round(width))
    size = side * _OVERSAMPLING
    icon = Image.new("RGBA", (size, size), (*palette.paint(look.shapes[0].fill), 0))
    for ring, fill, has_border in look.shapes:
        points = ((ring + 1) * size / 2).ravel().tolist()
        border = palette.WALL if has_border else None
        ImageDraw.Draw(icon).polygon(points, palette.paint(fill), border, _OVERSAMPLING)
    if name:
        Pen(icon, (0, 0), side, _OVERSAMPLING).write(label(name, 0.5, 0.5, 0.5))
    icon = icon.reduce(_OVERSAMPLING)
    left, top = (round(middle - side / 2) for middle in centre.tolist())
    image.paste(icon, (left, top), icon)


def _side_by_side(scene: Scene) -> Image.Image:
    columns = min(len(scene.routes), 2 if len(scene.routes) == 4 else 3)
    scale = scene.scale or _fitting_scale(scene, 2000 // columns)
    if scene.maze.floor.size * scale**2 * len(scene.routes) > 10 * _SMOOTH_PIXELS:
        raise MazeError("the maze is too large to draw side by side; write one route at a time")
    height, width = (extent * scale for extent in scene.maze.shape)
    text_size = max(12, width // 24)
    gap, caption, width = text_size, 2 * text_size, max(width, 22 * text_size)
    rows = math.ceil(len(scene.routes) / columns)
    size = gap + columns * (width + gap), rows * (caption + height + gap)
    sheet, font = Image.new("RGB", size, palette.FLOOR), ImageFont.load_default(text_size)
    for index, (route, panel) in enumerate(zip(scene.routes, scene.split(), strict=True)):
        row, column = divmod(index, columns)
        left, top = gap + column * (width + gap), caption + row * (caption + height + gap)
        text = f"{route.method}: {route.outcome}, {route.expanded} expanded"
        ImageDraw.Draw(sheet).text((left, top - text_size // 2), text, palette.WALL, font, "ls")
        sheet.paste(picture(replace(panel, scale=scale)), (left, top))
    return sheet
