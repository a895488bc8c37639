"""What Word, PowerPoint and EPUB files share: a ZIP of XML parts. Also Office's equations and charts."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from html import escape
from io import BytesIO
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError
from crew.sources.formats.cells import OLD_OFFICE, shown_date, shown_number
from crew.sources.formats.inline import grouped, raised
from crew.sources.formats.markup import flatten, parse
from crew.sources.formats.structure import without_printed_references
from crew.sources.formats.tables import spell_out_tables

Element: TypeAlias = etree._Element
_DAMAGE = (zipfile.BadZipFile, zlib.error, etree.LxmlError, LookupError, EOFError, RuntimeError)


class Package:
    """Only the parts that are asked for are unpacked, and together they may not exceed the limit."""

    def __init__(self, data: bytes, limits: PageLimits) -> None:
        self._archive = zipfile.ZipFile(BytesIO(data))
        self._megabytes = limits.megabytes
        self._room = int(limits.megabytes * 1e6)
        self.names = set(self._archive.namelist())

    def read(self, name: str) -> bytes:
        if self._archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile  # these formats use no other method, and others unpack without bound
        with self._archive.open(name) as part:
            data = part.read(self._room + 1)
        self._room -= len(data)
        if self._room < 0:
            raise UnreadableError(f"larger than {self._megabytes:g} MB when unpacked")
        return data

    def xml(self, name: str) -> Element:
        return etree.fromstring(self.read(name), etree.XMLParser(resolve_entities=False, no_network=True))

    def optional_xml(self, name: str) -> Element:
        return self.xml(name) if name in self.names else etree.Element("missing")

    def links(self, name: str) -> dict[str, str]:
        """The parts that an Office part refers to, by id."""
        folder, file = posixpath.split(name)
        relations = self.optional_xml(f"{folder}/_rels/{file}.rels")
        return {link.get("Id"): resolved(name, link.get("Target", "")) for link in relations}

    def title_and_author(self) -> tuple[str, str]:
        core = self.optional_xml("docProps/core.xml")
        return core.findtext("{*}title", ""), core.findtext("{*}creator", "")


@contextmanager
def opened(data: bytes, limits: PageLimits, kind: str, suffix: str) -> Iterator[Package]:
    """Damage that shows while the package is read becomes an UnreadableError."""
    if data.startswith(OLD_OFFICE):
        raise UnreadableError(f"a {kind} that needs a password or is in the old format; save it as {suffix}")
    try:
        yield Package(data, limits)
    except _DAMAGE as error:
        raise UnreadableError(f"a damaged {kind}") from error


def resolved(part: str, link: str) -> str:
    """The name of the part that a link in `part` leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(link))).lstrip("/")


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element | None, name: str = "val") -> str:
    """An attribute in any namespace, since strict and transitional Office files use different ones."""
    attributes = () if element is None else element.items()
    return next((str(value) for key, value in attributes if key.rpartition("}")[2] == name), "")


def lines_of(markup: str) -> list[str]:
    """Office text is first written as HTML, so that it is stored just as a page is."""
    tree = parse(f"<html><body>{markup}</body></html>")
    spell_out_tables(tree)
    return without_printed_references(flatten(tree).splitlines())


def joined(runs: Iterable[str]) -> str:
    """Runs of HTML as one. Office may split a power such as -12 into several."""
    return re.sub(r"</(sup|sub|b)><\1>", "", "".join(runs))


def equation(element: Element) -> str:
    """Office Math on one line: 3/4, 10⁶, √(x+1)."""
    name = name_of(element)

    def part(child: str) -> str:
        return "".join(map(equation, element.iterfind(f"{{*}}{child}"))).strip()

    def scripts() -> str:
        below, above = part("sub"), part("sup")
        return (f"_{grouped(below)}" if below else "") + (raised(above) if above else "")

    def sign(setting: str, default: str) -> str:
        found = element.find(f"{{*}}{name}Pr/{{*}}{setting}")
        return default if found is None else attribute(found)

    if name == "t":
        return str(element.text or "")
    if name in ("del", "moveFrom") or name.endswith("Pr") or _is_struck(element):
        return ""
    if name == "f":  # the spaces keep 2 3/4 from becoming 23/4
        bar = " choose " if sign("type", "") == "noBar" else "/"
        return f" {grouped(part('num'))}{bar}{grouped(part('den'))} "
    if name in ("sSup", "sSub", "sSubSup"):
        return part("e") + scripts()
    if name == "sPre":
        return f" {scripts()}{part('e')}"
    if name == "nary":
        return f"{sign('chr', '∫')}{scripts()} {part('e')}"
    if name == "rad":
        degree = part("deg")
        return f" {raised(degree) if degree else ''}√{grouped(part('e'))} "
    if name == "d":
        inside = sign("sepChr", "|").join(equation(each).strip() for each in element.iterfind("{*}e"))
        return f"{sign('begChr', '(')}{inside}{sign('endChr', ')')}"
    if name in ("limLow", "limUpp"):
        return f"{part('e')}({part('lim')})"
    separator = {"m": "; ", "eqArr": "; ", "mr": ", ", "func": " "}.get(name, "")
    return separator.join(filter(None, map(equation, element)))


def _is_struck(run: Element) -> bool:
    marks = [*run.iterfind("{*}rPr/{*}strike"), *run.iterfind("{*}rPr/{*}dstrike")]
    return any(attribute(mark) not in ("0", "false", "off") for mark in marks)


def drawn_data(part: Element) -> str:
    """As HTML, the figures behind a chart or the words of a SmartArt diagram."""
    if name_of(part) == "dataModel":
        return "".join(f"<p>{escape(_words(paragraph))}</p>" for paragraph in part.iter("{*}p"))
    rows = []
    for series in part.iter("{*}ser"):
        name = " ".join(str(value.text) for value in series.iterfind("{*}tx//{*}v"))
        labels = _points(series.find("{*}cat")) | _points(series.find("{*}xVal"))
        values = _points(series.find("{*}val")) | _points(series.find("{*}yVal"))
        for index, value in values.items():
            label = " ".join(filter(None, [name, labels.get(index)]))
            rows.append(f"<tr><th>{escape(label)}</th><td>{escape(value)}</td></tr>")
    titles = [*part.iterfind("{*}chart/{*}title"), *part.iterfind(".//{*}valAx/{*}title")]
    caption = ", ".join(filter(None, map(_words, titles)))
    return f"<table><caption>{escape(caption)}</caption>{''.join(rows)}</table>" if rows else ""


def _points(data: Element | None) -> dict[int, str]:
    """A series' labels or values, by position. Labels on several levels are joined, as in `2024 Q1`."""
    levels: dict[Element, dict[int, str]] = {}
    for point in [] if data is None else data.iter("{*}pt"):
        text, cache = point.findtext("{*}v", ""), point.getparent()
        if name_of(cache) in ("numCache", "numLit"):
            text = _formatted(text, point.get("formatCode") or cache.findtext("{*}formatCode", "General"))
        levels.setdefault(cache, {})[int(point.get("idx", 0))] = text
    texts, *outer_levels = levels.values() or [{}]
    for level in outer_levels:
        group = ""  # it is named only at its first position
        for index in sorted(texts.keys() | level.keys()):
            group = level.get(index, group)
            texts[index] = f"{group} {texts.get(index, '')}".strip()
    return texts


def _formatted(value: str, number_format: str) -> str:
    from openpyxl.styles.numbers import is_date_format
    from openpyxl.utils.datetime import from_excel

    try:
        if is_date_format(number_format):
            moment = from_excel(float(value))
            return shown_date(moment, number_format) if isinstance(moment, datetime) else str(moment)
        return shown_number(float(value), number_format)
    except (ValueError, ArithmeticError):  # such as #N/A
        return value


def _words(element: Element) -> str:
    return "".join(text.text or "" for text in element.iter("{*}t"))
