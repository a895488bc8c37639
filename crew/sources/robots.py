"""What each site's robots.txt allows (RFC 9309). It is fetched once a site, and cached like a page."""

import re
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from pydantic import BaseModel

from crew.settings.sources import SourceSettings
from crew.sources.addresses import proxy_for
from crew.sources.cache import Cache, key_of
from crew.sources.errors import ForbiddenAddressError
from crew.sources.rate_limits import SharedCalls

if TYPE_CHECKING:
    from protego import Protego

_LONGEST_HOURS = 24  # for which the RFC lets rules be kept
_MOST_SITES = 256  # in memory; a long batch finds the rules of earlier sites in the cache


class _File(BaseModel):
    text: str


class Robots:
    def __init__(self, settings: SourceSettings, cache: Cache) -> None:
        self._cache, self._hours = cache, min(settings.cache.page_hours, _LONGEST_HOURS)
        self._user_agent = settings.user_agent
        # Rules name the product, as in "Mozilla/5.0 (compatible; PRODUCT/1.0)", not the browser before it.
        self._product = re.split(r"[/;) ]", settings.user_agent.rpartition("compatible;")[2].strip())[0]
        self._known: dict[str, tuple[Protego, float]] = {}
        self._lock = threading.Lock()
        self._shared_calls: SharedCalls[Protego] = SharedCalls()

    def check(self, url: str, fetch: Callable[[str], str]) -> float:
        """Refuse a page that the rules disallow; else give the seconds that they ask between requests."""
        parts = urlsplit(url)
        address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2].lower()}/robots.txt"
        rules = self._shared_calls.share(address, lambda: self._rules(address, fetch))
        if not rules.can_fetch(url, self._product):
            raise ForbiddenAddressError("the site's robots.txt does not allow it")
        return rules.crawl_delay(self._product) or 0

    def _rules(self, address: str, fetch: Callable[[str], str]) -> "Protego":
        from protego import Protego

        if (known := self._known.get(address)) and known[1] >= time.time():
            return known[0]
        key = key_of("robots", address, self._user_agent, proxy_for(address))
        file = self._cache.get(key, _File, self._hours)
        if file is None:
            file = _File(text=fetch(address))
            self._cache.put(key, file, self._hours)
        rules = Protego.parse(file.text)
        with self._lock:
            self._known[address] = rules, time.time() + _LONGEST_HOURS * 3600
            if len(self._known) > _MOST_SITES:
                del self._known[next(iter(self._known))]
        return rules
