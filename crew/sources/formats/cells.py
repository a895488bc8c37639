"""Rows of cells from CSV and from Excel workbooks, for sources and for lists of topics or claims."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice
from typing import Any, NamedTuple

from crew.sources.errors import UnreadableError
from crew.sources.formats.inline import superscript
from crew.sources.formats.plain import printable

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also how a file with a password starts
_UNSAVED = "#UNSAVED!"  # stands for a formula whose value the file does not hold
FAILED_FORMULA = re.compile(r"#(?:UNSAVED!|REF!|NAME\?|VALUE!|N/A|DIV/0!|NUM!|NULL!|SPILL!)")

_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n)', re.IGNORECASE)
_SAMPLE_CHARACTERS = 500_000
_UNPACKED_MEGABYTES = 150
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')
_UNSAVED_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3}\d+)"(?![^>]*t="str")[^>]*><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
# One part of an Excel number format, such as `"$"#,##0.0,," million"`.
_NUMBER_FORMAT = re.compile(
    r"(?P<before>(?:\"[^\"]*\"|[^#0?\"])*)"
    r"(?P<whole>[#0](?:,?[#0])*)(?:\.(?P<decimals>[#0]*))?(?P<thousands>,*)"
    r"(?P<after>(?:\"[^\"]*\"|[^#0?\"])*)"
)


class Line(NamedTuple):
    number: int
    cells: list[str]
    unit: str = "line"
    merged: frozenset[int] = frozenset()
    """The columns whose cell is merged with the one to its left. They are empty in `cells`."""

    @property
    def where(self) -> str:
        return f"{self.unit} {self.number}"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    lines: list[Line]
    is_hidden: bool = False


def cleaned(cell: str) -> str:
    """A cell's text, with its line breaks and without unprintable characters."""
    text = printable(re.sub(r"\r\n?|\v", "\n", cell)).replace("\xa0", " ")
    return unicodedata.normalize("NFC", text).strip()


def declared_delimiter(text: str) -> tuple[str, str]:
    """The delimiter that Excel's opening line `sep=;` names, if any, and the text with that line blank."""
    declared = _DECLARED_DELIMITER.match(text)
    return (declared[1], text[declared.end() :]) if declared else ("", text)


def split(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Line]:
    """The rows of delimited text that hold a letter or a digit. `strict` refuses stray quotation marks."""
    source = io.StringIO(text)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    number, start = 1, 0
    try:
        for cells in reader:
            raw = text[start : source.tell()]
            if strict and '"' in raw:
                cells = _with_quotes_checked(cells, raw, delimiter)
            if any(character.isalnum() for character in raw):
                yield Line(number, [cleaned(cell) for cell in cells])
            number, start = reader.line_num + 1, source.tell()
    except csv.Error:
        if strict:
            raise UnreadableError(
                f"line {number} has a quotation mark that is never closed, or a cell that is far too long; "
                'put the cell in quotes, and double any " inside it'
            ) from None


def sample(text: str, delimiter: str, rows: int) -> list[Line]:
    """The first rows, to find out whether `delimiter` is the right one."""
    return list(islice(split(text[:_SAMPLE_CHARACTERS], delimiter, strict=False), rows))


def _with_quotes_checked(cells: list[str], raw: str, delimiter: str) -> list[str]:
    """Python's lenient reader drops a stray quotation mark, or takes the rows below it for one cell."""
    tidy = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', raw)
    try:
        next(csv.reader(io.StringIO(tidy), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        if "\n" in raw.strip() or raw.count('"') % 2:
            raise
        return raw.split(delimiter)  # typed by hand, as in: "Quiet quitting" in Japan,quick
    return cells


def read_sheets(data: bytes, most_rows: int, *, keep_struck: bool) -> list[Sheet]:
    """The sheets of a workbook that are not empty, with each value as Excel shows it."""
    if data.startswith(OLD_OFFICE):
        raise UnreadableError("an old Office file, or one with a password; save it as plain XLSX or CSV")
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of features that it leaves out
            return _sheets(data, most_rows, keep_struck)
    except UnreadableError:
        raise
    except Exception:  # noqa: BLE001 - a damaged archive fails in zipfile, zlib, the XML parser or openpyxl
        raise UnreadableError("a damaged workbook; open it, and save it again as XLSX or CSV") from None


def _sheets(data: bytes, most_rows: int, keep_struck: bool) -> list[Sheet]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(entry.file_size for entry in archive.infolist()) > _UNPACKED_MEGABYTES * 1_000_000:
        raise UnreadableError(f"it unpacks to more than {_UNPACKED_MEGABYTES} MB; save the table alone")
    if "xl/workbook.xml" not in archive.namelist():
        raise UnreadableError("a document or an archive, not a workbook; save it as XLSX or CSV")
    from openpyxl import load_workbook

    book: Any = load_workbook(
        io.BytesIO(data), read_only=True, data_only=True, keep_links=False, rich_text=True
    )
    sheets = []
    for sheet in book.worksheets:
        xml = archive.read(sheet._worksheet_path)
        if lines := list(islice(_lines(sheet, xml, keep_struck), most_rows)):
            sheets.append(Sheet(sheet.title, lines, sheet.sheet_state != "visible"))
    return sheets


def _lines(sheet: Any, xml: bytes, keep_struck: bool) -> Iterator[Line]:
    """Merges and formulas come from the XML: openpyxl shows them only after loading every cell."""
    merges, unsaved = _by_first_row(_MERGED.findall(xml)), _by_first_row(_UNSAVED_FORMULA.findall(xml))
    open_merges: list[tuple[Any, str]] = []
    sheet.reset_dimensions()  # other programs write wrong ones
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = {n: _shown(cell, keep_struck) for n, cell in enumerate(row) if cell.value is not None}
        cells |= {area.min_col - 1: _UNSAVED for area in unsaved.get(number, ())}
        open_merges = [(area, text) for area, text in open_merges if number <= area.max_row]
        open_merges += [(area, cells.get(area.min_col - 1, "")) for area in merges.get(number, ())]
        if not any(cells.values()):
            continue
        merged: set[int] = set()
        for area, text in open_merges:
            cells[area.min_col - 1] = text
            merged.update(range(area.min_col, area.max_col))
        yield Line(number, [cells.get(n, "") for n in range(max(cells) + 1)], "row", frozenset(merged))


def _by_first_row(references: list[bytes]) -> dict[int, list[Any]]:
    from openpyxl.worksheet.cell_range import CellRange

    areas: dict[int, list[Any]] = {}
    for reference in references:
        area = CellRange(reference.decode())
        areas.setdefault(area.min_row, []).append(area)
    return areas


def _shown(cell: Any, keep_struck: bool) -> str:
    value = cell.value
    if isinstance(value, list):  # text in several fonts
        return cleaned(_rich_text(value, cell.font, keep_struck))
    if cell.font.strike and not keep_struck:
        return ""
    if isinstance(value, datetime):
        return shown_date(value, cell.number_format)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return shown_number(value, cell.number_format)
    return cleaned(str(value).replace("_x000D_", ""))


def _rich_text(parts: list[Any], cell_font: Any, keep_struck: bool) -> str:
    text = ""
    for part in parts:
        font, words = getattr(part, "font", cell_font), str(part).replace("_x000D_", "")
        if keep_struck or not font.strike:
            text += superscript(words, text[-1:]) if font.vertAlign == "superscript" else words
    return text


def shown_date(value: datetime, number_format: str) -> str:
    """In ISO order, and no more exact than it is shown: a column of months does not mean their first days."""
    if value.time() != time():
        return str(value.replace(microsecond=0))
    codes = re.sub(r'"[^"]*"|\[[^]]*]', "", number_format).lower()
    if "d" in codes or "y" not in codes:
        return f"{value:%Y-%m-%d}"
    return f"{value:%Y-%m}" if "m" in codes else str(value.year)


def shown_number(value: float, number_format: str) -> str:
    """With the rounding, per cent sign, currency and unit of its format, unless that is an unusual one."""
    number = Decimal(f"{value:.15g}")  # Excel keeps 15 digits
    pattern = re.sub(r"\[\$([^]-]*)[^]]*]", r'"\1"', number_format.partition(";")[0])  # [$€-407] is €
    is_conditional = re.search(r"\[[<>=]", pattern)
    pattern = re.sub(r"\[[^]]*]|[_*].", "", pattern)  # colours and padding
    parts = _NUMBER_FORMAT.fullmatch(re.sub(r"\\(.)", r'"\1"', pattern))
    if not parts or is_conditional or number.adjusted() > 15:
        return f"{number:f}"
    if "%" in re.sub(r'"[^"]*"', "", parts["before"] + parts["after"]):
        number *= 100
    number /= 1000 ** len(parts["thousands"])
    places = min(len(parts["decimals"] or ""), 8)
    rounded = abs(number).quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    digits = f"{rounded:,f}" if "," in parts["whole"] else f"{rounded:f}".zfill(parts["whole"].count("0"))
    sign = "-" if number < 0 else ""
    return f"{sign}{parts['before']}{digits}{parts['after']}".replace('"', "").strip()
