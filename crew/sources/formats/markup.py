"""An HTML tree as lines of text, with the marks of its structure."""

import re
import textwrap
from typing import Any

from lxml import etree, html
from lxml.html import HtmlElement

from crew.sources.errors import UnreadableError
from crew.sources.formats.inline import rewrite_inline
from crew.sources.formats.plain import SENTENCE_BREAK, join_lines, one_line, plain_text, printable
from crew.sources.formats.structure import CAPTION, FENCE, heads_references, without_references

# Characters that no text uses stand for breaks while the tree is flattened, since in HTML a newline is only
# a blank. The first three are printable, because they must pass through trafilatura.
_BREAK, _CODE_LINE, _CODE_INDENT, _CELL, _LINK, _LINK_END = "␞␟␝\ue001\ue002\ue003"
_MARKERS = re.compile("[␞␟␝\ue001-\ue003]")
_LINK_MARKERS = re.compile(f"[{_LINK}{_LINK_END}]")
_LINK_TEXT = re.compile(f"{_LINK}[^{_LINK_END}]*")
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (
    *("p", "div", "section", "article", "main", "header", "footer", "aside", "address", "center", "hr"),
    *(*HEADINGS, "ul", "ol", "li", "dl", "dt", "dd", "blockquote", "pre"),
    *("table", "caption", "tr", "figure", "figcaption", "details", "summary"),
)
_CAPTIONS = ".//figcaption | .//*[self::p or self::div][contains(translate(@class, 'C', 'c'), 'caption')]"
_BIBLIOGRAPHIES = (
    ".//*[@role='doc-bibliography' or @role='doc-biblioentry' or contains(@class, 'csl-entry')"
    " or contains(@class, 'ltx_bibitem') or @class='ref-list'] | .//li[.//cite[contains(@class, 'citation')]]"
)
_LINE_NUMBERS = ".//*[@class='linenos' or @class='lineno' or @class='gutter' or @class='pre-numbering']"
_CONTROL_REFERENCE = re.compile(
    r"&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])(?!\d)|x0*(?:[0-8bcef]|1[\da-f])(?![\da-f]));?", re.I
)
# The parser ends an <s> where a paragraph starts, but not a <del>.
_STRIKE = re.compile(r"(</?)(?:s|strike)(?=[\s>])", re.IGNORECASE)
_PREFIXED_MATH = re.compile(r"(</?)m(?:ml)?:(?=m\w+|semantics|annotation)")  # as in journals and e-books
_LONGEST_ROW = 1500  # characters; a longer row lays out a page, and its paragraphs stay apart
_LONGEST_HEADING = 200  # characters; a longer one is a paragraph in large type
_LONGEST_CAPTION = 1500


def parse(markup: str) -> HtmlElement:
    # lxml reads control characters, but refuses to write them back.
    markup = _CONTROL_REFERENCE.sub(" ", _MARKERS.sub("", printable(markup)))
    markup = re.sub("[\x0b\x0c\x1c-\x1f]", " ", markup)
    markup = _PREFIXED_MATH.sub(r"\1", _STRIKE.sub(r"\1del", markup))
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        return html.document_fromstring(markup.encode(), parser=parser)
    except etree.LxmlError as error:
        raise UnreadableError("no text") from error


def set_text(found: Any, text: str) -> None:
    """Replace a text that XPath has found."""
    setattr(found.getparent(), "tail" if found.is_tail else "text", text)


def flatten(tree: HtmlElement) -> str:
    """The text of a tree as it is stored. The tree is changed."""
    mark_structure(tree)
    return stored_text(blocks_of(tree))


def mark_structure(tree: HtmlElement) -> None:
    """Write the marks of headings, items, captions and code into the text, where they outlast the tags."""
    rewrite_inline(tree)
    for element in tree.xpath(f"{_BIBLIOGRAPHIES} | {_LINE_NUMBERS}[..//pre or ancestor::pre]"):
        element.drop_tree()
    for heading in list(tree.iter(*HEADINGS)):
        if heads_references(one_line(_text(heading))):
            _drop_linked_titles(heading)
    for listing in tree.xpath(".//pre[not(ancestor::pre)]"):
        _mark_listing(listing)
    _join_rows(tree)
    for heading in tree.iter(*HEADINGS):
        if len(one_line(_text(heading))) <= _LONGEST_HEADING:
            _mark_line(heading, "#" * int(heading.tag[1]) + " ")
    for caption in reversed(tree.xpath(_CAPTIONS)):
        if len(_text(caption)) <= _LONGEST_CAPTION and _BREAK not in _text(caption):
            _mark_line(caption, CAPTION)
    for items in reversed(list(tree.iter("ul", "ol"))):
        start = items.get("start", "")
        first = int(start) if re.fullmatch("[0-9]{1,6}", start) else 1
        for number, item in enumerate(items.iterchildren("li"), first):
            _mark(item, f"{number}. " if items.tag == "ol" else "- ")


def blocks_of(tree: HtmlElement, *, menus: bool = True) -> list[str]:
    """A line for each block, a whole listing included. The tree is changed.

    Without `menus`, lines of mostly links are left out.
    """
    _join_rows(tree)
    for cell in tree.iter("td", "th"):
        _surround(cell, "", _CELL)
    for block in tree.iter(*_BLOCKS, "br"):
        _surround(block, _BREAK, _BREAK)
    if not menus:
        for link in tree.xpath(".//a[@href]"):
            _surround(link, _LINK, _LINK_END)
    # The mark of a linked heading or item stands inside the link.
    text = re.sub(f"({_LINK}\\s*){_BREAK}", f"{_BREAK}\\1", _text(tree))
    lines = map(_with_cells, text.split(_BREAK))
    return join_lines(_LINK_MARKERS.sub("", line) for line in lines if not _is_menu(line)).splitlines()


def stored_text(blocks: list[str]) -> str:
    return "\n".join(without_references(blocks)).replace(_CODE_LINE, "\n").replace(_CODE_INDENT, " ")


def _drop_linked_titles(heading: HtmlElement) -> None:
    """In a list of sources, an item that is mostly a link to another page is that page's title."""
    for item in heading.xpath("following-sibling::*[1][self::ul or self::ol]/li"):
        linked = sum(len(_text(link)) for link in item.xpath(".//a[starts-with(@href, 'http')]"))
        if 2 * linked > len(one_line(_text(item))):
            item.drop_tree()


def _mark_listing(listing: HtmlElement) -> None:
    for line in listing.iter("br", "div", "li", "p"):
        line.tail = "\n" + (line.tail or "")
    text = _text(listing)
    is_code = listing.find(".//code") is not None or not _is_prose(text)
    listing[:] = []
    if not is_code:  # mail archives and standards publish their text this way
        listing.text = plain_text(text).replace("\n", _BREAK)
    elif text.strip():
        lines = [FENCE]
        for line in textwrap.dedent(text.expandtabs(4)).splitlines():
            if code := line.strip():
                indent = _CODE_INDENT * (len(line) - len(line.lstrip()))
                lines.append(indent + (code.replace("`", "~") if code.startswith(FENCE) else code))
        listing.text = _BREAK + _CODE_LINE.join([*lines, FENCE]) + _BREAK


def _is_prose(text: str) -> bool:
    sentences = len(SENTENCE_BREAK.findall(one_line(text) + " "))
    return sentences > len(re.findall(r"[{}=<>$_#]|\w\(", text))


def _join_rows(tree: HtmlElement) -> None:
    for row in tree.iter("tr"):
        if row.find(".//tr") is None and len(text := _text(row)) < _LONGEST_ROW and _BREAK not in text:
            _join_blocks(row)


def _join_blocks(element: HtmlElement) -> None:
    for inner in element.iterdescendants(*_BLOCKS, "br"):
        _surround(inner, " ", " ")
        inner.tag = "span"


def _mark_line(element: HtmlElement, mark: str) -> None:
    _join_blocks(element)
    _mark(element, mark)


def _mark(element: HtmlElement, mark: str) -> None:
    """Put the mark before the element's first words, unless something inside it has marked them."""
    for event, inner in etree.iterwalk(element, events=("start", "end")):
        place = "text" if event == "start" else "tail"
        text = (getattr(inner, place) or "").lstrip()
        if text and (event == "start" or inner is not element):
            if not text.startswith(_BREAK):
                setattr(inner, place, _BREAK + mark + text)
            return


def _surround(element: HtmlElement, before: str, after: str) -> None:
    element.text = before + (element.text or "")
    element.tail = after + (element.tail or "")


def _text(element: HtmlElement) -> str:
    return str(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def _with_cells(line: str) -> str:
    return " | ".join(map(one_line, line.split(_CELL))).rstrip(" |") if _CELL in line else line


def _is_menu(line: str) -> bool:
    if _LINK not in line or line.rstrip().endswith((".", "。")):
        return False
    unlinked_letters = sum(map(str.isalpha, _LINK_TEXT.sub("", line)))
    return 2 * unlinked_letters < sum(map(str.isalpha, line))
