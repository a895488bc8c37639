"""A file that lists claims or topics, as people save and type it."""

import re
import sys
from pathlib import Path

from crew.errors import ConfigError
from crew.sources.errors import UnreadableError
from crew.sources.formats.decoding import decode

HEADING = re.compile(r"#+(?:\s|$)")
# A marker needs its space or bracket, so that "3.5 million…" and "-40 °C…" keep their numbers.
_MARKER = re.compile(
    r"""(?: (?:[-*+–—] | \d{1,3}[.)] | \(\d{1,3}\) | \[\d{1,3}\]) (?:\s+|$)
          | [•·◦▪●‣\uf0b7]\s*
          | \d{1,3}[.)．](?=[^\W\d])
          | (?:\d{1,3}|[一二三四五六七八九十]{1,3}) (?:、(?![\d一二三四五六七八九十]+[、月日年号]) | ）) \s*
          | [(（](?:\d{1,3}|[一二三四五六七八九十]{1,3})[)）]\s* | [①-⑳]\s*
        ) (?:\[[ xX]\]\s+)?""",
    re.VERBOSE,
)
# A charset, the standard that it extends, and there the lead bytes of punctuation and everyday characters.
_CHINESE = (
    ("gb18030", "gb2312", {*range(0xA1, 0xA4), *range(0xB0, 0xD8)}),
    ("cp950", "cp950", {*range(0xA1, 0xC7)}),
)


def place_of(name: str) -> str:
    return "Standard input" if name == "-" else name


def read_bytes(name: str, megabytes: int, advice: str) -> bytes:
    """`name` is a path, or - for standard input. `advice` ends a refusal."""
    most = megabytes * 1_000_000
    try:
        if name == "-":
            data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        else:
            with Path(name).expanduser().open("rb") as file:
                data = file.read(most + 1)
    except OSError as error:
        raise ConfigError(f"Cannot read {name}: {error.strerror}. {advice}") from None
    if len(data) > most:
        raise ConfigError(f"{place_of(name)} is larger than {megabytes} MB. {advice}")
    return data


def text_of(data: bytes, place: str, advice: str) -> str:
    """Decoded, with every kind of line break as a newline."""
    try:
        text = re.sub(r"\r+\n|[\r\x85\u2028\u2029]", "\n", decode(data, _chinese_charset(data[:20_000])))
    except UnreadableError:
        raise ConfigError(f"{place} is not plain text. {advice}") from None
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise ConfigError(f"{place}, line {line}, has a broken character. Retype it, and save as UTF-8.")
    return text


def unmarked(line: str) -> str:
    """Without its bullet or number."""
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else line


def _chinese_charset(data: bytes) -> str | None:
    """A list of a few nouns has too little grammar to be recognised as a page is."""
    for charset, standard, everyday in _CHINESE:
        text = data.decode(charset, "replace")
        leads = [char.encode(standard, "replace")[0] for char in text if not char.isascii()]
        is_korean = charset == "gb18030" and len(leads) > 20 and max(leads) <= 0xC8
        is_common = sum(lead in everyday for lead in leads) >= 0.8 * len(leads)
        if is_common and not is_korean and re.search("[一-鿿]{2}", text):
            return charset
    return None
