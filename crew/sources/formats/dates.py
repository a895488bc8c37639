"""Dates as pages and services write them."""

import re
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = r"(?P<year>[12]\d{3})"
_MONTH_NAME = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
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


def iso_date(text: str) -> str | None:
    """2024, 2024-03 or 2024-03-05. None for anything that needs a guess, such as 01/02/2024."""
    text = " ".join(text.lower().split())
    match = next(filter(None, (form.match(text) for form in _FORMS)), None)
    if not match:
        return None
    written = [part for name in ("year", "month", "day") if (part := match.groupdict().get(name))]
    numbers = [_MONTHS.index(part) + 1 if part in _MONTHS else int(part) for part in written]
    try:
        day = date(*[*numbers, 1, 1][:3])
    except ValueError:
        return None
    return "-".join(day.isoformat().split("-")[: len(numbers)])
