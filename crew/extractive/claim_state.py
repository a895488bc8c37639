"""A claim's candidate quotes, the judge's rulings on them, and which to put to the judge next."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Literal

from crew.dossier import Claim, Evidence, Stance
from crew.evidence.origins.grouping import Origins, seniority
from crew.evidence.weighing import LANDSLIDE, count_origins
from crew.extractive.judge import Judge, Pair
from crew.extractive.quotes import Quote
from crew.text.sentences import split_sentences
from crew.text.words import language_of, overlap

Rulings = Mapping[Pair, Stance]
RaisedBy = Literal["reader", "user", "dispute"]


_DISSENT_PAIRS = 2
_DUPLICATE_PAIRS = 2
_RESTATED = 0.6  # the share of a claim's wording in one sentence
_OWN_WORDING = 1 / 3  # the share of it in a passage without its title


@dataclass(eq=False)
class ClaimState:
    claim: Claim
    """Without evidence or verdict, which are worked out afresh whenever they are asked for."""
    raised_by: RaisedBy
    quotes: list[Quote] = field(default_factory=list)
    noted: list[Quote] = field(default_factory=list)
    """The quotes that the claim was taken from."""
    borrowed: list[Quote] = field(default_factory=list)
    """The quotes of claims that read like this one. If they support it, the claims are one."""
    rivals: list["ClaimState"] = field(default_factory=list)
    taken_back: set[str] = field(default_factory=set)
    """The ids of the pages that give the claim only to deny or retract it."""
    pages_searched: int = 0
    allowance: int = 0
    """How many more pairs may be judged. New quotes renew it."""

    def holds(self, quote: Quote, rulings: Rulings) -> bool:
        if quote.stance == "supports" and quote.source.id in self.taken_back:
            return False
        return quote.is_settled or rulings.get(quote.pair(self.claim.text)) == quote.stance

    def upheld(self, stance: Stance, rulings: Rulings) -> list[Quote]:
        """The quotes that hold, the best one for each source."""
        best: dict[str, Quote] = {}
        for quote in self._ranked(stance):
            if self.holds(quote, rulings):
                best.setdefault(quote.source.id, quote)
        return sorted(best.values(), key=lambda quote: seniority(quote.source))

    def support(self, rulings: Rulings, origins: Origins) -> list[Evidence]:
        return as_evidence(self.upheld("supports", rulings), origins)

    def voices(self, rulings: Rulings, origins: Origins) -> int:
        return _voices(self.upheld("supports", rulings), origins)

    def open_support(self, rulings: Rulings, origins: Origins) -> list[Quote]:
        """Unjudged quotes that could add an origin: the best of each origin, then the second best…"""
        held = self.upheld("supports", rulings)
        count = _voices(held, origins)
        unjudged = self._unjudged("supports", rulings, origins)
        return [quote for quote in unjudged if _voices([*held, quote], origins) > count]

    def open_dissent(self, rulings: Rulings, origins: Origins) -> list[Quote]:
        """Unjudged quotes against the claim, from origins that could dispute it and don't yet."""
        backers = {_voice(quote, origins) for quote in self.quotes if quote.stance == "supports"}
        heard = {_voice(quote, origins) for quote in self.upheld("contradicts", rulings)}
        return [
            quote
            for quote in self._unjudged("contradicts", rulings, origins)
            if _voice(quote, origins) not in heard and backers != {_voice(quote, origins)}
        ]

    def _unjudged(self, stance: Stance, rulings: Rulings, origins: Origins) -> list[Quote]:
        queues: dict[str, list[Pair]] = {}
        turns: list[tuple[int, Quote]] = []
        for quote in self._ranked(stance):
            pair, queue = quote.pair(self.claim.text), queues.setdefault(_voice(quote, origins), [])
            if not quote.is_settled and pair not in rulings and pair not in queue:
                turns.append((len(queue), quote))
                queue.append(pair)
        return [quote for _, quote in sorted(turns, key=lambda turn: turn[0])]

    def _ranked(self, stance: Stance) -> list[Quote]:
        quotes = (quote for quote in self.quotes if quote.stance == stance)
        return sorted(quotes, key=lambda quote: (-quote.score, seniority(quote.source), quote.text))


def as_evidence(quotes: Sequence[Quote], origins: Origins) -> list[Evidence]:
    voices = origins.attribute([(quote.source.id, quote.text) for quote in quotes])
    return [
        Evidence(source=quote.source.id, origin=voice, quote=quote.text, stance=quote.stance)
        for quote, voice in zip(quotes, voices, strict=True)
    ]


def _voice(quote: Quote, origins: Origins) -> str:
    return origins.voice(quote.source.id, quote.text)


def _voices(quotes: Sequence[Quote], origins: Origins) -> int:
    return count_origins(as_evidence(quotes, origins), {quote.source.id: quote.source for quote in quotes})


class JudgeQueue:
    """A ruling takes time, so only those that could change a status are asked for."""

    def __init__(self, judge: Judge, origins: Origins, min_sources: int) -> None:
        self.rulings: dict[Pair, Stance] = {}
        self._judge = judge
        self._origins = origins
        self._min_sources = min_sources

    def is_worth_judging(self, state: ClaimState, quote: Quote) -> bool:
        text = state.claim.text
        if (
            state.raised_by == "user"
            or quote.stance == "contradicts"
            or language_of(text) != language_of(quote.text)
        ):
            return True
        # A local judge finds a vague note in any long passage on its topic, so one sentence must have it.
        return any(
            overlap(text, f"{quote.source.title} {part}") >= _RESTATED and overlap(text, part) > _OWN_WORDING
            for part in split_sentences(quote.text)
        )

    def run(
        self, states: Sequence[ClaimState], answers: Container[ClaimState], *, is_last_call: bool
    ) -> None:
        """One call of the judge at most. `answers` are the claims that compete to answer a question."""
        queues = [self._next_pairs(state, state in answers, is_last_call) for state in states]
        # Every claim's best pair comes before any second best, in case the judge runs out of budget.
        self.ask(pair for turn in zip_longest(*queues) for pair in turn if pair)
        for state, queue in zip(states, queues, strict=True):
            state.allowance = 0 if is_last_call else max(0, state.allowance - len(queue))

    def ask(self, pairs: Iterable[Pair]) -> None:
        """Has the judge rule on the pairs that it has not seen."""
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self.rulings]:
            self.rulings.update(zip(new, self._judge(new), strict=True))

    def _next_pairs(self, state: ClaimState, is_answer: bool, is_last_call: bool) -> list[Pair]:
        """First just enough to verify or dispute the claim; then, if it is still short, what is allowed."""
        rulings, origins, text = self.rulings, self._origins, state.claim.text
        # Where sides are weighed against each other, origins beyond the second count too.
        is_weighed = is_last_call and bool(state.rivals or is_answer)
        allowance = max(state.allowance, LANDSLIDE) if is_weighed else state.allowance
        quotes: list[Quote] = []
        if allowance:
            wanted = max(self._min_sources, LANDSLIDE) if is_weighed else self._min_sources
            needed = max(0, wanted - state.voices(rulings, origins))
            quotes = state.open_support(rulings, origins) if needed else []
            if not is_last_call:
                against = [] if state.raised_by == "dispute" else state.open_dissent(rulings, origins)
                backing = quotes[: min(needed, allowance)]
                quotes = backing + against[:_DISSENT_PAIRS]
                allowance = max(allowance, len(backing) + 1)  # however small it is, dissent is judged
        borrowed = [quote for quote in state.borrowed if quote.pair(text) not in rulings]
        return [quote.pair(text) for quote in quotes[:allowance] + borrowed[:_DUPLICATE_PAIRS]]
