"""Reading a report from each kind of file."""

import re
from html import escape

from crew.dossier import GivenReport
from crew.settings.sources import PageLimits
from crew.sources.addresses import is_web_url
from crew.sources.errors import UnreadableError
from crew.sources.formats import pdf
from crew.sources.formats.cells import OLD_OFFICE, ZIP
from crew.sources.formats.decoding import decode
from crew.sources.formats.docx import WordDocument
from crew.sources.formats.office import Element, Package, attribute, name_of, opened
from crew.sources.given.blocks import html_blocks, link, markdown_blocks
from crew.sources.given.pdf import pdf_blocks
from crew.sources.given.sentences import report_from

_HTML = re.compile(
    r"\s*(?:<\?xml.*?>\s*)?(?:<!--.*?-->\s*)*<(?:!doctype html|html|head|body|meta)\b", re.I | re.S
)
_CHARSET = re.compile(rb"<meta[^>]+charset=[\"']?([\w-]+)", re.IGNORECASE)
_HYPERLINK_FIELD = re.compile(r'HYPERLINK\s+"([^"]+)"')


def read_text(text: str, *, is_html: bool = False) -> GivenReport:
    return report_from(html_blocks(text) if is_html or _HTML.match(text) else markdown_blocks(text))


def read_file(data: bytes, limits: PageLimits, *, is_html: bool, charset: str | None = None) -> GivenReport:
    """The format is told by the content. Fails with UnreadableError."""
    if pdf.is_pdf(data):
        return report_from(pdf_blocks(data, limits))
    if data.startswith((ZIP, OLD_OFFICE)):
        with opened(data, limits, "Word file", "DOCX") as package:
            markup = _LinkedDocument(package).whole()
        return report_from(html_blocks(f"<html><body>{markup}</body></html>"))
    if data.startswith(b"{\\rtf"):
        raise UnreadableError("it is RTF")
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
