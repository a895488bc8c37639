"""A fixed set of pages, and a search engine over them."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from urllib.parse import unquote, urlsplit

from crew.dossier import Document
from crew.text.words import terms

SNIPPET_CHARACTERS = 240
TITLE_CHARACTERS = 70
_K1, _B = 1.2, 0.75  # BM25's usual constants
_TRACKING = re.compile(r"utm_|srsltid=|gclid=|fbclid=")  # a real server ignores these, and clients drop them
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")
_SITE = re.compile(r"(?<!\S)(-?)site:(?:https?://)?(?:www\.|\*?\.)?(\S+)", re.IGNORECASE)
_PROSE = re.compile(r".{20}[.!?\"”]$|[。！？]$")
_MENU_WEIGHT = 0.4  # of a match in a line that is no sentence


class Page(Document):
    """Searched by its text, and served with its markup if it has any."""

    html: str = ""
    """The whole page."""
    body: str = ""
    """Only its content, as HTML."""


class Corpus:
    """Documents with the same address become one page that holds all their excerpts."""

    def __init__(self, documents: Iterable[Document]) -> None:
        excerpts: dict[str, list[Document]] = {}
        for document in documents:
            excerpts.setdefault(_address(document.url), []).append(document)
        self._pages = {address: _merged(group) for address, group in excerpts.items()}
        self._terms = {
            address: Counter(terms(f"{page.title}\n{page.text}")) for address, page in self._pages.items()
        }
        self._pages_with = Counter(term for counts in self._terms.values() for term in counts)
        self._mean_length = sum(counts.total() for counts in self._terms.values()) / max(1, len(self))

    def __len__(self) -> int:
        return len(self._pages)

    def page(self, url: str) -> Page | None:
        return self._pages.get(_address(url))

    def search(self, query: str) -> list[Page]:
        """Every page that shares a term with the query, best first by BM25. `site:` and `-site:` filter."""
        sites = _SITE.findall(query)
        only = [site for minus, site in sites if not minus]
        never = [site for minus, site in sites if minus]
        wanted = sorted(_wanted(query))
        scores = {
            address: self._score(wanted, self._terms[address])
            for address, page in self._pages.items()
            if (not only or _is_on(page.url, only)) and not _is_on(page.url, never)
        }
        ranked = sorted(scores, key=lambda address: (-scores[address], address))
        wants_whole_site = bool(only) and not wanted
        return [self._pages[address] for address in ranked if scores[address] > 0 or wants_whole_site]

    def snippet(self, page: Document, query: str) -> str:
        """The text from the sentence that best matches the query. Prose comes before headings and menus."""
        wanted = _wanted(query)
        sentences = [" ".join(part.split()) for part in _SENTENCE_END.split(page.text) if part.strip()] or [
            ""
        ]

        def fit(sentence: str) -> tuple[float, bool]:
            is_prose = bool(_PROSE.search(sentence))
            shown = terms(sentence[:SNIPPET_CHARACTERS])
            score = math.fsum(map(self._rarity, wanted.intersection(shown)))
            return (score if is_prose else score * _MENU_WEIGHT), is_prose

        start = sentences.index(max(sentences, key=fit))
        return _opening(" ".join(sentences[start:]), SNIPPET_CHARACTERS)

    def _score(self, wanted: list[str], counts: Counter[str]) -> float:
        damping = _K1 * (1 - _B + _B * counts.total() / (self._mean_length or 1))
        return sum(
            self._rarity(t) * counts[t] * (_K1 + 1) / (counts[t] + damping) for t in wanted if t in counts
        )

    def _rarity(self, term: str) -> float:
        found = self._pages_with[term]
        return math.log(1 + (len(self) - found + 0.5) / (found + 0.5))


def iso_date(text: str | None) -> str | None:
    """The date in ISO form, or None for what is not a date, such as "NA" or "3 days ago"."""
    text = (text or "").strip()
    if match := re.match(r"\d{4}(-\d\d){0,2}(?=$|[ T]\d)", text):
        return match[0]
    with suppress(ValueError):
        return datetime.strptime(text, "%b %d, %Y").date().isoformat()
    return None


def _wanted(query: str) -> set[str]:
    return set(terms(_SITE.sub("", query)))


def _is_on(url: str, sites: list[str]) -> bool:
    """A site is a host with its subdomains, and perhaps the start of a path."""
    parts = urlsplit(url.lower())
    for site in sites:
        host, _, path = site.lower().partition("/")
        if f".{parts.hostname}".endswith(f".{host}") and parts.path.lstrip("/").startswith(path):
            return True
    return False


def _address(url: str) -> str:
    """What stays the same however a client spells the URL."""
    parts = urlsplit(url)
    query = "&".join(part for part in parts.query.split("&") if not _TRACKING.match(part))
    return unquote(f"{parts.hostname}{parts.path or '/'}?{query}")


def _merged(group: list[Document]) -> Page:
    marked_up = [page for page in group if isinstance(page, Page) and (page.html or page.body)]
    whole = max(marked_up, key=lambda page: len(page.text), default=None)
    if whole:  # a saved page, of which the others are copies
        group = [whole]
    texts = list(dict.fromkeys(document.text.strip() for document in group))
    text = "\n".join(t for t in texts if not any(t != other and t in other for other in texts))
    titles = [document.title for document in group if document.title]
    dates = [date for document in group if (date := iso_date(document.published))]
    return Page(
        # Plain http, because a proxy cannot answer for an https host without its certificate.
        url=urlsplit(group[0].url)._replace(scheme="http", fragment="").geturl(),
        text=text,
        title=titles[0] if titles else _opening(text.partition("\n")[0], TITLE_CHARACTERS),
        published=max(dates, default=None),
        html=whole.html if whole else "",
        body=whole.body if whole else "",
    )


def _opening(text: str, characters: int) -> str:
    if len(text) <= characters:
        return text
    return re.sub(r"\s+\S{0,20}$", "", text[:characters]) + "…"
