"""The files that a report can be written as."""

from collections.abc import Callable
from importlib import import_module
from types import MappingProxyType
from typing import Literal

from crew.dossier import Report
from crew.settings.labels import Labels

Format = Literal["md", "html", "docx", "pdf", "bib", "ris"]

ALWAYS: tuple[Format, ...] = ("md", "html")
"""What every run writes."""

# By name, so that nobody waits for the libraries of a format that they did not ask for.
_RENDERERS = MappingProxyType(
    {
        "md": ("crew.report.markdown", "render_markdown"),
        "html": ("crew.report.html.page", "render_html"),
        "docx": ("crew.report.docx", "render_docx"),
        "pdf": ("crew.report.pdf", "render_pdf"),
        "bib": ("crew.report.citation_files", "render_bib"),
        "ris": ("crew.report.citation_files", "render_ris"),
    }
)
_FOR_AN_AUDIT = MappingProxyType(
    {
        "md": ("crew.report.audit.markdown", "render_audit_markdown"),
        "html": ("crew.report.html.audit", "render_audit_html"),
    }
)


def file_name(kind: Format) -> str:
    return f"report.{kind}"


def render_as(kind: Format, report: Report, labels: Labels) -> str | bytes:
    module, function = (_RENDERERS | _FOR_AN_AUDIT if report.audit else _RENDERERS)[kind]
    renderer: Callable[[Report, Labels], str | bytes] = getattr(import_module(module), function)
    return renderer(report, labels)
