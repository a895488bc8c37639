"""The Reader: notes from each whole page. It points at sentences, and code cuts the quote."""

import math
from typing import Annotated

from pydantic import BaseModel, Field

from crew.agents.pages import NumberedPage
from crew.dossier import Confidence, Dossier, Note, Reading, Source
from crew.evidence.doubts import Refusals
from crew.evidence.notes import drop_notes
from crew.extractive.reader import ExtractiveReader, announce
from crew.llm.prompts import clip, fence
from crew.llm.replies import Items, Line, Reply, Word
from crew.llm.team import Team
from crew.runtime.threads import in_parallel
from crew.settings.schema import Depth
from crew.text.links import has_link
from crew.text.publishers import speaker_of
from crew.text.words import overlap, terms

_CLAIM_CHARACTERS = 600


class _Note(BaseModel):
    claim: Line = Field(min_length=1, max_length=_CLAIM_CHARACTERS)
    sentences: Items[int]
    confidence: Annotated[Confidence, Word] = "low"
    question: int | str | None = None
    kind: Annotated[str, Word] = "fact"
    holder: Line | None = None


class _Notes(Reply):
    notes: Items[_Note]


class ModelReader:
    def __init__(self, team: Team, depth: Depth, fallback: ExtractiveReader) -> None:
        self._team, self._depth, self._fallback = team, depth, fallback

    def read(self, dossier: Dossier) -> None:
        """The pages are read side by side, and their notes are filed in the pages' order."""
        self._team.begin("read")
        workers = self._team.config.settings.concurrency

        def read_and_check(reading: Reading) -> tuple[list[Note], list[Note]]:
            source = dossier.source(reading.source)
            notes, refusals = self._read(dossier, reading), Refusals(source)
            terms(source.text)  # its stems are kept, so the cross-check need not wait for them
            return notes, [note for note in notes if not note.quote or refusals.of(note.text)]

        refused = []
        for notes, unfounded in in_parallel(read_and_check, dossier.unread, workers):
            refused += unfounded
            for note in notes:
                dossier.questions[note.question].notes.append(note)
        drop_notes(dossier, refused, self._team.record.notice, self._team.record.trace)
        dossier.readings, dossier.unread = dossier.readings + dossier.unread, []

    def _read(self, dossier: Dossier, reading: Reading) -> list[Note]:
        team, source = self._team, dossier.source(reading.source)
        announce(team, source)
        page = NumberedPage(source)
        texts = [question.text for question in dossier.questions]
        questions = fence(f"{number}. {clip(text, 80)}" for number, text in enumerate(texts, 1))
        shown = page.within(self._depth.page_tokens, " ".join([reading.query, *texts]), reading.news)
        if reading.news:
            numbers = sorted({number for text in reading.news for number in page.numbers_of(text)})
            questions += "\n" + team.phrase("new_sentences", numbers=", ".join(map(str, numbers)))

        def most_notes(part: list[int]) -> int:
            return math.ceil(self._depth.notes_per_page * len(part) / len(shown))

        def values(part: list[int]) -> dict[str, object]:
            return {"question": questions, "page": page.fenced(part), "max_notes": most_notes(part)}

        refused: list[int] = []
        replies = team.ask_in_parts(
            "read", _Notes, shown, values, team.room("read"), splits_refused=False, on_refusal=refused.extend
        )
        if refused:  # notes taken by code would carry the refused text into every later prompt
            what = "it" if len(refused) == len(shown) else "a part of it"
            text = f"The model refused to read {source.mention}, so {what} was left out."
            team.record.notice("refused", text)
        elif replies and not any(reply for _, reply in replies):
            return self._fallback.notes_on(dossier, reading)
        notes = []
        for part, reply in replies:
            for item in reply.notes[: most_notes(part)] if reply else []:
                notes.append(_note(item, page, _question(item, reading, len(texts))))
        return notes[: self._depth.notes_per_page]


def _question(item: _Note, reading: Reading, count: int) -> int:
    number = str(item.question)
    return int(number) - 1 if number.isdecimal() and 1 <= int(number) <= count else reading.question


def _note(item: _Note, page: NumberedPage, question: int) -> Note:
    is_opinion = item.kind == "opinion"
    return Note(
        text=item.claim,
        source=page.source.id,
        quote=page.quote(item.sentences),
        question=question,
        kind="opinion" if is_opinion else "fact",
        confidence=item.confidence,
        attributed_to=_holder(item.holder, page.source) if is_opinion else None,
    )


def _holder(name: str | None, source: Source) -> str:
    """A name that the page does not have is the Reader's invention."""
    page = " ".join([source.title, source.publisher, *source.authors, source.text])
    is_named = name and (name.casefold() in page.casefold() or overlap(name, page) == 1)
    return name if name and is_named and not has_link(name) else speaker_of(source.publisher, source.title)
