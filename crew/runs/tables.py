"""A list of topics or of claims in lines of text, CSV, TSV or a workbook."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from crew.errors import ConfigError
from crew.runs.lists import HEADING, unmarked
from crew.sources.errors import UnreadableError
from crew.sources.formats import cells
from crew.sources.formats.cells import Line
from crew.text.words import estimate_tokens

T = TypeVar("T")
Say = Callable[[str], None]

MOST_ROWS = 100_000
_HEADER_WITHIN = 30  # rows that are not blank
_LONGEST_HEADING = 40
_DELIMITERS = ",;\t|，；"
_ROW_NUMBER = re.compile(r"\d*\.?")
_QUOTED_OR_PLAIN_LINE = re.compile(r'[ \t]*+"((?:[^"]++|"")*+)"[ \t,;]*+(?:\n|\Z)\n*+|(.*)\n*+')


@dataclass(frozen=True, slots=True)
class Row:
    where: str
    """Such as `line 3`."""
    text: str
    settings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Columns:
    """What a kind of list calls its columns."""

    item: str
    """What it lists: `topic` or `claim`."""
    headings: Mapping[str, str]
    """For each role, a pattern for the headings that name it, in lower case without spaces or punctuation."""
    examples: str
    """The headings that an error suggests."""
    settings: tuple[str, ...] = ()
    """The roles that hold a row's settings. Every other role names the column of items."""

    def role_of(self, heading: str) -> str | None:
        if len(heading) > _LONGEST_HEADING:
            return None
        name = re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", heading).casefold())
        return next((role for role, pattern in self.headings.items() if re.fullmatch(pattern, name)), None)

    def names_items(self, heading: str) -> bool:
        return self.role_of(heading) not in (None, *self.settings)


@dataclass(frozen=True)
class ListReader:
    columns: Columns
    place: str
    """The file, as errors name it."""
    say: Say
    """Hears of whatever is passed over or guessed."""

    def read_workbook(self, data: bytes) -> list[Row]:
        try:
            found = cells.read_sheets(data, MOST_ROWS + _HEADER_WITHIN + 1, keep_struck=True)
        except UnreadableError as error:
            raise ConfigError(f"Cannot read {self.place}: {error}.") from None
        item = self.columns.item
        sheets = {sheet.name: sheet.lines for sheet in found if not sheet.is_hidden}
        chosen = [name for name, lines in sheets.items() if self._header(lines)] or list(sheets)
        if len(chosen) > 1:
            raise ConfigError(
                f"{self.place} has several sheets that may hold the {item}s: {listed(chosen)}. "
                f"Hide the others, or give only one of them a column headed `{item}`."
            )
        if len(sheets) > 1:
            self.say(f"The {item}s are taken from the sheet `{chosen[0]}`.")
        rows = self._rows(self.limited(sheets[chosen[0]], _HEADER_WITHIN)) if chosen else []
        for row in rows:
            if any(map(cells.FAILED_FORMULA.fullmatch, [row.text, *row.settings.values()])):
                raise ConfigError(
                    f"{self.place}, {row.where}, has a formula that failed or has no saved value. "
                    "Open the workbook and save it again, or enter the cell as text."
                )
        return rows

    def read_text(self, text: str, suffix: str) -> list[Row]:
        """The content decides whether this is a table, since a file's suffix is often wrong."""
        declared, text = cells.declared_delimiter(text)
        is_table = bool(declared) or suffix in (".csv", ".tsv")
        delimiter = self._delimiter(text, declared or _DELIMITERS, is_table)
        if delimiter is None:
            return self._rows(self.limited(self._whole_lines(text, is_table), _HEADER_WITHIN))
        try:
            lines = self.limited(filter(_is_no_comment, cells.split(text, delimiter)), _HEADER_WITHIN)
        except UnreadableError as error:
            raise ConfigError(f"Cannot read {self.place}: {error}.") from None
        self._refuse_extra_cells(lines, delimiter)
        return self._rows(lines)

    def read_lines(self, text: str) -> list[Row]:
        """Text that is known to be no table: no line is split, and none is above a header."""
        lines = self.limited(self._whole_lines(text, is_table=False))
        return [Row(line.where, line.cell(0)) for line in lines if not self.columns.names_items(line.cell(0))]

    def limited(self, items: Iterable[T], spare: int = 0) -> list[T]:
        """Stops reading at the limit, so that the refusal is quick."""
        taken = list(islice(items, MOST_ROWS + spare + 1))
        if len(taken) > MOST_ROWS + spare:
            raise ConfigError(
                f"{self.place} holds more than {MOST_ROWS:,} {self.columns.item}s. "
                "Split it into smaller files."
            )
        return taken

    def column_of_items(self, candidates: Mapping[str, Sequence[str]]) -> str:
        """The heading of the column that holds the items, where several might.

        A column called `text` gives way to any other. Beside longer prompts, `topic` is only a category.
        """
        role_of = self.columns.role_of
        lengths = {}
        for heading, column in candidates.items():
            if filled := [cell for cell in column[:500] if cell]:
                lengths[heading] = sum(map(estimate_tokens, filled)) / len(filled)
        headings = [heading for heading in lengths if role_of(heading) != "text"] or list(lengths)
        if len(headings) <= 1:
            return next(iter(headings or candidates))
        longest = max(headings, key=lengths.__getitem__)
        if [heading for heading in headings if role_of(heading) == "prompt"] == [longest]:
            others = listed(heading for heading in headings if heading != longest)
            self.say(f"The topics are taken from `{longest}`, not from the shorter {others}.")
            return longest
        raise ConfigError(
            f"{self.place} has more than one column of {self.columns.item}s: {listed(headings)}. "
            "Rename all but one."
        )

    def say_unused(self, headings: Iterable[str]) -> None:
        if unused := [name for name in dict.fromkeys(headings) if name and not self.columns.role_of(name)]:
            settings = ", ".join(self.columns.settings)
            advice = f" A {self.columns.item}'s settings are {settings}." if settings else ""
            self.say(f"Not used: {listed(unused)}.{advice}")

    def _delimiter(self, text: str, delimiters: str, is_table: bool) -> str | None:
        """The one that gives the best header of several columns, else the one that most lines have."""
        headers = {}
        for delimiter in delimiters:
            header = self._header(cells.sample(text, delimiter, _HEADER_WITHIN))
            if header and len(header.cells) > 1:
                headers[delimiter] = self._header_score(header)
        if headers:
            return max(headers, key=headers.__getitem__)
        if self._header(cells.sample(text, "\0", _HEADER_WITHIN)):
            return None  # one column with a heading
        return _common_delimiter(text, delimiters if is_table else "\t")

    def _whole_lines(self, text: str, is_table: bool) -> Iterator[Line]:
        number, comments = 1, []
        for match in _QUOTED_OR_PLAIN_LINE.finditer(text):
            quoted, plain = match.groups()
            item = cells.cleaned(plain if quoted is None else quoted.replace('""', '"'))
            if quoted is None and HEADING.match(item):
                comments.append(f"line {number}")
            elif any(map(str.isalnum, item := item if is_table else unmarked(item))):
                yield Line(number, [item])
            number += match[0].count("\n")
        if comments:
            self.say(f"Passed over as comments or headings: {listed(comments, '{}')}.")

    def _header(self, lines: Sequence[Line]) -> Line | None:
        """A title may also read `Topics`, so the row that is most like a header wins."""
        first = filter(_is_no_comment, lines[:_HEADER_WITHIN])
        found = [line for line in first if any(map(self.columns.names_items, line.cells))]
        return max(found, key=self._header_score, default=None)

    def _header_score(self, line: Line) -> tuple[int, int]:
        roles = set(map(self.columns.role_of, line.cells)) - {None}
        return len(roles), len(line.filled)

    def _refuse_extra_cells(self, lines: Sequence[Line], delimiter: str) -> None:
        header = self._header(lines)
        for line in lines:
            if header and line.number > header.number and any(line.cells[len(header.cells) :]):
                raise ConfigError(
                    f"{self.place}, {line.where}, has more cells than the header. "
                    f"Put a {self.columns.item} that holds {delimiter!r} in double quotes."
                )

    def _rows(self, lines: Sequence[Line]) -> list[Row]:
        header = self._header(lines)
        if header is None:
            return self._rows_without_header(lines)
        at = lines.index(header)
        if at:
            self.say(f"Passed over what is above the header: {listed(a.filled[0] for a in lines[:at])}.")
        body = lines[at + 1 :]
        items, settings = self._positions(header, body)
        self.say_unused(header.cells)
        if empty := [line.where for line in body if not line.cell(items)]:
            self.say(f"Passed over for want of a {self.columns.item}: {listed(empty, '{}')}.")
        rows = []
        for line in body:
            text = line.cell(items)
            if text and not self.columns.names_items(text):  # pasted tables repeat their header
                given = {name: line.cell(column) for name, column in settings.items() if line.cell(column)}
                rows.append(Row(line.where, text, given))
        return rows

    def _positions(self, header: Line, body: Sequence[Line]) -> tuple[int, dict[str, int]]:
        """The column of the items, and that of each setting."""
        positions: dict[str, int] = {}
        for column, heading in enumerate(header.cells):
            if role := self.columns.role_of(heading):
                name = role if role in self.columns.settings else heading
                if positions.setdefault(name, column) != column:
                    raise ConfigError(
                        f"{self.place}, {header.where}, has two columns for `{name}`. Keep one."
                    )
        settings = {name: positions.pop(name) for name in self.columns.settings if name in positions}
        candidates = {name: [line.cell(column) for line in body] for name, column in positions.items()}
        return positions[self.column_of_items(candidates)], settings

    def _rows_without_header(self, lines: Sequence[Line]) -> list[Row]:
        """There must be only one column, apart from one that numbers the rows."""
        used = {n for line in lines for n, cell in enumerate(line.cells) if cell}
        if len(used) > 1:
            used = {n for n in used if not all(_ROW_NUMBER.fullmatch(line.cell(n)) for line in lines)}
        if lines and len(used) != 1:
            widest = max(lines[:_HEADER_WITHIN], key=lambda line: len(line.filled))
            item = self.columns.item
            raise ConfigError(
                f"{self.place} has several columns, and none is headed {self.columns.examples}: "
                f"{widest.where} reads {listed(widest.filled)}. Put `{item}` above the {item}s."
            )
        return [Row(line.where, line.cell(n)) for n in used for line in lines if line.cell(n)]


def listed(names: Iterable[str], form: str = "`{}`") -> str:
    """The first few of `names`, for a message."""
    names = list(names)
    shown = ", ".join(form.format(" ".join(name.split())[:40]) for name in names[:8])
    return shown if len(names) <= 8 else f"{shown} and {len(names) - 8:,} more"


def _is_no_comment(line: Line) -> bool:
    return not line.cell(0).startswith("# ")


def _common_delimiter(text: str, delimiters: str) -> str | None:
    """The delimiter that most lines have. A comma before a space or inside 1,000 belongs to a sentence."""
    lines = [line for line in text[:200_000].split("\n") if line.strip()][:200]
    unquoted = [re.sub(r'"(?:[^"]|"")*"', "x", unmarked(line.strip(" "))) for line in lines]
    for delimiter in filter(str.isascii, delimiters):
        between_cells = re.compile(rf"{re.escape(delimiter)}(?! |(?<=\d,)\d{{3}}\b)")
        if sum(bool(between_cells.search(line)) for line in unquoted) > len(lines) / 2:
            return delimiter
    return None
