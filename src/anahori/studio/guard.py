"""Keeps other sites out. Any page in the user's browser can send requests to a loopback port."""

import re

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

# Any port, so that a forwarded one works.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)


class Guard:
    """Refuses a foreign Host, which is a rebound DNS name, and any Origin but the page's own."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        own = f"http://{host}"
        if _LOOPBACK.fullmatch(host) and headers.get("origin", own) == own:
            await self.app(scope, receive, send)
        else:
            text = "The studio answers only its own page; open the address that it printed."
            await PlainTextResponse(text, 403)(scope, receive, send)
