"""The HTTP client of every request that we make without an SDK."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from http.cookiejar import CookieJar
from ssl import SSLContext

import httpx

from crew.sources.addresses import proxy_for
from crew.sources.errors import UnreadableError

_CONNECT_SECONDS = 4  # for each of a host's addresses but the last


def client_for(
    url: str, user_agent: str, seconds: float, cookies: CookieJar | None = None, addresses: Sequence[str] = ()
) -> httpx.Client:
    """The proxy is chosen here, not by httpx, so that the address guard and the request agree on it.

    With `addresses`, the connection goes to one of them and the name is not looked up.
    """
    return httpx.Client(
        transport=_Pinned(addresses)
        if addresses
        else httpx.HTTPTransport(proxy=proxy_for(url), verify=_certificates()),
        headers={"User-Agent": user_agent, "Accept-Encoding": "gzip, deflate"},
        timeout=seconds,
        cookies=cookies,
    )


def body_of(response: httpx.Response, most: float, deadline: float) -> bytes:
    """The unpacked body. Reading stops once it has more than `most` bytes."""
    # A chunk is unpacked before we can measure it, and one layer of gzip bounds what it can become.
    encoding = response.headers.get("Content-Encoding", "").lower()
    if "," in encoding or encoding in ("br", "zstd"):
        raise UnreadableError("compressed in a way that we did not ask for")
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > most:
            break
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(body)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Failures in our own words, since those of httpx may hold the proxy's password."""
    try:
        yield
    except httpx.TimeoutException:
        raise TimeoutError from None
    except httpx.ProxyError:
        raise UnreadableError("the proxy refused it", network=True) from None
    except httpx.ConnectError as error:
        reason = "its certificate is not valid" if "CERTIFICATE" in str(error) else "could not connect"
        raise UnreadableError(reason, network=True) from None
    except httpx.DecodingError:
        raise UnreadableError("the reply was broken") from None
    except httpx.HTTPError:
        raise UnreadableError("the connection was broken", network=True) from None
    except httpx.InvalidURL:
        raise UnreadableError("not a valid address", final=True) from None


class _Pinned(httpx.HTTPTransport):
    """The Host header and the certificate still go by the name."""

    def __init__(self, addresses: Sequence[str]) -> None:
        super().__init__(verify=_certificates())
        self._addresses = addresses

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        for address in self._addresses[:-1]:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return self._send(request, address, connect=_CONNECT_SECONDS)
        return self._send(request, self._addresses[-1])

    def _send(self, request: httpx.Request, address: str, **timeouts: float) -> httpx.Response:
        extensions = {
            "sni_hostname": request.url.raw_host.decode(),
            "timeout": request.extensions["timeout"] | timeouts,
        }
        url = request.url.copy_with(host=address)
        return super().handle_request(
            httpx.Request(
                request.method, url, headers=request.headers, stream=request.stream, extensions=extensions
            )
        )


@cache
def _certificates() -> SSLContext:
    return httpx.create_ssl_context()
