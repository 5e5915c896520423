"""Machine integers, and instructions that Numba has no name for."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from numba import types
from numba.extending import intrinsic

# Numba turns a sum of signed and unsigned into a float, so kernels convert with these two.
signed = cast(Callable[[Any], int], np.int64)
at = cast(Callable[[Any], int], np.uint64)
"""Makes an index unsigned, which spares Numba's check for a negative one."""


def _read_shared(_: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        return builder.load_atomic(data, "monotonic", 8)

    return types.int64(array), emit


read_shared: Callable[[Any], int] = intrinsic(_read_shared)
"""The first item of an int64 array, read afresh each time, as another thread may write it."""
