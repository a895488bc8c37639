"""report.md."""

from collections.abc import Iterable, Sequence
from itertools import chain

from crew.dossier import Report
from crew.report.escape import markdown_link, markdown_text
from crew.report.layout import Layout, Line, Prose, Table, lay_out, run_on
from crew.report.references import Reference, ReferenceGroup
from crew.report.slides import deck
from crew.report.verdicts import Verdict
from crew.settings.labels import Labels


def render_markdown(report: Report, labels: Labels) -> str:
    layout = lay_out(report, labels)
    title, body, appendix = _title(layout, labels), _body(layout, labels), _appendix(layout, labels)
    if report.style == "slides":
        return deck([*title, markdown_text(report.date)], body, appendix)
    return "\n\n".join(chain(title, *body, *appendix)) + "\n"


def _body(layout: Layout, labels: Labels) -> list[list[str]]:
    conclusion = _paragraph(layout.conclusion, labels) or markdown_text(layout.no_conclusion)
    verdicts = [_verdict(number, verdict, labels) for number, verdict in enumerate(layout.verdicts, 1)]
    disagreements = [
        part
        for disagreement in layout.disagreements
        for part in (
            markdown_text(disagreement.resolution),
            bullets(_line(side, labels) for side in disagreement.sides),
        )
    ]
    return [
        section(labels.conclusion, [conclusion, f"*{markdown_text(layout.counts)}*"]),
        section(labels.check_claims, verdicts),
        *(section(chapter.title, _blocks(chapter.blocks, labels)) for chapter in layout.chapters),
        section(labels.disagreements, disagreements),
        section(labels.tried, [bullets(map(markdown_text, layout.tried))]),
        section(labels.gaps, [bullets(map(markdown_text, layout.gaps))]),
    ]


def _appendix(layout: Layout, labels: Labels) -> list[list[str]]:
    return [
        section(labels.references, [_group(group, labels) for group in layout.references]),
        section(labels.method, [markdown_text(paragraph) for paragraph in layout.method]),
        section(labels.notices, [bullets(map(markdown_text, layout.notices))]),
    ]


def section(title: str, parts: Sequence[str]) -> list[str]:
    """A heading and its parts, or nothing where there is nothing to say."""
    filled = [part for part in parts if part]
    return [f"## {markdown_text(title)}", *filled] if filled else []


def bullets(items: Iterable[str]) -> str:
    """A list of items that are already Markdown, and may have several lines."""
    return "\n".join(map(_item, items))


def _item(item: str) -> str:
    first, *rest = item.split("\n")
    return "\n".join([f"- {first}", *(f"  {line}" if line else "" for line in rest)])


def _title(layout: Layout, labels: Labels) -> list[str]:
    parts = [f"# {markdown_text(layout.title)}"]
    if layout.warning:
        parts.append(f"> {markdown_text(layout.warning)}")
    if layout.topic:
        parts.append(markdown_text(labels.named.format(name=labels.topic, text=layout.topic)))
    return parts


def _verdict(number: int, verdict: Verdict, labels: Labels) -> str:
    quotes = bullets(
        run_on([markdown_text(item.text), f"[{item.citation}]", markdown_text(item.provenance)], labels)
        for item in verdict.quotes
    )
    heading = f"### {number}. {markdown_text(verdict.heading)}"
    return "\n\n".join(filter(None, [heading, markdown_text(run_on(verdict.remarks, labels)), quotes]))


def _blocks(blocks: Sequence[Prose | Table], labels: Labels) -> list[str]:
    parts = []
    for block in blocks:
        if isinstance(block, Table):
            parts.append(_table(block, labels))
        elif block.kind == "list":
            parts.append(bullets(_line(line, labels) for line in block.lines))
        else:
            parts.append(_paragraph(block.lines, labels))
    return parts


def _paragraph(lines: Sequence[Line], labels: Labels) -> str:
    return run_on([_line(line, labels) for line in lines], labels)


def _line(line: Line, labels: Labels) -> str:
    citations = "".join(f"[{number}]" for number in line.citations)
    marks = [
        mark.text if mark.kind in ("unverified", "disputed") else markdown_text(mark.text)
        for mark in line.marks
    ]
    # `run_on` always puts a space between "]" and "(", so what follows a citation cannot make it a link.
    return run_on([markdown_text(line.text), citations, *marks], labels)


def _table(table: Table, labels: Labels) -> str:
    rows = [["", *map(markdown_text, table.columns)], ["---"] * (len(table.columns) + 1)]
    for label, cells in table.rows:
        rows.append([markdown_text(label), *(_line(cell, labels) if cell else "" for cell in cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _group(group: ReferenceGroup, labels: Labels) -> str:
    references = bullets(_reference(reference, labels) for reference in group.references)
    return bullets([f"{markdown_text(group.heading)}\n{references}"]) if group.heading else references


def _reference(reference: Reference, labels: Labels) -> str:
    link = markdown_link(reference.source.title, reference.source.url)
    entry = f"[{reference.number}] {link}{labels.comma}{markdown_text(reference.details)}"
    quotes = [
        "> " + markdown_text(run_on([labels.quoted.format(text=quote.text), quote.remark], labels))
        for quote in reference.quotes
    ]
    return entry + "\n" + "\n>\n".join(quotes)
