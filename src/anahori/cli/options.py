"""The arguments and options that several commands share, each declared once.

A group of options reaches a command as one dictionary of the library's keywords. So a new option
in a group is one line here, and no command changes.
"""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..files.formats import WRITABLE

Keywords = dict[str, Any]
Decorator = Callable[[Any], Any]
Declaration = Callable[..., Decorator]
"""`click.option` with its flags and settings filled in."""

PATH = click.Path(path_type=Path, readable=False)


def option(*flags: str, **settings: Any) -> Declaration:
    return lambda **more: click.option(*flags, **settings, **more)


def group(name: str, *options: Declaration) -> Decorator:
    """A decorator that adds `options` to a command, and passes their values in `name`."""

    def collect(context: click.Context, parameter: click.Parameter, value: Any) -> None:
        context.params.setdefault(name, {})[parameter.name] = value

    def decorate(command: Any) -> Any:
        for declare in reversed(options):
            command = declare(callback=collect, expose_value=False)(command)
        return command

    return decorate


def parse_position(text: str) -> Any:
    """A cell's number, or a pair. Only --metres takes fractions, which is checked later."""
    try:
        parts = [_number(part) for part in text.strip("()[] ").split(",")]
    except ValueError:
        parts = []
    if len(parts) == 1 and isinstance(parts[0], int):
        return parts[0]
    if len(parts) != 2:
        raise ValueError(f"it takes ROW,COL, such as 1,1, or a cell's number, not {text!r}.")
    return tuple(parts)


def _number(text: str) -> float:
    return int(text) if text.strip().lstrip("+-").isdigit() else float(text)


def parse_legend(text: str) -> dict[str, Any]:
    """Pairs of SYMBOL=ROLE with commas or spaces between them. Any symbol stands for itself.

    >>> parse_legend("X=wall,m=2.5 space=floor")
    {'X': 'wall', 'm': 2.5, ' ': 'floor'}
    >>> parse_legend(",=wall,==floor, =start, @=goal")
    {',': 'wall', '=': 'floor', ' ': 'start', '@': 'goal'}
    """
    pair = re.compile(r"( ?[^=]|=| ?=(?==)|[^=,]+)=([^=, ]+)(?:[, ]|$)")
    if not text or pair.sub("", text):
        raise ValueError(f"it takes SYMBOL=ROLE, such as X=wall,space=floor,m=5, not {text!r}.")
    legend = {}
    for symbol, role in pair.findall(text):
        is_cost = re.fullmatch(r"\d*\.?\d+", role, re.ASCII)
        name = " " if symbol.strip() in ("", "space") else symbol.strip()
        legend[name] = _number(role) if is_cost else role
    return legend


def parse_lines(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d+)[-,:](\d+)", text.strip())):
        raise ValueError(f"it takes FIRST,LAST, such as 2,8, not {text!r}.")
    return int(found[1]), int(found[2])


maze_file = click.argument("file", help="A maze as text, a picture or data; - for standard input.")
reading = group(
    "reading",
    option(
        "--wall",
        multiple=True,
        metavar="SYMBOLS",
        help="The symbols, numbers or layers that are wall.",
    ),
    option("--floor", multiple=True, metavar="SYMBOLS", help="Those that are floor."),
    option("--start-mark", metavar="SYMBOL", help="The symbol that marks the start."),
    option("--goal-mark", metavar="SYMBOL", help="The symbol that marks the goals."),
    option(
        "--legend",
        type=parse_legend,
        multiple=True,
        metavar="SYMBOL=ROLE,...",
        help="Roles: wall, floor, start, goal, ice, up, down, left, right, portal, key:DOOR or a "
        "cost, as in X=wall,space=floor,m=5,a=key:A.",
    ),
    option("--lines", type=parse_lines, metavar="FIRST,LAST", help="The lines that hold the maze."),
    option("--recover-cells", is_flag=True, help="Read a picture of square cells as exact tiles."),
    option("--page", type=int, metavar="N", help="The page of a PDF, counting from 1."),
    option(
        "--robot-radius",
        type=float,
        default=0.0,
        metavar="METRES",
        help="Keep this far from all that is not free on a ROS map.",
    ),
    option("--encoding", metavar="NAME", default="utf-8", help="The encoding of a text file."),
)

# Each of these takes the place of that part of the maze that was read.
_metres = option(
    "--metres", "--meters", is_flag=True, help="Positions on a ROS map are X,Y in metres."
)
metres = group("parts", _metres)
start = group(
    "parts",
    option("--start", type=parse_position, metavar="ROW,COL", help="Start here, counting from 0."),
    _metres,
)
goals = group(
    "parts",
    option(
        "--goal",
        "goals",
        type=parse_position,
        multiple=True,
        metavar="ROW,COL",
        help="End here; repeat it for several.",
    ),
)
costs = group(
    "parts",
    option(
        "--costs", type=PATH, metavar="FILE", help="Each tile's or cell's cost: numbers, or .npy."
    ),
)

moves = group(
    "moves",
    option(
        "--moves", type=int, metavar="4|6|8", help="6 is hexagons; 8 adds diagonals.  [default: 4]"
    ),
    option(
        "--diagonal-cost",
        type=float,
        metavar="COST",
        help="The cost of a diagonal step.  [default: √2]",
    ),
    option("--cut-corners", is_flag=True, help="Let diagonal steps brush past walls."),
    option(
        "--turn-cost", type=float, default=0, metavar="COST", help="Add this for each quarter turn."
    ),
    option(
        "--offset",
        "offsets",
        type=(int, int),
        multiple=True,
        metavar="ROWS COLS",
        help="A jump that takes the place of the steps. Repeat it for each.",
    ),
)

limit = click.option(
    "--max-expansions",
    type=int,
    metavar="N",
    help="Stop your own search here.  [default: 10,000 and 10 a tile]",
)
heading = click.option(
    "--heading", metavar="WAY", help="The way faced at the start, such as right or up-left."
)
visit_all = click.option("--visit-all", is_flag=True, help="Stand on every goal, in any order.")

animate = group(
    "output", option("--animate", is_flag=True, help="Play it step by step in the terminal.")
)
output_file = group(
    "output",
    option(
        "--output",
        "-o",
        "path",
        type=PATH,
        metavar="FILE",
        help=f"Write a file: {' '.join(WRITABLE)}.",
    ),
)


def _millimetres(flag: str, help: str) -> Declaration:
    return option(flag, type=float, metavar="MM", help=help)


picture = group(
    "output",
    option(
        "--style",
        type=click.Choice(["auto", "tiles", "lines", "hexagons"]),
        default="auto",
        help="Draw walls as square tiles, thin lines or hexagons.",
    ),
    option("--scale", type=int, metavar="PIXELS", help="The size of a tile in a picture."),
    option("--wall-width", type=float, metavar="SHARE", help="Of a cell, from 0.02 to 0.35."),
    option("--wall-colour", "--wall-color", metavar="COLOUR", help="Such as navy or '#036'."),
    option("--rounded", is_flag=True, help="Round the ends of the walls in a picture."),
    _millimetres("--width-mm", "The width of an object: .stl, .3mf, .dxf or .cut.svg."),
    _millimetres("--ball-mm", "The diameter of a ball that its corridors must fit."),
    _millimetres("--wall-mm", "The thickness of its walls.  [default: 2]"),
    _millimetres("--wall-height-mm", "The height of a solid's walls.  [default: 5]"),
    _millimetres("--base-mm", "The thickness of a solid's base.  [default: 2]"),
    _millimetres("--kerf-mm", "The width that the cutter burns away.  [default: 0]"),
    option("--part", type=click.Choice(["walls", "base"]), help="What to cut.  [default: walls]"),
)

as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
seed = click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same result.  [default: random]"
)
