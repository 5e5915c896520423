"""The files beside the one that is read: a ROS map's picture, and a Tiled map's tilesets."""

import os
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, Protocol

from ..model.errors import MazeError
from ..system.disk import NamedBytes, read_bytes


class Folder(Protocol):
    def read(self, reference: str) -> bytes:
        """The file that another names, by a path from the folder."""

    def names(self) -> list[str]:
        """The names of the files in the folder."""


class File(NamedTuple):
    """What a reader is given."""

    name: str
    data: bytes
    folder: Folder


def base_name(reference: str) -> str:
    """The last part of a path that was written on any system."""
    return PureWindowsPath(reference).name


class DiskFolder:
    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self, reference: str) -> bytes:
        # A map often keeps a path from the machine that saved it, and travels with its picture.
        for path in self._path / reference.replace("\\", "/"), self._path / base_name(reference):
            if os.path.isfile(path):  # noqa: PTH113 - Unlike Path's, it never raises.
                return read_bytes(path)
        raise MazeError(
            "the map needs {!r:.200}, which is missing; put it beside the map", reference
        )

    def names(self) -> list[str]:
        try:
            return sorted(os.listdir(self._path))  # noqa: PTH208 - Far quicker than paths.
        except OSError:
            return []


class MemoryFolder:
    """Uploads, or nothing at all for standard input. It never opens a path."""

    def __init__(self, files: Iterable[NamedBytes] = ()) -> None:
        self._files = {base_name(name): data for name, data in files}

    def read(self, reference: str) -> bytes:
        if (data := self._files.get(base_name(reference))) is None:
            raise MazeError(
                "the map needs {!r:.200}, which did not come with it; "
                "open both files together, or give the map by its path",
                base_name(reference),
            )
        return data

    def names(self) -> list[str]:
        return sorted(self._files)
