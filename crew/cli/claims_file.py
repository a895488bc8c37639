"""A file of claims, as people save and type them."""

import re
import sys
from pathlib import Path

from crew.errors import ConfigError
from crew.runs.given import checked_claim
from crew.sources.errors import UnreadableError
from crew.sources.formats.decoding import decode
from crew.sources.formats.plain import one_line

_BYTES = 1_000_000
_FORMAT = "Give a plain text file with one claim a line."
_NOT_LINES = (".json", ".jsonl", ".yaml", ".yml", ".html", ".htm", ".xml", ".rtf", ".docx", ".xlsx", ".pdf")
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
_HEADING = re.compile(r"#+(?:\s|$)")
_SPREADSHEET_CELL = re.compile(r'"((?:[^"]|"")+)"')


def read_claims(name: str) -> list[str]:
    """`name` is a path, or - for standard input. Blank lines, rules and `# ` headings are passed over."""
    place = "Standard input" if name == "-" else name
    claims = []
    for number, line in enumerate(re.split(r"\r\n|[\n\r\x85\u2028\u2029]", _text(name, place)), 1):
        claim = _bare(one_line(line))
        if any(character.isalnum() for character in claim) and not _HEADING.match(claim):
            claims.append(checked_claim(claim, f"{place}, line {number},"))
    if not claims:
        raise ConfigError(f"{place} holds no claims. Write one claim a line.")
    return claims


def _bare(line: str) -> str:
    if cell := _SPREADSHEET_CELL.fullmatch(line):
        line = cell[1].replace('""', '"')
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else line


def _text(name: str, place: str) -> str:
    if Path(name).suffix.lower() in _NOT_LINES:
        raise ConfigError(f"{place} is not plain text. {_FORMAT}")
    try:
        data = _bytes(name)
        if len(data) > _BYTES:
            raise ConfigError(f"{place} is larger than {_BYTES // 1_000_000} MB. {_FORMAT}")
        text = decode(data)
    except OSError as error:
        raise ConfigError(f"Cannot read {name}: {error.strerror}. {_FORMAT}") from None
    except UnreadableError:
        raise ConfigError(f"{place} is not plain text. {_FORMAT}") from None
    if "\ufffd" in text:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise ConfigError(f"{place}, line {line}, has a broken character. Retype it, and save as UTF-8.")
    return text


def _bytes(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(_BYTES + 1) if sys.stdin else b""
    with Path(name).expanduser().open("rb") as file:
        return file.read(_BYTES + 1)
