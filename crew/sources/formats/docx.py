"""Word files, as they read with tracked changes accepted and struck-out text left out."""

import re
from collections import Counter
from collections.abc import Iterator
from html import escape

from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError
from crew.sources.formats.content import Content
from crew.sources.formats.dates import stated_date
from crew.sources.formats.office import (
    Element,
    Package,
    attribute,
    drawn_data,
    equation,
    joined,
    lines_of,
    name_of,
    opened,
)
from crew.sources.formats.properties import authors_in, is_stamp, title_in
from crew.sources.formats.structure import unmarked

_LEFT_OUT = ("del", "moveFrom", "Fallback", "pPr", "rPr", "rt")
_UNSEEN = ("vanish", "strike", "dstrike")
_SIGNS = {"tab": " ", "ptab": " ", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}
_SHIFTS = {"superscript": "sup", "subscript": "sub"}
_BOLD_LABEL = re.compile(r"<b>[^<]{1,80}(?<![.。])</b>")  # many writers make their headings so
_CODE_STYLE = re.compile(r"code|preformatted|verbatim")
_LONGEST_REPEAT = 1000  # characters of a merged cell that are said again in each of its rows
_DEEPEST_STYLE = 10


def read(data: bytes, _charset: str | None, limits: PageLimits) -> Content:
    with opened(data, limits, "Word file", "DOCX") as package:
        document = WordDocument(package)
        lines = lines_of(document.body()) + lines_of(document.notes())
        title, author = package.title_and_author()
    if not lines:
        raise UnreadableError("no text")
    opening = [unmarked(line) for line in lines[:10]]
    first = next((line for line in opening if not is_stamp(line)), "")
    return Content(
        text="\n".join(lines),
        title=title_in(title) or ("" if first.endswith((".", "。")) else title_in(first)),
        authors=authors_in(author),
        published=stated_date(opening),  # the stored date is often that of the template
    )


class WordDocument:
    """A Word file as HTML."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._name = sorted(name for name in package.names if re.fullmatch(r"word/document.*\.xml", name))[0]
        self._links = package.links(self._name)
        styles = package.optional_xml("word/styles.xml").iterfind("{*}style")
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._numbering = package.optional_xml("word/numbering.xml")
        self._counts: dict[str, Counter[int]] = {}
        self._marks: dict[tuple[str, str], int] = {}  # the number of each note, by its kind and id

    def body(self) -> str:
        return self._html(self._package.xml(self._name)).replace("</code></pre><pre><code>", "\n")

    def notes(self) -> str:
        """The footnotes and endnotes that the body refers to. Call `body` first."""
        notes = {}
        for kind in ("footnote", "endnote"):
            for note in self._package.optional_xml(f"word/{kind}s.xml"):
                if number := self._marks.get((kind, attribute(note, "id"))):
                    notes[number] = self._html(note).replace("<div>", f"<div>[{number}] ", 1)
        return "".join(notes[number] for number in sorted(notes))

    def _html(self, element: Element) -> str:
        name = name_of(element)
        if name in _LEFT_OUT:
            return ""
        if name == "t":
            return escape(element.text or "")
        if name == "r":
            return self._run(element)
        if name == "p":
            return self._paragraph(element)
        if name == "tbl":
            return f"<table>{''.join(self._rows(element))}</table>"
        if name == "oMath":
            return escape(equation(element))
        if name in ("footnoteReference", "endnoteReference"):
            note = (name.removesuffix("Reference"), attribute(element, "id"))
            return f"[{self._marks.setdefault(note, len(self._marks) + 1)}]"
        if name in ("chart", "relIds"):
            part = self._links.get(attribute(element, "id") or attribute(element, "dm"), "")
            return drawn_data(self._package.optional_xml(part))
        return _SIGNS.get(name) or self._inside(element)

    def _inside(self, element: Element) -> str:
        return joined(map(self._html, element))

    def _run(self, run: Element) -> str:
        paragraph = next(run.iterancestors("{*}p"), run)
        holders = [run, *self._styles_of(run, "rPr/{*}rStyle"), *self._styles_of(paragraph, "pPr/{*}pStyle")]
        settings = {name_of(each): each for holder in holders[::-1] for each in holder.iterfind("{*}rPr/*")}
        if any(_is_on(settings.get(name)) for name in _UNSEEN):
            return ""
        inner = self._inside(run)
        if run.find("{*}t") is None:
            return inner
        tag = _SHIFTS.get(attribute(settings.get("vertAlign")))
        if re.fullmatch(r"[4-9]|[1-9]\d", attribute(settings.get("position"))) and len(inner) < 5:
            tag = "sup"  # raised by two points or more
        tag = tag or ("b" if _is_on(settings.get("b")) else "")
        return f"<{tag}>{inner}</{tag}>" if tag else inner

    def _paragraph(self, paragraph: Element) -> str:
        inner = self._inside(paragraph)
        styles = self._styles_of(paragraph, "pPr/{*}pStyle")
        style = attribute(styles[0].find("{*}name")).lower() if styles else ""
        if not inner.strip() or style == "bibliography":
            return ""

        def setting(path: str) -> str:
            found = (holder.find(f"{{*}}pPr/{path}") for holder in [paragraph, *styles])
            return next(filter(None, map(attribute, found)), "")

        heading = re.fullmatch(r"heading ([1-9])|title", style)
        level = int(heading[1] or 1) if heading else int(setting("{*}outlineLvl") or 9) + 1
        if level <= 9:
            return f"<h{min(level, 6)}>{inner}</h{min(level, 6)}>"
        if style.endswith("caption"):
            return f"<figcaption>{inner}</figcaption>"
        if _CODE_STYLE.search(style):
            return f"<pre><code>{inner}</code></pre>"
        marker = self._marker(setting("{*}numPr/{*}numId"), int(setting("{*}numPr/{*}ilvl") or 0))
        if not marker and _BOLD_LABEL.fullmatch(inner) and name_of(paragraph.getparent()) != "tc":
            return f"<h6>{inner}</h6>"
        return f"<div>{marker}{inner}</div>"

    def _marker(self, list_id: str, level: int) -> str:
        """`- ` or `1. ` for an item of a list, and nothing for any other paragraph."""
        if list_id in ("", "0"):
            return ""
        counts = self._counts.setdefault(list_id, Counter())
        counts[level] += 1
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]
        instance = _child(self._numbering, "num", "numId", list_id)
        definition_id = "" if instance is None else attribute(instance.find("{*}abstractNumId"))
        definition = _child(self._numbering, "abstractNum", "abstractNumId", definition_id)
        form = _child(definition, "lvl", "ilvl", str(level))
        if form is None or attribute(form.find("{*}numFmt")) in ("bullet", "none"):
            return "- "
        return f"{int(attribute(form.find('{*}start')) or 1) + counts[level] - 1}. "

    def _styles_of(self, element: Element, path: str) -> list[Element]:
        """The style that the element names, and those that it is based on."""
        chain: list[Element] = []
        name = attribute(element.find(f"{{*}}{path}"))
        while name in self._styles and len(chain) < _DEEPEST_STYLE:
            chain.append(self._styles[name])
            name = attribute(chain[-1].find("{*}basedOn"))
        return chain

    def _rows(self, table: Element) -> Iterator[str]:
        above: dict[int, str] = {}
        for row in _own(table, "tr"):
            if row.find("{*}trPr/{*}del") is not None:
                continue
            tag = "th" if _is_on(row.find("{*}trPr/{*}tblHeader")) else "td"
            column = int(attribute(row.find("{*}trPr/{*}gridBefore")) or 0)
            cells = [f"<td colspan={column}></td>"] if column else []
            for cell in _own(row, "tc"):
                merge = cell.find("{*}tcPr/{*}vMerge")
                span = int(attribute(cell.find("{*}tcPr/{*}gridSpan")) or 1)
                if merge is None or attribute(merge) == "restart":
                    above[column] = self._html(cell)
                elif len(above.get(column, "")) > _LONGEST_REPEAT:
                    above[column] = ""
                cells.append(f"<{tag} colspan={span}>{above.get(column, '')}</{tag}>")
                column += span
            yield f"<tr>{''.join(cells)}</tr>"


def _own(parent: Element, name: str) -> list[Element]:
    """The parent's rows or cells, without those of tables inside it."""
    return [each for each in parent.iter(f"{{*}}{name}") if next(each.iterancestors(parent.tag)) is parent]


def _child(parent: Element | None, name: str, key: str, value: str) -> Element | None:
    children = () if parent is None else parent.iterfind(f"{{*}}{name}")
    return next((child for child in children if attribute(child, key) == value), None)


def _is_on(setting: Element | None) -> bool:
    return setting is not None and attribute(setting) not in ("0", "false", "off")
