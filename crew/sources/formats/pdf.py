"""PDF files, through PDFium."""

import ctypes
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from typing import Any

from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError
from crew.sources.formats.content import Content
from crew.sources.formats.dates import stated_date
from crew.sources.formats.layout import Line, paragraphs
from crew.sources.formats.properties import authors_in, title_in

_PDFIUM = threading.Lock()  # PDFium has global state: two threads crash it, even with a file each
_LINE = re.compile("[^\r\n\x02\ufffe]+[\x02\ufffe]?")  # it marks a hyphen at a line's end, and runs on
_WORD = re.compile(r"\S+")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)(?=[-−]?\d)")
_SMALLEST_TYPE = 2.5  # points

_Box = tuple[float, float, float, float]


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"%PDF-")


def read(data: bytes, _charset: str | None, limits: PageLimits) -> Content:
    if b"%PDF-" not in data[:1024]:
        raise UnreadableError("not a PDF")
    with _PDFIUM:
        pages, count, properties = _open(data, limits.pdf_pages)
    text = "\n".join(paragraphs(pages))
    if not text:
        raise UnreadableError("a PDF with no text, probably scanned; it needs OCR")
    if _is_garbled("".join(line.text for page in pages for line in page)[:20_000]):
        raise UnreadableError("a PDF whose fonts do not map to letters; it needs OCR")
    warnings = []
    if count > len(pages):
        warnings.append(f"only the first {len(pages)} of its {count} pages were read (page_limits.pdf_pages)")
    if (blank := sum(not page for page in pages)) > len(pages) / 3:
        warnings.append(f"{blank} of its pages have no text, and may be scanned")
    return Content(
        text=text,
        title=title_in(properties.get("Title", "")) or _heading(pages[0]),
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
                    pages.append(list(_lines(page, letters)))
            try:
                properties = document.get_metadata_dict()
            except UnicodeError:
                properties = {}
            return pages, len(document), properties
    except pdfium.PdfiumError as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise UnreadableError("a PDF that needs a password") from error
        raise UnreadableError("a damaged PDF") from error


def _lines(page: Any, letters: Any) -> Iterator[Line]:
    """The lines that a reader can see."""
    from pypdfium2 import raw

    @cache
    def drawings() -> list[_Box]:
        return [o.get_bounds() for o in page.get_objects(max_depth=1) if o.type != raw.FPDF_PAGEOBJ_TEXT]

    def shows(index: int) -> bool:
        left, bottom, right, top = box = letters.get_charbox(index, loose=True)
        if not _overlap(box, sheet) or max(top - bottom, right - left) < _SMALLEST_TYPE:
            return False
        return not _is_white(letters, index) or any(_overlap(box, drawing) for drawing in drawings())

    sheet, text = page.get_bbox(), _text(letters)
    for line in _LINE.finditer(text):
        if words := [word for word in _WORD.finditer(text, *line.span()) if shows(word.start())]:
            left, bottom, _, top = letters.get_charbox(words[0].start(), loose=True)
            right = letters.get_charbox(words[-1].end() - 1, loose=True)[2]
            spelt = " ".join(_with_powers(word, letters) for word in words)
            yield Line(re.sub("[\x02\ufffe]", "-", spelt), left, right, bottom, top - bottom)


def _overlap(box: _Box, other: _Box) -> bool:
    return box[0] <= other[2] and other[0] <= box[2] and box[1] <= other[3] and other[1] <= box[3]


def _with_powers(word: re.Match[str], letters: Any) -> str:
    """A raised digit must not become part of the number before it: 10⁶ is not 106."""

    def mark(gap: re.Match[str]) -> str:
        index = word.start() + gap.start()
        before, after = (letters.get_charbox(at, loose=True) for at in (index - 1, index))
        size = before[3] - before[1]
        return "^" if after[1] > before[1] + 0.15 * size and after[3] - after[1] < 0.9 * size else ""

    return _BETWEEN_DIGITS.sub(mark, word[0])


def _text(letters: Any) -> str:
    """A character for each of PDFium's, so that positions agree."""
    from pypdfium2 import raw

    count = letters.count_chars()
    text = str(letters.get_text_range())
    if len(text) == count:
        return text
    return "".join(chr(min(raw.FPDFText_GetUnicode(letters, index), 0x10FFFF)) for index in range(count))


def _is_white(letters: Any, index: int) -> bool:
    from pypdfium2 import raw

    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    is_known = raw.FPDFText_GetFillColor(letters, index, red, green, blue, alpha)
    return bool(is_known) and (min(red.value, green.value, blue.value) > 250 or alpha.value == 0)


def _is_garbled(text: str) -> bool:
    return (
        sum(unicodedata.category(char) in ("Cc", "Co", "Cn") or char == "\ufffd" for char in text)
        > len(text) / 5
    )


def _heading(page: list[Line]) -> str:
    """The largest type near the top of the page."""
    lines = [line for line in page[:12] if len(line.text) > 3]
    largest = max((line.size for line in lines), default=0)
    heading = [line for line in lines if line.size > 0.97 * largest]
    stands_out = len(heading) <= 3 and len(heading) < len(lines)
    return title_in("\n".join(line.text for line in heading)) if stands_out else ""
