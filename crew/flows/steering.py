"""The user's say in a run: pages to read first, and the last word on the plan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from crew.agents.roles import Planner
from crew.dossier import Dossier, Reading
from crew.flows.stages import Stages
from crew.sources.retrieval import Retrieval

Approval = Callable[[list[str]], list[str]]
"""Takes the Planner's sub-questions, and gives those to research. It raises if the user declines."""


@dataclass(frozen=True)
class Steering:
    retrieval: Retrieval
    urls: Sequence[str]
    approval: Approval | None = None

    def fetch_named_pages(self, stages: Stages) -> None:
        if self.urls:
            stages.run("named pages", lambda dossier: self.retrieval.fetch_named(dossier, self.urls))

    def submit_plan(self, stages: Stages, planner: Planner) -> None:
        if (approval := self.approval) and not stages.dossier.searches:
            stages.run("approval", lambda dossier: _follow(dossier, approval, planner))


def named_readings(dossier: Dossier) -> list[Reading]:
    """The named pages that the Reader has not had yet."""
    had = {reading.source for reading in [*dossier.readings, *dossier.unread]}
    texts = [question.text for question in dossier.questions]
    question = texts.index(dossier.subject) if dossier.subject in texts else 0
    return [
        Reading(source=name, query=texts[question], question=question)
        for name in dossier.named
        if name not in had
    ]


def _follow(dossier: Dossier, approval: Approval, planner: Planner) -> None:
    """A sub-question that the user left alone keeps its queries."""
    proposed = [question.text for question in dossier.questions]
    chosen = approval(list(proposed))
    if chosen == proposed:
        return
    dossier.questions = []
    for text in chosen:
        dossier.question_index(text)
    chosen = [question.text for question in dossier.questions]
    dossier.outline = chosen
    dossier.declined = [text for text in proposed if text not in chosen and text != dossier.subject]
    kept = [
        planned.model_copy(update={"question": chosen.index(proposed[planned.question])})
        for planned in dossier.plans[0]
        if proposed[planned.question] in chosen
    ]
    added = [index for index, text in enumerate(chosen) if text not in proposed]
    dossier.plans[0] = kept + (planner.queries_for(dossier, added) if added else [])
