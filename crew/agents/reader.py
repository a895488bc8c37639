"""The Reader: notes from each page. It points at sentences, and code cuts the quote."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, Field

from crew.agents.cells import read_for_cells
from crew.agents.desk import Desk
from crew.agents.fieldwork import Lead
from crew.dossier import Confidence, Note, Source
from crew.extractive.answers import guess
from crew.extractive.notes import extract_notes, is_statement
from crew.extractive.relevance import bears_on
from crew.llm.prompts import clip, fence
from crew.llm.replies import NUMBER, TEXT, Items, Line, Reply, Word, shape, some
from crew.runtime.threads import in_parallel
from crew.text.sentences import Passage, best_sentences, cut_quote
from crew.text.words import language_of, overlap, terms

_SMALL_PAGE_TOKENS = 220
_CLAIM_CHARACTERS = 500


class _Jotting(BaseModel):
    claim: Line = Field(min_length=1, max_length=_CLAIM_CHARACTERS)
    sentences: Items[int]
    confidence: Annotated[Confidence, Word] = "low"
    kind: Annotated[str, Word] = "fact"
    holder: Line | None = None


class _Jottings(Reply):
    grammar: ClassVar[dict[str, Any]] = shape(notes=some(shape(sentences=some(NUMBER, 1), claim=TEXT), 2))
    notes: Items[_Jotting]


def take_notes(desk: Desk, pages: Sequence[tuple[Source, Lead]]) -> None:
    """Read the pages side by side, and enter their notes in the ledger in the pages' order."""
    desk.team.begin("read")
    for source, _ in pages:
        desk.ledger.add_source(source)
    workers = desk.concurrency if desk.team.is_capable("read") else 1
    answers = {
        index: file_answers(desk, index) for index in dict.fromkeys(lead.question for _, lead in pages)
    }
    taken = in_parallel(lambda page: _read(desk, *page, answers[page[1].question]), pages, workers)
    for (source, lead), notes in zip(pages, taken, strict=True):
        filed = [note.model_copy(update={"question": lead.question}) for note in notes]
        kept = [note for note in filed if desk.ledger.add_note(note)]
        desk.questions[lead.question].notes += kept
        for note in filed:
            if note not in kept:
                desk.record.trace("note_dropped", source=source.id, claim=note.text, quote=note.quote)
        if dropped := len(filed) - len(kept):
            text = f"Dropped {dropped} of {len(filed)} notes on “{_name(source)}”: the page does not say so."
            desk.record.notice("note_dropped", text)
    read_for_cells(desk, [source for source, _ in pages])


def file_answers(desk: Desk, question: int) -> Sequence[str]:
    """With no capable Reader to write small claims, code proposes answers from all the pages read so far."""
    if desk.team.is_capable("read"):
        return []
    guesses = guess(desk.questions[question].text, desk.ledger.sources, desk.rerank)
    for answer in guesses.answers:
        desk.record.trace("answer_proposed", claim=answer.text)
        desk.ledger.add_answer(answer, question)
    return guesses.values


def _read(desk: Desk, source: Source, lead: Lead, answers: Sequence[str]) -> list[Note]:
    team, limit = desk.team, desk.depth.notes_per_page
    desk.record.raise_if_stopped()
    desk.record.say(f"Reading: {_name(source)} ({source.publisher})")
    question = desk.questions[lead.question].text
    # The query is in the sources' language, which the question need not be.
    focus = question if language_of(question) == language_of(source.text[:3000]) else lead.query
    if team.is_capable("read"):
        notes = _ask(desk, source, question, f"{focus} {lead.query}", desk.depth.page_tokens)
        return extract_notes(source, focus, limit, desk.rerank) if notes is None else notes
    extracts = extract_notes(source, focus, limit, desk.rerank, answers)
    if not extracts or not team.has_model("read"):
        return extracts  # shown a page without the answer, a small model invents one
    notes = _ask(desk, source, question, focus, _SMALL_PAGE_TOKENS) or []
    notes = [note for note in notes if keeps_to_the_page(note, source)]
    notes = [note for note in notes if bears_on(focus, note.text, source.title, desk.rerank)]
    return extracts + notes  # it may add to what code finds, but not displace it


def keeps_to_the_page(note: Note, source: Source) -> bool:
    """A small model copies headlines, and changes a fact by changing one word, which a judge may not see."""
    own_words = f"{source.title}\n{source.publisher}\n{note.quote}"
    return is_statement(note.text) and overlap(note.text, own_words) == 1


def _ask(desk: Desk, source: Source, question: str, focus: str, tokens: int) -> list[Note] | None:
    team, limit = desk.team, desk.depth.notes_per_page
    shown = best_sentences(source, focus, min(tokens, team.room("read") * 2 // 3), desk.rerank)
    if not shown:
        return []
    heading = " | ".join(filter(None, [clip(source.title, 40), clip(source.publisher, 15), source.published]))
    page = fence([heading, *(f"[{n}] {' '.join(line.text.split())}" for n, line in enumerate(shown, 1))])
    reply = team.ask("read", _Jottings, question=clip(question, 150), page=page, max_notes=limit)
    if reply is None:
        return None
    return [_note(source, shown, jotting, team.is_small("read")) for jotting in reply.notes[:limit]]


def _note(source: Source, shown: Sequence[Passage], jotting: _Jotting, small: bool) -> Note:
    chosen = [shown[number - 1] for number in sorted(set(jotting.sentences)) if 1 <= number <= len(shown)]
    if small:  # it copies words far better than numbers
        words = set(terms(jotting.claim))
        chosen = [max([*chosen, *shown], key=lambda line: len(words & set(terms(line.text))))]
    opinion = jotting.kind == "opinion"
    holder = jotting.holder if jotting.holder and jotting.holder in source.text else source.publisher
    return Note(
        text=jotting.claim,
        source=source.id,
        quote=cut_quote(source, chosen) if chosen else "",
        kind="opinion" if opinion else "fact",
        confidence=jotting.confidence,
        attributed_to=holder if opinion else None,
    )


def _name(source: Source) -> str:
    return clip(source.title or source.url, 25)
