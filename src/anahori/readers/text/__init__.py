"""Mazes as text. The rules are in docs/reading.md.

`rows` finds the lines that hold the maze, `layout` makes tiles of them, and `roles` gives each
symbol a role where the evidence allows no other. `doubts.accept` then makes the maze, or asks. It
takes its doubts from `blanks`, `shape` and `skipped`.
"""

import ctypes
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from ...model.maze import Maze
from ...model.messages import Message, listed
from ...model.reading import Legend, Reading
from ...system.reporting import listener
from ..options import ReadOptions, decode_text
from . import roles
from .doubts import accept
from .draft import Draft
from .games import game_of
from .layout import lay_out
from .rows import Excerpt, find_rows, listed_rows
from .symbols import Alphabet

_LARGE = 10_000_000


def decode(data: bytes, options: ReadOptions) -> Maze:
    alphabet = Alphabet(options)
    text = alphabet.tidy(decode_text(data, options.encoding))
    if options.lines:
        first, last = options.lines
        text = "\n" * (first - 1) + "\n".join([*text.split("\n")[first - 1 : last], ""])
    maze = _read(find_rows(text, alphabet), alphabet, options)
    if len(data) > _LARGE and sys.platform == "linux":
        # glibc keeps the memory of the freed lines, a byte a tile, which no large array can reuse.
        with suppress(AttributeError):
            ctypes.CDLL(None).malloc_trim(0)
    return maze


def decode_rows(rows: Sequence[str | Iterable[object]], options: ReadOptions) -> Maze:
    """The maze whose rows are these strings, or these lists of cells."""
    tidy = (alphabet := Alphabet(options)).tidy
    texts = [
        tidy(r).rstrip("\n") if isinstance(r, str) else [*map(tidy, map(str, r))] for r in rows
    ]
    return _read(listed_rows([*enumerate(texts, 1)], alphabet), alphabet, options)


def _read(excerpt: Excerpt, alphabet: Alphabet, options: ReadOptions) -> Maze:
    grid = lay_out(excerpt, alphabet, options)
    named, game = alphabet.named(), None
    given = dict.fromkeys("*o" * excerpt.has_key, "floor") | named
    legend = known = roles.ALWAYS | given
    if options.legend is None:
        game = game_of(grid.counts)
        known = roles.conventions(grid, named, game) | given
        legend = roles.inferred(grid, known, named)
    known = {" ": "floor"} | known  # It needs evidence, but surprises nobody.
    inferred = {
        grid.name(s): legend[s] for s in grid.counts if legend.get(s) not in (None, known.get(s))
    }
    notes = _notes(excerpt, inferred)
    reading = Reading(
        rows=tuple(dict.fromkeys(number for number, _ in grid.rows)),
        skipped=excerpt.skipped,
        legend={grid.name(symbol): legend.get(symbol) for symbol in grid.counts},
        inferred=tuple(inferred),
        notes=(game.note, *notes) if game else tuple(notes),
    )
    for note in reading.notes:
        listener().note(note)
    return accept(Draft(reading, excerpt, grid, legend, named, options))


def _notes(excerpt: Excerpt, inferred: Legend) -> Iterator[Message]:
    skipped = [*excerpt.skipped.items()]
    shown = listed(Message("line {} ({!r})", number, text[:40]) for number, text in skipped[:3])
    if len(skipped) > 3:
        yield Message("Skipped as not part of the maze: {} and {} more.", shown, len(skipped) - 3)
    elif skipped:
        yield Message("Skipped as not part of the maze: {}.", shown)
    if excerpt.has_labels:
        yield Message("Skipped the numbers beside the maze. Rows and columns count from 0.")
    if inferred:
        facts = (_fact(name, str(role)) for name, role in inferred.items())
        yield Message("Inferred from the layout: {}.", listed(facts))


def _fact(name: str, role: str) -> Message:
    return {
        "wall": Message("{!r} is wall", name),
        "floor": Message("{!r} is floor", name),
        "start": Message("{!r} is the start", name),
        "goal": Message("{!r} is the goal", name),
    }[role]
