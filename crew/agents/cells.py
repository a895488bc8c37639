"""Research for a comparison where no capable model plans or reads: code asks about each cell of the table."""

from collections.abc import Sequence

from crew.agents.desk import Desk
from crew.dossier import Source
from crew.extractive.comparisons import Comparison, comparison_in, speaks_of
from crew.extractive.notes import extract_notes
from crew.extractive.relevance import bears_on

_CANDIDATES = 4


def cell_questions(desk: Desk) -> list[str]:
    """As many as the depth allows. Empty in any other style, or if the topic names no options."""
    if not (asked := _asked(desk)):
        return []
    questions = [f"{option} {criterion}" for option, criterion in asked.cells()] or list(asked.options)
    return questions[: desk.depth.rounds * desk.depth.queries]


def read_for_cells(desk: Desk, sources: Sequence[Source]) -> None:
    """A page is fetched for one cell, but often fills others."""
    asked = None if desk.team.is_capable("read") else _asked(desk)
    for option, criterion in asked.cells() if asked else []:
        question = f"{option} {criterion}"
        index = desk.question_index(question)
        taken = desk.questions[index].notes
        for source in sources:
            if all(note.source != source.id for note in taken):
                found = extract_notes(source, question, _CANDIDATES, None)
                apt = [
                    n.model_copy(update={"question": index}) for n in found if speaks_of(n.text, criterion)
                ]
                apt = [note for note in apt if bears_on(question, note.text, source.title, desk.rerank)]
                taken += filter(desk.ledger.add_note, apt[:1])


def _asked(desk: Desk) -> Comparison | None:
    return comparison_in(desk.topic) if desk.team.style == "comparison" else None
