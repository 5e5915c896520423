"""Telling the `*` and `o` of a solved maze from obstacles."""

import math

import numpy as np

from ...kernels.grid import GOAL_BIT, bordered
from ...kernels.search.follow_route import TRAIL, follow
from ...model.maze import Floor, Maze, Position
from ...model.reading import Legend
from ...search.components import Components
from ..openings import rim, with_openings
from .grid import Grid


def left_by_search(grid: Grid, legend: Legend, marks: set[str]) -> str:
    """Those of `marks` that lie where a search would have left them."""
    maze = with_openings(grid.maze(legend))
    if (start := maze.start) is None:
        return ""
    ends = np.zeros(maze.shape, np.bool_)
    ends[tuple(np.transpose([start, *maze.goals]))] = True
    stars, visited = grid.where(marks & {"*"}), grid.where(marks & {"o"})
    routes = [stars] if grid.style == "tiles" else [stars, _with_passages(stars | ends, maze.floor)]
    # A ring of stars round other floor, and no other wall, is the wall.
    has_floor = not (stars | visited | ends).all()
    is_frame = has_floor and min(maze.shape) > 2 and rim(stars).all() and maze.floor.all()
    has_route = not is_frame and any(_chains(route & ~ends, maze, start) for route in routes)
    if "o" not in marks or _is_ring_wall(grid, maze, has_route):
        return "*" * has_route
    # Every visited tile is joined to the start. Diagonals count beside a route, or after a failure.
    marked = stars | visited | ends
    pieces = Components(marked, corners=has_route or _has_failed(maze, start, marked, visited))
    return "*" * has_route + "o" * bool(pieces.mask_of(pieces.labels_at(start))[visited].all())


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


def _has_failed(maze: Maze, start: Position, marked: Floor, visited: Floor) -> bool:
    """Whether the marks are what a search leaves when it runs out of tiles."""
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
