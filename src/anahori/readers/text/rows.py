"""Finding the rows of a maze in a text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...model.route_key import KEYS
from ..options import ReadOptions
from .captions import without_captions
from .labels import without_numbers, without_quotation
from .lines import Line, numbered, trimmed
from .source_code import find_literal, line_at
from .symbols import Alphabet
from .tables import ends_in_separator, separator_of, split_cells, without_bars


class Excerpt(NamedTuple):
    """The part of a text that holds the maze."""

    lines: list[Line]
    """They have one character for each cell."""
    is_exact: bool
    """Whether quotes or separators show where each row begins and ends."""
    skipped: dict[int, str]
    has_labels: bool = False


def find_rows(text: str, alphabet: Alphabet, options: ReadOptions) -> Excerpt:
    skipped, lines = {}, numbered(text)
    if literal := find_literal(text):
        first, inside = line_at(text, literal.begin), text[literal.begin : literal.end]
        around = text[: literal.begin] + "\n" * inside.count("\n") + text[literal.end :]
        skipped = {at: line.strip() for at, line in numbered(around) if re.search(r"\w", line)}
        if literal.rows:
            cells_of, last = [], literal.begin
            for place, row in literal.rows:
                first, last = first + text.count("\n", last, place), place
                cells_of.append((first, row))
            return listed_rows(cells_of, alphabet, options)._replace(skipped=skipped)
        lines = numbered(inside, first)

    named = dict(Alphabet().roles_in(options))
    lines = [line for line in lines if line.text.strip() not in KEYS]
    labelled = without_bars(without_quotation(lines))
    unlabelled = without_numbers(labelled, named)
    typed, separator = dict(unlabelled), separator_of(unlabelled, named)
    cells = split_cells(unlabelled, separator, alphabet) if separator else unlabelled
    kept = without_captions(cells, typed, alphabet.named(options))
    if separator:
        filled = [line for line in kept if typed[line.number].strip(" ")]
        if ends_in_separator([typed[at] for at, _ in filled], filled, separator):
            kept = [Line(at, row[:-1]) for at, row in kept]
    else:  # A tab between tiles has no width that is sure, so it stays and is refused.
        kept = [
            Line(at, row.expandtabs()) if "\t" in row and "\t" not in row.strip() else Line(at, row)
            for at, row in kept
        ]
    numbers = range(kept[0].number, kept[-1].number + 1)
    skipped |= {at: line.strip() for at, line in lines if at not in numbers and line.strip()}
    rows = trimmed(kept)
    if len(rows) > 4 and not any(typed[at].strip(" ") for at, _ in rows[1::2]):
        kept = [line for line in kept if typed[line.number].strip(" ")]  # It is double-spaced.
    is_exact = separator not in (None, " ")
    return Excerpt(kept, is_exact, dict(sorted(skipped.items())), unlabelled != labelled)


def listed_rows(
    rows: Sequence[tuple[int, str | Iterable[str]]], alphabet: Alphabet, options: ReadOptions
) -> Excerpt:
    """The rows of an array, each a string or its cells. None of them is skipped."""
    lines = [
        Line(at, row if isinstance(row, str) else "".join(alphabet[cell] for cell in row))
        for at, row in rows
    ]
    is_strings = all(isinstance(row, str) for _, row in rows)
    if is_strings and (separator := separator_of(lines, dict(Alphabet().roles_in(options)))):
        lines = split_cells(lines, separator, alphabet)
    return Excerpt(lines, True, {})
