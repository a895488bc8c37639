"""Printed lines back into paragraphs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from crew.sources.formats.plain import ITEM, SENTENCE_END, columns, one_line
from crew.text.words import HAN

_PAGE_NUMBER = re.compile(r"\W*(?:page |第 ?)?(?:\d{1,3}|[ivx]{1,5})(?: ?(?:of|/) ?\d+| ?页.{0,8})?\W*", re.I)
_LOOK_ALIKES = re.compile("[\ufb00-\ufb06\u2e80-\u2fd5]")  # ligatures, and radicals in place of characters
_SPACED_CHINESE = re.compile(f"(?<=[{HAN}]) (?=[{HAN}](?: |$))")
_BROKEN_WORD = re.compile(r"\b(\w+)-\n(\w+)")
_ENDS_IN_FIGURE = re.compile(r"\d[%)]?$")
_EDGE = 2  # lines at the top and at the foot of a page that may be a running header
_NARROWEST_COLUMN = 25


@dataclass(frozen=True)
class Line:
    text: str
    left: float
    right: float
    bottom: float
    size: float


def paragraphs(pages: Sequence[Sequence[Line]]) -> list[str]:
    lines = list(_without_running_lines(pages))
    if not lines:
        return []
    drops = [drop for line, below in pairwise(lines) if (drop := line.bottom - below.bottom) > 1]
    leading = median_low(drops or [0])
    blocks = [[lines[0].text]]
    for number, (line, below) in enumerate(pairwise(lines)):
        if _is_power(line, below):
            blocks[-1][-1] += f"^{below.text}"
        elif _runs_on(line, below, lines[max(0, number - 4) : number + 5], leading):
            blocks[-1].append(below.text)
        else:
            blocks.append([below.text])
    texts = [_LOOK_ALIKES.sub(lambda m: unicodedata.normalize("NFKC", m[0]), "\n".join(b)) for b in blocks]
    vocabulary = set(re.findall(r"[\w-]+", _BROKEN_WORD.sub("", " ".join(texts).lower())))
    mended = (_BROKEN_WORD.sub(lambda m: _mended(m[1], m[2], vocabulary), text) for text in texts)
    return [text for paragraph in mended if (text := _SPACED_CHINESE.sub("", one_line(paragraph)))]


def _without_running_lines(pages: Sequence[Sequence[Line]]) -> Iterator[Line]:
    """Page numbers go. A header stays where it first stands, since it may name the publisher."""
    edges = [_edges(page) for page in pages]
    repeats = Counter(
        key for number, edge in enumerate(edges) for key in {k for e in edge for k in _keys(e, number)}
    )
    needed = 2 if len(pages) < 5 else 3
    for number, (page, edge) in enumerate(zip(pages, edges, strict=True)):
        outermost = (edge[0], edge[-1]) if edge else ()
        running = [line for line in edge if any(repeats[key] >= needed for key in _keys(line, number))]
        if number == 0:
            yield from (line for line in running if not _PAGE_NUMBER.fullmatch(line.text))
        for line in page:
            if line not in running and not (line in outermost and _PAGE_NUMBER.fullmatch(line.text)):
                yield line


def _edges(page: Sequence[Line]) -> list[Line]:
    ordered = sorted(page, key=lambda line: -line.bottom)
    return ordered if len(ordered) <= 2 * _EDGE else [*ordered[:_EDGE], *ordered[-_EDGE:]]


def _keys(line: Line, page: int) -> list[tuple[str, int]]:
    """A running line is the same on each page, or has one number that keeps step with the pages."""
    forms = [line.text]
    if not SENTENCE_END.search(line.text):
        numbers = re.finditer(r"\d{1,5}", line.text[:200])
        forms += [f"{line.text[: n.start()]}<{int(n[0]) - page}>{line.text[n.end() :]}" for n in numbers]
    return [(form, round(line.bottom / 10)) for form in forms]


def _is_power(line: Line, following: Line) -> bool:
    is_raised = 0 < following.bottom - line.bottom < line.size and following.size < 0.9 * line.size
    return is_raised and line.text[-1].isdigit() and following.text.lstrip("-−")[:1].isdigit()


def _runs_on(line: Line, below: Line, near: Sequence[Line], leading: float) -> bool:
    drop, ended = line.bottom - below.bottom, bool(SENTENCE_END.search(line.text))
    if abs(drop) < 0.7 * max(line.size, below.size) and below.left >= line.right - 1:
        return True  # the same line, after a raised or lowered letter
    if ITEM.match(below.text) or abs(line.size - below.size) > 0.2 * line.size:
        return False
    if drop > max(1.35 * leading, 1.5 * line.size):
        return False
    if _ENDS_IN_FIGURE.search(line.text) and _ENDS_IN_FIGURE.search(below.text):
        return False  # rows of a table
    if columns(line.text) < _NARROWEST_COLUMN and not line.text.endswith("-"):
        return False
    if not ended and below.text[0].islower():
        return True
    margin = max((other.right for other in near if abs(other.left - line.left) < 4 * line.size), default=0)
    word = below.text.split()[0]
    room = (len(word) + 3 if word.isascii() else 4) * (below.right - below.left) / columns(below.text)
    is_indented = below.left > line.left + line.size / 2
    return line.right + room >= margin and not (ended and (is_indented or drop < 0))


def _mended(head: str, tail: str, vocabulary: set[str]) -> str:
    """Whether a hyphen at a line's end belongs to the word is learnt from the rest of the text."""
    whole, compound = head + tail, f"{head}-{tail}"
    if whole.lower() in vocabulary and whole.isalpha():
        return whole
    are_words = min(len(head), len(tail)) > 2 and {head.lower(), tail.lower()} <= vocabulary
    is_compound = compound.lower() in vocabulary or are_words or not (whole.isalpha() and tail.islower())
    return compound if is_compound else whole
