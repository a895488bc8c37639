"""Links that open a page at a quote, by the text fragments that browsers understand."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from crew.report.escape import link_target, one_line
from crew.text.words import length_in_words

_END_WORDS = 8
# A browser matches whole words only, and in Chinese only punctuation is sure to end one.
_PIECE = re.compile(r".+?(?:[ ，。；：、！？]+|$)")


def link_to_text(url: str, text: str) -> str | None:
    """None where the address may not be linked."""
    target = link_target(url)
    lines = list(filter(None, map(one_line, text.splitlines())))
    if target is None or not lines:
        return target
    page = target.partition(":~:")[0]
    terms = [quote(term, safe="").replace("-", "%2D") for term in _terms(lines)]
    return f"{page}{'' if '#' in page else '#'}:~:text={','.join(terms)}"


def _terms(lines: list[str]) -> list[str]:
    """A short quote whole; else its two ends, since a term cannot span paragraphs or a footnote's mark."""
    first, last = _PIECE.findall(lines[0]), _PIECE.findall(lines[-1])
    head, tail = _enough(first), _enough(reversed(last))
    if len(lines) == 1 and head + tail >= len(first):
        return lines
    return ["".join(first[:head]).strip(), "".join(last[-tail:]).strip()]


def _enough(pieces: Iterable[str]) -> int:
    """How many of the pieces it takes to be unlikely to occur twice in a page."""
    count, length = 0, 0.0
    for piece in pieces:
        count, length = count + 1, length + length_in_words(piece)
        if length >= _END_WORDS:
            break
    return count
