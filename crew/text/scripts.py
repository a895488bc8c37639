"""Simplified and traditional Chinese characters."""

import re
from functools import cache
from typing import Any


def simplified(text: str) -> str:
    """The text in simplified characters, for matching. A quote is never converted."""
    return text if text.isascii() else _convert("t2s", text)


def traditional(text: str) -> str:
    """Simplified Chinese in the characters and terms of Taiwan."""
    return text if text.isascii() else _convert("s2twp", text)


def is_traditional(text: str) -> bool:
    """Whether a Chinese text has more characters that are only traditional than only simplified."""
    # The two character sets decide, as OpenCC also converts characters that both scripts use: 台, 里.
    han = "".join(re.findall("[\u4e00-\u9fff]", text))
    in_traditional_set, in_simplified_set = (len(han.encode(name, "ignore")) for name in ("big5", "gb2312"))
    # A rare character, as in 朱镕基 or 陶喆, may be in either set alone and says nothing.
    return in_traditional_set > in_simplified_set and simplified(han) != han


def _convert(conversion: str, text: str) -> str:
    # OpenCC takes UTF-8, in which half of a surrogate pair cannot be written.
    return str(_converter(conversion).convert(text.encode(errors="replace").decode()))


@cache
def _converter(conversion: str) -> Any:
    from opencc import OpenCC

    return OpenCC(conversion)
