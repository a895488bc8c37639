"""Which leads to put to the judge, and when. A ruling costs time or tokens, so few are asked for."""

from collections.abc import Container, Sequence
from itertools import zip_longest

from crew.dossier import Stance
from crew.evidence.origins.grouping import Origins
from crew.evidence.weighing import LANDSLIDE
from crew.extractive.docket import Docket
from crew.extractive.judge import Judge, Pair
from crew.extractive.leads import Lead
from crew.text.sentences import split_sentences
from crew.text.words import language_of, overlap

_DISSENT_PAIRS = 2
_TWIN_PAIRS = 2
_SECOND_TRY = 0.45  # once a claim's best passage has failed, one less promising than this is seldom support
_RESTATED = 0.6  # the share of a claim's wording in one sentence
_OWN_WORDING = 1 / 3  # the share of it in a passage without its title


class Hearings:
    def __init__(self, judge: Judge, origins: Origins, min_sources: int, trust_reader: bool) -> None:
        self.rulings: dict[Pair, Stance] = {}
        self._judge = judge
        self._origins = origins
        self._min_sources = min_sources
        self._trust_reader = trust_reader

    def is_worth_judging(self, docket: Docket, lead: Lead) -> bool:
        text = docket.claim.text
        if docket.raised_by == "user" or language_of(text) != language_of(lead.quote):
            return True
        if self._trust_reader:  # a passage that matches through its page's title alone would waste tokens
            return any(map(str.isdigit, text)) or overlap(text, lead.quote) >= _OWN_WORDING
        # A local judge finds a vague note in any long passage on its topic, so one sentence must have it.
        return any(
            overlap(text, f"{lead.source.title} {part}") >= _RESTATED and overlap(text, part) > _OWN_WORDING
            for part in split_sentences(lead.quote)
        )

    def hear(self, dockets: Sequence[Docket], answers: Container[Docket], *, is_last_call: bool) -> None:
        """One call of the judge at most. `answers` are the dockets that compete to answer a question."""
        queues = [self._next_pairs(docket, docket in answers, is_last_call) for docket in dockets]
        # Every claim's best pair comes before any second best, in case the judge runs out of budget.
        pairs = list(dict.fromkeys(pair for turn in zip_longest(*queues) for pair in turn if pair))
        if pairs:
            self.rulings.update(zip(pairs, self._judge(pairs), strict=True))
        for docket, queue in zip(dockets, queues, strict=True):
            docket.allowance = 0 if is_last_call else max(0, docket.allowance - len(queue))

    def _next_pairs(self, docket: Docket, is_answer: bool, is_last_call: bool) -> list[Pair]:
        """First just enough to verify or dispute the claim; then, if it is still short, what is allowed."""
        rulings, origins, text = self.rulings, self._origins, docket.claim.text
        # Where sides are weighed against each other, origins beyond the second count too.
        is_weighed = is_last_call and bool(docket.rivals or is_answer)
        allowance = max(docket.allowance, LANDSLIDE) if is_weighed else docket.allowance
        leads: list[Lead] = []
        if allowance:
            wanted = max(self._min_sources, LANDSLIDE) if is_weighed else self._min_sources
            needed = max(0, wanted - docket.voices(rulings, origins))
            leads = docket.open_support(rulings, origins) if needed else []
            if not is_last_call:
                against = [] if docket.raised_by == "dispute" else docket.open_dissent(rulings, origins)
                backing = leads[: min(needed, allowance)]
                leads = backing + against[:_DISSENT_PAIRS]
                allowance = max(allowance, len(backing) + 1)  # however small it is, dissent gets a hearing
            elif self._trust_reader and docket.raised_by == "reader" and not is_weighed:
                leads = [lead for lead in leads if _deserves_second_try(text, lead)]
        borrowed = [lead for lead in docket.borrowed if lead.pair(text) not in rulings]
        return [lead.pair(text) for lead in leads[:allowance] + borrowed[:_TWIN_PAIRS]]


def _deserves_second_try(claim: str, lead: Lead) -> bool:
    return lead.promise >= _SECOND_TRY or language_of(claim) != language_of(lead.quote)
