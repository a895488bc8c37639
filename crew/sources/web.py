"""The HTTP client of every request that we make without an SDK."""

from functools import cache
from http.cookiejar import CookieJar
from ssl import SSLContext

import httpx

from crew.sources.addresses import proxy_for


def client_for(url: str, user_agent: str, seconds: float, cookies: CookieJar | None = None) -> httpx.Client:
    """The proxy is chosen here, not by httpx, so that the address guard and the request agree on it."""
    return httpx.Client(
        transport=httpx.HTTPTransport(proxy=proxy_for(url), verify=_certificates()),
        headers={"User-Agent": user_agent, "Accept-Encoding": "gzip, deflate"},
        timeout=seconds,
        cookies=cookies,
    )


@cache
def _certificates() -> SSLContext:
    return httpx.create_ssl_context()
