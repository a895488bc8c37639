"""An HTML tree as lines of text."""

import re

from lxml import etree, html

from crew.sources.errors import UnreadableError
from crew.sources.formats.plain import join_lines, one_line, printable

# Private-use characters mark breaks while the tree is flattened, since a newline in HTML is only a blank.
_BREAK, _CELL, _LINK, _LINK_END = "\ue000", "\ue001", "\ue002", "\ue003"
_MARKERS = re.compile("[\ue000-\ue003]")
_LINK_TEXT = re.compile(f"{_LINK}[^{_LINK_END}]*")
_BLOCKS = (
    *("p", "div", "section", "article", "main", "header", "footer", "aside", "address", "center", "hr"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "blockquote", "pre"),
    *("table", "caption", "tr", "figure", "figcaption", "details", "summary"),
)
_CONTROL_REFERENCE = re.compile(
    r"&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])(?!\d)|x0*(?:[0-8bcef]|1[\da-f])(?![\da-f]));?", re.I
)
_LONGEST_ROW = 1500  # characters; a longer row lays out a page, and its paragraphs stay apart


def parse(markup: str) -> html.HtmlElement:
    # lxml reads control characters, but refuses to write them back.
    markup = _CONTROL_REFERENCE.sub(" ", _MARKERS.sub("", printable(markup)))
    markup = re.sub("[\x0b\x0c\x1c-\x1f]", " ", markup)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        return html.document_fromstring(markup.encode(), parser=parser)
    except etree.LxmlError as error:
        raise UnreadableError("no text") from error


def flatten(tree: html.HtmlElement, *, menus: bool = True) -> str:
    """The text of a tree, which this spoils. Without `menus`, lines of mostly links are left out."""
    _mark_breaks(tree)
    if not menus:
        for link in tree.iter("a"):
            if link.get("href") is not None:
                _surround(link, _LINK, _LINK_END)
    lines = _text(tree).split(_BREAK)
    return join_lines(_MARKERS.sub("", line) for line in map(_with_cells, lines) if not _is_menu(line))


def _mark_breaks(tree: html.HtmlElement) -> None:
    for row in tree.iter("tr"):
        if row.find(".//tr") is None and len(_text(row)) < _LONGEST_ROW:
            for inner in row.iter(*_BLOCKS, "br"):
                if inner is not row:
                    _surround(inner, " ", " ")
                    inner.tag = "span"
    for cell in tree.iter("td", "th"):
        _surround(cell, "", _CELL)
    for listing in tree.iter("pre"):
        text = _text(listing).replace("\n", _BREAK)
        listing[:] = []
        listing.text = text
    for block in tree.iter(*_BLOCKS, "br"):
        _surround(block, _BREAK, _BREAK)
    for power in tree.iter("sup"):
        if (power.text or "").lstrip("-−").isdigit():
            _surround(power, "^", "")  # 10<sup>6</sup> is not 106


def _surround(element: html.HtmlElement, before: str, after: str) -> None:
    element.text = before + (element.text or "")
    element.tail = after + (element.tail or "")


def _text(element: html.HtmlElement) -> str:
    return str(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


def _with_cells(line: str) -> str:
    return " | ".join(map(one_line, line.split(_CELL))).rstrip(" |") if _CELL in line else line


def _is_menu(line: str) -> bool:
    if _LINK not in line:
        return False
    return 2 * sum(map(str.isalpha, _LINK_TEXT.sub("", line))) < sum(map(str.isalpha, line)) and (
        not line.rstrip().endswith((".", "。"))
    )
