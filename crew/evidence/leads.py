"""Finding the passages of a page that are worth a judge's time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from crew.evidence.bm25 import Index
from crew.evidence.disputes import conflict
from crew.evidence.figures import figures
from crew.evidence.guards import MIN_OVERLAP, is_verbatim, objection
from crew.evidence.judge import Pair
from crew.evidence.passages import MAX_QUOTE, sentences
from crew.notebook import Source
from crew.text import language_of, overlap, terms, wording

_SENTENCES_TRIED = 4
_NEAR = 0.3
_WORTH_JUDGING = 0.5  # the share of a claim's wording, a little above what the guards let through
_ACROSS_LANGUAGES = 0.45  # ranks below any lead that shares the claim's wording
_CONTEXT_COST = 0.15  # a second sentence must add this much, since each costs tokens


@dataclass(frozen=True)
class Lead:
    """A quote that passed the guards. It becomes evidence once the judge takes the same `stance`."""

    source: Source
    quote: str
    stance: Literal["supports", "contradicts"]
    promise: float
    """Higher is judged sooner."""
    is_settled: bool = False
    """It needs no judge."""

    def pair(self, claim: str) -> Pair:
        return Pair(claim, self.quote, self.source.title, self.source.published)


class Page:
    """A source, indexed once so that any number of claims can be looked up in it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._sentences = sentences(source)
        self._index = Index(sentence.text for sentence in self._sentences)
        self._title_terms = set(terms(source.title))
        self._language = language_of(source.text)

    def leads(self, claim: str) -> list[Lead]:
        """The best passage for the claim and the best against it, where there are any."""
        wanted = wording(claim)
        present = sum(term in self._index or term in self._title_terms for term in wanted)
        if language_of(claim) == self._language and present < MIN_OVERLAP * len(wanted):
            return []
        best = [p for p in self._index.best(terms(claim), _SENTENCES_TRIED) if self._is_near(claim, p)]
        support = max(self._supporting(claim, best), key=_rank, default=None)
        dissent = max(self._contradicting(claim, best), key=_rank, default=None)
        if support and dissent and _rank(dissent) <= _rank(support):
            dissent = None  # a page that states the claim and a near miss is describing two things
        return [lead for lead in (support, dissent) if lead]

    def _is_near(self, claim: str, position: int) -> bool:
        """A cheap test that spares the guards most sentences."""
        sentence = self._sentences[position].text
        if sentence.endswith(("?", "？")):
            return False
        shared = wording(claim) & (wording(sentence) | self._title_terms)
        return len(shared) >= _NEAR * len(wording(claim)) or language_of(claim) != language_of(sentence)

    def _supporting(self, claim: str, positions: list[int]) -> Iterator[Lead]:
        for position in positions:
            alone = self._sentences[position].text
            if overlap(claim, alone) == 1 and is_verbatim(claim, alone):
                yield Lead(self.source, alone, "supports", 1, is_settled=True)
                return
            for quote in self._windows(position):
                promise = self._promise(claim, quote)
                if promise and not objection(claim, quote, self.source.title):
                    yield Lead(self.source, quote, "supports", promise - _CONTEXT_COST * (quote != alone))

    def _contradicting(self, claim: str, positions: list[int]) -> Iterator[Lead]:
        for position in positions:
            quote = self._sentences[position].text
            if conflict(claim, quote, self.source.title) and objection(claim, quote, self.source.title):
                yield Lead(self.source, quote, "contradicts", self._promise(claim, quote))

    def _windows(self, position: int) -> Iterator[str]:
        """A sentence alone, with the one before it, and with the one after."""
        yield self._sentences[position].text
        for first in (position - 1, position):
            if 0 <= first < len(self._sentences) - 1:
                start, end = self._sentences[first].start, self._sentences[first + 1].end
                if end - start <= MAX_QUOTE[self._language]:
                    yield self.source.text[start:end]

    def _promise(self, claim: str, quote: str) -> float:
        if language_of(claim) != language_of(quote):
            # Only figures and untranslated names can tie the two together, and one alone is chance.
            stated = figures(claim)
            anchors = len(stated.amounts) + sum(1 + bool(date.day) for date in stated.dates)
            return _ACROSS_LANGUAGES if anchors + len(wording(claim) & wording(quote)) >= 2 else 0
        share = overlap(claim, f"{self.source.title}\n{quote}")
        return share if share >= _WORTH_JUDGING else 0


def _rank(lead: Lead) -> tuple[bool, float]:
    return lead.is_settled, lead.promise
