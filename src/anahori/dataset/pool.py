"""Where the jobs run: on local threads, or on a Dask cluster."""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from .. import __version__
from ..model.errors import MazeError
from ..model.messages import Message
from ..system.extras import require_extra
from ..system.reporting import Listener, listener, listening
from ..system.workers import worker_count

_Result = TypeVar("_Result")
_CONNECT_SECONDS = 10


@dataclass
class Pool:
    submit: Callable[..., Future[Any]]
    threads: Callable[[], int]
    """How many jobs can run at once. On a cluster, that changes as workers come and go."""

    def map(
        self, job: Callable[..., _Result], argument_lists: Iterable[tuple[Any, ...]]
    ) -> Generator[_Result, None, None]:
        """Like `Executor.map`, but it submits only a few jobs ahead, which bounds the memory."""
        running: deque[Future[_Result]] = deque()
        try:
            for arguments in argument_lists:
                running.append(self.submit(job, *arguments))
                if len(running) > 2 * self.threads():
                    yield _result_of(running.popleft())
            while running:
                yield _result_of(running.popleft())
        finally:
            for future in running:
                future.cancel()


def _result_of(future: Future[_Result]) -> _Result:
    """Wait in short spells. Once Polars is imported, Ctrl-C no longer ends a plain wait."""
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


class _JobListener(Listener):
    """The listener of local jobs. Once it is closed, each job stops at its next progress report."""

    def __init__(self) -> None:
        self._outer, self._is_closed = listener(), False

    def run(self, job: Callable[..., _Result], *arguments: Any) -> _Result:
        with listening(self):
            return job(*arguments)

    def close(self) -> None:
        self._is_closed = True

    def compiling(self) -> None:
        self._outer.compiling()

    def progress(self, task: str, done: int, total: int) -> None:
        if self._is_closed:
            raise CancelledError


def open_pool(workers: int | None, scheduler: str | None) -> AbstractContextManager[Pool]:
    if scheduler is None:
        return _thread_pool(worker_count(workers))
    if workers is not None:
        raise MazeError("a cluster has its own workers; give `workers` or `scheduler`, not both")
    return _cluster_pool(scheduler)


@contextmanager
def _thread_pool(count: int) -> Iterator[Pool]:
    # The kernels and Arrow release the GIL. Threads, unlike processes, need no __main__ guard.
    with ThreadPoolExecutor(count) as executor, closing(_JobListener()) as job_listener:
        yield Pool(lambda *job: executor.submit(job_listener.run, *job), lambda: count)


@contextmanager
def _cluster_pool(scheduler: str) -> Iterator[Pool]:
    require_extra("cluster", "`scheduler`", "distributed")
    from distributed import Client, KilledWorker

    if not scheduler.strip():
        raise MazeError("the scheduler's address is empty; give one such as tcp://HOST:8786")
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise MazeError(
            "no Dask scheduler answers at {}; start one with: dask scheduler", scheduler
        ) from None
    run_checked = _version_checked_runner(__version__)
    with client:
        try:
            if not client.nthreads():
                listener().note(
                    Message("Waiting for a worker; start one with: dask worker {}", scheduler)
                )
            # Check the present workers before any work. Each job checks again, for late ones.
            client.run(run_checked, pickle.dumps((_do_nothing,)))
            executor = client.get_executor(pure=False)
            yield Pool(
                lambda *job: executor.submit(run_checked, pickle.dumps(job)),
                lambda: sum(client.nthreads().values()),
            )
        except ImportError as error:
            raise MazeError(
                "a Dask worker lacks version {} of anahori or its dataset extra ({!s:.120}); "
                "install them on every worker, then run the same command",
                __version__,
                error,
            ) from error
        except (CancelledError, KilledWorker, OSError, RuntimeError) as error:
            raise MazeError(
                "the cluster failed ({!r:.120}); check that the scheduler and its workers are "
                "up, then run the same command to resume",
                error,
            ) from error


def _version_checked_runner(version: str) -> Callable[[bytes], Any]:
    """A function that runs a pickled job on a worker, unless that has another version of ours.

    Dask sends a nested function as code, not by name, so it runs whatever the worker has installed.
    """

    def run(pickled_job: bytes) -> Any:
        from anahori import __version__ as installed

        if installed != version:
            raise ImportError(f"it runs another version, {installed}")
        try:
            job, *arguments = pickle.loads(pickled_job)
        except AttributeError as error:  # Other code under the same version number.
            raise ImportError(f"it runs another version: {error}") from None
        return job(*arguments)

    return run


def _do_nothing() -> None:
    pass
