"""The Report Writer: an outline, the sections, and the conclusion last. It sees claims, never pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, Field, model_validator

from crew.agents.desk import Desk
from crew.agents.parallel import in_parallel
from crew.agents.prompts import claim_line, clip, fence, fit
from crew.agents.replies import TEXT, ClaimId, Items, Line, Reply, Word, shape, some
from crew.evidence.audit import Draft, heading_is_safe
from crew.evidence.relevance import pick_conclusion
from crew.notebook import Claim

_CONCLUSION_TOKENS = 2500
_SMALL_CONCLUSION_CLAIMS = 4


class Written(BaseModel):
    """A sentence as the Writer gave it, not yet audited."""

    text: Line = Field(min_length=1)
    claims: Items[ClaimId] = []
    kind: Annotated[str, Word] = "finding"

    def draft(self) -> Draft:
        kind = self.kind == "analysis"
        return Draft(self.text, tuple(dict.fromkeys(self.claims)), "analysis" if kind else "finding")


class WrittenRow(BaseModel):
    label: Line
    cells: list[Written | str | None]
    """A bare string cites nothing, so it is left empty like None."""


class WrittenTable(BaseModel):
    columns: list[Line] = Field(min_length=1)
    rows: Items[WrittenRow]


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


@dataclass
class Manuscript:
    conclusion: list[Written]
    sections: list[WrittenSection]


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


def write(desk: Desk) -> Manuscript:
    claims = desk.ranked_claims()
    if not claims:
        return Manuscript([], [])
    desk.team.begin("write")
    desk.record.say("Writing the report")
    sections = _outline(desk, claims) or _by_question(desk, claims)
    if desk.team.is_capable("write"):
        titles = "; ".join(section.title for section in sections)
        in_parallel(lambda section: _write_section(desk, section, titles), sections, desk.concurrency)
    return Manuscript(_conclude(desk, claims, sections), sections)


def _outline(desk: Desk, claims: Sequence[Claim]) -> list[WrittenSection]:
    team, most = desk.team, desk.depth.sections
    if not team.is_capable("outline"):
        return []
    lines = fit(map(claim_line, claims), team.room("outline"))
    reply = team.ask("outline", _Outline, claims=fence(lines), max_sections=most)
    by_id = {claim.id: claim for claim in claims}
    sections = []
    for part in reply.sections[:most] if reply else []:
        if cited := [by_id[name] for name in dict.fromkeys(part.claims) if name in by_id]:
            sections.append(WrittenSection(_title(desk, part.title, cited), cited, []))
    return sections


def _by_question(desk: Desk, claims: Sequence[Claim]) -> list[WrittenSection]:
    return [
        WrittenSection(_title(desk, question.text, found), found, [])
        for index, question in enumerate(desk.questions)
        if (found := [claim for claim in claims if claim.question == index])
    ]


def _title(desk: Desk, title: str, claims: Sequence[Claim]) -> str:
    usable = title and title != desk.topic and heading_is_safe(title, desk.topic, claims)
    return title if usable else desk.labels.findings


def _write_section(desk: Desk, section: WrittenSection, outline: str) -> None:
    lines = fit(map(quoted_claim, section.claims), desk.team.room("write") * 9 // 10)
    reply = desk.team.ask("write", _Body, title=section.title, outline=outline, claims=fence(lines))
    section.blocks = reply.blocks if reply else []


def quoted_claim(claim: Claim) -> str:
    quotes = [evidence.quote for evidence in claim.support if evidence.quote != claim.text]
    return claim_line(claim) + (f"\n  “{clip(min(quotes, key=len), 45)}”" if quotes else "")


def _conclude(desk: Desk, claims: Sequence[Claim], sections: Sequence[WrittenSection]) -> list[Written]:
    team = desk.team
    if team.is_capable("conclude"):
        # What the outline chose comes first, since the Writer saw every claim to choose it.
        used = {claim.id: claim for section in sections for claim in section.claims}
        lines = fit(map(claim_line, used.values()), min(_CONCLUSION_TOKENS, team.room("conclude") // 2))
    else:
        best = {claim.id: claim for claim in [*pick_conclusion(desk.topic, claims, desk.rerank), *claims]}
        lines = [f"{claim.id} {claim.text}" for claim in best.values()][:_SMALL_CONCLUSION_CLAIMS]
        lines = fit(lines, team.room("conclude"))
    body = [sentence for section in sections for block in section.blocks for sentence in block.sentences()]
    analysis = (f"{item.text} ({', '.join(item.claims)})" for item in body if item.kind == "analysis")
    reply = team.ask("conclude", _Conclusion, claims=fence(lines), analysis=fence(fit(analysis, 600)))
    return reply.sentences if reply else []
