"""report.md as a deck for Marp: the same Markdown, cut into slides that hold it."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence

_FRONT_MATTER = """---
marp: true
paginate: true
style: |
  section { font-size: 24px; padding: 50px 70px; place-content: start; justify-content: start; }
  section.title { place-content: center; justify-content: center; }
  section h1 { font-size: 1.9em; }
  section h2 { font-size: 36px; margin: 0 0 16px; }
  section table { display: table; width: 100%; table-layout: fixed; font-size: 0.75em; }
  section td, section th { padding: 0.3em 0.6em; vertical-align: top; }
  section blockquote { margin: 0; }
  section p, section li, section td, section th { overflow-wrap: anywhere; }
  section li p, section li ul { margin: 0; }
---"""
# In pixels, as the style above makes them on Marp's 1280 by 720.
_WIDTH, _HEIGHT = 1140, 610
_HEADING, _TEXT, _SMALL_TEXT = 36, 24, 17
_TITLE_SCALE, _TABLE_SCALE = 1.9, 0.75
# In ems. Letters are taken to be wider than most fonts make them, which also pays for ragged line ends.
_LINE, _LETTER, _CAPITAL = 1.5, 0.58, 0.75
_LINK = re.compile(r"(?<!\\)\]\([^)]*\)")
_FILE_LINK = re.compile(r"(?<!\\)\[((?:\\.|[^\[\]\\\n])*)\]\((file:[^)]*)\)")  # Marp would show its markup


def deck(title: Sequence[str], sections: Sequence[Sequence[str]], appendix: Sequence[Sequence[str]]) -> str:
    """All parts are escaped Markdown. A section is its heading and its parts; the appendix is set smaller."""
    opening = [line for part in title for line in (part, "")]
    slides = ["<!-- _class: title -->\n" + _slide("", opening, _TEXT)]
    for size, group in ((_TEXT, sections), (_SMALL_TEXT, appendix)):
        for heading, *parts in filter(None, group):
            parts = [_FILE_LINK.sub(r"\1 `\2`", part) for part in parts]
            slides += [_slide(heading, lines, size) for lines in _pages(parts, size, _room(heading))]
    return f"{_FRONT_MATTER}\n\n" + "\n\n---\n\n".join(slides) + "\n"


def _slide(heading: str, lines: Sequence[str], size: int) -> str:
    """What cannot be cut, such as a table's row, is set small enough to fit."""
    while size > 1 and _height(lines, size) > _room(heading):
        size -= 1
    style = "" if size == _TEXT else f"<style scoped>section {{ font-size: {size}px; }}</style>"
    return "\n\n".join(filter(None, [style, heading, "\n".join(lines).strip()]))


def _pages(parts: Sequence[str], size: int, room: float) -> Iterator[list[str]]:
    page: list[str] = []
    for context, lines in _pieces(parts, size, room):
        if page and any(lines) and _height(page + lines, size) > room:
            yield page
            page = list(context)
        page += lines
    yield page


def _pieces(parts: Sequence[str], size: int, room: float) -> Iterator[tuple[list[str], list[str]]]:
    """Lines that stay together, each with the lines that a new slide must repeat above them."""
    for part in _with_introductions(parts):
        lines = [*part.split("\n"), ""]
        if _height(lines, size) <= room:
            yield [], lines
            continue
        if part.startswith("|"):
            yield [], lines[:3]
            yield from ((lines[:2], [row]) for row in lines[3:-1])
        else:
            yield from _list_pieces(lines[:-1])
        yield [], [""]


def _with_introductions(parts: Sequence[str]) -> list[str]:
    """A line that ends in a colon is one part with what it introduces."""
    joined: list[str] = []
    for part in parts:
        if joined and "\n" not in joined[-1] and joined[-1].endswith((":", "：")) and part.startswith("- "):
            joined[-1] += f"\n\n{part}"
        else:
            joined.append(part)
    return joined


def _list_pieces(lines: Sequence[str]) -> Iterator[tuple[list[str], list[str]]]:
    """An item stays with the first line beneath it, and is repeated above the others."""
    parents: list[str] = []
    held: list[str] = []
    context: list[str] = []
    for line, following in zip(lines, [*lines[1:], "-"], strict=True):
        parents = [parent for parent in parents if _indent(parent) < _indent(line)]
        if not held:
            context = list(parents)
        held.append(line)
        if line.lstrip().startswith("- "):
            parents.append(line)
        if line.strip(" >") and following and _indent(following) <= _indent(line):
            yield context, held
            held = []


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _room(heading: str) -> float:
    return _HEIGHT - (_rows(heading, _WIDTH / _HEADING / 1.1) * _HEADING * 1.25 + 16 if heading else 0)


def _height(lines: Sequence[str], size: int) -> float:
    while lines and not lines[-1]:
        lines = lines[:-1]
    return sum(_line_height(line, size) for line in lines)


def _line_height(line: str, size: float) -> float:
    if not line.strip(" >") or line.startswith("| --- |"):
        return 16 if not line else 0
    if line.startswith("|"):
        cells, size = re.split(r"(?<!\\)\|", line)[1:-1], size * _TABLE_SCALE
        return size * (_LINE * max(_rows(cell, _WIDTH / len(cells) / size - 2) for cell in cells) + 0.7)
    if line.startswith("# "):
        size *= _TITLE_SCALE
    margin = _indent(line) + 2.5 * line.lstrip().startswith(("- ", ">"))
    return size * (_LINE * _rows(line, _WIDTH / size - margin) + 0.25)


def _rows(markdown: str, ems: float) -> int:
    text = _LINK.sub("", markdown.strip())
    width = sum(
        1
        if unicodedata.east_asian_width(char) in ("W", "F", "A")
        else _CAPITAL
        if char.isupper()
        else _LETTER
        for char in text
    )
    return max(1, math.ceil(width / max(ems, 1)))
