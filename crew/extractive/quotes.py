"""Finding the passages of a page that are worth a judge's time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from crew.dossier import Source
from crew.extractive.disputes import conflict, other_holder
from crew.extractive.guards.objections import MIN_OVERLAP, is_verbatim, objection
from crew.extractive.guards.subjects import misplaced_figure
from crew.extractive.judge import Pair
from crew.text.bm25 import Index
from crew.text.figures import Figures, figures, has_figure, missing_figure
from crew.text.sentences import MAX_QUOTE, sentences
from crew.text.words import language_of, overlap, terms, wording

_SENTENCES_TRIED = 4
_QUOTES_TRIED = 6
_NEAR = 0.2
_ACROSS_LANGUAGES = 0.45  # ranks below any quote that has half of the claim's wording
# The share of a claim that the longest quote must add to be worth its tokens. The second quote is kept
# shorter, since it is often the sentences around the right one that made the judge doubt the first.
_LENGTH_COSTS = (0.1, 0.4)


@dataclass(frozen=True)
class Quote:
    """A quote that passed the guards. It becomes evidence once the judge takes the same `stance`."""

    source: Source
    text: str
    stance: Literal["supports", "contradicts"]
    score: float
    """Higher is judged sooner."""
    is_settled: bool = False
    """It needs no judge."""
    title: str = ""
    """Stands for the source's title, where the quote needs a subject that the title lacks."""

    def pair(self, claim: str) -> Pair:
        return Pair(claim, self.text, self.title or self.source.title, self.source.published)


class Page:
    """A source, indexed once so that any number of claims can be looked up in it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._sentences = sentences(source)
        self._index = Index(sentence.text for sentence in self._sentences)
        self._title_terms = set(terms(source.title))
        self._language = language_of(source.text)

    def quotes(self, claim: str) -> list[Quote]:
        """The best passage for the claim, a second in case the judge doubts it, and the best against it."""
        wanted = wording(claim)
        present = sum(term in self._index or term in self._title_terms for term in wanted)
        best = []
        if language_of(claim) != self._language or present >= MIN_OVERLAP * len(wanted):
            found = self._same_figures(claim) + self._index.best(terms(claim), _SENTENCES_TRIED)
            best = [position for position in dict.fromkeys(found) if self._is_near(claim, position)]
        support = self._support(claim, best)
        dissent = max(self._contradicting(claim, best), key=_rank, default=None)
        if not dissent or (support and _rank(dissent) <= _rank(support[0])):
            return support  # a page that states the claim and a near miss is describing two things
        return [*support, dissent]

    def neighbours(self, quote: str) -> tuple[str, str]:
        """The sentences just before and after a quote; empty at an end of the page."""
        start = self.source.text.find(quote)
        before = [sentence.text for sentence in self._sentences if sentence.end <= start]
        after = [sentence.text for sentence in self._sentences if sentence.start >= start + len(quote)]
        return "".join(before[-1:]), "".join(after[:1])

    def _is_near(self, claim: str, position: int) -> bool:
        """A cheap test that spares the guards most sentences."""
        sentence = self._sentences[position].text
        if sentence.endswith(("?", "？")):
            return False
        shared = wording(claim) & (wording(sentence) | self._title_terms)
        return len(shared) >= _NEAR * len(wording(claim)) or language_of(claim) != language_of(sentence)

    def _same_figures(self, claim: str) -> list[int]:
        """In another language, the sentences with the claim's figures: no index ties 1.2 million to 120万."""
        if language_of(claim) == self._language or not has_figure(claim):
            return []
        claimed = figures(claim)
        return [
            position
            for position, given in self._figures.items()
            if all(map(given.has_amount, claimed.amounts))
            and (claimed.amounts or all(map(given.has_date, claimed.dates)))
        ][:_SENTENCES_TRIED]

    @cached_property
    def _figures(self) -> dict[int, Figures]:
        texts = enumerate(sentence.text for sentence in self._sentences)
        return {position: figures(text) for position, text in texts if any(map(str.isdigit, text))}

    def _support(self, claim: str, positions: list[int]) -> list[Quote]:
        for position in positions:
            alone = self._sentences[position].text
            if overlap(claim, alone) == 1 and is_verbatim(claim, alone):
                return [Quote(self.source, alone, "supports", 1, is_settled=True)]
        windows = dict.fromkeys(quote for position in positions for quote in self._windows(claim, position))
        shares = {
            quote: share
            for quote in windows
            if (share := self._share(claim, quote))
            and not missing_figure(claim, f"{self.source.title}\n{quote}")
        }
        quotes: list[Quote] = []
        for cost in _LENGTH_COSTS:
            scores = {q: share - cost * len(q) / MAX_QUOTE[self._language] for q, share in shares.items()}
            ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_QUOTES_TRIED]
            best = next((quote for quote in ranked if self._passes(claim, quote, windows)), None)
            if best is None:
                break
            quotes.append(Quote(self.source, best, "supports", scores[best]))
            del shares[best]
        return quotes

    def _passes(self, claim: str, quote: str, others: Iterable[str]) -> bool:
        # A short quote must not hide the sentence which shows that the figure is another's.
        widest = max((other for other in others if quote in other), key=len)
        return not objection(claim, quote, self.source.title) and not misplaced_figure(claim, widest)

    def _contradicting(self, claim: str, positions: list[int]) -> Iterator[Quote]:
        for position in positions:
            quote, title = self._sentences[position].text, self.source.title
            # No guard can see a Chinese name, so another holder needs no objection.
            if other_holder(claim, quote) or (
                conflict(claim, quote, title) and objection(claim, quote, title)
            ):
                yield Quote(self.source, quote, "contradicts", self._share(claim, quote))

    def _windows(self, claim: str, position: int) -> Iterator[str]:
        """A sentence alone, and with as many of its neighbours as supply more of the claim."""
        for first in self._edges(claim, position, -1):
            for last in self._edges(claim, position, 1):
                start, end = self._sentences[first].start, self._sentences[last].end
                if first == last or end - start <= MAX_QUOTE[self._language]:
                    yield self.source.text[start:end]

    def _edges(self, claim: str, position: int, step: int) -> list[int]:
        """Going one way from a sentence, those that add a term or a figure of the claim."""
        centre = self._sentences[position]
        lacking = _parts(claim) - _parts(centre.text)
        edges = [position]
        for n in range(position + step, len(self._sentences) if step > 0 else -1, step):
            sentence = self._sentences[n]
            if not lacking or abs(sentence.start - centre.start) > MAX_QUOTE[self._language]:
                break
            if added := lacking & _parts(sentence.text):
                edges.append(n)
                lacking -= added
        return edges

    def _share(self, claim: str, quote: str) -> float:
        if language_of(claim) != language_of(quote):
            # Only figures and untranslated names can tie the two together, and one plain one is chance.
            stated = figures(claim)
            anchors = sum(1 + bool(amount.unit or amount.value > 100) for amount in stated.amounts)
            anchors += sum(1 + bool(date.day) for date in stated.dates)
            return _ACROSS_LANGUAGES if anchors + len(wording(claim) & wording(quote)) >= 2 else 0
        share = overlap(claim, f"{self.source.title}\n{quote}")
        return share if share >= MIN_OVERLAP else 0


def _parts(text: str) -> set[object]:
    stated = figures(text)
    return {
        *wording(text),
        *(amount.value for amount in stated.amounts),
        *(date.year for date in stated.dates),
    }


def _rank(quote: Quote) -> tuple[bool, float]:
    return quote.is_settled, quote.score
