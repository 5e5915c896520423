"""Line art such as `+--+` and `o---o`: h×w cells become (2h+1)×(2w+1) tiles."""

import re
from collections import Counter

import numpy as np

from ...errors import MazeError
from ...maze import check_size

_SPACE = ord(" ")


def tiles_of(rows: list[bytes], first_line: int, post: bytes) -> list[bytes]:
    """Rows with one symbol for each post, and one for each stretch between two posts."""
    gaps = re.findall(b"%b(-+)(?=%b)" % (re.escape(post), re.escape(post)), b"\n".join(rows[:9]))
    pitch = Counter(map(len, gaps or [b"-"])).most_common(1)[0][0] + 1
    cells = -(-(max(map(len, rows)) - 1) // pitch)
    check_size(len(rows), 2 * cells + 1)
    text = b"".join(row.ljust((cells + 1) * pitch) for row in rows)
    art = np.frombuffer(text, np.uint8).reshape(len(rows), cells + 1, pitch)

    posts, parts = art[:, :, 0], [art[:, :, part] for part in range(1, pitch)]
    between = np.maximum.reduce(parts)  # Every symbol comes after the space.
    wrong = np.zeros(posts.shape, np.bool_)
    for part in parts:
        wrong |= (part != between) & ((part != _SPACE) | (between == ord("-")))
    wrong |= (between == ord("|")) | (between == ord(post))
    wrong[1::2] |= (between[1::2] == ord("-")) | (posts[1::2] == ord(post))
    wrong[::2] |= posts[::2] == ord("|")
    wrong[:, -2] |= (posts[:, -1] == _SPACE).all()
    if wrong.any():
        row, cell = divmod(int(wrong.argmax()), cells + 1)
        raise MazeError(
            f"line {first_line + row + 1} is out of step with the line art at cell {cell + 1}; "
            f"draw a line of {post.decode()} and - and a line of | in turn, {pitch} columns a cell"
        )
    if len(rows) % 2 == 0:
        raise MazeError(
            f"the line art breaks off at line {first_line + len(rows)}; end it with a bottom wall"
        )
    tiles = np.stack([posts, between], axis=2).reshape(len(rows), -1)[:, :-1]
    return [row.tobytes() for row in tiles]
