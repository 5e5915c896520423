"""A puzzle and its answer as figures for print, in black and grey."""

from contextlib import suppress
from dataclasses import replace

from ..generators.lettering import NO_LETTER, Lettering
from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError
from ..render.board import board_of
from ..render.drawing import Figure, LineColours, StyledLines
from ..render.palette import WHITE
from ..render.scene import Panel, Scene
from ..search.solving import solve
from .paper import THINNEST_LINE
from .words import Words

BLACK, _DARK, GREY, _PALE = (0, 0, 0), (70, 70, 70), (120, 120, 120), (220, 220, 220)
PUZZLE = LineColours(wall=BLACK, route=(150, 150, 150), start=_DARK, goal=WHITE, wall_fill=_PALE)
ANSWER = PUZZLE._replace(wall=GREY, route=BLACK)
_ROUTE_WIDTH = 1.3
"""In millimetres, where the corridors have room."""


def unsolved(maze: AnyMaze) -> Figure:
    return _drawn(Scene(maze.replace(costs=None)), PUZZLE)


def solved(maze: AnyMaze, colours: LineColours = ANSWER) -> Figure:
    route = solve(maze.replace(costs=None), method="bfs")
    return _drawn(Scene(route.maze, (Panel(route),)), colours)


def _drawn(scene: Scene, colours: LineColours) -> Figure:
    """Letters are shaded. In bare lines the gaps between them look like more corridors."""
    board, shade = board_of(scene.maze), None
    with suppress(MazeError):  # The origin in a user's file may not be that of its maze.
        shade = _shaded_letters(scene.maze)
    if shade is None:
        return board.figure(scene, colours)
    figure = board.figure(scene, colours._replace(wall_fill=WHITE))
    return replace(figure, shapes=[shade, *figure.shapes])


def _shaded_letters(maze: AnyMaze) -> StyledLines | None:
    """The letters of a maze made with `mask_text`, without the bridges between them."""
    text = maze.origin.options.get("mask_text") if maze.origin else None
    if not isinstance(text, str):
        return None
    letters, masked = Lettering(text).letters, board_of(maze).masked
    return masked(maze, lambda shape, aspect: letters(shape, aspect) != NO_LETTER, _PALE)


def for_print(figure: Figure, unit: float, words: Words) -> Figure:
    """`figure` for `unit` millimetres a tile, with no line that a press could lose.

    An answer's route is far bolder than its walls, so it stands out where a copier loses the grey.
    """
    thinnest = THINNEST_LINE / unit
    wall = next((shape.width for shape in figure.shapes if shape.stroke == ANSWER.wall), 0)

    def restyled(shape: StyledLines) -> StyledLines:
        if wall and shape.stroke == ANSWER.route:
            bold = min(0.6 * figure.corridor, max(_ROUTE_WIDTH / unit, 3 * wall))
            shape = shape._replace(width=bold)
        return shape._replace(width=max(shape.width, thinnest)) if shape.stroke else shape

    labels = [label._replace(text=words.label(label.text)) for label in figure.labels]
    return replace(figure, shapes=list(map(restyled, figure.shapes)), labels=labels)
