"""What stands beside the rows: their numbers, a ruler, or the sign of a quotation.

A label is overwritten with spaces, so that the rows stay in line.
"""

import re
from collections.abc import Container

from .lines import Line

FEWEST_LABELS = 5
"""A shorter count, such as 0,1,2,3, may be floor, wall, start and goal."""
_LEFT = re.compile(
    r'(?i)(?P<label> *+(?:row ?)?"?(?P<number>\d{1,6}+)(?:\.0+\b)?"?(?:[,;\t:]|[.)](?= ))?)'
)
_RIGHT = re.compile(r".*[^,;] (?P<label>(?P<number>\d{1,6}+)) *+$")
_QUOTATION = re.compile(r" *+(?P<label>>(?: ?>)*+|//++|;++|--|\*) ")
_NO_LABEL = re.compile(r'[\s,;|"]|\b[A-Za-z_]++(?=\d)|\b0(?=\d\b)|\.0+\b')
_COUNTS = "012345678", "123456789", "ABCDEFGHI", "abcdefghi"
_TITLE_LINES = 32
"""Labels must begin within so many lines, which spares other files a pass over them all."""


def is_ruler(text: str, fewest: int = FEWEST_LABELS) -> bool:
    """Whether `text` counts columns.

    >>> is_ruler(" 0123456"), is_ruler('"V1","V2","V3","V4","V5"'), is_ruler("0,1,2,3")
    (True, True, False)
    """
    labels = _NO_LABEL.sub("", text[:200])[:9]
    return len(labels) >= fewest and any(count.startswith(labels) for count in _COUNTS)


def without_quotation(lines: list[Line]) -> list[Line]:
    """`lines` without a > or a comment's sign that begins most of them, and is only there."""
    if not any(_QUOTATION.match(text) for _, text in lines[:_TITLE_LINES]):
        return lines
    quoted = {number: found for number, text in lines if (found := _QUOTATION.match(text))}
    is_most = 2 * len(quoted) > max(4, sum(bool(text) for _, text in lines))
    if not is_most or any(found[1] in found.string[found.end() :] for found in quoted.values()):
        return lines
    return [Line(at, _blanked(quoted[at]) if at in quoted else text) for at, text in lines]


def without_numbers(lines: list[Line], named: Container[str]) -> list[Line]:
    """`lines` without row numbers and their ruler. Digits that the user `named` are tiles."""
    rulers: set[int] = set()
    for pattern in _LEFT, _RIGHT:
        run = _count(lines, pattern)
        if len(run) < 3:
            continue
        beside = [*range(max(min(run) - 3, 0), min(run)), *range(len(lines))[max(run) + 1 :][:3]]
        # The corner above the numbers is blank.
        beside = [at for at in beside if not lines[at].text[:1].isalnum()]
        rulers |= {at for at in beside if is_ruler(lines[at].text, 2)}
        rulers |= {at for at in beside if at + 1 in rulers and _is_tens(lines[at].text)}
        are_tiles = all(found["number"] in named for found in run.values())
        if rulers or (len(run) >= FEWEST_LABELS and not are_tiles):
            lines = lines.copy()
            has_rule = all(re.fullmatch(r" *\|[^|]*", _blanked(found)) for found in run.values())
            for at, found in run.items():
                lines[at] = Line(lines[at].number, _blanked(found).replace("|", " ", has_rule))
    return [line for at, line in enumerate(lines) if at not in rulers] if rulers else lines


def _count(lines: list[Line], pattern: re.Pattern[str]) -> dict[int, re.Match[str]]:
    """The longest run of lines that count up from 0 or 1. Line art numbers every second."""
    top = [text for _, text in lines if text][:_TITLE_LINES]
    if not any(int(found["number"]) == 2 for found in map(pattern.match, top) if found):
        return {}
    runs: list[dict[int, re.Match[str]]] = [{}]
    last, expected = 0, -1
    for at, (_, text) in enumerate(lines):
        if (found := pattern.match(text)) and not re.search(r"[a-z]{2} [a-z]{2}", text):
            number = int(found["number"])
            if number != expected or at - last > 2:
                if number > 1:
                    continue
                runs.append({})
            runs[-1][at], last, expected = found, at, number + 1
    return max(runs, key=len)


def _is_tens(text: str) -> bool:
    return re.fullmatch(r" [ 0]*[ 1]*[ 2-9]*", text) is not None


def _blanked(found: re.Match[str]) -> str:
    begin, end = found.span("label")
    return found.string[:begin] + " " * (end - begin) + found.string[end:]
