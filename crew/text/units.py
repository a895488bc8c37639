"""The units and currencies that a number can carry, each under one name, and how they convert."""

import re

# Where one spelling begins another, the longer comes first.
_SPELLINGS = {
    "percentage point": "percentage points?|个百分点",
    "basis point": "basis points?|个?基点",
    "‰": "‰|per mille",
    "%": "%|per ?cent|pct|パーセント",
    "dollar": "(?:US |U\\.S\\. )?dollars?|USD|美元|美金|ドル",
    "cent": "cents?|美分",
    "euro": "euros?|EUR|€|欧元|ユーロ",
    "pound": "pounds?|lbs?|GBP|英镑|磅",
    "yuan": "yuan|RMB|CNY|人民币|元",
    "yen": "yen|JPY|日元|日圆|円",
    "km2": "square kilomet(?:er|re)s?|sq\\.? ?km|km2|平方公里|平方千米|平方キロ",
    "m2": "square met(?:er|re)s?|sq\\.? ?m|m2|平方米|平方公尺|平方メートル",
    "mi2": "square miles?|sq\\.? ?mi|mi2|平方英里",
    "ft2": "square f(?:ee|oo)t|sq\\.? ?ft|ft2|平方英尺",
    "hectare": "hectares?|ha|公顷|ヘクタール",
    "acre": "acres?|英亩",
    "mu": "亩",
    "m3": "cubic met(?:er|re)s?|m3|立方米|立方公尺",
    "kg": "kilo(?:gram)?s?|kg|公斤|千克|キログラム",
    "kWh": "kilowatt[- ]hours?|kwh|千瓦时|度电",
    "MWh": "megawatt[- ]hours?|mwh|兆瓦时",
    "GWh": "gigawatt[- ]hours?|gwh|吉瓦时",
    "TWh": "terawatt[- ]hours?|twh|太瓦时",
    "Wh": "watt[- ]hours?|wh|瓦时",
    "kW": "kilowatts?|kw|千瓦|キロワット",
    "MW": "megawatts?|mw|兆瓦",
    "GW": "gigawatts?|gw|吉瓦",
    "TW": "terawatts?|tw|太瓦",
    "W": "watts?|(?-i:W)|瓦",
    "hp": "horsepower|b?hp|马力",
    "J": "joules?|焦耳",
    "kJ": "kilojoules?|kj|千焦",
    "MJ": "megajoules?|mj|兆焦",
    "kcal": "(?:kilo)?calories?|kcal|千卡|大卡",
    "km": "kilomet(?:er|re)s?|km|kph|公里|千米|キロメートル",
    "cm": "centimet(?:er|re)s?|cm|厘米|公分|センチ",
    "mm": "millimet(?:er|re)s?|mm|毫米|公厘|ミリメートル",
    "m": "met(?:er|re)s?|m|米|公尺|メートル",
    "mile": "miles?|mi|mph|英里",
    "nautical mile": "nautical miles?|海里",
    "knot": "knots?|kts?",
    "yard": "yards?|yds?",
    "foot": "feet|foot|ft|英尺",
    "inch": "inch(?:es)?|in(?= ?[).])|英寸",
    "mg": "milligrams?|mg|毫克",
    "g": "grams?|g|克|グラム",
    "jin": "斤",
    "ounce": "ounces?|oz|盎司",
    "tonne": "(?:metric )?ton(?:ne)?s?|公?吨|トン",
    "ml": "millilit(?:er|re)s?|ml|毫升",
    "litre": "lit(?:er|re)s?|公?升",
    "gallon": "gallons?|加仑",
    "celsius": "° ?C|degrees? C(?:elsius)?|摄氏度",
    "fahrenheit": "° ?F|degrees? F(?:ahrenheit)?|华氏度",
    "kelvin": "kelvins?|开尔文",
    "ms": "milliseconds?|ms|毫秒",
    "second": "seconds?|secs?|秒",
    "minute": "minutes?|mins?|分钟",
    "hour": "hours?|hrs?|个?小时|时间",
    "day": "days?|天",
    "year": "years?|yrs?|周?年|周?岁",
    "week": "weeks?|周|个?星期",
    "month": "months?|[个かヶカ]月",
    "decade": "decades?",
    "century": "centur(?:y|ies)|个世纪",
    "kB": "kilobytes?|ki?b",
    "MB": "megabytes?|mi?b",
    "GB": "gigabytes?|gi?b",
    "TB": "terabytes?|ti?b",
}
_NAMES = tuple(_SPELLINGS)
_ANY_UNIT = "(?:" + "|".join(f"({spelling})" for spelling in _SPELLINGS.values()) + ")(?![a-z])"
_UNIT = re.compile(rf"[\s-]?{_ANY_UNIT}", re.IGNORECASE)
_SIGNS = {
    "$": "dollar",
    "USD": "dollar",
    "€": "euro",
    "EUR": "euro",
    "£": "pound",
    "GBP": "pound",
    "JP¥": "yen",
    "JPY": "yen",
    "CN¥": "yuan",
    "CNY": "yuan",
    "RMB": "yuan",
    "¥": "¥",  # yen or yuan
    "百分之": "%",
}

_YEAR = 365.25
# Each table gives the sizes of units that measure one thing. A name with several sizes is in several tables.
_SIZES: tuple[dict[str, float], ...] = (
    {"mm": 0.001, "cm": 0.01, "m": 1, "km": 1000, "inch": 0.0254, "foot": 0.3048, "yard": 0.9144}
    | {"mile": 1609.344, "nautical mile": 1852},
    {"km": 1, "mile": 1.609344, "knot": 1.852, "m": 3.6},  # speeds: km/h, mph and m/s are read as lengths
    {"m2": 1, "km2": 1e6, "ft2": 0.09290304, "mi2": 2589988.11, "hectare": 1e4, "acre": 4046.856}
    | {"mu": 666.667},
    {"ml": 0.001, "litre": 1, "m3": 1000, "gallon": 3.78541},
    {"litre": 1, "gallon": 4.54609},
    {"mg": 1e-6, "g": 0.001, "kg": 1, "tonne": 1000, "jin": 0.5, "ounce": 0.0283495, "pound": 0.45359237},
    {"kg": 1, "pound": 0.45359237, "tonne": 907.185},
    {"J": 1, "kJ": 1e3, "MJ": 1e6, "kcal": 4184}
    | {"Wh": 3600, "kWh": 3.6e6, "MWh": 3.6e9, "GWh": 3.6e12, "TWh": 3.6e15},
    {"W": 1, "kW": 1e3, "MW": 1e6, "GW": 1e9, "TW": 1e12, "hp": 745.7},
    {"ms": 0.001, "second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800},
    {"day": 1, "week": 7, "month": _YEAR / 12, "year": _YEAR, "decade": _YEAR * 10, "century": _YEAR * 100},
    {"day": 1, "week": 7.5, "month": 30},
    {"kB": 1, "MB": 1e3, "GB": 1e6, "TB": 1e9},
    {"kB": 1, "MB": 2**10, "GB": 2**20, "TB": 2**30},
    {"%": 1, "percentage point": 1, "‰": 0.1, "basis point": 0.01},
    {"dollar": 1, "euro": 1, "cent": 0.01},
    {"celsius": 1, "kelvin": 1, "fahrenheit": 5 / 9},  # differences of temperature
)
# The size of a degree, and what the scale reads when water freezes.
_THERMOMETERS = {"celsius": (1, 0), "kelvin": (1, 273.15), "fahrenheit": (5 / 9, 32)}


def unit_before(text: str) -> str | None:
    """The unit whose sign ends `text`."""
    text = text.rstrip()
    return next((unit for sign, unit in _SIGNS.items() if text.endswith(sign)), None)


def unit_after(text: str) -> str | None:
    """The unit that `text` starts with."""
    match = _UNIT.match(text)
    return _NAMES[match.lastindex - 1] if match and match.lastindex else None


def units_in(text: str) -> set[str]:
    """The units that a text names without a number, as the header of a table does."""
    # Of the many places in a page, only where a bracket, a comma or a "unit:" leads up to it.
    places = re.finditer(r"[(\[,:/|_] ?|\bin |[万亿]", text)
    found = (unit_after(text[place.end() : place.end() + 24]) for place in places)
    return {unit for unit in found if unit}


def same_unit(one: str | None, other: str | None) -> bool:
    """Whether two numbers may be in one unit. A number without a unit may be in any."""
    return not one or not other or one == other or {one, other} in ({"¥", "yen"}, {"¥", "yuan"})


def conversions(value: float, unit: str) -> list[tuple[float, str]]:
    """The same amount in each other unit that can measure it."""
    found = []
    for sizes in _SIZES:
        if unit in sizes:
            found += [(value * sizes[unit] / size, other) for other, size in sizes.items() if other != unit]
    if unit in _THERMOMETERS:
        degree, freezing = _THERMOMETERS[unit]
        celsius = (value - freezing) * degree
        found += [(celsius / degree + freezing, other) for other, (degree, freezing) in _THERMOMETERS.items()]
    return found


def convertible_units() -> set[str]:
    return {unit for sizes in _SIZES for unit in sizes}
