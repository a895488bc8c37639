"""What stands beside a sentence to say how far it can be trusted."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from crew.dossier import Claim, Report, Sentence, Source, Status
from crew.settings.labels import Labels

MarkKind = Literal[
    "unverified", "disputed", "few_sources", "analysis", "calculation", "opinion", "as_of", "provenance"
]
_WEAKEST_FIRST: tuple[Status, ...] = ("disputed", "unverified", "verified")


@dataclass(frozen=True)
class Mark:
    """Plain text with its own brackets. `unverified` and `disputed` hold a label and nothing else."""

    kind: MarkKind
    text: str


def source_name(source: Source) -> str:
    return source.publisher or source.title or source.url


def unique(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _names(text: str, holder: str) -> bool:
    """Harbour Weekly names harbourweekly.com."""
    site = re.fullmatch(r"([a-z-]{8,})(?:\.[a-z]{2,3})+", holder)
    letters = "".join(filter(str.isalpha, text.casefold()))
    return holder.casefold() in text.casefold() or bool(site and site[1].replace("-", "") in letters)


class Marker:
    """Works out the marks of one report's sentences."""

    def __init__(self, report: Report, labels: Labels) -> None:
        self._labels = labels
        self._min_sources = report.min_sources
        self._claims = {claim.id: claim for claim in report.claims}
        self._sources = {source.id: source for source in report.sources}

    def claims(self, ids: Iterable[str]) -> list[Claim]:
        return [self._claims[claim_id] for claim_id in unique(ids) if claim_id in self._claims]

    def status(self, sentence: Sentence) -> Status:
        """The weakest of the sentence's own status and its claims'. With no claim it is never verified."""
        statuses: list[Status] = [claim.status for claim in self.claims(sentence.claims)] or ["unverified"]
        return min([sentence.status, *statuses], key=_WEAKEST_FIRST.index)

    def marks(self, sentence: Sentence) -> tuple[Mark, ...]:
        claims, status = self.claims(sentence.claims), self.status(sentence)
        if sentence.kind == "analysis":
            return (*self._calculations(sentence), self._analysis(claims), *self._dates(sentence, claims))
        return (
            *self._standing(status, claims),
            *self._opinions(sentence, claims),
            *self._dates(sentence, claims),
        )

    def _analysis(self, claims: Sequence[Claim]) -> Mark:
        # An analysis is never verified itself, so only its claims say how firm its ground is.
        statuses = {claim.status for claim in claims}
        if "disputed" in statuses:
            return Mark("analysis", self._labels.analysis_of_disputed)
        if statuses == {"verified"}:
            return Mark("analysis", self._labels.analysis)
        return Mark("analysis", self._labels.analysis_of_unverified)

    def _calculations(self, sentence: Sentence) -> list[Mark]:
        formulas = self._labels.semicolon.join(sentence.calculations)
        formulas = formulas.replace("**", "^").replace("*", "×").replace("/", "÷")
        return [Mark("calculation", self._labels.calculated.format(formulas=formulas))] if formulas else []

    def _standing(self, status: Status, claims: Sequence[Claim]) -> list[Mark]:
        if status == "verified":
            return []
        if status == "disputed":
            return [Mark("disputed", self._labels.disputed)]
        weak = [claim for claim in claims if claim.status == "unverified"]
        if not weak or any(claim.confidence == "low" or not self._voices(claim) for claim in weak):
            return [Mark("unverified", self._labels.unverified)]
        return [Mark("few_sources", text) for text in unique(map(self._few_sources, weak))]

    def _few_sources(self, claim: Claim) -> str:
        voices = self._voices(claim)
        if len(voices) == 1:
            return self._labels.single_source.format(publisher=voices[0])
        if len(voices) >= self._min_sources:
            return self._labels.unverified
        return self._labels.too_few_sources.format(
            count=len(voices), needed=self._min_sources, publishers=self._labels.comma.join(voices)
        )

    def _voices(self, claim: Claim) -> list[str]:
        """One publisher for each origin that supports the claim, a trusted one where there is a choice."""
        by_origin: dict[str, list[Source]] = {}
        for item in claim.support:
            if item.source in self._sources:
                by_origin.setdefault(item.origin, []).append(self._sources[item.source])
        return [source_name(min(group, key=lambda s: s.tier != "trusted")) for group in by_origin.values()]

    def _opinions(self, sentence: Sentence, claims: Sequence[Claim]) -> list[Mark]:
        opinions = [claim for claim in claims if claim.kind == "opinion"]
        if not opinions:
            return []
        holders = unique(
            holder
            for claim in opinions
            for holder in ([claim.attributed_to] if claim.attributed_to else self._voices(claim))
        )
        if all(_names(sentence.text, holder) for holder in holders):
            return [Mark("opinion", self._labels.opinion)]
        return [Mark("opinion", self._labels.opinion_of.format(holder=self._labels.comma.join(holders)))]

    def _dates(self, sentence: Sentence, claims: Sequence[Claim]) -> list[Mark]:
        dates = sorted({claim.as_of for claim in claims if claim.as_of})
        if all(date in sentence.text for date in dates):
            return []
        return [Mark("as_of", self._labels.as_of.format(date=self._labels.comma.join(dates)))]
