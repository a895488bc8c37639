"""Dates in their ordinary English and Chinese spellings."""

import re
from dataclasses import dataclass, field

from crew.text.words import MONTHS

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

    for spelling in _SPELLINGS:
        text = spelling.sub(take, text)
    return found, text


def _number(part: str | None) -> int | None:
    if part is None:
        return None
    return int(part) if part.isdigit() else MONTHS.index(part[:3].casefold()) + 1
