"""`--method`: a built-in search, or a user's own as `file.py:function`."""

from __future__ import annotations

import sys
from contextlib import AbstractContextManager, redirect_stdout
from typing import TYPE_CHECKING

from .options import group, option

if TYPE_CHECKING:
    from ..textbook import SearchFunction

limit = group(
    "limit",
    option(
        "--max-expansions",
        type=int,
        metavar="N",
        help="Stop your own search here.  [default: 10,000 and 10 a tile]",
    ),
)


def method_from(text: str) -> str | SearchFunction:
    """The name of a built-in method as it is, or the function in a file."""
    from ..search.functions.files import SearchFile, names_a_file

    return SearchFile.named(text).load() if names_a_file(text) else text


def prints_as_notes() -> AbstractContextManager[object]:
    """Send what a user's code prints to standard error, as standard output holds the result."""
    return redirect_stdout(sys.stderr)
