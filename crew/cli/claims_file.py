"""A file of claims, as people save and type them."""

import re
from pathlib import Path

from crew.errors import ConfigError
from crew.runs.inputs import checked_claim
from crew.runs.lists import HEADING, place_of, read_bytes, text_of, unmarked
from crew.sources.formats.plain import one_line

_MEGABYTES = 1
_FORMAT = "Give a plain text file with one claim a line."
_NOT_LINES = (".json", ".jsonl", ".yaml", ".yml", ".html", ".htm", ".xml", ".rtf", ".docx", ".xlsx", ".pdf")
_SPREADSHEET_CELL = re.compile(r'"((?:[^"]|"")+)"')


def read_claims(name: str) -> list[str]:
    """`name` is a path, or - for standard input. Blank lines, rules and `# ` headings are passed over."""
    place = place_of(name)
    if Path(name).suffix.lower() in _NOT_LINES:
        raise ConfigError(f"{place} is not plain text. {_FORMAT}")
    text = text_of(read_bytes(name, _MEGABYTES, _FORMAT), place, _FORMAT)
    claims = []
    for number, line in enumerate(text.split("\n"), 1):
        claim = _bare(one_line(line))
        if any(character.isalnum() for character in claim) and not HEADING.match(claim):
            claims.append(checked_claim(claim, f"{place}, line {number},"))
    if not claims:
        raise ConfigError(f"{place} holds no claims. Write one claim a line.")
    return claims


def _bare(line: str) -> str:
    if cell := _SPREADSHEET_CELL.fullmatch(line):
        line = cell[1].replace('""', '"')
    return unmarked(line)
