"""What passes between the stages of a run, and what its watchers are told."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from crew.dossier.kinds import (
    ClaimKind,
    Confidence,
    SentenceKind,
)
from crew.dossier.sources import Hit, Query


class Note(BaseModel):
    """What the Reader took from one page. `quote` was cut from that page by code."""

    text: str
    source: str
    quote: str
    question: int = 0
    """The index of the sub-question that the page was read for."""
    kind: ClaimKind = "fact"
    confidence: Confidence = "medium"
    attributed_to: str | None = None
    unabridged: str | None = None
    """The whole sentence that code shortened to `text`. It stands in if the judge doubts the shorter."""
    head_start: float = 0
    """Added to its relevance, for naming what many pages put forward as the answer."""
    claim: str | None = None
    """The id of the statement that it was merged into."""


class PlannedQuery(BaseModel):
    query: Query
    question: int
    """The index of the sub-question that it is for."""


class Search(BaseModel):
    """A query that was run."""

    query: Query
    text: str
    """As a report lists it."""
    failed: bool = False


class FoundHit(BaseModel):
    """A hit, with what it was sought for."""

    hit: Hit
    query: str
    question: int


class Reading(BaseModel):
    """A source, with what it was fetched for."""

    source: str
    query: str
    question: int
    news: list[str] = []
    """For a page that an earlier run has read: the sentences that are new. Only those get notes."""


class SubQuestion(BaseModel):
    """One line of enquiry and the work done on it, stored as `notes/N.md`."""

    text: str
    queries: list[str] = []
    hits: list[Hit] = []
    notes: list[Note] = []


class Estimate(BaseModel):
    """What a run will roughly use, if it reads all the pages that its depth allows."""

    pages: int
    llm_calls: int
    tokens: int
    cost_usd: float | None
    """None when a model's price is unknown."""


class Plan(BaseModel):
    """What the Planner proposes, before anything is searched."""

    questions: list[str]
    estimate: Estimate


class Progress(BaseModel):
    """The state of a run, sent whenever something happens."""

    message: str = ""
    """What just happened; empty when only the figures moved."""
    is_notice: bool = False
    round: int = 0
    agent: str = ""
    pages: int = 0
    verified: int = 0
    unverified: int = 0
    disputed: int = 0
    tokens: int = 0


class Statement(BaseModel):
    """A claim before its verdict."""

    id: str
    text: str
    raised_by: Literal["reader", "user", "dispute"]
    kind: ClaimKind = "fact"
    attributed_to: str | None = None
    question: int = 0
    cited: list[str] | None = None
    """In an audit, the sources that are cited for it."""
    is_traced: bool = False
    """Whether the Fact-Checker has filled in the fields below."""
    primary: str = ""
    """The body that measured, decided or did what the claim states."""
    is_known_only_to_primary: bool = False
    is_self_praise: bool = False
    changes: bool | None = None
    """Whether it goes out of date."""


UNNAMED = "unnamed"
"""The credit of a passage that relays someone whom its page does not name."""


class Ruling(BaseModel):
    """Where one page stands on one statement."""

    claim: str
    source: str
    stance: Literal["supports", "contradicts"]
    quote: str
    credit: str = ""
    """Whose information it is. Empty for the page's own."""
    standing: Literal["ruled", "doubted", "upheld", "overruled", "unjudged"] = "ruled"
    """Support that code has `doubted` gets a second look. It is `unjudged` if that could not be had."""
    instead: str = ""
    """What a contradicting page says."""
    rival: str | None = None
    """The id of the statement that says that."""

    @property
    def is_support(self) -> bool:
        return self.stance == "supports" and self.standing != "overruled"


class NearMiss(BaseModel):
    """A page that is cited for a statement, and states only a part of it."""

    claim: str
    source: str
    quote: str
    lacks: str = ""


class PageCheck(BaseModel):
    """That a page has been cross-checked."""

    source: str
    statements_seen: int = 0
    """How many statements there were then."""
    behind: str = ""
    """Who owns, paid for or wrote it."""
    is_judged: bool = True
    lost: list[str] = []
    """The claims whose quotes an earlier version of the page had."""


class Voice(BaseModel):
    """Pages and credited names that the Fact-Checker found to be one."""

    name: str
    sources: list[str] = []
    credits: list[str] = []
    part_of: str = ""
    """A government. Its agencies keep their own names, and count as one."""


class Rivalry(BaseModel):
    """Two statements that a page sets against each other."""

    claims: tuple[str, str]
    verdict: Literal["conflict", "different", "superseded", "outlier"] = "conflict"
    stands: str | None = None
    """The one that supersedes the other, or beside which the other is an outlier."""
    subject: str = ""
    """A few words on what they differ about."""

    def other_than(self, claim: str) -> str:
        return self.claims[1] if claim == self.claims[0] else self.claims[0]


@dataclass(frozen=True)
class Draft:
    """A sentence as the Writer gave it, not yet audited."""

    text: str
    claims: tuple[str, ...]
    kind: SentenceKind = "finding"
    formulas: tuple[str, ...] = ()
    """How an analysis worked out the figures that its claims don't state."""
    place: str = ""
    """The row and column of a table's cell, which are part of what it says."""


class DraftRow(BaseModel):
    label: str
    cells: list[Draft | None]


class DraftBlock(BaseModel):
    kind: Literal["paragraph", "list", "table"]
    sentences: list[Draft] = []
    columns: list[str] = []
    rows: list[DraftRow] = []
    show_as: Literal["table", "timeline", "chart"] = "table"

    def all_sentences(self) -> list[Draft]:
        return self.sentences + [cell for row in self.rows for cell in row.cells if cell]


class DraftSection(BaseModel):
    title: str
    claims: list[str]
    blocks: list[DraftBlock] = []
    """Empty where no model wrote the section: it then lists its claims."""
    level: int = 1
    aim: str = ""
    """What the outline wants of it."""

    def all_sentences(self) -> list[Draft]:
        return [draft for block in self.blocks for draft in block.all_sentences()]


class Advice(BaseModel):
    """The reply to a task of the user's own. Later agents are shown it, and it is never evidence."""

    task: str
    agent: str
    after: str
    text: str


class Checkpoint(BaseModel):
    """How far a run had come when its dossier was saved."""

    stages: list[str] = []
    """Those that are finished."""
    steps: list[str] = []
    """The journal's keys that those stages used."""
    events: list[dict[str, Any]] = []
    """Their lines of trace.jsonl that belong to no step."""
    seconds: float = 0


class Scope(BaseModel):
    """The options that say where a run looked. Its follow-ups inherit them."""

    search: list[str] = []
    sources: list[str] = []
    depth: str | None = None
    domain: str | None = None
