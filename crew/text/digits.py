"""Rewriting the digits of any script and typography as plain ones, before numbers are read from a text."""

import re
import unicodedata
from decimal import Decimal

from crew.text.scripts import simplified

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_POWER = re.compile(
    r"(?<![\d.,])(?:(?P<factor>\d{1,9}(?:\.\d{1,20})?)\s?[×x*·⋅]\s?)?"
    # Only 10, and 2 with a long exponent, are taken for bases: 41² is 41 with a footnote.
    rf"(?P<base>10|2(?=\^|[{_RAISED}]{{2}}))"
    rf"(?:(?P<raised>⁻?[{_RAISED}]{{1,3}})(?![{_RAISED}])|\^(?P<typed>[-−]?\d{{1,3}})(?!\d))"
)
_FOOTNOTE = re.compile(
    rf"\[\d{{1,3}}\]|(?P<unit>(?<![A-Za-z])(?:[kcm]?m|ft|mi)[²³])|[{_RAISED}]+(?:[,⁻–][{_RAISED}]+)*"
)
_VULGAR_FRACTION = re.compile(r"(?:(?<![\d.,])(?P<whole>\d{1,9})\s?)?(?P<fraction>[¼-¾⅐-⅞])")
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_RAISED_POINT = re.compile(r"(?<=\d)[·٫](?=\d)")
_SURE_GROUPING = re.compile(r"(?<=\d)['’٬\u00a0\u2009\u202f](?=\d{3}(?!\d))")
_ERA_STARTS = {"明治": 1868, "大正": 1912, "民国": 1912, "昭和": 1926, "平成": 1989, "令和": 2019}
_ERA_YEAR = re.compile(rf"({'|'.join(_ERA_STARTS)})\s?(\d{{1,3}}|元)\s?年")

_NUMBER_START = r"(?<![\d.,])"
_NUMBER_END = r"(?![.,]?\d)"
_CONTINENTAL = re.compile(
    _NUMBER_START
    + r"(?:[1-9]\d{0,2}(?:\.\d{3})+,\d+|[1-9]\d{0,2}(?:\.\d{3}){2,}|\d{1,3},\d{1,2}|0,\d+)"
    + _NUMBER_END
)
_INDIAN = re.compile(_NUMBER_START + r"\d{1,2}(?:,\d\d)+,\d{3}(?!\d)")
_SPACED = re.compile(_NUMBER_START + r"[1-9]\d{0,2}(?: \d{3})+(?!\d|,\d{3})")


def plain_digits(text: str) -> str:
    """NFKC in simplified characters, with powers, fractions and era years worked out, and no footnote marks.

    NFKC alone would make 106 of 10⁶.
    """
    text = _POWER.sub(_power, text)
    text = _FOOTNOTE.sub(lambda mark: mark["unit"] or " ", text)
    text = _VULGAR_FRACTION.sub(_decimal_fraction, text)
    text = _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text)
    text = _SURE_GROUPING.sub(",", _RAISED_POINT.sub(".", text))
    return _ERA_YEAR.sub(_common_year, simplified(unicodedata.normalize("NFKC", text)))


def english_separators(text: str) -> str:
    """1.200,5 and 1,20,000 as English writes them. 1.200 may be either, and is left as it is."""
    text = _INDIAN.sub(lambda number: number[0].replace(",", ""), text)
    return _CONTINENTAL.sub(lambda number: number[0].translate(str.maketrans(".,", ",.")), text)


def joined_groups(text: str) -> str:
    """116 477 as one number. Take the dates out first, or "on May 5 300 came" has 5,300."""
    return _SPACED.sub(lambda number: number[0].replace(" ", ","), text)


def _power(match: re.Match[str]) -> str:
    exponent = unicodedata.normalize("NFKC", match["raised"] or match["typed"]).replace("−", "-")
    value = Decimal(match["factor"] or 1) * Decimal(match["base"]) ** int(exponent)
    return f"{value.normalize():f}"


def _decimal_fraction(match: re.Match[str]) -> str:
    value = int(match["whole"] or 0) + unicodedata.numeric(match["fraction"])
    return str(round(value, 3))


def _common_year(match: re.Match[str]) -> str:
    era, year = match.groups()
    years_passed = 0 if year == "元" else int(year) - 1
    return f"{_ERA_STARTS[era] + years_passed}年"
