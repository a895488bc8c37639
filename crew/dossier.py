"""What a run knows, and the types that every part shares.

`Dossier` is stored as `dossier.json`, and `Report` as `report.json`. Fields may be added to both, with
defaults, but never removed or given another meaning.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_serializer, model_validator

Tier = Literal["trusted", "ordinary", "blocked"]
Confidence = Literal["high", "medium", "low"]
Status = Literal["verified", "unverified", "disputed"]
Basis = Literal["corroborated", "primary", "trusted", "single", "none"]
Stance = Literal["supports", "contradicts", "neither"]
ClaimKind = Literal["fact", "opinion"]
SentenceKind = Literal["finding", "analysis"]
AuditVerdict = Literal[
    "supported", "partly_supported", "not_supported", "contradicted", "unreadable", "uncited", "no_claim"
]
RunKind = Literal["research", "check", "audit", "ask", "refresh"]

TOOL_SCHEME = "tool:"
"""Begins the `url` of a source whose text only a tool gave."""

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
    """A search result. It points to a page, and is never evidence itself."""

    url: str
    title: str = ""
    snippet: str = ""
    publisher: str = ""
    tier: Tier = "ordinary"
    published: str | None = None
    backend: str = ""
    found_as: str | None = None
    """The address that the back end gave, where it is not the canonical `url`."""
    address: str | None = None
    """Where an agent's tool says that `text` is from. The `url` is then the tool's."""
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

    @property
    def is_from_tool(self) -> bool:
        return self.url.startswith(TOOL_SCHEME)

    @property
    def mention(self) -> str:
        """How a notice names it."""
        return f"“{self.title}”" if self.is_from_tool else self.url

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
    judged: bool = True
    """False where the judging of it failed or was cut short. It is then never verified."""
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


class Rivalry(BaseModel):
    """Two statements that a page sets against each other."""

    claims: tuple[str, str]
    verdict: Literal["conflict", "different", "superseded", "outlier"] = "conflict"
    stands: str | None = None
    """The one that supersedes the other, or beside which the other is an outlier."""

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
