"""Word files, as they read with tracked changes accepted. Only the parts that hold text are unpacked."""

import zipfile
import zlib
from collections.abc import Iterator
from html import escape
from io import BytesIO

from lxml import etree

from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError
from crew.sources.formats.content import Content
from crew.sources.formats.dates import stated_date
from crew.sources.formats.markup import flatten, parse
from crew.sources.formats.properties import authors_in, title_in
from crew.sources.formats.tables import spell_out_tables

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_LEFT_OUT = ("del", "moveFrom", "Fallback", "pPr", "rPr", "rt")
_LONGEST_REPEAT = 1000  # characters of a merged cell that are said again in each of its rows
_SIGNS = {"tab": " ", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}


def read(data: bytes, _charset: str | None, limits: PageLimits) -> Content:
    if data.startswith(_COMPOUND_FILE):
        raise UnreadableError("a Word file that needs a password or is in the old format; save it as DOCX")
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            names = sorted(archive.namelist())
            bodies = [name for name in names if name.startswith("word/document") and name.endswith(".xml")]
            notes = [name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in names]
            markup = "".join(_html(_part(archive, name, limits)) for name in [bodies[0], *notes])
            core = _part(archive, "docProps/core.xml", limits) if "docProps/core.xml" in names else None
    except (zipfile.BadZipFile, zlib.error, etree.LxmlError, LookupError, EOFError, RuntimeError) as error:
        raise UnreadableError("a damaged Word file") from error
    tree = parse(f"<html><body>{markup}</body></html>")
    spell_out_tables(tree)
    lines = flatten(tree).splitlines()
    if not lines:
        raise UnreadableError("no text")
    title, author = ("" if core is None else core.findtext(f"{{*}}{n}", "") for n in ("title", "creator"))
    return Content(
        text="\n".join(lines),
        title=title_in(title) or ("" if lines[0].endswith((".", "。")) else title_in(lines[0])),
        authors=authors_in(author),
        published=stated_date(lines[:10]),  # the stored date is often that of the template
    )


def _part(archive: zipfile.ZipFile, name: str, limits: PageLimits) -> etree._Element:
    most = int(limits.megabytes * 1e6)
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile  # Word uses no other method, and the others unpack without bound
    with archive.open(name) as part:
        xml = part.read(most + 1)
    if len(xml) > most:
        raise UnreadableError(f"larger than {limits.megabytes:g} MB when unpacked")
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False, no_network=True))


def _html(element: etree._Element) -> str:
    name = str(element.tag).rpartition("}")[2]
    if name in _LEFT_OUT or (name == "r" and _is_on(element.find("{*}rPr/{*}vanish"))):
        return ""
    if name == "t":
        return escape(element.text or "")
    if name == "tbl":
        return f"<table>{''.join(_rows(element))}</table>"
    inner = _SIGNS.get(name) or "".join(map(_html, element))
    if name == "r" and _value(element.find("{*}rPr/{*}vertAlign")) == "superscript":
        return f"<sup>{inner}</sup>"
    if name == "r" and _is_on(element.find("{*}rPr/{*}b")):
        return f"<b>{inner}</b>"
    return f"<div>{inner}</div>" if name == "p" else inner


def _rows(table: etree._Element) -> Iterator[str]:
    above: dict[int, str] = {}
    for row in (row for row in table.iter("{*}tr") if next(row.iterancestors("{*}tbl")) is table):
        tag, cells = "th" if _is_on(row.find("{*}trPr/{*}tblHeader")) else "td", []
        column = int(_value(row.find("{*}trPr/{*}gridBefore")) or 0)
        if column:
            cells.append(f"<td colspan={column}></td>")
        for cell in (cell for cell in row.iter("{*}tc") if next(cell.iterancestors("{*}tr")) is row):
            merge, span = cell.find("{*}tcPr/{*}vMerge"), int(_value(cell.find("{*}tcPr/{*}gridSpan")) or 1)
            if merge is None or _value(merge) == "restart":
                above[column] = _html(cell)
            elif len(above.get(column, "")) > _LONGEST_REPEAT:
                above[column] = ""
            cells.append(f"<{tag} colspan={span}>{above.get(column, '')}</{tag}>")
            column += span
        yield f"<tr>{''.join(cells)}</tr>"


def _value(element: etree._Element | None) -> str:
    attributes = () if element is None else element.items()
    return next((str(value) for name, value in attributes if name.endswith("}val")), "")


def _is_on(element: etree._Element | None) -> bool:
    return element is not None and _value(element) not in ("0", "false", "off")
