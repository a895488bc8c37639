"""A report as plain text: the lines that a terminal shows, and a digest for another model to read."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from crew.dossier import Report, Sentence
from crew.report.about import counts_line, no_conclusion, rests_on
from crew.report.changes import changes_of
from crew.report.escape import link_target, one_line, run_on
from crew.report.marks import Marker
from crew.report.references import Bibliography, source_name, with_local_names
from crew.report.verdicts import verdict_headings
from crew.settings.labels import Labels

__all__ = ["change_lines", "conclusion_text", "counts_line", "digest", "verdict_lines"]

_ASIDES = 3
_ASIDE_CHARACTERS = 200


@dataclass(frozen=True)
class _Entry:
    heading: str
    text: str
    sources: tuple[str, ...] = ()


def verdict_lines(report: Report, labels: Labels) -> list[str]:
    """A line for each claim of a check."""
    report = with_local_names(report, labels)
    verdicts = zip(verdict_headings(report, labels), report.checked_claims(), strict=True)
    return [
        one_line(f"{number}. {heading} {claim.reason}") for number, (heading, claim) in enumerate(verdicts, 1)
    ]


def change_lines(report: Report, labels: Labels) -> list[str]:
    """What a refresh found, and a blank line. Empty for any other report."""
    report = with_local_names(report, labels)
    changes = changes_of(report, labels, Bibliography(report, labels))
    lines = [
        changes.overview,
        *(f"- {run_on([item.heading, item.remarks], labels)}" for item in changes.items),
    ]
    return [*map(one_line, lines), ""] if changes.overview else []


def conclusion_text(report: Report, labels: Labels) -> str:
    """The conclusion on one line. Marks are not shared: without citations nothing would show their reach."""
    marker = Marker(with_local_names(report, labels), labels)
    pieces = [labels.partial if report.status == "partial" else "", no_conclusion(report, labels)]
    for sentence in report.summary:
        pieces += [sentence.text, *(mark.text for mark in marker.marks(sentence))]
    return run_on([one_line(piece) for piece in pieces], labels)


def digest(report: Report, labels: Labels, limit: int) -> str:
    """Entries are left out whole, the least needed first, so that none loses its mark or its links."""
    report = with_local_names(report, labels)
    opening = [
        labels.tool_preface.format(min_sources=report.min_sources) if report.claims else "",
        labels.partial if report.status == "partial" else "",
        no_conclusion(report, labels),
        counts_line(report, labels),
    ]
    entries = list(dict.fromkeys(_entries(report, labels)))

    def text_of(kept: list[_Entry]) -> str:
        lines = [*opening, *_lines(report, labels, kept, len(entries))]
        return "\n".join(one_line(line) for line in lines if line)

    kept: list[_Entry] = []
    for entry in entries:
        if len(text_of([*kept, entry])) <= limit:
            kept.append(entry)
    return text_of(kept)


def _entries(report: Report, labels: Labels) -> Iterator[_Entry]:
    """Each has its own mark, because a model may pass on one sentence without its neighbours."""
    marker, bibliography = Marker(report, labels), Bibliography(report, labels)

    def finding(heading: str, sentence: Sentence, about: str = "") -> _Entry:
        is_verified = sentence.kind == "finding" and marker.status(sentence) == "verified"
        verified = f"[{labels.status.verified}]" if is_verified else ""
        text = run_on([sentence.text, verified, *(mark.text for mark in marker.marks(sentence))], labels)
        sources = bibliography.best_sources(marker.claims(sentence.claims))
        text = labels.named.format(name=about, text=text) if about else text
        return _Entry(heading, text, tuple(sources))

    yield from (finding(labels.conclusion, sentence) for sentence in report.summary)
    if basis := rests_on(report, labels):
        yield _Entry(labels.conclusion, basis)
    for dispute in report.disputes:
        for claim in marker.claims(dispute.claims):
            yield finding(
                labels.disagreements, Sentence(text=claim.text, status=claim.status, claims=[claim.id])
            )
    notices = [notice.text for notice in report.notices]
    for heading, texts in ((labels.gaps, report.gaps), (labels.notices, notices)):
        for text in texts[:_ASIDES]:
            yield _Entry(heading, text[:_ASIDE_CHARACTERS] + ("…" if text[_ASIDE_CHARACTERS:] else ""))
    for block in (block for section in report.sections for block in section.blocks):
        yield from (finding(labels.findings, each) for each in block.sentences if each not in report.summary)
        for row in block.rows:
            for column, cell in zip(block.columns, row.cells, strict=False):
                if cell:
                    yield finding(labels.findings, cell, row.label + labels.comma + column)


def _lines(report: Report, labels: Labels, entries: list[_Entry], total: int) -> list[str]:
    sources = {source.id: source for source in report.sources}
    numbers: dict[str, int] = {}
    lines: list[str] = []
    for heading in (labels.conclusion, labels.findings, labels.disagreements, labels.gaps, labels.notices):
        under = [entry for entry in entries if entry.heading == heading]
        lines += [f"## {heading}"] if under else []
        for entry in under:
            cited = [numbers.setdefault(each, len(numbers) + 1) for each in entry.sources]
            lines.append(f"- {entry.text} " + "".join(f"[{number}]" for number in sorted(cited)))
    lines += [f"## {labels.references}"] if numbers else []
    for each, number in numbers.items():
        lines.append(f"[{number}] {source_name(sources[each])} {link_target(sources[each].url) or ''}")
    if len(entries) < total:
        lines.append(labels.tool_left_out.format(count=total - len(entries)))
    if report.folder:
        lines.append(labels.tool_folder.format(path=Path(report.folder, "report.md")))
    return lines
