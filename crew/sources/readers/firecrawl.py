"""Firecrawl, which runs a page's JavaScript and reads PDF files."""

from typing import Any

from crew.errors import KeyRejectedError
from crew.notebook import Document
from crew.sources.addresses import check_address
from crew.sources.choices import variable
from crew.sources.errors import UnreadableError
from crew.sources.formats.dates import iso_date
from crew.sources.formats.plain import one_line
from crew.sources.readers.base import Reader

KEY = "FIRECRAWL_API_KEY"


class Firecrawl(Reader):
    name = "firecrawl"
    key = KEY

    def read(self, url: str) -> Document:
        from crew.sources.formats.markdown import markdown_text

        check_address(url, self.settings.allow_hosts, resolve=False)
        page = self._scrape(url)
        metadata = page.metadata_typed
        if (metadata.status_code or 200) >= 400:  # the SDK hands over an error page like any other
            raise UnreadableError(f"HTTP {metadata.status_code}")
        final_url = metadata.url or url
        check_address(final_url, self.settings.allow_hosts, resolve=False)
        return Document(
            url=final_url,
            text=markdown_text(page.markdown or ""),
            title=one_line(metadata.title or ""),
            published=iso_date(metadata.published_time or ""),
        )

    def _scrape(self, url: str) -> Any:
        from firecrawl.v2 import FirecrawlClient
        from firecrawl.v2.utils.error_handler import FirecrawlError

        seconds = self.settings.page_limits.seconds
        client = FirecrawlClient(
            api_key=variable(KEY),
            api_url=variable("FIRECRAWL_BASE_URL") or "https://api.firecrawl.dev",
            timeout=seconds,
            max_retries=1,
        )
        try:
            return client.scrape(
                url,
                formats=["markdown"],
                only_main_content=True,
                timeout=int(seconds * 1000),
                auto_resume=False,
            )
        except FirecrawlError as error:
            if error.status_code == 401:
                raise KeyRejectedError(f"Firecrawl rejected the key in {KEY}. Correct or unset it.") from None
            reasons = {402: "its credits are spent", 429: "it is limiting the rate of requests"}
            raise UnreadableError(
                reasons.get(error.status_code, f"the service failed (HTTP {error.status_code})")
            ) from None
        except OSError:  # the base of every error of `requests`
            raise UnreadableError("the service gave no usable answer") from None
