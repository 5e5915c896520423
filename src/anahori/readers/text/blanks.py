"""Doubts about blanks, which may be floor or may only space out the text."""

from collections.abc import Iterator

from ...model.messages import Message
from .draft import Draft
from .layout import is_framed, spaced_columns
from .lines import Line, trimmed, usual


def about_blanks(draft: Draft) -> Iterator[Message]:
    grid, excerpt = draft.grid, draft.excerpt
    rows = trimmed(grid.rows) if " " in grid.counts else []
    has_frame = bool(rows) and is_framed(rows)
    for number, text in rows:
        if not text.strip() and (not text or has_frame):
            above = rows[0].number, number - 1
            yield Message("line {} is blank, so the maze may be just `lines={}`", number, above)
    if not rows or " " not in draft.legend:
        return
    left, right = (grid.tiles[:, [0, -1]] == ord(" ")).all(axis=0)
    if right and excerpt.typed[rows[0].number].endswith((*",;\t",)):
        yield Message("every row ends with a separator, or with an empty cell")
    if not excerpt.is_exact and len(rows) > 1 and (left or right):
        yield Message("every row begins or ends with a space")
    if not excerpt.is_exact and len(spaced_columns(rows)) > 1 and " " not in draft.named:
        yield Message("the spaces may part the tiles")
    width = usual(len(text) for _, text in rows)
    for number, text in _shifted(rows, width):
        yield Message("line {} has {} tiles where other rows have {}", number, len(text), width)


def _shifted(rows: list[Line], width: int) -> list[Line]:
    """The rows that lost or gained a space. Between two like walls, two may end in an opening."""
    top, bottom = rows[0].text.strip(), rows[-1].text.strip()
    if len(rows) < 3 or len(top) != len(bottom) or len(top) <= 2 * max(top.count(" "), 1):
        return []
    odd = [row for row in rows if len(row.text) != width]
    if len(odd) > 2 or rows[0] in odd:
        return odd
    return [row for row in odd if row.text[width - 2 :] == top[-1] or row.text[width:].strip()]
