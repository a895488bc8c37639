"""HTML pages: trafilatura finds the main text."""

import re
import warnings
from copy import deepcopy
from dataclasses import replace

from lxml.html import HtmlElement

from crew.sources.formats.content import Content
from crew.sources.formats.decoding import decode
from crew.sources.formats.markup import drop_unseen, flatten, parse
from crew.sources.formats.metadata import declared

_CHARSET = re.compile(rb"""<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_FURNITURE = "//nav | //footer | //aside[not(contains(@class, 'footnote'))] | body//*[@role='navigation']"
_HTML_TAGS = {"head": "h2", "item": "li", "row": "tr", "cell": "td", "lb": "br", "quote": "blockquote"}
_SHORT_PAGE = 250  # letters; below it, trafilatura gives up on structure
_SURE_LETTERS = 30
_NEARLY_ALL = 0.8


def read(data: bytes, charset: str | None) -> Content:
    tree, content = _open(data, charset)
    return replace(content, text=_main_text(tree))


def skim(data: bytes, charset: str | None) -> Content:
    """All the text but menus, in a fraction of the time that finding the main text takes."""
    tree, content = _open(data, charset)
    return replace(content, text=_whole_text(tree))


def _open(data: bytes, charset: str | None) -> tuple[HtmlElement, Content]:
    named = _CHARSET.search(data[:4096])
    tree = parse(decode(data, charset, named[1].decode() if named else None))
    content = declared(tree)
    drop_unseen(tree)
    return tree, content


def _whole_text(tree: HtmlElement) -> str:
    for element in tree.xpath(_FURNITURE):
        element.drop_tree()
    return flatten(tree, menus=False)


def _main_text(tree: HtmlElement) -> str:
    """Trafilatura's text or, where that is nearly the whole page, the page's own lines.

    In manuals it loses the odd list item or definition, and it runs a short page's paragraphs together.
    """
    extracted, whole = _extract(deepcopy(tree)), _whole_text(tree)
    letters, available = _letters(extracted), len(_letters(whole))
    if whole and (not letters or max(available, len(letters) / 2) < _SHORT_PAGE):
        return whole
    if len(letters) < _NEARLY_ALL * available:
        return extracted
    stretch = _stretch(whole.splitlines(), letters)
    return stretch if len(_letters(stretch)) >= 0.99 * len(letters) else extracted


def _stretch(lines: list[str], letters: str) -> str:
    """From the first to the last line that occurs in `letters`. Alone, a short line may do so by chance."""
    kept = [_letters(line) in letters for line in lines]
    sure = [n for n, line in enumerate(lines) if kept[n] and len(_letters(line)) >= _SURE_LETTERS]
    if not sure:
        return ""
    first, last = sure[0], sure[-1]
    while first > 0 and kept[first - 1]:
        first -= 1
    while last + 1 < len(lines) and kept[last + 1]:
        last += 1
    return "\n".join(lines[first : last + 1])


def _extract(tree: HtmlElement) -> str:
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")  # for a downloader that we don't use
    import trafilatura

    found = trafilatura.bare_extraction(tree, include_comments=False, include_tables=True)
    body = getattr(found, "body", None)
    if body is None:
        return ""
    for element in body.iter():
        element.tag = _HTML_TAGS.get(element.tag, element.tag)
    return flatten(body)


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text)
