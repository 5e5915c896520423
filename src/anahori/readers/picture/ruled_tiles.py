"""The maze on a board of ruled tiles: which colour is wall, and which tiles are its ends."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from ...images.bitmaps import Mask, dilated, positions
from ...images.boxes import Box, box_of
from ...model.doubts import Doubts
from ...model.errors import MazeError
from ...model.maze import Maze, Position
from ...model.messages import Message
from ...model.placement import Placement
from ...search.components import Components
from ...system.reporting import listener
from ..openings import openings_of, rim
from .ends import Ends, with_ends
from .marks import Mark, rank_of
from .ruling import SAME_COLOUR, Board, are_alike, find_board, kinds_of
from .shades import note_shade

_LUMA = 0.299, 0.587, 0.114
_GREYISH = 70  # The most that the channels of a plain colour differ.
_ICON = 80  # How far an icon's colour is from its tile's.
_WALLED = 0.75  # The least share of an outer wall that is no opening.


class _Roles(NamedTuple):
    """Masks of a board's tiles."""

    wall: Mask
    unclear: Mask
    marks: Mask


def ruled_maze(image: Image.Image, dark: bool | None, recover_cells: bool) -> Maze | None:
    """The maze in pixels or, to `recover_cells`, in tiles. None if `image` shows no such board."""
    if (board := find_board(image)) is None or (roles := _roles(board, dark)) is None:
        return None
    box = _outer_wall(roles.wall, roles.marks) or np.s_[:, :]
    board, (wall, unclear, is_mark) = board.part(box), (mask[box] for mask in roles)
    shown = np.where((_has_icon(board) & ~_is_vivid(board))[..., None], board.icons, board.colours)
    marks = [
        Mark((row, col), np.array([(row, col)]), rank_of(*shown[row, col]))
        for row, col in positions(is_mark).tolist()
    ]
    maze = with_ends(Maze(~wall), marks)
    if not recover_cells:
        return _in_pixels(maze, unclear, board, (image.height, image.width))
    if unclear.any():
        row, col = positions(unclear)[0]
        raise MazeError(
            "the tile near ({}, {}) has the colour of neither wall nor floor; "
            "touch it up, or read the picture without `recover_cells`",
            round(board.rows[row]),
            round(board.cols[col]),
        )
    points = np.stack(np.meshgrid(board.rows[[0, -1]], board.cols[[0, -1]], indexing="ij"), axis=-1)
    return maze.replace(placement=Placement(maze.shape, points))


def _roles(board: Board, dark: bool | None) -> _Roles | None:
    colours = board.colours
    if (kinds := kinds_of(colours)) is None:
        return None
    is_lone = (np.bincount(kinds.ravel())[kinds] == 1) & _is_vivid(board)
    # A drawn route leaves a trace in many tiles, and then only colours count.
    marks = is_lone | _has_icon(board)
    marks = marks if np.count_nonzero(marks) <= 2 else is_lone
    grounds = [np.median(colours[kinds == kind], axis=0) for kind in np.unique(kinds[~is_lone])]
    plain = [colour for colour in grounds if np.ptp(colour) <= _GREYISH]
    if len(by_shade := sorted(plain if len(plain) >= 2 else grounds, key=np.sum)) < 2:
        return _Roles(np.zeros_like(marks), np.zeros_like(marks), marks)
    of_wall, of_floor = by_shade[0], by_shade[-1]
    if dark is None:
        dark = not _are_walls_light(
            are_alike(colours, of_wall), are_alike(colours, of_floor), marks
        )
        note_shade(dark, is_close_call=False)
    if not dark:
        of_wall, of_floor = of_floor, of_wall
    is_nearer_floor = np.abs((colours - of_floor) @ _LUMA) < np.abs((colours - of_wall) @ _LUMA)
    is_plain = np.ptp(colours - of_floor, axis=2) <= SAME_COLOUR
    wall = (are_alike(colours, of_wall) | is_plain & ~is_nearer_floor) & ~marks
    is_third = ~(wall | marks | are_alike(colours, of_floor))
    is_searched = is_third & is_nearer_floor & ~is_plain
    if is_searched.any():
        listener().note(Message("The coloured tiles in the picture are taken as floor."))
    return _Roles(wall, is_third & ~is_searched, marks)


def _is_vivid(board: Board) -> Mask:
    return np.asarray(np.ptp(board.colours, axis=2) > _GREYISH)


def _has_icon(board: Board) -> Mask:
    return np.asarray(np.abs(board.icons - board.colours).max(axis=2) > _ICON)


def _are_walls_light(dark: Mask, light: Mask, marks: Mask) -> bool:
    """Whether the light tiles are thin walls in an outer wall, or obstacles on a dark field."""
    for tiles, is_light in (dark, False), (light, True):
        blocks = tiles[1:, 1:] & tiles[1:, :-1] & tiles[:-1, 1:] & tiles[:-1, :-1]
        if not blocks.any() and _outer_wall(tiles, marks):
            return is_light
    if dark.mean() < 0.5 or not light.any():
        return False
    # A dungeon has more rock than floor too, but its floor is one piece that reaches the marks.
    main = Components(light, corners=False).largest()
    return bool(2 * main.sum() < light.sum() or not dilated(main, 1)[marks].all())


def _outer_wall(wall: Mask, marks: Mask) -> Box | None:
    """The box of `wall`, if that goes round the marks with four corners and two gaps at most."""
    if not wall.any():
        return None
    part = wall[box := box_of(Components(wall, corners=True).boxes)]
    if (openings := openings_of(~part)) is None or len(openings) > 2:
        return None
    is_whole = rim(part).mean() > _WALLED and part[np.ix_((0, -1), (0, -1))].all()
    return box if is_whole and marks[box].sum() == marks.sum() else None


def _in_pixels(maze: Maze, unclear: Mask, board: Board, shape: tuple[int, int]) -> Maze:
    """`maze` with each pixel as its tile is. What lies outside the board is wall."""
    rows, cols = (
        np.searchsorted(
            np.append(middles, middles[-1] + board.pitch) - board.pitch / 2, range(size)
        )
        for middles, size in zip((board.rows, board.cols), shape, strict=True)
    )

    def spread(tiles: Mask) -> Mask:
        return np.pad(tiles, 1)[:, cols][rows]

    def middle(tile: Position) -> Position:
        down, across = np.flatnonzero(rows == tile[0] + 1), np.flatnonzero(cols == tile[1] + 1)
        return int(down.mean()), int(across.mean())

    nothing = np.zeros(shape, np.bool_)
    # With the narrowest corridor, no route may cut through the side of an unclear tile.
    doubts = Doubts(spread(unclear), nothing, nothing, corridor=1) if unclear.any() else None
    return Maze(spread(maze.floor), doubts=doubts, **Ends.of(maze).moved(middle)._asdict())
