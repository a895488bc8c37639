"""Hits from whatever a plugin returns: records at any depth, JSON, LangChain documents or labelled lines."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from crew.dossier import Hit
from crew.sources.addresses import is_web_url
from crew.sources.search.base import web_hit

_LINKS = ("url", "link", "href", "source", "entry_id", "pdf")
_TITLES = ("title", "name")
_SNIPPETS = ("snippet", "description", "summary", "content", "text", "page_content")
_DATES = ("published", "published_date", "publisheddate", "publish_date", "date", "page_age")
_ASIDES = re.compile("ads|images|related|peoplealsoask|knowledge_?graph|search_?(?:parameters|metadata)")
_LABELLED = re.compile(r"^[ \t]*([A-Za-z ]{3,16}):[ \t]+(.+)$", re.MULTILINE)
_NOTHING = re.compile(r"\s*$|\W*no\b.{0,30}\b(?:results?|found)", re.IGNORECASE)


def hits_in(output: Any) -> list[Hit] | None:
    """None when the output is something other than search results.

    No hit has `text`: nothing tells a whole page from an abstract or an excerpt, so the page is read.
    """
    if isinstance(output, str):
        with suppress(ValueError):
            output = json.loads(output)
    if isinstance(output, str):
        if hits := list(_hits(_paragraphs(output))):
            return hits
        return [] if _NOTHING.match(output) else None
    if hits := list(_hits(output)):
        return hits
    if isinstance(output, dict):
        failed = output.get("error") or output.get("success") is False
        return None if failed else []
    return None if output else []


def _hits(value: Any) -> Iterator[Hit]:
    if hasattr(value, "page_content"):
        value = {**value.metadata, "page_content": value.page_content}
    elif hasattr(value, "__dict__"):
        value = vars(value)
    if isinstance(value, list | tuple):
        for item in value:
            yield from _hits(item)
    elif isinstance(value, dict):
        record = {str(key).lower().replace(" ", "_"): item for key, item in value.items()}
        if url := _link(record):
            fields = [_first(record, keys) for keys in (_TITLES, _SNIPPETS, _DATES)]
            authors = record.get("authors")
            yield web_hit(url, *fields, authors=authors.split(",") if isinstance(authors, str) else authors)
        else:
            yield from _hits([item for key, item in record.items() if not _ASIDES.match(key)])


def _first(record: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((record[key] for key in keys if record.get(key)), None)


def _link(record: dict[str, Any]) -> str | None:
    return next((url for url in map(record.get, _LINKS) if isinstance(url, str) and is_web_url(url)), None)


def _paragraphs(text: str) -> list[dict[str, str]]:
    """Lines such as `Title: …` and `Link: …`. A label that comes again starts the next record."""
    records: list[dict[str, str]] = [{}]
    for label, value in _LABELLED.findall(text):
        if label in records[-1]:
            records.append({})
        records[-1][label] = value.strip()
    return records
