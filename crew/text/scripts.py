"""Simplified and traditional Chinese characters."""

from functools import cache
from typing import Any


def simplified(text: str) -> str:
    """The text in simplified characters, for matching. A quote is never converted."""
    return text if text.isascii() else _convert("t2s", text)


def _convert(conversion: str, text: str) -> str:
    # OpenCC takes UTF-8, in which half of a surrogate pair cannot be written.
    return str(_converter(conversion).convert(text.encode(errors="replace").decode()))


@cache
def _converter(conversion: str) -> Any:
    from opencc import OpenCC

    return OpenCC(conversion)
