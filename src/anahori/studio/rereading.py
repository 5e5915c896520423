"""The user's edits and ends, carried from one reading of a file to another."""

import json
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..images.bitmaps import dilated, nearest
from ..model.errors import MazeError
from ..model.maze import Floor, Maze, Position
from ..model.messages import Message
from ..render.tiles.page_rules import describe_rules, rules_from
from ..system.reporting import listener
from .page_maze import Parts, maze_from_page, open_at_first, rules_digest, with_original
from .pictures import in_pixels, placement_of


class Carried(NamedTuple):
    maze: Maze
    painted: Floor | None = None
    """The tiles that hold the user's work, or None if it does not fit the new reading."""


def carried_over(earlier: Parts, fresh: Maze) -> Carried:
    """`fresh` with what the user did to the `earlier` maze, which comes with its original."""
    parts, original = earlier["maze"], earlier["original"]
    old = cast("Maze", with_original(maze_from_page(parts), original))
    if old.shape != fresh.shape and fresh.backdrop is None:
        listener().note(Message("This reading has another size, so it lacks your edits."))
        return Carried(fresh)
    before = open_at_first(old, original)
    changed = old.floor != before
    if parts["painted"] is not None:
        changed |= parts["painted"].reshape(old.shape) != 0
    drawn = changed & ~old.floor
    if placement_of(old).is_bent and old.shape != fresh.shape:
        # A printed wall is longer than its tile, so it needs the posts at its ends.
        drawn &= before
        drawn[::2, ::2] |= (dilated(drawn, 1) & ~old.floor)[::2, ::2]

    erased, walled = np.zeros((2, *fresh.shape), np.bool_)
    for mask, tiles in (erased, changed & old.floor), (walled, drawn):
        mask.flat[_overlaps(tiles, old, fresh)[1]] = True
    floor, painted = np.where(fresh.floor, ~walled, erased), erased | walled
    if placement_of(fresh).is_bent and old.shape != fresh.shape:
        floor[::2, ::2] &= fresh.floor[::2, ::2]  # An open post would join other corridors.
    if not floor.any():
        raise MazeError("your walls leave no floor in this reading; undo them first")
    costs = fresh.costs
    if old.costs is not None:
        sources, targets = _overlaps(old.costs != 1, old, fresh)
        costs = np.ones(fresh.shape)
        costs.flat[targets] = old.costs.flat[sources]

    def kept(role: str, own: list[Position], read: list[Position], first: object) -> list[Position]:
        """The user's `own` ends if they are no longer the `first`, or else those just `read`."""
        if role in parts["unchosen"] or [list(end) for end in own] == first:
            return [_on_floor(end, fresh, fresh, floor) for end in read]
        return [_on_floor(end, old, fresh, floor) for end in own]

    record = json.loads(original["record"])
    starts = kept(
        "start",
        [old.position_of(parts["start"])],
        [fresh.start] if fresh.start else [],
        [record.get("start")],
    )
    goals = kept("goal", list(old.goals), list(fresh.goals), record.get("goals"))
    rules = parts
    if rules_digest(old) == original["rules"]:
        rules = describe_rules(fresh)
    elif old.shape != fresh.shape:
        listener().note(
            Message(
                "This reading has another size, so it lacks your arrows, ice, portals and locks."
            )
        )
        rules = {}
    rest: Parts = {"costs": costs, "doubts": fresh.doubts} | rules_from(rules, floor)
    if fresh.entrance and floor[fresh.entrance]:
        rest["entrance"] = fresh.entrance
    return Carried(Maze(floor, start=next(iter(starts), None), goals=goals, **rest), painted)


def _overlaps(tiles: Floor, old: Maze, new: Maze) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Pairs of places that share a pixel: one of `old`'s `tiles`, and one of `new`."""
    if old.shape == new.shape or new.backdrop is None or not tiles.any():
        return np.flatnonzero(tiles), np.flatnonzero(tiles)
    size = new.backdrop.size
    sources = in_pixels(_numbers(old) * tiles, placement_of(old), size)
    targets = in_pixels(_numbers(new), placement_of(new), size)
    shared = (sources > 0) & (targets > 0)
    return sources[shared] - 1, targets[shared] - 1


def _numbers(maze: Maze) -> NDArray[np.int32]:
    """Each tile's place, counted from 1."""
    return np.arange(1, maze.place_count + 1, dtype=np.int32).reshape(maze.shape)


def _on_floor(end: Position, old: Maze, new: Maze, floor: Floor) -> Position:
    """The tile of `floor` that lies nearest to where `end` of `old` is."""
    if old.shape != new.shape:
        pixel, placement = placement_of(old).to_pixels(end)[0], placement_of(new)
        end = placement.to_tile(pixel)
        # A wall's tile is as near to one corridor as to the other, but the pixel is in one.
        near = np.zeros_like(floor)
        near[end] = True
        if len(tiles := np.argwhere(dilated(near, 1) & floor)):
            row, col = tiles[np.hypot(*(placement.to_pixels(tiles) - pixel).T).argmin()].tolist()
            return row, col
    if not floor[end]:
        listener().note(Message("An end is on a wall now, so it moved to the nearest floor."))
    return nearest(floor, end)
