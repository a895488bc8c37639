"""A query in the words that a service understands."""

import re

from crew.dossier import Query
from crew.text.words import language_of, terms

_HINTS = {"papers": {"en": "paper", "zh": "论文"}, "code": {"en": "github", "zh": "github"}}
_PERIODS = {"day": 1, "week": 7, "month": 31, "year": 366}


def hinted(query: Query) -> str:
    """For an engine with no section for papers or code: the text, with a word that draws them."""
    hint = _HINTS[query.kind][language_of(query.text)] if query.kind in _HINTS and not query.site else ""
    return query.text if hint in query.text.lower() else f"{query.text} {hint}"


def on_site(text: str, query: Query) -> str:
    return f"{text} site:{query.site}" if query.site else text


def period(query: Query) -> str | None:
    """The shortest of the usual periods that covers the query's days."""
    return next((name for name, days in _PERIODS.items() if query.days and query.days <= days), None)


def keywords(text: str) -> list[str]:
    """For a service that wants every word to match: no filler, and nothing that it takes for an operator."""
    words = re.findall(r"\w+(?:[.-]\w+)*[+#]*", text.lower())
    return [word for word in words if terms(word) and word != "not"]
