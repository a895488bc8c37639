"""Dates as pages and services write them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from dateutil import parser

# A date ends with its year, unless it starts with it.
_OPENING_DATE = re.compile(
    r"[12]\d{3}(?:\d{4}|(?:[-/.]\d\d?| [a-z]{3,9})(?:[-/. ]\d\d?(?![\d:]))?|$)(?!\d)"
    r"|(?!\d{4}).{3,40}?\b[12]\d{3}\b"
)
_STATED = re.compile(
    r"(?:(?:^|[|·•] )(?:(?:first |originally )?(?:published|posted|written)(?: online| on)?|publication date"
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
    text = re.sub(r" ?[年月] ?(?=\d)", "-", " ".join(text.lower().split()))
    written = _OPENING_DATE.match(re.sub(r"(?<=\d) ?([-/.]) ?(?=\d)", r"\1", text.removesuffix("年")))
    if not written:
        return None
    # Read twice, with other defaults and the other order of day and month: what differs was not written.
    # Capitals, because a time zone is known by them.
    day_first = not written[0][:4].isdigit()
    try:
        one = parser.parse(written[0].upper(), default=datetime(2000, 1, 1), ignoretz=True)
        other = parser.parse(
            written[0].upper(), default=datetime(2001, 3, 28), ignoretz=True, dayfirst=day_first
        )
    except (ValueError, OverflowError):
        return None
    if one.date() == other.date():
        return one.date().isoformat()
    if one.year != other.year:
        return None
    if one.month == other.month:
        return f"{one:%Y-%m}"
    return written[0] if written[0] == str(one.year) else None
