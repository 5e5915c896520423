"""`analyze`."""

import dataclasses
import json

import anahori

from . import options as opt
from .inputs import load, with_ends

EXAMPLES = {
    "analyze": ("anahori analyze maze.txt", "anahori generate prim | anahori analyze - --json")
}


def analyze(
    file: opt.File,
    start: opt.Start = None,
    goals: opt.Goals = None,
    as_json: opt.Json = False,
    wall: opt.Wall = None,
    floor: opt.Floor = None,
    encoding: opt.Encoding = "utf-8",
) -> None:
    """Measure a maze: loops, dead ends, difficulty and more."""
    maze = with_ends(load(file, wall, floor, encoding), start, goals)
    measures = dataclasses.asdict(anahori.analyze(maze))
    if as_json:
        print(json.dumps(measures))
        return
    measures["floor_share"] = f"{measures['floor_share']:.1%}"
    for name, value in measures.items():
        print(f"{name.replace('_', ' '):<16}{'-' if value is None else value:>12}")
