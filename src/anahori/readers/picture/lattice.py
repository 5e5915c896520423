"""Fitting a square lattice to a pictured maze, and reading each wall off it. This needs OpenCV.

The outer wall gives a first map from the lattice to the picture: a homography for the perspective,
bent to follow the four sides of a curled page. In the straightened maze, the lattice's lines are
the rows and columns that walls run along. The tiles are then checked against all of the ink.
"""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import NDArray

from ...images.bitmaps import Mask, corridor_width, dilated
from ...model.errors import MazeError
from ...model.maze import Floor
from ...search.components import Components
from .hulls import filled, hull_of
from .outer_wall import CRACK, OuterWall
from .outer_wall import SAMPLES_A_CELL as _STEPS

Points = NDArray[np.float64]
Mapping = Callable[[Points, Points], Points]
"""From rows and columns of the straightened maze to a mesh of (row, col) in the picture."""

_OBLONG = 1.8  # Perspective makes a square cell at most so many times as long as it is wide.
_MISFIT = 0.03  # At most this share of the ink may lie off the walls, as letters and specks.
_NO_LATTICE = (
    "no lattice of square cells fits the maze in the picture; read it without `recover_cells`"
)
_MOST_UNCLEAR = 0.05  # The share of tiles that may be neither wall nor floor.
_STAGGERED = 0.85  # The share of upright walls by which one parity leads among bricks.
_FOUR_SIDED = 0.8  # The share of its quadrilateral that a maze fills.
_PEAK = 0.15  # A line stands out of the profile by this share.
_OFF_LINE = 0.35  # In cells. No line is farther from its place.
_PLAIN = 0.3  # A tile is plain if its share of ink is this far from a half.
_LETTER = 0.4  # A cell with less ink holds a letter or a speck.
_THIN = 0.35  # In cells.
_LONGEST = 2**15 - 1  # OpenCV's limit on the side of a map.
_SAMPLED_CORRIDOR = 8  # The fewest pixels across a corridor once it is straightened.
_ONE_CELL = 1.5  # A gap below so many times the smallest is one cell wide.
_SHALLOW, _CLOSEST = 0.7, 0.6  # The shares of an edge's points that its first and later fits keep.
_CHANCE = 10  # A lead of so many walls, or of so many times, is no chance.
_BENDS = 6  # The fewest bends by which a drawn route is told.
_DUST, _DUST_GAP = 7, 10  # A corridor is so many times a speck, and the reach that joins two.
_LARGE = 0.2  # The share of the largest piece's ink that no caption has.
_SAMPLED_INK = 100  # Out of 255. It is below half, so that a thin line survives sampling.


class Lattice(NamedTuple):
    samples: Points
    """The pixels at `_STEPS` places a cell, from half a cell outside the outer wall."""
    thickness: float
    """Of a wall, in cells."""
    ink: Mask
    """Which samples are on walls."""

    @property
    def points(self) -> Points:
        """The pixel at the middle of each of the (2h+1)×(2w+1) tiles."""
        half = _STEPS // 2
        return self.samples[half:-1:half, half:-1:half]

    def shares(self, mask: Mask | None = None) -> Points:
        """For each tile, how much of its length or area is in `mask`, or else in the ink."""
        return _shares(self.ink if mask is None else _sampled(mask, self.samples), self.thickness)

    def drawn(self, tiles: Mask, shape: tuple[int, ...]) -> Mask:
        """A thin line from post to post for each of `tiles` that lies between two."""
        canvas, points = np.zeros(shape, np.uint8), self.points[..., ::-1].round().astype(np.int32)
        for chosen, line in (tiles, points), (tiles.T, points.swapaxes(0, 1)):
            rows, cols = np.nonzero(chosen[::2, 1::2])
            ends = line[2 * rows[:, None], 2 * cols[:, None] + (0, 2)]
            cv2.polylines(canvas, list(ends), False, 1)
        return canvas.view(np.bool_)


def fit_lattice(outer: OuterWall) -> Lattice:
    """The lattice that the walls in `outer` lie on. Raises `MazeError` if there is none."""
    walls = _without_captions(_without_dust(outer.walls, outer.corridor))
    if CRACK * corridor_width(walls) < outer.corridor:  # It could fall between samples.
        walls = dilated(walls, outer.corridor // (2 * _STEPS) + 1)
    corner = np.array([span.start for span in outer.box])
    mapping, shape = _straightening(walls, outer.corridor)
    straight = _sampled(walls, mapping(*(np.arange(side, dtype=np.float64) for side in shape)))
    rows, cols = _lines(straight), _lines(straight.T)
    shorter, longer = sorted(float(np.median(np.diff(lines))) for lines in (rows, cols))
    if longer > _OBLONG * shorter:
        raise MazeError(_NO_LATTICE)
    thickness = corridor_width(straight) / shorter

    samples = mapping(_divided(rows), _divided(cols))
    lattice = Lattice(samples + corner.astype(np.float32), thickness, _sampled(walls, samples))
    floor, unclear = tiles_of(lattice)
    if unclear.mean() > _MOST_UNCLEAR or _misfit(lattice.ink, floor, thickness) > _MISFIT:
        raise MazeError(_NO_LATTICE)
    if not floor.any() or _are_staggered(~floor) or _are_staggered(~floor.T) or _has_route(~floor):
        raise MazeError(_NO_LATTICE)
    return lattice


def _are_staggered(walls: Mask) -> bool:
    """Whether the upright walls stand like the joints between bricks, as those of hexagons do."""
    rows, cols = np.nonzero(walls[1::2, 2:-1:2])
    even, odd = np.bincount((rows + cols) % 2, minlength=2)
    return bool(abs(even - odd) > max(_CHANCE, _STAGGERED * len(rows)))


def _has_route(walls: Mask) -> bool:
    """Whether every second line is a route that was drawn down the corridors, and meets no wall."""
    rows, cols = np.nonzero(
        (walls[1:-2:2, 2:-1:2] | walls[3::2, 2:-1:2])
        & (walls[2:-1:2, 1:-2:2] | walls[2:-1:2, 3::2])
    )
    in_cells = np.count_nonzero((rows % 2 == 0) & (cols % 2 == 0))
    return bool(in_cells >= _BENDS and _CHANCE * np.count_nonzero((rows + cols) % 2) < in_cells)


def _without_dust(ink: Mask, corridor: int) -> Mask:
    """`ink` without its lone specks. Those in a row may be what is left of a wall."""
    reach = corridor // _DUST_GAP
    blots = Components(dilated(ink, reach), corners=True)
    return ink & blots.mask(blots.extents > 2 * reach + corridor // _DUST)


def _without_captions(ink: Mask) -> Mask:
    """The pieces of `ink` that reach into the convex hull of the large ones."""
    pieces = Components(ink, corners=True)
    large = pieces.mask(
        (pieces.areas > _LARGE * pieces.areas.max()) | (2 * pieces.extents > max(ink.shape))
    )
    # A short piece of the outer wall, between two openings, may just miss the hull.
    return pieces.reaching(ink & dilated(filled(hull_of(large), ink.shape), 2))


def _straightening(walls: Mask, corridor: int) -> tuple[Mapping, tuple[int, int]]:
    """The map under which the outer wall is a rectangle, and the size of that with a margin."""
    hull = hull_of(walls).astype(np.float32)
    if len(hull) < 4:
        raise MazeError(_NO_LATTICE)
    quad = cv2.approxPolyN(hull, 4).reshape(4, 2)[:, ::-1].astype(np.float32)
    quad = quad[np.argsort(np.arctan2(*(quad - quad.mean(axis=0)).T))]  # Clockwise.
    if cv2.contourArea(hull) < _FOUR_SIDED * cv2.contourArea(quad):  # A round or triangular maze.
        raise MazeError(_NO_LATTICE)
    sides = np.roll(quad, -1, axis=0) - quad
    quad = np.roll(quad, -int(np.argmax(sides[:, 1] / np.hypot(*sides.T))), axis=0)
    lengths = np.hypot(*(np.roll(quad, -1, axis=0) - quad).T)
    zoom = max(1, _SAMPLED_CORRIDOR / corridor)
    height, width = (round(zoom * max(lengths[first::2])) for first in (1, 0))
    pad = round(zoom * corridor / 2) + 1
    square = np.array([(0, 0), (0, width), (height, width), (height, 0)], np.float32) + pad
    homography = cv2.getPerspectiveTransform(square, quad)
    shape = height + 2 * pad, width + 2 * pad
    if max(shape) >= _LONGEST:
        raise MazeError(_NO_LATTICE)

    def projected(rows: Points, cols: Points) -> Points:
        points = np.stack(np.broadcast_arrays(rows, cols), axis=-1, dtype=np.float32)
        return np.asarray(cv2.perspectiveTransform(points, homography))

    flat = _sampled(walls, projected(np.arange(shape[0])[:, None], np.arange(shape[1])))
    top, bottom, left, right = (
        _inset(side, pad) for side in (flat, flat[::-1], flat.T, flat.T[::-1])
    )

    def mapping(rows: Points, cols: Points) -> Points:
        down, across = (rows[:, None] - pad) / height, (cols - pad) / width
        return projected(
            rows[:, None] + (1 - down) * top(cols) - down * bottom(cols),
            cols + (1 - across) * left(rows)[:, None] - across * right(rows)[:, None],
        )

    return mapping, shape


def _inset(flat: Mask, pad: int) -> Polynomial:
    """How far the top wall lies below the row `pad`, as a smooth curve that ignores openings."""
    cols = np.flatnonzero(flat.any(axis=0))
    depths = flat.argmax(axis=0)[cols] - pad
    kept = depths <= np.quantile(depths, _SHALLOW)
    for degree in (1, 2, 2, 4, 4):
        curve = Polynomial.fit(cols[kept], depths[kept], min(degree, np.count_nonzero(kept) - 1))
        errors = np.abs(depths - curve(cols))
        kept = errors <= max(np.quantile(errors, _CLOSEST), pad / 3)
    return curve


def _sampled(mask: Mask, mesh: Points) -> Mask:
    if max(*mask.shape, *mesh.shape) >= _LONGEST:
        raise MazeError(_NO_LATTICE)
    places = np.ascontiguousarray(mesh[..., ::-1], np.float32)
    shades = cv2.remap(mask * np.uint8(255), places, None, cv2.INTER_LINEAR)
    sampled: Mask = shades > _SAMPLED_INK
    return sampled


def _lines(straight: Mask) -> Points:
    """The rows along which walls run, with any that has no wall filled in."""
    wall, corridor = corridor_width(straight), corridor_width(~straight)
    bar = np.ones((1, min(corridor + wall, max(2 * wall + 3, corridor // 2)) | 1), np.uint8)
    along = cv2.morphologyEx(np.ascontiguousarray(straight).view(np.uint8), cv2.MORPH_OPEN, bar)
    profile = np.convolve(along.sum(axis=1), np.hanning((corridor // 4 | 1) + 2), "same")
    # Solid cells and thick walls raise the profile between the lines too.
    window = np.ones((2 * (corridor + wall) + 1, 1), np.uint8)
    low, high = (extreme(profile[:, None], window)[:, 0] for extreme in (cv2.erode, cv2.dilate))
    is_line = profile > low + _PEAK * (high - low)
    runs = np.flatnonzero(np.diff(is_line, prepend=False, append=False)).reshape(-1, 2)
    lines = np.array([np.average(np.arange(*run), weights=profile[slice(*run)]) for run in runs])
    if len(lines) < 2:
        raise MazeError(_NO_LATTICE)
    gaps = np.diff(lines)
    cells = gaps / np.median(gaps[gaps < _ONE_CELL * gaps.min()])
    counts = np.maximum(cells.round(), 1)
    if (np.abs(cells - counts) > _OFF_LINE).any():
        raise MazeError(_NO_LATTICE)
    numbers = np.append(0, counts.cumsum())
    return np.asarray(np.interp(np.arange(numbers[-1] + 1), numbers, lines))


def _divided(lines: Points) -> Points:
    longer = np.pad(lines, 1, "reflect", reflect_type="odd")
    return np.interp(np.arange(len(lines) * _STEPS + 1) / _STEPS + 0.5, range(len(longer)), longer)


def _shares(marked: Mask, thickness: float) -> Points:
    height, width = (side // _STEPS for side in marked.shape)
    half = _STEPS // 2
    reach = int(np.clip(round(thickness * half) + 1, 2, half - 1))
    on_line, in_cell = slice(half - 2, half + 3), slice(reach + 1, _STEPS - reach)
    if reach == half - 1:
        in_cell = slice(half, half + 1)

    def blocks(down: int, across: int) -> Mask:
        """A block of samples for each post, or for what is half a cell `down` or `across`."""
        rows, cols = height - down, width - across
        part = marked[down * half :, across * half :][: rows * _STEPS, : cols * _STEPS]
        return part.reshape(rows, _STEPS, cols, _STEPS).swapaxes(1, 2)

    share = np.empty((2 * height - 1, 2 * width - 1))
    share[::2, ::2] = blocks(0, 0)[..., on_line, on_line].any(axis=(2, 3))
    share[::2, 1::2] = blocks(0, 1)[..., on_line, in_cell].any(axis=2).mean(axis=2)
    share[1::2, ::2] = blocks(1, 0)[..., in_cell, on_line].any(axis=3).mean(axis=2)
    share[1::2, 1::2] = blocks(1, 1)[..., in_cell, in_cell].mean(axis=(2, 3))
    return share


def tiles_of(lattice: Lattice) -> tuple[Floor, Mask]:
    """The floor, and the tiles that are neither wall nor floor."""
    share = lattice.shares()
    floor, unclear = share < 0.5, np.abs(share - 0.5) < _PLAIN
    unclear[1::2, 1::2] &= share[1::2, 1::2] > _LETTER
    # A wall ends on posts, and a solid cell has four walls.
    sides = ~floor
    sides[::2, ::2] = sides[1::2, 1::2] = False
    has_wall = dilated(sides, 1)
    unclear[::2, ::2] = floor[::2, ::2] & has_wall[::2, ::2]
    unclear[1::2, 1::2] |= ~floor[1::2, 1::2] & dilated(floor, 1)[1::2, 1::2]
    if lattice.thickness < _THIN:  # Thin lines leave out a post that no wall meets.
        floor[::2, ::2] = False
    return floor, unclear


def _misfit(ink: Mask, floor: Floor, thickness: float) -> float:
    """The share of `ink` that is not on the walls of `floor`, when they are drawn as thick."""
    tiles = []
    for samples, count in zip(ink.shape, floor.shape, strict=True):
        cells = np.arange(samples) / _STEPS - 0.5
        is_line = np.abs(cells - cells.round()) <= thickness / 2
        tile = np.where(is_line, 2 * cells.round(), 2 * np.floor(cells) + 1)
        tiles.append(tile.clip(0, count - 1).astype(np.intp))
    drawn = ~floor[np.ix_(*tiles)]
    return int((ink & ~dilated(drawn, 2)).sum()) / max(int(ink.sum()), 1)
