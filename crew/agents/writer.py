"""The Report Writer: an outline, the sections, and the conclusion last. It sees claims, never pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from crew.agents.desk import Desk
from crew.dossier import Claim, SentenceKind
from crew.evidence.audit.drafts import Draft
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import TEXT, ClaimId, Items, Line, Reply, Word, shape, some
from crew.runtime.threads import in_parallel
from crew.text.sentences import split_sentences
from crew.text.words import overlap

_CONCLUSION_TOKENS = 2500
_ANALYSIS_TOKENS = 700
_QUOTE_TOKENS = 90
_SAME_WORDING = 0.5


class Written(BaseModel):
    """A sentence as the Writer gave it, not yet audited."""

    text: Line = Field(min_length=1)
    claims: Items[ClaimId] = []
    kind: Annotated[str, Word] = "finding"
    calculations: Items[Line] = []
    place: SkipJsonSchema[str] = ""
    """Set by code, for a cell of a table."""

    def draft(self) -> Draft:
        kind: SentenceKind = "analysis" if self.kind == "analysis" or self.calculations else "finding"
        return Draft(self.text, tuple(dict.fromkeys(self.claims)), kind, tuple(self.calculations), self.place)


class WrittenRow(BaseModel):
    label: Line
    cells: list[Written | str | None]
    """A bare string cites nothing, so it is left empty like None."""


class WrittenTable(BaseModel):
    columns: list[Line] = Field(min_length=1)
    rows: Items[WrittenRow]

    @model_validator(mode="after")
    def _place_cells(self) -> "WrittenTable":
        if len(self.columns) == 1 + max((len(row.cells) for row in self.rows), default=0):
            del self.columns[0]  # it named the column of labels too
        for row in self.rows:
            del row.cells[len(self.columns) :]
            for column, cell in zip(self.columns, row.cells, strict=False):
                if isinstance(cell, Written):
                    cell.place = f"{row.label}, {column}"
        return self

    def headings(self) -> list[str]:
        return [*self.columns, *(row.label for row in self.rows)]


class WrittenBlock(BaseModel):
    paragraph: Items[Written] = []
    bullets: Items[Written] = Field(default=[], alias="list")
    table: WrittenTable | None = None

    @model_validator(mode="after")
    def _holds_something(self) -> "WrittenBlock":
        if not (self.paragraph or self.bullets or self.table):
            raise ValueError("an empty block")
        return self

    def sentences(self) -> list[Written]:
        rows = self.table.rows if self.table else []
        cells = [cell for row in rows for cell in row.cells if isinstance(cell, Written)]
        return self.paragraph + self.bullets + cells


@dataclass
class WrittenSection:
    title: str
    claims: list[Claim]
    blocks: list[WrittenBlock]
    """Empty where no model wrote the section: it then lists its claims."""


class _Part(BaseModel):
    title: Line
    claims: Items[ClaimId]


class _Outline(Reply):
    sections: Items[_Part]


class _Body(Reply):
    blocks: Items[WrittenBlock] = Field(min_length=1)


class _Conclusion(Reply):
    grammar: ClassVar[dict[str, Any]] = shape(
        sentences=some(shape(claims=some({"type": "string", "pattern": "^C[0-9]{1,3}$"}, 1), text=TEXT), 2)
    )
    sentences: Items[Written] = Field(min_length=1)


def write(desk: Desk) -> list[WrittenSection]:
    claims = desk.ranked_claims()
    if not claims:
        return []
    desk.team.begin("write")
    desk.record.say("Writing the report")
    sections = _outline(desk, claims) or _by_question(desk, claims)
    if desk.team.is_capable("write"):
        titles = "; ".join(section.title for section in sections)
        in_parallel(lambda section: write_section(desk, section, titles), sections, desk.concurrency)
    return sections


def _outline(desk: Desk, claims: Sequence[Claim]) -> list[WrittenSection]:
    team, most = desk.team, desk.depth.sections
    if not team.is_capable("outline"):
        return []
    lines = fit(map(desk.claim_line, claims), team.room("outline"))
    reply = team.ask("outline", _Outline, claims=fence(lines), max_sections=most)
    by_id = {claim.id: claim for claim in claims}
    sections = []
    for part in reply.sections[:most] if reply else []:
        if cited := [by_id[name] for name in dict.fromkeys(part.claims) if name in by_id]:
            sections.append(WrittenSection(_title(desk, part.title), cited, []))
    return sections


def _by_question(desk: Desk, claims: Sequence[Claim]) -> list[WrittenSection]:
    return [
        WrittenSection(_title(desk, question.text), found, [])
        for index, question in enumerate(desk.questions)
        if (found := [claim for claim in claims if claim.question == index])
    ]


def _title(desk: Desk, title: str) -> str:
    return title if title and title != desk.topic else desk.labels.findings


def write_section(desk: Desk, section: WrittenSection, outline: str) -> None:
    lines = fit(_quoted(desk, section.claims), desk.team.room("write") * 9 // 10)
    reply = desk.team.ask("write", _Body, title=section.title, outline=outline, claims=fence(lines))
    section.blocks = reply.blocks if reply else []


def _quoted(desk: Desk, claims: Sequence[Claim]) -> Iterator[str]:
    """Each claim, with the sentence behind it where that has more to say and has not been shown."""
    shown: set[str] = set()
    for claim in claims:
        quoted = [sentence for evidence in claim.support for sentence in split_sentences(evidence.quote)]
        closest = max(quoted, key=partial(overlap, claim.text), default=claim.text)
        if closest in {claim.text, *shown} or overlap(closest, claim.text) >= _SAME_WORDING:
            yield desk.claim_line(claim)
        else:
            shown.add(closest)
            yield f"{desk.claim_line(claim)}\n  “{clip(closest, _QUOTE_TOKENS)}”"


def conclude(desk: Desk, sections: Sequence[WrittenSection]) -> list[Written]:
    team = desk.team
    if not sections:
        return []
    if team.is_capable("conclude"):
        # What the outline chose comes first, since the Writer saw every claim to choose it.
        used = {claim.id: claim for section in sections for claim in section.claims}
        lines = fit(map(desk.claim_line, used.values()), min(_CONCLUSION_TOKENS, team.room("conclude") // 2))
    else:
        # Shown anything more, a small model pads the conclusion with it.
        lines = fit((f"{claim.id} {claim.text}" for claim in desk.best_claims()), team.room("conclude"))
    # The section that weighs the matter is the last, and must not be the one that there is no room for.
    body = [
        item.draft() for part in reversed(sections) for block in part.blocks for item in block.sentences()
    ]
    analysis = fit((cited_line(draft) for draft in body if draft.kind == "analysis"), _ANALYSIS_TOKENS)
    reply = team.ask("conclude", _Conclusion, claims=fence(lines), analysis=fence(analysis))
    return reply.sentences if reply else []


def cited_line(draft: Draft) -> str:
    """A written sentence as it is shown to an agent."""
    facets = [*(["analysis"] if draft.kind == "analysis" else []), *draft.claims, *draft.formulas]
    return f"{draft.place}{': ' if draft.place else ''}{draft.text} ({', '.join(facets)})"
