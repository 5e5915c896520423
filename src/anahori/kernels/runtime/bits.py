"""Instructions on the bits of a word."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.extending import intrinsic


def _lowest_bit(_: Any, word: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(0))

    return word(word), emit


lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The index of the lowest bit that is set."""
