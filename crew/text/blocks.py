"""The blocks of a stored page: one a line, each with a mark that tells its kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from crew.text.dates import take_dates

Kind = Literal["text", "heading", "item", "code", "caption", "row"]

_LINE = re.compile(r"[^\r\n]+")
_FENCE = re.compile(r"\s*```[^`]*")
_MARK = re.compile(
    r"\s*(?:>\s+)*(?:(?P<heading>#{1,6}\s)|(?P<caption>\[Caption\]\s)|(?P<item>(?:[-*•]\s+)+|\d{1,3}\.\s))?"
)
_CELLS = re.compile(r"\S \| ")
# A row of a table with headers is stored as "Gate: North; MW: 4."
_LABELLED_CELLS = re.compile(r"(?:(?!\. )[^。;；]){1,300}(?:; |；)[^:：;；。]{1,120}(?:: |：)")
_WRAPPED_LINE = 50  # a shorter line without a full stop is a heading or a list item


@dataclass(frozen=True)
class Block:
    """Where a block is in its text, without its mark."""

    kind: Kind
    start: int
    end: int


def blocks(text: str) -> list[Block]:
    """A block for each line, except that a sentence which was wrapped at a fixed width stays in one."""
    found: list[Block] = []
    for line in _lines(text):
        if found and _is_wrapped(text, found[-1], line):
            found[-1] = replace(found[-1], end=line.end)
        else:
            found.append(line)
    return found


def _lines(text: str) -> Iterator[Block]:
    is_code = False
    for line in _LINE.finditer(text):
        if _FENCE.fullmatch(line[0]):
            is_code = not is_code
        elif is_code:
            yield Block("code", *line.span())
        else:
            kind, mark_length = _kind_and_mark(line[0])
            yield Block(kind, line.start() + mark_length, line.end())


def _kind_and_mark(line: str) -> tuple[Kind, int]:
    mark = _MARK.match(line)
    assert mark  # every part of the pattern is optional
    if mark["heading"]:
        return "heading", mark.end()
    if mark["caption"]:
        return "caption", mark.end()
    if mark["item"]:
        dates, _ = take_dates(line[:40])
        opens_with_date = any(line.startswith(date.text) for date in dates)  # 20. Juni 2025
        return ("text", 0) if opens_with_date else ("item", mark.end())
    is_row = _CELLS.search(line) or _LABELLED_CELLS.match(line)
    return ("row" if is_row else "text"), mark.end()


def _is_wrapped(text: str, above: Block, below: Block) -> bool:
    if above.kind != "text" or below.kind != "text":
        return False
    if text[above.end : below.start].strip(" \t") not in ("\n", "\r\n"):
        return False
    ending = text[max(above.start, above.end - 2 * _WRAPPED_LINE) : above.end].strip()
    is_open = len(ending) >= _WRAPPED_LINE and (ending[-1].isalnum() or ending[-1] == ",")
    return is_open and text[below.start : below.start + 1].islower()
