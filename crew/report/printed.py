"""The title and the parts that DOCX and PDF print, for any kind of report."""

from collections.abc import Sequence
from dataclasses import replace

from crew.dossier import Report
from crew.report.audit.layout import lay_out_audit
from crew.report.audit.parts import audit_parts
from crew.report.layout import lay_out
from crew.report.paged import Part, parts_of, printable
from crew.settings.labels import Labels


def printed(report: Report, labels: Labels, notices: Sequence[str] = ()) -> tuple[str, list[Part]]:
    """`notices` are added to the report's own."""
    if report.audit:
        audit = lay_out_audit(report, labels)
        return printable(audit.title), audit_parts(replace(audit, notices=[*audit.notices, *notices]), labels)
    layout = lay_out(report, labels)
    return printable(layout.title), parts_of(replace(layout, notices=[*layout.notices, *notices]), labels)
