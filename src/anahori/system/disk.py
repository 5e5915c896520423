"""Reading a file, and writing one whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ..model.errors import MazeError

PathLike = str | os.PathLike[str]
DRAFT_NAMES = ".anahori-*.part"


class NamedBytes(NamedTuple):
    """A file that is in memory, such as an upload. Its name is never opened."""

    name: str
    data: bytes


def read_bytes(path: PathLike) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise MazeError("cannot read {}: {}", path, error.strerror) from error


@contextmanager
def replacing(path: PathLike, *, durable: bool = False) -> Iterator[BinaryIO]:
    """Open a hidden draft that takes the place of `path` once the block has ended well.

    A `durable` file is on the disk before that, so it is whole after a power cut too.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / DRAFT_NAMES.replace("*", secrets.token_hex(6))
    try:
        # A rename would get round the file's own protection, and would swallow a device.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise MazeError(
                "cannot write {}: it is read-only or not a file; use another name", path
            )
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise MazeError("cannot write {}: {}", path, error.strerror or error) from error
