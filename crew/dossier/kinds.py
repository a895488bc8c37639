"""The closed sets of values, and two kinds of callback."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

Tier = Literal["trusted", "ordinary", "blocked"]
Confidence = Literal["high", "medium", "low"]
Status = Literal["verified", "unverified", "disputed"]
Basis = Literal["corroborated", "primary", "trusted", "single", "none"]
Stance = Literal["supports", "contradicts", "neither"]
ClaimKind = Literal["fact", "opinion"]
SentenceKind = Literal["finding", "analysis"]
AuditVerdict = Literal[
    "supported", "partly_supported", "not_supported", "contradicted", "unreadable", "uncited", "no_claim"
]
RunKind = Literal["research", "check", "audit", "ask", "refresh"]

TOOL_SCHEME = "tool:"
"""Begins the `url` of a source whose text only a tool gave."""

Notify = Callable[[str, str], None]
"""Takes a notice's code and text. May be called from any thread."""

Rerank = Callable[[str, Sequence[str]], list[float]]
"""Gives each text's relevance to a question, from 0 to 1."""
