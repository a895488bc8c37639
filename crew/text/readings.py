"""Every value that the numbers of a text may have, whatever its language.

`figures` settles on one value for a number, as is needed to confirm it. To rule a number out, all of them
count: 1.200 is 1.2 or 1200, and "half" is 0.5 or 50%.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from crew.text.numbers import SCALES, Bound, bound_of, quantities
from crew.text.units import conversions, unit_after, unit_before

_DIGITS = re.compile(r"(?<!\d)\d{1,40}(?:[.,]\d{1,40}| \d{3}(?!\d)){0,12}(?:e[-+]?\d\d?\b)?")
_SCALE = re.compile(
    rf"(?ai)[\s-]?[多余]?((?:{'|'.join(scale for scale in SCALES if scale.isascii())})s?\b|[十百千万亿兆]+)"
)
_SHORT_YEAR_BEFORE = re.compile(r"(?:['’‘]|FY ?|\d[-–/.]|[A-Za-z]{3}-)$")
_SHORT_YEAR_AFTER = re.compile(r"s\b|\s?[年财]|[-–/]\d")
_CLOCK_AFTER = re.compile(r"(?i)[:h]\d\d|\s?(?:[ap]\.?m\b|o['’]clock|h\b|[点时시])")
_REPUBLIC_OF_CHINA = 1911  # Taiwan counts years from here, often without saying so
_BUDDHIST_ERA = 543

_PARTS = {"half": 2, "halves": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6}
_PARTS |= {"seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10, "twentieth": 20, "hundredth": 100}
_PART = re.compile(rf"(?a)[ -]({'|'.join(_PARTS)})s?\b")
_OUT_OF = re.compile(r"(?i)[ -](?:\w+ )?(?:in|out of|of)[ -](?:every |the )?|\s?/\s?")
_AND_A_HALF = re.compile(r"(?i)(?:[ -]\w+)?[ -]and[ -]a[ -]half\b[ -]?|(?:个|年|天|周|小时)半")
_TIMES = re.compile(r"(?i)[ -]?(?:times|fold|x\b|×|倍)")
# Words that state numbers by themselves, and the plain numbers and percentages that they stand for.
_IDIOMS: tuple[tuple[str, tuple[float, ...]], ...] = (
    (r"\bhal(?:f|ve)|半", (0.5, 50, 30)),  # 30 as in "half past"
    (r"\bquarter|[一三]刻", (0.25, 25, 15, 45)),
    (r"\b(?:doubl|twice|twofold)|翻了?一?[番倍]|加倍|倍增", (2, 100, 200)),
    (r"\b(?:tripl|trebl|thrice|threefold)", (3, 200, 300)),
    (r"\b(?:quadrupl|fourfold)|翻了?两番", (4, 300, 400)),
    (r"\b(?:fivefold|quintupl)", (5, 400, 500)),
    (r"\btenfold", (10, 900, 1000)),
    (r"\bhalf an? dozen", (6,)),
    (r"\btwo dozen", (24,)),
    (r"\bcouple\b", (2,)),
    (r"\b(?:noon|midday|midnight)|[正中]午|午夜", (12, 24)),
    (r"\bfortnight", (2, 14)),
    (r"\b(?:centenary|centennial)", (100,)),
)
_LATE_ORDINAL = re.compile(
    r"(?ai)\b(?:(?P<teen>eleven|twelf|\w+teen)th|(?P<ten>\w+t)ieth|(?P<tens>\w+ty)-(?P<ones>\w+(?:st|nd|rd|th)))\b"
)


@dataclass(frozen=True)
class Reading:
    value: float
    unit: str | None = None
    step: float = 0
    """The place of the last digit that counts: 100 for 1,200. It is 0 for a value that is never rounded."""
    is_scaled: bool = False


@dataclass
class Numeral:
    """A number as it stands in a text."""

    text: str
    start: int
    end: int
    readings: list[Reading]
    bound: Bound = "exact"
    pieces: list[float] = field(default_factory=list)
    """The numbers that it would be if its separators stood between numbers, as in a list or a date."""


def numerals(text: str) -> list[Numeral]:
    """The numbers that are written in digits, in a text that has been through `plain_digits`."""
    found = [_numeral(text, match) for match in _DIGITS.finditer(text)]
    for first, second in pairwise(found):
        if second.start - first.end < 16:
            _add_joint_readings(first, second, text[first.end : second.start])
    return found


def worded_readings(text: str) -> Iterator[Reading]:
    """What words add to the digits of a text: "twelve", "two-thirds", "a year and a half", 三成."""
    numbers = [number for number in quantities(text) if not number.label]
    for number in numbers:
        value, end = abs(float(number.value)), number.start + len(number.text)
        after = text[end : end + 40]
        yield Reading(value, number.unit, is_scaled=number.step > 1)
        yield from _with_following_words(value, number.unit, after)
    for first, second in pairwise(numbers):
        between = text[first.start + len(first.text) : second.start]
        ours, theirs = float(first.value), float(second.value)
        if theirs and _OUT_OF.fullmatch(between):
            yield from _share(ours / theirs)
        elif ours and between in ("分之", "分の"):
            yield from _share(theirs / ours)
        elif between in ("成", "割"):  # 三成五
            yield Reading(ours * 10 + theirs, "%")
        elif between == "点" and theirs >= 0:  # 三点五
            yield Reading(ours + theirs / 10 ** len(second.text), second.unit)
    lowered = text.lower()
    for pattern, values in _IDIOMS:
        if re.search(pattern, lowered):
            yield from map(Reading, values)
    for half in re.finditer(r"\bhalf an? |半个?", lowered):
        after = lowered[half.end() : half.end() + 24]
        yield Reading(0.5 * _scale(after)[0], unit_after(after) or unit_after(f"个{after}"))
    for ordinal in _LATE_ORDINAL.finditer(lowered):
        yield Reading(sum(float(number.value) for number in quantities(_as_cardinal(ordinal))))


def _numeral(text: str, match: re.Match[str]) -> Numeral:
    before, after = text[max(0, match.start() - 30) : match.start()], text[match.end() : match.end() + 40]
    factor, scale_length = _scale(after)
    if after.startswith(" m") and scale_length == 2 and not unit_before(before):  # metres
        factor, scale_length = 1, 0
    unit = unit_before(before) or unit_after(after.lstrip("多余"))
    scaled_unit = unit_before(before) or unit_after(after[scale_length:].lstrip("多余"))
    is_negative = before.endswith(("-", "−", "minus ", "零下"))
    readings = []
    for value, step in _values(match[0]):
        # What looks like a scale may be a unit: 5m, 300 K, 3千米.
        if factor == 1 or unit_after(after) or re.match(r"(?ai)\s?[a-z]\b", after):
            readings.append(Reading(value, unit, step))
        if factor > 1:
            readings.append(Reading(value * factor, scaled_unit, step * factor, is_scaled=True))
        if is_negative and unit in ("celsius", "fahrenheit"):
            readings.append(Reading(-value, unit, step))
    if match[0].isdigit():
        readings += map(Reading, _years_and_hours(match[0], before, after))
    pieces = [float(piece) for piece in re.findall(r"\d+", match[0])]
    if " " in match[0]:  # cells of a table
        pieces += [value for cell in match[0].split() for value, _ in _values(cell)]
    elif len(readings) == 1 and not _CLOCK_AFTER.match(after):
        pieces = pieces if "," in match[0] and len(match[0].rpartition(",")[2]) != 3 else []
    bound = bound_of(before, after)
    written = text[match.start() : match.end() + scale_length]
    return Numeral(written, match.start(), match.end(), readings, bound, pieces)


def _values(digits: str) -> list[tuple[float, float]]:
    """The value and step of digits with a decimal point, and with a decimal comma, where each can be."""
    digits, _, exponent = digits.partition("e")
    power = 10.0 ** int(exponent or 0)
    found = []
    for point, grouping in (".,", ",."):
        whole, _, decimals = digits.partition(point)
        is_grouped = re.fullmatch(
            rf"\d+|[1-9]\d{{0,2}}(?:[{grouping} ]\d{{2,3}})*[{grouping} ]\d{{3}}", whole
        )
        decimals = decimals.replace(" ", "")
        if is_grouped and (decimals.isdigit() or not decimals):
            whole = re.sub(r"\D", "", whole)
            zeros = len(whole) - len(whole.rstrip("0"))
            step = 10.0 ** (-len(decimals) if decimals else zeros)
            found.append((float(f"{whole}.{decimals}") * power, step * power))
    return list(dict.fromkeys(found))


def _scale(after: str) -> tuple[float, int]:
    """The factor that the start of `after` stands for, and how many characters say so."""
    match = _SCALE.match(after)
    if not match:
        return 1, 0
    parts = [match[1].lower().removesuffix("s")] if match[1].isascii() else list(match[1])
    return 10.0 ** sum(SCALES[part] for part in parts[:4]), match.end()


def _years_and_hours(digits: str, before: str, after: str) -> Iterator[float]:
    number = int(digits)
    if len(digits) == 2 and (_SHORT_YEAR_BEFORE.search(before) or _SHORT_YEAR_AFTER.match(after)):
        yield from (1900 + number, 2000 + number)
    if len(digits) in (2, 3) and after.lstrip().startswith("年"):
        yield number + _REPUBLIC_OF_CHINA
    if 2400 < number < 2700 and re.search("[\u0e01-\u0e5b]", before + after):
        yield number - _BUDDHIST_ERA
    if number <= 24 and _CLOCK_AFTER.match(after):
        yield (number + 12) % 24
    if len(digits) == 4 and re.match(r"(?i) ?(?:GMT|UTC|hours|hrs|Z\b)", after):
        yield from (number // 100, (number // 100 + 12) % 24, number % 100)


def _add_joint_readings(first: Numeral, second: Numeral, between: str) -> None:
    """Two numerals may be one amount: 5 ft 10 in, 1亿2000万, 3/4, or the 3 of "3 to 5 million km"."""
    if not first.readings or not second.readings:
        return
    large, small = first.readings[0], second.readings[0]
    joint = []
    if between.strip() in SCALES and large.value > small.value:
        joint.append(Reading(large.value + small.value, small.unit, small.step, is_scaled=True))
    if large.unit:
        small_unit = small.unit or ("inch" if large.unit == "foot" else None)
        for value, unit in conversions(large.value, large.unit):
            if unit == small_unit and value > large.value:
                joint.append(Reading(value + small.value, unit, 1))
    if small.value and _OUT_OF.fullmatch(between):
        share = large.value / small.value
        joint += [Reading(share, None, share / 10), Reading(share * 100, "%", share * 10)]
    if re.fullmatch(r"\s?(?:[-–—~到至]|to|and|or)\s?[$€£¥]?", between):
        factor = _scale(second.text.lstrip("0123456789., "))[0]
        first.readings.append(Reading(large.value * factor, small.unit, large.step * factor, factor > 1))
    first.readings += joint
    second.readings += joint


def _with_following_words(value: float, unit: str | None, after: str) -> Iterator[Reading]:
    if part := _PART.match(after.lower()):
        share = value / _PARTS[part[1]]
        yield from _share(share)
        rest = re.sub("^ of an? ", "", after[part.end() :])
        yield Reading(share * _scale(rest)[0], unit_after(rest))
    if half := _AND_A_HALF.match(after):
        rest = after[half.end() :]
        yield Reading((value + 0.5) * _scale(rest)[0], unit or unit_after(rest) or unit_after(f"个{rest}"))
    if _TIMES.match(after):
        yield from (Reading(value * 100, "%"), Reading((value - 1) * 100, "%"), Reading(value + 1))
    if after.startswith(("成", "割")):
        yield Reading(value * 10, "%")
    if after.startswith("折"):  # 八折 and 85折 are the share of a price that is left to pay
        left = value * 10 if value < 10 else value
        yield from (Reading(left, "%"), Reading(100 - left, "%"))
    if after.startswith(("点", "时")) or after.lower().startswith(
        (" o'clock", " o’clock", " in the ", " p.m")
    ):
        yield Reading(value + 12)


def _share(share: float) -> list[Reading]:
    return [Reading(share), Reading(share * 100, "%")]


def _as_cardinal(ordinal: re.Match[str]) -> str:
    """Words that `quantities` reads, and whose sum is the ordinal: "twenty; first" for twenty-first."""
    if ordinal["teen"]:
        return ordinal["teen"].replace("twelf", "twelve")
    return f"{ordinal['ten']}y" if ordinal["ten"] else f"{ordinal['tens']}; {ordinal['ones']}"
