"""Mazes in pictures, at one tile a pixel. The rules are in docs/reading.md."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ...bitmaps import Mask, corridor_width
from ...errors import MazeError
from ...maze import Maze
from ...reporting import listener
from ...search.pieces import Pieces
from .. import ReadOptions
from ..openings import openings_of
from .ends import ends_of
from .finding import find_outline
from .flooring import floor_of
from .loading import flattened, load
from .marks import Mark, lift_marks
from .outline import Outline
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
    is_blurred = tones.is_blurred
    del tones  # A giant picture has no room for what is done with.
    if outline is None:
        listener().note("The maze has no outer wall, so the whole picture counts.")
        floor = ~ink
    else:
        floor = floor_of(outline, ink, marks, is_blurred=is_blurred)
    del ink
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
    return _Reading(ink, marks, find_outline(ink, [mark.position for mark in marks]))


def _guess(image: Image.Image, tones: Tones) -> _Reading:
    """Walls are dark, unless the light pixels make the better maze."""
    usual = _read(image, tones, True)
    if not _may_be_lines(usual):
        return usual
    other = _read(image, tones, False)
    if other.outline is None or not _is_line_drawing(other.outline):
        return usual
    listener().note("The light lines are taken as the walls; if they are not, give --wall dark.")
    return other


def _may_be_lines(usual: _Reading) -> bool:
    """A quick test of the light pixels, which spares most pictures a second reading."""
    rows, cols = (np.flatnonzero(~usual.ink.all(axis=axis)) for axis in (1, 0))
    if len(rows) == 0:
        return False
    dark = usual.ink[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    if 2 * corridor_width(~dark) <= corridor_width(dark):
        return True
    return not (usual.outline and usual.outline.openings) and len(openings_of(dark) or ()) == 2


def _is_line_drawing(outline: Outline) -> bool:
    """Whether the walls are thin or cut in two by the openings, around floor in one piece."""
    regions = Pieces(outline.floor, corners=False).areas
    if regions.max(initial=0) < 0.9 * regions.sum():
        return False
    walls = outline.inside & ~outline.floor
    if 2 * np.count_nonzero(walls) < regions.sum():
        return True
    return len(outline.openings) == 2 and len(Pieces(walls, corners=False)) >= 2
