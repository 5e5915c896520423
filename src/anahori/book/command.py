"""The command line that makes a book again."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from ..images.typeface import one_line
from ..model.errors import MazeError
from ..render.pages import FontSet
from .options import SHAPES, BookOptions

NO_MASK = "none"
_FILES = "mazes", "mask", "solution_shape", "font"
_FOR_PUZZLES = "mazes", "seed", "count", "level", "method", "grid", *SHAPES, "paper", "per_page"
_FOR_CORRIDORS = "theme", "wall_width", "party"


def full_command(options: BookOptions) -> str:
    """It writes the same PDF as again.pdf. What was given as an object, not a file, is FILE."""
    if options.cover_file:
        options = replace(options, cover="again-cover.pdf")
    names = [
        each.name for each in fields(options) if not each.name.startswith(("export", "answers"))
    ]
    answers = " --answers again-answers.pdf" * options.has("answers")
    return f"anahori book -o again.pdf{_arguments(options, names, os.fspath)}{answers}"


def printed_command(options: BookOptions, fonts: FontSet) -> str:
    """A shorter one, which gives the same puzzles. It names no folder, as others will read it."""

    def name_of(path: Any) -> str:
        name = one_line(Path(path).name)
        try:
            fonts.runs(name)
        except MazeError:
            return "FILE"
        return name

    names = *_FOR_PUZZLES, *_FOR_CORRIDORS, "keep_order"
    return f"anahori book -o again.pdf{_arguments(options, names, name_of)}"


def _arguments(options: BookOptions, names: Iterable[str], name_of: Callable[[Any], str]) -> str:
    words = []
    for name in filter(options.has, names):
        flag = "--" + name.replace("_", "-")
        if name == "pictures":
            words += [
                word for pair in options.picture_pairs for word in (flag, *map(_quoted, pair))
            ]
            continue
        for value in options.listed(name):
            if name in SHAPES and value is None:
                words += ["--mask", NO_MASK]
                continue
            if name in ("title", "author", "copyright", "blurb"):
                value = options.text(name)
            elif name in _FILES:
                value = name_of(value) if isinstance(value, str | os.PathLike) else "FILE"
                if value.startswith("-") or value == NO_MASK:  # It would not be taken for a file.
                    value = f"./{value}"
            if isinstance(value, bool):
                words.append(flag if value else f"--no-{name}")
            else:
                words += [flag] * (name != "mazes") + [_quoted(str(value))]
    return "".join(f" {word}" for word in words)


def _quoted(word: str) -> str:
    """`word` as one argument: for cmd.exe on Windows, and elsewhere for a POSIX shell."""
    if sys.platform != "win32":
        return shlex.quote(word)
    # cmd.exe acts on % and line ends even within quotes, so those stand outside, after a caret.
    outside = {"%": "^%", "\n": "^\n\n"}
    parts = filter(None, re.split("([%\n])", word))
    return "".join(outside.get(part) or _in_quotes(part) for part in parts) or '""'


def _in_quotes(text: str) -> str:
    """Backslashes before a quote are doubled. So is a quote, which keeps cmd.exe within them."""
    if re.fullmatch(r"[\w./:-]+", text, re.ASCII):
        return text
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", text).replace('"', '""') + '"'
