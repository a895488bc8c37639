"""The units and currencies that a number can carry, each under one name."""

import re

_SPELLINGS = {
    "percentage point": "percentage points?|个百分点",
    "%": "%|per ?cent|pct",
    "dollar": "(?:US |U\\.S\\. )?dollars?|USD|美元|美金",
    "euro": "euros?|EUR|€|欧元",
    "pound": "pounds?|lbs?|GBP|英镑|磅",
    "yuan": "yuan|yen|RMB|CNY|JPY|人民币|日元|元",  # one sign, ¥, stands for both
    "km2": "square kilomet(?:er|re)s?|sq\\.? ?km|km2|平方公里|平方千米",
    "m2": "square met(?:er|re)s?|m2|平方米",
    "mi2": "square miles?|sq\\.? ?mi|平方英里",
    "hectare": "hectares?|ha|公顷",
    "acre": "acres?|英亩",
    "km": "kilomet(?:er|re)s?|km|kph|公里|千米",
    "cm": "centimet(?:er|re)s?|cm|厘米",
    "mm": "millimet(?:er|re)s?|mm|毫米",
    "m": "met(?:er|re)s?|m|米",
    "mile": "miles?|mi|mph|英里",
    "foot": "feet|foot|ft|英尺",
    "inch": "inch(?:es)?|英寸",
    "kg": "kilo(?:gram)?s?|kg|公斤|千克",
    "mg": "milligrams?|mg|毫克",
    "g": "grams?|g|克",
    "tonne": "(?:metric )?ton(?:ne)?s?|吨",
    "litre": "lit(?:er|re)s?|升",
    "celsius": "° ?C|degrees? C(?:elsius)?|摄氏度",
    "fahrenheit": "° ?F|degrees? F(?:ahrenheit)?|华氏度",
    "ms": "milliseconds?|ms|毫秒",
    "second": "seconds?|secs?|秒",
    "minute": "minutes?|mins?|分钟",
    "hour": "hours?|hrs?|个?小时",
    "day": "days?|天",
    "year": "years?|yrs?|周?年|周?岁",
    "week": "weeks?|周|个?星期",
    "month": "months?|个月",
    "kB": "kilobytes?|ki?b",
    "MB": "megabytes?|mi?b",
    "GB": "gigabytes?|gi?b",
    "TB": "terabytes?|ti?b",
    "kWh": "kilowatt[- ]hours?|kwh|千瓦时",
    "MWh": "megawatt[- ]hours?|mwh|兆瓦时",
    "GWh": "gigawatt[- ]hours?|gwh|吉瓦时",
    "kW": "kilowatts?|kw|千瓦",
    "MW": "megawatts?|mw|兆瓦",
    "GW": "gigawatts?|gw|吉瓦",
}
_NAMES = tuple(_SPELLINGS)
_UNIT = re.compile(
    r"[\s-]?(?:" + "|".join(f"({spelling})" for spelling in _SPELLINGS.values()) + r")(?![a-z])",
    re.IGNORECASE,
)
_SIGNS = {
    "$": "dollar",
    "USD": "dollar",
    "€": "euro",
    "EUR": "euro",
    "£": "pound",
    "GBP": "pound",
    "¥": "yuan",
    "RMB": "yuan",
    "百分之": "%",
}


def unit_before(text: str) -> str | None:
    """The unit whose sign ends `text`."""
    return next((unit for sign, unit in _SIGNS.items() if text.rstrip().endswith(sign)), None)


def unit_after(text: str) -> str | None:
    """The unit that `text` starts with."""
    match = _UNIT.match(text)
    return _NAMES[match.lastindex - 1] if match and match.lastindex else None
