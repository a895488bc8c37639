"""What stands beside a sentence to say how far it can be trusted."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal

from crew.dossier import Claim, Report, Sentence, Status
from crew.evidence.audit.prose import gives_a_view
from crew.report.escape import unique
from crew.report.references import source_name
from crew.report.verdicts import outcomes
from crew.settings.labels import Labels
from crew.text.figures import figures

MarkKind = Literal[
    "unverified", "disputed", "superseded", "few_sources", "analysis", "opinion", "as_of", "provenance"
]
_OFTEN = 10  # claims
_WEAKEST_FIRST: tuple[Status, ...] = ("disputed", "unverified", "verified")


@dataclass(frozen=True)
class Mark:
    """Plain text with its own brackets. `unverified` and `disputed` hold a label and nothing else."""

    kind: MarkKind
    text: str


def _name_of(holder: str) -> str:
    """Without who they are."""
    return holder.partition(", ")[0]


def _is_named_in(text: str, holder: str) -> bool:
    """A site may be named in ordinary spelling: "Harbour Weekly" for harbourweekly.com.

    "Vell argues" names Ada Vell.
    """
    site = re.fullmatch(r"([a-z-]{8,})(?:\.[a-z]{2,3})+", holder)
    letters = "".join(filter(str.isalpha, text.casefold()))
    name = _name_of(holder)
    surname = name.rpartition(" ")[2]
    if any(map(gives_a_view, re.findall(rf"\b{re.escape(surname)}(?:['’]s|, [^,]+,)? (\w+)", text))):
        return True
    return name.casefold() in text.casefold() or bool(site and site[1].replace("-", "") in letters)


class Marker:
    """Works out the marks of one report's sentences."""

    def __init__(self, report: Report, labels: Labels) -> None:
        self._labels = labels
        self._min_sources = report.min_sources
        self._claims = {claim.id: claim for claim in report.claims}
        self._sources = {source.id: source for source in report.sources}
        self._origin_names = {origin.id: origin.name for origin in report.origins}
        self._outcomes = outcomes(report)
        self._report = report

    @cached_property
    def short_names(self) -> dict[str, str]:
        """The initials of an origin that is named again and again, if the quotes call it so too."""
        lone = (self.origins(c) for c in self.claims_of(self._report.sentences()) if c.confidence == "medium")
        counts = Counter(names[0] for names in lone if len(names) == 1)
        quotes = "\n".join(item.quote for claim in self._claims.values() for item in claim.evidence)
        frequent = (name for name, count in counts.items() if count >= _OFTEN)
        initials = {name: "".join(re.findall(r"\b[A-Z](?=[a-z])", name)) for name in frequent}
        return {
            name: short
            for name, short in initials.items()
            if len(short) > 2
            and re.search(rf"\b{short}\b", quotes)
            and list(initials.values()).count(short) == 1
        }

    def claims(self, ids: Iterable[str]) -> list[Claim]:
        return [self._claims[claim_id] for claim_id in unique(ids) if claim_id in self._claims]

    def claims_of(self, sentences: Iterable[Sentence]) -> list[Claim]:
        return self.claims(claim_id for sentence in sentences for claim_id in sentence.claims)

    def origins(self, claim: Claim) -> list[str]:
        """The names of the origins that support the claim, which need not be its pages' publishers."""
        names: dict[str, str] = {}
        for item in claim.support:
            if item.source in self._sources:
                name = self._origin_names.get(item.origin) or source_name(self._sources[item.source])
                names.setdefault(item.origin, name)
        return list(names.values())

    def has_one_origin(self, sentences: Iterable[Sentence]) -> bool:
        """Whether all that is not verified in them comes from the same origin."""
        weak = [claim for claim in self.claims_of(sentences) if claim.status != "verified"]
        return len({name for claim in weak for name in self.origins(claim)}) == 1

    def status(self, sentence: Sentence) -> Status:
        """The weakest of the sentence's own status and its claims'. With no claim it is never verified."""
        statuses: list[Status] = [claim.status for claim in self.claims(sentence.claims)] or ["unverified"]
        return min([sentence.status, *statuses], key=_WEAKEST_FIRST.index)

    def marks(self, sentence: Sentence, standing: Sequence[Mark] | None = None) -> tuple[Mark, ...]:
        """All of them, in order. `standing` is that of the passage which the sentence ends, if any."""
        standing = self.standing([sentence]) if standing is None else standing
        return (*standing, *self.opinions(sentence), *self.dates(sentence))

    def runs(self, sentences: Sequence[Sentence]) -> list[list[Sentence]]:
        """A paragraph's sentences, with the neighbours that are marked once together."""
        runs: list[list[Sentence]] = []
        for shared, group in groupby(sentences, self._shared_marks):
            run = list(group)
            runs += [run] if shared else [[sentence] for sentence in run]
        return runs

    def standing(self, sentences: Sequence[Sentence]) -> tuple[Mark, ...]:
        """How firm a sentence is, or a run of them. A verified finding has no such mark."""
        claims, labels = self.claims_of(sentences), self._labels
        current = [claim for claim in claims if self._outcomes[claim.id] != "superseded"]
        is_disputed = any(claim.status == "disputed" for claim in current)
        if sentences[0].kind == "analysis":
            return (self._analysis(claims, is_disputed),)
        if len(current) == len(claims):
            return self._of_finding(self.status(sentences[0]), claims)
        if not current:
            return (Mark("superseded", labels.earlier),)
        status = min((claim.status for claim in current), key=_WEAKEST_FIRST.index)
        return (*self._of_finding(status, current), Mark("superseded", labels.partly_earlier))

    def opinions(self, sentence: Sentence) -> tuple[Mark, ...]:
        """Whose opinion it is, unless the sentence says so."""
        opinions = [claim for claim in self.claims(sentence.claims) if claim.kind == "opinion"]
        if not opinions or sentence.kind == "analysis":
            return ()
        holders: list[str] = []
        for claim in opinions:
            holders += [claim.attributed_to] if claim.attributed_to else self.origins(claim)
        if all(_is_named_in(sentence.text, holder) for holder in holders):
            return ()
        names = self._labels.comma.join(unique(map(_name_of, holders)))
        return (Mark("opinion", self._labels.opinion_of.format(holder=names)),)

    def dates(self, sentence: Sentence) -> tuple[Mark, ...]:
        """The date of its oldest evidence that goes out of date, unless the sentence names that month."""
        date = min((claim.as_of for claim in self.claims(sentence.claims) if claim.as_of), default="")
        months = {f"{own.year}-{own.month or 0:02}" for own in figures(sentence.text).dates} if date else ()
        if date in sentence.text or date[:7] in months:
            return ()
        return (Mark("as_of", self._labels.as_of.format(date=date)),)

    def _shared_marks(self, sentence: Sentence) -> tuple[Mark, ...]:
        """What neighbours must have in common to be marked once. Empty if it always has its own mark."""
        if sentence.kind == "analysis":
            return (Mark("analysis", self._labels.analysis),)
        marks = self.standing([sentence])
        return marks if all(mark.kind == "few_sources" for mark in marks) else ()

    def _analysis(self, claims: Sequence[Claim], is_disputed: bool) -> Mark:
        # An analysis is never verified itself, so only its claims say how firm its ground is.
        if is_disputed:
            return Mark("analysis", self._labels.analysis_of_disputed)
        if claims and all(claim.status == "verified" or self._lacks_only_sources(claim) for claim in claims):
            return Mark("analysis", self._labels.analysis)
        return Mark("analysis", self._labels.analysis_of_unverified)

    def _of_finding(self, status: Status, claims: Sequence[Claim]) -> tuple[Mark, ...]:
        if status == "verified":
            return ()
        if status == "disputed":
            return (Mark("disputed", self._labels.disputed),)
        weak = [claim for claim in claims if claim.status == "unverified"]
        if not weak or not all(map(self._lacks_only_sources, weak)):
            return (Mark("unverified", self._labels.unverified),)
        return tuple(Mark("few_sources", text) for text in unique(map(self._few_sources, weak)))

    def _lacks_only_sources(self, claim: Claim) -> bool:
        return claim.confidence != "low" and 0 < len(self.origins(claim)) < self._min_sources

    def _few_sources(self, claim: Claim) -> str:
        names = self.origins(claim)
        if len(names) == 1:
            return self._labels.single_source.format(publisher=self.short_names.get(names[0], names[0]))
        return self._labels.too_few_sources.format(
            count=len(names), needed=self._min_sources, publishers=self._labels.comma.join(names)
        )
