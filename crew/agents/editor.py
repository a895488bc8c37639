"""From manuscript to report. A sentence that fails the audit is rewritten once, then yields to its claims."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from crew.agents.auditor import Heading, objections
from crew.agents.desk import Desk
from crew.agents.writer import Written, WrittenBlock, WrittenSection, WrittenTable, cited_line, conclude
from crew.dossier import Block, Row, Section, Sentence
from crew.evidence.audit.brevity import allowances, within_limit
from crew.evidence.audit.drafts import Draft, Rejected, as_finding, audit, heading_is_safe
from crew.llm.prompts import fence, fit
from crew.llm.replies import Items, Reply
from crew.runtime.threads import in_parallel


class _Rewritten(Written):
    number: int


class _Rewrites(Reply):
    sentences: Items[_Rewritten]


def edit(desk: Desk, written: Sequence[WrittenSection]) -> tuple[list[Sentence], list[Section]]:
    """The conclusion and the sections, holding only sentences that passed."""
    body, ending = _Editor(desk), _Editor(desk)
    conclusion: list[Written] = []

    def write_and_audit_conclusion() -> None:
        conclusion.extend(conclude(desk, written))
        ending.audit_conclusion(conclusion)

    # Neither waits for the other. They share no verdicts, so no prompt depends on which ends first.
    jobs: list[Callable[[], None]] = [write_and_audit_conclusion, lambda: body.audit_body(written)]
    in_parallel(lambda job: job(), jobs, desk.concurrency if desk.team.is_capable("audit") else 1)
    count = len(body.drafts) + len(ending.drafts)
    if lost := count - len(body.passed) - len(ending.passed):
        text = f"Replaced {lost} of the Writer's {count} sentences, which went beyond their claims."
        desk.record.notice("audit", text)
    if body.unsafe_headings:
        desk.record.notice("audit", "Replaced headings that went beyond their claims.")
    sections: list[Section] = []
    for section in map(body.section, written):
        if sections and sections[-1].title == section.title:
            sections[-1].blocks += section.blocks
        else:
            sections.append(section)
    return ending.conclusion(conclusion), sections


class _Editor:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.claims = {claim.id: claim for claim in desk.ledger.claims}
        self.credits = {claim.id: desk.credit(claim) for claim in self.claims.values()}
        self.drafts: list[Draft] = []
        self.passed: dict[Draft, Sentence] = {}
        self.unsafe_headings: set[str] = set()

    def audit_body(self, sections: Sequence[WrittenSection]) -> None:
        written = (item for part in sections for block in part.blocks for item in block.sentences())
        self._mend(self._faults(written, self._headings(sections)))

    def audit_conclusion(self, written: Sequence[Written]) -> None:
        faults = self._faults(written)
        ending = [item.draft() for item in written]
        for draft, size in zip(ending, allowances([draft.text for draft in ending]), strict=False):
            faults[draft] = "; ".join(filter(None, [faults.get(draft), f"it is longer than {size}"]))
        self._mend(faults)

    def _faults(self, written: Iterable[Written], headings: Sequence[Heading] = ()) -> dict[Draft, str]:
        self.drafts = list(dict.fromkeys(item.draft() for item in written))
        rejected = self._admit({draft: draft for draft in self.drafts}, headings)
        return {item.draft: item.reason for item in rejected}

    def _mend(self, faults: dict[Draft, str]) -> None:
        self._admit(self._rewrite([Rejected(draft, faults[draft]) for draft in filter(self._cited, faults)]))

    def _headings(self, sections: Sequence[WrittenSection]) -> list[Heading]:
        """The headings that a model wrote and that code finds no fault with."""
        desk, headings = self.desk, []
        for part in sections:
            labels = [text for block in part.blocks if block.table for text in block.table.headings()]
            known = "\n".join([desk.topic, *(self.credits[claim.id] for claim in part.claims)])
            for text in dict.fromkeys([part.title, *labels]):
                if text in desk.labels.stock_headings():
                    continue
                if heading_is_safe(text, known, self.claims, desk.team.language):
                    headings.append(Heading(text, tuple(claim.id for claim in part.claims)))
                else:
                    self.unsafe_headings.add(text)
        return headings

    def _admit(self, versions: dict[Draft, Draft], headings: Sequence[Heading] = ()) -> list[Rejected]:
        """Audit a version of each of the Writer's drafts: first by code, then by the Fact-Checker."""
        desk = self.desk
        results = {
            draft: audit(draft, self.claims, desk.topic, self.credits, desk.team.language)
            for draft in versions.values()
        }
        reworded = [draft for draft, result in results.items() if self._needs_judge(draft, result)]
        for item, reason in objections(desk, [*headings, *reworded]).items():
            if isinstance(item, Heading):
                self.unsafe_headings.add(item.text)
            else:
                results[item] = Rejected(item, reason)
        rejected = []
        for original, version in versions.items():
            if isinstance(result := results[version], Rejected):
                desk.record.trace("sentence_rejected", text=version.text, reason=result.reason)
                rejected.append(result)
            else:
                self.passed[original] = result
        return rejected

    def _needs_judge(self, draft: Draft, result: Sentence | Rejected) -> bool:
        if isinstance(result, Rejected):
            return False
        return bool(draft.place) or all(result.text != as_finding(self.claims[c]).text for c in result.claims)

    def _rewrite(self, rejected: Sequence[Rejected]) -> dict[Draft, Draft]:
        team = self.desk.team
        if not rejected or not team.is_capable("rewrite"):
            return {}
        room = team.room("rewrite") // 2
        lines = (f"{n}. {cited_line(item.draft)} — {item.reason}" for n, item in enumerate(rejected, 1))
        cited = dict.fromkeys(name for item in rejected for name in self._cited(item.draft))
        claims = fit((self.desk.claim_line(self.claims[name]) for name in cited), room)
        reply = team.ask("rewrite", _Rewrites, sentences=fence(fit(lines, room)), claims=fence(claims))
        versions = {}
        for item in reply.sentences if reply else []:
            if 1 <= item.number <= len(rejected):
                old, new = rejected[item.number - 1].draft, item.draft()
                versions[old] = replace(
                    old,
                    text=new.text.removeprefix(f"{old.place}: "),
                    claims=new.claims or old.claims,
                    kind="analysis" if new.kind == "analysis" else old.kind,
                    formulas=new.formulas or old.formulas,
                )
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
        audited = self.sentences(written)
        sentences = within_limit(audited)
        if sentences and desk.team.is_capable("conclude"):
            if any(item in self.passed.values() and item not in sentences for item in audited):
                desk.record.notice("audit", "Left out part of the conclusion, which was too long.")
            return sentences
        # A small model may miss the answer, so the best claims lead, in its words if it has any.
        best = desk.best_claims()
        worded = {name: sentence for sentence in sentences for name in sentence.claims}
        leading = [(not claim.answer and worded.get(claim.id)) or as_finding(claim) for claim in best]
        led = {claim.id for claim in best}
        return (
            within_limit(leading + [item for item in sentences if led.isdisjoint(item.claims)]) or leading[:1]
        )

    def section(self, written: WrittenSection) -> Section:
        blocks = [block for item in written.blocks for block in self._blocks(item) if block.all_sentences()]
        listed = Block(kind="list", sentences=[as_finding(claim) for claim in written.claims])
        title = self.desk.labels.findings if written.title in self.unsafe_headings else written.title
        return Section(title=title, blocks=blocks or [listed])

    def _blocks(self, written: WrittenBlock) -> list[Block]:
        blocks = [
            Block(kind="paragraph", sentences=self.sentences(written.paragraph)),
            Block(kind="list", sentences=self.sentences(written.bullets)),
        ]
        if table := written.table:
            # Under the same headings, a failed cell's claims would still say what the cell did.
            cells = [cell for row in table.rows for cell in row.cells if isinstance(cell, Written)]
            shown = self._table(table)
            stated = {name for sentence in shown.all_sentences() for name in sentence.claims}
            cited = dict.fromkeys(name for cell in cells for name in self._cited(cell.draft()))
            lost = [as_finding(self.claims[name]) for name in cited if name not in stated]
            blocks += [shown, Block(kind="list", sentences=lost)]
        return blocks

    def _table(self, table: WrittenTable) -> Block:
        columns = table.columns
        sound = [row for row in table.rows if row.label not in self.unsafe_headings]
        if not sound or not self.unsafe_headings.isdisjoint(columns):
            return Block(kind="table")
        rows = []
        for row in sound:
            audited = [self._cell(cell) for cell in row.cells]
            rows.append(Row(label=row.label, cells=audited + [None] * (len(columns) - len(audited))))
        return Block(kind="table", columns=columns, rows=rows)

    def _cell(self, cell: Written | str | None) -> Sentence | None:
        return self.passed.get(cell.draft()) if isinstance(cell, Written) else None
