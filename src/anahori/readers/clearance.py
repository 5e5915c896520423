"""The floor on which a round robot fits."""

import math

import numpy as np

from ..model.errors import MazeError
from ..model.maze import Floor, Maze


def for_robot(maze: Maze, radius: float) -> Maze:
    """`maze` without the floor that is within `radius` metres of a wall or of the map's edge."""
    if maze.frame is None:
        raise MazeError(
            "`robot_radius` needs a map with a scale in metres; read a ROS map through its .yaml"
        )
    floor = clear_of_walls(maze.floor, radius / maze.frame.resolution)
    if not floor.any():
        raise MazeError(
            "no place on the map is {:g} m from all walls; lower `robot_radius`", radius
        )
    parts = {name: part for name, part in vars(maze).items() if name not in ("floor", "entrance")}
    return Maze(floor, **parts)


def clear_of_walls(floor: Floor, radius: float) -> Floor:
    """The tiles whose centre is at least `radius` tiles from every point of every wall.

    Like an exact Euclidean distance transform, it goes down the columns and then along the rows,
    so the time does not depend on the radius. All round the map is wall.

    >>> clear_of_walls(np.ones((3, 4), bool), 1).astype(int)
    array([[0, 0, 0, 0],
           [0, 1, 1, 0],
           [0, 0, 0, 0]])
    """
    padded = np.pad(floor, 1)
    height, width = padded.shape
    rows, cols = np.arange(height, dtype=np.int32)[:, None], np.arange(width, dtype=np.int32)
    above = rows - np.maximum.accumulate(np.where(padded, 0, rows))
    below = np.minimum.accumulate(np.where(padded, height, rows)[::-1])[::-1] - rows
    # The nearest wall in a tile's column blocks this many tiles to either side of that tile.
    # In half tiles, a wall n tiles away begins at 2n - 1, so all squared distances are whole.
    within = max(math.ceil((2 * min(radius, height + width)) ** 2 - 1e-9) - 1, 0)
    rests = (within - max(2 * gap - 1, 0) ** 2 for gap in range(height))
    halves = [(math.isqrt(rest) + 1) // 2 if rest >= 0 else -1 for rest in rests]
    reach = np.array(halves, np.int32)[np.minimum(above, below)]
    del above, below
    clear: Floor = np.maximum.accumulate(cols + reach, axis=1) < cols
    clear &= np.minimum.accumulate((cols - reach)[:, ::-1], axis=1)[:, ::-1] > cols
    return clear[1:-1, 1:-1]
