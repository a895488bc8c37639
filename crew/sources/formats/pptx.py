"""PowerPoint files: each slide's title, text, tables and charts, and then its speaker notes."""

import re
from html import escape

from crew.settings.sources import PageLimits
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
from crew.sources.formats.properties import authors_in, title_in
from crew.sources.formats.structure import unmarked

_PRESENTATION = "ppt/presentation.xml"
_TITLES = ("title", "ctrTitle")
_ON_EVERY_SLIDE = ("sldNum", "dt", "hdr", "sldImg")
_WRAP = re.compile(r"<br>(?= *[a-z])")  # a break that only makes a sentence fit its box
_YES = ("1", "true")


def read(data: bytes, _charset: str | None, limits: PageLimits) -> Content:
    slides, hidden = [], 0
    with opened(data, limits, "PowerPoint file", "PPTX") as package:
        links = package.links(_PRESENTATION)
        for entry in package.xml(_PRESENTATION).iterfind("{*}sldIdLst/{*}sldId"):
            link = next((value for key, value in entry.items() if key.endswith("}id")), "")
            slide = _Slide(package, links[link])
            if slide.is_hidden:
                hidden += 1
            else:
                slides.append(slide.lines())
        title, author = package.title_and_author()
    opening = [unmarked(line) for line in slides[0]] if slides else []
    return Content(
        text="\n".join(line for slide in slides for line in slide),
        # Decks are made from older decks, whose stored title they keep.
        title=title_in(opening[0] if opening else "") or title_in(title),
        authors=authors_in(author),
        published=stated_date(opening),
        warning=f"hidden slides were left out ({hidden})" if hidden else "",
    )


class _Slide:
    def __init__(self, package: Package, name: str) -> None:
        self._package, self._links, self._root = package, package.links(name), package.xml(name)
        self.is_hidden = self._root.get("show") in ("0", "false")

    def lines(self) -> list[str]:
        """Shapes are read in the order in which PowerPoint reads them aloud: the title first."""
        shapes = sorted(self._root.iterfind("{*}cSld/{*}spTree/*"), key=lambda s: _role(s) not in _TITLES)
        lines = lines_of("".join(map(self._html, shapes)))
        for part in self._links.values():
            if "/notesSlides/" in part:
                lines += lines_of(self._html(self._package.optional_xml(part)))
        return lines

    def _html(self, element: Element) -> str:
        name = name_of(element)
        is_hidden = attribute(element.find("*/{*}cNvPr"), "hidden") in _YES
        if name == "Fallback" or is_hidden or _role(element) in _ON_EVERY_SLIDE:
            return ""
        if name == "sp" and _role(element) in _TITLES:
            parts = (self._inside(paragraph).replace("<br>", " ") for paragraph in element.iter("{*}p"))
            return f"<h2>{' '.join(parts)}</h2>"
        if name == "p":
            inner = _WRAP.sub(" ", self._inside(element))
            return f"<div>{self._marker(element)}{inner}</div>" if inner.strip() else ""
        if name in ("r", "fld"):
            return _run(element)
        if name == "tbl":
            return self._table(element)
        if name == "oMath":
            return escape(equation(element))
        if name in ("chart", "relIds"):
            part = self._links.get(attribute(element, "id") or attribute(element, "dm"), "")
            return drawn_data(self._package.optional_xml(part))
        return "<br>" if name == "br" else self._inside(element)

    def _inside(self, element: Element) -> str:
        return joined(map(self._html, element))

    def _marker(self, paragraph: Element) -> str:
        """A slide's main text has bullets unless it says otherwise."""
        bullets = {name_of(setting) for setting in paragraph.iterfind("{*}pPr/*")}
        if "buAutoNum" in bullets:
            earlier = paragraph.itersiblings(preceding=True)
            return f"{1 + sum(each.find('{*}pPr/{*}buAutoNum') is not None for each in earlier)}. "
        is_main_text = _role(paragraph.getparent().getparent()) == "obj"
        return "- " if "buChar" in bullets or (is_main_text and "buNone" not in bullets) else ""

    def _table(self, table: Element) -> str:
        has_header = attribute(table.find("{*}tblPr"), "firstRow") in _YES
        rows = []
        for number, row in enumerate(table.iterfind("{*}tr")):
            tag = "th" if has_header and number == 0 else "td"
            cells = [
                f"<{tag} colspan={int(cell.get('gridSpan', 1))} rowspan={int(cell.get('rowSpan', 1))}>"
                f"{self._inside(cell)}</{tag}>"
                for cell in row.iterfind("{*}tc")
                if cell.get("hMerge") not in _YES and cell.get("vMerge") not in _YES
            ]
            rows.append(f"<tr>{''.join(cells)}</tr>")
        return f"<table>{''.join(rows)}</table>"


def _role(shape: Element) -> str:
    """The kind of placeholder that a shape fills, such as `title`; empty for a free shape."""
    placeholder = shape.find("{*}nvSpPr/{*}nvPr/{*}ph")
    return "" if placeholder is None else str(placeholder.get("type", "obj"))


def _run(run: Element) -> str:
    style, text = run.find("{*}rPr"), escape(run.findtext("{*}t", ""))
    if attribute(style, "strike") in ("sngStrike", "dblStrike"):
        return ""
    if rise := float(attribute(style, "baseline").rstrip("%") or 0):
        return f"<sup>{text}</sup>" if rise > 0 else f"<sub>{text}</sub>"
    return f"<b>{text}</b>" if attribute(style, "b") in _YES else text
