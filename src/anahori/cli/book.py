"""`book`."""

from pathlib import Path
from typing import Annotated

from typer import Option

import anahori

from ..catalog.generators import GENERATORS
from . import options as opt
from .console import tell

EXAMPLES = {
    "book": (
        "anahori book -o book.pdf --count 30",
        "anahori book -o sheets.pdf --level beginner-easy --per-page 4 --answers key.pdf",
        'anahori book -o hearts.pdf --title "迷路の本" --mask heart.png --paper letter',
    )
}
_METHODS = ", ".join(name for name, entry in GENERATORS.items() if entry.family == "perfect")


def book(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The PDF to write.")],
    count: Annotated[int, Option(metavar="N", help="The number of puzzles.")] = 30,
    title: Annotated[str, Option(metavar="TEXT", help="On the cover and each page.")] = "Mazes",
    level: Annotated[
        str | None,
        Option(
            metavar="NAME[-NAME]",
            help="beginner (a small child's), easy, medium, hard or expert, or a range such as "
            "easy-hard.  [default: all that fit]",
        ),
    ] = None,
    paper: Annotated[str, Option(metavar="a4|letter", help="The size of the pages.")] = "a4",
    per_page: Annotated[int, Option(metavar="1|2|4|6", help="Puzzles on a page.")] = 1,
    method: Annotated[
        str, Option("--method", "--generator", metavar="NAME", help=f"{_METHODS}.")
    ] = "backtracker",
    mask: Annotated[
        Path | None, Option(metavar="FILE", help="A picture or text whose shape the mazes take.")
    ] = None,
    seed: opt.Seed = None,
    answers: Annotated[
        Path | None, Option(metavar="FILE", help="Put the answer key in this PDF instead.")
    ] = None,
    cover: Annotated[bool, Option(help="Begin with a title page.")] = True,
    font: Annotated[
        Path | None, Option(metavar="FILE", help="A TrueType font to set the text in.")
    ] = None,
) -> None:
    """Make a PDF book of mazes that get harder, with the answers at the back."""
    made = anahori.write_book(
        output,
        count=count,
        title=title,
        level=level,
        paper=paper,
        per_page=per_page,
        method=method,
        mask=mask,
        seed=seed,
        answers=answers,
        cover=cover,
        font=font,
    )
    tell(f"{output}: {made.summary}, seed {made.seed}")
