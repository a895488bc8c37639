"""The verdict on a sentence of someone else's report: whether the pages that it cites bear it out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from crew.dossier import AuditedSentence, AuditVerdict, CitedQuote, Claim, Dossier, GivenSentence, Status
from crew.settings.labels import AuditLabels

_WEAKEST_FIRST: tuple[Status, ...] = ("disputed", "unverified", "verified")
_KIND = re.compile("^the (?:number|date|name|address) ")  # as the guards name what is missing, in English


@dataclass
class Finding:
    """What the cited pages say of one claim."""

    claim: str
    outcome: Literal["stated", "partly", "unstated", "contradicted", "not_judged"]
    quotes: list[CitedQuote] = field(default_factory=list)
    lacks: str = ""
    """The words of the claim that the quotes do not have."""
    instead: str = ""


def cited_sources(dossier: Dossier, sentence: GivenSentence) -> list[str]:
    """The ids of the pages that could be read, of those that it cites or that are cited just after it."""
    urls = {citation.url for citation in sentence.citations or sentence.nearby}
    return list(dict.fromkeys(link.source for link in dossier.links if link.url in urls and link.source))


def findings_in_evidence(dossier: Dossier) -> list[list[Finding]]:
    """For each sentence, a finding on each of its claims."""
    claims = dossier.claims_by_id()
    return [
        [_finding(dossier, claims[name], cited_sources(dossier, sentence)) for name in sentence.claims]
        for sentence in dossier.given.sentences
    ]


def _finding(dossier: Dossier, claim: Claim, cited: Sequence[str]) -> Finding:
    quotes = [
        CitedQuote(source=item.source, quote=item.quote, stance=item.stance)
        for item in claim.evidence
        if item.source in cited
    ]
    rulings = [ruling for ruling in dossier.rulings if ruling.claim == claim.id and ruling.source in cited]
    in_doubt = {ruling.source for ruling in rulings if ruling.standing == "unjudged"}
    if support := [quote for quote in quotes if quote.stance == "supports" and quote.source not in in_doubt]:
        return Finding(claim.text, "stated", support)
    if dissent := [quote for quote in quotes if quote.stance == "contradicts"]:
        instead = next((ruling.instead for ruling in rulings if ruling.instead), "")
        return Finding(claim.text, "contradicted", dissent, instead=instead)
    if in_doubt or any(check.source in cited and not check.is_judged for check in dossier.page_checks):
        return Finding(claim.text, "not_judged")
    misses = [miss for miss in dossier.near_misses if miss.claim == claim.id and miss.source in cited]
    # What was first taken for support or for a contradiction is also the nearest that the page comes.
    passages = [(each.source, each.quote) for each in misses] + [
        (each.source, each.quote) for each in rulings
    ]
    nearest = [CitedQuote(source=source, quote=quote, stance="neither") for source, quote in passages]
    lacks = min((miss.lacks for miss in misses if miss.lacks), key=len, default="")
    return Finding(claim.text, "partly" if nearest else "unstated", nearest, lacks)


def audited(
    dossier: Dossier, findings: Sequence[Sequence[Finding]], phrases: AuditLabels
) -> list[AuditedSentence]:
    claims, read = dossier.claims_by_id(), {link.url for link in dossier.links if link.source}
    results = []
    for sentence, found in zip(dossier.given.sentences, findings, strict=True):
        citations = sentence.citations or sentence.nearby
        unread = [citation.mark for citation in citations if citation.url not in read]
        verdict = _verdict(found, is_cited=bool(citations), has_unread=bool(unread))
        # A neighbour's citation is taken for the sentence's own only if its page settles the matter.
        if not sentence.citations and verdict not in ("supported", "contradicted"):
            verdict, citations, found = "uncited" if found else "no_claim", [], []
        own = [claims[name] for name in sentence.claims]
        differences = (
            [] if verdict in ("supported", "uncited") else list(_differences(found, unread, phrases))
        )
        results.append(
            AuditedSentence(
                text=sentence.text,
                citations=list(dict.fromkeys(citation.url for citation in citations if citation.url)),
                claims=sentence.claims,
                status=min((claim.status for claim in own), key=_WEAKEST_FIRST.index, default="unverified"),
                verdict=verdict,
                marks=list(dict.fromkeys(citation.mark for citation in citations)),
                place=sentence.place,
                differences=differences if found else [],
                quotes=_quotes(found),
                weight=sentence.weight,
                searched=any(name in dossier.sought for name in sentence.claims),
            )
        )
    return results


def _quotes(findings: Sequence[Finding]) -> list[CitedQuote]:
    """Those that show a fault come first. None is shown twice, not even as support for another part."""
    quotes = list(dict.fromkeys(quote for finding in findings for quote in finding.quotes))

    def is_within(short: CitedQuote, long: CitedQuote) -> bool:
        is_alike = short.source == long.source and short.stance in (long.stance, "supports")
        return is_alike and short != long and short.quote in long.quote

    kept = [quote for quote in quotes if not any(is_within(quote, other) for other in quotes)]
    return sorted(kept, key=lambda quote: ("contradicts", "neither", "supports").index(quote.stance))


def _verdict(findings: Sequence[Finding], *, is_cited: bool, has_unread: bool) -> AuditVerdict:
    """What the pages that were read do not state may be on one that was not."""
    outcomes = {finding.outcome for finding in findings}
    if not findings:
        return "no_claim"
    if not is_cited:
        return "uncited"
    if "contradicted" in outcomes:
        return "contradicted"
    if outcomes == {"stated"}:
        return "supported"
    if has_unread or "not_judged" in outcomes:
        return "unreadable"
    return "not_supported" if outcomes == {"unstated"} else "partly_supported"


def _differences(findings: Sequence[Finding], unread: Sequence[str], phrases: AuditLabels) -> Iterator[str]:
    outcomes = {finding.outcome for finding in findings}
    contradicted = [finding for finding in findings if finding.outcome == "contradicted"]
    if instead := [each.instead or " ".join(each.quotes[0].quote.split()) for each in contradicted]:
        yield phrases.instead.format(text=" ".join(dict.fromkeys(instead)))
    lacking = [each for each in findings if each.outcome in ("partly", "unstated")]
    if outcomes == {"unstated"}:
        yield from [] if unread else [phrases.means.not_supported]
    elif len(findings) == 1 and lacking and not lacking[0].lacks:
        yield phrases.loosely
    elif lacking:
        words = dict.fromkeys(_KIND.sub("", each.lacks) or each.claim.rstrip(".。") for each in lacking)
        yield phrases.lacks.format(text=" … ".join(words))
    if unread:
        yield phrases.unread.format(marks="".join(f"[{mark}]" for mark in unread))
    if "not_judged" in outcomes:
        yield phrases.not_judged
