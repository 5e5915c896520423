"""Progress and Ctrl-C for long kernels.

Python handles a signal only between its own instructions. So long work runs on a second thread,
and shares a pulse with the waiting one: the kernel writes how far it is and reads whether to stop.
"""

import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..reporting import listener
from .intrinsics import read_shared
from .jit import helper

Pulse = NDArray[np.int64]
_Result = TypeVar("_Result")

_STOP, _DONE = 0, 1
_BRIEF = 5_000_000
"""Work of this many simple steps is over before anyone reaches for Ctrl-C."""


def new_pulse() -> Pulse:
    """A pulse that nobody watches."""
    return np.zeros(16, np.int64)  # Longer than a cache line, which threads would fight over.


@helper
def stopped(pulse: Pulse, done: int) -> bool:
    """Report progress, and say whether to give up. What a stopped kernel returns is dropped."""
    pulse[_DONE] = done
    return read_shared(pulse) != 0


def watch(
    task: str, total: int, kernel: Callable[..., _Result], *arguments: Any, weight: int = 1
) -> _Result:
    """Call `kernel(*arguments, pulse)`, which counts up to `total` at `weight` steps a count."""
    pulse = new_pulse()
    if total * weight <= _BRIEF:
        return kernel(*arguments, pulse)

    result: Future[_Result] = Future()

    def work() -> None:
        try:
            result.set_result(kernel(*arguments, pulse))
        except BaseException as error:
            result.set_exception(error)

    worker = threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True)
    worker.start()
    try:
        while not wait([result], timeout=0.1).done:
            listener().progress(task, min(int(pulse[_DONE]), total - 1), total)
        return result.result()
    finally:
        pulse[_STOP] = 1
        worker.join(0.3)
        listener().progress(task, total, total)


def aside(task: str, size: int, work: Callable[[], _Result]) -> _Result:
    """`watch` for work that has no pulse. After Ctrl-C it runs to its end in the background."""
    return watch(task, size, lambda _: work())
