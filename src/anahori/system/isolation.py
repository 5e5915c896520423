"""Run a user's code in a process of its own, which can always be ended."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar, cast

from ..model.errors import MazeError
from .reporting import listener

_Result = TypeVar("_Result")
_POLL_SECONDS = 0.2


def run_apart(job: Callable[[], _Result], seconds: float, name: str) -> _Result:
    """The result of `job`, or its `MazeError`. What it prints goes to standard error.

    `job` and its result must be picklable. Messages call it `name`.
    """
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(job, sender), daemon=True)
    with receiver:
        with sender:
            process.start()
        try:
            deadline = time.monotonic() + seconds
            while not receiver.poll(_POLL_SECONDS):
                listener().progress(name, 1, 1)  # It shows nothing, but a front may cancel here.
                if time.monotonic() > deadline:
                    raise MazeError(
                        "{} was still running after {:g} seconds; look for a loop that never ends",
                        name,
                        seconds,
                    )
            result = receiver.recv()
        except EOFError:
            raise MazeError(
                "{} ended Python or ran out of memory; it must return a path or None", name
            ) from None
        finally:
            process.kill()
            process.join()
    if isinstance(result, MazeError):
        raise result
    return cast(_Result, result)


def _serve(job: Callable[[], Any], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent, which ends this.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    try:
        result = job()
    except MazeError as error:
        result = MazeError(str(error))
    sys.stderr.flush()
    sender.send(result)
