"""An audit as styled paragraphs and tables, from which its Markdown, DOCX and PDF are made.

Each verdict in the text links to the sentence's entry under "Evidence".
"""

from collections.abc import Iterator, Sequence

from crew.dossier import GivenBlock
from crew.report.audit.layout import AuditLayout, Entry, Group, Listed, ShownQuote, fix_heading
from crew.report.escape import link_target, run_on
from crew.report.paged import PageTable, Paragraph, Part, Span, Style, Tone, joined, plain, section, span
from crew.report.references import is_local, shown_address
from crew.settings.labels import Labels


def audit_parts(layout: AuditLayout, labels: Labels) -> list[Part]:
    words, builder = labels.audit, _Builder(layout, labels)
    fixes = [*map(builder.fix, layout.fixes), *plain("body", layout.after_fixes)]
    return [
        *plain("title", layout.title),
        *plain("body", layout.warning, tone="warning"),
        *plain("body", *layout.summary),
        *plain("aside", words.note),
        *section(words.fix_first, fixes),
        *section(words.dead_links, [*map(builder.listed, layout.dead_links)]),
        *section(words.one_origin, plain("bullet", *layout.one_origin)),
        *section(words.document, [part for group in layout.groups for part in builder.group(group)]),
        *section(labels.html.evidence, [part for each in layout.entries for part in builder.evidence(each)]),
        *section(words.cited_pages, [*map(builder.listed, layout.cited_pages)]),
        *section(words.other_sources, [*map(builder.listed, layout.other_pages)]),
        *section(labels.method, plain("aside", *layout.method)),
        *section(labels.notices, plain("bullet", *layout.notices)),
    ]


class _Builder:
    def __init__(self, layout: AuditLayout, labels: Labels) -> None:
        self._entries, self._labels = layout.entries, labels

    def fix(self, entry: Entry) -> Paragraph:
        labels = self._labels
        number = labels.audit.sentence.format(number=entry.number)
        link = Span(labels.aside.format(text=number), "link", cites=entry.number)
        spans = [span(fix_heading(entry, labels)), span(run_on(entry.remarks, labels), "strong"), link]
        return joined("bullet", spans, labels)

    def listed(self, item: Listed) -> Paragraph:
        url = None if item.url.lower().startswith("file:") else link_target(item.url)
        name = span(item.title or shown_address(item.url), "link" if url else "plain", url)
        return joined("bullet", [span(item.marks, "strong"), name, span(item.details)], self._labels)

    def group(self, group: Group) -> Iterator[Part]:
        if group.kind == "row":
            yield from self._table(group.blocks)
            return
        for block in group.blocks:
            if group.kind == "heading":
                yield from plain("subheading", block.text)
            elif group.kind == "code":
                yield from plain("quote", *block.text.splitlines())
            else:
                yield self._marked("bullet" if group.kind == "item" else "body", block.cells[0], block.text)

    def evidence(self, entry: Entry) -> Iterator[Paragraph]:
        if not entry.has_claim:
            return
        labels = self._labels
        title = labels.audit.sentence.format(number=entry.number)
        yield Paragraph("subheading", [span(title)], entry.number)
        yield from plain("body", run_on([fix_heading(entry, labels), *entry.remarks], labels))
        yield from map(self._quote, entry.quotes)
        for claim in entry.beyond:
            text = run_on([labels.quoted.format(text=claim.text), claim.reason], labels)
            yield from plain("aside", labels.named.format(name=labels.audit.two_sources, text=text))
        yield from map(self._quote, entry.other_quotes)

    def _quote(self, quote: ShownQuote) -> Paragraph:
        labels = self._labels
        text = labels.named.format(name=quote.label, text=labels.quoted.format(text=quote.text))
        url = None if is_local(quote.source) else link_target(quote.source.url)
        return joined("quote", [span(text), span(quote.provenance, "link" if url else "muted", url)], labels)

    def _table(self, blocks: Sequence[GivenBlock]) -> Iterator[PageTable]:
        rows = [
            [Paragraph("cell", [span(name, "strong")]) for name in block.columns]
            + [self._marked("cell", cell) for cell in block.cells]
            for block in blocks
        ]
        width = max(2, *map(len, rows))
        yield from PageTable([row + [Paragraph("cell", [])] * (width - len(row)) for row in rows]).to_fit()

    def _marked(self, style: Style, positions: Sequence[int], opening: str = "") -> Paragraph:
        spans = [span(opening)]
        for entry in (self._entries[position] for position in positions):
            spans += [span(entry.sentence.text), span(entry.citations, "muted")]
            if entry.has_claim:
                mark = self._labels.comma.join(entry.marks)
                tone: Tone = "warning" if entry.urgency else "muted"
                spans.append(Span(self._labels.aside.format(text=mark), tone, cites=entry.number))
        return joined(style, spans, self._labels)
