"""Fetches a page from its own server."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from crew.notebook import Document
from crew.sources.addresses import check_address, is_web_url, proxy_for
from crew.sources.errors import UnreadableError
from crew.sources.readers.base import Reader

if TYPE_CHECKING:
    import httpx

_ACCEPT = "text/html,application/xhtml+xml,text/plain;q=0.9,*/*;q=0.5"


class Direct(Reader):
    name = "direct"

    def read(self, url: str) -> Document:
        import httpx

        try:
            return self._follow(url)
        except httpx.TimeoutException as error:
            raise TimeoutError from error
        except httpx.ProxyError as error:
            raise UnreadableError("the proxy refused it") from error
        except httpx.ConnectError as error:
            reason = "its certificate is not valid" if "CERTIFICATE" in str(error) else "could not connect"
            raise UnreadableError(reason) from error
        except httpx.HTTPError as error:
            raise UnreadableError("the reply was broken") from error
        except httpx.InvalidURL as error:
            raise UnreadableError("not a valid address") from error

    def _follow(self, url: str) -> Document:
        """Redirects are followed here, so that each one passes the address guard."""
        from http.cookiejar import CookieJar

        from crew.sources.web import client_for

        limits, cookies = self.settings.page_limits, CookieJar()
        deadline = time.monotonic() + limits.seconds
        for _ in range(limits.redirects + 1):
            check_address(url, self.settings.allow_hosts, resolve=is_web_url(url) and not proxy_for(url))
            with (
                client_for(url, self.settings.user_agent, limits.seconds, cookies) as client,
                client.stream("GET", url, headers={"Accept": _ACCEPT}) as response,
            ):
                if response.next_request is None:
                    return self._document(url, response, deadline)
                url = str(response.next_request.url)
        raise UnreadableError(f"more than {limits.redirects} redirects")

    def _document(self, url: str, response: httpx.Response, deadline: float) -> Document:
        from crew.sources.formats.registry import format_of_type

        if not response.is_success:
            raise UnreadableError(f"HTTP {response.status_code}")
        page_format = format_of_type(response.headers.get("Content-Type", ""))
        return page_format.read(self._body(response, deadline), response.charset_encoding, self.settings.page_limits).document(url)

    def _body(self, response: httpx.Response, deadline: float) -> bytes:
        # A chunk is unpacked before we can measure it, and one layer of gzip bounds what it can become.
        encoding = response.headers.get("Content-Encoding", "").lower()
        if "," in encoding or encoding in ("br", "zstd"):
            raise UnreadableError("compressed in a way that we did not ask for")
        megabytes = self.settings.page_limits.megabytes
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            if len(body) > megabytes * 1e6:
                raise UnreadableError(f"larger than {megabytes:g} MB")
            if time.monotonic() > deadline:
                raise TimeoutError
        return bytes(body)
