"""Tables that are more than symbols with separators: with labels, wide cells or empty ones."""

import re
from collections import Counter
from itertools import chain, groupby
from typing import NamedTuple

from ...model.errors import MazeError
from ...system.reporting import listener
from ..numbers import ascii_forms
from .lines import FEWEST_LABELS, counts_up, not_a_maze, note_skipped, sample

Rows = list[list[str]]

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_WORDS = re.compile(r"[^\W\d_]{2}|\w \w")
_WALL_OF_DIGITS = re.compile(r"(?<![.\d])(\d)\1{4}")
_STRETCH = re.compile(r"([^A-Za-z0-9])\1|\|_|_\|")
_RULE = re.compile(r"\s*+[|+]?(?: *+:?[-=]++:? *+[|+]?)++\s*+")
"""An unbroken line across a table, as under its header in Markdown."""
_MOST_KINDS = 24


class Table(NamedTuple):
    lines: list[int]
    rows: Rows
    has_labels: bool


def plain_cell(cell: str) -> str:
    """One spelling for each number.

    >>> plain_cell("255.0"), plain_cell("1."), plain_cell("wall")
    ('255', '1', 'wall')
    """
    return f"{float(cell) + 0:.15g}" if _NUMBER.fullmatch(cell) else cell


def find_table(text: str) -> tuple[int, Rows] | None:
    """The first line and the cells of such a table, without its header and index."""
    lines = text.split("\n")
    filled = [line for line in lines if line.strip(" ")]
    if len(filled) < 2:
        return None
    # Most files are settled by a few lines. Wide cells make the longest, however few they are.
    longest = max(filled, key=len)
    few = [*filled[:8], *filled[8:][::-1][:: len(filled) // 4 + 1]]
    few = [ascii_forms(line) for line in (few if longest in few else [*few, longest])]
    separator = _separator(few)
    if separator is None and any(map(_WALL_OF_DIGITS.search, few)):
        return None
    glimpse = _table(few, separator)
    if glimpse is None or (separator is None and _has_stretches(glimpse.rows)):
        return None
    is_plain = not (glimpse.has_labels or _has_wide_cells(glimpse.rows, separator))
    if is_plain and not _has_blank_tiles(glimpse.rows, separator):
        return None
    if (table := _table(ascii_forms(text).split("\n"), separator)) is None:
        return None
    if len(set(chain(*sample(table.rows)))) > _MOST_KINDS:
        raise not_a_maze()
    others = [line for line, row in enumerate(lines) if row.strip(' \t,;"')]
    others = sorted(set(others).difference(table.lines))
    for line in others:
        cells = _cells(lines[line], separator)
        if _is_row(table, line, cells):
            if is_plain:  # Its empty cells may have been trimmed.
                return None
            raise MazeError(
                "line {} has {} cells, unlike the other rows; make all rows the same length",
                line + 1,
                len(cells),
            )
    note_skipped(others, lines)
    _note_lost_column(table, lines, separator)
    return table.lines[0], table.rows


def _has_stretches(rows: Rows) -> bool:
    """Whether the spaces are corridors between stretches of wall, and part no cells."""
    return any(map(_STRETCH.search, chain(*rows)))


def _note_lost_column(table: Table, lines: list[str], separator: str | None) -> None:
    """Among empty cells, a trailing separator may be one more, though no route would need it."""
    is_dropped = any(row[-1] for row in table.rows)
    is_open = all(not row[-1] for row in table.rows[1:-1]) and any("" in row for row in table.rows)
    if is_dropped and is_open and _ends_in_separator([lines[at] for at in table.lines], separator):
        listener().note(
            "Ignored the separator that ends each line; put a space after it to mean floor."
        )


def _has_blank_tiles(rows: Rows, separator: str | None) -> bool:
    """Whether it has empty cells, or spaces that typed rows would lose as a margin or an indent."""
    if any("" in row[:-1] or (separator == "\t" and " " in row[:-1]) for row in rows):
        return True
    edges = rows[0], rows[-1], [row[0] for row in rows]
    if any(not "".join(edge).strip() for edge in edges):
        return True
    # After another floor, a blank last column is a margin, which typed rows lose too.
    is_blank = not "".join(row[-1] for row in rows).strip()
    return is_blank and (any(" " in row[:-1] for row in rows) or _lacks_floor(rows))


def find_ruled_table(text: str) -> tuple[int, Rows] | None:
    """The same for a table with | between all its cells, as in Markdown."""
    if "|" not in text:
        return None
    lines = text.split("\n")
    runs = groupby(range(len(lines)), lambda at: "|" in lines[at] or "+" in lines[at])
    block = max((list(run) for _, run in runs), key=lambda run: _bars(lines, run))
    numbers = [at for at in block if not _is_rule(lines[at])]
    is_even = len({lines[at].count("|") for at in numbers}) == 1
    if (
        len(block) < 3
        or len(numbers) < 2
        or not is_even
        or 2 * _bars(lines, block) <= text.count("|")
    ):
        return None
    rows = {at: _ruled_cells(lines[at]) for at in numbers}
    first = rows[numbers[0]]
    if numbers[1] == numbers[0] + 2 and (counts_up(first) or not "".join(first).strip()):
        del rows[numbers[0]]  # Markdown needs a header, even where there is nothing to say.
    if not _has_tiles(list(rows.values())):
        return None
    table = _table(["\t".join(rows.get(at, ())) for at in range(block[-1] + 1)], "\t")
    if table is None:
        return None
    kept = {*block}.difference(numbers).union(table.lines)
    note_skipped([at for at, line in enumerate(lines) if line.strip() and at not in kept], lines)
    return table.lines[0], table.rows


def _bars(lines: list[str], numbers: list[int]) -> int:
    return sum(lines[at].count("|") for at in numbers)


def _is_rule(line: str) -> bool:
    """Whether it is a line across the table. In `|-|-|`, each dash is a tile."""
    return bool(_RULE.fullmatch(line)) and any(mark in line for mark in ("--", "==", ":", "+"))


def _ruled_cells(line: str) -> list[str]:
    """The cells of a row, without Markdown's emphasis and escapes."""
    cells = ascii_forms(line).strip().removeprefix("|").removesuffix("|").split("|")
    return [cell.strip(" \t`\\").replace("**", "") or " " for cell in cells]


def _has_tiles(rows: Rows) -> bool:
    """Whether the cells are symbols, numbers or words. In a drawing they are stretches of it."""
    cells = Counter(cell for cell in chain(*sample(rows)) if cell not in " _")
    if min(map(len, rows)) < 3 or not cells or max(cells.values()) < 3:
        return False
    stretches = (cell for cell in cells if cell[1:] and cell.isascii() and not cell[1:].isalnum())
    return sum(map(cells.__getitem__, stretches)) < 2


def _separator(lines: list[str]) -> str | None:
    """The separator that most lines have, or None for spaces."""
    for separator in ",;\t":
        is_inside = any(separator in line.strip() or "\t \t" in line for line in lines)
        if is_inside and 2 * sum(separator in line for line in lines) > len(lines):
            return separator
    return None


def _cells(line: str, separator: str | None) -> list[str]:
    cells = line.split(separator)
    # A lone space is a symbol like any other, while nothing at all is an empty cell.
    is_padded = separator and (" " in line or '"' in line)
    if not is_padded:
        return cells
    return [cell.strip(' "') or " " * (" " in cell) for cell in cells]


def _table(lines: list[str], separator: str | None) -> Table | None:
    """The lines that have the usual number of cells, if they are most of the text."""
    split = {at: _cells(line, separator) for at, line in enumerate(lines) if line.strip(" ")}
    width = Counter(map(len, split.values())).most_common(1)[0][0]
    numbers = [at for at, cells in split.items() if len(cells) == width]
    is_most = 2 * sum(len(lines[at]) for at in numbers) > sum(map(len, lines))
    is_symbols = separator and all(len(cell) < 2 for at in sample(numbers) for cell in split[at])
    if width < (2 if separator else 3) or not (is_most or is_symbols):
        return None
    for _ in "top", "bottom":
        numbers = numbers[_title_rows([split[at] for at in numbers]) :][::-1]
    if len(numbers) > 2 and _is_size_row(split[numbers[0]], len(numbers) - 1):
        numbers = numbers[1:]
    rows = [split[at] for at in numbers]
    if len(rows) < 2:
        return None
    has_header = _is_header(rows)
    has_corner = has_header and not rows[0][0].strip()
    numbers, rows = numbers[has_header:], rows[has_header:]
    has_index = (has_corner or len(rows) >= FEWEST_LABELS) and counts_up([r[0] for r in rows])
    rows = [row[1:] for row in rows] if has_index else rows
    if _ends_in_separator([lines[at] for at in numbers], separator) and not _is_way_round(rows):
        rows = [row[:-1] for row in rows]
    return Table(numbers, rows, has_header or has_index) if rows[0] else None


def _ends_in_separator(lines: list[str], separator: str | None) -> bool:
    """Whether nothing follows the last separator of any line, but the space that follows each."""
    if separator is None:
        return False
    spaced = separator + " "
    is_padded = any(len(cell) > 1 for cell in lines[0].split(separator)[1:])
    if is_padded and all(line.count(separator) == line.count(spaced) for line in lines):
        return all(line.endswith(spaced) for line in lines)
    return all(line.endswith(separator) for line in lines)


def _is_way_round(rows: Rows) -> bool:
    """Whether an empty last column leads round a wall, in a table whose floor is empty cells."""
    if len(rows[0]) < 2 or not any(row[-2].strip() for row in rows[1:-1]):
        return False
    return any("" in row[:-1] for row in rows) or _lacks_floor(rows)


def _lacks_floor(rows: Rows) -> bool:
    """Whether all before the last column is wall, but for two ends."""
    return sum(len(row) - 1 - row[:-1].count("#") for row in rows) == 2


def _title_rows(rows: Rows) -> int:
    """How many of the first rows are titles, or the empty rows around titles."""
    titles = 0
    for index, row in enumerate(rows):
        texts = [cell for cell in row if cell.strip()]
        is_title = 0 < 2 * len(texts) <= len(row) and _WORDS.search(texts[0])
        if is_title and not any(texts[0] in other for other in rows[index + 1 : index + 4]):
            titles = index + 1
        elif any(row):
            break
        elif titles:
            titles += 1
    return titles


def _is_size_row(cells: list[str], height: int) -> bool:
    """Whether a row holds just the table's height and width, as a spreadsheet pads it."""
    size = {str(height), str(len(cells))}
    return min(height, len(cells)) > 3 and set(cells[:2]) == size and not "".join(cells[2:]).strip()


def _is_header(rows: Rows) -> bool:
    """Whether the first row names the columns, as pandas, R and spreadsheets do."""
    corner, *names = rows[0]
    names = names[:-1] if names and not names[-1] else names
    if (
        not names
        or len({corner, *names}) <= len(names)
        or not all(name[:1].isalnum() for name in names)
    ):
        return False
    if not corner.strip() and counts_up([row[0] for row in rows[1:]]):
        return True
    return len(names) + 1 >= FEWEST_LABELS or all(_WORDS.search(name) for name in names)


def _has_wide_cells(rows: Rows, separator: str | None) -> bool:
    """Whether it has numbers of several digits, or many words. A few words would be typos."""
    cells = Counter(chain(*rows))
    wide = {cell: times for cell, times in cells.items() if len(cell) > 1}
    numbers = [cell for cell in wide if _NUMBER.fullmatch(cell)]
    if separator is None:
        return 0 < len(numbers) == len(wide)
    return bool(numbers) or 4 * sum(wide.values()) > cells.total()


def _is_row(table: Table, line: int, cells: list[str]) -> bool:
    """Whether a line of another length is meant as a row, and is no title or footer."""
    first, last = table.lines[0], table.lines[-1]
    if first < line < last:
        return True
    if not (line == last + 1 or (line == first - 1 and 2 * len(cells) > len(table.rows[0]) + 2)):
        return False
    known = set(chain(*sample(table.rows)))
    cells = cells[table.has_labels :] or [""]
    return known.issuperset(cells[:-1]) and any(cell.startswith(cells[-1]) for cell in known)
