"""The types that every part shares. `Report` and what it holds are the `report.json` contract."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

Tier = Literal["trusted", "ordinary", "blocked"]
Confidence = Literal["high", "medium", "low"]
Status = Literal["verified", "unverified", "disputed"]
Basis = Literal["corroborated", "primary", "trusted", "single", "none"]
Stance = Literal["supports", "contradicts", "neither"]
ClaimKind = Literal["fact", "opinion"]
SentenceKind = Literal["finding", "analysis"]

Notify = Callable[[str, str], None]
"""Takes a notice's code and text. May be called from any thread."""

Rerank = Callable[[str, Sequence[str]], list[float]]
"""Gives each text's relevance to a question, from 0 to 1."""


class Query(BaseModel):
    """One search."""

    model_config = ConfigDict(frozen=True)

    text: str
    avoid: tuple[str, ...] = ()
    """Publishers whose hits are unwanted, because a second source is sought."""
    kind: Literal["web", "papers", "code"] = "web"
    site: str | None = None
    """The only domain whose hits are wanted."""
    days: int | None = None
    """How many days old a hit may be."""


class Hit(BaseModel):
    """A search result. It is a lead, never evidence."""

    url: str
    title: str = ""
    snippet: str = ""
    publisher: str = ""
    tier: Tier = "ordinary"
    published: str | None = None
    backend: str = ""
    found_as: str | None = None
    """The address that the back end gave, where it is not the canonical `url`."""
    text: str | None = None
    """The whole page, where the back end delivers it with the hit."""
    authors: list[str] = []


class Document(BaseModel):
    """A text and where it comes from. Only `url` and `text` are needed."""

    url: str
    text: str
    title: str = ""
    publisher: str = ""
    tier: Tier = "ordinary"
    published: str | None = None
    """An ISO date, as exact as is known: 2024, 2024-03 or 2024-03-05."""
    accessed: str | None = None
    authors: list[str] = []


class Source(BaseModel):
    """A document that was read in this run. Its text is stored as `pages/ID.txt`."""

    id: str
    url: str
    title: str
    publisher: str
    tier: Tier
    published: str | None
    accessed: str | None
    sha256: str
    authors: list[str] = []
    user_written: bool = False
    """A forum, a social post or the like. All such pages together count as one origin of a claim."""
    text: str = Field(default="", exclude=True, repr=False)

    @classmethod
    def of(cls, source_id: str, document: Document) -> Source:
        digest = hashlib.sha256(document.text.encode()).hexdigest()
        return cls(id=source_id, sha256=digest, **document.model_dump())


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


class SubQuestion(BaseModel):
    """One line of enquiry and the work done on it, stored as `notes/N.md`."""

    text: str
    queries: list[str] = []
    hits: list[Hit] = []
    notes: list[Note] = []


class Origin(BaseModel):
    """Sources that count as one voice. `sources` is empty for a voice known only through relays."""

    id: str
    name: str
    sources: list[str]
    reason: str = ""


class Evidence(BaseModel):
    source: str
    origin: str
    quote: str
    stance: Literal["supports", "contradicts"]


class Claim(BaseModel):
    id: str
    text: str
    kind: ClaimKind = "fact"
    status: Status = "unverified"
    confidence: Confidence = "low"
    basis: Basis = "none"
    """What supports it: enough independent origins, its primary source, a trusted source, another, or none.

    Where it is not given, as in older reports, it is `implied_basis()`.
    """
    reason: str = ""
    as_of: str | None = None
    attributed_to: str | None = None
    evidence: list[Evidence] = []
    question: int = Field(default=0, exclude=True)
    answer: str = Field(default="", exclude=True)
    """Where the claim restates a question, the name, figure or date that answers it."""
    head_start: float = Field(default=0, exclude=True)

    @property
    def support(self) -> list[Evidence]:
        return [item for item in self.evidence if item.stance == "supports"]

    @property
    def dissent(self) -> list[Evidence]:
        return [item for item in self.evidence if item.stance == "contradicts"]

    def implied_basis(self) -> Basis:
        """What status and confidence show. They cannot tell a primary source from a trusted one."""
        if self.status == "verified":
            return "corroborated"
        if not self.support:
            return "none"
        return "trusted" if self.confidence == "medium" else "single"

    @model_validator(mode="after")
    def _fill_basis(self) -> Claim:
        if "basis" not in self.model_fields_set:
            self.basis = self.implied_basis()
        return self


class Dispute(BaseModel):
    """Claims that cannot all be true. Where one prevails it comes first."""

    claims: list[str]
    resolution: Literal["unresolved", "superseded", "outweighed"] = "unresolved"


class Sentence(BaseModel):
    """Plain text without citations or marks: code renders those from `claims`."""

    text: str
    kind: SentenceKind = "finding"
    status: Status
    claims: list[str]
    calculations: list[str] = []
    """The formulas, redone by code, behind the figures that an analysis adds."""


class Row(BaseModel):
    label: str
    cells: list[Sentence | None]
    """One for each of the table's columns; None where nothing was found."""


class Block(BaseModel):
    """A paragraph or list of `sentences`, or a table of `rows` under `columns`."""

    kind: Literal["paragraph", "list", "table"]
    sentences: list[Sentence] = []
    columns: list[str] = []
    rows: list[Row] = []
    show_as: Literal["table", "timeline", "chart"] = "table"
    """How a table is drawn in HTML. In every other format it is a table.

    A timeline has one column, and a row for each event in order, labelled with its date or time.
    A chart has a bar for each cell, whose text must state one figure, dates aside. It stays a table if a
    figure cannot be read or the units differ.
    """

    def all_sentences(self) -> list[Sentence]:
        return self.sentences + [cell for row in self.rows for cell in row.cells if cell]


class Section(BaseModel):
    title: str
    blocks: list[Block]
    level: int = 1
    """2 for a subsection of the last section of level 1, which then needs no blocks of its own."""


class Notice(BaseModel):
    code: str
    text: str


class Usage(BaseModel):
    llm_calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    largest_prompt_tokens: int = 0
    searches: int = 0
    pages: int = 0
    seconds: float = 0
    cost_usd: float | None = None
    """None when the model's price is unknown."""


class Report(BaseModel):
    format: int = 1
    topic: str
    title: str = ""
    """Where it is empty, the topic is the title."""
    language: str = "en"
    style: str = "report"
    min_sources: int = 2
    status: Literal["complete", "partial", "no_evidence"]
    date: str = ""
    model: str = ""
    judge: str = ""
    queries: list[str] = []
    sources: list[Source] = []
    origins: list[Origin] = []
    claims: list[Claim] = []
    checked: list[str] = []
    """In a check, the id of each of the user's claims in the order given. A repeated claim has one id."""
    disputes: list[Dispute] = []
    summary: list[Sentence] = []
    rests_on: str = ""
    """A sentence or two on what the report mostly rests on. Where it is empty, code counts that."""
    sections: list[Section] = []
    gaps: list[str] = []
    notices: list[Notice] = []
    usage: Usage = Field(default_factory=Usage)
    folder: str | None = Field(default=None, exclude=True)
    """The run folder, on a report that `research()` returned."""

    def checked_claims(self) -> list[Claim]:
        by_id = {claim.id: claim for claim in self.claims}
        return [by_id[claim_id] for claim_id in self.checked]

    def sentences(self) -> Iterator[Sentence]:
        yield from self.summary
        for section in self.sections:
            for block in section.blocks:
                yield from block.all_sentences()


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
