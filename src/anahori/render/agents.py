"""A plan in motion: each agent glides, in the colour of its goal. player/agents.js draws it too."""

import colorsys
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..model.cell_maze import AnyMaze, CellMaze
from ..model.errors import MazeError
from ..model.geometry import CELL
from ..model.plan import Plan
from ..model.tiling import Points
from . import lines, palette
from .board import board_of
from .lattice import HEXAGONS, SQUARES
from .panel_layout import compose
from .scene import Scene, Style

MOST_POSITIONS = 20_000_000
_SIDE, _LONGEST_SIDE, _LARGEST_TILE = 720, 1100, 32
_HUES, _LIGHTNESSES = 36, (0.62, 0.5, 0.38)
_LONGEST_GLIDE = {(2,): 1.5, (): 2.3}
"""Between tiles, and between cells. On a longer step an agent vanishes, and appears again."""
_OVERSAMPLING = 4


class _Stage(NamedTuple):
    picture: Image.Image
    corner: NDArray[Any]
    """The pixel of the centres' (0, 0)."""
    unit: float
    """The pixels from one place to the next."""
    radius: float


def _centres(plan: Plan, time: int) -> Points:
    """The x and y of each agent."""
    maze, places = plan.maze, plan.places[min(time, len(plan.places) - 1)]
    if isinstance(maze, CellMaze):
        return np.asarray(maze.grid.geometry.centres[places])
    return (HEXAGONS if plan.moves.hexagonal else SQUARES).centres(maze.positions_of(places))


def colours_of(plan: Plan) -> NDArray[np.uint8]:
    """The goals make a colour wheel, so the crowd is seen to sort itself out."""
    goals = _centres(plan, -1) @ (1, 1j)
    if not len(goals):
        return np.empty((0, 3), np.uint8)
    goals -= goals.mean()
    hues = np.angle(goals).argsort().argsort() * _HUES // len(goals)
    rings = abs(goals).argsort().argsort() * len(_LIGHTNESSES) // len(goals)
    wheel = [
        [colorsys.hls_to_rgb(hue / _HUES, lightness, 0.78) for lightness in _LIGHTNESSES]
        for hue in range(_HUES)
    ]
    return np.asarray(np.array(wheel)[hues, rings] * 255, np.uint8)


def describe_plan(plan: Plan) -> dict[str, Any]:
    """For the browser. Each agent's places lie together, as their differences are small."""
    if plan.places.size > MOST_POSITIONS:
        raise MazeError(
            "{:,} positions are past the limit of {:,} for a browser; use fewer agents",
            *(plan.places.size, MOST_POSITIONS),
        )
    return {
        "places": plan.places.T,
        "arrivals": plan.arrivals,
        "colours": colours_of(plan),
        "steps": plan.makespan,
        "cost": plan.cost,
        "lowerBound": plan.lower_bound,
        "hexagons": plan.moves.hexagonal,
        "longestGlide": _LONGEST_GLIDE[plan.maze.position_shape],
    }


def check_animation(maze: AnyMaze) -> None:
    """Refuse a maze on which an agent would be less than a pixel."""
    side = (
        CELL * max(maze.grid.geometry.size) * 2 if isinstance(maze, CellMaze) else max(maze.shape)
    )
    if side > _LONGEST_SIDE:
        raise MazeError("the maze is too large for a .gif of its agents; write .html or .json")


def _stage(plan: Plan) -> _Stage:
    maze = plan.maze
    bare = maze.replace(start=None, goals=())
    if isinstance(maze, CellMaze):
        layout = compose(Scene(bare))
        scale = max(2, min(_LARGEST_TILE * 2 // 3, int(_SIDE / max(layout.width, layout.height))))
        ((x, y, figure),) = layout.figures
        radius = 0.36 * figure.corridor * scale
        return _Stage(lines.painted(layout, scale), np.array((x, y)) * scale, CELL * scale, radius)
    scale = max(1, min(_LARGEST_TILE, round(_SIDE / max(maze.shape))))
    style: Style = "hexagons" if plan.moves.hexagonal else "tiles"
    picture = board_of(bare).picture(Scene(bare, style=style, scale=scale))
    return _Stage(picture.convert("RGB"), np.zeros(2), scale, 0.42 * scale)


def _disc(radius: float, hole: float = 0) -> Image.Image:
    """A mask with a smooth edge."""
    side = max(1, round(2 * radius)) * _OVERSAMPLING
    mask = Image.new("L", (side, side))
    rim = round((1 - hole) * side / 2)
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), 0 if hole else 255, 255, rim)
    return mask.reduce(_OVERSAMPLING)


def _stamp(image: Image.Image, colour: Any, centre: list[float], mask: Image.Image) -> None:
    left, top = (math.floor(middle - mask.width / 2 + 0.5) for middle in centre)
    image.paste(tuple(colour), (left, top), mask)


def frames(plan: Plan, times: NDArray[Any]) -> Iterator[Image.Image]:
    """The picture at each of `times`, which may lie between steps."""
    check_animation(plan.maze)
    maze, stage, colours = plan.maze, _stage(plan), colours_of(plan).tolist()
    radius, last = max(stage.radius, 1.5), len(plan.places) - 1

    def pixels(time: int) -> NDArray[Any]:
        return np.asarray(stage.corner + stage.unit * _centres(plan, time))

    ring = _disc(radius * 0.8, hole=0.55)
    for colour, centre in zip(colours, pixels(last).tolist(), strict=True):
        _stamp(stage.picture, colour, centre, ring)
    sizes = [radius * eighths / 8 for eighths in range(9)]
    discs = [(_disc(size), _disc(size - (size > 3) * max(1, round(size / 9)))) for size in sizes]
    for time in times.tolist():
        before, after, share = pixels(int(time)), pixels(int(time) + 1), time % 1
        jumps = np.hypot(*(after - before).T) > stage.unit * _LONGEST_GLIDE[maze.position_shape]
        centres = before + (after - before) * np.where(jumps, round(share), share)[:, None]
        eighths = np.where(jumps, round(abs(16 * share - 8)), 8)
        image = stage.picture.copy()
        for colour, centre, size in zip(colours, centres.tolist(), eighths.tolist(), strict=True):
            _stamp(image, palette.WALL, centre, discs[size][0])
            _stamp(image, colour, centre, discs[size][1])
        yield image
