"""A file that lists claims or topics, as people save and type it."""

import re
import sys
from pathlib import Path

from crew.errors import ConfigError
from crew.files import typed_text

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
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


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
    text = re.sub(r"[\x85\u2028\u2029]", "\n", typed_text(data))
    if data.startswith(b"%PDF-") or len(_CONTROL.findall(text[:4000])) > 4:
        raise ConfigError(f"{place} is not plain text. {advice}")
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise ConfigError(f"{place}, line {line}, has a broken character. Retype it, and save as UTF-8.")
    return text


def unmarked(line: str) -> str:
    """Without its bullet or number."""
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else line
