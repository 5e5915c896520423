"""Running the studio on a loopback port."""

import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import uvicorn

from ..catalog.generators import GENERATORS
from ..catalog.searches import SEARCHES
from ..errors import MazeError
from ..generators import generate
from ..route import EIGHT_WAY, FOUR_WAY
from ..search.fields import distances, farthest
from ..search.solving import objection_of, solve
from .app import build_app
from .jobs import Jobs

HOST = "127.0.0.1"


class Studio:
    """A server that is listening from the moment it is made. Port 0 is any free one."""

    def __init__(self, port: int, jobs: Jobs) -> None:
        try:
            self._socket = socket.create_server((HOST, port))
        except OSError as error:
            cause = str(error.strerror).partition(" (")[0].lower()
            raise MazeError(f"cannot use port {port}: {cause}; give another with --port") from error
        self.url = f"http://{HOST}:{self._socket.getsockname()[1]}/"
        app = build_app(jobs, lambda: self._server.should_exit)
        config = uvicorn.Config(app, log_config=None, lifespan="off", ws="none", access_log=False)
        self._server: uvicorn.Server = uvicorn.Server(config)

    def run(self) -> None:
        """Serve until Ctrl-C."""
        with self._socket:
            self._server.run([self._socket])

    @contextmanager
    def in_background(self) -> Iterator[str]:
        """Serve on a thread for the length of the block, which gets the address."""
        thread = threading.Thread(target=self.run)
        thread.start()
        try:
            yield self.url
        finally:
            self._server.should_exit = True
            thread.join()

    def warm_up(self) -> None:
        """Load or compile every kernel that the page can ask for, the first screen's first."""
        for step in _warm_up_steps():
            if self._server.should_exit:
                return
            step()


def _warm_up_steps() -> Iterator[Callable[[], Any]]:
    cave = generate("cave", size=9, seed=0)
    muddy = cave.replace(costs=np.full(cave.floor.shape, 2))
    for maze, moves in (cave, FOUR_WAY), (cave, EIGHT_WAY), (muddy, FOUR_WAY):
        yield partial(farthest, maze, moves=moves, trace=True)
        yield partial(distances, maze, moves=moves)
        for name, search in SEARCHES.items():
            if not objection_of(search, maze, moves):
                for trace in True, False:
                    yield partial(solve, maze, method=name, moves=moves, trace=trace)
    for trace in False, True:
        for name in GENERATORS:
            yield partial(generate, name, seed=0, trace=trace)
