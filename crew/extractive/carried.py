"""The Fact-Checker of a follow-up without a capable model. It judges only what is new.

What the earlier run ruled stays as it is, so that a capable model's verdicts outlast a keyless follow-up.
"""

from collections.abc import Sequence

from crew.dossier import Claim, Dossier, PageCheck, Source, Statement
from crew.evidence.carried import Recount, enter_evidence, statement_of
from crew.extractive.fact_checker import ExtractiveFactChecker
from crew.text.figures import missing_figure
from crew.text.negation import polarity_differs
from crew.text.words import overlap

_ALIKE = 0.7  # the share of a claim's wording that a duplicate has


class CarryingFactChecker:
    def __init__(self, checker: ExtractiveFactChecker, recount: Recount) -> None:
        self._checker, self._recount = checker, recount

    def merge(self, dossier: Dossier) -> None:
        self.settle(dossier)

    def cross_check(self, dossier: Dossier) -> None:
        self.settle(dossier)

    def cross_check_ahead(self, dossier: Dossier, sources: Sequence[Source]) -> None:
        self._checker.cross_check_ahead(dossier, sources)

    def settle(self, dossier: Dossier) -> None:
        """Weigh the new notes against all the pages, and the claims so far against the new pages."""
        checked = {check.source for check in dossier.page_checks if check.statements_seen}
        pages = [source for source in dossier.sources if source.id not in checked]
        known = [statement for statement in dossier.statements if statement.kind == "fact"]
        worded = dossier.claims_by_id()
        worded |= {claim.id: claim for claim in self._weigh_notes(dossier)}
        if pages and known:
            self._weigh_pages(dossier, known, pages)
        listed = {check.source for check in dossier.page_checks}
        dossier.page_checks += [PageCheck(source=page.id) for page in pages if page.id not in listed]
        for check in dossier.page_checks:
            check.statements_seen = len(dossier.statements)
        self._recount(dossier)
        for claim in dossier.claims:
            if claim.id in worded:
                claim.answer, claim.head_start = worded[claim.id].answer, worded[claim.id].head_start

    def _weigh_notes(self, dossier: Dossier) -> list[Claim]:
        """The claims that they make, under their ids in the dossier."""
        notes = [note for note in dossier.notes if not note.claim]
        if not notes:
            return []
        apart = _apart(dossier, dossier.sources)
        apart.readings = [item for item in dossier.readings if any(n.source == item.source for n in notes)]
        apart.questions = [
            question.model_copy(update={"notes": [note for note in question.notes if not note.claim]})
            for question in dossier.questions
        ]
        self._checker.anew().settle(apart)
        claims, new = [], set()
        for claim in apart.claims:
            if not (name := _known_as(dossier, claim)):
                new.add(name := dossier.next_claim_id())
                dossier.statements.append(statement_of(claim, name))
            claims.append(claim.model_copy(update={"id": name}))
        enter_evidence(dossier, [c for c in claims if c.id in new], apart.origins, self._recount)
        for note in notes:
            own = (
                c for c in claims if any((e.source, e.quote) == (note.source, note.quote) for e in c.support)
            )
            note.claim = next((claim.id for claim in own), None)
        for question in dossier.questions:
            question.notes = [note for note in question.notes if note.claim]
        return claims

    def _weigh_pages(self, dossier: Dossier, known: Sequence[Statement], pages: Sequence[Source]) -> None:
        apart = _apart(dossier, pages)
        apart.statements = [statement.model_copy(update={"raised_by": "user"}) for statement in known]
        self._checker.anew().settle(apart)
        by_text = {claim.text: claim for claim in reversed(apart.claims)}
        claims = [
            by_text[item.text].model_copy(update={"id": item.id, "question": item.question}) for item in known
        ]
        enter_evidence(dossier, claims, apart.origins, self._recount)


def _apart(dossier: Dossier, sources: Sequence[Source]) -> Dossier:
    apart = Dossier(topic=dossier.topic, sources=list(sources))
    apart.pair_stances = dossier.pair_stances
    return apart


def _known_as(dossier: Dossier, claim: Claim) -> str | None:
    """The statement with the same words, or one that says all that the claim does from the same sentence."""
    quoted = {
        ruling.claim
        for ruling in dossier.rulings
        for item in claim.support
        if ruling.is_support and ruling.source == item.source and item.quote in ruling.quote
    }
    for statement in dossier.statements:
        ours, theirs = claim.text, statement.text
        is_alike = statement.id in quoted and overlap(ours, theirs) >= _ALIKE
        if ours == theirs or (
            is_alike and not missing_figure(ours, theirs) and not polarity_differs(ours, theirs)
        ):
            return statement.id
    return None
