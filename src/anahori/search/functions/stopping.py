"""Ways to stop a user's function that does not end."""

import contextvars
import ctypes
import inspect
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from types import FrameType
from typing import NoReturn, TypeVar

_Result = TypeVar("_Result")
_TRIES, _SECONDS_A_TRY = 100, 0.005


class Stopped(BaseException):
    """Raised inside the function. Like Ctrl-C, it passes through `except Exception`."""


class OutOfTime(Exception):
    """`lines` are the frames that were running, outermost first, each with its line number."""

    def __init__(self, lines: list[tuple[FrameType, int]]) -> None:
        self.lines = lines


def stop_despite_handlers(caller: FrameType | None) -> NoReturn:
    """Raise `Stopped`, and raise it again from inside any handler that catches it below `caller`.

    It replaces the thread's trace function, which `caller` must put back.
    """

    def stop_at_next_line(frame: FrameType, event: str, argument: object) -> None:
        if event == "line":
            raise Stopped

    frame = inspect.currentframe()
    while frame and (frame := frame.f_back) and frame is not caller:
        frame.f_trace = stop_at_next_line
    sys.settrace(lambda *_: None)
    raise Stopped


def within(seconds: float, call: Callable[[], _Result]) -> _Result:
    """The result of `call`, which runs on a thread of its own so that it can be left behind.

    Raises:
        OutOfTime: It took longer. The thread is interrupted, and at worst ends with the program.
    """
    outcome: Future[_Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True)
    thread.start()
    try:
        thread.join(seconds)
        frame = sys._current_frames().get(thread.ident or 0)
        if frame is not None and not outcome.done():
            raise OutOfTime(list(traceback.walk_stack(frame))[::-1])
    finally:
        for _ in range(_TRIES):
            if outcome.done() or not thread.is_alive():
                break
            target, error = ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Stopped)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(target, error)
            thread.join(_SECONDS_A_TRY)
    return outcome.result()
