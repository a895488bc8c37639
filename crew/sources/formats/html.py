"""HTML pages: trafilatura finds the main text."""

import re
from copy import deepcopy
from dataclasses import replace

from lxml import etree
from lxml.html import HtmlElement

from crew.sources.formats.content import Content
from crew.sources.formats.decoding import decode
from crew.sources.formats.markup import drop_unseen, flatten, parse
from crew.sources.formats.metadata import declared

_CHARSET = re.compile(rb"""<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_FURNITURE = "//nav | //footer | //aside[not(contains(@class, 'footnote'))] | body//*[@role='navigation']"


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
    """The page's own lines, from the first to the last that trafilatura takes for main text."""
    import trafilatura

    found = trafilatura.bare_extraction(deepcopy(tree), include_comments=False, include_tables=True)
    body = getattr(found, "body", None)
    if body is None:
        return _whole_text(tree)
    names = {
        "head": "h2",
        "item": "li",
        "list": "ul",
        "row": "tr",
        "cell": "td",
        "lb": "br",
        "quote": "blockquote",
    }
    for element in body.iter():
        element.tag = names.get(element.tag, element.tag)
    return flatten(body)
