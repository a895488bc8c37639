"""Jina Reader, which runs a page's JavaScript and reads PDF files. It has no SDK."""

import json
import re
import time
from typing import Any

from crew.sources.choices import variable
from crew.sources.errors import UnreadableError, status_error, too_large
from crew.sources.formats.content import Content
from crew.sources.formats.dates import iso_date
from crew.sources.formats.plain import one_line
from crew.sources.readers.base import Page, Service

KEY = "JINA_API_KEY"
_PAGE_STATUS = re.compile(r"Target URL returned error (\d{3})")


class Jina(Service):
    name = "jina"
    key = KEY
    per_minute = 500

    def scrape(self, url: str, seconds: float, api_key: str) -> Page:
        page = self._request(url, seconds, api_key)
        if failed := _PAGE_STATUS.search(str(page.get("warning"))):  # an error page comes as a success
            raise status_error(int(failed[1]))
        content = Content(
            text=self.checked(page.get("content")),
            title=one_line(page.get("title") or ""),
            published=_published(page.get("publishedTime") or ""),
        )
        return page.get("url") or url, content

    def _request(self, url: str, seconds: float, api_key: str) -> Any:
        from crew.sources.web import body_of, client_for, plain_errors

        endpoint = variable("JINA_BASE_URL") or "https://r.jina.ai/"
        headers = {
            "Authorization": f"Bearer {api_key}",
            "Accept": "application/json",
            "X-Retain-Images": "none",
        }
        megabytes, deadline = self.settings.page_limits.megabytes, time.monotonic() + seconds
        with (
            plain_errors(),
            client_for(endpoint, self.settings.signed_user_agent, seconds) as client,
            client.stream("POST", endpoint, json={"url": url}, headers=headers) as response,
        ):
            if not response.is_success:
                raise self.failure(response.status_code, response.headers.get("Retry-After"))
            body = body_of(response, megabytes * 1e6, deadline)
        if len(body) > megabytes * 1e6:
            raise too_large(megabytes)
        try:
            return dict(json.loads(body)["data"])
        except (ValueError, LookupError, TypeError):
            raise UnreadableError("the service gave no usable answer", lasting=False) from None


def _published(stated: str) -> str | None:
    """For a page that states no date, Jina passes on the Last-Modified header, which is often just today."""
    is_from_header = stated.rstrip().endswith("GMT")
    return None if is_from_header else iso_date(stated)
