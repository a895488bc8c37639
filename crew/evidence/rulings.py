"""From a capable model's rulings to the claims, origins and disputes of a report, by counting."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

from crew.dossier import Claim, Dispute, Dossier, Evidence, Note, Rivalry, Ruling, Statement
from crew.evidence.audit.drafts import heading_is_safe
from crew.evidence.origins.grouping import Groups, Origins
from crew.evidence.origins.voices import Voices
from crew.evidence.timeliness import is_newer
from crew.evidence.verdicts import Findings, with_verdict
from crew.evidence.weighing import LANDSLIDE, Outcome
from crew.settings.labels import ReasonLabels


def set_verdicts(dossier: Dossier, origins: Origins, min_sources: int, phrases: ReasonLabels) -> None:
    """Set the dossier's claims, origins and disputes. Until it is settled, no claim is verified."""
    tally = _Tally(dossier, Voices(dossier, origins))
    drafts = {item.id: tally.claim(item) for item in dossier.statements if tally.is_shown(item)}
    findings = {item.id: tally.findings(item) for item in dossier.statements if item.id in drafts}
    cited = {item.origin for claim in drafts.values() for item in claim.evidence}
    dossier.origins = [origin for origin in tally.voices.all() if origin.sources or origin.id in cited]
    by_id = {origin.id: origin for origin in dossier.origins}
    dossier.claims = [
        with_verdict(claim, tally.sources, by_id, min_sources, phrases, findings[claim.id])
        for claim in drafts.values()
    ]
    stated = {claim.id for claim in dossier.claims if claim.support}
    rivalries = [
        rivalry
        for rivalry in tally.rivalries
        if set(rivalry.claims) <= (drafts.keys() if rivalry.stands else stated)
    ]
    dossier.disputes = _disputes(rivalries, dossier.claims)
    for dispute in dossier.disputes:
        dispute.subject = _subject(dispute, rivalries, dossier)


def unsupported_notes(dossier: Dossier) -> list[Note]:
    """The notes whose own page, when it was cross-checked, did not bear their claim out.

    A note that was merged into a fuller claim from other pages is no fault of the Reader's, and stays.
    """
    judged = {check.source for check in dossier.page_checks if check.is_judged}
    statements = dossier.statements_by_id()
    borne_out = {(ruling.claim, ruling.source) for ruling in dossier.rulings if ruling.is_support}
    stated = {name: item.text for name, _ in borne_out if (item := statements.get(name))}
    return [
        note
        for note in dossier.notes
        if note.source in judged
        and (note.claim, note.source) not in borne_out
        and stated.get(note.claim or "", note.text) == note.text
    ]


def unjudged_rulings(dossier: Dossier) -> list[Ruling]:
    """Where a page was not cross-checked its notes stand in, and they verify nothing."""
    judged = {check.source for check in dossier.page_checks if check.is_judged}
    return [
        Ruling(claim=note.claim, source=note.source, stance="supports", quote=note.quote, standing="unjudged")
        for note in dossier.notes
        if note.claim and note.source not in judged
    ]


class _Tally:
    def __init__(self, dossier: Dossier, voices: Voices) -> None:
        self.voices, self.sources = voices, {source.id: source for source in dossier.sources}
        self._dossier, self._statements = dossier, dossier.statements_by_id()
        self._support: dict[str, list[Evidence]] = {}
        self._unjudged: set[str] = set()
        for name, rulings in _support_by_claim(dossier).items():
            statement = self._statements[name]
            judged = [ruling for ruling in rulings if ruling.standing != "unjudged"]
            only = statement.primary if statement.is_known_only_to_primary else ""
            self._support[name] = voices.evidence(judged or rulings, only)
            if not judged or not statement.is_traced or dossier.voices is None:
                self._unjudged.add(name)
        self.rivalries = [self._checked(item) for item in dossier.rivalries if self._is_live(item)]
        """Those that stand, with the verdicts that the evidence allows."""

    def is_shown(self, statement: Statement) -> bool:
        if statement.raised_by == "user":
            return True
        is_needed = statement.raised_by == "reader" or any(statement.id in r.claims for r in self.rivalries)
        return bool(is_needed and self._support.get(statement.id))

    def claim(self, statement: Statement) -> Claim:
        support = self._support.get(statement.id, [])
        against: dict[str, Evidence] = {}
        for rivalry in self._rivalries_of(statement.id):
            for item in self._side(rivalry.other_than(statement.id), statement.id):
                against.setdefault(item.source, item.model_copy(update={"stance": "contradicts"}))
        is_unheard = not support and not against
        has_unjudged_pages = any(not check.is_judged for check in self._dossier.page_checks)
        return Claim(
            id=statement.id,
            text=statement.text,
            kind=statement.kind,
            attributed_to=statement.attributed_to,
            question=statement.question,
            evidence=support + list(against.values()),
            judged=not (statement.id in self._unjudged or (is_unheard and has_unjudged_pages)),
        )

    def findings(self, statement: Statement) -> Findings:
        return Findings(
            outcome=self._outcome(statement.id),
            changes=statement.changes,
            has_primary=self._has_primary(statement.id),
            is_self_praise=statement.is_self_praise,
        )

    def _outcome(self, name: str) -> Outcome:
        rivalries = self._rivalries_of(name)
        if not rivalries or not self._support.get(name):
            return "uncontested"
        if any(rivalry.stands != name for rivalry in rivalries):
            return "contested"
        return "supersedes" if any(rivalry.verdict == "superseded" for rivalry in rivalries) else "outweighs"

    def _has_primary(self, name: str) -> bool:
        """Anyone can post that a body said something, so it takes a page of another kind."""
        primary = self._statements[name].primary
        if not primary:
            return False
        origin, home = self.voices.called(primary), self.voices.home(primary)
        return any(
            item.origin in (origin, home)
            and (not self.sources[item.source].user_written or self.voices.of_page(item.source) == home)
            for item in self._support.get(name, [])
        )

    def _rivalries_of(self, name: str) -> list[Rivalry]:
        """Those in which some page speaks against the claim."""
        own = (rivalry for rivalry in self.rivalries if name in rivalry.claims)
        return [rivalry for rivalry in own if self._side(rivalry.other_than(name), name)]

    def _side(self, name: str, opponent: str) -> list[Evidence]:
        """What supports a claim, and any other quote that contradicts its opponent by saying it."""
        support = self._support.get(name, [])
        supporters = {item.source for item in support}
        others = [
            ruling
            for ruling in self._dossier.rulings
            if (ruling.claim, ruling.rival) == (opponent, name) and ruling.source not in supporters
        ]
        return support + (self.voices.evidence(others) if others else [])

    def _is_live(self, rivalry: Rivalry) -> bool:
        """Each side needs evidence, except that a user's claim can be contradicted without having any."""
        first, second = rivalry.claims
        sides = {first: self._side(first, second), second: self._side(second, first)}
        is_heard = all(side or self._statements[name].raised_by == "user" for name, side in sides.items())
        return rivalry.verdict != "different" and is_heard and any(sides.values())

    def _checked(self, rivalry: Rivalry) -> Rivalry:
        """The model's verdict, or a plain conflict where the sources' dates or standing do not allow it."""
        if rivalry.stands is None:
            return rivalry
        loser = rivalry.other_than(rivalry.stands)
        ours, theirs = self._support.get(rivalry.stands, []), self._side(loser, rivalry.stands)
        if rivalry.verdict == "superseded":
            is_allowed = self._may_supersede(ours, theirs)
        else:
            is_allowed = self._may_outweigh(rivalry.stands, ours, theirs)
        return rivalry if is_allowed else Rivalry(claims=rivalry.claims, subject=rivalry.subject)

    def _may_supersede(self, ours: Sequence[Evidence], theirs: Sequence[Evidence]) -> bool:
        """Not on user-written pages alone, and not if all its pages are clearly the older ones."""
        pages = [self.sources[item.source] for item in ours if not self.sources[item.source].user_written]
        their_dates = [self.sources[item.source].published for item in theirs]
        is_older = bool(theirs) and all(
            is_newer(date, page.published) for page in pages for date in their_dates
        )
        return bool(pages) and not is_older

    def _may_outweigh(self, name: str, ours: Sequence[Evidence], theirs: Sequence[Evidence]) -> bool:
        """One publisher of unknown standing, against the primary source or a crowd."""
        primary, voices = self._statements[name].primary, self.voices
        own_page = voices.party(voices.home(primary)) if primary else None
        backers = {voices.party(voices.of_page(item.source)) for item in ours}
        dissenters = {voices.party(voices.of_page(item.source)) for item in theirs}
        pages = [self.sources[item.source] for item in theirs]
        if len(dissenters) > 1 or own_page in dissenters or any(page.tier == "trusted" for page in pages):
            return False
        if all(page.user_written for page in pages):
            return any(not self.sources[item.source].user_written for item in ours)
        return own_page in backers or len(backers) >= LANDSLIDE


def _support_by_claim(dossier: Dossier) -> dict[str, list[Ruling]]:
    """The supporting rulings. The notes on a page that was not cross-checked stand in, as not judged."""
    support: dict[str, dict[str, Ruling]] = defaultdict(dict)
    for ruling in dossier.rulings:
        if ruling.is_support:
            support[ruling.claim].setdefault(ruling.source, ruling)
    for ruling in unjudged_rulings(dossier):
        support[ruling.claim].setdefault(ruling.source, ruling)
    return {name: list(rulings.values()) for name, rulings in support.items()}


def _disputes(rivalries: Sequence[Rivalry], claims: Sequence[Claim]) -> list[Dispute]:
    """The open conflicts; then each claim that stands, with all that gave way to it or to those."""
    order = {claim.id: position for position, claim in enumerate(claims)}
    beaten: dict[str, list[Rivalry]] = defaultdict(list)
    for rivalry in rivalries:
        if rivalry.stands:
            beaten[rivalry.stands].append(rivalry)
    losers = {rivalry.other_than(name) for name, won in beaten.items() for rivalry in won}
    settled = []
    for name in sorted(beaten.keys() - losers, key=order.__getitem__):
        is_newer_account = any(rivalry.verdict == "superseded" for rivalry in beaten[name])
        resolution: Literal["superseded", "outweighed"] = "superseded" if is_newer_account else "outweighed"
        settled.append(Dispute(claims=_with_those_beaten(name, beaten), resolution=resolution))
    groups, members = Groups(), set[str]()
    for rivalry in rivalries:
        if not any(set(rivalry.claims) <= set(dispute.claims) for dispute in settled):
            groups.join(*rivalry.claims)
            members.update(rivalry.claims)
    conflicts: dict[object, list[str]] = defaultdict(list)
    for name in sorted(members, key=order.__getitem__):
        conflicts[groups.find(name)].append(name)
    return [*(Dispute(claims=names) for names in conflicts.values()), *settled]


def _subject(dispute: Dispute, rivalries: Sequence[Rivalry], dossier: Dossier) -> str:
    """It is printed as a heading, so it may bring no fact or link of its own."""
    sides = [claim for claim in dossier.claims if claim.id in dispute.claims]
    given = (rivalry.subject for rivalry in rivalries if set(rivalry.claims) <= set(dispute.claims))
    return next((text for text in given if heading_is_safe(text, dossier.topic, sides, dossier.language)), "")


def _with_those_beaten(winner: str, beaten: Mapping[str, Sequence[Rivalry]]) -> list[str]:
    names = [winner]
    for name in names:  # the list grows as it is walked
        for rivalry in beaten.get(name, ()):
            if (loser := rivalry.other_than(name)) not in names:
                names.append(loser)
    return names
