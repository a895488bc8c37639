"""What a report says and in what order, for every format. All text here is plain: renderers escape it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

from crew.dossier import Block, Claim, Evidence, Report, Sentence, Status
from crew.report.escape import one_line
from crew.report.marks import Mark, Marker, source_name, unique
from crew.report.references import Bibliography, ReferenceGroup
from crew.report.verdicts import Verdict, verdicts
from crew.settings.labels import Labels

TITLE_COLUMNS = 120
_SENTENCE_END = re.compile(r"(?<=[。！？])|(?<=[?!]) |(?<=[a-z0-9)]{3}\.) (?=[A-Z])")
_INTRODUCTION = re.compile(r"(?:I|We)(?: am| are|['’]m|['’]re| work| run)\b|我们?是")


@dataclass(frozen=True)
class Line:
    """A sentence with what follows it. One that shares the next line's marks keeps only its formulas."""

    text: str
    status: Status
    claims: tuple[str, ...]
    citations: tuple[int, ...]
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class Prose:
    kind: Literal["paragraph", "list"]
    lines: list[Line]


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[tuple[str, list[Line | None]]]
    """Each row's label, and exactly one cell for each column."""


@dataclass(frozen=True)
class Chapter:
    title: str
    blocks: list[Prose | Table]


@dataclass(frozen=True)
class Disagreement:
    resolution: str
    sides: list[Line]


@dataclass(frozen=True)
class Layout:
    """The parts of a report in reading order. A renderer leaves out those that are empty."""

    title: str
    topic: str
    """The whole topic, where the title had to be shorter."""
    warning: str
    conclusion: list[Line]
    no_conclusion: str
    """What to say in place of an empty conclusion."""
    counts: str
    verdicts: list[Verdict]
    """On the user's own claims, in a check."""
    chapters: list[Chapter]
    disagreements: list[Disagreement]
    tried: list[str]
    gaps: list[str]
    references: list[ReferenceGroup]
    method: list[str]
    notices: list[str]


def lay_out(report: Report, labels: Labels) -> Layout:
    builder = _LineBuilder(report, labels)
    topic = one_line(report.topic)
    title = title_of(topic)
    empty = report.status == "no_evidence"
    # Arguments are worked out in reading order, which is what numbers the citations.
    return Layout(
        title=title,
        topic="" if title == topic else topic,
        warning=labels.partial if report.status == "partial" else "",
        conclusion=builder.paragraph(report.summary),
        no_conclusion=no_conclusion(report, labels),
        counts=counts_line(report, labels),
        verdicts=verdicts(report, labels, builder.bibliography),
        chapters=builder.chapters(),
        disagreements=[] if report.checked else builder.disagreements(),  # a verdict shows both sides
        tried=_tried(report, labels) if empty else [],
        gaps=unique(report.gaps) or ([labels.gap_unanswered.format(question=title)] if empty else []),
        references=builder.bibliography.groups(),
        method=_method(report, labels),
        notices=_notices(report, labels),
    )


def title_of(topic: str) -> str:
    """The topic if it is short; else its first sentence after any self-introduction, cut to fit."""
    topic = one_line(topic)
    if _fitting(topic) == topic:
        return topic
    sentences = [sentence.strip() for sentence in _SENTENCE_END.split(topic) if sentence.strip()]
    first = next((sentence for sentence in sentences if not _INTRODUCTION.match(sentence)), sentences[0])
    cut = _fitting(first)
    if cut == first:
        return first.rstrip(".。")
    return (re.sub(r"(?<=.{30})[ ，、；：][^ ，、；：]{0,20}$", "", cut)).rstrip(" ,;:") + "…"


def _fitting(text: str) -> str:
    widths = accumulate(2 if unicodedata.east_asian_width(char) in ("W", "F") else 1 for char in text)
    return text[: sum(width <= TITLE_COLUMNS for width in widths)]


def no_conclusion(report: Report, labels: Labels) -> str:
    if report.summary:
        return ""
    if report.checked:
        return labels.check_note
    return labels.no_evidence if report.status == "no_evidence" else labels.no_conclusion


def counts_line(report: Report, labels: Labels) -> str:
    statuses = Counter(claim.status for claim in report.checked_claims() or report.claims)
    return labels.counts.format(
        verified=statuses["verified"],
        unverified=statuses["unverified"],
        disputed=statuses["disputed"],
        sources=len(report.sources),
    )


def run_on(texts: Sequence[str], labels: Labels) -> str:
    """Joins sentences, citations and marks. Chinese needs no space, except where ASCII meets ASCII."""
    joined = ""
    for text in filter(None, texts):
        if joined:
            joined += labels.space or (" " if _needs_space(joined[-1], text[0]) else "")
        joined += text
    return joined


def _needs_space(before: str, after: str) -> bool:
    return before.isascii() and after.isascii() and before + after != "]["


def _shares_marks(line: Line, following: Line) -> bool:
    ours, theirs = ([mark for mark in each.marks if mark.kind != "calculation"] for each in (line, following))
    if not ours or ours != theirs:
        return False
    return ours[0].kind == "analysis" or line.citations == following.citations


class _LineBuilder:
    """Turns sentences into lines, citing their sources as it goes."""

    def __init__(self, report: Report, labels: Labels) -> None:
        self._report = report
        self._labels = labels
        self._marker = Marker(report, labels)
        self._sources = {source.id: source for source in report.sources}
        self.bibliography = Bibliography(report, labels)

    def line(self, sentence: Sentence) -> Line:
        claims = self._marker.claims(sentence.claims)
        return Line(
            text=sentence.text,
            status=self._marker.status(sentence),
            claims=tuple(claim.id for claim in claims),
            citations=self.bibliography.cite(item for claim in claims for item in claim.support),
            marks=self._marker.marks(sentence),
        )

    def paragraph(self, sentences: Sequence[Sentence]) -> list[Line]:
        """Sentences in a row with the same marks and sources show them once, after the last.

        A line of reasoning is one judgement, so analyses in a row also pool their citations.
        """
        lines: list[Line] = []
        for line in map(self.line, sentences):
            if lines and _shares_marks(lines[-1], line):
                line = replace(line, citations=tuple(sorted({*lines[-1].citations, *line.citations})))
                working = tuple(mark for mark in lines[-1].marks if mark.kind == "calculation")
                lines[-1] = replace(lines[-1], citations=(), marks=working)
            lines.append(line)
        return lines

    def chapters(self) -> list[Chapter]:
        chapters = []
        for section in self._report.sections:
            blocks = [self._block(block) for block in section.blocks if block.all_sentences()]
            if blocks:
                chapters.append(Chapter(title_of(section.title) or self._labels.findings, blocks))
        return chapters

    def _block(self, block: Block) -> Prose | Table:
        if block.kind == "paragraph":
            return Prose("paragraph", self.paragraph(block.sentences))
        if block.kind == "list":
            return Prose("list", [self.line(sentence) for sentence in block.sentences])
        width = max([len(block.columns), *(len(row.cells) for row in block.rows)])
        rows = []
        for row in block.rows:
            cells = [self.line(cell) if cell else None for cell in row.cells]
            rows.append((row.label, cells + [None] * (width - len(cells))))
        return Table(block.columns + [""] * (width - len(block.columns)), rows)

    def disagreements(self) -> list[Disagreement]:
        """The report's disputes, then any other dissent from a claim that the report uses."""
        found = [
            Disagreement(getattr(self._labels, dispute.resolution), self._sides(claims))
            for dispute in self._report.disputes
            if (claims := self._marker.claims(dispute.claims))
        ]
        covered = {claim_id for dispute in self._report.disputes for claim_id in dispute.claims}
        used = [claim_id for sentence in self._report.sentences() for claim_id in sentence.claims]
        for claim in self._marker.claims(used):
            if claim.dissent and claim.id not in covered:
                resolution = self._labels.unresolved if claim.status == "disputed" else self._labels.dissent
                found.append(Disagreement(resolution, self._sides([claim])))
        return found

    def _sides(self, claims: Sequence[Claim]) -> list[Line]:
        """A side for each claim, and one for each contradicting source that backs none of them."""
        sides = []
        for claim in claims:
            line = self.line(Sentence(text=claim.text, status=claim.status, claims=[claim.id]))
            marks = [mark for mark in line.marks if mark.kind != "as_of" or not self._dated(claim)]
            sides.append(replace(line, marks=(*marks, *self._provenance(claim.support))))
        shown = {(item.source, item.quote) for claim in claims for item in claim.support}
        for claim in claims:
            others = {item.source for other in claims if other is not claim for item in other.support}
            for item in claim.dissent:
                if item.source not in others and (item.source, item.quote) not in shown:
                    shown.add((item.source, item.quote))
                    sides.append(self._dissent(item))
        return sides

    def _dated(self, claim: Claim) -> bool:
        """Whether the dates of the claim's sources already show its `as_of`."""
        sources = [self._sources[item.source] for item in claim.support if item.source in self._sources]
        return any(source.published == claim.as_of for source in sources)

    def _dissent(self, item: Evidence) -> Line:
        text = self._labels.quoted.format(text=item.quote)
        return Line(text, "disputed", (), self.bibliography.cite([item]), self._provenance([item]))

    def _provenance(self, evidence: Sequence[Evidence]) -> tuple[Mark, ...]:
        labels = self._labels
        sources = [self._sources[item.source] for item in evidence if item.source in self._sources]
        names = unique(source_name(s) + labels.comma + (s.published or labels.undated) for s in sources)
        return (Mark("provenance", labels.aside.format(text=labels.semicolon.join(names))),) if names else ()


def _tried(report: Report, labels: Labels) -> list[str]:
    searches = [labels.searched.format(query=labels.quoted.format(text=query)) for query in report.queries]
    pages = [
        labels.page_read.format(title=labels.quoted.format(text=s.title or s.url), publisher=source_name(s))
        for s in report.sources
    ]
    return unique(searches + (pages or [labels.no_page_read]))


def _method(report: Report, labels: Labels) -> list[str]:
    usage, model = report.usage, labels.none if report.model == "none" else report.model
    run = [
        labels.method_date.format(date=report.date) if report.date else "",
        labels.method_model.format(model=model) if model else "",
        labels.method_judge.format(judge=report.judge) if report.judge else "",
        labels.method_usage.format(
            searches=usage.searches,
            pages=usage.pages,
            calls=usage.llm_calls,
            tokens=f"{usage.prompt_tokens + usage.completion_tokens:,}",
            seconds=f"{usage.seconds:,.0f}",
            cost=labels.unknown if usage.cost_usd is None else _dollars(usage.cost_usd),
        ),
    ]
    return [labels.method_rule.format(min_sources=report.min_sources), run_on(run, labels)]


def _dollars(amount: float) -> str:
    return f"US${amount:.4f}" if 0 < amount < 0.01 else f"US${amount:,.2f}"


def _notices(report: Report, labels: Labels) -> list[str]:
    """One entry for each kind of notice; a repeated notice is counted, never dropped."""
    by_code: dict[str, Counter[str]] = {}
    for notice in report.notices:
        by_code.setdefault(notice.code, Counter())[one_line(notice.text)] += 1
    entries = []
    for code, counter in by_code.items():
        texts = [text if count == 1 else f"{text} (×{count})" for text, count in counter.items()]
        stops = [text if text.endswith((".", "。")) else f"{text};" for text in texts[:-1]]
        entries.append(labels.notice.get(code, "{detail}").format(detail=" ".join([*stops, texts[-1]])))
    return entries
