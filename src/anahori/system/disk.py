"""Reading a file, and writing one or several whole or not at all."""

import os
import secrets
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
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
    with ExitStack() as cleanup, _told_as_error(path):
        target, draft = _new_draft(path, cleanup)
        with draft:
            yield draft
            if durable:
                draft.flush()
                os.fsync(draft.fileno())
        Path(draft.name).replace(target)


def check_writable(path: PathLike) -> None:
    """Refuse a path that `replacing` would refuse, before the work of filling it."""
    with ExitStack() as cleanup, _told_as_error(path):
        _new_draft(path, cleanup)


def replace_together(files: Iterable[tuple[PathLike, bytes]], removed: Iterable[Path] = ()) -> None:
    """Write all of `files` and delete all of `removed`, or else change nothing."""
    with ExitStack() as cleanup:
        drafts: dict[Path, Path | None] = {}
        for path, data in files:
            with _told_as_error(path):
                target, draft = _new_draft(path, cleanup)
                with draft:
                    draft.write(data)
            drafts[target] = Path(draft.name)
        with _signals_held():
            _swap(dict.fromkeys(removed) | drafts)


def _swap(drafts: dict[Path, Path | None]) -> None:
    """Put each draft, or nothing, in its target's place. Old files wait aside until all are."""
    old_files = []
    with ExitStack() as undo:
        for target, draft in drafts.items():
            with _told_as_error(target):
                if target.exists():
                    old_files.append(target.replace(_draft_beside(target)))
                    undo.callback(old_files[-1].replace, target)
                if draft is not None:
                    undo.callback(draft.replace(target).unlink)
        undo.pop_all()
    for file in old_files:
        _discard(file)


def _draft_beside(target: Path) -> Path:
    return target.parent / DRAFT_NAMES.replace("*", secrets.token_hex(6))


def _new_draft(path: PathLike, cleanup: ExitStack) -> tuple[Path, BinaryIO]:
    """The file that `path` leads to, and an open draft of it, which `cleanup` will remove."""
    target = Path(os.path.realpath(path))
    # A rename would get round the file's own protection, and would swallow a device.
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise MazeError("cannot write {}: it is read-only or not a file; use another name", path)
    name = _draft_beside(target)
    cleanup.callback(_discard, name)
    draft = cleanup.enter_context(name.open("xb"))
    if target.exists():
        shutil.copymode(target, name)
    return target, draft


def _discard(draft: Path) -> None:
    with suppress(OSError):  # It has taken its place, or could not be made.
        draft.unlink()


@contextmanager
def _told_as_error(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MazeError("cannot write {}: {}", path, error.strerror or error) from error


@contextmanager
def _signals_held() -> Iterator[None]:
    """Put off Ctrl-C and requests to end until the block is over. Only the main thread can."""
    with ExitStack() as later, ExitStack() as handlers:

        def hold(number: int, frame: object) -> None:
            later.callback(signal.raise_signal, number)

        if threading.current_thread() is threading.main_thread():
            for number in {signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGINT)}:
                handlers.callback(
                    signal.signal, number, signal.signal(number, hold) or signal.SIG_DFL
                )
        yield
