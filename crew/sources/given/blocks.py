"""A report's headings, paragraphs and rows. Unlike a source's text, they keep links and references."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from lxml.html import HtmlElement
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from crew.sources.addresses import is_web_url
from crew.sources.formats.hidden import drop_unseen
from crew.sources.formats.inline import rewrite_inline
from crew.sources.formats.markup import parse
from crew.sources.formats.plain import one_line, printable

LINK = re.compile("\ue000([^\ue000-\ue002]*)\ue001([^\ue000-\ue002]*)\ue002")
"""A link within a block's text: its words, then its address."""

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n[\w-]+:.*?\n---[ \t]*\n", re.DOTALL)
_ALL_FENCED = re.compile(r"\s*(`{3,})(?:markdown|md|text)? *\n(.*)\n\1\s*", re.DOTALL | re.IGNORECASE)
_TABBED_ROWS = re.compile(r"(?:^(?![\W\d]{1,6}\t)[^\t\n|]+(?:\t[^\t\n|]*)+(?:\n|\Z)){2,}", re.MULTILINE)
_ADDRESS_REST = re.compile(r"://[\w./%?=#~+-]*[^\W_]", re.ASCII)
_AROUND_THE_TEXT = "//nav | //form[not(.//p)] | //button | //body/header | //body/footer[not(.//li)]"
_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "body", "caption", "dd", "details", "div", "dl", "dt",
    "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main", "ol",
    "p", "pre", "section", "summary", "table", "tbody", "td", "th", "tr", "ul",
})  # fmt: skip
_TAG = re.compile(r"</?([A-Za-z][\w-]*)")
# In Markdown, any other tag is something that the text speaks of, such as List<String>.
_MARKUP = _BLOCKS | {
    "a",
    "b",
    "br",
    "code",
    "del",
    "em",
    "i",
    "img",
    "s",
    "span",
    "strong",
    "sub",
    "sup",
    "thead",
    "u",
}
_NOTE_NUMBERS = re.compile(r"\d{1,3}(?:\s*[,–-]\s*\d{1,3})+")
_BREAK = "\ue003"


@dataclass
class RawBlock:
    kind: Literal["heading", "paragraph", "row", "code"]
    cells: list[str]
    """One, except in a row. A paragraph keeps its line breaks, and an item of a list its bullet or number."""
    level: int = 0
    """Of a heading. 1 for the first row of a table."""


def link(words: str, url: str) -> str:
    return f"\ue000{words}\ue001{url}\ue002"


def markdown_blocks(text: str) -> list[RawBlock]:
    """Plain text is read the same way, since pasted reports are a mix of both."""
    text = re.sub(r"\r\n?", "\n", printable(text)).replace("\xa0", " ")
    if (fenced := _ALL_FENCED.fullmatch(text)) and f"\n{fenced[1]}\n" not in f"{fenced[2]}\n":
        text = fenced[2]
    parts = _FRONT_MATTER.sub("", text).split("```")
    parts[::2] = [_TABBED_ROWS.sub(_as_table, prose) for prose in parts[::2]]
    text = "```".join(parts)
    # With its rule for references, Markdown would take [1][2] for one link to the second address.
    markdown = MarkdownIt("commonmark", {"breaks": True}).enable("table").disable(["reference", "code"])
    markdown.inline.ruler.push("address", _keep_address)
    markup = _TAG.sub(
        lambda tag: tag[0] if tag[1].lower() in _MARKUP else f"&lt;{tag[0][1:]}", markdown.render(text)
    )
    return html_blocks(f"<html><body>{markup}</body></html>")


def _as_table(rows: re.Match[str]) -> str:
    """A table that was copied as plain text has tabs between its cells."""
    header, *body = (line.split("\t") for line in rows[0].splitlines())
    if any(len(row) != len(header) for row in body):
        return rows[0]
    return "\n" + "".join(f"|{'|'.join(row)}|\n" for row in [header, ["-"] * len(header), *body]) + "\n"


def _keep_address(state: StateInline, silent: bool) -> bool:
    """The underscores in a bare address are no emphasis."""
    rest = _ADDRESS_REST.match(state.src, state.pos, state.posMax)
    if rest:
        state.pending += "" if silent else rest[0]
        state.pos = rest.end()
    return bool(rest)


def html_blocks(markup: str) -> list[RawBlock]:
    tree = parse(markup)
    _follow_notes(tree)
    drop_unseen(tree)
    for element in tree.xpath(_AROUND_THE_TEXT):
        element.drop_tree()
    for raised in tree.xpath("//sup[not(.//a)]"):
        if _NOTE_NUMBERS.fullmatch(numbers := raised.text_content().strip()):
            _replace(raised, f"[{numbers}]")
    for anchor in tree.xpath("//a[@href]"):
        if is_web_url(url := anchor.get("href").strip()):
            if anchor.getparent().tag == "sup":
                anchor.getparent().tag = "span"
            _replace(anchor, link(one_line(anchor.text_content()), url))
    rewrite_inline(tree)
    for line_break in tree.iter("br"):
        line_break.text = _BREAK
    _mark_items(tree)
    body = next(iter(tree.xpath("//main | //body")), tree)
    return [block for block in _blocks_in(body) if any(block.cells)]


def _follow_notes(tree: HtmlElement) -> None:
    """A mark that leads to a note on the page becomes a link to what the note links to."""
    targets = {element.get("id"): element for element in tree.xpath("//*[@id]")}
    followed = set()
    for mark in tree.xpath("//a[starts-with(@href, '#')]"):
        note, number = targets.get(mark.get("href")[1:]), mark.text_content().strip("[]^ \n")
        if note is None or not number.isdecimal() or note.tag not in ("li", "p", "div", "aside"):
            continue
        if url := next(filter(is_web_url, note.xpath(".//a/@href")), None):
            mark.set("href", url)
            followed.add(note)
    for note in followed:
        note.clear(keep_tail=True)
        note.tag = "span"


def _replace(element: HtmlElement, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


def _mark_items(tree: HtmlElement) -> None:
    for listing in tree.iter("ol", "ul"):
        start = listing.get("start", "")
        for number, item in enumerate(listing.findall("*"), int(start) if start.isdecimal() else 1):
            if item.tag != "li":  # a note that was followed keeps its number
                continue
            opens_with_block = len(item) and item[0].tag == "p" and not (item.text or "").strip()
            first = item[0] if opens_with_block else item
            first.text = (f"{number}. " if listing.tag == "ol" else "- ") + (first.text or "")


def _blocks_in(element: HtmlElement) -> Iterator[RawBlock]:
    if re.fullmatch("h[1-6]", element.tag):
        yield RawBlock("heading", [_on_one_line(element)], int(element.tag[1]))
    elif element.tag == "pre":
        yield RawBlock("code", [element.text_content().replace(_BREAK, "\n").strip("\n")])
    elif element.tag == "table" and element.xpath(".//tr[*[2]]") and element.find(".//table") is None:
        for number, row in enumerate(element.iter("tr")):
            yield RawBlock("row", [_on_one_line(cell) for cell in row], level=int(number == 0))
    else:
        text = element.text or ""
        for child in element:
            if any(each.tag in _BLOCKS for each in child.iter()):
                yield _paragraph(text)
                yield from _blocks_in(child)
                text = ""
            else:
                text += child.text_content()
            text += child.tail or ""
        yield _paragraph(text)


def _paragraph(text: str) -> RawBlock:
    return RawBlock("paragraph", ["\n".join(filter(None, map(one_line, text.split(_BREAK))))])


def _on_one_line(element: HtmlElement) -> str:
    for block in element.iterdescendants(*_BLOCKS):
        block.tail = f" {block.tail or ''}"
    return one_line(element.text_content().replace(_BREAK, " "))
