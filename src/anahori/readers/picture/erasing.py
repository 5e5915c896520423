"""Taking a coloured mark off the walls' mask, without the walls that it touches."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...images.bitmaps import Mask, closed, dilated, positions
from ...search.components import Components
from .hues import VIVID
from .outer_wall import BLUR

_STUBS = 48  # So many of the places where walls meet a mark are tried in pairs.
_PURE = 0.6  # Above this quantile of strength, a mark shows its own colour.
_WALL_IN_BODY = 0.6  # The most wall in a pixel of a mark,
_WALL_IN_RIM = 0.4  # and in one of its rim.
_MARK_IN_RIM = 0.1  # The least mark in a pixel of its rim.
_SHORT_CUT = 0.75  # In corridors. A longer gap in a wall is no cut.
_INKED = 0.85  # The share of a bridge that was ink.
_SQUARE = 0.9  # A mark that fills this share of its box is not round.
_TANGENT = 0.7  # In radii. A wall runs along a round mark outside this,
_PAST = 1.3  # and ends beyond this.
_OUTLINE = 6  # A mark is about so many times as wide as its outline, or more.
_TINY = 3  # In pixels. Round such a mark in such a corridor, the ink is real walls.
_STUB = 3  # In pixels: the least of a wall that is left beside a mark.


def erase_mark(
    ink: Mask, image: Image.Image, patch: NDArray[np.int64], corridor: int
) -> NDArray[np.int64]:
    """Take the mark whose colour shows at the pixels `patch` out of `ink`. Returns its pixels."""
    size = int(np.ptp(patch, axis=0).max()) + 1
    if max(size, corridor) <= _TINY:
        ink[tuple(patch.T)] = False
        return patch
    thickest, passage = size // _OUTLINE + 3, min(corridor, size) // BLUR
    margin = thickest + passage + 3
    top, left = corner = np.maximum(patch.min(axis=0) - margin, 0)
    bottom, right = np.minimum(patch.max(axis=0) + margin + 2, ink.shape)
    window = ink[top:bottom, left:right]
    coloured = np.zeros(window.shape, np.bool_)
    coloured[tuple((patch - corner).T)] = True
    colours = np.asarray(image.crop((left, top, right, bottom)).convert("RGB"), np.float32)
    body, rim = _unmixed(colours, coloured, window)
    if body.any():
        erased = window & (rim | _with_outline(body, window & ~rim, thickest, passage))
        window &= ~erased | _bridged_walls(window, erased, body, corridor)
    pixels: NDArray[np.int64] = positions(body & ~window) + corner
    return pixels


def _unmixed(colours: NDArray[np.float32], coloured: Mask, ink: Mask) -> tuple[Mask, Mask]:
    """The mark's body with any letter on it, and the blurred rim where no wall is mixed in.

    Each pixel is taken for a blend of floor, wall and mark, as JPEG smears colour over walls.
    """
    away = ~dilated(coloured, 1)
    wall, floor = (
        np.median(colours[part], axis=0) if part.any() else np.full(3, usual)
        for part, usual in ((ink & away, 0), (~ink & away, 255))
    )
    wall, colours = wall - floor, colours - floor
    strength = np.linalg.norm(np.cross(colours, wall), axis=2)
    is_boldest = coloured & (strength >= np.quantile(strength[coloured], _PURE))
    mark = np.median(colours[is_boldest], axis=0)
    if np.linalg.norm(mark - wall) < VIVID:  # A stain in a thick wall.
        return np.zeros_like(ink), np.zeros_like(ink)
    of_mark, of_wall = np.moveaxis(colours @ np.linalg.pinv([mark, wall]), 2, 0)
    body = (
        dilated(coloured, 2)
        & (2 * strength >= np.median(strength[is_boldest]))
        & (of_wall < _WALL_IN_BODY)
    )
    rest = Components(np.pad(~body, 1, constant_values=True), corners=False)
    body = ~rest.mask_of(0)[1:-1, 1:-1]
    return body, (of_mark > _MARK_IN_RIM) & (of_wall < _WALL_IN_RIM)


def _with_outline(mark: Mask, ink: Mask, thickest: int, passage: int) -> Mask:
    """`mark` with an outline of up to `thickest` pixels, if that shuts it in.

    It is shut in if a square that reaches `passage` pixels each way cannot leave it.
    """
    pixels = positions(Components(mark, corners=False).largest())
    centre = (pixels.min(axis=0) + pixels.max(axis=0)) / 2
    rows, cols = np.ogrid[: ink.shape[0], : ink.shape[1]]
    outside = np.hypot(rows - centre[0], cols - centre[1]) - (np.ptp(pixels, axis=0).min() + 1) / 2

    def lets_out(erased: Mask, width: int) -> bool:
        room = ~dilated(ink & ~erased, passage)
        regions = Components(room, corners=False)
        reached = regions.reaching(mark & room)
        return bool((reached & ~dilated(mark, max(width + 2, thickest))).any())

    if lets_out(mark, 0):
        return mark
    pieces = Components(ink & ~mark, corners=True)
    free = mark | pieces.mask(~pieces.touching(ink & ~dilated(mark, thickest)))
    if lets_out(free, 0):
        return free
    for width in range(1, thickest):  # A round outline may touch walls.
        if lets_out(free | (outside < width), width):
            wider: Mask = free | (outside < width + 1)
            return wider
    return mark


def _bridged_walls(ink: Mask, erased: Mask, body: Mask, corridor: int) -> Mask:
    """The walls that are left, with the `erased` pixels that bridge a short cut in one."""
    rest = Components(walls := ink & ~erased, corners=True)
    walls = rest.reaching(walls & ~dilated(erased, 1))
    walls |= _tangents(ink, body, walls, corridor) | _tangents(ink.T, body.T, walls.T, corridor).T
    stubs = positions(walls & dilated(erased, 1))
    stubs = stubs[:: len(stubs) // _STUBS + 1]
    first, second = (stubs[index] for index in np.triu_indices(len(stubs), 1))
    is_short = np.hypot(*(first - second).T) < _SHORT_CUT * corridor
    steps = min(corridor, max(ink.shape)) + 1
    lines = np.linspace(first[is_short], second[is_short], steps).round().astype(np.intp)
    rows, cols = lines.transpose(2, 1, 0)
    is_wall = ink[rows, cols].mean(axis=1) > _INKED
    is_wall &= dilated(~body, 1)[rows, cols].all(axis=1) & (body[rows, cols].mean(axis=1) < 0.5)
    walls[rows[is_wall], cols[is_wall]] = True
    return closed(walls, 1)


def _tangents(ink: Mask, body: Mask, walls: Mask, corridor: int) -> Mask:
    """The rows of `ink` that run on from `walls` along the edge of a round mark, and past it."""
    pixels = positions(body)
    if len(pixels) > _SQUARE * np.prod(np.ptp(pixels, axis=0) + 1):
        return np.zeros_like(ink)  # A square has such rows itself.
    rows, cols = np.indices(ink.shape) - pixels.mean(axis=0)[:, None, None]
    radius, lost = np.sqrt(len(pixels) / np.pi), ink & ~walls
    beyond = lost & (np.hypot(rows, cols) > _PAST * radius)
    kept, length, past = _counts_in_runs(ink, walls, ink, beyond)
    is_edge = np.abs(rows) > _TANGENT * radius
    tangents: Mask = ink & is_edge & (kept >= _STUB) & (length > corridor) & (past >= 1)
    return tangents


def _counts_in_runs(ink: Mask, *parts: Mask) -> list[NDArray[np.intp]]:
    """For each pixel of `ink`, how many pixels its run along the row has in each of `parts`."""
    runs = np.pad(~ink, ((0, 0), (1, 0)), constant_values=True).cumsum()
    runs = runs.reshape(len(ink), -1)[:, 1:]
    return [np.bincount(runs[part], minlength=runs.max() + 1)[runs] for part in parts]
