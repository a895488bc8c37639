"""The shapes in which the Writer gives its text, and the drafts that they become."""

from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field, model_validator

from crew.dossier import Draft, DraftBlock, DraftRow, SentenceKind
from crew.llm.replies import ClaimId, Items, Line, Word


class WrittenSentence(BaseModel):
    text: Line = Field(min_length=1)
    claims: Items[ClaimId] = []
    kind: Annotated[str, Word] = "finding"
    calculations: Items[Line] = []

    def draft(self, place: str = "") -> Draft:
        kind: SentenceKind = "analysis" if self.kind == "analysis" or self.calculations else "finding"
        return Draft(self.text, tuple(dict.fromkeys(self.claims)), kind, tuple(self.calculations), place)


class WrittenRow(BaseModel):
    label: Line
    cells: list[WrittenSentence | str | None]
    """A bare string cites nothing, so it is left empty like None."""


class WrittenTable(BaseModel):
    columns: list[Line] = Field(min_length=1)
    rows: Items[WrittenRow]
    show_as: Annotated[str, Word] = "table"

    def draft(self) -> DraftBlock:
        width = max((len(row.cells) for row in self.rows), default=0)
        names_the_labels_too = len(self.columns) == width + 1
        columns = self.columns[1:] if names_the_labels_too else self.columns
        rows = []
        for row in self.rows:
            cells = [
                cell.draft(f"{row.label}, {column}") if isinstance(cell, WrittenSentence) else None
                for column, cell in zip(columns, row.cells, strict=False)
            ]
            rows.append(DraftRow(label=row.label, cells=cells + [None] * (len(columns) - len(cells))))
        table = DraftBlock(kind="table", columns=columns, rows=rows)
        if self.show_as == "chart":
            table.show_as = "chart"
        elif self.show_as == "timeline" and len(columns) == 1:
            table.show_as = "timeline"
        return table


class WrittenBlock(BaseModel):
    paragraph: Items[WrittenSentence] = []
    bullets: Items[WrittenSentence] = Field(default=[], alias="list")
    table: WrittenTable | None = None
    show_as: Annotated[str, Word] = ""
    """It belongs in the table, but is often put beside it."""

    @model_validator(mode="after")
    def _holds_something(self) -> "WrittenBlock":
        if not (self.paragraph or self.bullets or self.table):
            raise ValueError("an empty block")
        return self

    def drafts(self) -> list[DraftBlock]:
        blocks = [
            DraftBlock(kind="paragraph", sentences=[item.draft() for item in self.paragraph]),
            DraftBlock(kind="list", sentences=[item.draft() for item in self.bullets]),
        ]
        if self.table:
            self.table.show_as = self.show_as or self.table.show_as
            blocks.append(self.table.draft())
        return [block for block in blocks if block.all_sentences()]


class RewrittenSentence(WrittenSentence):
    number: int

    def version_of(self, old: Draft) -> Draft:
        """An analysis stays one, unless it is expressly made a finding."""
        new = self.draft()
        if "kind" in self.model_fields_set and self.kind == "finding":
            old = replace(old, kind="finding", formulas=())
        return replace(
            old,
            text=new.text.removeprefix(f"{old.place}: "),
            claims=new.claims or old.claims,
            kind="analysis" if new.kind == "analysis" else old.kind,
            formulas=new.formulas or old.formulas,
        )
