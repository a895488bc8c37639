"""A finished report, which is stored as `report.json`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from crew.dossier.claims import Claim, Dispute, Origin
from crew.dossier.kinds import (
    AuditVerdict,
    RunKind,
    SentenceKind,
    Stance,
    Status,
)
from crew.dossier.sources import Source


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


class Citation(BaseModel):
    """A citation in someone else's report."""

    model_config = ConfigDict(frozen=True)

    mark: str
    """Its number there, or else the host that it links to."""
    url: str
    """Empty where the report gives no address for it."""


class GivenSentence(BaseModel):
    """A sentence of someone else's report, without its citations."""

    text: str
    citations: list[Citation] = []
    nearby: list[Citation] = []
    """For one without citations: the next in its paragraph or row, which may be meant for it too."""
    place: str = ""
    """The row and column of a table's cell."""
    is_label: bool = False
    """It only names a row, or its source."""
    claims: list[str] = []
    weight: int = 1
    """From 1 to 3: how much the report depends on it."""


class GivenBlock(BaseModel):
    kind: Literal["heading", "paragraph", "item", "code", "header", "row"]
    text: str = ""
    """Of a heading or code; or the number of an item."""
    level: int = 0
    columns: list[str] = []
    """Of a table's header."""
    cells: list[list[int]] = []
    """The positions of its sentences among the report's, from 0. Only a row has more than one list."""


class GivenReport(BaseModel):
    """Someone else's report, to be audited."""

    blocks: list[GivenBlock] = []
    sentences: list[GivenSentence] = []

    @property
    def citations(self) -> list[Citation]:
        return list(dict.fromkeys(each for sentence in self.sentences for each in sentence.citations))


class CitedLink(BaseModel):
    """What came of an address that an audited report cites."""

    url: str
    """Empty for citations that have no address."""
    marks: list[str] = []
    source: str | None = None
    problem: str = ""
    """Why it could not be read."""


class CitedQuote(BaseModel):
    """What a cited page says of a sentence. With the stance `neither`, it is the nearest that it comes."""

    model_config = ConfigDict(frozen=True)

    source: str
    quote: str
    stance: Stance


class AuditedSentence(BaseModel):
    text: str
    citations: list[str]
    claims: list[str]
    status: Status
    """That of its weakest claim, by the two-source rule, from all the pages read."""
    verdict: AuditVerdict
    """Whether the pages that it cites bear it out."""
    marks: list[str] = []
    place: str = ""
    differences: list[str] = []
    quotes: list[CitedQuote] = []
    weight: int = 1
    searched: bool = False
    """Whether a second source and dissent were sought for it."""


class Change(BaseModel):
    """How a refreshed run differs from the earlier one on one claim."""

    kind: Literal["new", "changed", "gone"]
    claim: str | None = None
    """What stands now: a new claim, a replacement, or the same claim with another status."""
    source: str | None = None
    quote: str | None = None
    before: str | None = None
    """The text of the earlier claim."""
    before_status: Status | None = None
    before_claim: str | None = None
    before_source: str | None = None
    """One of `earlier_sources`, or of `sources` if that page is as it was."""
    before_quote: str | None = None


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
    kind: RunKind = "research"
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
    audit: list[AuditedSentence] = []
    """In an audit, each sentence and table cell of the audited report, in order."""
    document: list[GivenBlock] = []
    """Where those stand in it."""
    links: list[CitedLink] = []
    parent: str | None = None
    """The folder of the run that `ask` or `refresh` started from."""
    parent_topic: str = ""
    parent_date: str = ""
    changes: list[Change] = []
    earlier_sources: list[Source] = []
    """In a refresh, the pages that have changed or gone, as the earlier run read them."""
    gaps: list[str] = []
    notices: list[Notice] = []
    usage: Usage = Field(default_factory=Usage)
    folder: str | None = Field(default=None, exclude=True)
    """The run folder, on a report that `research()` returned."""

    @model_validator(mode="after")
    def _fill_kind(self) -> Report:
        """Older reports tell their kind by their style."""
        if "kind" not in self.model_fields_set and self.style in ("check", "audit"):
            self.kind = "check" if self.style == "check" else "audit"
        return self

    def checked_claims(self) -> list[Claim]:
        by_id = {claim.id: claim for claim in self.claims}
        return [by_id[claim_id] for claim_id in self.checked]

    def sentences(self) -> Iterator[Sentence]:
        yield from self.summary
        for section in self.sections:
            for block in section.blocks:
                yield from block.all_sentences()
