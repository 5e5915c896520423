"""Line art such as `+--+` and `o---o`: h×w cells become (2h+1)×(2w+1) tiles."""

import math
import re
from collections import Counter
from itertools import pairwise

import numpy as np

from ...model.errors import MazeError
from ...model.maze import check_size
from .lines import Body

_SPACE = ord(" ")
_TOP_WITHOUT_POSTS = re.compile(r"(?m)^ ++(-++)(?: ++\1)++ *+$")


def with_posts(text: str) -> str:
    """`text` with a + at every corner, if it is line art that leaves the corners blank."""
    if "|" not in text or "+" in text or not (top := _TOP_WITHOUT_POSTS.search(text)):
        return text
    lines, first = text.split("\n"), text.count("\n", 0, top.start())
    pitch = len(top[1]) + 1
    last = max(at for at, line in enumerate(lines) if "-" in line and not line.strip(" -"))
    sides = [line for line in lines[first + 1 : last : 2] if "|" in line]
    if not sides:
        return text
    left, right = min(line.find("|") for line in sides), max(line.rfind("|") for line in sides)
    for at in range(first, last + 1, 2):
        line = list(lines[at].ljust(right + 1))
        posts = line[left : right + 1 : pitch]
        if lines[at].strip(" -") or "-" in posts:
            return text
        line[left : right + 1 : pitch] = "+" * len(posts)
        lines[at] = "".join(line)
    return "\n".join(lines)


def tiles_of(rows: list[bytes], lines: Body, post: bytes, max_tiles: int) -> list[bytes]:
    """Rows with one symbol for each post, and one for each stretch between two posts."""
    rows, lines = _one_line_a_cell(rows, lines, post)
    stretches = re.findall(b"%b( ?-+ ?)(?=%b)" % ((re.escape(post),) * 2), b"\n".join(rows[:9]))
    lengths = Counter(len(stretch) + 1 for stretch in stretches or [b"-"])
    # A straight wall may leave out its posts. If no length divides the rest, there is a typo.
    pitch = min(lengths) if math.gcd(*lengths) == min(lengths) else lengths.most_common(1)[0][0]
    is_spaced = bool(stretches) and all(
        stretch[0] == stretch[-1] == _SPACE for stretch in stretches
    )
    cells = -(-(max(map(len, rows)) - 1) // pitch)
    check_size(len(rows), 2 * cells + 1, max_tiles)
    text = b"".join(row.ljust((cells + 1) * pitch) for row in rows)
    art = np.frombuffer(text, np.uint8).reshape(len(rows), cells + 1, pitch)

    posts, parts = art[:, :, 0], [art[:, :, part] for part in range(1, pitch)]
    between = np.maximum.reduce(parts)  # Every symbol comes after the space.
    wrong = np.zeros(posts.shape, np.bool_)
    for index, part in enumerate(parts, 1):
        is_dashed = not (is_spaced and index in (1, pitch - 1))
        wrong |= (part != between) & ((part != _SPACE) | ((between == ord("-")) & is_dashed))
    wrong |= (between == ord("|")) | (between == ord(post))
    wrong[1::2] |= (between[1::2] == ord("-")) | (posts[1::2] == ord(post))
    wrong[::2] |= (posts[::2] == ord("|")) & (posts[::2] != ord(post)).all(axis=1, keepdims=True)
    wrong[:, -2] |= (posts[:, -1] == _SPACE).all()
    if wrong.any():
        row, cell = divmod(int(wrong.argmax()), cells + 1)
        raise MazeError(
            "line {} is out of step with the line art at cell {}; "
            "draw a line of {} and - and a line of | in turn, {} columns a cell",
            lines[row] + 1,
            cell + 1,
            post.decode(),
            pitch,
        )
    if len(rows) % 2 == 0:
        raise MazeError(
            "the line art breaks off at line {}; end it with a bottom wall", lines[-1] + 1
        )
    tiles = np.stack([posts, between], axis=2).reshape(len(rows), -1)[:, :-1]
    return [row.tobytes() for row in tiles]


def _one_line_a_cell(rows: list[bytes], lines: Body, post: bytes) -> tuple[list[bytes], Body]:
    """Where every cell is several lines tall, those lines are laid over one another."""
    levels = [at for at, row in enumerate(rows) if post in row]
    height = levels[1] if len(levels) > 1 else 0
    if height < 3 or levels != list(range(0, len(rows), height)) or levels[-1] != len(rows) - 1:
        return rows, lines
    width = max(map(len, rows))
    merged, numbers = rows[:1], [lines[0]]
    for top, bottom in pairwise(levels):
        cells = bytes(map(max, *(row.ljust(width) for row in rows[top + 1 : bottom])))
        merged += cells.rstrip(), rows[bottom]
        numbers += lines[top + 1], lines[bottom]
    return merged, numbers
