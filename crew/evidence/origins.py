"""Grouping sources into origins: the voices that the two-source rule counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from crew.evidence.copies import Fingerprint, fingerprint, is_copy
from crew.notebook import Origin, Source
from crew.publishers import publisher_of
from crew.settings.labels import MergeLabels
from crew.settings.origins import OriginRules


@dataclass(frozen=True, eq=False)
class Provenance:
    """What is worked out once about a source, to compare it with the others."""

    source: Source
    publishers: frozenset[str]
    fingerprint: Fingerprint


def provenance(source: Source) -> Provenance:
    names = {source.publisher.strip().casefold()}
    if source.url.casefold().startswith(("http://", "https://")):
        names.add(publisher_of(source.url).casefold())
    # Sources that name no publisher share the empty name: when in doubt, merge.
    return Provenance(source, frozenset(names - {""} or {""}), fingerprint(source.text))


def group_origins(pages: Sequence[Provenance]) -> list[Origin]:
    """Origins O1, O2… in the order of their first sources. The groups don't depend on that order."""
    group = list(range(len(pages)))
    reasons: list[tuple[int, str]] = []
    for a, b, reason in _ties(pages):
        if group[a] != group[b]:
            kept, gone = sorted((group[a], group[b]))
            group = [kept if member == gone else member for member in group]
            reasons.append((a, reason))
    origins = []
    for number, leader in enumerate(sorted(set(group)), 1):
        members = [page.source for page, member in zip(pages, group, strict=True) if member == leader]
        why = dict.fromkeys(reason for page, reason in reasons if group[page] == leader)
        name = _name(min(members, key=seniority))
        origins.append(
            Origin(id=f"O{number}", name=name, sources=[s.id for s in members], reason="; ".join(why))
        )
    return origins


def seniority(source: Source) -> tuple[bool, str, str, str]:
    """Sorts the likeliest original first, whatever the order of reading."""
    return source.tier != "trusted", source.published or "9999", source.url, source.sha256


def _ties(pages: Sequence[Provenance]) -> Iterator[tuple[int, int, str]]:
    for (i, a), (j, b) in combinations(enumerate(pages), 2):
        if a.publishers & b.publishers:
            yield i, j, "same publisher"
        elif is_copy(a.fingerprint, b.fingerprint):
            first, second = sorted((a.source, b.source), key=seniority)
            yield i, j, f"{_name(second)} has the same text as {_name(first)}"


def _name(source: Source) -> str:
    if source.publisher:
        return source.publisher
    return publisher_of(source.url) if source.url.startswith(("http://", "https://")) else "unknown publisher"


class Origins:
    """Add sources, then ask whose voice a passage is. Ids hold until the next source is added."""

    def __init__(self, rules: OriginRules | None = None, phrases: MergeLabels | None = None) -> None:
        self._pages: list[Provenance] = []
        self._origins: list[Origin] | None = None

    def add(self, source: Source) -> None:
        self._pages.append(provenance(source))
        self._origins = None

    def voice(self, source_id: str, quote: str) -> str:
        return next(origin.id for origin in self.all() if source_id in origin.sources)

    def attribute(self, passages: Sequence[tuple[str, str]]) -> list[str]:
        return [self.voice(*passage) for passage in passages]

    def is_user_written(self, source_id: str) -> bool:
        return False

    def all(self) -> list[Origin]:
        if self._origins is None:
            self._origins = group_origins(self._pages)
        return list(self._origins)
