"""Telling the rows of a maze from the titles, size lines and footers around them.

A line that could be a row is never skipped. If it is none, reading stops at its symbols or its
length, and the user can give the `lines` of the maze.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from itertools import chain, dropwhile

from ...model.errors import MazeError
from .drawing import strokes_beside
from .labels import is_ruler
from .lines import Line, is_drawn, sample, usual
from .symbols import EMPTY, NOT_A_MAZE

_TERRAIN, _MARKS = "#.■█□", "SG&*o"
_TITLE = re.compile(r"[A-Z][a-z]{2}|[^\W\d_]{2} \w|\w [^\W\d_]{2}")
_NUMBERS = re.compile(r"\s*\d{1,10}([ ,;\tx×]{1,2}\d{1,10}){0,5}[\s,;]*")
_PUNCTUATION = re.compile(r"[-=_*/\[\]{}()>,;`'\"]+\d*|~~~")
_TRIM = re.compile("[-=_*/—ー\\u2500-\\u257f]")
"""These underline a title, or frame it."""
_FEW_KINDS = 4
"""A line in which so few symbols recur is tiles, whatever they are."""
_END = re.compile(r"(?i)\W*(start|goal|end|exit|finish)\W*")


class _UsualRow:
    """The width and the symbols of most of the lines that are drawn."""

    def __init__(self, texts: list[str], named: Collection[str]) -> None:
        self.known = {*_TERRAIN, *named} - {" "}
        drawn = [text for text in texts if self.known.issuperset(text[:200]) or is_drawn(text)]
        # The rules round a title may be longer than all the rows together.
        drawn = [text for text in drawn if text.strip("-= ")] or texts
        bare = [text.strip() for text in drawn]
        self.width = usual(len(text) for text in bare for _ in text[:10])  # Long lines count more.
        self.widths = self.width, usual(len(t) for t in drawn if len(t.strip()) == self.width)
        symbols = [set(text[:200]) for text in bare]
        rows = [each for each, text in zip(symbols, bare, strict=True) if len(text) == self.width]
        seen, self.symbols = Counter(chain(*rows)), set().union(*symbols)
        recurring = {symbol for symbol in seen if seen[symbol] > 1 or len(rows) == 1} - {" "}
        digits = {*"01"} if recurring & {*"01"} else set()
        self.terrain = self.known | recurring | digits | strokes_beside(seen.keys())
        self.has_blanks = sum(" " in each and bool(each & self.terrain) for each in symbols) > 1

    def could_be(self, text: str, typed: str) -> bool:
        """Whether `text`, which has a character for each cell of `typed`, could be such a row."""
        ink, tiles = text.replace(" ", ""), self.terrain.union(_MARKS)
        if is_ruler(typed) and not self.known.issuperset(ink):
            return False
        if 2 * sum(map(ink.count, self.terrain)) >= len(ink) or tiles.issuperset(ink):
            return True
        # A row may follow other text, as in `<pre>#####` or `Input: 0 0 1`.
        end = text.rstrip()[-self.width - 1 :]
        ends_in_row = len(end) > self.width > 2 and tiles.issuperset(end[1:].replace(" ", ""))
        if ends_in_row or re.search(f"[{re.escape(''.join(tiles))}]{{{max(self.width, 3)}}}", text):
            return True
        if _TITLE.search(typed) and not self.symbols.intersection(ink, self.terrain):
            return typed != text and bool(_END.fullmatch(typed))  # A sheet's row may be one word.
        has_words = re.search(r"\w\w|\d \d", typed)
        if len(text) in self.widths or len(text.strip()) == self.width:
            return self.has_blanks or " " not in text.strip() or not has_words
        if _NUMBERS.fullmatch(typed) or _PUNCTUATION.fullmatch(ink):
            return False
        inner = _TRIM.sub("", ink)
        is_tiled = len(inner) > 2 and len(set(inner)) <= min((len(inner) + 1) // 2, _FEW_KINDS)
        return is_tiled or (self.has_blanks and not has_words)


def without_captions(
    lines: list[Line], typed: Mapping[int, str], named: Collection[str]
) -> list[Line]:
    """The lines from the first row to the last, and the blank ones beside them.

    `lines` have a character for each cell, and `typed` has them by number as they were typed.
    """
    filled = [at for at, line in enumerate(lines) if line.text.strip()]
    if not filled:
        raise MazeError(EMPTY)
    row = _UsualRow([lines[at].text for at in sample(filled)], named)
    texts, originals = [text for _, text in lines], [typed[number] for number, _ in lines]

    def is_row(at: int) -> bool:
        text, above = texts[at].strip(), texts[at - 1].strip() if at else ""
        is_underline = not text.strip("-=") and len(text) == len(above)
        if is_underline or (text == "#" and above.startswith("# ")):  # It goes with the line above.
            at -= 1
        return row.could_be(texts[at], originals[at])

    def is_size(at: int) -> bool:
        text = texts[at].strip()
        is_as_wide = len(text) == row.width and (row.has_blanks or " " not in text)
        return not is_as_wide and _NUMBERS.fullmatch(originals[at]) is not None

    # Numbers such as 1 1 could be a row of digits, unless a number above gives the height.
    body = _between(filled, lambda at: is_row(at) and not is_size(at))
    if not body or str(len(body)) not in re.findall(r"\d+", " ".join(originals[: body[0]])):
        body = _between(filled, is_row)
    odd = next((at for at in body if len(texts[at]) not in row.widths and not is_row(at)), None)
    if len(body) < min(3, len(filled) - len(body)) or odd in body[:2]:
        raise MazeError(NOT_A_MAZE)
    if odd is not None:
        raise MazeError(
            "line {} stands between rows and is none; "
            "keep one maze to a file, or give its lines, as in `lines={}`",
            lines[odd].number,
            (lines[body[0]].number, lines[odd - 1].number),
        )
    first = max((at + 1 for at in filled if at < body[0]), default=0)
    while first and not originals[first].strip(",;\t"):  # The empty rows under a title.
        first += 1
    return lines[first : min((at for at in filled if at > body[-1]), default=None)]


def _between(places: list[int], is_row: Callable[[int], bool]) -> list[int]:
    """`places` from the first row to the last."""
    from_first = list(dropwhile(lambda at: not is_row(at), places))
    return list(dropwhile(lambda at: not is_row(at), reversed(from_first)))[::-1]
