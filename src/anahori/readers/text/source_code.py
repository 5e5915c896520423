"""A maze in a program or a document: an array of cells or strings, or a fenced block.

Nothing is run. An array is a run of literals that have the same code between them, so one rule
finds the rows of `[[1, 0], [0, 0]]`, of `maze.append("#.#")` and of a YAML list.
"""

import json
import re
from bisect import bisect
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from ...model.errors import MazeError
from .lines import is_drawn, sample, usual

# No string opens at an escaped quote. Trying each in a string that is cut off would be quadratic.
_STRING = re.compile(r"""(?<!\\)(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')""")
_CELL = re.compile(rf"""{_STRING.pattern}|[^\s,"']+""")
_CELLS = re.compile(rf"(?:[\[{{(]|(?<=;))(?:{_STRING.pattern}|[\w\s,.+-]++)++(?:[\]}})]|;)")
"""A row in brackets. MATLAB and Julia end one with a semicolon."""
_COMMENT = re.compile(rf"({_STRING.pattern})|(?://|#|--|%).*|(?s:/\*.*?(?:\*/|\Z))")
_FILLER = re.compile(r"[\s\d,;+]++")
_JOINED = re.compile(r"""[\]"'\d] *+[+*][ \[]*+\0|\0[ \]]*+[+*] *+[\["'\d]""")
"""Code that adds to an array, for which a null character stands, or repeats it."""
_CHANGE = r"\b{}(\.(append|push|add|insert|extend)\w*\(| *\+=|(\[\d+\])+ *=(?!=))"
"""Code that gives the array of that name another row or tile."""
_INDEX = re.compile(r"\s*+(?:[\w.]{0,80}?\[?(?=\d++\]? *+[=:])|[\w.]+\.insert\()(\d{1,9})")
"""The number of a row, as in `maze[2] =`, `row2 =`, `2:` and `maze.insert(2,`."""
_BEGINS_AS_JSON = re.compile(r"""\s*+[\[{]\s*+(?:"|[\[{]\s*+["\w])""")
_FENCES = (
    re.compile(r"(?s)(\"\"\"|''')\\?(?P<block>.*?)\1"),
    re.compile(r"(?ms)^[ \t]*```[^\n`]*$(?P<block>.*?)^[ \t]*```"),
    re.compile(r"=\s*+`(?P<block>[^`]*+)`"),  # JavaScript and Go.
    re.compile(r": \|[-+]?[ \t]*+(?P<block>(?:\n(?: .*+)?)++)"),  # YAML.
)
_MOST_KINDS = 12
"""Strings of more different symbols are prose."""


class Literal(NamedTuple):
    """A part of the text, from `begin` to `end`. A block has no `rows` yet."""

    begin: int
    end: int
    rows: list[tuple[int, str | list[str]]] | None = None
    """The line of each row, and its string or its cells."""

    @property
    def kinds(self) -> set[str]:
        return set(chain.from_iterable(row for _, row in sample(self.rows or [])))

    @property
    def may_be_aid(self) -> bool:
        """Beside its maze, a program often has a blank array of visits, or two rows of steps."""
        return self.rows is not None and (len(self.kinds) == 1 or len(self.rows) <= 2)


def find_literal(text: str) -> Literal | None:
    """The one array or block that can be a maze, if the text has any."""
    has_yaml = "|" in text and ": |" in text  # One character is found far faster than three.
    if not (has_yaml or any(mark in text for mark in "[{(\"'`")):
        return None
    if _BEGINS_AS_JSON.match(text) and _is_unclosed(text) and _is_unclosed(_STRING.sub("", text)):
        raise _broken(text, len(text.rstrip()))
    code = _COMMENT.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)
    parts = [*_arrays(_CELLS, code)]
    found = [part for part in parts if _may_be_maze(part, code)]
    strings = [*_arrays(_STRING, _blanked(code, found))]
    found += [part for part in strings if _may_be_maze(part, code)]
    found += [
        block
        for block in _blocks(text)
        if not any(part.begin < block.end and block.begin < part.end for part in found)
    ]
    found = [part for part in found if not part.may_be_aid] or found
    if len(found) > 1:
        first, second = sorted(_line_at(text, part.begin) for part in found[:2])
        raise MazeError(
            "there is a maze at line {} and another at line {}; "
            "keep one maze to a file, or give its `lines`",
            first,
            second,
        )
    if found and found[0].rows:
        _check_whole(found[0], parts + strings, code)
    return found[0] if found else None


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def _arrays(pattern: re.Pattern[str], text: str) -> Iterator[Literal]:
    """Each run of `pattern` with like code between its matches, and each match that is in none."""
    matches = [found for found in pattern.finditer(text) if _is_row(found)]
    lone, runs = dict.fromkeys(matches), []
    line_ends = [found.start() for found in re.finditer("\n", text)]
    for gap, pairs in groupby(pairwise(matches), lambda pair: _gap(text, *pair)):
        run = list(dict.fromkeys(chain.from_iterable(pairs)))
        if not gap or (len(run) > 2 and len(gap) < 80):
            runs.append(run)
            for found in run:
                lone.pop(found, None)
    for run in runs + [[found] for found in lone]:
        rows = [
            (bisect(line_ends, found.start()) + 1, row) for found in run for row in _rows(found[0])
        ]
        yield Literal(run[0].start(), run[-1].end(), rows)


def _is_row(found: re.Match[str]) -> bool:
    """Whether it is a string or has several cells, unlike a key, an index or a call."""
    if (literal := found[0])[0] in "\"'":
        return not found.string.startswith(":", found.end())
    is_statement = literal[-1] == ";" and re.search(r"[a-z]", literal)
    return not is_statement and len(_CELL.findall(literal.strip("[]{}();")[:200])) > 1


def _gap(text: str, first: re.Match[str], second: re.Match[str]) -> str:
    return _FILLER.sub("", text[first.end() : second.start()])


def _rows(literal: str) -> list[str] | list[list[str]]:
    if literal[0] in "\"'":
        return _unquoted(literal).removesuffix("\n").split("\n")
    cells = literal.strip("[]{}();")
    if '"' in cells or "'" in cells:
        return [[_unquoted(cell) if cell[0] in "\"'" else cell for cell in _CELL.findall(cells)]]
    return [cells.replace(",", " ").split()]


def _unquoted(string: str) -> str:
    with suppress(ValueError):
        return str(json.loads(f'"{string[1:-1]}"'))
    return string[1:-1]


def _may_be_maze(array: Literal, text: str) -> bool:
    """Whether it is more than a few words or positions, such as a title or a footer may hold."""
    rows = [row for _, row in array.rows or ()]
    before, after = text[max(array.begin - 200, 0) : array.begin], text[array.end : array.end + 200]
    if isinstance(rows[0], str):
        is_quoted_cell = len(rows) > len(dict(array.rows or ()))
        is_listed = before.rstrip().endswith((*"[{(=:",)) or not is_quoted_cell
        is_prose = len(array.kinds) > _MOST_KINDS or not is_drawn("".join(chain(*sample(rows))))
        if is_prose or not is_listed or sum(map(len, rows)) < 3:
            return False
    # A file that holds nothing else may hold any array, but for the values of JSON.
    if re.fullmatch(r"(.{1,80}=)?\s*[\[{][\s\[{(]*", before) and not after.strip(" \t\n]}),;"):
        return not (isinstance(rows[0], str) and "{" in before and len(rows) < 3)
    width = usual(map(len, rows))
    return width > 2 and 1 < len(rows) < 2 * sum(len(row) == width for row in rows)


def _check_whole(array: Literal, others: list[Literal], code: str) -> None:
    """Refuse an array that has lost a row to a typo or to code such as `[1] * 9`, or its order."""
    rows, before, after = array.rows or [], code[: array.begin], code[array.end :]
    width, kinds, lines = len(rows[0][1]), array.kinds, code.split("\n")
    for part in others:
        is_row = [len(row) for _, row in part.rows or ()] == [width] and width > 2
        if is_row and part.kinds <= kinds and not array.begin <= part.begin < array.end:
            raise _broken(code, part.begin)
    indices = [int(found[1]) for at in dict(rows) if (found := _INDEX.match(lines[at - 1]))]
    if any(b - a != 1 for a, b in pairwise(indices)) or _JOINED.search(f"{before}\0{after}"):
        raise _broken(code, array.begin)
    name = re.search(r"(\w+)\s*=[\s\[{(]*$", before[-200:])
    if name and (change := re.search(_CHANGE.format(name[1]), after)):
        raise _broken(code, array.end + change.start())
    before, after = _FILLER.sub("", before), _FILLER.sub("", after)
    follows_item = before.endswith((*"]}*'\"",)) and _is_unclosed(before)
    is_closed = re.match(r"(\.\w+\([\"']*\))*[\]})]", after)  # Perhaps after .toCharArray().
    if follows_item or (before.endswith((*"[{",)) and not is_closed):
        raise _broken(code, array.begin if follows_item else array.end)


def _broken(text: str, place: int) -> MazeError:
    return MazeError(
        "the array breaks off at line {}, as if it were cut off or mistyped; "
        "write all its rows out, in order and in one way",
        _line_at(text, place),
    )


def _is_unclosed(text: str) -> bool:
    return sum(map(text.count, "[{")) > sum(map(text.count, "]}"))


def _blanked(text: str, parts: list[Literal]) -> str:
    for part in parts[:10]:
        text = text[: part.begin] + "?" * (part.end - part.begin) + text[part.end :]
    return text


def _blocks(text: str) -> Iterator[Literal]:
    for found in chain.from_iterable(fence.finditer(text) for fence in _FENCES):
        lines = [line for line in found["block"].split("\n") if line.strip()]
        if len(lines) > 1 and 2 * sum(map(is_drawn, sample(lines))) > len(sample(lines)):
            yield Literal(*found.span("block"))
