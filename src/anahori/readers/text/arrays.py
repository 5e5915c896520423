"""A maze as an array in Python, JSON, C or a like language: rows of cells, or strings."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby
from typing import NamedTuple

from ...model.errors import MazeError
from ...model.messages import Message
from ...system.reporting import listener
from .lines import sample, several_mazes

# No string opens at an escaped quote. Trying each in a string that is cut off would be quadratic.
_STRING = r"""(?<!\\)(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_ROW = re.compile(rf"""[\[{{(]((?:{_STRING}|[\w\s,.+-]++)++)[\]}})]""")
_QUOTED = re.compile(_STRING)
_CELL = re.compile(rf"""{_STRING}|[^\s,"']+""")
# What may stand between rows: commas, comments, and Java's or C#'s `new int[]`.
_GAP = re.compile(r"(?:[\s,;+]++|(?://|#)[^\n]*+|/\*[^*]*+\*/|new \w*\[\]|vec!|list)*+")
_STRING_ROW = re.compile(rf"""({_STRING})(?:\.\w++\((?:""|'')?\))*+""")
"""A string, and calls that split it, such as `.toCharArray()`."""
_OPENING = re.compile(r"\s{0,80}+([^\n=]{1,80}+=[^\n\[{(]{0,80}+)?[\s\[{(]{1,80}+")
_CLOSING = re.compile(r"[\s\]}),;]*+")
_SMALL = 16
"""An array of so few cells may be a table of directions, beside a maze of strings."""
_MATRIX = re.compile(r"\[([-\d.,\s]++;[-\d.,;\s]++)\]")
"""MATLAB and Julia end a row with a semicolon."""
_LISTED_ROW = re.compile(
    rf"""\s*+(?P<head>[^,]{{1,60}}?)(?:{_ROW.pattern}|({_STRING}))[\s\]}}),;]*+(?:(?://|#).*)?"""
)
"""A line that ends in a row, such as `maze.append([1, 0, 1])`."""
_MOST_KINDS = 8
_BEGINS_AS_JSON = re.compile(r"""\s*+[\[{]\s*+(?:"|[\[{]\s*+["\w])""")


class Array(NamedTuple):
    begin: int
    end: int
    rows: list[list[str]] | list[str]

    @property
    def size(self) -> int:
        return sum(map(len, self.rows))

    @property
    def kinds(self) -> int:
        """How many different cells it has, in a sample of its rows."""
        return len(set(chain.from_iterable(sample(list(self.rows)))))


def check_not_cut(text: str) -> None:
    """Refuse a file that begins as an array or as JSON does, and leaves brackets open."""
    if _BEGINS_AS_JSON.match(text) and _is_unclosed(text) and _is_unclosed(_QUOTED.sub("", text)):
        last = text.rstrip().count("\n") + 1
        raise MazeError(
            "the array breaks off at line {}, as if the file were cut off; save it again", last
        )


def _is_unclosed(text: str) -> bool:
    return sum(map(text.count, "[{")) > sum(map(text.count, "]}"))


def find_array(text: str) -> tuple[int, list[list[str]] | list[str]] | None:
    """The first line and the rows of the array that holds a maze, if there is one."""
    if not any(bracket in text for bracket in "[{("):
        return None
    arrays = [array for array in _nested(text) if _may_be_maze(array, text)]
    arrays += [array for array in _matrices(text) if _may_be_maze(array, text)]
    size = max((array.size for array in arrays), default=0)
    if size <= _SMALL:
        strings = (array for array in _strings(text) if array.size > 2 * size)
        arrays += [array for array in strings if _may_be_maze(array, text)]
    if not arrays:
        return None
    # A program often keeps a blank array of the maze's size, for the tiles that it has visited.
    arrays = [array for array in arrays if array.kinds > 1] or arrays
    best, *others = sorted(arrays, key=lambda array: -array.size)
    line = text.count("\n", 0, best.begin)
    if others and 2 * others[0].size > best.size:
        raise several_mazes(*sorted([line, text.count("\n", 0, others[0].begin)]))
    is_opened = text[: best.begin].rstrip().endswith(tuple("[{("))
    if is_opened and not text.startswith(tuple("]})"), _past_gap(text, best.end)):
        last = text.count("\n", 0, best.end) + 1
        raise MazeError(
            "the array breaks off after the row at line {}; correct what follows that row", last
        )
    if re.search(r"\w", text[: best.begin] + text[best.end :]):
        _note_array(line)
    return line, best.rows


def find_listed_rows(text: str) -> tuple[int, list[list[str]] | list[str]] | None:
    """The same for rows on lines that begin alike: calls, assignments or the items of a list."""
    if not any(mark in text for mark in "[{(\"'"):
        return None
    arrays, line = [], 0
    for head, group in groupby(map(_LISTED_ROW.fullmatch, text.split("\n")), _head):
        run = list(group)
        if head:
            rows = [_listed_cells(found) for found in run if found]
            arrays.append(Array(line, line + len(run), rows))
        line += len(run)
    best = max(arrays, key=lambda array: array.size, default=None)
    if best is None or min(len(best.rows), *map(len, best.rows)) < 3 or best.size <= _SMALL:
        return None
    if not 1 < best.kinds <= _MOST_KINDS:
        return None
    _note_array(best.begin)
    return best.begin, best.rows


def _head(found: re.Match[str] | None) -> str:
    """What comes before the row, but for its index."""
    head = re.sub(r"[\d\s]", "", found["head"]) if found else ""
    return head if head == "-" or re.search(r"[a-z]", head) else ""


def _listed_cells(found: re.Match[str]) -> list[str]:
    cells = _cells(found[2] or found[3])
    return list(cells[0]) if len(cells) == 1 else cells


def _note_array(line: int) -> None:
    listener().note(Message("Read the array at line {}, and nothing around it.", line + 1))


def _runs(pattern: re.Pattern[str], text: str) -> Iterator[list[re.Match[str]]]:
    """The matches of `pattern`, grouped where they follow one another as the items of a list."""
    at = 0
    while found := pattern.search(text, at):
        run = []
        while found:
            run.append(found)
            at = _past_gap(text, found.end())
            found = pattern.match(text, at)
        yield run


def _past_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _nested(text: str) -> Iterator[Array]:
    for run in _runs(_ROW, text):
        rows = [_cells(found[1]) for found in run]
        span = run[0].start(), run[-1].end()
        if all(len(row) == 1 for row in rows):
            if all(_QUOTED.search(found[1]) for found in run):
                yield Array(*span, [row[0] for row in rows])
        elif len(run) > 1 or text[max(0, span[0] - 1) : span[0]] == "[":
            yield Array(*span, rows)


def _matrices(text: str) -> Iterator[Array]:
    for found in _MATRIX.finditer(text):
        rows = [_cells(row) for row in re.split(r"[;\n]", found[1]) if row.strip()]
        if len(rows) > 1:
            yield Array(*found.span(1), rows)


def _strings(text: str) -> Iterator[Array]:
    for run in _runs(_STRING_ROW, text):
        begin = run[0].start()
        before = text[max(0, begin - 200) : begin].rstrip()[-1:]
        if before == ":" and "\\n" in run[0][1]:  # A value in JSON, and what follows is a key.
            run = run[:1]
        elif before not in ("[", "{", "(", "="):
            continue
        rows = [_unquoted(found[1]).removesuffix("\n") for found in run]
        yield Array(begin, run[-1].end(), "\n".join(rows).split("\n"))


def _cells(row: str) -> list[str]:
    if '"' not in row and "'" not in row:
        return row.replace(",", " ").split()
    return [_unquoted(cell) if cell[0] in "\"'" else cell for cell in _CELL.findall(row)]


def _unquoted(string: str) -> str:
    if "\\" in string:
        with suppress(ValueError):
            return str(json.loads(f'"{string[1:-1]}"'))
    return string[1:-1]


def _may_be_maze(array: Array, text: str) -> bool:
    """Whether it is more than a few words or positions, such as a title or a footer may hold."""
    width, rows = Counter(map(len, array.rows)).most_common(1)[0]
    if _OPENING.fullmatch(text, 0, array.begin) and _CLOSING.fullmatch(text, array.end):
        return True  # The file holds nothing else.
    return width > 2 and rows > 1 and 2 * rows > len(array.rows)
