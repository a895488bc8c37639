"""Several back ends' hits as one list."""

from collections import Counter
from collections.abc import Iterable, Sequence
from urllib.parse import parse_qsl, urlencode, urlsplit

from crew.notebook import Hit

_RANK_OFFSET = 60  # the usual constant of reciprocal rank fusion
_TRACKING = ("utm_", "fbclid", "gclid", "msclkid", "srsltid")


def page_key(url: str) -> str:
    """The same for addresses that differ only in scheme, www, fragment, last slash or tracking."""
    parts = urlsplit(url)
    pairs = parse_qsl(parts.query, keep_blank_values=True, encoding="latin-1")
    query = urlencode(sorted(pair for pair in pairs if not pair[0].startswith(_TRACKING)))
    return f"{parts.netloc.lower().removeprefix('www.')}{parts.path.rstrip('/')}?{query}"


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
    fields = ("title", "snippet", "published", "text")
    return first.model_copy(update={name: getattr(first, name) or getattr(second, name) for name in fields})
