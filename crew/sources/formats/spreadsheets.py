"""CSV files and Excel workbooks as sources. Each row is stored with its column names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from statistics import median_low

from crew.settings.sources import PageLimits
from crew.sources.formats import cells
from crew.sources.formats.cells import Line
from crew.sources.formats.content import Content
from crew.sources.formats.dates import iso_date, stated_date
from crew.sources.formats.decoding import decode
from crew.sources.formats.plain import one_line
from crew.sources.formats.structure import FENCE
from crew.sources.formats.tables import statement

_MOST_ROWS = 20_000  # of a sheet; a longer table is data to compute with, not to quote
_DELIMITERS = ",;\t|"
_SAMPLE_ROWS = 100
_LONGEST_LABEL = 120
_NUMBER = re.compile(r"[^\w<>≤≥]{0,3}\d[\d\s.,'’]*(?:[eE][-+]?\d+)?[^\w+]{0,3}")
_YEAR = re.compile(r"(?:19|20)\d\d")
_DEFAULT_SHEET_NAME = re.compile(r"(?:sheet|tabelle|feuil|hoja|工作表)? ?\d{0,2}", re.IGNORECASE)


def read(data: bytes, charset: str | None, _limits: PageLimits) -> Content:
    """The content decides between CSV and a workbook, since a file's suffix is often wrong."""
    warnings: list[str] = []
    if data.startswith((cells.ZIP, cells.OLD_OFFICE)):
        sheets = cells.read_sheets(data, _MOST_ROWS + 1, keep_struck=False)
    else:
        sheets, warnings = _read_delimited(decode(data, charset))
    if hidden := [sheet.name for sheet in sheets if sheet.is_hidden]:
        warnings.append(f"hidden sheets were left out ({', '.join(hidden)})")
    sheets = [sheet for sheet in sheets if not sheet.is_hidden]
    if any(len(sheet.lines) > _MOST_ROWS for sheet in sheets):
        warnings.append(f"only the first {_MOST_ROWS:,} rows of a table were read")
    if any(cells.FAILED_FORMULA.fullmatch(c) for sheet in sheets for line in sheet.lines for c in line.cells):
        warnings.append(
            "formulas that failed or have no saved value were left out; open it and save it again"
        )
    texts = [text for sheet in sheets for text in _sheet_texts(sheet, len(sheets) > 1)]
    return Content(text="\n".join(texts), published=stated_date(texts[:10]), warning="; ".join(warnings))


def _read_delimited(text: str) -> tuple[list[cells.Sheet], list[str]]:
    """A row with more cells than the header has an unquoted delimiter, so its values would be mislabelled."""
    declared, text = cells.declared_delimiter(re.sub(r"\r+\n|\r", "\n", text))
    delimiter = declared or max(_DELIMITERS, key=lambda each: _regularity(text, each))
    lines = list(islice(cells.split(text, delimiter), _MOST_ROWS + 1))
    usual = Counter(len(line.cells) for line in lines if len(line.cells) > 1).most_common(1)
    first_wide = next((line for line in lines if len(line.cells) > 1), None)
    if usual and first_wide and len(first_wide.cells) > usual[0][0]:
        usual = [(len(first_wide.cells), 1)]  # rows may leave out their last, empty cells
    width = usual[0][0] if usual and _regularity(text, delimiter)[0] else 1
    overfull = [line for line in lines if any(line.cells[width:])]
    whole = {line.number: Line(line.number, [delimiter.join(line.cells)]) for line in overfull}
    warnings = []
    if overfull and width > 1:
        warnings.append(
            f"rows with more cells than the others have no column names ({len(overfull)}, the first on "
            f"{overfull[0].where}); put a cell that holds {delimiter!r} in double quotes"
        )
    return [cells.Sheet("", [whole.get(line.number, line) for line in lines])], warnings


def _regularity(text: str, delimiter: str) -> tuple[int, bool]:
    """How many of the first rows it splits alike. In a tie the comma loses, as it also occurs in numbers."""
    lines = cells.sample(text, delimiter, _SAMPLE_ROWS)
    widths = Counter(len(line.cells) for line in lines if len(line.cells) > 1)
    alike = max(widths.values(), default=0)
    return (alike if alike > len(lines) / 4 else 0), delimiter != ","


def _sheet_texts(sheet: cells.Sheet, is_one_of_several: bool) -> Iterator[str]:
    name = "" if _DEFAULT_SHEET_NAME.fullmatch(sheet.name) else one_line(sheet.name)
    if name:
        yield f"## {name}"
    lines = [_tidied(line) for line in sheet.lines[:_MOST_ROWS]]
    for table in _tables([line for line in lines if line.filled]):
        yield from _table_texts(table, name if is_one_of_several else "")


def _tidied(line: Line) -> Line:
    texts = ["" if cells.FAILED_FORMULA.fullmatch(cell) else one_line(cell) for cell in line.cells]
    while texts and not texts[-1]:
        texts.pop()
    return line._replace(cells=texts)


def _tables(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """After an empty row or a title, a row of words where there were numbers starts another table."""
    start = last_row = 0
    for number, line in enumerate(lines):
        if len(line.filled) < 2:
            continue
        above = lines[last_row]
        is_apart = line.number > above.number + 1
        if (
            is_apart
            and _has_numbers(above)
            and _is_header(lines[number : number + 2])
            and _differs(line, above)
        ):
            end = last_row + 1
            while end < number and lines[end].number == lines[end - 1].number + 1 and end + 1 < number:
                end += 1  # notes directly below a table are its own
            yield lines[start:end]
            start = end
        last_row = number
    yield lines[start:]


def _differs(header: Line, row: Line) -> bool:
    """Whether words stand above numbers, and not just `n/a` or a dash for a missing one."""
    replaced = [header.cell(n) for n, cell in enumerate(row.cells) if _NUMBER.fullmatch(cell)]
    return any(
        re.search(r"\w", cell) and cell.lower() not in ("n/a", "na", "none", "无") for cell in replaced
    )


def _table_texts(lines: Sequence[Line], sheet: str) -> Iterator[str]:
    widths = [len(line.cells) for line in lines[:_SAMPLE_ROWS] if len(line.filled) > 1]
    width = median_low(widths or [0])
    wide = (n for n, line in enumerate(lines) if len(line.filled) > 1 and _width(line) >= width)
    start = next(wide, len(lines))
    if not _is_header(lines[start : start + 2]):
        start = len(lines)
    yield from (" | ".join(line.filled) for line in lines[:start] if not line.cell(0).startswith(FENCE))
    if start == len(lines):
        return
    end = start + 1
    while lines[end - 1].merged and _is_header(lines[end : end + 2]) and end < start + 3:
        end += 1  # a merged heading has subheadings
    header = list(lines[start:end])
    if start and _heads_groups(lines[start - 1], lines[start]):
        above = lines[start - 1]
        header.insert(0, above._replace(merged=frozenset(n for n in range(1, width) if not above.cell(n))))
    if _gives_units(lines[end : end + 2]):
        header.append(
            lines[end]._replace(cells=[cell and f"({cell.strip('()')})" for cell in lines[end].cells])
        )
        end += 1
    titles = [line.filled[0] for line in lines[:start] if len(line.filled) == 1]
    titles = [title for title in titles if not title.startswith(("#", FENCE))]
    labels = [label for label in dict.fromkeys([sheet, *titles[:2]]) if 0 < len(label) <= _LONGEST_LABEL]
    names = [_column_name(header, column) for column in range(max(map(_width, lines)))]
    for line in lines[end:]:
        if line.cells == lines[start].cells:
            continue
        if len(line.filled) == 1 and not any(line.cells[1:]):  # a subheading or a note
            yield line.filled[0]
        else:
            yield statement(labels, [(_name(names, line, n), c) for n, c in enumerate(line.cells) if c])


def _heads_groups(above: Line, header: Line) -> bool:
    """CSV cannot merge cells, so `2023,,2024,` stands above `Q1,Q2,Q1,Q2`."""
    has_repeats = len(set(header.filled)) < len(header.filled)
    return has_repeats and len(above.filled) > 1 and above.number + 1 == header.number


def _gives_units(rows: Sequence[Line]) -> bool:
    """Whether the first of two rows has no name of its own, and only short words above numbers."""
    if len(rows) < 2 or rows[0].cell(0) or any(map(str.isdigit, "".join(rows[0].cells))):
        return False
    units = [(unit, rows[1].cell(column)) for column, unit in enumerate(rows[0].cells) if unit]
    return all(len(unit) <= 12 and _NUMBER.fullmatch(below) for unit, below in units)


def _width(line: Line) -> int:
    return max(len(line.cells), max(line.merged, default=0) + 1)


def _has_numbers(line: Line) -> bool:
    return any(map(_NUMBER.fullmatch, line.cells))


def _is_header(rows: Sequence[Line]) -> bool:
    """Whether the first of two rows names the columns. A year or a date does, unless another is below it."""
    if len(rows) < 2:
        return False
    for column, cell in enumerate(rows[0].cells):
        if not _is_date(cell) and _NUMBER.fullmatch(cell):
            return False
        if _is_date(cell) and _is_date(rows[1].cell(column)) and not _is_series(rows[0], column):
            return False
    return True


def _is_date(cell: str) -> bool:
    return bool(_YEAR.fullmatch(cell) if _NUMBER.fullmatch(cell) else iso_date(cell))


def _is_series(line: Line, column: int) -> bool:
    """Whether the cell is one of years side by side, below which a value may happen to look like a year."""
    years = [int(cell) for cell in line.cells[max(0, column - 1) : column + 2] if _YEAR.fullmatch(cell)]
    return any(abs(later - year) == 1 for year, later in pairwise(years))


def _column_name(header: Sequence[Line], column: int) -> str:
    parts: list[str] = []
    for line in header:
        first = column
        while first in line.merged:
            first -= 1
        if not any(part == line.cell(first) or part.endswith(f" {line.cell(first)}") for part in parts):
            parts.append(line.cell(first))
    return " ".join(filter(None, parts))


def _name(names: Sequence[str], line: Line, column: int) -> str:
    """A merged cell has the names of all its columns."""
    last = column
    while last + 1 in line.merged:
        last += 1
    return " / ".join(dict.fromkeys(filter(None, names[column : last + 1])))
