"""The app spends the user's keys, so only the browser that was given its address may use it."""

from secrets import compare_digest, token_urlsafe

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crew.serve.web.rendering import refusal

MEGABYTES = 50
"""Of one request, with all its files."""


def policy(*hashes: str) -> str:
    """`hashes` are those of a report's own style and script."""
    own = " ".join(["'self'", *hashes])
    return (
        f"default-src 'none'; style-src {own}; script-src {own}; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


_HEADERS = (
    ("Content-Security-Policy", policy()),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-DNS-Prefetch-Control", "off"),
    ("Cache-Control", "no-store"),
)


class Guard:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self.token = token_urlsafe(24)
        self._app = app
        self._hosts = [name if port == 80 else f"{name}:{port}" for name in ("127.0.0.1", "localhost")]
        self._cookie = f"twosource-{port}"  # cookies know no ports, and two apps may be open

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS:
                    headers.setdefault(name, value)
            await send(message)

        await (self._intercept(Request(scope)) or self._app)(scope, receive, send_with_headers)

    def _intercept(self, request: Request) -> Response | None:
        host, reads = request.headers.get("host"), request.method in ("GET", "HEAD")
        # Another name that leads here is a site that has pointed its own at this machine.
        if host not in self._hosts:
            return PlainTextResponse("Open the address that twosource serve printed.", 421)
        if request.headers.get("origin", f"http://{host}" if reads else "") != f"http://{host}":
            return PlainTextResponse("Only the app's own pages may send this.", 403)
        if reads and request.scope["path"].startswith("/static/"):
            return None
        if reads and self._is_token(request.query_params.get("token", "")):
            response = RedirectResponse("/", 303)
            response.set_cookie(self._cookie, self.token, httponly=True, samesite="lax")
            return response
        if not self._is_token(request.cookies.get(self._cookie, "")):
            return refusal(request, "locked", 403)
        length = request.headers.get("content-length", "")
        is_measured = length.isdecimal() and "transfer-encoding" not in request.headers
        if not reads and not (is_measured and int(length) <= MEGABYTES * 1_000_000):
            return refusal(request, "too_large", 413, megabytes=MEGABYTES)
        return None

    def _is_token(self, given: str) -> bool:
        return compare_digest(given.encode(errors="replace"), self.token.encode())
