"""Writing a file whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .errors import MazeError

PathLike = str | os.PathLike[str]


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """Open a hidden draft that takes the place of `path` once the block has ended well."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".anahori-{secrets.token_hex(6)}.part"
    try:
        # A rename would get round the file's own protection, and would swallow a device.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise MazeError(f"cannot write {path}: it is read-only or not a file; use another name")
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise MazeError(f"cannot write {path}: {error.strerror or error}") from error
