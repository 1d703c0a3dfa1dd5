"""Who may call the server, and with how much."""

import ipaddress
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES, MOST_UPLOAD_BYTES = 2**24, 2**29
UPLOADS = "/review/sheets"
_PUBLIC = ("/static", "/docs", "/openapi.json")  # these, and the page itself, hold no patient text
_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class Guard:
    """Another site's page can reach a loopback port, so the Host and the Origin are checked."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self.app, self.token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        most = MOST_UPLOAD_BYTES if scope["path"] == UPLOADS else MOST_BYTES
        too_large = HTTPException(413, f"The request is over the limit of {most >> 20} MB.")
        if refusal := self._refusal(scope, most, too_large):
            answer = JSONResponse({"error": refusal.detail}, refusal.status_code)
            return await answer(scope, receive, send)
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > most:
                raise too_large
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                inline = "; script-src 'self' 'unsafe-inline'" if scope["path"] == "/docs" else ""
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY + inline
                headers["Cache-Control"] = "no-store"
                headers["X-Content-Type-Options"] = "nosniff"
            await send(message)

        await self.app(scope, counted, with_headers)

    def _refusal(self, scope: Scope, most: int, too_large: HTTPException) -> HTTPException | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            is_ours = self.token or is_loopback(urlsplit(f"//{host}").hostname)
            is_same_site = origin is None or urlsplit(origin).netloc == host
        except ValueError:
            is_ours = is_same_site = False
        if not is_ours or not is_same_site:
            return HTTPException(403, "The request's Host or Origin is not this server's.")
        is_public = scope["method"] == "GET" and (
            scope["path"] == "/" or scope["path"].startswith(_PUBLIC)
        )
        given = headers.get("authorization", "").encode()
        if (
            self.token
            and not is_public
            and not secrets.compare_digest(given, f"Bearer {self.token}".encode())
        ):
            return HTTPException(401, "Send the server's token, as `Authorization: Bearer TOKEN`.")
        length = headers.get("content-length", "0")
        return too_large if length.isdecimal() and int(length) > most else None
