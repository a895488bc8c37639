"""Topics from rows of cells, whether these come from a workbook or from delimited text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from crew.errors import ConfigError
from crew.runs.batch.rows import SETTINGS, Row, Say, listed, names_topic, role_of, say_unused, topic_column

HEADER_WITHIN = 30  # rows that are not blank
_NUMBER = re.compile(r"\d*\.?")


class Line(NamedTuple):
    where: str
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def find_header(lines: Sequence[Line]) -> int | None:
    """A title may also read `Topics`, so the row that is most like a header wins."""
    found = [n for n, line in enumerate(lines[:HEADER_WITHIN]) if any(map(names_topic, line.cells))]
    return max(found, key=lambda n: likeness(lines[n]), default=None)


def likeness(header: Line) -> tuple[int, int]:
    return len({role_of(cell) for cell in header.cells} - {None}), len(header.filled)


def rows_of(lines: Sequence[Line], place: str, say: Say) -> list[Row]:
    at = find_header(lines)
    if at is None:
        return _headerless(lines, place)
    header, body = lines[at], lines[at + 1 :]
    if at:
        say(f"Passed over what is above the header: {listed(line.filled[0] for line in lines[:at])}.")
    topics, settings = _columns(header, body, place, say)
    say_unused(header.cells, say)
    if empty := [line.where for line in body if not line.cell(topics)]:
        say(f"Passed over for want of a topic: {listed(empty, '{}')}.")
    return [
        Row(line.where, topic, {name: value for name, n in settings.items() if (value := line.cell(n))})
        for line in body
        if (topic := line.cell(topics)) and not names_topic(topic)  # pasted tables repeat their header
    ]


def _columns(header: Line, body: Sequence[Line], place: str, say: Say) -> tuple[int, dict[str, int]]:
    columns: dict[str, int] = {}
    for column, heading in enumerate(header.cells):
        if role := role_of(heading):
            name = role if role in SETTINGS else heading
            if columns.setdefault(name, column) != column:
                raise ConfigError(f"{place}, {header.where}, has two columns for `{name}`. Keep one.")
    settings = {name: columns.pop(name) for name in SETTINGS if name in columns}
    candidates = {name: [line.cell(column) for line in body] for name, column in columns.items()}
    return columns[topic_column(candidates, place, say)], settings


def _headerless(lines: Sequence[Line], place: str) -> list[Row]:
    """One column, or one beside the rows' numbers."""
    used = {n for line in lines for n, cell in enumerate(line.cells) if cell}
    if len(used) > 1:
        used = {n for n in used if not all(_NUMBER.fullmatch(line.cell(n)) for line in lines)}
    if lines and len(used) != 1:
        widest = max(lines[:HEADER_WITHIN], key=lambda line: len(line.filled))
        raise ConfigError(
            f"{place} has several columns, and none is headed `topic`, `prompt` or `主题`: {widest.where} "
            f"reads {listed(widest.filled)}. Put `topic` above the topics."
        )
    return [Row(line.where, line.cell(n)) for n in used for line in lines if line.cell(n)]
