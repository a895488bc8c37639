"""Reading a report from each kind of file."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from crew.dossier import GivenReport
from crew.settings.sources import PageLimits
from crew.sources.addresses import is_web_url
from crew.sources.errors import UnreadableError
from crew.sources.formats import pdf
from crew.sources.formats.cells import OLD_OFFICE, ZIP
from crew.sources.formats.decoding import decode
from crew.sources.formats.docx import WordDocument
from crew.sources.formats.office import Element, Package, attribute, name_of, opened
from crew.sources.formats.pdf_blocks import as_text
from crew.sources.formats.pdf_lines import Line
from crew.sources.formats.structure import FENCE
from crew.sources.given.blocks import RawBlock, html_blocks, link, markdown_blocks
from crew.sources.given.sentences import report_from

_HTML = re.compile(r"\s*(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)*<(?:!doctype html|html|head|body)\b", re.I | re.S)
_CHARSET = re.compile(rb"<meta[^>]+charset=[\"']?([\w-]+)", re.IGNORECASE)
_HYPERLINK_FIELD = re.compile(r'HYPERLINK\s+"([^"]+)"')


def read_text(text: str, *, is_html: bool = False) -> GivenReport:
    return report_from(html_blocks(text) if is_html or _HTML.match(text) else markdown_blocks(text))


def read_file(data: bytes, limits: PageLimits, *, is_html: bool, charset: str | None = None) -> GivenReport:
    """The format is told by the content. Fails with UnreadableError."""
    if pdf.is_pdf(data):
        return report_from(_pdf_blocks(data, limits))
    if data.startswith((ZIP, OLD_OFFICE)):
        with opened(data, limits, "Word file", "DOCX") as package:
            markup = _LinkedDocument(package).whole()
        return report_from(html_blocks(f"<html><body>{markup}</body></html>"))
    named = _CHARSET.search(data[:4096])
    return read_text(decode(data, charset, named[1].decode() if named else None), is_html=is_html)


class _LinkedDocument(WordDocument):
    """A Word file as HTML, with its hyperlinks, its notes and its bibliography."""

    def __init__(self, package: Package) -> None:
        super().__init__(package)
        self._targets: dict[str, str] = {}
        self._field = ""

    def whole(self) -> str:
        self._use_links_of(self._name.removeprefix("word/"))
        parts = [self.body()]
        for kind in ("footnote", "endnote"):
            self._use_links_of(f"{kind}s.xml")
            for note in self._package.optional_xml(f"word/{kind}s.xml"):
                if number := self._marks.get((kind, attribute(note, "id"))):
                    text = " ".join(self._inside(paragraph) for paragraph in note)
                    parts.append(f"<div>[^{number}]: {text}</div>")
        return "".join(parts)

    def _use_links_of(self, part: str) -> None:
        relations = self._package.optional_xml(f"word/_rels/{part}.rels")
        self._targets = {each.get("Id"): each.get("Target", "") for each in relations}

    def _html(self, element: Element) -> str:
        name = name_of(element)
        if name == "hyperlink":
            return _anchor(self._inside(element), self._targets.get(attribute(element, "id"), ""))
        if name == "fldSimple" and (field := _HYPERLINK_FIELD.search(attribute(element, "instr"))):
            return _anchor(self._inside(element), field[1])
        if name == "instrText":
            self._field += element.text or ""
        if name == "fldChar" and attribute(element, "fldCharType") == "end":
            field, self._field = _HYPERLINK_FIELD.search(self._field), ""
            return escape(link("", field[1])) if field and is_web_url(field[1]) else ""
        markup = super()._html(element)
        if name in ("footnoteReference", "endnoteReference"):
            return markup.replace("[", "[^")  # apart from the numbers of a list of references
        return markup or (f"<div>{self._inside(element)}</div>" if name == "p" else "")


def _anchor(inner: str, url: str) -> str:
    return f'<a href="{escape(url)}">{inner}</a>'


@dataclass(frozen=True)
class _Area:
    """The part of a PDF's page that is a link."""

    page: int
    left: float
    right: float
    bottom: float
    top: float
    url: str


def _pdf_blocks(data: bytes, limits: PageLimits) -> list[RawBlock]:
    blocks, _, count, _ = pdf.blocks_in(data, limits)
    if count > limits.pdf_pages:
        raise UnreadableError(f"it has {count} pages, and page_limits.pdf_pages allows {limits.pdf_pages}")
    areas = _link_areas(data)
    for block in blocks:
        block.lines = [_with_links(line, areas) for line in block.lines]
    found = []
    for text in as_text(blocks):
        text = re.sub("\ue000(\\d+)\ue002", lambda match: link("", areas[int(match[1])].url), text)
        if heading := re.match("(#+) (.*)", text):
            found.append(RawBlock("heading", [heading[2]], len(heading[1])))
        elif text.startswith(FENCE):
            found.append(RawBlock("code", [text.strip("`\n")]))
        else:
            found.append(RawBlock("paragraph", [text]))
    return found


def _with_links(line: Line, areas: list[_Area]) -> Line:
    """The number of each link goes after the last word that it covers."""
    words = list(line.words)
    for number, area in enumerate(areas):
        if area.page == line.page and area.bottom - 2 <= line.baseline + line.size / 3 <= area.top + 2:
            covered = [
                n for n, word in enumerate(words) if word.left < area.right - 1 and word.right > area.left
            ]
            if covered:
                last = words[covered[-1]]
                words[covered[-1]] = replace(last, text=f"{last.text}\ue000{number}\ue002")
    return line.with_words(words)


def _link_areas(data: bytes) -> list[_Area]:
    import pypdfium2 as pdfium

    areas: list[_Area] = []
    with pdf.PDFIUM, closing(pdfium.PdfDocument(data)) as document:
        for number in range(len(document)):
            with closing(document[number]) as page:
                areas += _areas_on(pdfium.raw, document, page, number)
    return areas


def _areas_on(raw: Any, document: Any, page: Any, number: int) -> Iterator[_Area]:
    position, handle, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, ctypes.byref(position), ctypes.byref(handle)):
        action = raw.FPDFLink_GetAction(handle)
        size = raw.FPDFAction_GetURIPath(document, action, None, 0) if action else 0
        if size and raw.FPDFLink_GetAnnotRect(handle, box):
            address = ctypes.create_string_buffer(size)
            raw.FPDFAction_GetURIPath(document, action, address, size)
            if is_web_url(url := address.value.decode(errors="replace")):
                bottom, top = sorted((box.bottom, box.top))
                yield _Area(number, box.left, box.right, bottom, top, url)
