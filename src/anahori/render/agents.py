"""A plan in motion: each agent glides, in the colour of its goal. player/agents.js draws it too."""

import colorsys
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError
from ..model.plan import Plan
from . import palette
from .board import board_of
from .scene import Scene, Style

MOST_POSITIONS = 20_000_000
_SIDE, _LONGEST_SIDE = 720, 1100
_HUES, _LIGHTNESSES = 36, (0.62, 0.5, 0.38)
_OVERSAMPLING = 4


def _scene(plan: Plan) -> Scene:
    """The maze alone."""
    style: Style = "hexagons" if plan.moves.hexagonal else "auto"
    return Scene(plan.maze.replace(start=None, goals=()), style=style)


def colours_of(plan: Plan) -> NDArray[np.uint8]:
    """The goals make a colour wheel, so the crowd is seen to sort itself out."""
    goals = board_of(plan.maze).centres(_scene(plan), plan.places[-1]) @ (1, 1j)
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
        "longestGlide": board_of(plan.maze).longest_glide,
    }


def check_animation(maze: AnyMaze) -> None:
    """Refuse a maze on which an agent would be less than a pixel."""
    if board_of(maze).least_side(maze) > _LONGEST_SIDE:
        raise MazeError("the maze is too large for a .gif of its agents; write .html or .json")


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
    board, scene, colours = board_of(plan.maze), _scene(plan), colours_of(plan).tolist()
    stage = board.stage(scene, _SIDE)
    ground = stage.picture.convert("RGB")
    radius, last = max(stage.radius, 1.5), len(plan.places) - 1

    def pixels(time: int) -> NDArray[Any]:
        centres = board.centres(scene, plan.places[min(time, last)])
        return np.asarray(stage.unit * centres + stage.corner)

    ring = _disc(radius * 0.8, hole=0.55)
    for colour, centre in zip(colours, pixels(last).tolist(), strict=True):
        _stamp(ground, colour, centre, ring)
    sizes = [radius * eighths / 8 for eighths in range(9)]
    discs = [(_disc(size), _disc(size - (size > 3) * max(1, round(size / 9)))) for size in sizes]
    for time in times.tolist():
        before, after, share = pixels(int(time)), pixels(int(time) + 1), time % 1
        jumps = np.hypot(*(after - before).T) > stage.unit * board.longest_glide
        centres = before + (after - before) * np.where(jumps, round(share), share)[:, None]
        eighths = np.where(jumps, round(abs(16 * share - 8)), 8)
        image = ground.copy()
        for colour, centre, size in zip(colours, centres.tolist(), eighths.tolist(), strict=True):
            _stamp(image, palette.WALL, centre, discs[size][0])
            _stamp(image, colour, centre, discs[size][1])
        yield image
