"""A report as styled paragraphs and tables: what DOCX and PDF both put on their pages."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from crew.report.changes import ShownChange
from crew.report.disagreements import Disagreement
from crew.report.escape import link_target, one_line, run_on
from crew.report.layout import Layout, Prose, Table
from crew.report.passages import Passage
from crew.report.references import Reference, is_local, shown_address, source_title
from crew.report.verdicts import Verdict
from crew.settings.labels import Labels

Style = Literal[
    "title", "heading", "subheading", "body", "lead_in", "callout", "aside", "bullet",
    "reference", "address", "quote", "cell",
]  # fmt: skip
Tone = Literal["plain", "strong", "muted", "warning", "link"]

INK, NAVY, GREY, RUST, BLUE, RULE, TINT = "1A1A1A", "1F3552", "595F69", "9A3412", "1A56A8", "C5CBD3", "EEF2F7"
TONE_COLOURS: dict[Tone, str] = {"muted": GREY, "warning": RUST, "link": BLUE}
PAGE_WIDTH, PAGE_HEIGHT, MARGIN = 595.28, 841.89, 62.0  # A4, in points
TEXT_WIDTH = PAGE_WIDTH - 2 * MARGIN
_COLUMNS_ACROSS = 5
_NOT_CHARACTERS = re.compile("[\ufffe\uffff]")  # XML refuses them


@dataclass(frozen=True)
class Look:
    """Sizes are in points."""

    size: float = 10.5
    before: float = 0
    after: float = 7
    indent: float = 0
    colour: str = INK
    bold: bool = False
    keep_with_next: bool = False


LOOKS: dict[Style, Look] = {
    "title": Look(21, after=10, colour=NAVY, bold=True),
    "heading": Look(14, before=14, after=5, colour=NAVY, bold=True, keep_with_next=True),
    "subheading": Look(11, before=8, after=3, colour=NAVY, bold=True, keep_with_next=True),
    "body": Look(),
    "lead_in": Look(before=3, after=4, keep_with_next=True),
    "callout": Look(11.5, indent=12),
    "aside": Look(9.5, after=5, colour=GREY),
    "bullet": Look(after=4, indent=18),
    "reference": Look(10, before=6, after=1, keep_with_next=True),
    "address": Look(8.5, after=3, indent=18, colour=GREY),
    "quote": Look(9.5, after=3, indent=18, colour=GREY),
    "cell": Look(9, after=0),
}


@dataclass(frozen=True)
class Span:
    text: str
    tone: Tone = "plain"
    url: str | None = None
    cites: int | None = None
    """The number of the reference that it links to."""


@dataclass(frozen=True)
class Paragraph:
    style: Style
    spans: list[Span]
    reference: int | None = None
    """The citation number that leads here."""

    @property
    def text(self) -> str:
        return "".join(each.text for each in self.spans)

    @property
    def indent(self) -> float:
        return LOOKS[self.style].indent


@dataclass(frozen=True)
class PageTable:
    rows: list[list[Paragraph]]
    """The first is the header."""

    @property
    def widths(self) -> list[float]:
        """In points. The column of labels is narrower than the rest."""
        columns = len(self.rows[0]) - 1
        shares = [0.7 if columns > 1 else 0.3] + [1.0] * columns
        return [TEXT_WIDTH * share / sum(shares) for share in shares]

    def to_fit(self) -> list["PageTable"]:
        """A page holds only so many legible columns; the rest follow in tables of their own."""
        starts = range(1, len(self.rows[0]), _COLUMNS_ACROSS)
        return [PageTable([[row[0], *row[n : n + _COLUMNS_ACROSS]] for row in self.rows]) for n in starts]


Part = Paragraph | PageTable


def parts_of(layout: Layout, labels: Labels) -> list[Part]:
    return _PartBuilder(labels).parts(layout)


def printable(text: str) -> str:
    return one_line(_NOT_CHARACTERS.sub("", text))


def span(text: str, tone: Tone = "plain", url: str | None = None) -> Span:
    return Span(printable(text), tone, url)


def _citation(number: int) -> Span:
    return Span(f"[{number}]", "link", cites=number)


def plain(style: Style, *texts: str, tone: Tone = "plain") -> list[Paragraph]:
    return [Paragraph(style, [span(text, tone)]) for text in texts if printable(text)]


def section(title: str, parts: Sequence[Part]) -> list[Part]:
    return [*plain("heading", title), *parts] if parts else []


def joined(style: Style, spans: Iterable[Span], labels: Labels) -> Paragraph:
    """With the spaces that the language wants between the spans."""
    kept: list[Span] = []
    for each in (each for each in spans if each.text):
        if kept and not (kept[-1].cites and each.cites):
            gap = run_on([kept[-1].text[-1], each.text[0]], labels)[1:-1]
            kept += [Span(gap)] if gap else []
        kept.append(each)
    return Paragraph(style, kept)


class _PartBuilder:
    def __init__(self, labels: Labels) -> None:
        self._labels = labels

    def parts(self, layout: Layout) -> list[Part]:
        labels = self._labels
        parts = self._opening(layout)
        verdicts = [part for pair in enumerate(layout.verdicts, 1) for part in self._verdict(*pair)]
        parts += section(labels.check_claims, verdicts)
        for chapter in layout.chapters:
            parts += plain("subheading" if chapter.is_subsection else "heading", chapter.title)
            parts += [part for block in chapter.blocks for part in self._block(block)]
        return [
            *parts,
            *section(
                labels.disagreements,
                [
                    *self._disagreements(layout.disagreements.body),
                    *plain("body", layout.disagreements.see_appendix),
                ],
            ),
            *section(labels.tried, plain("bullet", *layout.tried)),
            *section(labels.gaps, plain("lead_in", layout.gaps_lead_in) + plain("bullet", *layout.gaps)),
            *section(labels.references, self._references(layout.references)),
            *section(labels.method, plain("aside", *layout.method)),
            *section(labels.notices, plain("bullet", *layout.notices)),
            *section(labels.settled, self._disagreements(layout.disagreements.appendix)),
            *section(labels.quotes, [part for each in layout.references for part in self._quotes(each)]),
        ]

    def _disagreements(self, disagreements: Sequence[Disagreement]) -> list[Part]:
        parts: list[Part] = []
        for disagreement in disagreements:
            parts += plain("lead_in", disagreement.resolution)
            parts += plain("lead_in", disagreement.subject, tone="strong")
            parts += [self._lines("bullet", [side]) for side in disagreement.sides]
        return parts

    def _opening(self, layout: Layout) -> list[Part]:
        labels = self._labels
        conclusion = [self._lines("callout", layout.conclusion)] if layout.conclusion else []
        changes = [part for change in layout.changes.items for part in self._change(change)]
        return [
            *plain("title", layout.title),
            *plain("body", layout.warning, tone="warning"),
            *plain("aside", layout.topic, layout.follows),
            *section(labels.follow_up.changes, [*plain("body", layout.changes.overview), *changes]),
            *section(labels.conclusion, conclusion or plain("callout", layout.no_conclusion)),
            *plain("aside", layout.reading_note),
        ]

    def _change(self, change: ShownChange) -> list[Paragraph]:
        labels, quotes = self._labels, []
        for item in change.quotes:
            text = labels.named.format(name=item.when, text=labels.quoted.format(text=item.text))
            citation = [_citation(item.citation)] if item.citation else []
            quotes.append(joined("bullet", [span(text), *citation, span(item.provenance, "muted")], labels))
        return [*plain("subheading", change.heading), *plain("body", change.remarks), *quotes]

    def _verdict(self, number: int, verdict: Verdict) -> list[Paragraph]:
        quotes = [
            joined(
                "bullet",
                [span(item.text), _citation(item.citation), span(item.provenance, "muted")],
                self._labels,
            )
            for item in verdict.quotes
        ]
        remarks = run_on(verdict.remarks, self._labels)
        return [*plain("subheading", f"{number}. {verdict.heading}"), *plain("body", remarks), *quotes]

    def _block(self, block: Prose | Table) -> Sequence[Part]:
        if isinstance(block, Table):
            return self._table(block).to_fit()
        if block.kind == "list":
            return [self._lines("bullet", [passage]) for passage in block.passages]
        return [self._lines("body", block.passages)]

    def _table(self, table: Table) -> PageTable:
        def label(text: str) -> Paragraph:
            return Paragraph("cell", [span(text, "strong")])

        def cell(passage: Passage | None) -> Paragraph:
            if passage is None:
                return Paragraph("cell", [span(self._labels.html.empty_cell, "muted")])
            return self._lines("cell", [passage])

        rows = [[label(name), *map(cell, cells)] for name, cells in table.rows]
        return PageTable([[label(name) for name in [table.corner, *table.columns]], *rows])

    def _lines(self, style: Style, passages: Sequence[Passage]) -> Paragraph:
        spans = []
        for line in (line for passage in passages for line in passage.lines):
            spans += [span(line.text), *map(_citation, line.citations)]
            for mark in line.marks:
                spans.append(
                    span(mark.text, "warning" if mark.kind in ("unverified", "disputed") else "muted")
                )
        return joined(style, spans, self._labels)

    def _references(self, references: Sequence[Reference]) -> list[Paragraph]:
        cited = [part for each in references if each.is_cited for part in self._reference(each)]
        further = [part for each in references if not each.is_cited for part in self._reference(each)]
        return [*cited, *plain("lead_in", self._labels.further_sources), *further] if further else cited

    def _reference(self, reference: Reference) -> list[Paragraph]:
        labels, source = self._labels, reference.source
        url = None if is_local(source) else link_target(source.url)
        details = labels.semicolon.join(filter(None, [reference.details, reference.origin]))
        entry = [
            Span(f"[{reference.number}] ", "strong"),
            span(source_title(source), "link" if url else "plain", url),
            Span(labels.comma + printable(details)),
        ]
        # On paper a link is no use without its address.
        address = Paragraph("address", [span(shown_address(source.url), url=url)])
        return [Paragraph("reference", entry, reference.number), *([] if source.is_from_tool else [address])]

    def _quotes(self, reference: Reference) -> list[Paragraph]:
        labels = self._labels
        heading = [_citation(reference.number), Span(" "), span(source_title(reference.source))]
        quotes = [run_on([labels.quoted.format(text=q.text), q.remark], labels) for q in reference.quotes]
        return [Paragraph("reference", heading), *plain("quote", *quotes)]
