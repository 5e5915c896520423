"""Finding a board of square tiles with ruled lines between them, as pathfinding demos draw it.

The lines cut the floor into many equal squares, which give the pitch. Unlike a maze's thin walls,
each line looks the same along all of its length.
"""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ...images.bands import array_of
from ...images.bitmaps import Mask, dilated
from ...images.boxes import Box, box_of
from ...search.components import Components
from .threshold import Bytes

Floats = NDArray[np.float64]
_SCAN_LINES = np.arange(1, 21) * 0.6180339887 % 1  # These steps never match a board's period.
_TOLERANCES = 6, 20, 60  # In greys from a tile's. The widest is for JPEG beside black lines.
_SMALLEST = 5  # The side of a tile, in pixels.
_FEWEST = 8  # Fewer equal squares than this are chance.
_REGULAR = 0.5  # The share of the spans of one shade that come a pitch apart.
_SAMPLES = np.linspace(-0.25, 0.25, 5)  # Where a tile is sampled, in pitches from its middle.
_FAINTEST = 4  # The least weight of a line, which is its contrast times its width.
_NOISE = 90  # So much may JPEG add to a weight.
_BOLDER = 1.5  # A stretch of a line that has so many times its weight is a wall.
_MOST_KINDS = 64  # Tiles of more colours are a picture of something else.
SAME_COLOUR = 24  # The most that a channel differs between tiles of one kind.
_OFF_LATTICE = 0.15  # How far a square may be from its place, in pitches.
_PITCH_ERROR = 0.04  # How far the first estimate of the pitch may be wrong, as a share of it.
_OVERHANG = 1 / 6  # How far a tile's middle may lie outside the picture, in pitches.
_SIDE_ERROR = 0.1  # How far a square's side may be from the usual, as a share of it.
_PITCHES = 801  # So many pitches are tried.
_STROKE = 80  # A pen is so much darker than a ruled line.
_CORNER = 2  # In pixels. So far a tile may shade the lines that meet at its corner.
_SHADES = 3  # So many of the commonest shades may be the floor's.
_WIDEST_LINE = 3  # A tile is at least so many times as wide as a line.


class Board(NamedTuple):
    rows: Floats
    """The pixel at the middle of each row of tiles."""
    cols: Floats
    pitch: float
    colours: Floats
    """The RGB of each tile's ground."""
    icons: Floats
    """The RGB in each tile that is the farthest from its ground."""

    def part(self, box: Box) -> "Board":
        rows, cols = box
        return Board(
            self.rows[rows], self.cols[cols], self.pitch, self.colours[box], self.icons[box]
        )


def find_board(image: Image.Image) -> Board | None:
    if (fill := _likeliest_fill(image)) is None:
        return None
    shade, tolerance, side, pitch = fill
    grey = array_of(image.convert("L"))
    pieces = Components(_near(grey, shade, tolerance), corners=False)
    is_square = (np.abs(pieces.sizes - side) <= 1 + _SIDE_ERROR * side).all(axis=1)
    middles = (pieces.boxes[is_square, :2] + pieces.boxes[is_square, 2:] - 1) / 2
    if len(middles) < _FEWEST:
        return None
    rows, cols = (_lattice(middles[:, axis], pitch, grey.shape[axis]) for axis in (0, 1))
    if min(len(rows), len(cols)) < 3:
        return None
    pitch = float(rows[1] - rows[0])
    places = (middles - (rows[0], cols[0])) / (pitch, cols[1] - cols[0])
    places = (
        places[(np.abs(places - places.round()) < _OFF_LATTICE).all(axis=1)].round().astype(int)
    )
    if len(places) < max(_FEWEST, len(middles) / 2):
        return None
    squares = np.zeros((len(rows), len(cols)), np.bool_)
    squares[tuple(places.clip(0, np.subtract(squares.shape, 1)).T)] = True
    # A legend beside the board has squares too.
    squares &= Components(dilated(squares, 2), corners=True).largest()

    pixels = array_of(image.convert("RGB"))
    samples = _sampled(pixels, rows, cols, *[pitch * _SAMPLES] * 2)
    samples = samples.reshape(*squares.shape, -1, 3)
    colours = np.median(samples, axis=2)
    farthest = np.abs(samples - colours[:, :, None]).max(axis=3).argmax(axis=2)
    icons = np.take_along_axis(samples, farthest[..., None, None], axis=2)[:, :, 0]
    board = Board(rows, cols, pitch, colours, icons)
    box = _ruled_part(board, pixels, squares, pitch - side)
    if box is None or _is_drawn_on(board := board.part(box), pixels, pitch - side):
        return None
    return board


def _is_drawn_on(board: Board, pixels: Bytes, line: float) -> bool:
    """Whether dark strokes cross the ruled lines, as the walls of a maze on squared paper do."""
    reach, crossings = max(0.0, (board.pitch - line) / 2 - _CORNER), 0
    turned = pixels.swapaxes(0, 1), board.cols, board.rows
    for part, rows, cols in (pixels, board.rows, board.cols), turned:
        between = (cols[1:] + cols[:-1]) / 2
        along = _sampled(part, rows, between, np.arange(-reach, reach + 1), np.zeros(1))
        brightest = along.max(axis=(3, 4))  # A coloured route is bright in some channel.
        crossings += int(np.count_nonzero(np.ptp(brightest, axis=2) > _STROKE))
    return crossings > _FEWEST


def are_alike(colours: Floats, others: Floats) -> Mask:
    alike: Mask = np.abs(colours - others).max(axis=-1) <= SAME_COLOUR
    return alike


def kinds_of(colours: Floats) -> NDArray[np.int64] | None:
    """A number for each tile, which the tiles of its colour share."""
    kinds = np.full(colours.shape[:2], -1)
    for kind in range(_MOST_KINDS):
        left = colours[kinds < 0]
        usual = left[np.abs(left - np.median(left, axis=0)).sum(axis=1).argmin()]
        kinds[(kinds < 0) & are_alike(colours, usual)] = kind
        if kinds.min() >= 0:
            return kinds
    return None


def _likeliest_fill(image: Image.Image) -> tuple[int, int, float, float] | None:
    """A shade and a tolerance whose spans along a few lines repeat, with their length and pitch."""
    width, height = image.size
    boxes = [(0, top, width, top + 1) for top in (_SCAN_LINES * height).astype(int).tolist()]
    boxes += [(left, 0, left + 1, height) for left in (_SCAN_LINES * width).astype(int).tolist()]
    scan = np.concatenate([np.asarray(image.crop(box).convert("L")).ravel() for box in boxes])
    best, most = None, _FEWEST
    counts = np.bincount(scan)
    shades = [shade for shade in np.argsort(-counts)[:_SHADES].tolist() if counts[shade]]
    for shade, tolerance in product(shades, _TOLERANCES[: np.count_nonzero(counts) - 1]):
        changes = np.diff(_near(scan, shade, tolerance), prepend=False, append=False)
        begins, stops = np.flatnonzero(changes).reshape(-1, 2).T
        is_long = stops - begins >= _SMALLEST
        sides, pitches = (stops - begins)[is_long], np.diff(begins[is_long])
        if len(sides) <= most:
            continue
        side = float(np.median(sides))
        is_tile = np.abs(sides - side) <= 1
        is_next = is_tile[1:] & is_tile[:-1] & (pitches <= side + side / _WIDEST_LINE + 1)
        # A wall may come between two tiles, so only spans with a line between them count.
        is_near = pitches - sides[:-1] <= side / _WIDEST_LINE + 1
        if (count := int(is_next.sum())) > max(most, _REGULAR * is_near.sum()):
            best, most = (shade, tolerance, side, float(pitches[is_next].mean())), count
    return best


def _near(grey: Bytes, shade: int, tolerance: int) -> Mask:
    return (grey >= shade - tolerance) & (grey <= shade + tolerance)


def _lattice(middles: Floats, pitch: float, size: int) -> Floats:
    """The middles of all tiles along one axis, at about `pitch`, of which a third or more shows."""
    places, counts = np.unique(middles, return_counts=True)
    spread = np.linspace(-1, 1, _PITCHES)
    pitches = pitch * (1 + _PITCH_ERROR * spread[np.argsort(np.abs(spread))])
    sums = np.exp(2j * np.pi * places / pitches[:, None]) @ counts
    best = np.abs(sums).round(6).argmax()
    pitch = pitches[best]
    first = (np.angle(sums[best]) / (2 * np.pi) + _OVERHANG) % 1 - _OVERHANG
    return np.asarray(np.arange(first * pitch, size + _OVERHANG * pitch, pitch), np.float64)


def _sampled(pixels: Bytes, rows: Floats, cols: Floats, down: Floats, across: Floats) -> Floats:
    """For each row and column, the pixels at the offsets `down` and `across` from there."""
    ys, xs = (
        np.add.outer(middles, offsets).round().astype(int).clip(0, size - 1)
        for middles, offsets, size in zip((rows, cols), (down, across), pixels.shape, strict=False)
    )
    return np.asarray(pixels[ys[:, None, :, None], xs[None, :, None, :]], np.float64)


def _ruled_part(board: Board, pixels: Bytes, squares: Mask, line: float) -> Box | None:
    """The box of `squares`, grown as far as the ruling goes. None if some lines in it are walls."""
    rows, cols, pitch, colours, _ = board
    box = box_of(Components(squares, corners=False).boxes)
    if (kinds := kinds_of(colours[box])) is None:
        return None
    palette = [np.median(colours[box][kinds == kind], axis=0) for kind in range(kinds.max() + 1)]
    of_kind = np.array([are_alike(colours, colour) for colour in palette])
    fill = of_kind[:, squares].sum(axis=1).argmax()
    commonest = {fill, *np.argsort(-np.bincount(kinds.ravel()))[:2]}
    weights = (
        _weights(pixels, rows, cols, pitch, line),
        _weights(pixels.swapaxes(0, 1), cols, rows, pitch, line),
    )

    def lines(box: Box, kind: int, axis: int) -> np.ma.MaskedArray:
        """The weights in `box` between two tiles of one colour, in its rows or in its columns."""
        tiles = of_kind[kind][box].T if axis else of_kind[kind][box]
        part = weights[axis][box[axis], box[1 - axis].start : box[1 - axis].stop - 1]
        return np.ma.array(part, mask=np.dstack([~(tiles[:, 1:] & tiles[:, :-1])] * 3))

    # Wall tiles may cover their lines, or have the same colour.
    shown = [
        (kind, axis)
        for kind, axis in product(commonest, (0, 1))
        if kind == fill or (lines(box, kind, axis).max(axis=2) > SAME_COLOUR).all() is np.True_
    ]

    def is_ruled(box: Box) -> bool:
        return not any(
            (part.max(axis=2) < _FAINTEST).any()
            or (part > _BOLDER * part.min(axis=0) + _NOISE).any()
            for part in (lines(box, *key) for key in shown)
        )

    def is_on_board(axis: int, at: int, span: slice) -> bool:
        """Whether a row or column has the board's colours but for two marks, or is ruled itself."""
        is_new, tiles = ~is_known.swapaxes(0, axis)[at, span], colours.swapaxes(0, axis)[at, span]
        if np.count_nonzero(is_new) <= min(2, len(is_new) / 2):
            return True
        is_pair = are_alike(tiles[1:], tiles[:-1]) & is_new[1:]
        between = weights[axis][at, span.start : span.stop - 1][is_pair].max(axis=1)
        return len(between) > 1 and bool((between > SAME_COLOUR).all())

    if not is_ruled(box):
        return None
    is_known = np.logical_or.reduce(of_kind)
    for axis, (before, after) in product((0, 1, 0), ((1, 0), (0, 1))):
        while box[axis].start >= before and box[axis].stop + after <= squares.shape[axis]:
            span = slice(box[axis].start - before, box[axis].stop + after)
            larger = (span, box[1]) if axis == 0 else (box[0], span)
            new = span.stop - 1 if after else span.start
            if not (is_on_board(axis, new, box[1 - axis]) and is_ruled(larger)):
                break
            box = larger
    return box


def _weights(pixels: Bytes, rows: Floats, cols: Floats, pitch: float, line: float) -> Floats:
    """The contrast times the width of the line after each tile in its row, for each channel."""
    reach = round(line / 2) + 2
    between = (cols[1:] + cols[:-1]) / 2
    samples = _sampled(pixels, rows, between, pitch * _SAMPLES, np.arange(-reach, reach + 1.0))
    across = np.median(samples, axis=2)  # This passes over a route that is drawn across the line.
    tile = (across[:, :, :1] + across[:, :, -1:]) / 2
    return np.asarray(np.abs(across - tile).sum(axis=2))
