"""An audit's report.md."""

import re
from collections.abc import Mapping
from itertools import groupby

from crew.dossier import Report
from crew.report.audit.layout import lay_out_audit
from crew.report.audit.parts import audit_parts
from crew.report.escape import markdown_link, markdown_text
from crew.report.paged import PageTable, Paragraph, Part, Span
from crew.settings.labels import Labels

_OPENINGS = {"title": "# ", "heading": "## ", "subheading": "### ", "bullet": "- ", "quote": "> "}


def render_audit_markdown(report: Report, labels: Labels) -> str:
    parts = audit_parts(lay_out_audit(report, labels), labels)
    anchors = {
        part.reference: _anchor(part.text) for part in parts if isinstance(part, Paragraph) and part.reference
    }
    pieces = []
    for is_list, run in groupby(parts, lambda part: isinstance(part, Paragraph) and part.style == "bullet"):
        pieces.append(("\n" if is_list else "\n\n").join(_part(part, anchors) for part in run))
    return "\n\n".join(pieces) + "\n"


def _anchor(heading: str) -> str:
    """As GitHub and most editors name a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _part(part: Part, anchors: Mapping[int, str]) -> str:
    if isinstance(part, PageTable):
        header, *rows = [[_part(cell, anchors) for cell in row] for row in part.rows]
        return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
    text = ""
    for span in part.spans:
        piece = _span(span, anchors)
        # Chinese has no space between the two, and "!" before a link would make it an image.
        text += f" {piece}" if text.endswith("!") and piece.startswith("[") else piece
    return _OPENINGS.get(part.style, "") + text


def _span(span: Span, anchors: Mapping[int, str]) -> str:
    if span.text.isspace():
        return " "
    if span.url:
        return markdown_link(span.text, span.url)
    text = markdown_text(span.text)
    if span.cites:
        text = f"**{text}**" if span.tone == "warning" else text
        return f"[{text}](#{anchors[span.cites]})"
    return text
