"""Finding the maze in a photo, and telling its page from the table."""

from functools import reduce
from itertools import product
from operator import itemgetter
from typing import NamedTuple

import cv2
import numpy as np

from ....images.bitmaps import Mask, closed, corridor_width, dilated
from ....images.boxes import box_of, overlap, square, touching_edge
from ....model.errors import MazeError
from ....search.components import Components
from ..hulls import filled, hull_of
from ..outer_wall import ACROSS, SPECK
from ..threshold import Bytes
from .lighting import darkness, morphed, negative, positive, stretched
from .region import MazeRegion

_WINDOWS = 1 / 40, 1 / 11  # The thickest walls that are looked for, as shares of the longer side.
_DARKNESSES = 0.4, 0.2, 0.09
"""Print passes the first, and faint pencil or a shaken line only the last."""
_HEAD_START = 1.2  # A later candidate must score so many times as much.
_SAME = 0.95  # Or this share, if it is the same maze with its walls filled in.
_THICK = 0.6  # What is left of the score of dark walls that are not thin.
_CANDIDATES = 5
_RIVAL = 0.3  # A second maze counts from this share of the first one's score.
_SPARSEST = 0.5  # A faint part of a maze has from this share of its density of ink,
_DENSEST = 2.5  # to this.
_THIN_DARK = 1.5, 0.4  # How many walls fit in a corridor, and the most that is ink,
_THIN_LIGHT = 2.2, 0.3  # for dark walls and for light ones.
_ROOM = 1.3  # A window must be so many times as wide as the thickest wall.
_AT_EDGE = 0.1  # The weight of a line that runs off the picture.
_FRAME = 1.6  # The length of a plain frame's contour, in its width and height.
_FEWEST_CORRIDORS = 5  # A maze is at least so many corridors across.
_LEVEL_WEIGHT = 0.3  # The power to which a line's level counts in its score.
_THICKEST = 0.995  # The quantile of the walls' depth that stands for the thickest.
_DENOISE, _GRAIN = 0.6, 1.5  # In pixels: the blur of the photo, and the bumps a contour loses.
_THINNING, _BOLD = 7, 0.75  # A line's contrast is this quantile of one in so many of its pixels.
_RANGE = 0.03, 0.97  # The quantiles that stand for the darkest and the lightest.
_SMALLEST = 1 / 12  # The least share of the photo that a maze spans.
_DENSER = 0.1  # How much more of its box a wall may fill, beyond twice the seed's share.
_AMONG = 1 / 8  # A piece with this share inside the maze's hull is part of it.
_LEVEL = 12  # Paper is so many times as bright as a step in it that is no edge.
_PLAIN = 3  # A plain maze has more than one part in so many of the photo's range, and of its side.
_ROUNDS = 3  # Pieces are joined to the maze over so many others.
_SHORT_SIDE = 3  # In pixels. So much of each side of a contour is taken for grain.
_NOISE = 4  # A step of so many greys is no edge even in the dark.


class _Line(NamedTuple):
    """The most winding piece of ink under one threshold."""

    winding: float
    ink: Mask
    pieces: Components
    seed: int


class _Candidate(NamedTuple):
    score: float
    line: _Line
    region: MazeRegion
    is_thin: bool
    """Whether its walls take up much less room than its corridors."""
    fits: bool
    """Whether the window is wider than its walls, which would otherwise come out hollow."""
    is_convincing: bool
    """Whether it is a large, bold maze of thin walls, so that no better one need be sought."""
    fainter: list[_Line]
    """The lines under lower thresholds."""


def find_maze(grey: Bytes, dark: bool | None) -> MazeRegion:
    """The maze is the bold line that winds the most. No table, frame or caption has one so long."""
    grey = np.asarray(cv2.GaussianBlur(grey, (3, 3), _DENOISE))
    best, best_score = None, 0.0
    # A narrow window comes first, as a wide one also takes narrow shadows for walls.
    for share, is_dark in product(_WINDOWS, (True, False) if dark is None else (dark,)):
        if (other := _candidate(grey, round(share * max(grey.shape)), is_dark)) is None:
            continue
        # The corridors between thin walls wind as much as they do, in the other shade.
        score = other.score * (1 if dark is not None or other.is_thin else _THICK * is_dark)
        if score > _HEAD_START * best_score or (best and _fills_in(other, best)):
            best, best_score = other, max(score, best_score)
            if best.is_convincing:
                break
    if best is None:
        raise MazeError("no maze was found in the photo; take it from nearer, in even light")
    if _has_rival(best.line, best.region):
        raise MazeError("the picture holds more than one maze; crop it to the one to solve")
    return reduce(_extended, best.fainter, best.region)


def _fills_in(wide: _Candidate, narrow: _Candidate) -> bool:
    """Whether `wide` is the same maze as `narrow`, whose walls were too thick for its window."""
    is_same = wide.region.is_dark == narrow.region.is_dark and wide.score > _SAME * narrow.score
    return is_same and wide.fits and not narrow.fits


def _extended(region: MazeRegion, fainter: _Line) -> MazeRegion:
    """`region` with a part of the maze that shows only faintly, as in a deep shadow."""
    _, ink, pieces, _ = fainter
    area = region.area(ink.shape)
    within = pieces.areas_in(ink & area)
    is_own = (2 * within > pieces.areas) & (pieces.extents > 2 * region.corridor)
    own = pieces.mask(is_own & ~touching_edge(pieces.boxes, ink.shape))
    near = region.area(ink.shape, round(region.corridor / SPECK))
    if not (own & ~near).any():
        return region
    larger = region._replace(hull=hull_of(own | area))
    # The rim of a shadow is sparser than walls are, and a table's grain is denser.
    density, usual = own[larger.area(ink.shape) & ~near].mean(), ink[area].mean()
    return larger if _SPARSEST * usual < density < _DENSEST * usual else region


def _has_rival(line: _Line, region: MazeRegion) -> bool:
    """Whether a line beside `region`, not round it, winds nearly as much as `line`."""
    rest = _most_winding(line.ink & ~region.area(line.ink.shape, round(region.corridor)))
    if rest is None or rest.winding < _RIVAL * _winding(line.pieces, line.seed):
        return False
    col, row = region.hull.mean(axis=0).astype(int).tolist()
    return not overlap(rest.pieces.boxes, square((row, col), 0))[rest.seed]


def _candidate(grey: Bytes, window: int, is_dark: bool) -> _Candidate | None:
    """The likeliest maze whose walls are of that shade and narrower than `window`."""
    lines, paper = darkness(grey if is_dark else negative(grey), window)
    contrast = cv2.absdiff(grey, paper if is_dark else positive(paper))
    scored = []
    for level in _DARKNESSES:
        if line := _most_winding(lines > level):
            # A camera's sharpening puts faint lines of either shade along every edge.
            boldness = np.quantile(
                contrast[tuple(line.pieces.tiles(line.seed)[::_THINNING].T)], _BOLD
            )
            scored.append((float(line.winding * boldness * level**_LEVEL_WEIGHT), boldness, line))
    if not scored:
        return None
    score, boldness, line = max(scored, key=itemgetter(0))
    fainter = [other for _, _, other in scored[[each[0] for each in scored].index(score) + 1 :]]
    region = _region_of(line, is_dark)
    area = region.area(grey.shape, 4)
    around = grey[::4, ::4][area[::4, ::4]]
    # Paper is far likelier than a blackboard, so light walls must be plainly thin.
    ratio, cover = _THIN_DARK if is_dark else _THIN_LIGHT
    is_thin = bool(ratio * region.wall < region.corridor and line.ink[area].mean() < cover)
    is_bold = _PLAIN * boldness > np.ptp(np.quantile(around, _RANGE))
    smallest = max(_FEWEST_CORRIDORS * region.corridor, min(grey.shape) / _PLAIN)
    is_large = np.ptp(region.hull, axis=0).min() > smallest
    fits = _ROOM * region.thickest < window
    return _Candidate(
        score, line, region, is_thin, fits, bool(is_bold and is_large and is_thin and fits), fainter
    )


def _most_winding(ink: Mask) -> _Line | None:
    pieces = Components(ink, corners=True)
    # What runs off the picture is nearly always the grain or pattern of the table.
    weights = np.where(touching_edge(pieces.boxes, ink.shape), _AT_EDGE, 1)
    sizes = weights * pieces.extents * np.sqrt(pieces.areas)
    sizes[pieces.extents < _SMALLEST * min(ink.shape)] = 0
    largest = [piece for piece in np.argsort(-sizes)[:_CANDIDATES].tolist() if sizes[piece]]
    windings = [(weights[piece] * _winding(pieces, piece), piece) for piece in largest]
    winding, seed = max(windings, default=(0, 0))
    return _Line(float(winding), ink, pieces, seed) if winding > 0 else None


def _winding(pieces: Components, piece: int) -> float:
    """How much longer than a plain frame's the longest contour of `piece` is.

    A grid has short contours, however much ink it has. Grain is smoothed away before measuring.
    """
    own = pieces.mask_of(piece)[box_of(pieces.boxes[[piece]])]
    contours = cv2.findContours(own.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    longest = cv2.approxPolyDP(max(contours, key=len), _GRAIN, True)
    sides = np.hypot(*(np.roll(longest, 1, axis=0) - longest)[:, 0].T)
    return float(np.maximum(sides - _SHORT_SIDE, 0).sum() - _FRAME * sum(own.shape))


def _region_of(line: _Line, is_dark: bool) -> MazeRegion:
    """The maze that the seed is part of. Its openings cut it into several pieces."""
    _, ink, pieces, seed = line
    walls = np.arange(len(pieces)) == seed
    corridor = corridor_width(~ink[box_of(pieces.boxes[walls])])
    is_long = pieces.extents > 2 * corridor
    density = pieces.areas / pieces.sizes.prod(axis=1)
    # A patch of the table's grain is denser than the maze, and broader than one straight wall.
    is_wall = (density < 2 * density[seed] + _DENSER) | (pieces.sizes.min(axis=1) < corridor)
    is_wall &= ~touching_edge(pieces.boxes, ink.shape)
    for _ in range(_ROUNDS):
        own = pieces.mask(walls)
        near = pieces.touching(ink & dilated(own, int(ACROSS * corridor) + 1)) & is_wall
        among = pieces.areas_in(ink & filled(hull_of(own), ink.shape)) > _AMONG * pieces.areas
        if not (more := is_long & (near | among) & ~walls).any():
            break
        walls |= more
    own = pieces.mask(walls)
    box = box_of(pieces.boxes[walls])
    depth = cv2.distanceTransform(np.pad(own[box], 1).view(np.uint8), cv2.DIST_C, 3)
    thickest = 2 * float(np.quantile(depth[depth > 0], _THICKEST))
    return MazeRegion(
        hull_of(own), corridor_width(~ink[box]), corridor_width(own[box]), thickest, is_dark
    )


def find_page(pixels: Bytes, region: MazeRegion) -> Mask:
    """The paper round the maze in RGB `pixels`: what it reaches without crossing an edge.

    Captions, arrows and marks are holes in that, and are filled in.
    """
    half = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    half, region = cv2.GaussianBlur(half, (0, 0), 1), region.moved(0.5, (0, 0))
    steps = morphed(half, cv2.MORPH_GRADIENT, 3)
    excess = cv2.subtract(steps, half // _LEVEL)
    is_level = np.asarray(cv2.inRange(excess, (0,) * 3, (_NOISE,) * 3)) > 0
    maze, near = (
        region.area(half.shape, round(reach)) for reach in (region.corridor / 2, region.margin)
    )
    levels = Components(is_level, corners=False)
    paper = maze | levels.reaching(is_level & maze)
    rest = Components(~(closed(paper, 1) & near), corners=True)
    return stretched(~rest.mask(touching_edge(rest.boxes, paper.shape)), pixels)


def strays(marked: Mask, page: Mask, region: MazeRegion) -> Mask:
    """What is `marked` at the edge of the `page` and is no part of the maze, such as its shadow."""
    pieces = Components(marked, corners=True)
    is_cut = pieces.touching(marked & dilated(~page, 2)) | touching_edge(pieces.boxes, page.shape)
    is_own = pieces.touching(marked & region.area(page.shape))
    # A shadow's edge looks like the page's, and may cut off the end of an outer wall.
    spared = pieces.mask(is_own) & region.area(page.shape, round(2 * region.corridor))
    return (~page & ~spared) | pieces.mask(is_cut & ~is_own)
