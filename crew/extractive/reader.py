"""The Reader without a capable model: a page's best sentences, and a small model's notes."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import BaseModel, Field

from crew.dossier import Dossier, Note, Reading, Rerank, Source
from crew.extractive.answers import Guesses, guess
from crew.extractive.comparisons import comparison_in, speaks_of
from crew.extractive.echoes import LatestEchoes
from crew.extractive.notes import extract_notes
from crew.extractive.prose import is_statement
from crew.extractive.relevance import bears_on, echo_weight
from crew.llm.prompts import clip, fence
from crew.llm.replies import NUMBER, TEXT, Items, Line, Reply, shape, some
from crew.llm.team import Team
from crew.text.sentences import best_sentences
from crew.text.words import language_of, overlap, terms

_PAGE_TOKENS = 220
_CELL_CANDIDATES = 4


class _Note(BaseModel):
    claim: Line = Field(min_length=1, max_length=500)
    sentences: Items[int]


class _Notes(Reply):
    grammar: ClassVar[dict[str, Any]] = shape(notes=some(shape(sentences=some(NUMBER, 1), claim=TEXT), 2))
    notes: Items[_Note]


class ExtractiveReader:
    def __init__(self, team: Team, notes_per_page: int, rerank: Rerank | None) -> None:
        self._team, self._limit, self._rerank = team, notes_per_page, rerank
        self._guesses: dict[tuple[str, int], Guesses] = {}
        self._echoes_on = LatestEchoes()

    def read(self, dossier: Dossier) -> None:
        self._team.begin("read")
        for reading in dossier.unread:
            announce(self._team, dossier.source(reading.source))
            dossier.questions[reading.question].notes += self.notes_on(dossier, reading)
        self._fill_cells(dossier)
        dossier.readings, dossier.unread = dossier.readings + dossier.unread, []

    def guesses(self, question: str, sources: Sequence[Source]) -> Guesses:
        """The answers that the pages put forward. Notes and claims both use them, so they are kept."""
        key = (question, len(sources))
        if key not in self._guesses:
            self._guesses[key] = guess(question, sources, self._rerank)
        return self._guesses[key]

    def notes_on(self, dossier: Dossier, reading: Reading) -> list[Note]:
        source, question = dossier.source(reading.source), dossier.questions[reading.question].text
        # The query is in the sources' language, which the question need not be.
        focus = question if language_of(question) == language_of(source.text[:3000]) else reading.query
        answers = self.guesses(question, dossier.sources).values
        is_open_topic = question == dossier.subject and echo_weight(focus)
        echoes = self._echoes_on(question, dossier.sources) if is_open_topic else None
        notes = extract_notes(source, focus, self._limit, self._rerank, answers, reading.news, echoes)
        if notes and self._team.is_small("read"):  # shown a page without the answer, it would invent one
            for note in self._ask(source, question, focus):
                if keeps_to_the_page(note, source) and bears_on(focus, note.text, source.title, self._rerank):
                    notes.append(note)
        return [note.model_copy(update={"question": reading.question}) for note in notes]

    def _ask(self, source: Source, question: str, focus: str) -> list[Note]:
        tokens = min(_PAGE_TOKENS, self._team.room("read") * 2 // 3)
        shown = [sentence.text for sentence in best_sentences(source, focus, tokens, self._rerank)]
        if not shown:
            return []
        facets = [clip(source.title, 40), clip(source.publisher, 15), source.published]
        lines = [f"[{number}] {' '.join(text.split())}" for number, text in enumerate(shown, 1)]
        page = fence([" | ".join(filter(None, facets)), *lines])
        reply = self._team.ask("read", _Notes, question=clip(question, 150), page=page, max_notes=self._limit)
        return [
            Note(text=note.claim, source=source.id, quote=_quote(note, shown), confidence="low")
            for note in (reply.notes[: self._limit] if reply else [])
        ]

    def _fill_cells(self, dossier: Dossier) -> None:
        """In a comparison, a page is fetched for one cell of the table, but often fills others."""
        asked = comparison_in(dossier.topic) if dossier.style == "comparison" else None
        for option, criterion in asked.cells() if asked else []:
            question = f"{option} {criterion}"
            index = dossier.question_index(question)
            taken = dossier.questions[index].notes
            for source in (dossier.source(reading.source) for reading in dossier.unread):
                if any(note.source == source.id for note in taken):
                    continue
                for note in extract_notes(source, question, _CELL_CANDIDATES, None):
                    if speaks_of(note.text, criterion) and bears_on(
                        question, note.text, source.title, self._rerank
                    ):
                        taken.append(note.model_copy(update={"question": index}))
                        break


def announce(team: Team, source: Source) -> None:
    team.record.raise_if_stopped()
    team.record.say(f"Reading: {clip(source.title or source.url, 25)} ({source.publisher})")


def keeps_to_the_page(note: Note, source: Source) -> bool:
    """A small model copies headlines, and changes a fact by changing one word, which a judge may not see."""
    own_words = f"{source.title}\n{source.publisher}\n{note.quote}"
    return is_statement(note.text) and overlap(note.text, own_words) == 1


def _quote(note: _Note, shown: Sequence[str]) -> str:
    """The sentence with most of the note's words: a small model copies words far better than numbers."""
    words = set(terms(note.claim))
    named = [shown[number - 1] for number in note.sentences if 1 <= number <= len(shown)]
    return max([*named, *shown], key=lambda text: len(words.intersection(terms(text))))
