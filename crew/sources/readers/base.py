"""What a page reader is, and its two kinds: our own fetching, and a service that fetches for us."""

from abc import ABC, abstractmethod
from dataclasses import replace
from functools import partial
from typing import ClassVar

from crew.errors import KeyRejectedError
from crew.settings.sources import PageLimits, SourceSettings
from crew.sources.choices import keys_in, variable
from crew.sources.deadline import Allowance
from crew.sources.errors import QuotaError, SearchError, ThrottledError, UnreadableError, too_large
from crew.sources.formats.content import Content
from crew.sources.parsing import parsed
from crew.sources.rate_limits import retry_after
from crew.sources.sites import Reply, Sites

Page = tuple[str, Content]
"""The address that a page finally came from, and what it holds."""


class Reader(ABC):
    name: ClassVar[str]
    key: ClassVar[str | None] = None
    """The variable without which this reader is left out, so that no third party is used unasked."""

    def __init__(self, settings: SourceSettings, sites: Sites) -> None:
        self.settings, self.sites = settings, sites

    @abstractmethod
    def read(self, url: str, allowance: Allowance) -> Page:
        """Called from many threads.

        Fails with TimeoutError, or with UnreadableError, QuotaError or KeyRejectedError in our own words:
        a service's words may hold the key.
        """

    def lost_keys(self) -> list[str]:
        """A sentence for each of several keys that is spent or rejected."""
        return []


class Service(Reader):
    """A third party that fetches for us. It is sent only to pages that we might fetch ourselves."""

    per_minute: ClassVar[float]
    at_once: ClassVar[int | None] = None
    """The limits of its free plan. Both give way to `manners.services` in sources.yaml."""

    def __init__(self, settings: SourceSettings, sites: Sites) -> None:
        super().__init__(settings, sites)
        own = settings.manners.services.get(self.name)
        rate = own or self.per_minute
        at_once = None if own else self.at_once
        keys = keys_in(variable(self.key or ""))
        self._gate = sites.gates.to(self.name, rate, max(1, int(rate)), at_once, keys)

    @abstractmethod
    def scrape(self, url: str, seconds: float, api_key: str) -> Page:
        """One request to the service. The text is still Markdown."""

    def read(self, url: str, allowance: Allowance) -> Page:
        self.sites.permit_service(url)
        try:
            final_url, content = self._gate.call(
                lambda key: allowance.spend(partial(self.scrape, url, allowance.seconds, key))
            )
        except ThrottledError as error:
            raise UnreadableError(str(error), network=True) from None
        if final_url != url:
            self.sites.permit_service(final_url)
        return final_url, replace(content, text=parsed(partial(_text_of, content.text), allowance.seconds))

    def lost_keys(self) -> list[str]:
        return self._gate.lost_keys()

    def checked(self, markdown: str | None) -> str:
        megabytes = self.settings.page_limits.megabytes
        if markdown is None:
            raise UnreadableError("the service gave no usable answer", lasting=False)
        if len(markdown) > megabytes * 1e6:
            raise too_large(megabytes)
        return markdown

    def failure(
        self, status: int | None, pause: str | None
    ) -> UnreadableError | SearchError | KeyRejectedError:
        """What the service's own HTTP status and Retry-After mean."""
        service = self.name.capitalize()
        if status == 401:
            return KeyRejectedError(f"{service} rejected the key in {self.key}. Correct or unset it.")
        if status == 402:
            return QuotaError(f"{service}'s credits are spent. Add some, or unset {self.key}.")
        if status == 429 or (status == 503 and pause):
            return ThrottledError("it is limiting the rate of requests", retry_after(pause))
        refuses_page = status in (403, 451)
        return UnreadableError(f"the service failed (HTTP {status})", network=not refuses_page)


class Direct(Reader):
    name = "direct"

    def read(self, url: str, allowance: Allowance) -> Page:
        reply = self.sites.get(url, allowance)
        return reply.url, parsed(partial(_content_of, reply, self.settings.page_limits), allowance.seconds)


def _content_of(reply: Reply, limits: PageLimits) -> Content:
    from crew.sources.formats.registry import format_of_type

    return format_of_type(reply.content_type).read(reply.body, reply.charset, limits)


def _text_of(markdown: str) -> str:
    from crew.sources.formats.markdown import markdown_text

    return markdown_text(markdown)
