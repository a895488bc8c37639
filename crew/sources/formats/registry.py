"""The formats that can be read, by file suffix and media type."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from crew.sources.errors import UnreadableError
from crew.sources.formats import html, markdown
from crew.sources.formats.content import Content


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...]
    media_types: tuple[str, ...]
    read: Callable[[bytes, str | None], Content]
    """Takes the bytes and the charset that came with them."""
    skim: Callable[[bytes, str | None], Content]
    """The same, but quick enough to index a whole folder."""


FORMATS = (
    Format((".html", ".htm", ".xhtml"), ("text/html", "application/xhtml+xml", ""), html.read, html.skim),
    Format((".md", ".markdown"), ("text/markdown", "text/x-markdown"), markdown.read, markdown.read),
    Format((".txt", ".text", ".rst"), ("text/plain",), markdown.read_plain, markdown.read_plain),
)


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
    raise UnreadableError(f"cannot read {suffix} files; save it as HTML, Markdown or text")
