"""Clean lines of text, from which sentences can be split and quoted."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from crew.sources.formats.structure import FENCE, is_heading, without_references
from crew.text.words import HAN

_WIDE = f"[{HAN}\u3001-\u303f\uff01-\uff60]"
_WRAP_IN_CHINESE = re.compile(f"(?<={_WIDE})[ \t]*\r?\n\\s*(?={_WIDE})")
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff"
    "\u200e\u200f\u202a-\u202e\u2061-\u2064\u2066-\u2069\U000e0000-\U000e01ef]"  # these can spell unseen text
)
_OVERSTRUCK = re.compile(".\u0336")
STRUCK = re.compile(r"(?<!~)~~(?=[^\s~])[^~\n]+(?<=\S)~~(?!~)")
_BULLET = re.compile(r"^[*+•●▪] ")
_LISTING = re.compile(r"^ *```.*\n((?:(?! *```).*\n)*+) *``` *$", re.MULTILINE)
_UNDERLINED = re.compile(r"(?:\A|(?<=\n\n))(\w.{0,100}(?<![.。]))\n(?:(={3,})|-{3,}|~{3,}) *$", re.MULTILINE)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
ITEM = re.compile(r"\s*(?:[-*+•]\s|\d{1,2}[.)]\s|\[\d{1,3}\]|\d{1,2}、|[一二三四五六七八九十]+、|#+\s|\|)")
_RULE = re.compile(r"\s*([-=~*_^#])\1{2,}\s*")
SENTENCE_END = re.compile(r"[.!?:。！？：][\"'”’)）」]*$")
SENTENCE_BREAK = re.compile(r"\n|(?<=[.!?]) |(?<=[。！？])")
_WRAP_COLUMNS = range(30, 141)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _COLOUR_CODE.sub("", _OVERSTRUCK.sub("", text) if "\u0336" in text else text))


def one_line(text: str) -> str:
    """Without line breaks, runs of blanks or unprintable characters. Chinese is joined without a space."""
    if text.isascii():
        return " ".join(printable(text).split())
    return unicodedata.normalize("NFC", " ".join(_WRAP_IN_CHINESE.sub("", printable(text)).split()))


def join_lines(paragraphs: Iterable[str]) -> str:
    return "\n".join(line for paragraph in paragraphs if (line := one_line(paragraph)))


def plain_text(text: str) -> str:
    """One block a line, whether the text was wrapped at a margin or not.

    Search services deliver Markdown as plain text, so its listings, bullets and struck-out words are known.
    """
    parts = _LISTING.split("\n".join(printable(text).splitlines()))
    blocks = _prose_lines(parts[0])
    for code, prose in zip(parts[1::2], parts[2::2], strict=True):
        blocks.append("\n".join([FENCE, *filter(str.strip, code.splitlines()), FENCE]))
        blocks += _prose_lines(prose)
    return "\n".join(without_references(blocks))


def _prose_lines(text: str) -> list[str]:
    text = _UNDERLINED.sub(lambda match: f"{'#' if match[2] else '##'} {match[1]}\n", STRUCK.sub("", text))
    blocks: list[list[str]] = [[]]
    for line in text.splitlines():
        if not line.strip() or _RULE.fullmatch(line):
            blocks.append([])
        elif is_heading(line):
            blocks += [[line], []]
        else:
            blocks[-1].append(line.rstrip())
    paragraphs = join_lines(paragraph for block in blocks if block for paragraph in _paragraphs(block))
    return [_BULLET.sub("- ", line) for line in paragraphs.splitlines()]


def _paragraphs(lines: list[str]) -> list[str]:
    margin = max(map(columns, lines))
    breaks = list(pairwise(lines))
    # A full line that ends a sentence may also end its paragraph, so it proves nothing by itself.
    wrapped = margin in _WRAP_COLUMNS and any(
        _is_full(line, following, margin) and not SENTENCE_END.search(line) for line, following in breaks
    )
    paragraphs = [[lines[0]]]
    for line, following in breaks:
        runs_on = following.lstrip()[0].islower() and not SENTENCE_END.search(line)
        starts_afresh = ITEM.match(following) or following.startswith("\u3000") or "\t" in following.strip()
        if not starts_afresh and (runs_on or (wrapped and _is_full(line, following, margin))):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return ["\n".join(paragraph) for paragraph in paragraphs]


def _is_full(line: str, following: str, margin: int) -> bool:
    """Whether the next word would have come too close to the margin."""
    word = following.split()[0]
    return columns(line) + 1 + (len(word) if word.isascii() else 2) > 0.85 * margin


def columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(re.findall(_WIDE, line))
