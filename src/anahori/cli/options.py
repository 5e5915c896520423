"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

File = Annotated[
    str, Argument(metavar="FILE", help="A maze as text, a picture or data; - for standard input.")
]
Wall = Annotated[str | None, Option(metavar="SYMBOLS", help="The symbols that are wall.")]
Floor = Annotated[str | None, Option(metavar="SYMBOLS", help="The symbols that are floor.")]
Encoding = Annotated[str, Option(metavar="NAME", help="The encoding of a text file.")]

Start = Annotated[str | None, Option(metavar="ROW,COL", help="Start here, counting from 0.")]
Goals = Annotated[
    list[str] | None, Option("--goal", metavar="ROW,COL", help="End here; repeat it for several.")
]
MoveCount = Annotated[
    int | None, Option("--moves", metavar="4|8", help="8 adds diagonal steps.  [default: 4]")
]
DiagonalCost = Annotated[
    float | None, Option(metavar="COST", help="The cost of a diagonal step.  [default: √2]")
]
CutCorners = Annotated[bool, Option("--cut-corners", help="Let diagonal steps brush past walls.")]
Costs = Annotated[
    Path | None, Option(metavar="FILE", help="Each tile's cost: rows of numbers, or .npy.")
]

Output = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write a file: .txt .png .svg .pdf .gif .html .json .npy or .tmj.",
    ),
]
Style = Annotated[
    Literal["auto", "tiles", "lines"], Option(help="Draw walls as square tiles or as thin lines.")
]
Scale = Annotated[int | None, Option(metavar="PIXELS", help="The size of a tile in a picture.")]
Animate = Annotated[bool, Option("--animate", help="Play it step by step in the terminal.")]
Visited = Annotated[bool, Option("--visited", help="Show the tiles that the search expanded.")]
PathOnly = Annotated[bool, Option("--path", help="Print the route's positions, not the picture.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Seed = Annotated[int | None, Option(help="The same seed gives the same result.  [default: random]")]
