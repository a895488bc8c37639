"""The HTTP client of every request that we make without an SDK."""

import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from http.cookiejar import CookieJar

import httpx
from socksio import SOCKSError

from crew.runtime.network import certificates, ipv4_first
from crew.sources.addresses import proxy_for
from crew.sources.errors import UnreadableError

_CONNECT_SECONDS = 4  # for each of a host's addresses but the last


class UnusableProxyError(UnreadableError):
    def __init__(self) -> None:
        super().__init__("the proxy's address is not a valid http, https or socks5 one", network=True)


def client_for(
    url: str, user_agent: str, seconds: float, cookies: CookieJar | None = None, addresses: Sequence[str] = ()
) -> httpx.Client:
    """The proxy is chosen here, not by httpx, so that the address guard and the request agree on it.

    With `addresses`, the connection goes to one of them and the name is not looked up.
    """
    return httpx.Client(
        transport=_transport(url, addresses),
        headers={"User-Agent": user_agent, "Accept-Encoding": "gzip, deflate"},
        timeout=seconds,
        cookies=cookies,
    )


def _transport(url: str, addresses: Sequence[str]) -> httpx.HTTPTransport:
    proxy = proxy_for(url)
    if addresses or not proxy:
        return _Direct(addresses)
    try:
        return httpx.HTTPTransport(proxy=proxy, verify=certificates())
    except (ValueError, httpx.InvalidURL):
        raise UnusableProxyError from None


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
    except (httpx.ProxyError, SOCKSError):
        raise UnreadableError("the proxy refused it", network=True) from None
    except httpx.ConnectError as error:
        is_untrusted = "certificate" in str(error).lower()
        reason = "its certificate is not trusted" if is_untrusted else "could not connect"
        raise UnreadableError(reason, network=True) from None
    except httpx.DecodingError:
        raise UnreadableError("the reply was broken") from None
    except httpx.HTTPError:
        raise UnreadableError("the connection was broken", network=True) from None
    except httpx.InvalidURL:
        raise UnreadableError("not a valid address", final=True) from None


class _Direct(httpx.HTTPTransport):
    """Tries a host's addresses in turn, so that one that hangs does not take all the time.

    The Host header and the certificate still go by the name.
    """

    def __init__(self, addresses: Sequence[str]) -> None:
        super().__init__(verify=certificates())
        self._addresses = addresses

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        *others, last = self._addresses or _addresses_of(request.url.raw_host.decode())
        for address in others:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return self._send(request, address, connect=_CONNECT_SECONDS)
        return self._send(request, last)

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


def _addresses_of(host: str) -> list[str]:
    try:
        answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except OSError as error:
        raise httpx.ConnectError("the name was not found") from error
    return [answer[4][0] for answer in ipv4_first(answers)]
