"""What an HTML page declares about itself. Nothing is guessed from its prose or its address."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from html import unescape
from typing import Any

from lxml.html import HtmlElement

from crew.sources.addresses import is_web_url
from crew.sources.formats.boilerplate import LINKED_HEADLINES
from crew.sources.formats.content import Content
from crew.sources.formats.dates import publication_date
from crew.sources.formats.plain import one_line

_DATE_TAGS = (
    *("article:published_time", "datepublished", "citation_publication_date", "citation_date"),
    *("citation_online_date", "dcterms.issued", "dc.date.issued", "og:published_time", "og:release_date"),
    *("parsely-pub-date", "sailthru.date", "pubdate", "publishdate", "publish_date", "publish-date"),
)
_VAGUE_DATE_TAGS = ("dc.date", "date")
_DATE_ELEMENTS = (
    "//time[@pubdate or contains(@class, 'published')] | //abbr[contains(@class, 'published')]"
    " | //*[contains(@itemprop, 'datePublished') or contains(@property, 'datePublished')"
    " or contains(@property, 'dc:created')]"
)
_BYLINE_TIMES = (
    "//time[@datetime][ancestor::header[.//h1] or ancestor-or-self::*[position() < 4]"
    "[contains(@class, 'byline') or contains(@class, 'dateline') or contains(@class, 'posted')]]"
)
_REVISED = re.compile("updat|modif|revis|review|edited|更新|修改", re.IGNORECASE)
_NOT_THE_PAGE = {"Comment", "UserComments", "Answer", "Review", "WebSite", "ImageObject", "Book", "Movie"}
_BESIDE_THE_PAGE = re.compile(
    r"(?:^|\s)(?!has|with|no-|tag-|category-)(?:\S*[-_])?"
    r"(?:comment(?!ary|s-open|s-closed)|repl(?:y|ies)|related|teaser|recommend)",
    re.IGNORECASE,
)
_HEADLINES = f"{LINKED_HEADLINES} | self::li//a[not(.//time or @rel)][string-length(normalize-space()) > 10]"
_IN_ANOTHER_PIECE = (
    "ancestor::article[1][not(.//h1)][ancestor::article[.//h1]]"
    " | self::*[not(ancestor::article[.//h1])][preceding::article[.//h1][.//p]]"
)
"""In an article within the page's own, which is how HTML marks a comment, or after the page's own."""
_LAST_SUBHEADING = "string(preceding::*[self::h1 or self::h2 or self::h3 or self::h4][1][not(self::h1)])"
_COMMENTS_HEADING = re.compile(
    r"\W*\d* ?(?:comments?|responses?|replies)\b.*|.{0,4}(?:评论|評論|留言)\W*\d*\W*", re.I
)
_MOST_DATES = 50
_LONGEST_TEASER = 400
_FORUM_PROGRAMS = ("Discourse", "Discuz", "vBulletin", "phpwind", "Flarum", "NodeBB")
_NOT_JSON = re.compile(r"(?://|/\*) ?(?:<!\[CDATA\[|\]\]>)(?: ?\*/)?|<!\[CDATA\[|\]\]>|,(?=\s*[]}])")
_DOI = re.compile(r"10\.\d{4,9}/\S+")


def declared(tree: HtmlElement) -> Content:
    """The page's metadata, with no text yet."""
    tags, linked = _meta_tags(tree), _linked_data(tree)

    def meta(*names: str) -> list[str]:
        return [value for name in names for value in tags.get(name, [])]

    headings = (element.text_content() for element in tree.xpath("(//head/title | //h1)[position() < 3]"))
    title = _first([*meta("citation_title", "og:title"), *headings])
    dates = [
        *(tags.get(name, []) for name in _DATE_TAGS),
        _names(linked.get("datePublished")),
        [
            _date_in(element)
            for element in tree.xpath(_DATE_ELEMENTS)[:_MOST_DATES]
            if _is_own(element, title)
        ],
        meta(*_VAGUE_DATE_TAGS),
        [
            _date_in(time)
            for time in tree.xpath(_BYLINE_TIMES)[:_MOST_DATES]
            if not _is_revision(time) and _is_own(time, title)
        ],
    ]
    is_wiki = _first(meta("generator")).startswith("MediaWiki")  # it declares the day of the first draft
    links = [link.get("href", "") for link in tree.iter("link") if link.get("rel", "").lower() == "canonical"]
    authors = meta("citation_author") or meta("author", "dc.creator") or _names(linked.get("author"))
    url = _first(url for url in [*links, *meta("og:url")] if is_web_url(url.strip()))
    # An address identifies a publisher better than the name that its site goes by.
    sites = [] if url else [*meta("og:site_name"), *_names(linked.get("publisher"))]
    return Content(
        text="",
        title=title,
        url=url,
        publisher=_first([*meta("publisher", "dc.publisher", "dcterms.publisher"), *sites]),
        published=None if is_wiki else next(filter(None, map(_agreed, dates)), None),
        authors=tuple(dict.fromkeys(filter(None, map(one_line, authors)))),
    )


def identifiers(tree: HtmlElement) -> list[str]:
    """A paper's DOI and arXiv number, by which its copies on other sites are known."""
    tags = _meta_tags(tree)
    values = (
        value for name in ("citation_doi", "prism.doi", "dc.identifier") for value in tags.get(name, [])
    )
    doi = _first(match[0] for match in map(_DOI.search, values) if match)
    arxiv = _first(value for value in tags.get("citation_arxiv_id", []) if re.fullmatch(r"[\w./-]+", value))
    return [f"{kind}:{value}" for kind, value in (("doi", doi), ("arXiv", arxiv)) if value]


def description(tree: HtmlElement) -> str:
    tags = _meta_tags(tree)
    return _first([*tags.get("description", []), *tags.get("og:description", [])])


def article_body(tree: HtmlElement) -> str:
    """The text that a page gives to search engines, as HTML or plain text."""
    return max(
        (body for item in _linked_items(tree) for body in _names(item.get("articleBody"))),
        key=len,
        default="",
    )


def is_thread(tree: HtmlElement) -> bool:
    """Whether the page says that it is a discussion."""
    kinds = {kind for item in _linked_items(tree) for kind in _names(item.get("@type"))}
    kinds.update(kind.rpartition("/")[2] for kind in tree.xpath("//@itemtype"))
    generator = _first(_meta_tags(tree).get("generator", []))
    return bool(kinds & {"DiscussionForumPosting", "QAPage"}) or generator.startswith(_FORUM_PROGRAMS)


def _date_in(element: HtmlElement) -> str:
    values = [element.get(name, "") for name in ("content", "datetime", "title")]
    return _first(filter(publication_date, [*values, element.text_content()[:100]]))


def _is_revision(time: HtmlElement) -> bool:
    label = time.xpath("string(preceding::text()[normalize-space()][1])")[-40:]
    names = time.xpath("ancestor-or-self::*[position() < 3]/@class | @itemprop")
    return bool(_REVISED.search(" ".join([label, time.text_content()[:40], *names])))


def _is_own(element: HtmlElement, title: str) -> bool:
    """Whether it belongs to the page itself, and not to a comment or to a teaser for another page."""
    heading = element.xpath(_LAST_SUBHEADING)
    if element.xpath(_IN_ANOTHER_PIECE) or _COMMENTS_HEADING.fullmatch(one_line(heading)):
        return False
    for outer in (element, *element.iterancestors()):
        if outer.tag in ("body", "html", "head", "main") or outer.find(".//h1") is not None:
            break
        kind = outer.get("itemtype", "").rpartition("/")[2]
        names = f"{outer.get('class', '')} {outer.get('id', '')}"
        if kind in _NOT_THE_PAGE or _BESIDE_THE_PAGE.search(names):
            return False
        if outer.tag in ("aside", "nav") and not outer.xpath("ancestor::article"):
            return False
        if len(one_line(outer.text_content())) <= _LONGEST_TEASER and any(
            one_line(headline.text_content()) not in title for headline in outer.xpath(_HEADLINES)
        ):
            return False
    return True


def _agreed(values: Iterable[str]) -> str | None:
    """Several dates under one name belong to comments or teasers, and any may be the page's own."""
    days = set(filter(None, map(publication_date, values)))
    return days.pop() if len(days) == 1 else None


def _first(values: Iterable[str]) -> str:
    return next(filter(None, map(one_line, values)), "")


def _meta_tags(tree: HtmlElement) -> dict[str, list[str]]:
    tags: dict[str, list[str]] = {}
    for tag in tree.iter("meta"):
        name = tag.get("property") or tag.get("name") or tag.get("itemprop") or ""
        if not (name == "datePublished" and tag.get("itemprop")):  # it may be a comment's
            tags.setdefault(name.lower(), []).append(tag.get("content", ""))
    return tags


def _linked_data(tree: HtmlElement) -> dict[str, Any]:
    """The first JSON-LD object that describes something published."""
    for item in _linked_items(tree):
        if "datePublished" in item and _NOT_THE_PAGE.isdisjoint(_names(item.get("@type"))):
            return item
    return {}


def _linked_items(tree: HtmlElement) -> list[dict[str, Any]]:
    items: list[Any] = []
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        with suppress(ValueError, RecursionError):  # broken JSON-LD is common, and only costs its metadata
            items += _listed(json.loads(_NOT_JSON.sub("", script), strict=False))
    for item in items:  # grows as it is read
        if isinstance(item, dict):
            items += [*_listed(item.get("@graph")), *_listed(item.get("mainEntity"))]
    return [item for item in items if isinstance(item, dict)]


def _names(value: object) -> list[str]:
    names = (item.get("name") if isinstance(item, dict) else item for item in _listed(value))
    return [unescape(name) for name in names if isinstance(name, str)]


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
