"""Every request to a hit's site: past the policy, the address guard and robots.txt, in its turn."""

from __future__ import annotations

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from crew.settings.sources import SourceSettings
from crew.sources.addresses import check_address, proxy_for
from crew.sources.cache import Cache
from crew.sources.deadline import Allowance
from crew.sources.errors import (
    ForbiddenAddressError,
    ThrottledError,
    UnreadableError,
    status_error,
    too_large,
)
from crew.sources.policy import Screen
from crew.sources.rate_limits import Gate, Gates, retry_after
from crew.sources.robots import Robots
from crew.text.publishers import host_of

if TYPE_CHECKING:
    from http.cookiejar import CookieJar

_ACCEPT = "text/html,application/xhtml+xml,application/pdf;q=0.9,text/plain;q=0.9,*/*;q=0.5"
_BURST_SECONDS = 5  # the requests that a site is allowed in this time may all start together
_ROBOTS_BYTES = 512_000  # what RFC 9309 asks to be read
_PERMIT_SECONDS = 5  # for robots.txt, when a service is to fetch the page
_MEDIA = ("image/", "audio/", "video/")


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    location: str | None = None
    content_type: str = ""
    charset: str | None = None
    body: bytes = b""


class Sites:
    def __init__(self, settings: SourceSettings, screen: Screen, cache: Cache, gates: Gates) -> None:
        self._settings, self._screen = settings, screen
        self._robots = Robots(settings, cache)
        self.gates = gates

    def get(self, url: str, allowance: Allowance) -> Reply:
        """The page at the end of any redirects, each of which is checked like the first address."""
        from http.cookiejar import CookieJar

        limits, cookies = self._settings.page_limits, CookieJar()
        for _ in range(limits.redirects + 1):
            self._permit(url, allowance)
            reply = self._request(url, allowance, limits.megabytes * 1e6, cookies)
            if reply.location:
                url = reply.location
            elif reply.status >= 300:
                raise status_error(reply.status)
            elif len(reply.body) > limits.megabytes * 1e6:
                raise too_large(limits.megabytes)
            else:
                return reply
        raise UnreadableError(f"more than {limits.redirects} redirects", final=True)

    def permit_service(self, url: str) -> None:
        """Refuse what a third party may not fetch for us. It may try a site that we cannot reach."""
        allowance = Allowance(min(_PERMIT_SECONDS, self._settings.page_limits.seconds))
        try:
            self._permit(url, allowance)
            allowance.spend(
                partial(check_address, url, self._settings.allow_hosts, resolve=not proxy_for(url))
            )
        except UnreadableError as error:
            if error.final:
                raise
        except TimeoutError:
            return

    def _permit(self, url: str, allowance: Allowance) -> None:
        check_address(url, self._settings.allow_hosts, resolve=False)
        if reason := self._screen.refusal(url):
            raise ForbiddenAddressError(reason, lasting=False)  # the policy may have changed by the next run
        if self._settings.manners.robots:
            self._gate(url).keep_gap(self._robots.check(url, partial(self._robots_file, allowance)))

    def _robots_file(self, allowance: Allowance, url: str) -> str:
        """No file means no rules, but a server that fails to give it allows nothing."""
        reply = self._request(url, allowance, _ROBOTS_BYTES)
        with suppress(ForbiddenAddressError):
            for _ in range(self._settings.page_limits.redirects):
                if reply.location:
                    check_address(reply.location, self._settings.allow_hosts, resolve=False)
                    reply = self._request(reply.location, allowance, _ROBOTS_BYTES)
        if reply.status >= 300 and not (error := status_error(reply.status)).lasting:
            reason = f"{error} for the site's robots.txt"
            raise ForbiddenAddressError(reason, lasting=False, network=error.network)
        return reply.body[:_ROBOTS_BYTES].decode("utf-8-sig", errors="replace")

    def _gate(self, url: str) -> Gate:
        manners = self._settings.manners
        burst = max(1, int(manners.host_per_minute * _BURST_SECONDS / 60))
        site = f"//{host_of(url).removeprefix('www.')}"
        return self.gates.to(site, manners.host_per_minute, burst, manners.host_requests)

    def _request(
        self, url: str, allowance: Allowance, most: float, cookies: CookieJar | None = None
    ) -> Reply:
        try:
            return self._gate(url).call(
                lambda _: allowance.spend(partial(self._exchange, url, allowance.seconds, most, cookies))
            )
        except ThrottledError as error:
            # Sending a third party instead would not honour the request.
            reason = f"{error}; the site asks for a pause of {error.retry_after:.0f} s"
            raise ForbiddenAddressError(reason, lasting=False) from None

    def _exchange(self, url: str, seconds: float, most: float, cookies: CookieJar | None) -> Reply:
        import httpx

        from crew.sources.web import body_of, client_for, plain_errors

        settings, deadline = self._settings, time.monotonic() + seconds
        with plain_errors():
            # The guard sees the host as httpx spells it.
            addresses = check_address(str(httpx.URL(url)), settings.allow_hosts, resolve=not proxy_for(url))
            with (
                client_for(url, settings.signed_user_agent, seconds, cookies, addresses) as client,
                client.stream("GET", url, headers={"Accept": _ACCEPT}) as response,
            ):
                status, content_type = response.status_code, response.headers.get("Content-Type", "")
                pause = retry_after(response.headers.get("Retry-After"))
                if status in (429, 503) and pause is not None:
                    raise ThrottledError(f"HTTP {status}", pause)
                if response.next_request:
                    return Reply(url, status, str(response.next_request.url))
                wanted = response.is_success and not content_type.startswith(_MEDIA)
                body = body_of(response, most, deadline) if wanted else b""
                return Reply(url, status, None, content_type, response.charset_encoding, body)
