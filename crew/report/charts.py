"""The figures of a table that is to be drawn as a chart. Each is read from its cell's own text."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from crew.dossier import Block
from crew.text.figures import figures
from crew.text.units import unit_after
from crew.text.words import terms

_CURRENCY_BEFORE = re.compile(r"(?:[A-Z]{0,3}[$€£¥]|\b(?:USD|EUR|GBP|RMB)) ?$|百分之$")
_MINUS_BEFORE = re.compile(r"(?:(?<!\w)[-–]|−|\bminus |负|零下)$")
_NAME_WITH_NUMBER = re.compile(r"\b(?!USD|EUR|GBP|RMB)[A-Z][A-Za-z]*-?\d+(?:\.\d+)?", re.ASCII)  # EF5, GPT-4
_WORD = re.compile(r"[ -]?(?:[A-Za-z]+|[^\W\d])")
_RATE = re.compile(r"(?:\bper |/|每)([A-Za-z]+|\w)|\b(?:an?|each) (?=([a-z]+))")
_BOUND_SIGNS = {"over": "> ", "under": "< ", "about": "≈ "}
_LONGEST_UNIT = 25


@dataclass(frozen=True)
class Figure:
    value: Decimal
    text: str
    """As the cell writes it, with its unit."""
    unit: tuple[str, ...]
    """Equal only for figures that can share a scale."""


def chart_figures(table: Block) -> list[list[Figure]] | None:
    """A figure for each cell, by row. None unless every cell has one and all are in the same unit."""
    rows = []
    for row in table.rows:
        if len(row.cells) != len(table.columns):
            return None
        found = []
        for column, cell in zip(table.columns, row.cells, strict=True):
            figure = _figure(cell.text, (row.label, column)) if cell else None
            if figure is None:
                return None
            found.append(figure)
        rows.append(found)
    every = [figure for row in rows for figure in row]
    if len(every) < 2 or len({figure.unit for figure in every}) > 1:
        return None
    return rows if any(figure.value for figure in every) else None


def _figure(text: str, headings: tuple[str, ...]) -> Figure | None:
    text = _NAME_WITH_NUMBER.sub(" ", unicodedata.normalize("NFKC", text))
    for heading in headings:
        if re.search(r"[^\W\d]", heading) and re.search(r"\d", heading):  # the 2 of "Phase 2" is a name
            text = re.sub(rf"{re.escape(heading)}(?![.,]?\d)", " ", text, flags=re.IGNORECASE)
    amounts = figures(text).amounts
    if len(amounts) != 1 or amounts[0].label or amounts[0].value < 0:
        return None
    (amount,) = amounts
    places = list(re.finditer(rf"(?<![\d.,]){re.escape(amount.text)}(?![.,]?\d)", text))
    if len(places) != 1:
        return None
    before, after = text[: places[0].start()], text[places[0].end() :]
    currency = match[0] if (match := _CURRENCY_BEFORE.search(before)) else ""
    if _MINUS_BEFORE.search(before.removesuffix(currency)):
        return None
    unit = "" if currency else _written_unit(after)
    return Figure(
        amount.value,
        _BOUND_SIGNS.get(amount.bound, "") + currency + amount.text + unit,
        # The name of a unit is not enough: miles and mph have the same one, as do yen and yuan.
        (amount.unit or "", currency.strip(), *terms(unit), *_rates(text)),
    )


def _written_unit(after: str) -> str:
    """The unit at the start of the text, or else the thing that is counted."""
    after = after.lstrip("多余")
    unit = unit_after(after)
    if unit is None:
        word = _WORD.match(after)
        return word[0] if word and (terms(word[0]) or not word[0].isascii()) else ""
    for end in range(1, _LONGEST_UNIT):
        is_mid_word = re.fullmatch("[A-Za-z]{2}", after[end - 1 : end + 1])
        if not is_mid_word and unit_after(after[:end]) == unit:
            return after[:end]
    return ""


def _rates(text: str) -> list[str]:
    """What the figure is per: $20 a month cannot stand beside $200 a year."""
    rates = []
    for after_per, after_article in _RATE.findall(text):
        rates.append(unit_after(after_per or after_article) or after_per.casefold())
    return sorted(set(filter(None, rates)))
