"""Carrying claims from one run into the next.

A follow-up keeps its books as statements and rulings, as a capable model's run does. The claims of the local
judge, and those of a folder that has only report.json, are entered in those books here.
"""

from collections.abc import Callable, Collection, Iterable, Sequence

from crew.dossier import (
    Claim,
    Dossier,
    Evidence,
    Note,
    Origin,
    PageCheck,
    Rivalry,
    Ruling,
    Statement,
    SubQuestion,
    Voice,
)
from crew.evidence.rulings import unjudged_rulings
from crew.evidence.weighing import opposed, weigh

Recount = Callable[[Dossier], None]
"""Sets a dossier's claims, origins and disputes from its rulings."""


def open_books(dossier: Dossier, recount: Recount) -> None:
    """Make a finished run's dossier ready to be added to, however its claims were judged."""
    dossier.questions = dossier.questions or [SubQuestion(text=dossier.topic)]
    if dossier.page_checks:
        dossier.rulings += unjudged_rulings(dossier)
    else:
        claims, origins, disputes = dossier.claims, dossier.origins, dossier.disputes
        dossier.statements, dossier.voices = [], []
        for question in dossier.questions:
            question.notes = []
        for claim in claims:
            dossier.statements.append(statement_of(claim, claim.id))
            dossier.questions[claim.question].notes += notes_of(claim)
        enter_evidence(dossier, claims, origins, recount)
        dossier.claims, dossier.origins, dossier.disputes = claims, origins, disputes
    for statement in dossier.statements:
        statement.cited = None
        if statement.raised_by == "user":
            statement.raised_by = "reader"
    behind = {check.source: check.behind for check in dossier.page_checks}
    dossier.page_checks = [
        PageCheck(source=page.id, statements_seen=len(dossier.statements), behind=behind.get(page.id, ""))
        for page in dossier.sources
    ]


def take_claims(dossier: Dossier, names: Iterable[str]) -> None:
    """Copy these claims of the earlier run with their rulings, and with the claims that oppose them."""
    earlier = dossier.earlier
    taken = with_rivals(names, [rivalry.claims for rivalry in earlier.rivalries])
    taken -= dossier.statements_by_id().keys()
    statements = [item.model_copy(update={"question": 0}) for item in earlier.statements if item.id in taken]
    dossier.statements[:0] = statements  # among those that every page has been asked about
    for check in dossier.page_checks:
        check.statements_seen += len(statements)
    dossier.rulings += [ruling.model_copy() for ruling in earlier.rulings if ruling.claim in taken]
    dossier.rivalries += [rivalry.model_copy() for rivalry in earlier.rivalries if rivalry.claims[0] in taken]
    dossier.questions[0].notes += [
        note.model_copy(update={"question": 0}) for note in earlier.notes if note.claim in taken
    ]


def noted_before(dossier: Dossier) -> set[str]:
    """The earlier run's claims that rest on the sentences which have just been noted again."""
    return {
        ruling.claim
        for note in dossier.notes
        for ruling in dossier.earlier.rulings
        if not note.claim and _supports_at(ruling, note.source, note.quote)
    }


def with_rivals(names: Iterable[str], disputes: Sequence[Collection[str]]) -> set[str]:
    found = set(names)
    while more := {name for sides in disputes if found.intersection(sides) for name in sides} - found:
        found |= more
    return found


def enter_evidence(
    dossier: Dossier, claims: Sequence[Claim], origins: Sequence[Origin], recount: Recount
) -> None:
    """Enter claims' evidence as rulings on the statements with their ids. Code weighs the dissent."""
    by_id = {origin.id: origin for origin in origins}
    ruled = {(ruling.claim, ruling.source, ruling.stance) for ruling in dossier.rulings}

    def rule(name: str, item: Evidence, is_judged: bool, rival: str | None = None) -> None:
        origin, stance = by_id[item.origin], item.stance
        if (name, item.source, stance) not in ruled:
            ruled.add((name, item.source, stance))
            ruling = Ruling(claim=name, source=item.source, stance=stance, quote=item.quote, rival=rival)
            ruling.credit = "" if item.source in origin.sources else origin.name
            ruling.standing = "upheld" if is_judged else "unjudged"
            dossier.rulings.append(ruling)

    for claim in claims:
        for item in claim.support:
            rule(claim.id, item, claim.judged)
    pairs: dict[frozenset[str], Rivalry] = {}
    known = {frozenset(rivalry.claims) for rivalry in dossier.rivalries}
    for claim in claims:
        for item in claim.dissent:
            if not (rival := _stating(dossier, item, claim.id)):
                rival = _add_rival(dossier, item, claim.question)
                rule(rival, item.model_copy(update={"stance": "supports"}), claim.judged)
            rule(claim.id, item, claim.judged, rival)
            if (pair := frozenset((claim.id, rival))) not in known:
                pairs.setdefault(pair, Rivalry(claims=(claim.id, rival)))
    credits = {ruling.credit for ruling in dossier.rulings}
    joined = [origin for origin in origins if len(origin.sources) > 1 or origin.name in credits]
    if dossier.voices is not None:
        voices = [Voice(name=origin.name, sources=origin.sources) for origin in joined]
        dossier.voices += [voice for voice in voices if voice not in dossier.voices]
    dossier.rivalries += pairs.values()
    if pairs:
        recount(dossier)
        _weigh(dossier, pairs.values())


def statement_of(claim: Claim, name: str) -> Statement:
    return Statement(
        id=name,
        text=claim.text,
        raised_by="reader",
        kind=claim.kind,
        attributed_to=claim.attributed_to,
        question=claim.question,
        is_traced=claim.judged,
    )


def notes_of(claim: Claim) -> list[Note]:
    """Each supporting quote stands for a note."""
    return [
        Note(
            text=claim.text,
            source=item.source,
            quote=item.quote,
            question=claim.question,
            kind=claim.kind,
            attributed_to=claim.attributed_to,
            claim=claim.id,
        )
        for item in claim.support
    ]


def _stating(dossier: Dossier, dissent: Evidence, opponent: str) -> str | None:
    """The statement that a contradicting quote supports."""
    others = (ruling for ruling in dossier.rulings if ruling.claim != opponent)
    return next((r.claim for r in others if _supports_at(r, dissent.source, dissent.quote)), None)


def _supports_at(ruling: Ruling, source: str, quote: str) -> bool:
    return ruling.is_support and ruling.source == source and (ruling.quote in quote or quote in ruling.quote)


def _add_rival(dossier: Dossier, dissent: Evidence, question: int) -> str:
    name, text = dossier.next_claim_id(), " ".join(dissent.quote.split())
    dossier.statements.append(
        Statement(id=name, text=text, raised_by="dispute", question=question, is_traced=True)
    )
    return name


def _weigh(dossier: Dossier, rivalries: Iterable[Rivalry]) -> None:
    claims, sources = dossier.claims_by_id(), {source.id: source for source in dossier.sources}
    for rivalry in rivalries:
        sides = [claims[name] for name in rivalry.claims if name in claims]
        if len(sides) == 2 and not opposed(sides[0].support, sides[1].support):
            rivalry.verdict = "different"
            continue
        for side in sides:
            if (outcome := weigh(side, sources)) in ("supersedes", "outweighs"):
                rivalry.verdict = "superseded" if outcome == "supersedes" else "outlier"
                rivalry.stands = side.id
