"""Making one claim of the notes that state one fact, in any wording or language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from crew.dossier import Dossier, Note, Ruling, Statement
from crew.llm.prompts import fence, fit
from crew.llm.replies import Items, Line, Reply
from crew.llm.team import Team
from crew.runtime.threads import in_batches
from crew.sources.retrieval import in_turns
from crew.text.bm25 import Index
from crew.text.languages import written_in
from crew.text.links import has_link
from crew.text.words import overlap, terms, words

_NOTES_PER_PROMPT = 150
_CLAIM_TOKENS = 8000  # of the claims already known, the most alike first
_LEAST_CLAIM_TOKENS = 2000
_CLAIM_TOKENS_PER_NOTE = 60
_ID = re.compile(r"\W*(C\d+)\W*", re.IGNORECASE)


class _Group(BaseModel):
    notes: Items[int]
    claim: Line = ""
    split: Items[Line] = []


class _Groups(Reply):
    groups: Items[_Group]


@dataclass(frozen=True)
class _Merger:
    """Notes, by their position, that state a known claim or a new one."""

    positions: list[int]
    known: Statement | None
    text: str
    split: Sequence[str] = ()
    """The part of the known claim that the notes state, and the rest of it."""


def merge_notes(team: Team, dossier: Dossier) -> None:
    for statement, notes in _merge(team, dossier, [note for note in dossier.notes if not note.claim]):
        if statement.raised_by == "user":
            continue
        statement.raised_by = "reader"
        for note in notes:
            if note.kind == "opinion":  # an opinion does not become a fact by being repeated as one
                statement.kind = "opinion"
                statement.attributed_to = statement.attributed_to or note.attributed_to


def merge_rivals(team: Team, dossier: Dossier) -> None:
    """Make a claim of what each contradicting page says instead, or find the claim that says it already."""
    statements = dossier.statements_by_id()
    against = [ruling for ruling in dossier.rulings if ruling.stance == "contradicts" and not ruling.rival]
    notes = [
        Note(text=r.instead, source=r.source, quote=r.quote, question=statements[r.claim].question)
        for r in against
    ]
    _merge(team, dossier, notes)
    statements = dossier.statements_by_id()
    ruled = {(ruling.claim, ruling.source) for ruling in dossier.rulings}
    for ruling, note in zip(against, notes, strict=True):
        if note.claim is None or note.claim == ruling.claim:  # a contradiction cannot be merged away
            rival = _add(dossier, note.text, note)
            note.claim, statements[rival.id] = rival.id, rival
        ruling.rival = note.claim
        if (ruling.rival, ruling.source) not in ruled:
            ruled.add((ruling.rival, ruling.source))
            support = Ruling(claim=ruling.rival, source=ruling.source, stance="supports", quote=ruling.quote)
            support.credit = ruling.credit
            if statements[ruling.rival].text != " ".join(ruling.quote.split()):
                support.standing = "doubted"
            dossier.rulings.append(support)


def _merge(team: Team, dossier: Dossier, notes: Sequence[Note]) -> list[tuple[Statement, list[Note]]]:
    """Give each note its claim. The batches go one after another, so that each sees the claims so far."""
    merged = []
    for batch in in_batches(notes, _NOTES_PER_PROMPT):
        for part, reply in _ask(team, dossier, batch):
            for merger in _mergers(dossier, part, reply):
                group = [part[position] for position in merger.positions]
                if merger.known and len(merger.split) == 2:
                    _split(dossier, merger.known, *merger.split)
                statement = (
                    merger.known or _with_text(dossier, merger.text) or _add(dossier, merger.text, group[0])
                )
                for note in group:
                    note.claim = statement.id
                merged.append((statement, group))
    return merged


def _ask(team: Team, dossier: Dossier, notes: list[Note]) -> list[tuple[list[Note], _Groups | None]]:
    if len(notes) == 1 and not dossier.statements:
        return [(notes, None)]
    room, index = team.room("merge"), Index(statement.text for statement in dossier.statements)
    tokens = min(_CLAIM_TOKENS, _LEAST_CLAIM_TOKENS + _CLAIM_TOKENS_PER_NOTE * len(notes), room // 2)

    def values(part: list[Note]) -> dict[str, object]:
        alike = in_turns(index.best(terms(note.text), 8) for note in part)
        order = dict.fromkeys([*alike, *range(len(dossier.statements))])
        lines = (f"{dossier.statements[n].id} {dossier.statements[n].text}" for n in order)
        # Fewer notes get fewer claims, so that halving a prompt that is too long or refused shortens both.
        known = fit(lines, tokens * len(part) // len(notes))
        listed = (f"[{number}] {_note_line(dossier, note)}" for number, note in enumerate(part, 1))
        return {"notes": fence(listed), "claims": fence(known)}

    return team.ask_in_parts("merge", _Groups, notes, values, room, shared=["claims"])


def _note_line(dossier: Dossier, note: Note) -> str:
    holder = f"opinion of {note.attributed_to}" if note.kind == "opinion" else ""
    facets = [note.source, dossier.source(note.source).published, note.confidence, holder]
    return f"({', '.join(filter(None, facets))}) {note.text}"


def _mergers(dossier: Dossier, notes: Sequence[Note], reply: _Groups | None) -> list[_Merger]:
    """The model's groups, and one for each note that it left out, in the order of the notes."""
    statements, left = dossier.statements_by_id(), set(range(len(notes)))
    mergers = []
    for group in reply.groups if reply else []:
        positions = sorted(left.intersection(number - 1 for number in group.notes))
        if not positions:
            continue
        left.difference_update(positions)
        first, named = notes[positions[0]], _ID.fullmatch(group.claim)
        is_usable = not named and _may_stand_for(group.claim, [notes[position] for position in positions])
        known = statements.get(named[1].upper()) if named else None
        mergers.append(_Merger(positions, known, group.claim if is_usable else first.text, group.split))
    mergers += [_Merger([position], None, notes[position].text) for position in left]
    return sorted(mergers, key=lambda merger: merger.positions[0])


def _may_stand_for(text: str, notes: Sequence[Note]) -> bool:
    """Notes under a text that has nothing to do with them would be lost when their pages are checked."""
    is_related = any(overlap(text, note.text) or written_in(text) != written_in(note.text) for note in notes)
    return bool(words(text) and is_related and not has_link(text))


def _split(dossier: Dossier, known: Statement, shared: str, rest: str) -> None:
    """Pages that share a claim's main fact corroborate it only once its details are a claim of their own.

    A user's claim keeps its words, and so does one that a page has been ruled on.
    """
    notes = [note for note in dossier.notes if note.claim == known.id]
    is_ruled = any(ruling.claim == known.id for ruling in dossier.rulings)
    is_usable = all(words(text) and not has_link(text) for text in (shared, rest))
    if known.raised_by == "user" or is_ruled or not notes or not is_usable:
        return
    known.text = shared
    if _with_text(dossier, rest) is None:
        detail = _add(dossier, rest, notes[0])
        detail.raised_by, detail.kind, detail.attributed_to = "reader", known.kind, known.attributed_to
        note = notes[0].model_copy(update={"text": rest, "claim": detail.id})
        dossier.questions[note.question].notes.append(note)


def _with_text(dossier: Dossier, text: str) -> Statement | None:
    return next((statement for statement in dossier.statements if statement.text == text), None)


def _add(dossier: Dossier, text: str, note: Note) -> Statement:
    dossier.statements.append(
        Statement(id=dossier.next_claim_id(), text=text, raised_by="dispute", question=note.question)
    )
    return dossier.statements[-1]
