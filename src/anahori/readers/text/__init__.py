"""Mazes as text. The rules are in docs/reading.md.

`rows` finds the lines that hold the maze, `layout` makes tiles of them, and `roles` gives each
symbol a role where the evidence allows no other. `_accept` then makes the maze, or asks the
first of the questions in `doubts`.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ...model.errors import MazeError
from ...model.maze import Maze
from ...model.messages import Message, listed
from ...model.reading import Legend, LegendError, Reading
from ...model.route_key import ROUTE_KEY
from ...system.reporting import listener
from ..openings import with_openings
from ..options import ReadOptions, decode_text
from . import doubts
from .drawing import tiles_of_drawing
from .games import game_of
from .grid import Grid
from .layout import check_lengths, lay_out
from .lines import trimmed
from .roles import ALWAYS, conventions, infer
from .rows import Excerpt, find_rows, listed_rows
from .symbols import Alphabet

_ROLE_NOTES = {
    "wall": Message("{!r} is wall"),
    "floor": Message("{!r} is floor"),
    "start": Message("{!r} is the start"),
    "goal": Message("{!r} is the goal"),
}


def decode(data: bytes, options: ReadOptions) -> Maze:
    alphabet = Alphabet()
    text = alphabet.tidy(decode_text(data, options.encoding))
    if options.lines:
        first, last = options.lines
        text = "\n" * (first - 1) + "\n".join([*text.split("\n")[first - 1 : last], ""])
    return _read(find_rows(text, alphabet, options), text.split("\n"), alphabet, options)


def decode_rows(rows: Sequence[str | Iterable[object]], options: ReadOptions) -> Maze:
    """The maze whose rows are these strings, or these lists of cells."""
    alphabet = Alphabet()
    tidy = [
        alphabet.tidy(row).removesuffix("\n")
        if isinstance(row, str)
        else [alphabet.tidy(str(cell)) for cell in row]
        for row in rows
    ]
    excerpt = listed_rows([*enumerate(tidy, 1)], alphabet, options)
    return _read(excerpt, [text for _, text in excerpt.lines], alphabet, options)


def _read(excerpt: Excerpt, lines: list[str], alphabet: Alphabet, options: ReadOptions) -> Maze:
    named = alphabet.named(options)
    drawing = tiles_of_drawing(excerpt.lines, named, options.max_tiles)
    rows = drawing or lay_out(excerpt.lines, named, is_exact=excerpt.is_exact)
    if not excerpt.is_exact:
        check_lengths(trimmed(excerpt.lines) if drawing else rows, rows[-1].number < len(lines))
    grid = Grid(rows, alphabet.name, options.max_tiles, is_drawing=bool(drawing))
    for role, mark in ("start", options.start_mark), ("goal", options.goal_mark):
        if mark and not grid.having(named, role):
            raise MazeError("the maze has no {!r}; give a `{}_mark` that it has", mark, role)
    game = game_of(grid.counts) if options.legend is None else None
    if options.legend is None:
        known = conventions(grid) | (game.legend if game else {})
        # The usual symbols of an end are floor where the user named another.
        replaced = {"start", "goal"} & {*named.values()}
        known |= {symbol: "floor" for symbol, role in known.items() if role in replaced}
    else:
        known = ALWAYS
    if any(line.strip() == ROUTE_KEY for line in lines[grid.rows[-1].number :]):
        known = known | {"*": "floor", "o": "floor"}
    known = known | named
    legend = infer(grid, known, named) if options.legend is None else known

    # Spaces and the marks of a search are floor by convention, once they are found to be that.
    usual = dict.fromkeys(" *o", "floor") | known
    inferred = [s for s in grid.counts if s in legend and legend[s] != usual.get(s)]
    notes = [*_notes(excerpt, {grid.name(symbol): legend[symbol] for symbol in inferred})]
    reading = Reading(
        rows=tuple(dict.fromkeys(number for number, _ in grid.rows)),
        skipped=excerpt.skipped,
        legend={grid.name(symbol): legend.get(symbol) for symbol in grid.counts},
        inferred=tuple(map(grid.name, inferred)),
        notes=(game.note, *notes) if game else tuple(notes),
    )
    for note in reading.notes:
        listener().note(note)
    return _accept(reading, grid, legend, lines, options)


def _accept(
    reading: Reading, grid: Grid, legend: Legend, lines: list[str], options: ReadOptions
) -> Maze:
    """The maze, if the evidence allows no other reading. Otherwise it asks."""
    for question in doubts.about_symbols(grid, legend, lines):
        error = LegendError(question)
        error.legend = dict(reading.legend)
        raise error
    marked = grid.maze(legend)
    maze = with_openings(marked)
    questions = [*doubts.about_margin(grid, marked)]
    if options.lines is None:
        has_ends = (options.start or marked.start) and (options.goals or marked.goals)
        if not has_ends and (maze != marked or maze.entrance):
            questions += doubts.about_ends(maze, reading)
        if not any(lines[reading.rows[-1] :]):
            questions += doubts.about_last_row(grid, maze)
    for question in questions:
        raise MazeError(question)
    return maze.replace(reading=reading)


def _notes(excerpt: Excerpt, inferred: Legend) -> Iterator[Message]:
    shown = [
        Message("line {} ({!r})", at, text[:40]) for at, text in islice(excerpt.skipped.items(), 3)
    ]
    if more := len(excerpt.skipped) - len(shown):
        yield Message("Skipped as not part of the maze: {} and {} more.", listed(shown), more)
    elif shown:
        yield Message("Skipped as not part of the maze: {}.", listed(shown))
    if excerpt.has_labels:
        yield Message("Skipped the numbers beside the maze. Rows and columns count from 0.")
    if inferred:
        facts = (Message(_ROLE_NOTES[str(role)].template, name) for name, role in inferred.items())
        yield Message("Inferred from the layout: {}.", listed(facts))
