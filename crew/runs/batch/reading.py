"""The rows of a batch file, whatever its kind."""

import re
from pathlib import Path

from crew.errors import ConfigError
from crew.runs.batch.delimited import read_delimited
from crew.runs.batch.records import read_json, read_yaml
from crew.runs.batch.rows import Row, Say, limited
from crew.runs.batch.workbook import read_workbook
from crew.runs.lists import place_of, read_bytes, text_of

_MEGABYTES = 50
_ADVICE = "Give text with a topic a line, CSV, TSV, XLSX, YAML or JSON Lines."
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MARKUP = re.compile(r"\s*(?:\{\\rtf|<\?xml|<!doctype|<html|<table)", re.IGNORECASE)
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')
_YAML = re.compile(r"(?:#.*\n|---\n|\s)*+(?:topics: *\n\s*- |- +(?:topic|prompt): )")


def read_rows(name: str, say: Say) -> list[Row]:
    """`name` is a path, or - for standard input. `say` hears of whatever is passed over or guessed."""
    place = place_of(name)
    data = read_bytes(name, _MEGABYTES, _ADVICE)
    if data.startswith(_OLD_OFFICE):
        raise ConfigError(
            f"{place} is an old Office file (.xls or .doc), or has a password. Save it as plain XLSX or CSV."
        )
    if data.startswith(_ZIP):
        rows = read_workbook(data, place, say)
    else:
        rows = _from_text(text_of(data, place, _ADVICE), Path(name).suffix.lower(), place, say)
    if not rows:
        raise ConfigError(f"{place} holds no topics. Write one topic a line.")
    return limited(rows, place)


def _from_text(text: str, suffix: str, place: str, say: Say) -> list[Row]:
    text = _FENCE.sub("", text).replace("\xa0", " ")  # pasted from a chat or a web page
    if _MARKUP.match(text):
        raise ConfigError(f"{place} is rich text, HTML or XML. {_ADVICE}")
    if suffix in (".yaml", ".yml") or _YAML.match(text):
        return read_yaml(text, place, say)
    if suffix in (".json", ".jsonl", ".ndjson") or _JSON.match(text):
        return read_json(text, place, say)
    return read_delimited(text, place, say, is_table=suffix in (".csv", ".tsv"))
