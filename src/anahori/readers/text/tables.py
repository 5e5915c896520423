"""Rows whose cells stand between commas, semicolons, tabs, bars or spaces."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from itertools import chain

from .labels import is_ruler
from .lines import Line, edited, is_drawn, sample, usual
from .symbols import LONE, Alphabet

_RULE = re.compile(r"(?=.*(--|==|[:+]))\s*+[|+]?(?: *+:?[-=]++:? *+[|+]?)++\s*+")
"""A line across a table, as under its header in Markdown. In `|-|-|`, each dash is a tile."""
_BOXES = dict.fromkeys(range(0x2500, 0x2571), "+") | str.maketrans("│┃║─━═", "|||---")
_SPACED_CELL = re.compile(r".|(?!(\d)\1{3})-?\d[\d.]*(e[-+]\d+)?")
"""One symbol or a number. Other runs of symbols are stretches of wall between corridors."""


def without_bars(lines: list[Line]) -> list[Line]:
    """A table with a bar between all its cells, as in Markdown, with tabs in their place."""
    if not any(bar in text for _, text in sample(lines) for bar in "|│┃║"):
        return lines
    plain = {at: text.translate(_BOXES) for at, text in lines}
    dropped = {at for at, text in plain.items() if _RULE.fullmatch(text)}
    barred = {at: text for at, text in plain.items() if "|" in text and at not in dropped}
    if len(barred) < 2 or len({text.count("|") for text in barred.values()}) > 1:
        return lines
    rows = {at: _barred_cells(text) for at, text in barred.items()}
    cells = Counter(cell for cell in chain(*sample([*rows.values()])) if cell not in " _")
    stretches = [cell for cell in cells if cell[1:] and cell.isascii() and not cell[1:].isalnum()]
    # Line art has gaps in the lines between its rows, and little but marks in its cells.
    between = {*range(min(rows), max(rows))} - dropped - rows.keys()
    has_gaps = any("+" in plain.get(at, "") for at in between)
    first, header = next(iter(rows.items()))
    is_markdown = dropped == {first + 1} and "|" in plain[first + 1]
    is_filled = max(cells.values(), default=0) > LONE or (len(dropped) > 2 and {*cells} - {*"SG"})
    if min(map(len, rows.values())) < 3 or stretches or has_gaps or not (is_filled or is_markdown):
        return lines
    # Markdown needs a header, even where there is nothing to say.
    is_idle = not "".join(header).strip() or (header[0] != " " and is_ruler(" ".join(header), 3))
    if first + 1 in dropped and first - 1 not in dropped and is_idle:
        dropped.add(first)
    return [
        Line(at, "\t".join(rows[at]) if at in rows else text)
        for at, text in lines
        if at not in dropped
    ]


def _barred_cells(text: str) -> list[str]:
    """The cells of a row, without Markdown's emphasis and escapes."""
    cells = text.strip().removeprefix("|").removesuffix("|").split("|")
    return [cell.strip(" \t`\\").replace("**", "") or " " for cell in cells]


def separator_of(lines: list[Line], named: Container[str]) -> str:
    """What most of the text has between its cells, if anything."""
    texts = [text[:400] for text in sample([text for _, text in lines if text.strip(" ")])]
    size = sum(map(len, texts))
    for separator in ",;\t":
        rows = [text for text in texts if separator in text]
        is_inside = any(separator in text.strip() or "\t \t" in text for text in rows)
        is_table = 3 * sum(map(len, rows)) > size or not re.search(r"\w\w", " ".join(rows))
        is_most = is_table and 2 * len(rows) > len(texts)
        if is_inside and is_most and separator not in named:
            return separator
    return " " if " " not in named and _is_spaced(texts) else ""


def _is_spaced(texts: list[str]) -> bool:
    """Whether spaces part the cells. If they may be the floor, only the columns tell."""
    if not any(" " in text for text in texts):
        return False
    rows = [text.split()[: None if len(text) < 400 else 10] for text in texts if is_drawn(text, 6)]
    spaced = [row for row in rows if len(row) > 1 and all(map(_SPACED_CELL.fullmatch, row))]
    width = usual(len(row) for row in spaced for _ in row)
    cells = Counter(cell for row in spaced if len(row) == width for cell in row)
    has_floor = "." in cells or sum(times > LONE for times in cells.values()) > 1
    has_floor |= any(len(set(cell)) > 1 for cell in cells)  # Numbers such as 1.0 are no tiles.
    has_wall = any(cell * 4 in text for cell in cells for text in texts if "e+" not in text)
    is_art = re.search("[|\u2500-\u257f]", "".join(texts))
    return has_floor and not (has_wall or is_art) and 3 * cells.total() > width * len(rows)


def split_cells(lines: list[Line], separator: str, alphabet: Alphabet) -> list[Line]:
    """`lines` with a character for each cell, and a space for an empty one."""
    return edited(lines, lambda text: _tiles(text, separator, alphabet)) if separator else lines


def _tiles(text: str, separator: str, alphabet: Alphabet) -> str:
    if separator not in text:
        return text.strip()
    tiles = text[::2]
    if text[1::2] == separator * (len(tiles) - 1) and separator not in tiles:
        return tiles
    return "".join(map(alphabet.__getitem__, text.split(None if separator == " " else separator)))


def without_last_separator(
    rows: list[Line], typed: Mapping[int, str], separator: str
) -> list[Line]:
    """`rows` without an empty last column, unless it is floor that leads round a wall."""
    texts = [typed[number] for number, _ in rows if typed[number].strip(" ")]
    is_padded = re.search(r"[,;] [^\s,;]", texts[0]) and not re.search(r"[,;]\S", texts[0])
    if not all(text.endswith(separator + " " * bool(is_padded)) for text in texts):
        return rows
    has_empty_cells = any(text.startswith(separator) or 2 * separator in text for text in texts)
    has_floor = any(" " in text[:-1] for _, text in rows) and not has_empty_cells
    inner = [text for _, text in rows if text][1:-1]
    leads_round = any(text[-2:-1].strip() for text in inner)
    return rows if leads_round and not has_floor else edited(rows, lambda text: text[:-1])
