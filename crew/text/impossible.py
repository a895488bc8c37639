"""Figures that a page cannot have given, whatever a model says.

A wrong refusal loses a true claim, while a figure that passes is still judged. So every doubt is settled for
the claim, and only the figure is looked at: whether it counts the right thing is the judge's question.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from crew.text.dates import Date, months_named, take_dates
from crew.text.digits import plain_digits
from crew.text.languages import is_english_or_chinese
from crew.text.numbers import Bound
from crew.text.readings import Numeral, Reading, numerals, worded_readings
from crew.text.units import conversions, convertible_units, units_in

_NEAR_DAYS = 8
_MOST_ROUNDING = 0.1  # 1,000 is a fair report of 960, not of 840
_CONVERSION_ERROR = 0.01  # people convert with short factors, such as 1.6 km to the mile
_ALL_SCALES = frozenset(10.0**power for power in (3, 4, 5, 6, 7, 8, 9, 12))
# How the header of a table, or a note above it, gives the scale of its numbers.
_SCALE_HEADERS = {
    1e3: r"thousands|(?:\(|in )thousand|['’(,$€£]000s?\)|['’]000|\b000s|[($€£]k\b|(?<![\d几数])千",
    1e4: r"(?<![\d几数])万",
    1e5: r"lakhs",
    1e6: r"millions|(?<!\d )million|[$€£¥] ?mm?n?\b|\bmn?\)|(?<!\d)百万",
    1e7: r"crores|(?<!\d )crore|(?<!\d)千万",
    1e8: r"(?<![\d几数])亿",
    1e9: r"billions|(?<!\d )billion|[$€£¥] ?bn?\b|\bbn?\)|(?<!\d)十亿",
    1e12: r"trillions|(?<!\d )trillion|\btn\)|(?<!\d)(?:万亿|兆)",
}
_NAME_BEFORE = re.compile(r"(?<![A-Za-z])(?!USD|EUR|GBP|RMB|CNY|JPY|Rs|FY)[A-Za-z]+-?$")
_CENTURY_AFTER = re.compile(r"(?:st|nd|rd|th)[ -]century|\s?世纪")
_DECADE_AFTER = re.compile(r"['’]?s\b|\s?年代")
_ANOTHER_YEAR = re.compile(
    r"(?:following|next|previous|prior|last) year|year (?:later|earlier|before|after)|[次翌前去明上]一?年"
)

_WEEKDAYS = (
    "Monday|(?:周|星期)一", "Tuesday|(?:周|星期)二", "Wednesday|(?:周|星期)三", "Thursday|(?:周|星期)四",
    "Friday|(?:周|星期)五", "Saturday|(?:周|星期)六", "Sunday|(?:周|星期)[日天]",
)  # fmt: skip
_DATELINES = 3  # of an undated page's full dates, those that may be its own


class PageFigures:
    """The figures of a page, read once. It does not change afterwards, so threads can share it."""

    def __init__(self, page: str, published: str | None) -> None:
        """`published` is the page's date as YYYY, YYYY-MM or YYYY-MM-DD."""
        text = plain_digits(page)
        self._is_foreign = not is_english_or_chinese(text)
        dates, rest = take_dates(text)
        written = numerals(text) + (numerals(rest) if dates else [])  # a claim is read without its dates
        readings = {reading for numeral in written for reading in numeral.readings}
        readings.update(Reading(piece) for numeral in written for piece in numeral.pieces)
        readings.update(worded_readings(text))
        self._exact = {abs(reading.value) for reading in readings}
        self._unscaled = {abs(reading.value) for reading in readings if not reading.is_scaled}

        near = _days_near(published) if published else _weekdays_near(dates, text)
        self._days = {day.day for day in near}
        self._near = {(day.month, day.day) for day in near}
        self._months = months_named(text) | _months_near(published)
        self._dates = set(dates)
        self._months.update(written.month for written in self._dates if written.month)
        self._years = self._years_given(text, readings, published)

        # The words for scales and units are known in English and Chinese only.
        lowered = text.lower()
        scales = {scale for scale, header in _SCALE_HEADERS.items() if re.search(header, lowered)}
        self._scales = _ALL_SCALES if self._is_foreign else scales
        self._header_units = convertible_units() if self._is_foreign else units_in(text)
        by_unit: dict[str | None, set[float]] = defaultdict(set)
        for reading in readings:
            by_unit[reading.unit].add(reading.value)
        self._by_unit = {unit: sorted(values) for unit, values in by_unit.items()}
        self._sorted = sorted(self._exact)
        self._sorted_unscaled = sorted(self._unscaled)

    def impossible(self, claim: str) -> str | None:
        """Such as "the number 999" or "the date 3 May 2021"; None when the page may have given them all."""
        text = plain_digits(claim)
        is_foreign = not is_english_or_chinese(text)
        dates, rest = take_dates(text)
        for written in dates:
            if not self._allows_date(written) and not self._allows_as_duration(written):
                return f"the date {written.text}"
        for numeral in numerals(rest):
            before, after = rest[max(0, numeral.start - 20) : numeral.start], rest[numeral.end :]
            is_in_name = _NAME_BEFORE.search(before) and not re.search(r"\d[a-z]*-$", before)
            if is_in_name or self._allows_period(numeral, after):
                continue
            if _is_year(numeral, before):
                if int(numeral.text) not in self._years:
                    return f"the date {numeral.text}"
            elif not self._allows(numeral, is_foreign):
                return f"the number {numeral.text}"
        return None

    def _years_given(self, text: str, readings: Iterable[Reading], published: str | None) -> set[int]:
        years = {int(value) for value in self._exact if 1000 <= value < 2200 and value == int(value)}
        if _ANOTHER_YEAR.search(text):
            years |= {year + step for year in years for step in (-1, 1)}
        if parts := _date_parts(published):
            # "Five years ago" and "in five years" count from the page's date.
            spans = {int(reading.value) for reading in readings if reading.unit == "year"}
            spans = spans if re.search(r"years (?:ago|from now)|年[前后]", text) else set()
            years |= {parts[0] + sign * span for span in {0, 1, *spans} for sign in (-1, 1)}
        return years

    def _allows_date(self, written: Date) -> bool:
        if written in self._dates or not re.search(r"\d", written.text):
            return True
        if written.year and written.year not in self._years:
            return False
        month, day = written.month, written.day
        if (month, day) in self._near or (day, month) in self._near:
            return True
        # 03/04 is read with the month first, but may have the day first.
        is_day_first = "/" in written.text and day in self._months and month in self._exact
        has_month = not month or self._is_foreign or month in self._months or month in self._exact
        return is_day_first or (has_month and (not day or day in self._exact))

    def _allows_as_duration(self, written: Date) -> bool:
        """2000年 is a year, or two thousand years."""
        if written.month or not written.year:
            return False
        return self._has_converted(Reading(written.year, "year", 1), "exact", ["year"])

    def _allows_period(self, numeral: Numeral, after: str) -> bool:
        """A century or a decade in which a year of the page lies."""
        if not numeral.text.isdigit():
            return False
        number = int(numeral.text)
        if _CENTURY_AFTER.match(after):
            return any(year // 100 + 1 == number for year in self._years)
        if _DECADE_AFTER.match(after):
            if number % 100 == 0 and any(year // 100 == number // 100 for year in self._years):
                return True
            is_named_in_parts = number % 100 in self._exact or number // 100 + 1 in self._exact
            return is_named_in_parts or any(year // 10 % 10 == number // 10 % 10 for year in self._years)
        return False

    def _allows(self, numeral: Numeral, is_foreign: bool) -> bool:
        if any(reading.value in self._years and not reading.unit for reading in numeral.readings):
            return True
        if numeral.pieces and all(piece in self._exact or piece == 0 for piece in numeral.pieces):
            return True
        if not numeral.readings:  # a version, such as 3.7.1
            return False
        digits = numerals(re.sub(r"[^\d]+$", "", numeral.text))[0].readings
        if any(reading.value in self._unscaled for reading in digits) and self._is_foreign:
            return True
        bound = "about" if is_foreign else numeral.bound
        return any(self._allows_reading(reading, bound, is_foreign) for reading in numeral.readings)

    def _allows_reading(self, reading: Reading, bound: Bound, is_foreign: bool) -> bool:
        value = abs(reading.value)
        if value in (0, 1) or (value == 100 and reading.unit == "%"):  # "no", "a", "all"
            return True
        if not reading.unit and (is_foreign or reading.step == 0) and value in self._days | self._months:
            return True
        if self._is_foreign and _is_often_a_word(value):
            return True
        low, high = _fair_range(reading, bound)
        if _has_between(self._sorted, low, high):
            return True
        if any(_has_between(self._sorted_unscaled, low / scale, high / scale) for scale in self._scales):
            return True
        if is_foreign and any(_has_between(self._sorted, low * by, high * by) for by in _ALL_SCALES):
            return True
        if reading.unit == "%" and _has_between(
            self._by_unit.get(None, []), low / 100, min(high / 100, 0.999)
        ):
            return True
        if not reading.unit and self._is_share_or_multiple(low, high):
            return True
        if reading.unit:
            return self._has_converted(reading, bound, [reading.unit])
        return is_foreign and self._has_converted(reading, "exact", convertible_units())

    def _is_share_or_multiple(self, low: float, high: float) -> bool:
        """0.35 and 3.5成 for 35%, and "3 times" for 300% or for a rise of 200%."""
        percentages = self._by_unit.get("%", [])
        ranges = [(low * 100, high * 100), (low * 100 - 100, high * 100 - 100), (low * 10, high * 10)]
        return high < 20 and any(_has_between(percentages, start, end) for start, end in ranges)

    def _has_converted(self, reading: Reading, bound: Bound, units: Iterable[str]) -> bool:
        """Whether the page has the amount in another unit, if the claim has it in one of `units`."""
        low, high = _fair_range(reading, bound)
        low, high = low * (1 - _CONVERSION_ERROR), high * (1 + _CONVERSION_ERROR)
        if reading.value < 0:
            low, high = -high, -low
        for unit in units:
            for (start, other), (end, _) in zip(conversions(low, unit), conversions(high, unit), strict=True):
                values = [self._by_unit.get(other, [])]
                if other in self._header_units or other in ("celsius", "fahrenheit"):  # "30 degrees", 30度
                    values.append(self._by_unit.get(None, []))
                for scale in (1, *self._scales):
                    if any(_has_between(given, start / scale, end / scale) for given in values):
                        return True
        return False


def _fair_range(reading: Reading, bound: Bound) -> tuple[float, float]:
    """The least and the greatest value of which the reading is a fair report."""
    value, step = abs(reading.value), reading.step
    # One digit, as in "2 million" or "3%", may be rounded by more than a tenth.
    is_short = step <= 1 or (reading.is_scaled and step in _ALL_SCALES)
    most = value / 4 if is_short else value * _MOST_ROUNDING
    down = min(step / 2, most)
    up = max(down, min(step * 0.999, value * _MOST_ROUNDING / 2))  # digits may also have been cut off
    if step and bound == "about":
        down = up = max(up, min(step, value / 4), value / 50)
    elif step and bound == "over":
        up = max(up, min(5 * step, value), value / 10)
    elif step and bound == "under":
        down = max(down, min(5 * step, value / 2), value / 10)
    float_error = value * 1e-9
    return value - down - float_error, value + up + float_error


def _has_between(ordered: list[float], low: float, high: float) -> bool:
    position = bisect_left(ordered, low)
    return position < len(ordered) and ordered[position] <= high


def _is_often_a_word(value: float) -> bool:
    """Numbers that a page in a language whose words are not known here may have spelled out."""
    return value == int(value) and (value <= 100 or len(str(int(value)).rstrip("0")) == 1)


def _is_year(numeral: Numeral, before: str) -> bool:
    """A year is never rounded, as a count of the same size may be."""
    is_plain = numeral.text.isdigit() and not any(reading.unit for reading in numeral.readings)
    if not is_plain or not 1800 <= int(numeral.text) < 2100:
        return False
    return not numeral.text.endswith("0") or before.lower().endswith(("in ", "since ", "until "))


def _date_parts(published: str | None) -> list[int]:
    match = re.match(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?", published or "")
    return [int(part) for part in match.groups() if part] if match else []


def _days_near(published: str | None) -> list[date]:
    try:
        day = date.fromisoformat((published or "")[:10])
        return [day + timedelta(days) for days in range(-_NEAR_DAYS, _NEAR_DAYS + 1)]
    except (ValueError, OverflowError):
        return []


def _weekdays_near(dates: list[Date], text: str) -> list[date]:
    """An undated page may show its date in its text, and "on Monday" then counts from that."""
    shown = [f"{d.year}-{d.month:02}-{d.day:02}" for d in dates if d.year and d.month and d.day]
    near = (day for anchor in shown[:_DATELINES] for day in _days_near(anchor))
    return [day for day in near if re.search(_WEEKDAYS[day.weekday()], text)]


def _months_near(published: str | None) -> set[int]:
    parts = _date_parts(published)
    return {(parts[1] - 1 + step) % 12 + 1 for step in (-1, 0, 1)} if len(parts) > 1 else set()
