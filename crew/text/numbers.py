"""Numbers in their ordinary spellings: 1.2 million, 1,200,000, 120万, twenty-five, 三十五."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from crew.text.units import same_unit, unit_after, unit_before
from crew.text.words import terms

Bound = Literal["exact", "about", "over", "under"]

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_WORDS = {word: n for n, word in enumerate(_SMALL.split())}
_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_LOOSE_WORDS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)} | {
    **dict.fromkeys(("a", "an", "single", "once"), 1),
    **dict.fromkeys(("both", "twice", "pair"), 2),
    "dozen": 12,
}
_SCALES = {"hundred": 2, "thousand": 3, "lakh": 5, "million": 6, "crore": 7, "billion": 9, "trillion": 12}
_SHORT_SCALES = {"k": 3, "m": 6, "mn": 6, "mln": 6, "mio": 6, "b": 9, "bn": 9, "bln": 9, "mrd": 9, "tn": 12}
_HAN_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "〇": 0}
_HAN_SCALES = {"十": 1, "百": 2, "千": 3, "万": 4, "亿": 8, "兆": 12}
SCALES = _SCALES | _SHORT_SCALES | _HAN_SCALES
"""The power of ten that a word after a number stands for."""

_SCALE = f"(?:{'|'.join(_SCALES)})\\b"
_NUMBER_WORD = f"(?:{'|'.join(_WORDS)})\\b"
_HAN_SCALE = "(?:[十百万亿]|千(?![米克瓦卡焦])|兆(?![瓦焦赫帕字比]))"
_SHORT_SCALE = r"(?:\s?(?:mn|mln|mio|bn|bln|mrd|tn|(?-i:[MB]))|[kmb])\b"
# Two number words are one number only as in "twenty-five" or "a hundred and six", not as in "two three".
_AFTER_TENS = "(?<=ty)[ -]"
_AFTER_SCALE = "(?:(?<=hundred)|(?<=thousand)|(?<=illion)) (?:and )?"
_NUMBER = re.compile(
    r"(?P<label>\d+(?:\.\d+){2,})"
    r"|(?P<mixed>(?<![\d.,])(?:\d{1,4}[兆亿])+\d{1,4}万(?:\d{1,4})?|\d{1,4}兆\d{1,4}亿|\d{1,4}万\d{3,4}(?![\d年]))"
    r"|(?P<minus>(?<![^\s(:为至])[-−])?(?P<digits>\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?)"
    rf"(?P<scale>(?:[\s-]?{_SCALE})+|\s?[多余]?{_HAN_SCALE}+|{_SHORT_SCALE})?"
    rf"|\b(?P<words>(?:{_NUMBER_WORD}|a(?= {_SCALE}))"
    rf"(?:[ -]{_SCALE}|(?:{_AFTER_TENS}|{_AFTER_SCALE}){_NUMBER_WORD})*)"
    rf"|\b(?P<loose>{'|'.join(_LOOSE_WORDS)})\b"
    rf"|(?P<han>[零〇一二两三四五六七八九十](?:[零〇一二两三四五六七八九]|{_HAN_SCALE})*)",
    re.IGNORECASE,
)
_HAN_MEASURE = re.compile("[个名人位家座条次种项所台辆件倍届枚只部场层站间户架艘]")
_RANGE = re.compile(r"\s?(?:[-–—~到至]|to|and|or)\s?[$€£¥]?", re.IGNORECASE)
_BOUNDS: tuple[tuple[Bound, str], ...] = (
    (
        "under",
        r"\b(?:not? more than|less than|fewer than|under|below|up to|at most)|不到|不足|不超过|低于|最多",
    ),
    ("over", r"\b(?:not? (?:less|fewer) than|more than|over|above|at least|exceed\w*)|超过?|逾|至少|高于"),
    ("about", r"\b(?:about|around|roughly|approximately|nearly|almost|some|estimated)|约为?|近|~"),
)
_BOUND = re.compile(f"(?:{'|'.join(f'({cue})' for _, cue in _BOUNDS)})\\s*[$€£¥]?$", re.IGNORECASE)
_BOUND_SLACK = Decimal("0.25")  # "over 300" is a fair report of 340, not of 3,000


@dataclass(frozen=True)
class Quantity:
    text: str
    start: int = field(compare=False)
    value: Decimal
    step: Decimal
    """How coarsely it may have been rounded: 100,000 for "1.2 million", 1 for "312"."""
    unit: str | None
    bound: Bound
    before: str
    after: str
    """The nearest terms on each side, which hint at what is counted."""
    is_loose: bool = False
    """Words like "a", "first" and "一" can confirm a number but seldom assert one."""
    label: str = ""
    """A version such as 3.7.0, which has no value."""

    def implies(self, other: "Quantity") -> bool:
        """Whether someone who read this number could fairly write `other`."""
        if self.label or other.label:
            return self.label == other.label or self.label.startswith(f"{other.text}.")
        if not same_unit(self.unit, other.unit) or {self.bound, other.bound} == {"over", "under"}:
            return False
        excess = self.value - other.value
        if other.bound in ("over", "under"):
            is_threshold = self.bound == other.bound and other.value < 100  # "under 12" is not "under 16"
            slack = 0 if is_threshold else abs(other.value) * _BOUND_SLACK
            return 0 <= (excess if other.bound == "over" else -excess) <= slack
        return excess == 0 or abs(excess) <= min(other.step / 2, abs(other.value) / 10)

    def agrees(self, other: "Quantity") -> bool:
        """Whether both can be true of one thing. A rounder figure is no disagreement."""
        if self.label or other.label:
            return self.implies(other) or other.implies(self)
        low, high = sorted((self, other), key=lambda quantity: quantity.value)
        coarsest_step = max(_roundness(low.value), _roundness(high.value), low.step, high.step)
        rounding = min(coarsest_step / 2, abs(high.value) / 20)
        is_open = low.bound == "over" or high.bound == "under"
        return is_open or high.value - low.value <= rounding or self.implies(other) or other.implies(self)


def quantities(text: str) -> list[Quantity]:
    """The numbers of a text that has been through `plain_digits`."""
    matches = list(_NUMBER.finditer(text))
    found = []
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        # In "3 to 5 million dollars" the first number borrows the scale and unit of the second.
        if following and following["digits"] and _RANGE.fullmatch(text, match.end(), following.start()):
            found.append(_quantity(text, match, last=following))
        else:
            found.append(_quantity(text, match, last=match))
    return found


def _quantity(text: str, match: re.Match[str], last: re.Match[str]) -> Quantity:
    before, after = text[max(0, match.start() - 30) : match.start()], text[last.end() : last.end() + 30]
    unit = unit_before(before) or unit_after(after.lstrip("多余"))
    scale = match["scale"] or ""
    if not scale and match["digits"] and last["scale"] and _digits(match) < _digits(last):
        scale = last["scale"]
    if scale == "m" and not unit:  # 5m is metres, but $5m is millions
        scale, unit = "", "m"
    value, step = _value(match, scale)
    bound = "over" if re.search("[多余]", scale) else bound_of(before, after)
    return Quantity(
        text=match.group(),
        start=match.start(),
        value=value,
        step=max(step, _roundness(value)) if bound == "about" else step,
        unit=unit,
        bound=bound,
        before="".join(terms(before)[-1:]),
        after="".join(terms(re.split(r"[,.;:，。]", after)[0])[:1]),
        is_loose=_is_loose(match, before, after, unit),
        label=match["label"] or "",
    )


def _value(match: re.Match[str], scale: str) -> tuple[Decimal, Decimal]:
    if match["digits"]:
        parts = re.findall("[a-z]+|[十百千万亿兆]", _lower(scale))
        factor = Decimal(10) ** sum(SCALES[part] for part in parts)
        decimals = len(match["digits"].partition(".")[2])
        return _digits(match) * factor * (-1 if match["minus"] else 1), factor / 10**decimals
    if match["mixed"]:  # 1亿2000万
        groups = re.findall(r"(\d+)(\D?)", match["mixed"])
        value = Decimal(sum(int(digits) * 10 ** SCALES.get(scale, 0) for digits, scale in groups))
        return value, Decimal(10) ** SCALES.get(groups[-1][1], 0)
    if match["loose"]:
        return Decimal(_LOOSE_WORDS.get(_lower(match["loose"]), 1)), Decimal(1)
    if match["words"]:
        parts = [part for part in re.findall("[a-z]+", _lower(match["words"])) if part != "and"]
        return _spelled(parts, _WORDS | {"a": 1}, _SCALES, group=3), Decimal(10) ** _SCALES.get(parts[-1], 0)
    if match["han"] and not set(match["han"]) & set(_HAN_SCALES):  # digit by digit, as in 二〇一七
        return Decimal("".join(str(_HAN_DIGITS[digit]) for digit in match["han"])), Decimal(1)
    return _spelled(list(match["han"] or ""), _HAN_DIGITS, _HAN_SCALES, group=4), Decimal(1)


def _spelled(parts: list[str], digits: dict[str, int], scales: dict[str, int], group: int) -> Decimal:
    """Scales from 10**group up multiply all that is before them, the smaller ones only the last digit."""
    total = section = digit = 0
    for part in parts:
        if part not in scales:
            digit += digits.get(part, 0)
        elif scales[part] < group:
            section, digit = section + (digit or 1) * 10 ** scales[part], 0
        elif total < 10 ** scales[part]:
            total, section, digit = (total + section + digit) * 10 ** scales[part], 0, 0
        else:
            total, section, digit = total + (section + digit) * 10 ** scales[part], 0, 0
    return Decimal(total + section + digit)


def _lower(word: str) -> str:
    """A pattern that ignores case takes the Turkish İ and ı for i, but `casefold` does not."""
    return re.sub("[İı]", "i", word).casefold()


def _digits(match: re.Match[str]) -> Decimal:
    return Decimal(match["digits"].replace(",", ""))


def _roundness(value: Decimal) -> Decimal:
    """The place of the last digit that is not zero: 100 for 1,200."""
    return Decimal(10) ** int(value.normalize().as_tuple().exponent)


def bound_of(before: str, after: str) -> Bound:
    """What the words on each side of a number say of it."""
    if re.match(r"[多余+]|\D{0,3}以上", after):
        return "over"
    match = _BOUND.search(before)
    return _BOUNDS[match.lastindex - 1][0] if match and match.lastindex else "exact"


def _is_loose(match: re.Match[str], before: str, after: str, unit: str | None) -> bool:
    if match["han"]:
        is_long = len(match["han"]) > 2 or match["han"][-1] in "百千万亿"
        return match["han"] == "一" or not (unit or _HAN_MEASURE.match(after) or is_long)
    if match.group().casefold() == "one":
        is_pronoun = re.search(r"(?i)\b(?:no|the|which|this|that|each|any)\s+$", before)
        return bool(is_pronoun or re.match(r"\s+(?:of|another|can|that|which|with)\b|\s*[,.;]", after))
    return bool(match["loose"])
