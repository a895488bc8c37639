"""The parts of a report that a terminal shows."""

from crew.dossier import Report
from crew.report.escape import one_line
from crew.report.layout import counts_line, no_conclusion, run_on
from crew.report.marks import Marker
from crew.report.verdicts import verdict_label
from crew.settings.labels import Labels

__all__ = ["conclusion_text", "counts_line", "verdict_lines"]


def verdict_lines(report: Report, labels: Labels) -> list[str]:
    """A line for each claim of a check."""
    lines = []
    for number, claim in enumerate(report.checked_claims(), 1):
        quoted = labels.quoted.format(text=claim.text)
        verdict = labels.named.format(name=verdict_label(claim, report, labels), text=quoted)
        lines.append(one_line(f"{number}. {verdict} {claim.reason}"))
    return lines


def conclusion_text(report: Report, labels: Labels) -> str:
    """The conclusion on one line. Marks are not shared: without citations nothing would show their reach."""
    marker = Marker(report, labels)
    pieces = [labels.partial if report.status == "partial" else "", no_conclusion(report, labels)]
    for sentence in report.summary:
        pieces += [sentence.text, *(mark.text for mark in marker.marks(sentence))]
    return run_on([one_line(piece) for piece in pieces], labels)
