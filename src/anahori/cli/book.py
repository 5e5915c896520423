"""`book`."""

from pathlib import Path
from typing import Any

import click
from click import option

import anahori

from ..catalog.generators import GENERATORS
from ..catalog.grids import GRIDS
from . import options as opt
from .console import examples, tell

_METHODS = ", ".join(name for name, entry in GENERATORS.items() if entry.family == "perfect")


@click.command(
    epilog=examples(
        "anahori book -o book.pdf --count 30",
        "anahori book -o sheets.pdf --level beginner-easy --per-page 4 --answers key.pdf",
        'anahori book -o shop.pdf --paper 6x9 --grid square,hex,round --author "Ann Lee"',
        'anahori book -o hearts.pdf --title "迷路の本" --language ja --mask heart.png',
        "anahori book -o kids.pdf --theme children --shape heart,star --cover cover.pdf",
        "anahori book -o mine.pdf first.txt second.json",
    )
)
@click.argument(
    "mazes", nargs=-1, metavar="[FILE]...", help="Your own mazes, in place of new ones."
)
@option("--output", "-o", type=opt.PATH, required=True, metavar="FILE", help="The PDF to write.")
@option("--count", type=int, metavar="N", help="The number of puzzles.  [default: 30]")
@option(
    "--level",
    metavar="NAME[-NAME]",
    help="beginner (a small child's), easy, medium, hard, expert or master, or a range such as "
    "easy-hard.  [default: all that fit, up to expert]",
)
@opt.seed
@option(
    "--method",
    "--generator",
    multiple=True,
    metavar="NAME,...",
    help=f"{_METHODS}.  [default: backtracker]",
)
@option("--grid", multiple=True, metavar="NAME,...", help=f"{', '.join(GRIDS)}.  [default: square]")
@option(
    "--shape",
    multiple=True,
    metavar="NAME,...",
    help="Built-in shapes, such as heart or star; none is no shape.",
)
@option(
    "--mask",
    multiple=True,
    metavar="FILE",
    help="A picture or text whose shape the mazes take. Repeat it to mix; none is no shape.",
)
@option("--mask-text", multiple=True, metavar="TEXT", help="Letters that the mazes run through.")
@option("--solution-shape", multiple=True, metavar="FILE", help="A shape that the solutions fill.")
@option("--keep-order", is_flag=True, help="Print your files as listed, not easiest first.")
@option(
    "--paper",
    default="a4",
    metavar="SIZE",
    help="Sheets of a4 or letter, or a bound book's trim size: 6x9, 8.5x11, a5, 148x210mm.",
)
@option("--per-page", default=1, metavar="1|2|4|6", help="Puzzles on a page.")
@option("--blank-backs", is_flag=True, help="Leave the back of each page of puzzles blank.")
@option("--title", help="On the cover and each page.  [default: Mazes]")
@option("--author", metavar="NAME", help="On the cover.")
@option("--copyright", metavar="TEXT", help='Add a copyright page, as for "2027 Ann Lee".')
@option("--instructions", is_flag=True, help="Add a page that says how to play.")
@option(
    "--cover", metavar="FILE", help="Also write a paperback's back, spine and front to this PDF."
)
@option("--no-cover", is_flag=True, help="Leave out the title page.")
@option("--blurb", metavar="TEXT", help="On the back of the cover.")
@option(
    "--paper-type",
    metavar="NAME",
    help="For the spine's width: white, cream, standard-colour or premium-colour.",
)
@option(
    "--theme",
    default="plain",
    metavar="plain|children",
    help="Children get bold walls and pictures.",
)
@option("--colour", "--color", is_flag=True, help="Print the walls and the pictures in colour.")
@option(
    "--pictures",
    nargs=2,
    multiple=True,
    metavar="START FINISH",
    help="Files or built-in names, for the ends of a children's maze.",
)
@option("--caption", multiple=True, metavar="TEXT", help="The line above a children's maze.")
@option("--wall-width", type=float, metavar="SHARE", help="Of a cell, from 0.02 to 0.35.")
@option("--wall-colour", "--wall-color", metavar="COLOUR", help="Such as navy or #1e64be.")
@option("--party", is_flag=True, help="One page with the title, and no number, stars or answer.")
@option("--language", default="en", metavar="en|ja", help="The language of the fixed words.")
@option("--font", metavar="FILE", help="A TrueType font to set the text in.")
@option("--print-command", is_flag=True, help="Print on each page the command that remakes it.")
@option("--answers", metavar="FILE", help="Put the answer key in this PDF instead.")
@option("--export", metavar="FOLDER", help="Also save each puzzle and answer as a picture there.")
@option("--export-format", default="svg", metavar="svg|png", help="A PNG has 300 dpi.")
def book(output: Path, no_cover: bool, **settings: Any) -> None:
    """Make a PDF book of mazes that get harder, with the answers at the back."""
    if settings["cover"] is None:
        settings["cover"] = not no_cover
    elif no_cover:
        raise click.UsageError("Give --cover or --no-cover, not both.")
    for name in "method", "grid", "shape":
        settings[name] = [word.strip() for words in settings[name] for word in words.split(",")]
    settings["shape"] = [None if name == "none" else name for name in settings["shape"]]
    for name in "mask", "solution_shape":
        settings[name] = [None if file == "none" else Path(file) for file in settings[name]]
    given = {name: value for name, value in settings.items() if value not in ([], ())}
    made = anahori.write_book(output, **given)
    pages = "1 page" if made.page_count == 1 else f"{made.page_count:,} pages"
    tell(f"{output}: {made.summary}, seed {made.seed}, {pages}")
    for line in f"To make it again: {made.command}".splitlines():
        tell(line)
