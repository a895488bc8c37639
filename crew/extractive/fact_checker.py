"""The Fact-Checker without a capable model: word matching finds the passages, and a judge weighs them."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple

from crew.dossier import Claim, Dossier, Draft, Source, Stance
from crew.evidence.audit.drafts import Heading
from crew.evidence.notes import drop_notes
from crew.extractive.answers import Guesses
from crew.extractive.judge import Judge, Pair
from crew.extractive.ledger import Ledger
from crew.runtime.record import Record

Guess = Callable[[str, Sequence[Source]], Guesses]

_LIMITS = (
    "A small local model judged the evidence. It misses most paraphrases and most disagreement in other "
    "words, and cannot tell an uncredited rewrite, satire, a correction far from the quote, or what only one "
    "body could know. Read the quotes behind the claims that matter."
)


class ExtractiveFactChecker:
    """Its ledger is not saved. A resumed run fills a new one in the same order, with the saved stances.

    `guess` proposes answers to a question, where no capable Reader writes small claims.
    """

    def __init__(
        self, new_ledger: Callable[[Judge], Ledger], judge: Judge, record: Record, guess: Guess | None = None
    ) -> None:
        self._new_ledger, self._judge, self._record, self._guess = new_ledger, judge, record, guess
        self._ledger: Ledger | None = None

    def anew(self) -> "ExtractiveFactChecker":
        """One with an empty ledger, for another dossier."""
        return ExtractiveFactChecker(self._new_ledger, self._judge, self._record, self._guess)

    def merge(self, dossier: Dossier) -> None:
        self.settle(dossier)

    def cross_check(self, dossier: Dossier) -> None:
        self.settle(dossier)

    def cross_check_ahead(self, dossier: Dossier, sources: Sequence[Source]) -> None:
        """Nothing: the ledger takes pages in order, so these wait for `settle`."""

    def settle(self, dossier: Dossier) -> None:
        """Weigh every claim against the pages that it has not met yet. This is all three steps in one."""
        if self._ledger is None:
            self._ledger = self._replayed(dossier)
        ledger = self._ledger
        if dossier.weighed_at[-1:] != [len(dossier.sources)]:
            self._weigh(ledger, dossier, len(dossier.sources))
            dossier.weighed_at.append(len(dossier.sources))
        dossier.sources, dossier.claims = ledger.sources, ledger.claims
        dossier.origins, dossier.disputes = ledger.origins, ledger.disputes
        if dossier.claims and dossier.sources:
            self._record.notice("local_judge", _LIMITS)

    def _replayed(self, dossier: Dossier) -> Ledger:
        ledger = self._new_ledger(lambda pairs: self._stances(dossier, pairs))
        for statement in dossier.statements:
            if statement.raised_by == "user":
                ledger.add_claim(statement.text)
        for count in dossier.weighed_at:
            self._weigh(ledger, dossier, count)
        return ledger

    def _weigh(self, ledger: Ledger, dossier: Dossier, count: int) -> None:
        """Bring the ledger up to the first `count` sources."""
        new = {source.id: source for source in dossier.sources[len(ledger.sources) : count]}
        for source in new.values():
            ledger.add_source(source)
        if self._guess:
            for index in dict.fromkeys(item.question for item in dossier.readings if item.source in new):
                for answer in self._guess(dossier.questions[index].text, dossier.sources[:count]).answers:
                    ledger.add_answer(answer, index)
        refused = [note for note in dossier.notes if note.source in new and not ledger.add_note(note)]
        drop_notes(dossier, refused, self._record.notice, self._record.trace)
        ledger.check()

    def _stances(self, dossier: Dossier, pairs: Sequence[Pair]) -> list[Stance]:
        known = dossier.pair_stances
        if new := [pair for pair in pairs if _digest(pair) not in known]:
            known.update(zip(map(_digest, new), self._judge(new), strict=True))
        return [known[_digest(pair)] for pair in pairs]


class ExtractiveAuditor:
    """A judge of support can weigh findings. An analysis or a heading has only code's guards."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge

    def objections(
        self, dossier: Dossier, items: Sequence[Draft | Heading], doubts: Mapping[Draft, str]
    ) -> dict[Draft | Heading, str]:
        claims, drafts = dossier.claims_by_id(), [item for item in items if isinstance(item, Draft)]
        faults: dict[Draft | Heading, str] = {draft: doubts[draft] for draft in drafts if draft in doubts}
        findings = [draft for draft in drafts if draft.kind == "finding" and draft not in doubts]
        pairs = [
            Pair(item.text, " ".join(_stated(claims[name]) for name in item.claims)) for item in findings
        ]
        for draft, stance in zip(findings, self._judge(pairs) if pairs else [], strict=True):
            if stance != "supports":
                faults[draft] = "its claims do not state all of it"
        return faults


def _stated(claim: Claim) -> str:
    return f"{claim.attributed_to}: {claim.text}" if claim.attributed_to else claim.text


def _digest(pair: Pair) -> str:
    return hashlib.sha256(json.dumps(astuple(pair)).encode()).hexdigest()[:16]
