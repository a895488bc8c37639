"""What a report says and in what order, for every format. All text here is plain: renderers escape it."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

from crew.dossier import Block, Report
from crew.report import about
from crew.report.changes import Changes, changes_of
from crew.report.charts import Figure, chart_figures
from crew.report.disagreements import Disagreements, disagreements_of
from crew.report.escape import one_line
from crew.report.passages import Passage, PassageBuilder
from crew.report.references import Bibliography, Reference, with_local_names
from crew.report.verdicts import Verdict, verdicts
from crew.settings.labels import Labels

TITLE_COLUMNS = 120
_SENTENCE_END = re.compile(r"(?<=[。！？])|(?<=[?!]) |(?<=[a-z0-9)]{3}\.) (?=[A-Z])")
_INTRODUCTION = re.compile(r"(?:I|We)(?: am| are|['’]m|['’]re| work| run)\b|我们?是")


@dataclass(frozen=True)
class Prose:
    kind: Literal["paragraph", "list"]
    passages: list[Passage]


@dataclass(frozen=True)
class Table:
    kind: Literal["table", "timeline", "chart"]
    corner: str
    """The heading of the rows' labels."""
    columns: list[str]
    rows: list[tuple[str, list[Passage | None]]]
    """Each row's label, and exactly one cell for each column."""
    figures: list[list[Figure]]
    """In a chart, the figure of each cell."""


@dataclass(frozen=True)
class Chapter:
    title: str
    blocks: list[Prose | Table]
    """May be empty where subsections follow."""
    is_subsection: bool


@dataclass(frozen=True)
class Layout:
    """The parts of a report in reading order. A renderer leaves out those that are empty."""

    title: str
    topic: str
    """Where the title is not the topic. Under the Writer's title, all but a short question is in `method`."""
    follows: str
    """What an answer is a follow-up to."""
    warning: str
    changes: Changes
    conclusion: list[Passage]
    no_conclusion: str
    reading_note: str
    """What the report rests on, what "verified" means, and how to read the marks."""
    verdicts: list[Verdict]
    """On the user's own claims, in a check."""
    chapters: list[Chapter]
    disagreements: Disagreements
    tried: list[str]
    gaps_lead_in: str
    gaps: list[str]
    references: list[Reference]
    """Their quotes are the appendix."""
    method: list[str]
    notices: list[str]


def lay_out(report: Report, labels: Labels) -> Layout:
    report = with_local_names(report, labels)
    bibliography = Bibliography(report, labels)
    builder = PassageBuilder(report, labels, bibliography)
    topic = one_line(report.topic)
    title = one_line(report.title) or title_of(topic)
    topic_line = "" if title == topic else labels.named.format(name=labels.topic, text=topic)
    is_question = _fitting(topic) == topic and topic.endswith(("?", "？"))
    brief = [topic_line] if topic_line and one_line(report.title) and not is_question else []
    follows = labels.follow_up.follows.format(topic=title_of(report.parent_topic), date=report.parent_date)
    empty = report.status == "no_evidence"
    basis, counts = about.rests_on(report, labels), about.counts_line(report, labels)
    # These are worked out in reading order, which is what numbers the citations.
    changes = changes_of(report, labels, bibliography)
    conclusion = builder.paragraph(report.summary)
    checked = verdicts(report, labels, bibliography)
    chapters = _chapters(report, labels, builder)
    # A verdict shows both sides itself.
    disagreements = Disagreements() if report.checked else disagreements_of(report, labels, builder)
    gaps_lead_in, gaps = about.gaps(report, labels)
    return Layout(
        title=title,
        topic="" if brief else topic_line,
        follows=follows if report.kind == "ask" else "",
        changes=changes,
        warning=labels.partial if report.status == "partial" else "",
        conclusion=conclusion,
        no_conclusion=about.no_conclusion(report, labels),
        reading_note=about.reading_note(report, labels, basis or counts),
        verdicts=checked,
        chapters=chapters,
        disagreements=disagreements,
        tried=about.tried(report, labels) if empty else [],
        gaps_lead_in=gaps_lead_in,
        gaps=gaps or ([labels.gap_unanswered.format(question=title)] if empty else []),
        references=bibliography.references(),
        method=[*brief, *([counts] if basis else []), *about.method(report, labels)],
        notices=about.notices(report, labels),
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
    without_last_word = re.sub(r"(?<=.{30})[ ，、；：][^ ，、；：]{0,20}$", "", cut)
    return without_last_word.rstrip(" ,;:") + "…"


def _fitting(text: str) -> str:
    widths = accumulate(2 if unicodedata.east_asian_width(char) in ("W", "F") else 1 for char in text)
    return text[: sum(width <= TITLE_COLUMNS for width in widths)]


def _chapters(report: Report, labels: Labels, builder: PassageBuilder) -> list[Chapter]:
    """A section with nothing in it is left out, unless it heads a subsection that has something."""
    chapters: list[Chapter] = []
    empty_parent: list[Chapter] = []
    for section in report.sections:
        blocks = [_block(block, labels, builder) for block in section.blocks if block.all_sentences()]
        is_subsection = section.level > 1 and bool(chapters or empty_parent)
        chapter = Chapter(title_of(section.title) or labels.findings, blocks, is_subsection)
        if not is_subsection:
            empty_parent = [] if blocks else [chapter]
        if blocks:
            chapters += [*empty_parent, chapter]
            empty_parent = []
    return chapters


def _block(block: Block, labels: Labels, builder: PassageBuilder) -> Prose | Table:
    if block.kind == "paragraph":
        return Prose("paragraph", builder.paragraph(block.sentences))
    if block.kind == "list":
        return Prose("list", [builder.alone(sentence) for sentence in block.sentences])
    width = max([len(block.columns), *(len(row.cells) for row in block.rows)])
    columns = block.columns + [""] * (width - len(block.columns))
    rows = []
    for row in block.rows:
        cells = [builder.alone(cell) if cell else None for cell in row.cells]
        rows.append((row.label, cells + [None] * (width - len(cells))))
    if block.show_as == "timeline" and width == 1:
        return Table("timeline", labels.when, [columns[0] or labels.event], rows, [])
    if block.show_as == "chart" and (figures := chart_figures(block)):
        return Table("chart", "", columns, rows, figures)
    return Table("table", "", columns, rows, [])
