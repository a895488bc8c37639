"""A file of claims, as people save and type them."""

import re
from pathlib import Path

from crew.errors import ConfigError
from crew.runs.inputs import checked_claim
from crew.runs.lists import HEADING, place_of, read_bytes, text_of, unmarked
from crew.runs.tables import Columns, ListReader, Say
from crew.sources.formats.cells import OLD_OFFICE, ZIP
from crew.sources.formats.plain import one_line

_MEGABYTES = 1
_ADVICE = "Give text with one claim a line, CSV, TSV or XLSX."
_OTHER_FORMATS = (".json", ".jsonl", ".yaml", ".yml", ".html", ".htm", ".xml", ".rtf", ".docx", ".pdf")
_SENTENCE = re.compile(r"(?!\d+\t).*[.!。！][\"”」]?")  # a number before a tab is a column
_CLAIMS = Columns(
    item="claim",
    headings={
        "claim": "(factual)?(claim|statement|assertion)s?(text|to(be)?(fact)?(check(ed)?|verify|verified))?"
        "|(待(核查|核实|核實|查核|验证|驗證)的?)?(声明|聲明|论断|論斷|陈述|陳述|说法|說法|主张|主張|断言|斷言)([内內]容)?",
        "text": "text|content|sentences?|facts?"
        "|(待(核查|核实|核實|查核))?([内內]容|文本|句子|事实|事實|观点|觀點)",
    },
    examples="`claim`, `statement` or `声明`",
)


def read_claims(name: str, say: Say) -> list[str]:
    """`name` is a path, or - for standard input. `say` hears of whatever is passed over."""
    place, suffix = place_of(name), Path(name).suffix.lower()
    if suffix in _OTHER_FORMATS:
        raise ConfigError(f"{place} is not plain text or a table. {_ADVICE}")
    data = read_bytes(name, _MEGABYTES, _ADVICE)
    reader = ListReader(_CLAIMS, place, say)
    if data.startswith((ZIP, OLD_OFFICE)):
        rows = reader.read_workbook(data)
    else:
        text = text_of(data, place, _ADVICE)
        is_list = suffix not in (".csv", ".tsv") and _opens_with_a_sentence(text)
        rows = reader.read_lines(text) if is_list else reader.read_text(text, suffix)
    if not rows:
        raise ConfigError(f"{place} holds no claims. Write one claim a line.")
    return [checked_claim(unmarked(one_line(row.text)), f"{place}, {row.where},") for row in rows]


def _opens_with_a_sentence(text: str) -> bool:
    """Then it has no header, though a claim may begin like one, as in `Facts, such as these, are rare.`"""
    lines = (line.strip() for line in text.split("\n") if any(map(str.isalnum, line)))
    return bool(_SENTENCE.fullmatch(next((line for line in lines if not HEADING.match(line)), "")))
