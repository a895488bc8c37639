"""Text with a topic a line, CSV and TSV. The content decides which, since the file's name is often wrong."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from crew.errors import ConfigError
from crew.runs.batch.grid import HEADER_WITHIN, Line, find_header, likeness, rows_of
from crew.runs.batch.rows import Row, Say, cleaned, limited, listed
from crew.runs.lists import HEADING, unmarked

_DELIMITERS = ",;\t|，；"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_RECORD = re.compile(r'[ \t]*+"((?:[^"]++|"")*+)"[ \t,;]*+(?:\n|\Z)\n*+|(.*)\n*+')
_WORD = re.compile(r"[^\W_]")


def read_delimited(text: str, place: str, say: Say, *, is_table: bool) -> list[Row]:
    """`is_table` tells that the file's name ends in .csv or .tsv."""
    delimiters = _DELIMITERS
    if declared := _DECLARED.match(text):
        text, delimiters, is_table = text[declared.end() - 1 :], declared[1], True
    delimiter = _of_header(text, delimiters) or _without_header(text, delimiters if is_table else "\t")
    if delimiter is None:
        return rows_of(limited(_whole_lines(text, say, is_table), place, HEADER_WITHIN), place, say)
    try:
        lines = limited(_split(text, delimiter), place, HEADER_WITHIN)
    except csv.Error as error:
        raise ConfigError(f"{place}, {error}") from None
    _refuse_spills(lines, delimiter, place)
    return rows_of(lines, place, say)


def _of_header(text: str, delimiters: str) -> str | None:
    """The delimiter that gives a header of several columns."""
    headers = {}
    for delimiter in delimiters:
        sample = _sample(text, delimiter)
        if (at := find_header(sample)) is not None and len(sample[at].cells) > 1:
            headers[delimiter] = likeness(sample[at])
    return max(headers, key=headers.__getitem__, default=None)


def _without_header(text: str, delimiters: str) -> str | None:
    """The delimiter of a table that has no header. In a sentence, a comma has a space or digits after it."""
    if find_header(_sample(text, "\0")) is not None:
        return None
    lines = [line for line in text[:200_000].split("\n") if line.strip()][:200]
    bare = [re.sub(r'"(?:[^"]|"")*"', "x", unmarked(line.strip(" "))) for line in lines]
    for delimiter in delimiters:
        between = re.compile(rf"{re.escape(delimiter)}(?! |(?<=\d,)\d{{3}}\b)")
        if delimiter.isascii() and 2 * sum(bool(between.search(line)) for line in bare) > len(bare):
            return delimiter
    return None


def _sample(text: str, delimiter: str) -> list[Line]:
    sample: list[Line] = []
    with suppress(csv.Error):
        sample.extend(islice(_split(text[:500_000], delimiter, strict=False), HEADER_WITHIN))
    return sample


def _split(text: str, delimiter: str, *, strict: bool = True) -> Iterator[Line]:
    source = io.StringIO(text)
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    number, start = 1, 0
    try:
        for cells in reader:
            raw = text[start : source.tell()]
            if strict and '"' in raw:
                cells = _requoted(cells, raw, delimiter)
            if any(cells) and not raw.startswith("# "):
                line = Line(f"line {number}", [cleaned(cell) for cell in cells])
                if any(map(_WORD.search, line.cells)):
                    yield line
            number, start = reader.line_num + 1, source.tell()
    except csv.Error:
        raise csv.Error(
            f"line {number}, has a quotation mark that is never closed, or a cell that is far too long. "
            'Put the cell in quotes, and double any " inside it.'
        ) from None


def _requoted(cells: list[str], raw: str, delimiter: str) -> list[str]:
    """Read leniently, a stray quotation mark would vanish, or swallow the rows below it."""
    tidy = re.sub(rf'" +(?={re.escape(delimiter)}|$)', '"', raw)
    try:
        next(csv.reader(io.StringIO(tidy), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        if "\n" in raw.strip() or raw.count('"') % 2:
            raise
        return raw.split(delimiter)  # typed by hand, as in: "Quiet quitting" in Japan,quick
    return cells


def _refuse_spills(lines: list[Line], delimiter: str, place: str) -> None:
    at = find_header(lines)
    for line in lines[at:] if at is not None else ():
        if any(line.cells[len(lines[at or 0].cells) :]):
            raise ConfigError(
                f"{place}, {line.where}, has more cells than the header. "
                f"Put a topic that holds {delimiter!r} in double quotes."
            )


def _whole_lines(text: str, say: Say, is_table: bool) -> Iterator[Line]:
    number, comments = 1, []
    for record in _RECORD.finditer(text):
        topic = cleaned(record[2] if record[1] is None else record[1].replace('""', '"'))
        if record[1] is None and HEADING.match(topic):
            comments.append(f"line {number}")
        elif _WORD.search(topic):
            yield Line(f"line {number}", [topic if is_table else unmarked(topic)])
        number += record[0].count("\n")
    if comments:
        say(f"Passed over as comments or headings: {listed(comments, '{}')}.")
