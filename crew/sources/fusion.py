"""Several back ends' hits as one list."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from urllib.parse import parse_qsl, quote, unquote_to_bytes, urlencode, urlsplit, urlunsplit

from crew.dossier import Hit
from crew.text.publishers import publisher_of

_RANK_OFFSET = 60  # the usual constant of reciprocal rank fusion
_TRACKING = re.compile(
    r"(?:utm_\w+|fbclid|[gdy]clid|[gw]braid|gad_source|msclkid|srsltid|igshid|mc_[ce]id|_ga|_gl"
    r"|_hsenc|_hsmi|mkt_tok|ref_src|spm)(?:=|$)",
    re.IGNORECASE,
)
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_VARIANT_LABELS = ("www", "m", "mobile", "wap", "amp")
_WIKI_MOBILE = re.compile(r"\.m(?=\.wik(?:ipedia|tionary|ibooks|isource|iquote|imedia)\.org$)")
_ARXIV_PAPER = re.compile(r"^/(?:abs|pdf|html)/(.+?)(?:v\d+)?(?:\.pdf)?$")


def canonical(url: str) -> str:
    """The address to read and cite: without tracking or fragment, and otherwise as the site wrote it.

    A mobile host is kept unless its desktop twin is known to exist. `page_key` still sees the two as one.
    """
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    if parts.scheme not in _DEFAULT_PORTS:
        return url
    login, at, host = parts.netloc.rpartition("@")
    host = _WIKI_MOBILE.sub("", host.lower().removesuffix(_DEFAULT_PORTS[parts.scheme]))
    query = "&".join(pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
    return urlunsplit((parts.scheme, login + at + host, parts.path, query, ""))


def page_key(url: str) -> str:
    """The same for addresses that differ only in scheme, www or mobile host, escapes, slash or tracking."""
    parts = urlsplit(canonical(url))
    publisher = publisher_of(url)
    prefix, found, rest = parts.netloc.lower().rpartition(publisher) if publisher else ("", "", parts.netloc)
    labels = [label for label in prefix.split(".") if label and label not in _VARIANT_LABELS]
    path = quote(unquote_to_bytes(parts.path.encode(errors="replace"))).rstrip("/")
    path = _ARXIV_PAPER.sub(r"/abs/\1", path) if publisher == "arxiv.org" else path
    query = urlencode(sorted(parse_qsl(parts.query, keep_blank_values=True, encoding="latin-1")))
    return f"{'.'.join([*labels, found + rest])}{path}?{query}"


def fuse(rankings: Iterable[Sequence[Hit]]) -> list[Hit]:
    """Each page once, best first. A page that several back ends found rises; ties keep the given order."""
    hits: dict[str, Hit] = {}
    scores: dict[str, float] = {}
    for ranking in rankings:
        ranks: dict[str, int] = {}
        for hit in ranking:
            key = page_key(hit.url)
            ranks.setdefault(key, len(ranks))
            hits[key] = _merged(hits[key], hit) if key in hits else hit
        for key, rank in ranks.items():
            scores[key] = scores.get(key, 0) + 1 / (_RANK_OFFSET + rank)
    return [hits[key] for key in sorted(hits, key=lambda key: -scores[key])]


def spread(hits: Iterable[Hit], per_publisher: int) -> list[Hit]:
    """Every publisher's first few hits, then every publisher's next few, and so on."""
    seen: Counter[str] = Counter()
    turns = []
    for hit in hits:
        turns.append((seen[hit.publisher] // per_publisher, hit))
        seen[hit.publisher] += 1
    return [hit for _, hit in sorted(turns, key=lambda turn: turn[0])]


def _merged(first: Hit, second: Hit) -> Hit:
    fields = ("title", "snippet", "published", "text", "authors")
    return first.model_copy(update={name: getattr(first, name) or getattr(second, name) for name in fields})
