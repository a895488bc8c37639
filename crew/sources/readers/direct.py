"""Fetches a page from its own server."""

from crew.sources.deadline import Allowance
from crew.sources.readers.base import Page, Reader


class Direct(Reader):
    name = "direct"

    def read(self, url: str, allowance: Allowance) -> Page:
        reply = self.sites.get(url, allowance)

        from crew.sources.formats.registry import format_of_type

        read, limits = format_of_type(reply.content_type).read, self.settings.page_limits
        return reply.url, allowance.spend(lambda: read(reply.body, reply.charset, limits))
