"""PDF files, through PDFium."""

import re
import threading
import unicodedata
from collections.abc import Sequence
from contextlib import closing

from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError
from crew.sources.formats.content import Content
from crew.sources.formats.dates import stated_date
from crew.sources.formats.pdf_blocks import Block, as_text, find_blocks
from crew.sources.formats.pdf_layout import reading_order
from crew.sources.formats.pdf_lines import Line, read_lines
from crew.sources.formats.plain import columns
from crew.sources.formats.properties import authors_in, is_stamp, title_in
from crew.sources.formats.structure import without_printed_references

PDFIUM = threading.Lock()  # PDFium has global state: two threads crash it, even with a file each
_COVER_LETTERS = 400  # a first page with fewer is a cover
_LINES_ABOVE_TITLE = 12
_LONGEST_SECTION_NAME = 40
_NOTE_MARK = re.compile(r"(?:[*∗†]|\[\w\]|\^\S+)+$")


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def blocks_in(data: bytes, limits: PageLimits) -> tuple[list[Block], list[list[Line]], int, dict[str, str]]:
    """The blocks, the lines of the pages that were read, the number of all pages, and the properties."""
    if b"%PDF-" not in data[:1024]:
        raise UnreadableError("not a PDF")
    with PDFIUM:
        pages, count, properties = _open(data, limits.pdf_pages)
    if _is_garbled("".join(line.text for page in pages[:10] for line in page)):
        raise UnreadableError("a PDF whose fonts do not map to letters; it needs OCR")
    blocks = find_blocks(reading_order(pages))
    if not blocks:
        raise UnreadableError("a PDF with no text, probably scanned; it needs OCR")
    return blocks, pages, count, properties


def read(data: bytes, _charset: str | None, limits: PageLimits) -> Content:
    blocks, pages, count, properties = blocks_in(data, limits)
    warnings = []
    if count > len(pages):
        warnings.append(f"only the first {len(pages)} of its {count} pages were read (page_limits.pdf_pages)")
    if (blank := sum(not page for page in pages)) > len(pages) / 3:
        warnings.append(f"{blank} of its pages have no text, and may be scanned")
    return Content(
        text="\n".join(without_printed_references(as_text(blocks))),
        title=title_in(properties.get("Title", "")) or _printed_title(blocks),
        authors=authors_in(properties.get("Author", "")),
        # The file's own dates tell when it was last exported, which may be years after publication.
        published=stated_date([line.text for line in pages[0]]),
        warning="; ".join(warnings),
    )


def _open(data: bytes, most_pages: int) -> tuple[list[list[Line]], int, dict[str, str]]:
    """Everything is closed here, so that the garbage collector never calls PDFium outside the lock."""
    import pypdfium2 as pdfium

    try:
        with closing(pdfium.PdfDocument(data)) as document:
            pages = []
            for number in range(min(len(document), most_pages)):
                with closing(document[number]) as page, closing(page.get_textpage()) as letters:
                    pages.append(read_lines(page, letters, number))
            try:
                properties = document.get_metadata_dict()
            except UnicodeError:
                properties = {}
            return pages, len(document), properties
    except pdfium.PdfiumError as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise UnreadableError("a PDF that needs a password") from error
        raise UnreadableError("a damaged PDF") from error


def _is_garbled(text: str) -> bool:
    unknown = sum(unicodedata.category(char) in ("Cc", "Co", "Cn") or char == "\ufffd" for char in text)
    return unknown > len(text) / 5


def _printed_title(blocks: Sequence[Block]) -> str:
    """The largest heading above the first page's text, unless it only heads a section."""
    first_page = [block for block in blocks if block.lines[0].page == 0]
    headings, lines = [], 0
    for block in first_page:
        is_text = block.kind == "paragraph" and block.text.endswith((".", "。")) and len(block.text) > 60
        if lines > _LINES_ABOVE_TITLE or is_text:
            break
        if block.kind == "heading" and not is_stamp(block.text):
            headings.append(block)
        lines += block.kind != "aside"
    if not headings:
        return ""
    size = max(block.size for block in headings)
    start = next(number for number, block in enumerate(blocks) if block in headings and block.size == size)
    end = start + 1
    while end < len(blocks) and blocks[end] in headings and blocks[end].size == size:  # its further lines
        end += 1
    is_cover = sum(len(block.text) for block in first_page) < _COVER_LETTERS
    equals = (block for block in blocks[end:] if block.kind == "heading" and block.size == size)
    title = title_in(_NOTE_MARK.sub("", "\n".join(block.text for block in blocks[start:end])))
    is_section = columns(title) <= _LONGEST_SECTION_NAME and any(title_in(block.text) for block in equals)
    return "" if is_section and not is_cover else title
