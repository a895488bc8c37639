"""EPUB books: their chapters, in reading order."""

import re

from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError
from crew.sources.formats.content import Content
from crew.sources.formats.dates import publication_date
from crew.sources.formats.decoding import decode
from crew.sources.formats.hidden import drop_unseen
from crew.sources.formats.markup import flatten, parse
from crew.sources.formats.office import Element, Package, attribute, opened, resolved
from crew.sources.formats.properties import authors_in, title_in
from crew.sources.formats.structure import without_printed_references
from crew.sources.formats.tables import spell_out_tables

_EMPTY_ELEMENT = re.compile(r"<(?!br\b)([a-z][\w:]*)([^<>]*)/>")
_PAGE_NUMBERS = "//*[@role='doc-pagebreak' or @*[name()='epub:type']='pagebreak']"


def read(data: bytes, _charset: str | None, limits: PageLimits) -> Content:
    with opened(data, limits, "EPUB file", "EPUB") as package:
        name = attribute(package.xml("META-INF/container.xml").find(".//{*}rootfile"), "full-path")
        book = package.xml(name)
        chapters = _chapters(book, name)
        locked = package.optional_xml("META-INF/encryption.xml").iter("{*}CipherReference")
        if any(resolved("", attribute(part, "URI")) in chapters for part in locked):
            raise UnreadableError("an EPUB with copy protection")
        sheets = {name: decode(package.read(name)) for name in package.names if name.endswith(".css")}
        present = [chapter for chapter in chapters if chapter in package.names]
        lines = [line for chapter in present for line in _lines(package, chapter, sheets)]
    missing = len(chapters) - len(present)
    return Content(
        text="\n".join(lines),
        title=title_in(book.findtext("{*}metadata//{*}title", "")),
        authors=authors_in(";".join(each.text or "" for each in book.iterfind("{*}metadata//{*}creator"))),
        published=_published(book),
        warning=f"{missing} of its chapters are missing from the file" if missing else "",
    )


def _chapters(book: Element, name: str) -> list[str]:
    """The parts that hold text, but not the table of contents."""
    parts = {
        item.get("id"): resolved(name, item.get("href", ""))
        for item in book.iterfind("{*}manifest/{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    order = (entry.get("idref") for entry in book.iterfind("{*}spine/{*}itemref"))
    return [parts[part] for part in order if part in parts]


def _lines(package: Package, chapter: str, sheets: dict[str, str]) -> list[str]:
    markup = decode(package.read(chapter))
    if not markup.strip():
        return []
    # To an HTML parser, XHTML's <title/> is a title that never ends.
    tree = parse(_EMPTY_ELEMENT.sub(r"<\1\2></\1>", markup))
    for link in list(tree.iter("link")):  # its stylesheets may hide text, or strike it out
        link.tag, link.text = "style", sheets.get(resolved(chapter, link.get("href", "")), "")
    for number in tree.xpath(_PAGE_NUMBERS):
        number.drop_tree()
    drop_unseen(tree)
    spell_out_tables(tree)
    body = tree.find("body")
    return [] if body is None else without_printed_references(flatten(body).splitlines())


def _published(book: Element) -> str | None:
    """Converters write the day of the conversion for want of a date, which is then also the last change."""
    modified = book.findtext("{*}metadata/{*}meta[@property='dcterms:modified']", "")[:10]
    for date in book.iterfind("{*}metadata//{*}date"):
        if (
            "publication" in (attribute(date, "event") or "publication")
            and (date.text or "")[:10] != modified
        ):
            return publication_date(date.text or "")
    return None
