"""The formats that can be read, by file suffix and media type."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError
from crew.sources.formats import docx, epub, html, markdown, pdf, pptx, spreadsheets
from crew.sources.formats.content import Content

_Read = Callable[[bytes, str | None, PageLimits], Content]


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...]
    media_types: tuple[str, ...]
    read: _Read
    """Takes the bytes, the charset that came with them, and the limits."""
    skim: _Read
    """The same, but quick enough to index a whole folder."""
    is_package: bool = False
    """Its size on disk is mostly pictures, so the limit on size is for the text that is unpacked."""


def _textual(read: Callable[[bytes, str | None], Content]) -> _Read:
    def read_either(data: bytes, charset: str | None, limits: PageLimits) -> Content:
        # Servers send PDFs under any type.
        return pdf.read(data, charset, limits) if pdf.is_pdf(data) else read(data, charset)

    return read_either


_markdown, _plain = _textual(markdown.read), _textual(markdown.read_plain)
FORMATS = (
    Format(
        (".html", ".htm", ".xhtml"),
        ("text/html", "application/xhtml+xml", ""),
        _textual(html.read),
        _textual(html.skim),
    ),
    Format((".md", ".markdown"), ("text/markdown", "text/x-markdown"), _markdown, _markdown),
    Format((".txt", ".text", ".rst"), ("text/plain",), _plain, _plain),
    Format(
        (".pdf",),
        ("application/pdf", "application/x-pdf", "application/octet-stream", "binary/octet-stream"),
        pdf.read,
        pdf.read,
    ),
    Format((".docx", ".docm"), (), docx.read, docx.read, is_package=True),
    Format((".pptx", ".pptm", ".ppsx"), (), pptx.read, pptx.read, is_package=True),
    Format((".epub",), (), epub.read, epub.read, is_package=True),
    Format((".csv", ".tsv", ".xlsx", ".xlsm"), (), spreadsheets.read, spreadsheets.read),
)
SUFFIXES = frozenset(suffix for known in FORMATS for suffix in known.suffixes)
NAMES = "PDF, DOCX, PPTX, XLSX, CSV, EPUB, HTML, Markdown or text"


def format_of_type(content_type: str) -> Format:
    media_type = content_type.replace(",", ";").partition(";")[0].strip().lower()
    for candidate in FORMATS:
        if media_type in candidate.media_types:
            return candidate
    raise UnreadableError(f"cannot read the type {media_type[:60]}")


def format_of_file(path: Path) -> Format:
    suffix = path.suffix.lower()
    for candidate in FORMATS:
        if suffix in candidate.suffixes:
            return candidate
    raise UnreadableError(f"cannot read {suffix} files; save it as {NAMES}")
