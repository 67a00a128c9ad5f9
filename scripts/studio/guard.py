"""This lets nobody else in: not another computer, another user of this one, or a page from another site."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"

# Each page's own policy says what it may load.
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class AccessGuard:
    """This passes on only those requests that are for the server's own address and begin with its token."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app = app
        self._token = token.encode()
        # A browser leaves port 80 out of the Host header.
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (HOST, "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer or refuse one request, with the headers that keep other sites from using the answer."""

        async def send_with_headers(message: Message) -> None:
            """Pass on one part of the answer, adding our headers to its first."""
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if self._is_ours(scope):
            await self._app(scope, receive, send_with_headers)
        else:
            refusal = PlainTextResponse("Open the whole address that `tilebalance studio` printed.", 403)
            await refusal(scope, receive, send_with_headers)

    def _is_ours(self, scope: Scope) -> bool:
        """Return whether a request has our host, no foreign origin, and the token.

        The host is checked against DNS rebinding: a site whose name is made to point here still sends that
        name. A browser sends no origin when it simply opens a page. The token is compared in constant time.
        """
        headers = Headers(scope=scope)
        host = headers.get("host")
        token = scope["path"].removeprefix("/").partition("/")[0]
        is_local = host in self._hosts and headers.get("origin") in (None, f"http://{host}")
        return is_local and secrets.compare_digest(token.encode(errors="replace"), self._token)
