"""report.md."""

from collections.abc import Iterable, Sequence
from itertools import chain

from crew.dossier import Report
from crew.report.changes import ShownChange
from crew.report.disagreements import Disagreement
from crew.report.escape import markdown_link, markdown_text, run_on
from crew.report.layout import Chapter, Layout, Prose, Table, lay_out
from crew.report.passages import Line, Passage
from crew.report.references import Reference, source_title
from crew.report.slides import deck
from crew.report.verdicts import Verdict
from crew.settings.labels import Labels


def render_markdown(report: Report, labels: Labels) -> str:
    layout = lay_out(report, labels)
    is_deck = report.style == "slides"
    chapters = _slide_chapters(layout.chapters, labels) if is_deck else layout.chapters
    title, body, appendix = _title(layout), _body(layout, chapters, labels), _appendix(layout, labels)
    if is_deck:
        return deck([*title, markdown_text(report.date)], body, appendix)
    return "\n\n".join(chain(title, *body, *appendix)) + "\n"


def _slide_chapters(chapters: Sequence[Chapter], labels: Labels) -> list[Chapter]:
    """A slide stands alone, so that of a subsection names its section too."""
    flat, parent = [], ""
    for chapter in chapters:
        if chapter.is_subsection:
            flat.append(Chapter(labels.named.format(name=parent, text=chapter.title), chapter.blocks, False))
        else:
            parent = chapter.title
            flat += [chapter] if chapter.blocks else []
    return flat


def _body(layout: Layout, chapters: Sequence[Chapter], labels: Labels) -> list[list[str]]:
    conclusion = _paragraph(layout.conclusion, labels) or markdown_text(layout.no_conclusion)
    verdicts = [_verdict(number, verdict, labels) for number, verdict in enumerate(layout.verdicts, 1)]
    note = layout.reading_note and f"*{markdown_text(layout.reading_note)}*"
    changes = [_change(change, labels) for change in layout.changes.items]
    return [
        section(labels.follow_up.changes, [markdown_text(layout.changes.overview), *changes]),
        section(labels.conclusion, [conclusion, note]),
        section(labels.check_claims, verdicts),
        *(_chapter(chapter, labels) for chapter in chapters),
        section(
            labels.disagreements,
            [
                *_disagreements(layout.disagreements.body, labels),
                markdown_text(layout.disagreements.see_appendix),
            ],
        ),
        section(labels.tried, [bullets(map(markdown_text, layout.tried))]),
        section(labels.gaps, [markdown_text(layout.gaps_lead_in), bullets(map(markdown_text, layout.gaps))]),
    ]


def _disagreements(disagreements: Sequence[Disagreement], labels: Labels) -> list[str]:
    parts = []
    for disagreement in disagreements:
        parts.append(markdown_text(disagreement.resolution))
        parts.append(disagreement.subject and f"**{markdown_text(disagreement.subject)}**")
        parts.append(bullets(_paragraph([side], labels) for side in disagreement.sides))
    return parts


def _appendix(layout: Layout, labels: Labels) -> list[list[str]]:
    cited = bullets(_reference(each, labels) for each in layout.references if each.is_cited)
    further = bullets(_reference(each, labels) for each in layout.references if not each.is_cited)
    return [
        section(labels.references, [cited, further and markdown_text(labels.further_sources), further]),
        section(labels.method, [markdown_text(paragraph) for paragraph in layout.method]),
        section(labels.notices, [bullets(map(markdown_text, layout.notices))]),
        section(labels.settled, _disagreements(layout.disagreements.appendix, labels)),
        section(labels.quotes, [_quotes(reference, labels) for reference in layout.references]),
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


def _title(layout: Layout) -> list[str]:
    parts = [f"# {markdown_text(layout.title)}"]
    if layout.warning:
        parts.append(f"> {markdown_text(layout.warning)}")
    return parts + [markdown_text(line) for line in (layout.topic, layout.follows) if line]


def _change(change: ShownChange, labels: Labels) -> str:
    quotes = []
    for item in change.quotes:
        text = labels.named.format(name=item.when, text=labels.quoted.format(text=item.text))
        citation = f"[{item.citation}]" if item.citation else ""
        quotes.append(run_on([markdown_text(text), citation, markdown_text(item.provenance)], labels))
    parts = [f"### {markdown_text(change.heading)}", markdown_text(change.remarks), bullets(quotes)]
    return "\n\n".join(filter(None, parts))


def _verdict(number: int, verdict: Verdict, labels: Labels) -> str:
    quotes = bullets(
        run_on([markdown_text(item.text), f"[{item.citation}]", markdown_text(item.provenance)], labels)
        for item in verdict.quotes
    )
    heading = f"### {number}. {markdown_text(verdict.heading)}"
    return "\n\n".join(filter(None, [heading, markdown_text(run_on(verdict.remarks, labels)), quotes]))


def _chapter(chapter: Chapter, labels: Labels) -> list[str]:
    heading = f"{'###' if chapter.is_subsection else '##'} {markdown_text(chapter.title)}"
    return [heading, *(_block(block, labels) for block in chapter.blocks)]


def _block(block: Prose | Table, labels: Labels) -> str:
    if isinstance(block, Table):
        return _table(block, labels)
    if block.kind == "list":
        return bullets(_paragraph([passage], labels) for passage in block.passages)
    return _paragraph(block.passages, labels)


def _paragraph(passages: Sequence[Passage], labels: Labels) -> str:
    return run_on([_line(line, labels) for passage in passages for line in passage.lines], labels)


def _line(line: Line, labels: Labels) -> str:
    citations = "".join(f"[{number}]" for number in line.citations)
    marks = [
        mark.text if mark.kind in ("unverified", "disputed") else markdown_text(mark.text)
        for mark in line.marks
    ]
    # `run_on` always puts a space between "]" and "(", so what follows a citation cannot make it a link.
    return run_on([markdown_text(line.text), citations, *marks], labels)


def _table(table: Table, labels: Labels) -> str:
    rows = [list(map(markdown_text, [table.corner, *table.columns])), ["---"] * (len(table.columns) + 1)]
    for label, cells in table.rows:
        rows.append([markdown_text(label), *(_paragraph([cell], labels) if cell else "" for cell in cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _reference(reference: Reference, labels: Labels) -> str:
    source = reference.source
    link = markdown_text(source.title) if source.is_from_tool else markdown_link(source.title, source.url)
    details = labels.semicolon.join(filter(None, [reference.details, reference.origin]))
    return f"[{reference.number}] {link}{labels.comma}{markdown_text(details)}"


def _quotes(reference: Reference, labels: Labels) -> str:
    quotes = [
        "> " + markdown_text(run_on([labels.quoted.format(text=quote.text), quote.remark], labels))
        for quote in reference.quotes
    ]
    entry = f"[{reference.number}] {markdown_text(source_title(reference.source))}"
    return bullets([entry + "\n" + "\n>\n".join(quotes)])
