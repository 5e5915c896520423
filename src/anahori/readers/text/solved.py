"""Telling the `*` and `o` of a solved maze from obstacles."""

import math

import numpy as np

from ...model.maze import Floor, Maze, Position
from ...model.reading import Legend
from ..openings import rim, with_openings
from .grid import Grid


def search_marks(grid: Grid, legend: Legend, marks: list[str]) -> list[str]:
    """Those of `marks` that lie where a search would have left them."""
    maze = with_openings(grid.maze(legend))
    if maze.start is None:
        return []
    ends = np.zeros(maze.shape, np.bool_)
    ends[tuple(np.transpose([maze.start, *maze.goals]))] = True
    stars, visited = grid.where({"*"} & {*marks}), grid.where({"o"} & {*marks})
    # A route closes no ring, so a frame of stars is a wall.
    is_frame = min(maze.shape) > 2 and rim(stars).all()
    has_route = not is_frame and (
        _chains(stars & ~ends, maze, maze.start)
        or (
            grid.is_drawing
            and _chains(_with_passages(stars | ends, maze.floor) & ~ends, maze, maze.start)
        )
    )
    has_rings = "o" in marks and not _is_ring_wall(grid, maze, has_route)
    is_joined = has_rings and _joined(maze, maze.start, stars | visited | ends, visited, has_route)
    return ["*"] * has_route + ["o"] * is_joined


def _is_ring_wall(grid: Grid, maze: Maze, has_route: bool) -> bool:
    """Whether `o` frames a maze that has no route, and no other wall or no other floor."""
    beside_goal = (grid.tiles[max(r - 1, 0) : r + 2, c] for r, c in maze.goals)
    lacks_floor = "." not in grid.counts and any(ord("o") in tiles for tiles in beside_goal)
    has_corners = grid.tiles[0, 0] == grid.tiles[-1, -1] == ord("o")
    return has_corners and not has_route and (lacks_floor or bool(maze.floor.all()))


def _with_passages(marked: Floor, floor: Floor) -> Floor:
    """`marked`, and the open passages between two marked cells."""
    joined = marked.copy()
    for tiles, is_open in (joined, floor), (joined.T, floor.T):
        rows = tiles[1::2]
        rows[:, 2:-1:2] |= rows[:, 1:-2:2] & rows[:, 3::2] & is_open[1::2, 2:-1:2]
    return joined


def _chains(marked: Floor, maze: Maze, first: Position) -> bool:
    """Whether all the marked tiles lead from `first` to a goal, as a search would go."""
    from ...kernels.grid import GOAL_BIT, bordered
    from ...kernels.search.follow_route import TRAIL, follow

    stride = maze.width + 2
    stars = np.flatnonzero(bordered(marked))
    start, *goals = ((row + 1) * stride + col + 1 for row, col in (first, *maze.goals))

    def leads(floor: Floor, source: int, targets: list[int], reach: float, cut: bool) -> bool:
        tiles = bordered(floor)
        tiles[stars], tiles[targets] = TRAIL, GOAL_BIT
        last, steps = follow(tiles, stride, source, cut)
        gaps = (math.dist(divmod(last, stride), divmod(target, stride)) for target in targets)
        return steps == len(stars) and any(gap <= reach for gap in gaps)

    if leads(marked, start, goals, 1, False):  # Straight steps only, as there is no other floor.
        return True
    # Diagonal steps come from a cheapest route, which never runs alongside itself. That
    # leaves one way on from each tile when it is followed backwards.
    on_route = bordered(marked)
    on_route[start] = 1
    sides = sum(on_route[stars + step] for step in (-stride, stride, -1, 1))
    around = np.add.outer((-stride, 0, stride), (-1, 0, 1))
    return any(
        leads(maze.floor, goal, [start], 1.5, cut)
        for goal in goals
        if on_route[goal + around].any()
        and (sides + np.isin(abs(stars - goal), (1, stride)) <= 2).all()
        for cut in (False, True)
    )


def _joined(maze: Maze, start: Position, marked: Floor, visited: Floor, has_route: bool) -> bool:
    """Whether every visited tile is joined to the start by marks."""
    from ...search.components import Components

    # Diagonal joins count beside a route, and after a search that found none.
    pieces = Components(
        marked, corners=has_route or _is_failed_search(maze, start, marked, visited)
    )
    return bool(pieces.mask_of(pieces.labels_at(start))[visited].all())


def _is_failed_search(maze: Maze, start: Position, marked: Floor, visited: Floor) -> bool:
    """Whether the marks are what a search leaves when it runs out of tiles."""
    from ...search.components import Components

    regions = Components(maze.floor, corners=False)
    if marked[regions.mask(regions.touching(visited))].all():
        return True
    if not maze.goals or regions.labels_at(start) in regions.labels_at(maze.goals):
        return False
    # Jump point search leaves most tiles out, but always turns at the corner of a wall.
    for turns in range(4):
        floor, seen = np.rot90(maze.floor, turns), np.rot90(visited, turns)
        if (seen[1:, 1:] & floor[:-1, 1:] & floor[1:, :-1] & ~floor[:-1, :-1]).any():
            return True
    return False
