"""Dates as pages and services write them."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from crew.text.words import MONTHS

_YEAR = r"(?P<year>[12]\d{3})"
_MONTH_NAME = rf"(?P<month>{'|'.join(MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_FORMS = tuple(
    re.compile(form)
    for form in (
        rf"{_YEAR} ?[-/.年] ?(?P<month>\d\d?)(?: ?[-/.月] ?{_DAY})?(?!\d)",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?!\d)",
        rf"(?:[a-z]+,? )?{_DAY}[ -]{_MONTH_NAME},?[ -]{_YEAR}",
        rf"(?:[a-z]+,? )?{_MONTH_NAME} (?:{_DAY},? )?{_YEAR}",
        rf"{_YEAR}年?$",
    )
)
_STATED = re.compile(
    r"(?:(?:^|[|·•] )(?:(?:first |originally )?(?:published|posted)(?: online| on)?|publication date"
    r"|date of publication|date published|^date(?=:))[: ]+"
    r"|(?:(?<![\u4e00-\u9fff])(?:发布|发表|發布|發佈|出版)(?:时间|時間|日期|于)|^日期)[:： ]*"
    r"|^arxiv:\S+ +\[\S+\] +"
    r"|^(?=.*[来來]源[:：])(?:.*?(?<![\u4e00-\u9fff])时间[:：] ?)?(?=\d{4}\D\d\d?\D\d))(?=(.+))"
)
_PLACEHOLDERS = ("1900-01-01", "1969-12-31", "1970-01-01")
_LONGEST_DATELINE = 120


def publication_date(text: str) -> str | None:
    """As `iso_date`, but not a day still to come, nor what a program prints for no date."""
    day = iso_date(text)
    return day if day and day not in _PLACEHOLDERS and day <= str(date.today() + timedelta(days=1)) else None


def stated_date(lines: Iterable[str]) -> str | None:
    """The date that a document's opening lines label as that of publication, unless they name several."""
    matches = (_STATED.search(line.lower()) for line in lines if len(line) <= _LONGEST_DATELINE)
    days = {day for match in matches if match and (day := publication_date(match[1]))}
    return days.pop() if len(days) == 1 else None


def iso_date(text: str) -> str | None:
    """2024, 2024-03 or 2024-03-05. None for anything that needs a guess, such as 01/02/2024."""
    text = " ".join(text.lower().split())
    match = next(filter(None, (form.match(text) for form in _FORMS)), None)
    if not match:
        return None
    written = [part for name in ("year", "month", "day") if (part := match.groupdict().get(name))]
    numbers = [MONTHS.index(part) + 1 if part in MONTHS else int(part) for part in written]
    try:
        day = date(*[*numbers, 1, 1][:3])
    except ValueError:
        return None
    return "-".join(day.isoformat().split("-")[: len(numbers)])
