"""From manuscript to report. A sentence that fails the audit is rewritten once, then yields to its claims."""

from collections.abc import Iterable, Sequence

from crew.agents.desk import Desk
from crew.agents.prompts import fence, fit
from crew.agents.replies import Items, Reply
from crew.agents.writer import Manuscript, Written, WrittenBlock, WrittenSection, WrittenTable, quoted_claim
from crew.evidence.audit import Draft, Rejected, as_finding, audit, heading_is_safe
from crew.evidence.relevance import pick_conclusion
from crew.notebook import Block, Row, Section, Sentence
from crew.text import language_of


class _Rewritten(Written):
    number: int


class _Rewrites(Reply):
    sentences: Items[_Rewritten]


def edit(desk: Desk, manuscript: Manuscript) -> tuple[list[Sentence], list[Section]]:
    """The conclusion and the sections, holding only sentences that passed."""
    editor = _Editor(desk)
    blocks = [block for section in manuscript.sections for block in section.blocks]
    editor.audit([*manuscript.conclusion, *(item for block in blocks for item in block.sentences())])
    return editor.conclusion(manuscript.conclusion), [editor.section(part) for part in manuscript.sections]


class _Editor:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.claims = {claim.id: claim for claim in desk.ledger.claims}
        self.passed: dict[Draft, Sentence] = {}

    def audit(self, written: Iterable[Written]) -> None:
        drafts = list(dict.fromkeys(item.draft() for item in written))
        rejected = self._admit({draft: draft for draft in drafts})
        self._admit(self._rewrite([item for item in rejected if self._cited(item.draft)]))
        if lost := len(drafts) - len(self.passed):
            text = f"Replaced {lost} of the Writer's {len(drafts)} sentences, which went beyond their claims."
            self.desk.record.notice("audit", text)

    def _admit(self, versions: dict[Draft, Draft]) -> list[Rejected]:
        results = audit(list(versions.values()), self.claims, self.desk.topic)
        rejected = []
        for original, result in zip(versions, results, strict=True):
            if isinstance(result, Rejected):
                self.desk.record.trace("sentence_rejected", text=result.draft.text, reason=result.reason)
                rejected.append(result)
            else:
                self.passed[original] = result
        return rejected

    def _rewrite(self, rejected: Sequence[Rejected]) -> dict[Draft, Draft]:
        team = self.desk.team
        if not rejected or not team.is_capable("rewrite"):
            return {}
        room = team.room("rewrite") // 2
        lines = (
            f"{number}. {item.draft.text} ({', '.join(item.draft.claims)}) — {item.reason}"
            for number, item in enumerate(rejected, 1)
        )
        cited = dict.fromkeys(name for item in rejected for name in self._cited(item.draft))
        claims = fit((quoted_claim(self.claims[name]) for name in cited), room)
        reply = team.ask("rewrite", _Rewrites, sentences=fence(fit(lines, room)), claims=fence(claims))
        versions = {}
        for item in reply.sentences if reply else []:
            if 1 <= item.number <= len(rejected):
                old = rejected[item.number - 1].draft
                versions[old] = Draft(item.text, tuple(item.claims) or old.claims, old.kind)
        return versions

    def _cited(self, draft: Draft) -> list[str]:
        return [name for name in draft.claims if name in self.claims]

    def sentences(self, written: Iterable[Written]) -> list[Sentence]:
        drafts = [item.draft() for item in written]
        stated = {
            name
            for draft in drafts
            if draft in self.passed and draft.kind == "finding"
            for name in self.passed[draft].claims
        }
        sentences = []
        for draft in dict.fromkeys(drafts):
            if draft in self.passed:
                sentences.append(self.passed[draft])
            else:
                sentences += [
                    as_finding(self.claims[name]) for name in self._cited(draft) if name not in stated
                ]
                stated.update(draft.claims)
        return sentences

    def conclusion(self, written: Sequence[Written]) -> list[Sentence]:
        desk = self.desk
        sentences = _within_limit(self.sentences(written))
        if sentences and desk.team.is_capable("conclude"):
            return sentences
        # A small model may miss the answer, so the best claims lead, in its words if it has any.
        best = pick_conclusion(desk.topic, desk.ledger.claims, desk.rerank, desk.ledger.sources)
        worded = {name: sentence for sentence in sentences for name in sentence.claims}
        leading = [worded.get(claim.id) or as_finding(claim) for claim in best]
        return _within_limit(leading + sentences) or leading[:1]

    def section(self, written: WrittenSection) -> Section:
        blocks = [block for item in written.blocks for block in self._blocks(item) if block.all_sentences()]
        listed = Block(kind="list", sentences=[as_finding(claim) for claim in written.claims])
        return Section(title=written.title, blocks=blocks or [listed])

    def _blocks(self, written: WrittenBlock) -> list[Block]:
        blocks = [
            Block(kind="paragraph", sentences=self.sentences(written.paragraph)),
            Block(kind="list", sentences=self.sentences(written.bullets)),
        ]
        return [*blocks, self._table(written.table)] if written.table else blocks

    def _table(self, table: WrittenTable) -> Block:
        width = max((len(row.cells) for row in table.rows), default=0)
        columns = (
            table.columns[1:] if len(table.columns) == width + 1 else table.columns
        )  # it named the labels
        headings = [*columns, *(row.label for row in table.rows)]
        claims = list(self.claims.values())
        if width > len(columns) or not all(
            heading_is_safe(text, self.desk.topic, claims) for text in headings
        ):
            self.desk.record.notice("audit", "A table's headings failed the audit, so its claims are listed.")
            cells = [cell for row in table.rows for cell in row.cells if isinstance(cell, Written)]
            cited = dict.fromkeys(name for cell in cells for name in self._cited(cell.draft()))
            return Block(kind="list", sentences=[as_finding(self.claims[name]) for name in cited])
        rows = []
        for row in table.rows:
            audited = [self._cell(cell) for cell in row.cells]
            rows.append(Row(label=row.label, cells=audited + [None] * (len(columns) - len(audited))))
        return Block(kind="table", columns=columns, rows=rows)

    def _cell(self, cell: Written | str | None) -> Sentence | None:
        return next(iter(self.sentences([cell])), None) if isinstance(cell, Written) else None


def _within_limit(sentences: Iterable[Sentence]) -> list[Sentence]:
    kept: list[Sentence] = []
    for sentence in sentences:
        if sentence not in kept and _fits([*kept, sentence]):
            kept.append(sentence)
    return kept


def _fits(conclusion: Sequence[Sentence]) -> bool:
    text = " ".join(sentence.text for sentence in conclusion)
    return len("".join(text.split())) <= 100 if language_of(text) == "zh" else len(text.split()) <= 60
