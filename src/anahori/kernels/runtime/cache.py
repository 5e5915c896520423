"""A disk cache of compiled kernels in which no file can give the wrong machine code.

Numba's own cache keeps an index that points at numbered files. A full disk or two first runs at
once can leave it pointing at another signature's code, and it misses a change to a helper in
another file. Here a file is named after all that its code depends on, and it carries a checksum
of that name and its content. Anything else is a miss, and the kernel is compiled again.
"""

import hashlib
import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

import numba
import numpy as np

from ...model.errors import MazeError
from ...system.disk import replacing
from ...system.reporting import listener

_RELATIVE_IMPORT = re.compile(r"^from (\.[\w.]*) import (\([^)]*|.*)", re.MULTILINE)
_TOOLCHAIN = sys.version, numba.__version__, np.__version__
_CHECKSUM_BYTES = 32
_NO_CACHE = AttributeError, TypeError, RuntimeError, OSError, MazeError
"""These cost the cache, not the answer: Numba has changed its private names, which this module
looks up only as it uses them; there is no source or no writable folder; the disk is full."""


def add_cache(dispatcher: Any) -> None:
    """Take over the two methods with which a kernel loads and saves its code."""
    with suppress(*_NO_CACHE):
        files = _Files(dispatcher.py_func)
        vars(dispatcher._cache).update(load_overload=files.load, save_overload=files.save)


class _Files:
    """One file for each signature: a checksum, then the pickled code.

    Numba picks the folder and serialises the code; the key and the files are ours.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name, self._sources = function.__qualname__, _sources_of(function)
        self._numba = numba.core.caching.CompileResultCacheImpl(function)

    def _key_and_path(self, signature: Any, codegen: Any) -> tuple[bytes, Path]:
        machine = codegen.magic_tuple(), numba.config.BOUNDSCHECK
        key = repr((self._sources, str(signature), machine, _TOOLCHAIN)).encode()
        name = f"{self._name}-{hashlib.sha256(key).hexdigest()[:24]}.nbc"
        return key, Path(self._numba.locator.get_cache_path(), name)

    def load(self, signature: Any, context: Any) -> Any:
        with suppress(*_NO_CACHE):
            context.refresh()
            key, path = self._key_and_path(signature, context.codegen())
            stored = path.read_bytes()
            checksum, code = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
            if checksum == hashlib.sha256(key + code).digest():
                return self._numba.rebuild(context, pickle.loads(code))
        listener().compiling()
        return None

    def save(self, signature: Any, compiled: Any) -> None:
        with suppress(*_NO_CACHE):
            if self._numba.check_cachable(compiled):
                key, path = self._key_and_path(signature, compiled.codegen)
                code = numba.core.serialize.dumps(self._numba.reduce(compiled))
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path) as file:
                    file.write(hashlib.sha256(key + code).digest() + code)


def _sources_of(part: Any) -> list[tuple[str, str, str]]:
    """The name and source of a function, and of all that it encloses at any depth."""
    closure = getattr(getattr(part, "py_func", part), "__closure__", None) or ()
    enclosed = (source for cell in closure for source in _sources_of(cell.cell_contents))
    return [(part.__module__, part.__qualname__, source_digest(part.__module__)), *enclosed]


@cache
def source_digest(name: str) -> str:
    """A hash of a loaded module's source, and of every module of ours that it imports.

    Call it as the module loads: later, an upgrade may have replaced the file.
    """
    module = sys.modules[name]
    source = Path(str(module.__file__)).read_text("utf-8")
    digest = hashlib.sha256(source.encode())
    for relative, members in _RELATIVE_IMPORT.findall(source):
        parent = resolve_name(relative, module.__package__)
        for imported in parent, *(f"{parent}.{word}" for word in re.findall(r"\w+", members)):
            if imported in sys.modules:
                digest.update(source_digest(imported).encode())
    return digest.hexdigest()
