"""All that a run knows, which is stored as `dossier.json`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, Field, field_serializer, model_validator

from crew.dossier.claims import Claim, Dispute, Origin
from crew.dossier.kinds import (
    RunKind,
    Stance,
)
from crew.dossier.report import (
    AuditedSentence,
    Change,
    CitedLink,
    GivenReport,
    Notice,
    Section,
    Sentence,
)
from crew.dossier.sources import Document, Source
from crew.dossier.work import (
    Advice,
    Checkpoint,
    DraftSection,
    NearMiss,
    Note,
    PageCheck,
    PlannedQuery,
    Reading,
    Rivalry,
    Ruling,
    Scope,
    Search,
    Statement,
    SubQuestion,
    Voice,
)


class Dossier(BaseModel):
    """All that a run knows. Each stage adds to it, and it is saved after each. Texts are in `pages/`."""

    format: int = 1
    kind: RunKind = "research"
    """Which flow fills it."""
    topic: str
    language: str = "en"
    style: str = "report"
    date: str = ""
    checkpoint: Checkpoint = Field(default_factory=Checkpoint)
    notices: list[Notice] = []
    advice: list[Advice] = []

    # Planning and searching
    questions: list[SubQuestion] = []
    plans: list[list[PlannedQuery]] = []
    """One for each round."""
    outline: list[str] = []
    """The parts that the Planner expects the report to have."""
    declined: list[str] = []
    """The sub-questions that the user took out of the plan."""
    missing: list[str] = []
    """What the Planner, and then the Writer, last said was unanswered."""
    gaps_were_checked: bool = False
    """Whether `missing` has been held against all the claims."""
    searches: list[Search] = []
    tried: list[str] = []
    """The addresses that were fetched, readable or not."""
    sources: list[Source] = []
    named: list[str] = []
    """The ids of the sources whose addresses the user gave."""
    free_pages: int = 0
    """How many sources came on top of the depth's pages: the named ones, and an earlier run's."""
    unread: list[Reading] = []
    """The sources that are waiting for the Reader."""
    readings: list[Reading] = []
    """The sources that have been passed on to the Fact-Checker."""

    # Checking
    statements: list[Statement] = []
    checked: list[str] = []
    """In a check, the id of each of the user's claims in the order given."""
    page_checks: list[PageCheck] = []
    rulings: list[Ruling] = []
    voices: list[Voice] | None = None
    """None until they have been grouped."""
    rivalries: list[Rivalry] = []
    weighed_at: list[int] = []
    """How many sources there were at each check by word matching, which can be replayed from this."""
    pair_stances: dict[str, Stance] = {}
    """What the judge said in those checks, by the digest of a claim and a passage."""
    quotes_by_round: list[int] = []
    """How much evidence there was after each round."""
    claims: list[Claim] = []
    origins: list[Origin] = []
    disputes: list[Dispute] = []

    # Auditing someone else's report
    given: GivenReport = Field(default_factory=GivenReport)
    cited_only: bool = False
    links: list[CitedLink] = []
    near_misses: list[NearMiss] = []
    sought: list[str] = []
    """The claims for which a second source and dissent were sought."""
    audit: list[AuditedSentence] = []

    # Following up an earlier run
    scope: Scope | None = None
    parent: str | None = None
    inherited: Dossier | None = None
    """The claims of the parent, with their rulings. Its sources have no texts."""
    thread: list[str] = []
    """The first run's topic and conclusion, then each question since and its answer."""
    no_search: bool = False
    answering: list[str] = []
    """The claims that bear on the question."""
    earlier_sources: list[Source] = []
    versions: dict[str, str] = {}
    """For each page that has changed, the id of its earlier text."""
    changes: list[Change] = []

    # Writing
    title: str = ""
    drafts: list[DraftSection] = []
    summary: list[Sentence] = []
    sections: list[Section] = []

    @property
    def notes(self) -> list[Note]:
        """In the order of their pages."""
        order = {source.id: position for position, source in enumerate(self.sources)}
        notes = [note for question in self.questions for note in question.notes]
        return sorted(notes, key=lambda note: order[note.source])

    @property
    def subject(self) -> str:
        """What words are matched against. A brief has too many beside the point, so its title is taken."""
        return self.title or self.topic

    @property
    def earlier(self) -> Dossier:
        assert self.inherited, "only a follow-up asks"
        return self.inherited

    @property
    def stored_sources(self) -> list[Source]:
        """All that have a text in `pages/`."""
        return self.sources + self.earlier_sources

    @property
    def pages_used(self) -> int:
        return len(self.sources) - self.free_pages

    @property
    def queries(self) -> list[str]:
        return list(dict.fromkeys(search.text for search in self.searches))

    def source(self, source_id: str) -> Source:
        return next(source for source in self.sources if source.id == source_id)

    def add_source(self, document: Document) -> Source:
        number = _next_number(source.id for source in self.stored_sources)
        self.sources.append(Source.of(f"S{number}", document))
        return self.sources[-1]

    def next_claim_id(self) -> str:
        statements = self.statements + (self.inherited.statements if self.inherited else [])
        return f"C{_next_number(statement.id for statement in statements)}"

    def question_index(self, text: str) -> int:
        """The index of this sub-question, which is added if it is new."""
        for index, question in enumerate(self.questions):
            if _letters(question.text) == _letters(text):
                return index
        self.questions.append(SubQuestion(text=text))
        return len(self.questions) - 1

    def statements_by_id(self) -> dict[str, Statement]:
        return {statement.id: statement for statement in self.statements}

    def claims_by_id(self) -> dict[str, Claim]:
        return {claim.id: claim for claim in self.claims}

    @model_validator(mode="after")
    def _fill_kind(self) -> Dossier:
        """Older dossiers and reports tell a check by its style."""
        if "kind" not in self.model_fields_set and self.style == "check":
            self.kind = "check"
        return self

    @field_serializer("claims")
    def _with_the_fields_that_reports_omit(self, claims: list[Claim]) -> list[dict[str, Any]]:
        omitted = [name for name, field in Claim.model_fields.items() if field.exclude]
        return [claim.model_dump() | {name: getattr(claim, name) for name in omitted} for claim in claims]


def _next_number(ids: Iterable[str]) -> int:
    return 1 + max((int(name[1:]) for name in ids), default=0)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
