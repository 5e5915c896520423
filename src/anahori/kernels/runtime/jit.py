"""The decorators that compile a kernel."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from .cache import add_cache, source_digest

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile `function` at its first call, and cache it. It runs without the GIL."""
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    add_cache(dispatcher)
    return cast(_Function, dispatcher)


def helper(function: _Function) -> _Function:
    """A small function that is compiled into kernels. It cannot allocate arrays."""
    with suppress(OSError):
        source_digest(function.__module__)
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(_Function, numba.njit(error_model="numpy", _nrt=False, **options)(function))


@kernel
def with_capacity(items: NDArray[Any], length: int) -> NDArray[Any]:
    """`items` if it is longer than `length`, or else a copy with twice that room."""
    if len(items) > length:
        return items
    larger = np.empty(2 * length, items.dtype)
    for index in range(len(items)):
        larger[index] = items[index]
    return larger
