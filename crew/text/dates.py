"""Dates in running text, as exact as they were written: "in March", "24 March", "20 juin 2025", 2017年3月."""

import re
from dataclasses import dataclass, field
from functools import cache

from crew.text.languages import NAMES

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"\b(?P<m>Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?"
)
_START = r"(?<!\d)(?<!\d[.,])"
_DAY = rf"{_START}(?P<d>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?(?!\d|[.,]\d{{1,3}}\b)"
_YEAR = rf"{_START}(?P<y>1\d{{3}}|2[01]\d\d)(?!\d)"
_HAN_MONTH = r"(?<!\d)(?P<m>1[0-2]|0?[1-9])\s*月份?(?:\s*(?P<d>[0-3]?\d)\s*[日号])?"
# The most exact spelling comes first: each takes its text away from those after it.
_SPELLINGS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR}[-/.](?P<m>1[0-2]|0?[1-9])[-/.](?P<d>[0-3]?\d)(?!\d)",
        rf"{_START}(?P<m>1[0-2]|0?[1-9])/(?P<d>[0-3]?\d)/{_YEAR}",
        rf"{_START}(?P<d>[0-3]?\d)[/.](?P<m>1[0-2]|0?[1-9])[/.](?P<y>\d{{4}})",
        rf"{_YEAR}\s*年\s*{_HAN_MONTH}",
        _HAN_MONTH,
        rf"(?i){_MONTH}\s+{_DAY},?\s+{_YEAR}",
        rf"(?i){_DAY}\s+(?:of\s+)?{_MONTH},?\s+{_YEAR}",
        rf"(?i){_MONTH},?\s+(?:of\s+)?{_YEAR}",
        rf"{_MONTH}\s+{_DAY}",
        rf"{_DAY}\s+(?:of\s+)?{_MONTH}",
        rf"\b(?:[Ii]n|[Ss]ince|[Uu]ntil|[Ll]ast|[Nn]ext|early|late|for|from|through|during)\s+{_MONTH}",
        rf"{_YEAR}\s*年",
    )
)
# "June 20-21, 2025", "20–21 June" and 2月4日至20日 are two dates each.
_DAY_RANGES = tuple(
    re.compile(pattern)
    for pattern in (
        rf"{_MONTH} (?P<first>[0-3]?\d)[-–](?P<last>[0-3]?\d)\b(?![.,:]\d)(?:,? {_YEAR})?",
        rf"{_START}(?P<first>[0-3]?\d)[-–](?P<last>[0-3]?\d) {_MONTH}(?:,? {_YEAR})?",
        rf"(?:{_YEAR}年)?(?<!\d)(?P<m>1[0-2]|[1-9])月(?P<first>[0-3]?\d)日?[至到—–~-](?P<last>[0-3]?\d)日",
    )
)
# Any word in the place of a month, as in "20. Juni 2025" and "20 de junio de 2025".
_FOREIGN = re.compile(rf"{_DAY}(?:\.|er)?\s(?:de\s)?(?P<m>[^\W\d_]{{3,12}})\s(?:de\s)?{_YEAR}")


@dataclass(frozen=True)
class Date:
    """A date, as exact as it was written."""

    year: int | None
    month: int | None = None
    day: int | None = None
    text: str = field(default="", compare=False)

    def implies(self, other: "Date") -> bool:
        """24 March 2017 implies March 2017, but not the other way round."""
        return all(theirs in (None, ours) for ours, theirs in self._beside(other))

    def clashes(self, other: "Date") -> bool:
        return any(None not in (ours, theirs) and ours != theirs for ours, theirs in self._beside(other))

    def _beside(self, other: "Date") -> list[tuple[int | None, int | None]]:
        return [(self.year, other.year), (self.month, other.month), (self.day, other.day)]


def take_dates(text: str) -> tuple[list[Date], str]:
    """The dates of a text, and the text without them. A bare year stays, since it may be a count."""
    found: list[Date] = []

    def take(match: re.Match[str]) -> str:
        year, month, day = (_number(match.groupdict().get(part)) for part in "ymd")
        found.append(Date(year, month, day, match.group().rstrip(".")))
        return " ; "

    def take_if_month(match: re.Match[str]) -> str:
        return take(match) if match["m"].casefold() in _month_numbers() else match[0]

    def take_both(match: re.Match[str]) -> str:
        if not 0 < int(match["first"]) < int(match["last"]) <= 31:
            return match[0]
        year, month = _number(match["y"]), _number(match["m"])
        found.extend(Date(year, month, int(match[end]), match[0]) for end in ("first", "last"))
        return " ; "

    for spelling in _DAY_RANGES:
        text = spelling.sub(take_both, text)
    text = _FOREIGN.sub(take_if_month, text)
    for spelling in _SPELLINGS:
        text = spelling.sub(take, text)
    return found, text


def _number(part: str | None) -> int | None:
    if part is None:
        return None
    if part.isdigit():
        return int(part)
    name = part.casefold()
    return _month_numbers().get(name) or _MONTHS.index(name[:3]) + 1


def months_named(text: str) -> set[int]:
    """The months that a text names in English, with or without a day or a year."""
    return {_MONTHS.index(match["m"][:3].casefold()) + 1 for match in re.finditer(f"(?ai){_MONTH}", text)}


@cache
def _month_numbers() -> dict[str, int]:
    """The number of each month by its names in the languages of reports."""
    from babel.dates import get_month_names
    from babel.localedata import clear_caches

    months = {}
    for language in NAMES:
        for number, name in get_month_names("wide", locale=language).items():
            months[name.casefold()] = number
        clear_caches()  # else babel keeps all that it knows of each language, 25 MB in all
    return months
