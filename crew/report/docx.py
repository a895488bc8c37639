"""report.docx. It names its fonts and embeds none: the word processor supplies them."""

from datetime import UTC, datetime
from io import BytesIO
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from crew.dossier import Report
from crew.report.paged import (
    LOOKS,
    MARGIN,
    NAVY,
    PAGE_HEIGHT,
    PAGE_WIDTH,
    RULE,
    TINT,
    TONE_COLOURS,
    PageTable,
    Paragraph,
    Span,
    Style,
    Tone,
    printable,
)
from crew.report.printed import printed
from crew.settings.labels import Labels

_STYLES: dict[Style, str] = {
    "title": "Title",
    "heading": "Heading 1",
    "subheading": "Heading 2",
    "body": "Body Text",
    "lead_in": "Lead-in",
    "callout": "Conclusion",
    "aside": "Note",
    "bullet": "List Bullet",
    "reference": "Bibliography",
    "address": "Address",
    "quote": "Quote",
    "cell": "Table Text",
}
_TONES: dict[Tone, str] = {"strong": "Strong", "muted": "Mark", "warning": "Warning", "link": "Hyperlink"}
_EAST_ASIAN = {
    "zh": ("zh-CN", "Microsoft YaHei"),
    "zh-TW": ("zh-TW", "Microsoft JhengHei"),
    "ja": ("ja-JP", "Yu Gothic"),
    "ko": ("ko-KR", "Malgun Gothic"),
}
_PROPERTY_CHARACTERS = 255


def render_docx(report: Report, labels: Labels) -> bytes:
    title, parts = printed(report, labels)
    document = docx.Document()
    _set_properties(document, title)
    _set_page(document)
    _set_language(document, printable(report.language))
    _define_styles(document)
    for part in parts:
        if isinstance(part, PageTable):
            _add_table(document, part)
        else:
            _fill(document.add_paragraph(), part)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _element(name: str, /, **attributes: object) -> Any:
    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): str(value) for key, value in attributes.items()})


def _remove(parent: Any, path: str) -> None:
    for element in parent.xpath(path):
        element.getparent().remove(element)


def _set_properties(document: Document, title: str) -> None:
    properties = document.core_properties
    properties.title, properties.author, properties.comments = title[:_PROPERTY_CHARACTERS], "twosource", ""
    properties.created = properties.modified = datetime.now(UTC)
    # Without this, Word opens the file in compatibility mode.
    _remove(document.settings.element, "w:compat/w:compatSetting[@w:name='compatibilityMode']")
    document.settings.element.find(qn("w:compat")).append(
        _element(
            "compatSetting", name="compatibilityMode", uri="http://schemas.microsoft.com/office/word", val=15
        )
    )


def _set_page(document: Document) -> None:
    section = document.sections[0]
    section.page_width, section.page_height = Pt(PAGE_WIDTH), Pt(PAGE_HEIGHT)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Pt(MARGIN)
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    for before, instruction in (("", "PAGE"), (" / ", "NUMPAGES")):
        footer.add_run(before)
        field = _element("fldSimple", instr=instruction)
        field.append(footer.add_run("1")._r)
        footer._p.append(field)
    document.styles["Footer"].font.size = Pt(LOOKS["address"].size)


def _set_language(document: Document, language: str) -> None:
    """Word breaks Chinese lines by the rules of the East Asian language, also in an English report."""
    code, font = _EAST_ASIAN.get(language) or _EAST_ASIAN.get(language[:2], _EAST_ASIAN["zh"])
    styles = document.styles.element
    _remove(styles, "w:style/w:rPr/w:rFonts")  # or headings would take the theme's fonts
    (defaults,) = styles.xpath("w:docDefaults/w:rPrDefault/w:rPr")
    fonts = _element("rFonts", ascii="Arial", hAnsi="Arial", cs="Arial", eastAsia=font)
    defaults.replace(defaults.find(qn("w:rFonts")), fonts)
    western = "en-US" if language[:2] in _EAST_ASIAN else language
    defaults.replace(defaults.find(qn("w:lang")), _element("lang", val=western, eastAsia=code))


def _style(document: Document, name: str, kind: WD_STYLE_TYPE) -> Any:
    if name in document.styles:
        return document.styles[name]
    return document.styles.add_style(name, kind, builtin=name in ("Hyperlink", "Bibliography"))


def _define_styles(document: Document) -> None:
    _remove(document.styles.element, "w:style/w:pPr/w:contextualSpacing")
    for name, look in LOOKS.items():
        style = _style(document, _STYLES[name], WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = document.styles["Normal"]
        font, form = style.font, style.paragraph_format
        font.size, font.bold, font.italic = Pt(look.size), look.bold, False
        font.color.rgb = RGBColor.from_string(look.colour)
        if name == "callout":
            border = _element("pBdr")
            border.append(_element("left", val="single", sz=18, space=8, color=NAVY))
            style.element.get_or_add_pPr().append(border)
        form.space_before, form.space_after, form.line_spacing = Pt(look.before), Pt(look.after), 1.1
        form.keep_with_next, form.widow_control = look.keep_with_next, True
        if name != "bullet":  # its numbering indents it
            form.left_indent = Pt(look.indent)
    for tone, colour in TONE_COLOURS.items():
        font = _style(document, _TONES[tone], WD_STYLE_TYPE.CHARACTER).font
        font.color.rgb, font.bold = RGBColor.from_string(colour), tone == "warning" or None


def _fill(target: WordParagraph, paragraph: Paragraph) -> None:
    # By id: python-docx searches all the styles each time that it is given a name.
    target._p.style = _style_id(_STYLES[paragraph.style])
    if number := paragraph.reference:
        target._p.append(_element("bookmarkStart", id=number, name=f"reference_{number}"))
        target._p.append(_element("bookmarkEnd", id=number))
    for span in paragraph.spans:
        _add_span(target, span)


def _style_id(name: str) -> str:
    return name.replace(" ", "")


def _add_span(target: WordParagraph, span: Span) -> None:
    run = target.add_run(span.text)._r
    if span.tone in _TONES:
        run.style = _style_id(_TONES[span.tone])
    if span.cites:
        link = _element("hyperlink", anchor=f"reference_{span.cites}")
    elif span.url:
        link = _element("hyperlink")
        link.set(qn("r:id"), target.part.relate_to(span.url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
    else:
        return
    link.append(run)
    target._p.append(link)


def _add_table(document: Document, grid: PageTable) -> None:
    table = document.add_table(len(grid.rows), len(grid.widths), "Table Grid")
    table.autofit = False  # or one long word would push the table off the page
    for column, width in zip(table.columns, grid.widths, strict=True):
        column.width = Pt(width)
    borders, margins = _element("tblBorders"), _element("tblCellMar")
    for side in ("top", "left", "bottom", "right", "insideH", "insideV"):
        borders.append(_element(side, val="single", sz=4, color=RULE))
    for side in ("top", "left", "bottom", "right"):
        margins.append(_element(side, w=80, type="dxa"))
    fixed = table._tbl.tblPr.find(qn("w:tblLayout"))
    fixed.addprevious(borders)  # Word insists on the order of the schema
    fixed.addnext(margins)
    for row, paragraphs in zip(table.rows, grid.rows, strict=True):
        for cell, paragraph, width in zip(row.cells, paragraphs, grid.widths, strict=True):
            cell.width = Pt(width)
            _fill(cell.paragraphs[0], paragraph)
    table.rows[0]._tr.get_or_add_trPr().append(_element("tblHeader"))
    for cell in table.rows[0].cells:
        cell._tc.get_or_add_tcPr().append(_element("shd", val="clear", color="auto", fill=TINT))
        cell.paragraphs[0].paragraph_format.keep_with_next = True
    document.add_paragraph(style=_STYLES["cell"])  # two tables with nothing between them would become one
