"""The numbers and dates that a text asserts, and whether another text states them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from crew.text.dates import Date, take_dates
from crew.text.digits import english_separators, joined_groups, plain_digits
from crew.text.numbers import Quantity, quantities

_LIST_MARK = re.compile(r"(?:^|(?<=[:;。]))\s*\(?\d{1,2}[)、]")
_SEASON = re.compile(r"\b((?:19|20))(\d\d)[–—/-](\d\d)\b(?![–/-]\d)")


@dataclass(frozen=True)
class Figures:
    dates: tuple[Date, ...]
    """Bare years too."""
    numbers: tuple[Quantity, ...]
    """Bare years too, since "2000" may be either."""

    @property
    def amounts(self) -> list[Quantity]:
        """The numbers that are really asserted, without years."""
        return [number for number in self.numbers if not number.is_loose and not _is_year(number)]

    def has_amount(self, amount: Quantity) -> bool:
        return any(number.implies(amount) for number in self.numbers)

    def has_date(self, date: Date) -> bool:
        if any(own.implies(date) for own in self.dates):
            return True
        if date.month is None:
            return any(number.value == date.year and not number.unit for number in self.numbers)
        # "In 2017 … on 24 March" states the whole date in two pieces.
        has_year = any(own.year == date.year for own in self.dates)
        without_year = Date(None, date.month, date.day)
        return has_year and any(own.year is None and own.implies(without_year) for own in self.dates)


@lru_cache(maxsize=4096)
def figures(text: str) -> Figures:
    text = _LIST_MARK.sub(" ", plain_digits(english_separators(text)))
    dates, rest = take_dates(_SEASON.sub(_both_years, text))
    numbers = quantities(joined_groups(rest))
    years = [Date(int(number.value), text=number.text) for number in numbers if _is_year(number)]
    return Figures(tuple(dates + years), tuple(numbers))


def has_figure(text: str) -> bool:
    stated = figures(text)
    return bool(stated.amounts or stated.dates)


def years_in(text: str) -> set[int]:
    return {date.year for date in figures(text).dates if date.year}


def missing_figure(text: str, evidence: str) -> str | None:
    """Names the first number or date of `text` that `evidence` does not state."""
    if not has_figure(text):  # the evidence may be long
        return None
    wanted, given = figures(text), figures(evidence)
    for date in wanted.dates:
        if not given.has_date(date):
            return f"the date {date.text}"
    for amount in wanted.amounts:
        if not given.has_amount(amount):
            is_other_unit = amount.unit and any(number.value == amount.value for number in given.numbers)
            return f"the number {amount.text}" + (f" in the unit {amount.unit}" if is_other_unit else "")
    return None


def respelled(text: str, evidence: str) -> str:
    """The text with its numbers spelled as the evidence spells them: 120万 for 1,200,000."""
    for amount in figures(text).amounts:
        for other in figures(evidence).amounts:
            # Alone, the 3 of "3 to 5 million" would be another number.
            is_whole = [number.value for number in figures(other.text).numbers] == [amount.value]
            if is_whole and other.unit == amount.unit and not amount.label and text.count(amount.text) == 1:
                text = text.replace(amount.text, other.text)
                break
    return text


def _both_years(season: re.Match[str]) -> str:
    """2018–19 in full. 2018-03 is a month."""
    century, first, last = season.groups()
    return f"{century}{first} to {century}{last}" if last > first else season[0]


def _is_year(number: Quantity) -> bool:
    if number.text[0] in "一二" and len(number.text) == 4 and number.unit == "year":
        return 1000 <= number.value < 2200
    is_plain = number.text.isdigit() and len(number.text) == 4 and not number.unit
    return is_plain and 1000 <= number.value < 2200
