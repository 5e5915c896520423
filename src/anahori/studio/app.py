"""The studio over HTTP: the page's files, and its jobs, each on a thread of its own."""

import asyncio
import threading
from collections.abc import Callable
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ..model.errors import MazeError
from ..model.messages import Message
from ..model.reading import LegendError
from ..render import player
from ..render.player.codec import pack, unpack
from ..system.reporting import Listener, listening
from .guard import Guard
from .jobs import LARGEST_BODY, Jobs
from .messages import for_page
from .page_maze import Parts

# Not from `mimetypes`, which on Windows may call .js plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
}
_MALFORMED = ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError
"""What a request that our page did not write can raise."""
_POLL_SECONDS = 0.1


class _JobRun(Listener):
    """Gathers a job's notes, and ends a long job that nobody is waiting for any more."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.abandoned = threading.Event()

    def note(self, text: str) -> None:
        self.notes.append(text)

    def progress(self, task: str, done: int, total: int) -> None:
        if self.abandoned.is_set():
            raise MazeError("the studio is stopping; start it again")

    def run(self, job: Callable[[Parts], Parts], body: bytearray) -> Response:
        try:
            reply = pack(self._reply(job, unpack(body)))
        except _MALFORMED as error:
            raise HTTPException(
                400, f"the studio cannot follow this request: {error!r:.200}"
            ) from error
        return Response(reply, headers=_HEADERS, media_type="application/octet-stream")

    def _reply(self, job: Callable[[Parts], Parts], request: Parts) -> Parts:
        """Bad input is answered with status 200, as browsers log any other as an error."""
        language, legend = request.get("language", "en"), None
        try:
            with listening(self):
                reply = job(request)
            return reply | {"notes": [for_page(note, language)._asdict() for note in self.notes]}
        except MazeError as error:
            problem = error.message
            if isinstance(error, LegendError):
                legend = list(error.legend.items())
        except MemoryError:
            problem = Message("not enough memory for a maze of this size; try a smaller one")
        except RecursionError:
            problem = Message("the data is nested too deeply to be a maze; check the file")
        text, keywords = for_page(problem, language)
        return {"problem": text, "keywords": keywords, "legend": legend}


def build_app(jobs: Jobs, stopping: Callable[[], bool]) -> Starlette:
    own = {file.name: file.read_bytes() for file in (files(__package__) / "page").iterdir()}
    assets = own | {f"player/{name}": source for name, source in player.sources().items()}

    async def send_asset(request: Request) -> Response:
        name = request.path_params["name"] or "index.html"
        if name not in assets:
            raise HTTPException(404)
        return Response(
            assets[name], headers=_HEADERS, media_type=_TYPES.get(PurePath(name).suffix)
        )

    async def run_job(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in jobs.NAMES:
            raise HTTPException(404)
        upload, job_run = asyncio.create_task(_body_of(request)), _JobRun()
        while not await _finishes_soon(upload):
            if stopping():
                upload.cancel()
                raise HTTPException(503, "the studio is stopping; start it again")
        job = getattr(jobs, name)
        answer = asyncio.create_task(run_in_threadpool(job_run.run, job, upload.result()))
        while not await _finishes_soon(answer):
            if stopping() or await request.is_disconnected():
                job_run.abandoned.set()
        return answer.result()

    routes = [Route("/api/{name}", run_job, methods=["POST"]), Route("/{name:path}", send_asset)]
    return Starlette(routes=routes, middleware=[Middleware(Guard)])


async def _finishes_soon(task: asyncio.Task[Any]) -> bool:
    done, _ = await asyncio.wait([task], timeout=_POLL_SECONDS)
    return bool(done)


async def _body_of(request: Request) -> bytearray:
    too_large = HTTPException(413, f"the studio takes up to {LARGEST_BODY // 10**6} MB at a time")
    if int(request.headers.get("content-length", 0)) > LARGEST_BODY:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_BODY:
                raise too_large
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut short") from None
    return body
