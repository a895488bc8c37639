"""Topics from an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from crew.errors import ConfigError
from crew.runs.batch.grid import HEADER_WITHIN, Line, find_header, rows_of
from crew.runs.batch.rows import Row, Say, cleaned, limited, listed

_UNPACKED_MEGABYTES = 150
_COLUMNS = 100
_UNSAVED = "#UNSAVED!"  # stands for a formula whose value the file does not hold
_FAULT = re.compile(r"#(?:UNSAVED!|REF!|NAME\?|VALUE!|N/A|DIV/0!|NUM!|NULL!|SPILL!)")
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)"')
_FORMULA_ALONE = re.compile(
    rb'<c r="([A-Z]{1,3})(\d+)"(?![^>]*t="str")[^>]*><f\b[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def read_workbook(data: bytes, place: str, say: Say) -> list[Row]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and validations, which we don't read
            sheets = _sheets(data, place)
    except ConfigError:
        raise
    except Exception:  # noqa: BLE001 - a damaged archive fails in zipfile, zlib, the XML parser or openpyxl
        raise ConfigError(
            f"{place} is a damaged workbook. Open it, and save it again as XLSX or CSV."
        ) from None
    chosen = [name for name, lines in sheets.items() if find_header(lines) is not None] or list(sheets)
    if len(chosen) > 1:
        raise ConfigError(
            f"{place} has several sheets that may hold the topics: {listed(chosen)}. "
            "Hide the others, or give only one of them a column headed `topic`."
        )
    if len(sheets) > 1:
        say(f"The topics are taken from the sheet `{chosen[0]}`.")
    rows = rows_of(sheets[chosen[0]], place, say) if chosen else []
    for row in rows:
        if any(map(_FAULT.fullmatch, [row.topic, *row.settings.values()])):
            raise ConfigError(
                f"{place}, {row.where}, has a formula that failed or has no saved value. "
                "Open the workbook and save it again, or enter the cell as text."
            )
    return rows


def _sheets(data: bytes, place: str) -> dict[str, list[Line]]:
    """The visible sheets that are not empty."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(entry.file_size for entry in archive.infolist()) > _UNPACKED_MEGABYTES * 1_000_000:
        raise ConfigError(
            f"{place} unpacks to more than {_UNPACKED_MEGABYTES} MB. Save the topics alone, as XLSX or CSV."
        )
    if "xl/workbook.xml" not in archive.namelist():
        raise ConfigError(
            f"{place} is a document or an archive, not a workbook. Save the topics as text, CSV or XLSX."
        )
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    return {
        sheet.title: lines
        for sheet in book.worksheets
        if sheet.sheet_state == "visible"
        and (lines := limited(_lines(sheet, archive.read(sheet._worksheet_path)), place, HEADER_WITHIN))
    }


def _lines(sheet: Any, xml: bytes) -> Iterator[Line]:
    """Merges and formulas come from the XML: openpyxl shows them only after loading every cell."""
    merges = _by_row(_MERGED.findall(xml))
    formulas = _by_row(_FORMULA_ALONE.findall(xml))
    spans: dict[int, tuple[int, str]] = {}  # by column: the last row of a merged cell, and its text
    sheet.reset_dimensions()  # other programs write wrong ones
    for number, values in enumerate(sheet.iter_rows(max_col=_COLUMNS, values_only=True), 1):
        if values.count(None) == len(values) and number not in formulas:
            continue
        cells = {n: _text(value) for n, value in enumerate(values) if value is not None}
        cells |= {column: _UNSAVED for column, _ in formulas.get(number, ())}
        spans |= {column: (last, cells.get(column, "")) for column, last in merges.get(number, ())}
        cells |= {column: text for column, (last, text) in spans.items() if number <= last}
        if any(cells.values()):
            yield Line(f"row {number}", [cells.get(n, "") for n in range(max(cells) + 1)])


def _by_row(ranges: list[tuple[bytes, ...]]) -> dict[int, list[tuple[int, int]]]:
    """By the row in which each range starts: its column, from 0, and its last row."""
    from openpyxl.utils import column_index_from_string

    found: dict[int, list[tuple[int, int]]] = {}
    for letters, *rows in ranges:
        column = column_index_from_string(letters.decode()) - 1
        found.setdefault(int(rows[0]), []).append((column, int(rows[-1])))
    return found


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return cleaned(str(value).replace("_x000D_", ""))
