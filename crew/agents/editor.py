"""From drafts to the report. A sentence that fails the audit is rewritten once, then yields to its claims."""

import math
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy

from crew.agents.claims import credit, dates_of
from crew.agents.roles import Auditor, Writer
from crew.dossier import Block, Dossier, Draft, DraftBlock, DraftSection, Row, Section, Sentence
from crew.evidence.audit.brevity import allowances
from crew.evidence.audit.drafts import Heading, Rejected, as_finding, audit, heading_is_safe
from crew.runtime.record import Record
from crew.runtime.threads import in_batches, in_parallel
from crew.settings.labels import Labels

_HEADING_CLAIMS = 12
_REWRITE_CALLS = 6  # at most


def edit(dossier: Dossier, writer: Writer, auditor: Auditor, labels: Labels, record: Record) -> None:
    """Give the drafts their last pass, and set the conclusion and sections from the sentences that pass."""
    # Neither waits for the other. They share no drafts or verdicts, so no prompt depends on which ends first.
    unpolished = dossier.model_copy(update={"drafts": deepcopy(dossier.drafts)})
    body, ending = (_Editor(each, writer, auditor, labels, record) for each in (dossier, unpolished))
    jobs: list[Callable[[], None]] = [ending.write_and_audit_conclusion, body.polish_and_audit_body]
    in_parallel(lambda job: job(), jobs, len(jobs))
    count = len(body.drafts) + len(ending.drafts)
    if lost := count - len(body.passed) - len(ending.passed):
        record.notice(
            "audit", f"Replaced {lost} of the Writer's {count} sentences, which went beyond their claims."
        )
    if body.unsafe_headings:
        record.notice("audit", "Replaced headings that went beyond their claims.")
    dossier.summary = writer.summary(dossier, ending.sentences(ending.drafts))
    if dossier.title in body.unsafe_headings:
        dossier.title = ""
    dossier.sections = []
    for section in map(body.section, dossier.drafts):
        if dossier.sections and dossier.sections[-1].title == section.title:
            dossier.sections[-1].blocks += section.blocks
        else:
            dossier.sections.append(section)


def audited_versions(
    dossier: Dossier,
    drafts: Sequence[Draft],
    writer: Writer,
    auditor: Auditor,
    labels: Labels,
    record: Record,
) -> dict[Draft, Sentence]:
    """Each of these drafts that passes, as it is or once rewritten."""
    editor = _Editor(dossier, writer, auditor, labels, record)
    editor.audit_drafts(drafts)
    if lost := len(editor.drafts) - len(editor.passed):
        record.notice(
            "audit", f"Replaced {lost} of the Writer's new sentences, which went beyond their claims."
        )
    return editor.passed


class _Editor:
    def __init__(
        self, dossier: Dossier, writer: Writer, auditor: Auditor, labels: Labels, record: Record
    ) -> None:
        self._dossier, self._writer, self._auditor = dossier, writer, auditor
        self._labels, self._record = labels, record
        self._claims = dossier.claims_by_id()
        self._credits = {claim.id: credit(dossier, claim) for claim in dossier.claims}
        self._dates = {claim.id: dates_of(dossier, claim) for claim in dossier.claims}
        self.drafts: list[Draft] = []
        self.passed: dict[Draft, Sentence] = {}
        self.unsafe_headings: set[str] = set()

    def polish_and_audit_body(self) -> None:
        if "polish" not in self._dossier.checkpoint.stages:  # a stage of its own in some stored runs
            self._writer.polish(self._dossier)
        drafts = [draft for section in self._dossier.drafts for draft in section.all_sentences()]
        self._mend(self._faults(drafts, self._headings()))

    def audit_drafts(self, drafts: Sequence[Draft]) -> None:
        self._mend(self._faults(drafts))

    def write_and_audit_conclusion(self) -> None:
        faults = self._faults(self._writer.conclude(self._dossier))
        sizes = allowances([draft.text for draft in self.drafts])
        for draft, size in zip(self.drafts, sizes, strict=False):
            faults[draft] = "; ".join(filter(None, [faults.get(draft), f"it is longer than {size}"]))
        self._mend(faults, calls=1)  # its sentences are read together

    def sentences(self, drafts: Sequence[Draft]) -> list[Sentence]:
        """Those that passed, and in place of each that did not, its claims unless another states them."""
        stated: set[str] = set()
        for draft in drafts:
            if draft in self.passed and draft.kind == "finding":
                stated.update(self.passed[draft].claims)
        sentences = []
        for draft in dict.fromkeys(drafts):
            if draft in self.passed:
                sentences.append(self.passed[draft])
            else:
                sentences += self._findings(name for name in self._cited(draft) if name not in stated)
                stated.update(draft.claims)
        return sentences

    def section(self, written: DraftSection) -> Section:
        blocks = [block for item in written.blocks for block in self._blocks(item) if block.all_sentences()]
        title = self._labels.findings if written.title in self.unsafe_headings else written.title
        if not blocks and written.claims:
            blocks = [Block(kind="list", sentences=self._findings(written.claims))]
        return Section(title=title, blocks=blocks, level=written.level)

    def _faults(self, drafts: Iterable[Draft], headings: Sequence[Heading] = ()) -> dict[Draft, str]:
        self.drafts = list(dict.fromkeys(drafts))
        rejected = self._admit({draft: draft for draft in self.drafts}, headings)
        return {item.draft: item.reason for item in rejected}

    def _mend(self, faults: dict[Draft, str], calls: int = _REWRITE_CALLS) -> None:
        """A reply takes as long as it has words, so the sentences are shared among a few calls."""
        if rejected := [Rejected(draft, reason) for draft, reason in faults.items() if self._cited(draft)]:
            parts = in_batches(rejected, math.ceil(len(rejected) / calls))
            rewritten = in_parallel(lambda part: self._writer.rewrite(self._dossier, part), parts, len(parts))
            self._admit({old: new for versions in rewritten for old, new in versions.items()})

    def _headings(self) -> list[Heading]:
        """The headings that a model wrote and that code finds no fault with."""
        dossier, headings = self._dossier, []
        for position, section in enumerate(dossier.drafts):
            texts = [section.title, *([dossier.title] if dossier.title and not position else [])]
            for block in section.blocks:
                texts += [*block.columns, *(row.label for row in block.rows)]
            known = "\n".join([dossier.topic, *(self._credits[name] for name in section.claims)])
            known += "".join(f"\n{date}" for name in section.claims for date in self._dates[name])
            for text in dict.fromkeys(texts):
                if text in self._labels.stock_headings():
                    continue
                if heading_is_safe(text, known, self._claims, dossier.language):
                    headings.append(Heading(text, tuple(section.claims[:_HEADING_CLAIMS])))
                else:
                    self.unsafe_headings.add(text)
        return headings

    def _admit(self, versions: dict[Draft, Draft], headings: Sequence[Heading] = ()) -> list[Rejected]:
        """Audit a version of each of the Writer's drafts: first by code, then by the Fact-Checker."""
        dossier = self._dossier
        results = {
            draft: audit(draft, self._claims, dossier.topic, self._credits, dossier.language, self._dates)
            for draft in versions.values()
        }
        doubts = {}
        for draft, result in results.items():
            if isinstance(result, Rejected) and result.if_cleared:
                doubts[draft], results[draft] = result.reason, result.if_cleared
        reworded = [
            draft for draft, result in results.items() if draft in doubts or self._needs_judge(draft, result)
        ]
        for item, reason in self._auditor.objections(dossier, [*headings, *reworded], doubts).items():
            if isinstance(item, Heading):
                self.unsafe_headings.add(item.text)
            else:
                results[item] = Rejected(item, reason)
        rejected = []
        for original, version in versions.items():
            if isinstance(result := results[version], Rejected):
                self._record.trace("sentence_rejected", text=version.text, reason=result.reason)
                rejected.append(result)
            else:
                self.passed[original] = result
        return rejected

    def _needs_judge(self, draft: Draft, result: Sentence | Rejected) -> bool:
        """A claim in its own words needs none, unless a table's headings add to what it says."""
        if isinstance(result, Rejected):
            return False
        return bool(draft.place) or all(result.text != own.text for own in self._findings(result.claims))

    def _cited(self, draft: Draft) -> list[str]:
        return [name for name in draft.claims if name in self._claims]

    def _findings(self, names: Iterable[str]) -> list[Sentence]:
        return [as_finding(self._claims[name]) for name in names]

    def _blocks(self, written: DraftBlock) -> list[Block]:
        if written.kind != "table":
            return [Block(kind=written.kind, sentences=self.sentences(written.sentences))]
        # A failed cell's claims follow the table: under its headings, they would still say what it did.
        table = self._table(written)
        stated = {name for sentence in table.all_sentences() for name in sentence.claims}
        cited = dict.fromkeys(name for cell in written.all_sentences() for name in self._cited(cell))
        return [table, Block(kind="list", sentences=self._findings(n for n in cited if n not in stated))]

    def _table(self, table: DraftBlock) -> Block:
        if not self.unsafe_headings.isdisjoint(table.columns):
            return Block(kind="table")
        rows = [
            Row(label=row.label, cells=[self.passed.get(cell) if cell else None for cell in row.cells])
            for row in table.rows
            if row.label not in self.unsafe_headings
        ]
        return Block(kind="table", columns=table.columns, rows=rows, show_as=table.show_as)
