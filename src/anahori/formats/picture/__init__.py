"""Mazes in pictures, at one tile a pixel. The rules are in docs/reading.md."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ...errors import MazeError
from ...maze import Floor, Maze
from ...render.masks import corridor_width
from ...reporting import listener
from .. import ReadOptions
from ..openings import openings_of
from ..pieces import Mask, Pieces
from .ends import ends_of, reach_of
from .loading import flattened, load
from .marks import Mark, lift_marks
from .outline import Outline, outline_of
from .stamp import stamped_maze
from .tones import Tones, tones_of

_IS_DARK = {"dark": True, "black": True, "light": False, "white": False}


class _Reading(NamedTuple):
    """A picture, with its dark or its light pixels taken for wall."""

    ink: Mask
    marks: list[Mark]
    outline: Outline | None


def decode(data: bytes, options: ReadOptions) -> Maze:
    dark = _walls_are_dark(options)
    image = load(data)
    if maze := stamped_maze(image):
        return maze
    image = flattened(image)
    tones = tones_of(image)
    ink, marks, outline = _read(image, tones, dark) if dark is not None else _guess(image, tones)
    del tones
    if outline is None:
        listener().note("The maze has no outer wall, so the whole picture counts.")
    floor = ~ink if outline is None else _floor_of(outline, ink)
    del ink
    if outline is not None and outline.corridor > 2:
        _seal_corners(floor)
    start, goals = ends_of(marks, outline, floor)
    return Maze(floor, start=start, goals=goals, backdrop=image)


def _walls_are_dark(options: ReadOptions) -> bool | None:
    said = set()
    for word, is_wall in ((options.wall, True), (options.floor, False)):
        if word and word.lower() not in _IS_DARK:
            raise MazeError(f"for a picture, --wall and --floor take dark or light, not {word!r}")
        if word:
            said.add(_IS_DARK[word.lower()] == is_wall)
    if len(said) > 1:
        raise MazeError("--wall and --floor name the same shade; give one of them")
    return said.pop() if said else None


def _read(image: Image.Image, tones: Tones, dark: bool) -> _Reading:
    ink = tones.ink(dark)
    marks = lift_marks(ink, image, tones, dark)
    return _Reading(ink, marks, outline_of(ink, [mark.position for mark in marks]))


def _guess(image: Image.Image, tones: Tones) -> _Reading:
    """Walls are dark, unless the light pixels make the better maze."""
    usual = _read(image, tones, True)
    if (usual.outline and usual.outline.openings) or not _may_be_lines(~usual.ink):
        return usual
    other = _read(image, tones, False)
    if other.outline is None or not _is_line_drawing(other.outline):
        return usual
    listener().note("The light lines are taken as the walls; if they are not, give --wall dark.")
    return other


def _may_be_lines(light: Mask) -> bool:
    """A quick test that spares most pictures a second reading."""
    rows, cols = (np.flatnonzero(light.any(axis=axis)) for axis in (1, 0))
    if len(rows) == 0:
        return False
    gaps = ~light[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    return 2 * corridor_width(~gaps) <= corridor_width(gaps) or len(openings_of(gaps) or ()) == 2


def _is_line_drawing(outline: Outline) -> bool:
    """Whether the walls are thin or cut in two by the openings, around floor in one piece."""
    regions = Pieces(outline.floor, corners=False).areas
    if regions.max(initial=0) < 0.9 * regions.sum():
        return False
    walls = outline.inside & ~outline.floor
    if 2 * np.count_nonzero(walls) < regions.sum():
        return True
    return len(outline.openings) == 2 and len(Pieces(walls, corners=False)) >= 2


def _floor_of(outline: Outline, ink: Mask) -> Floor:
    """The floor inside the outer wall, with a doorstep at each opening. Doorsteps never meet."""
    floor = np.zeros(ink.shape, np.bool_)
    for opening in outline.openings:
        others = [other.middle for other in outline.openings if other is not opening]
        apart = np.abs(np.subtract(others or np.inf, opening.middle)).max(axis=-1).min()
        reach = int(min(reach_of(opening, outline), (apart - 2) / 2))
        step = tuple(slice(max(0, place - reach), place + reach + 1) for place in opening.middle)
        floor[step] = ~ink[step]
    np.copyto(floor[outline.box], outline.floor, where=outline.inside)
    return floor


def _seal_corners(floor: Floor) -> None:
    """Thicken walls that are joined only at a corner, where a diagonal step could pass."""
    changes = floor[:, 1:] != floor[:, :-1]
    crossed = changes[1:] & changes[:-1] & (floor[1:, 1:] != floor[:-1, 1:])
    if crossed.any():
        floor[:-1, :-1] &= ~crossed
        floor[:-1, 1:] &= ~crossed
