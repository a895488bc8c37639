"""Serves a set of documents on loopback, as a SearXNG endpoint and as an HTTP proxy.

Through the proxy, pages keep their real host names, which is what independence is judged on.
It answers from the set alone and never forwards a request.
"""

import argparse
import json
import os
import re
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

import lxml.html
from markdown_it import MarkdownIt

from benchmarks.corpus import Corpus, Page
from crew.dossier import Document

RESULTS_PER_SEARCH = 10
_WIKI_LIVE = "wlc/"  # how the ids of its records begin


class Reply(NamedTuple):
    status: HTTPStatus
    content_type: str = "text/plain"
    body: str = ""


class FrozenWeb(ThreadingHTTPServer):
    """`requests` counts what was asked for: `search`, `page`, `robots` and `missing`."""

    request_queue_size = 256

    def __init__(self, documents: Iterable[Document], delay: float = 0, port: int = 0) -> None:
        self.corpus = Corpus(documents)
        self.delay = delay
        self.requests: Counter[str] = Counter()
        self._counting = threading.Lock()
        super().__init__(("127.0.0.1", port), _Handler)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}"

    @property
    def environment(self) -> dict[str, str]:
        """The variables that send a run here. Both spellings, since a lower-case one would win."""
        proxy = {"HTTP_PROXY": self.url, "NO_PROXY": "127.0.0.1,localhost"}
        return {"SEARXNG_URL": self.url, **proxy, **{name.lower(): value for name, value in proxy.items()}}

    def answer(self, target: str) -> Reply:
        kind, reply = self._route(target)
        with self._counting:
            self.requests[kind] += 1
        time.sleep(self.delay)
        return reply

    def _route(self, target: str) -> tuple[str, Reply]:
        parts = urlsplit(target)
        if parts.path == "/robots.txt":
            return "robots", Reply(HTTPStatus.NOT_FOUND)
        if parts.hostname in (None, "127.0.0.1") and parts.path in ("/", "/search"):
            return "search", self._search(dict(parse_qsl(parts.query)).get("q", ""))
        if page := self.corpus.page(target):
            return "page", Reply(HTTPStatus.OK, "text/html", page_html(page))
        return "missing", Reply(HTTPStatus.NOT_FOUND)

    def _search(self, query: str) -> Reply:
        results = [
            {
                "url": page.url,
                "title": page.title,
                "content": self.corpus.snippet(page, query),
                "publishedDate": page.published,
                "engine": "frozen web",
            }
            for page in self.corpus.search(query)[:RESULTS_PER_SEARCH]
        ]
        reply = {"query": query, "results": results, "unresponsive_engines": []}
        return Reply(HTTPStatus.OK, "application/json", json.dumps(reply))


class _Handler(BaseHTTPRequestHandler):
    server: FrozenWeb

    def do_GET(self) -> None:
        reply = self.server.answer(self.path)
        body = reply.body.encode(errors="replace")
        with suppress(ConnectionError):  # a client may give up during the delay
            self.send_response(reply.status)
            self.send_header("Content-Type", f"{reply.content_type}; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are counted, not logged."""


def page_html(page: Page) -> str:
    date = f'<meta property="article:published_time" content="{page.published}">' if page.published else ""
    body = page.body or "\n".join(f"<p>{escape(line)}</p>" for line in page.text.splitlines() if line.strip())
    return page.html or (
        f'<!doctype html>\n<html><head><meta charset="utf-8">'
        f"<title>{escape(page.title)}</title>{date}</head>\n"
        f"<body><article>\n{body}\n</article></body></html>\n"
    )


@contextmanager
def serve(documents: Iterable[Document], delay: float = 0) -> Iterator[FrozenWeb]:
    """Serves the documents, and points this process's environment at them, for the length of the block."""
    with FrozenWeb(documents, delay) as web, patch.dict(os.environ, web.environment):
        threading.Thread(target=web.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield web
        finally:
            web.shutdown()


def read_records(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def record_about(records: list[dict[str, Any]], text: str) -> dict[str, Any]:
    """The one record whose `topic` holds the text."""
    found = [record for record in records if text.casefold() in record.get("topic", "").casefold()]
    topics = list(dict.fromkeys(record["topic"] for record in found or records if "topic" in record))
    if not topics:
        raise ValueError("The file has no topics. Leave out --topic.")
    if not found or len(topics) > 1:
        raise ValueError(f"--topic {text} must fit exactly one of: {'; '.join(topics)}")
    return found[0] | {"docs": [page for record in found for page in record["docs"]]}


def documents_in(records: Iterable[dict[str, Any]]) -> list[Document]:
    """A record is a page (`url`, `text`, perhaps `title`, `date` and `html`), or holds pages under `docs`."""
    documents: list[Document] = []
    for record in records:
        for fields in record.get("docs", [record]):
            page = Page(
                url=fields["url"],
                text=fields["text"],
                title=fields.get("title") or "",
                published=fields.get("date"),
                html=fields.get("html") or "",
            )
            documents.append(_rendered(page) if str(record.get("id")).startswith(_WIKI_LIVE) else page)
    return documents


def _rendered(page: Page) -> Page:
    """A page that was saved as Markdown. Its indented lines come from the page's layout, and are not code."""
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("code")
    body = markdown.render(re.sub(r"<br ?/?>", " ", page.text))
    text = lxml.html.fromstring(f"<div>{body}</div>").text_content()
    return page.model_copy(update={"url": page.url.replace("\\", ""), "text": str(text), "body": body})


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.frozen_web", description=__doc__)
    parser.add_argument("file", type=Path, help=f"JSON lines. {documents_in.__doc__}")
    parser.add_argument("--topic", metavar="TEXT", help="serve only the topic whose name holds this text")
    parser.add_argument("--port", type=int, default=0, help="default: any free port")
    parser.add_argument("--delay", type=float, default=0, help="seconds to wait before each reply")
    options = parser.parse_args()
    try:
        records = read_records(options.file)
        if options.topic:
            records = [record_about(records, options.topic)]
        web = FrozenWeb(documents_in(records), options.delay, options.port)
    except KeyError as error:
        parser.error(f"a page in {options.file} has no {error}")
    except (OSError, ValueError) as error:
        parser.error(f"cannot serve {options.file}: {error}")
    print(
        f"# Serving {len(web.corpus)} pages until Ctrl-C. In another shell, run with --search searxng after:"
    )
    print("export", *(f"{name}={value}" for name, value in web.environment.items()), flush=True)
    with web, suppress(KeyboardInterrupt):
        web.serve_forever()
    print(f"# Requests: {dict(web.requests)}")


if __name__ == "__main__":
    main()
