"""Finding the rows of a maze in a text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...model.route_key import KEYS, ROUTE_KEY
from .captions import without_captions
from .labels import without_numbers, without_quotation
from .lines import Line, numbered, trimmed
from .source_code import find_literal
from .symbols import Alphabet
from .tables import separator_of, split_cells, without_bars, without_last_separator


class Excerpt(NamedTuple):
    """The part of a text that holds the maze."""

    lines: list[Line]
    """They have one character for each cell."""
    typed: dict[int, str]
    """All the lines of the text, by number."""
    skipped: dict[int, str]
    is_exact: bool
    """Whether quotes or separators show where each row begins and ends."""
    has_labels: bool = False
    has_key: bool = False
    """Whether a key says that `*` and `o` are the marks of a search."""


def find_rows(text: str, alphabet: Alphabet) -> Excerpt:
    lines, skipped = numbered(text), {}
    typed = dict(lines)
    if literal := find_literal(text):
        inside = text[literal.begin : literal.end]
        around = text[: literal.begin] + "\n" * inside.count("\n") + text[literal.end :]
        skipped = {at: line.strip() for at, line in numbered(around) if re.search(r"\w", line)}
        if literal.rows:
            return listed_rows(literal.rows, alphabet)._replace(typed=typed, skipped=skipped)
        lines = numbered(inside, text.count("\n", 0, literal.begin) + 1)

    has_key = any(line.strip() == ROUTE_KEY for _, line in lines)
    lines = [line for line in lines if line.text.strip() not in KEYS]
    labelled = without_bars(without_quotation(lines))
    bare = without_numbers(labelled, named := alphabet.named_symbols())
    separator, texts = separator_of(bare, named), dict(bare)
    kept = without_captions(split_cells(bare, separator, alphabet), texts, named)
    span = range(kept[0].number, kept[-1].number + 1)
    skipped |= {at: line.strip() for at, line in lines if at not in span and line.strip()}
    if len(rows := trimmed(kept)) > 4 and not any(texts[at].strip(" ") for at, _ in rows[1::2]):
        kept = [line for line in kept if texts[line.number].strip(" ")]  # It is double-spaced.
    if is_exact := bool(separator.strip(" ")):
        kept = without_last_separator(kept, texts, separator)
    return Excerpt(kept, typed, dict(sorted(skipped.items())), is_exact, bare != labelled, has_key)


def listed_rows(rows: Sequence[tuple[int, str | list[str]]], alphabet: Alphabet) -> Excerpt:
    """The rows of an array, each a string or its cells. None of them is skipped."""
    strings = [Line(number, row) for number, row in rows if isinstance(row, str)]
    lines = split_cells(strings, separator_of(strings, alphabet.named_symbols()), alphabet)
    if len(strings) < len(rows):
        lines = [Line(number, "".join(map(alphabet.__getitem__, row))) for number, row in rows]
    return Excerpt(lines, dict(lines), {}, is_exact=True)
