"""report.pdf, with its fonts embedded."""

from collections.abc import Mapping, Sequence
from string import printable as ascii_characters

from fpdf import FPDF

from crew.dossier import Report
from crew.report.paged import (
    LOOKS,
    MARGIN,
    NAVY,
    PAGE_HEIGHT,
    PAGE_WIDTH,
    RULE,
    TEXT_WIDTH,
    TINT,
    PageTable,
    Paragraph,
    Part,
    Span,
    printable,
)
from crew.report.pdf_fonts import Face, faces_for
from crew.report.pdf_text import Pen, Run, rgb, visible
from crew.report.printed import printed
from crew.settings.labels import Labels

_BOTTOM = PAGE_HEIGHT - MARGIN
_LEADING = 1.42
_PADDING = 4.0
_CELL_LINE = LOOKS["cell"].size * _LEADING
_TALL_ROW = 15  # lines; a taller row may break across pages, and a taller header is not repeated
_ROOM_AFTER_HEADING = 50.0
_BULLET = "•"
_OUTLINE_LEVELS = {"heading": 0, "subheading": 1}

Cells = list[list[list[Run]]]
"""The lines of each cell of a row."""


def render_pdf(report: Report, labels: Labels) -> bytes:
    title, parts = printed(report, labels)
    text = _text_of(parts)
    note = labels.missing_characters
    faces = faces_for(text + note + labels.notices + ascii_characters.strip() + _BULLET, report.language)
    if set(text) - faces.keys():
        _, parts = printed(report, labels, [note])
    pages = _Pages(faces)
    pages.pdf.set_title(title)
    pages.pdf.set_lang(printable(report.language))
    for part in parts:
        if isinstance(part, PageTable):
            pages.add_table(part)
        else:
            pages.add_paragraph(part)
    pages.number()
    return bytes(pages.pdf.output())


def _text_of(parts: Sequence[Part]) -> str:
    rows = [row for part in parts for row in (part.rows if isinstance(part, PageTable) else [[part]])]
    return " ".join(visible(span.text) for row in rows for paragraph in row for span in paragraph.spans)


class _Pages:
    """Fills pages from the top. Lengths are in points."""

    def __init__(self, faces: Mapping[str, Face]) -> None:
        self.pdf = FPDF(unit="pt", format=(PAGE_WIDTH, PAGE_HEIGHT))
        self.pdf.set_creator("twosource")
        self.pdf.set_auto_page_break(False)
        self.pdf.alias_nb_pages("")  # or `{nb}` in a quote would become the number of pages
        self.pdf.c_margin = 0
        self._pen = Pen(self.pdf, faces)
        self._new_page()

    def add_paragraph(self, paragraph: Paragraph) -> None:
        look, left = LOOKS[paragraph.style], MARGIN + paragraph.indent
        lines = self._pen.wrap(paragraph, TEXT_WIDTH - paragraph.indent)
        height = look.size * _LEADING
        self._y += look.before
        self._make_room(min(len(lines), 3) * height + (_ROOM_AFTER_HEADING if look.keep_with_next else 0))
        self._start_paragraph(paragraph, left, height)
        for line in lines:
            self._make_room(height)
            if paragraph.style == "callout":
                self.pdf.set_fill_color(*rgb(NAVY))
                self.pdf.rect(MARGIN, self._y, 2.2, height + 0.3, "F")
            self._pen.draw(line, left, self._y, height)
            self._y += height
        self._y += look.after
        if paragraph.style == "title":
            self.pdf.set_draw_color(*rgb(NAVY))
            self.pdf.line(MARGIN, self._y - 4, MARGIN + TEXT_WIDTH, self._y - 4)
            self._y += 4

    def add_table(self, grid: PageTable) -> None:
        widths = grid.widths
        header, *rows = (
            [self._pen.wrap(cell, width - 2 * _PADDING) for cell, width in zip(row, widths, strict=True)]
            for row in grid.rows
        )
        repeated = header if max(map(len, header)) <= _TALL_ROW else None
        self._make_room(sum(map(_least_height, [header, *rows[:1]])))
        self._add_row(header, widths, None, shaded=True)
        for row in rows:
            self._add_row(row, widths, repeated)
        self._y += 10

    def number(self) -> None:
        count = self.pdf.pages_count
        for page in range(1, count + 1):
            self.pdf.page = page
            self.pdf.current_font_is_set_on_page = False
            (line,) = self._pen.wrap(Paragraph("address", [Span(f"{page} / {count}")]), TEXT_WIDTH)
            self._pen.draw(line, MARGIN + TEXT_WIDTH - self._pen.width(line), _BOTTOM + 18, 12)

    def _start_paragraph(self, paragraph: Paragraph, left: float, height: float) -> None:
        """Puts down what belongs to a paragraph's first line: a bookmark, a link's target or a bullet."""
        self.pdf.set_xy(left, self._y)
        if paragraph.style in _OUTLINE_LEVELS:
            self.pdf.start_section(paragraph.text, _OUTLINE_LEVELS[paragraph.style], strict=False)
        if paragraph.reference:
            self.pdf.add_link(y=self._y, name=f"reference_{paragraph.reference}")
        if paragraph.style == "bullet":
            (bullet,) = self._pen.wrap(Paragraph("bullet", [Span(_BULLET)]), TEXT_WIDTH)
            self._pen.draw(bullet, left - 11, self._y, height)

    def _add_row(self, cells: Cells, widths: list[float], header: Cells | None, shaded: bool = False) -> None:
        while any(cells):
            if self._y + _least_height(cells) > _BOTTOM:
                self._new_page()
                if header:
                    self._draw_row(header, widths, shaded=True)
            room = max(1, int((_BOTTOM - self._y - 2 * _PADDING) / _CELL_LINE))
            self._draw_row([lines[:room] for lines in cells], widths, shaded)
            cells = [lines[room:] for lines in cells]

    def _draw_row(self, cells: Cells, widths: list[float], shaded: bool) -> None:
        height, left = max(map(len, cells)) * _CELL_LINE + 2 * _PADDING, MARGIN
        for lines, width in zip(cells, widths, strict=True):
            self.pdf.set_draw_color(*rgb(RULE))
            self.pdf.set_fill_color(*rgb(TINT))
            self.pdf.rect(left, self._y, width, height, "DF" if shaded else "D")
            for number, line in enumerate(lines):
                self._pen.draw(line, left + _PADDING, self._y + _PADDING + number * _CELL_LINE, _CELL_LINE)
            left += width
        self._y += height

    def _make_room(self, height: float) -> None:
        if self._y + height > _BOTTOM:
            self._new_page()

    def _new_page(self) -> None:
        self.pdf.add_page()
        self._y = MARGIN


def _least_height(cells: Cells) -> float:
    """What must be left of a page for the row to begin on it."""
    lines = max(map(len, cells))
    return (lines if lines <= _TALL_ROW else 3) * _CELL_LINE + 2 * _PADDING
