"""How the claims of a refreshed run differ from the earlier run's."""

from collections.abc import Sequence

from crew.dossier import Change, Claim, Dispute, Dossier, Evidence, Ruling
from crew.evidence.versions import Novelty
from crew.text.words import overlap

_SAME_MATTER = 0.6  # the share of a lost claim's wording that its replacement has


def keep_only_news(dossier: Dossier, kept: Sequence[Ruling]) -> None:
    """Undo what a cross-check found on words that have not changed: it would pass for news.

    `kept` are the rulings from before it. One of them gives way only to the opposite ruling on its page.
    """
    novelty, known = Novelty(dossier), dossier.earlier.statements_by_id()
    lost = {(name, check.source) for check in dossier.page_checks for name in check.lost}
    before = {(ruling.claim, ruling.source, ruling.stance): ruling for ruling in kept}
    rulings = list(kept)
    for ruling in dossier.rulings[len(kept) :]:
        place = (ruling.claim, ruling.source)
        if (*place, ruling.stance) in before:
            continue
        opposite = before.get((*place, "contradicts" if ruling.stance == "supports" else "supports"))
        if opposite:
            rulings.remove(opposite)
        if (
            opposite
            or ruling.claim not in known
            or place in lost
            or novelty.is_new(ruling.source, ruling.quote)
        ):
            rulings.append(ruling)
    fresh = {ruling.claim for ruling in rulings if novelty.is_new(ruling.source, ruling.quote)}
    fresh |= {note.claim for note in dossier.notes if note.claim and novelty.is_new(note.source, note.quote)}
    fresh |= {ruling.rival for ruling in rulings if ruling.rival and ruling.claim in fresh - known.keys()}
    wanted = {*known, *fresh, None}
    dossier.rulings = [ruling for ruling in rulings if ruling.claim in wanted and ruling.rival in wanted]


def show_replacements(dossier: Dossier) -> None:
    """What a page now says in place of a claim is a finding, also where nothing is left to dispute it."""
    novelty, statements = Novelty(dossier), dossier.statements_by_id()
    for ruling in dossier.rulings:
        if ruling.rival and novelty.is_new(ruling.source, ruling.quote):
            statements[ruling.rival].raised_by = "reader"


def changes_in(dossier: Dossier) -> list[Change]:
    """The changed, the gone, and then the new. A claim that replaces another is not also new."""
    comparison, before = _Comparison(dossier, dossier.earlier), dossier.earlier.claims_by_id()
    changes = [change for claim in before.values() if (change := comparison.change_of(claim))]
    changes.sort(key=lambda change: change.kind == "gone")
    replacements = {change.claim for change in changes}
    for claim in dossier.claims:
        is_new = claim.id not in before and claim.id not in replacements
        if is_new and (item := comparison.news_of(claim.support)):
            changes.append(Change(kind="new", claim=claim.id, source=item.source, quote=item.quote))
    return changes


class _Comparison:
    def __init__(self, dossier: Dossier, earlier: Dossier) -> None:
        self._dossier, self._novelty = dossier, Novelty(dossier)
        self._now, self._before = dossier.claims_by_id(), earlier.claims_by_id()
        self._winners, self._earlier_winners = _winners(dossier.disputes), _winners(earlier.disputes)
        self._versions = {old: new for new, old in dossier.versions.items()}

    def change_of(self, old: Claim) -> Change | None:
        now = self._now.get(old.id)
        if now is None:
            now = self._replacement(old)
        elif old.id in self._winners and old.id not in self._earlier_winners:
            now = self._now[self._winners[old.id]]
        elif now.status == old.status:
            return None
        change = Change(
            kind="changed" if now else "gone", before=old.text, before_status=old.status, before_claim=old.id
        )
        if was := self._lost_quote(old) or next(iter(old.support), None):
            change.before_source, change.before_quote = was.source, was.quote
        if now:
            sides = (
                now.dissent + now.support if now.id == old.id and now.status == "disputed" else now.support
            )
            shown = self.news_of(sides) or sides[0]
            change.claim, change.source, change.quote = now.id, shown.source, shown.quote
        return change

    def news_of(self, evidence: Sequence[Evidence]) -> Evidence | None:
        return next((item for item in evidence if self._novelty.is_new(item.source, item.quote)), None)

    def _replacement(self, old: Claim) -> Claim | None:
        """What a page now holds against the claim; else the likest claim in the new words of its pages."""
        for ruling in self._dossier.rulings:
            is_rival = ruling.claim == old.id and ruling.rival in self._now
            if is_rival and ruling.rival and self._novelty.is_new(ruling.source, ruling.quote):
                return self._now[ruling.rival]
        pages = {self._versions.get(item.source) for item in old.support}
        alike = [
            claim
            for claim in self._now.values()
            if overlap(old.text, claim.text) >= _SAME_MATTER
            and self.news_of([item for item in claim.support if item.source in pages])
        ]
        return max(alike, key=lambda claim: overlap(old.text, claim.text), default=None)

    def _lost_quote(self, old: Claim) -> Evidence | None:
        """Of a page that no longer takes the side that it took."""
        now = self._now.get(old.id)
        standing = {(item.source, item.stance) for item in now.evidence} if now else set()
        for item in old.evidence:
            if (self._versions.get(item.source, item.source), item.stance) not in standing:
                return item
        return None


def _winners(disputes: Sequence[Dispute]) -> dict[str, str]:
    """For each superseded claim, the one that took its place."""
    settled = (dispute.claims for dispute in disputes if dispute.resolution == "superseded")
    return {name: winner for winner, *rest in settled for name in rest}
