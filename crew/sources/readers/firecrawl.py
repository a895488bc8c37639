"""Firecrawl, which runs a page's JavaScript and reads PDF files."""

from typing import Any

from crew.sources.choices import variable
from crew.sources.errors import UnreadableError, status_error
from crew.sources.formats.content import Content
from crew.sources.formats.dates import iso_date
from crew.sources.formats.plain import one_line
from crew.sources.readers.base import Page, Service

KEY = "FIRECRAWL_API_KEY"


class Firecrawl(Service):
    name = "firecrawl"
    key = KEY
    per_minute = 10
    at_once = 2

    def scrape(self, url: str, seconds: float, api_key: str) -> Page:
        page = self._request(url, seconds, api_key)
        metadata = page.metadata_typed
        if (metadata.status_code or 200) >= 400:  # the SDK hands over an error page like any other
            raise status_error(metadata.status_code)
        most = self.settings.page_limits.pdf_pages
        content = Content(
            warning=f"at most {most} pages were read" if (metadata.num_pages or 0) >= most else "",
            text=self.checked(page.markdown),
            title=one_line(metadata.title or ""),
            published=iso_date(metadata.published_time or ""),
        )
        return metadata.url or url, content

    def _request(self, url: str, seconds: float, api_key: str) -> Any:
        import requests
        from firecrawl.v2 import FirecrawlClient
        from firecrawl.v2.types import PDFParser
        from firecrawl.v2.utils.error_handler import FirecrawlError

        client = FirecrawlClient(
            api_key=api_key,
            api_url=variable("FIRECRAWL_BASE_URL") or "https://api.firecrawl.dev",
            timeout=seconds,
            max_retries=1,
        )
        try:
            return client.scrape(
                url,
                formats=["markdown"],
                only_main_content=True,
                # Each page of a PDF costs a credit.
                parsers=[PDFParser(max_pages=self.settings.page_limits.pdf_pages)],
                timeout=max(1000, int(seconds * 1000)),
                auto_resume=False,
            )
        except FirecrawlError as error:
            pause = getattr(error.response, "headers", {}).get("Retry-After")
            raise self.failure(error.status_code, pause) from None
        except requests.Timeout:
            raise TimeoutError from None
        except OSError:  # the base of every error of `requests`
            raise UnreadableError("the service could not be reached", network=True) from None
