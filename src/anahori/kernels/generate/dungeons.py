"""Dungeons: rectangular rooms, whose tiles are marked `ROOM`, and corridors between them."""

import numpy as np
from numpy.typing import NDArray

from ..grid import OPEN, WALL, Grid, offset
from ..intrinsics import signed
from ..jit import helper, kernel
from ..log import Log
from ..pulse import Pulse, stopped
from ..rng import CERTAIN, Rng, below, between, chance, shuffle
from .dead_ends import trim
from .growing import backtracker
from .merging import kruskal
from .tools import DOWN, LEFT, RIGHT, ROCK, ROOM, carve, cell_at, cell_shape

Boxes = NDArray[np.int64]
"""[sector, axis] holds the first tile and the extent of a room; axis 0 is rows."""
_CORRIDOR_ONLY = ROCK | 2


@helper
def _carve_room(
    grid: Grid, stride: int, corner: int, rows: int, cols: int, log: Log | None
) -> None:
    for row in range(rows):
        for tile in range(corner + row * stride, corner + row * stride + cols):
            carve(grid, tile, log)
            grid[tile] = ROOM


@helper
def _carve_line(grid: Grid, tile: int, step: int, length: int, log: Log | None) -> int:
    """Dig `length` tiles on from `tile`, backwards if it is negative, and return the last."""
    for _ in range(abs(length)):
        tile += step if length > 0 else -step
        carve(grid, tile, log)
    return tile


@helper
def _seam(index: int, sectors: int, tiles: int) -> int:
    """The line between two sectors. Rooms keep two tiles off it, so corridors bend here."""
    return 1 + index * (tiles - 1) // sectors


@helper
def _doorway(boxes: Boxes, sector: int, axis: int, rng: Rng) -> int:
    """A random place along a room's side, but not at its ends."""
    first, extent = signed(boxes[sector, axis, 0]), signed(boxes[sector, axis, 1])
    return first if extent == 1 else between(rng, first + 1, first + extent - 2)


@kernel
def dungeon(
    grid: Grid,
    stride: int,
    rng: Rng,
    log: Log | None,
    pulse: Pulse,
    sectors: tuple[int, int],
    room_sizes: tuple[int, int],
    room_count: int,
    loops: int,
    dead_end_odds: int,
) -> None:
    """Put a room or a junction in each sector, and link the sectors as a maze with some loops."""
    rows, cols = sectors
    tiles, steps = (len(grid) // stride - 2, stride - 2), (stride, 1)
    boxes = np.empty((rows * cols, 2, 2), np.int64)
    links = np.zeros((2 * rows + 3) * (2 * cols + 3), np.uint8)  # A maze with a cell a sector.
    for sector in range(rows * cols):
        if stopped(pulse, len(grid) // (rows * cols) * sector):
            return
        place = divmod(sector, cols)
        links[cell_at(place[0], place[1], 2 * cols + 3)] = ROCK
        has_room = below(rng, rows * cols - sector) < room_count
        room_count -= has_room
        for axis in range(2):
            low = _seam(place[axis], sectors[axis], tiles[axis]) + 2
            space = _seam(place[axis] + 1, sectors[axis], tiles[axis]) - 1 - low
            extent = between(rng, room_sizes[0], min(room_sizes[1], space)) if has_room else 1
            boxes[sector, axis] = low + between(rng, 0, space - extent), extent
        corner = boxes[sector, 0, 0] * stride + boxes[sector, 1, 0]
        if has_room:
            _carve_room(grid, stride, corner, boxes[sector, 0, 1], boxes[sector, 1, 1], log)
        else:
            carve(grid, corner, log)
    kruskal(links, 2 * cols + 3, rng, None, pulse)

    spare = (rows - 1) * (cols - 1)
    for near in range(rows * cols):
        place = divmod(near, cols)
        for axis in range(2):
            if place[axis] + 1 == sectors[axis] or stopped(pulse, len(grid)):
                continue
            link = cell_at(place[0], place[1], 2 * cols + 3) + (1 if axis else 2 * cols + 3)
            goes_through = links[link] == OPEN
            if not goes_through:
                goes_through = below(rng, spare) < loops
                loops, spare = loops - goes_through, spare - 1
            if not (goes_through or chance(rng, dead_end_odds)):
                continue
            far, onward, sideways = near + (1 if axis else cols), steps[axis], steps[1 - axis]
            leave = boxes[near, axis, 0] + boxes[near, axis, 1] - 1
            seam = _seam(place[axis] + 1, sectors[axis], tiles[axis])
            door, far_door = (
                _doorway(boxes, near, 1 - axis, rng),
                _doorway(boxes, far, 1 - axis, rng),
            )
            tile = _carve_line(grid, leave * onward + door * sideways, onward, seam - leave, log)
            tile = _carve_line(grid, tile, sideways, far_door - door, log)
            if goes_through:
                _carve_line(grid, tile, onward, boxes[far, axis, 0] - 1 - seam, log)


@kernel
def rooms(
    grid: Grid,
    stride: int,
    rng: Rng,
    log: Log | None,
    pulse: Pulse,
    room_cells: tuple[int, int],
    loop_odds: int,
    trim_odds: int,
) -> None:
    """Set rooms into the rock, dig a maze round them, give them doors, and trim dead ends.

    Rooms keep a cell apart and span no whole side, so the corridors round them are all joined.
    """
    rows, cols = cell_shape(grid, stride)
    least, most = room_cells
    placed, count = np.empty((rows * cols // (least * least), 3), np.int64), 0
    tries = np.empty(cols, np.uint32)
    for row in range(rows - least + 1):
        if stopped(pulse, 0):
            return
        for col in range(cols):
            tries[col] = col
        shuffle(rng, tries, cols)
        for index in range(cols):
            col = signed(tries[index])
            is_last_chance = count == 0 and row == rows - least
            if col > cols - least or not (is_last_chance or chance(rng, CERTAIN // (3 * most))):
                continue
            height = between(rng, least, min(most, rows - 1, rows - row))
            width = between(rng, least, min(most, cols - 1, cols - col))
            corner = cell_at(row, col, stride)
            if _claim(grid, stride, corner, height, width):
                _carve_room(grid, stride, corner, 2 * height - 1, 2 * width - 1, log)
                placed[count] = corner, height, width
                count += 1
    for tile in range(len(grid)):
        if grid[tile] == _CORRIDOR_ONLY:
            grid[tile] = ROCK
    backtracker(grid, stride, rng, log, pulse)
    for room in range(count):
        corner, height, width = placed[room, 0], placed[room, 1], placed[room, 2]
        doors = 1 + chance(rng, loop_odds)
        while doors and not stopped(pulse, len(grid)):
            doors -= _try_door(grid, stride, corner, height, width, rng, log)
    trim(grid, stride, rng, log, pulse, trim_odds)


@helper
def _claim(grid: Grid, stride: int, corner: int, height: int, width: int) -> bool:
    """If these cells are free, keep the ring round them for corridors and say so."""
    for row in range(height):
        for col in range(width):
            if grid[corner + 2 * (row * stride + col)] != ROCK:
                return False
    for row in range(-1, height + 1):
        for col in range(-1, width + 1):
            if grid[corner + 2 * (row * stride + col)] == ROCK:
                grid[corner + 2 * (row * stride + col)] = _CORRIDOR_ONLY
    return True


@helper
def _try_door(
    grid: Grid, stride: int, corner: int, height: int, width: int, rng: Rng, log: Log | None
) -> bool:
    """Open a random place in a room's wall, unless it leads nowhere or is next to another door."""
    side = below(rng, 4)
    row, col = below(rng, height), below(rng, width)
    if side < LEFT:
        row, along = (height - 1) * (side == DOWN), 1
    else:
        col, along = (width - 1) * (side == RIGHT), stride
    inside, step = corner + 2 * (row * stride + col), offset(side, stride)
    if grid[inside + step] != WALL or grid[inside + 2 * step] != OPEN:
        return False
    if grid[inside - along] == OPEN or grid[inside + along] == OPEN:
        return False
    carve(grid, inside + step, log)
    return True
