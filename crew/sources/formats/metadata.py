"""What an HTML page declares about itself. Nothing is guessed from its prose or its address."""

import json
from collections.abc import Iterable
from contextlib import suppress
from html import unescape
from typing import Any

from lxml.html import HtmlElement

from crew.sources.addresses import is_web_url
from crew.sources.formats.content import Content
from crew.sources.formats.dates import iso_date
from crew.sources.formats.plain import one_line

_DATE_TAGS = (
    *("article:published_time", "datepublished", "citation_publication_date", "citation_date"),
    *("dcterms.issued", "dc.date.issued", "dc.date", "pubdate", "publishdate", "publish_date", "date"),
)
_DATE_ELEMENTS = "//time[@pubdate or @itemprop='datePublished']/@datetime"


def declared(tree: HtmlElement) -> Content:
    """The page's metadata, with no text yet."""
    tags, linked = _meta_tags(tree), _linked_data(tree)

    def meta(*names: str) -> list[str]:
        return [value for name in names for value in tags.get(name, [])]

    dates = [*meta(*_DATE_TAGS), *_names(linked.get("datePublished")), *tree.xpath(_DATE_ELEMENTS)]
    links = [link.get("href", "") for link in tree.iter("link") if link.get("rel", "").lower() == "canonical"]
    headings = (element.text_content() for element in tree.xpath("(//head/title | //h1)[position() < 3]"))
    authors = meta("citation_author") or meta("author", "dc.creator") or _names(linked.get("author"))
    return Content(
        text="",
        title=_first([*meta("citation_title", "og:title"), *headings]),
        url=_first(url for url in [*links, *meta("og:url")] if is_web_url(url.strip())),
        publisher=_first(meta("publisher", "dc.publisher", "dcterms.publisher")),
        published=next(filter(None, map(iso_date, dates)), None),
        authors=tuple(dict.fromkeys(filter(None, map(one_line, authors)))),
    )


def _first(values: Iterable[str]) -> str:
    return next(filter(None, map(one_line, values)), "")


def _meta_tags(tree: HtmlElement) -> dict[str, list[str]]:
    tags: dict[str, list[str]] = {}
    for tag in tree.iter("meta"):
        name = tag.get("property") or tag.get("name") or tag.get("itemprop") or ""
        tags.setdefault(name.lower(), []).append(tag.get("content", ""))
    return tags


def _linked_data(tree: HtmlElement) -> dict[str, Any]:
    """The first JSON-LD object that describes something published."""
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):  # broken JSON-LD is common, and only costs its metadata
            data = json.loads(script, strict=False)
            for item in _listed(data.get("@graph", data) if isinstance(data, dict) else data):
                if isinstance(item, dict) and "datePublished" in item:
                    return item
    return {}


def _names(value: object) -> list[str]:
    names = (item.get("name") if isinstance(item, dict) else item for item in _listed(value))
    return [unescape(name) for name in names if isinstance(name, str)]


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
