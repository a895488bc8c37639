"""Counting a claim's origins, and whether the dissent from it stands. Only `report.json`'s data is used."""

from collections.abc import Mapping, Sequence
from typing import Literal

from crew.dossier import Claim, Evidence, Source
from crew.evidence.timeliness import changes_with_time, evidence_date, is_newer
from crew.text.figures import figures

Sources = Mapping[str, Source]
Outcome = Literal["uncontested", "contested", "supersedes", "outweighs"]

LANDSLIDE = 4  # independent origins that outweigh a lone one of unknown standing


def count_origins(support: Sequence[Evidence], sources: Sources) -> int:
    """Origins that count towards `verified`. Anyone can post twice, so user-written ones count as one."""
    posted = {item.origin for item in support if sources[item.source].user_written}
    return len({item.origin for item in support} - posted) + bool(posted)


def opposed(support: Sequence[Evidence], dissent: Sequence[Evidence]) -> bool:
    """Whether origins contradict each other. One that differs only with itself is describing two things."""
    return any(ours.origin != theirs.origin for ours in support for theirs in dissent)


def weigh(claim: Claim, sources: Sources) -> Outcome:
    """How a claim fares against its dissent. A contradiction stands only if the outcome is `contested`."""
    if not opposed(claim.support, claim.dissent):
        return "uncontested"
    latest = date_of(claim.support, sources) if changes_with_time(claim.text) else None
    current = [item for item in claim.dissent if not _is_outdated(item, claim, latest, sources)]
    if not current:
        return "supersedes"
    if _is_outweighed(claim, current, sources):
        return "outweighs" if len(current) == len(claim.dissent) else "supersedes"
    return "contested"


def date_of(support: Sequence[Evidence], sources: Sources) -> str | None:
    """When an origin that is not user-written last stated a claim.

    An origin is as old as the oldest of its pages that state it, so that a reprint makes nothing new.
    """
    dates: dict[str, list[str]] = {}
    for item in support:
        date = None if sources[item.source].user_written else _date(item, sources)
        dates.setdefault(item.origin, []).append(date or "")
    return max(map(min, dates.values()), default="") or None


def _is_outdated(item: Evidence, claim: Claim, latest: str | None, sources: Sources) -> bool:
    if not latest or not is_newer(latest, _date(item, sources), claim.text):
        return False
    # A page's date may be its template's. A quote that speaks of a later year is not the older one.
    return not any(stated.year and stated.year > int(latest[:4]) for stated in figures(item.quote).dates)


def _is_outweighed(claim: Claim, dissent: Sequence[Evidence], sources: Sources) -> bool:
    pages = [sources[item.source] for item in dissent]
    if len({item.origin for item in dissent}) > 1 or any(page.tier == "trusted" for page in pages):
        return False
    backers = count_origins(claim.support, sources)
    if all(page.user_written for page in pages):
        return backers > 1 or not any(sources[item.source].user_written for item in claim.support)
    # The first page to report a change is always alone.
    latest = date_of(claim.support, sources)
    may_be_news = any(
        (changes_with_time(claim.text) or changes_with_time(item.quote))
        and not is_newer(latest, _date(item, sources))
        and _date(item, sources)
        for item in dissent
    )
    return backers >= LANDSLIDE and not may_be_news


def _date(item: Evidence, sources: Sources) -> str | None:
    return evidence_date(item.quote, sources[item.source])
