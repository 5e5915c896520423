"""The recent mazes that earlier releases stored in the browser, brought up to today's form."""

import json
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ..model.cell_maze import AnyMaze
from ..model.errors import MazeError
from ..model.messages import Message
from ..model.records import parts_from
from ..system.reporting import Listener, listener, listening
from .page_maze import Parts, describe_original, maze_from_page, page_maze, with_original
from .sources import maze_from_upload, settings_of


def upgraded(parts: Parts, original: Parts | None) -> Parts:
    """The page's `maze` and `original`, from those without a version.

    The oldest have no original. The others keep their locks in it, and no doubts at all.
    """
    original = dict(original or {})
    record = json.loads(original.get("record", "{}"))
    parts = {"openings": json.loads(parts.get("record", "{}")).get("openings")} | parts
    parts.pop("locks", None)  # These were only for drawing, in another form.
    maze, unchosen = maze_from_page(parts), []
    if original.get("wall") and (read := _read_again(original, maze.shape)):
        maze = maze.replace(doubts=read.doubts)
        # The record has the ends that the studio placed where the picture showed none.
        if read.start is None and np.array(maze.start).tolist() == record.pop("start"):
            unchosen.append("start")
        if not read.goals and np.array(maze.goals).tolist() == record.pop("goals"):
            unchosen.append("goal")
    if locks := record.pop("locks", None):
        read_locks = parts_from({"locks": locks}, (parts["height"], parts["width"]))["locks"]
        # A lock stands while its key and any of its doors are floor.
        standing = [
            replace(lock, doors=doors)
            for lock in read_locks
            if maze.floor[lock.key] and (doors := [d for d in lock.doors if maze.floor[d]])
        ]
        maze = maze.replace(locks=standing)
    if is_open := [original.pop(name) for name in ("floor", "isOpen") if name in original]:
        original["open"] = is_open[0]
    if record:
        original["record"] = json.dumps(record)
    original = describe_original(maze) | original
    settings = settings_of(with_original(maze, original | {"photo": None}))
    return {"maze": page_maze(maze, unchosen), "original": original | {"settings": settings}}


def _read_again(original: Parts, shape: tuple[int, ...]) -> AnyMaze | None:
    """The maze in the stored picture, if it still reads as one of that `shape`."""
    options = {"wall": original["wall"], "recover_cells": original.get("isRecovered")}
    source = {"file": {"name": "picture", "data": original["photo"]}, "options": options}
    with suppress(MazeError), listening(Listener()):
        if (maze := maze_from_upload(source)[0]).shape == shape:
            return maze
    listener().note(Message("The picture can no longer be checked, so a route on it may be wrong."))
    return None
