"""Table rows as statements that can be quoted alone: `Output — Gate: North; MW: 4.`"""

import re
from copy import deepcopy

from lxml import etree
from lxml.html import HtmlElement

from crew.sources.formats.inline import rewrite_inline
from crew.sources.formats.markup import blocks_of
from crew.sources.formats.structure import CAPTION
from crew.text.words import language_of

_ROWS = "tr | thead/tr | tbody/tr | tfoot/tr"
_FIGURE = re.compile(r"\W{0,3}\d[\d\s.,:/-]*\D{0,4}")
_YEAR = re.compile(r"(?:19|20)\d\d年?")
_PAUSES = tuple(".,;:!?。，；：！？、")
_LONGEST_CELL = 600  # characters; a longer cell lays out a page
_LONGEST_LABEL = 120
_MOST_COLUMNS = 60
_MOSTLY_LINKS = 0.8

_Row = list[HtmlElement]
"""A cell for each column. A cell that spans columns is repeated."""


def spell_out_tables(tree: HtmlElement) -> None:
    """Give each row of a table with headers one cell that says it all. Other tables stay as they are."""
    rewrite_inline(tree)
    for table in list(tree.iter("table")):
        if _holds_data(table) and (lines := _statements(table)):
            table[:], table.text = [], None
            for line in lines:
                etree.SubElement(etree.SubElement(table, "tr"), "td").text = line


def _holds_data(table: HtmlElement) -> bool:
    if table.get("role") == "presentation" or table.xpath(".//table | .//h1"):
        return False
    sizes = [_size(cell) for cell in table.iter("td", "th")]
    if len(sizes) < 2 or (max(sizes) > _LONGEST_CELL and table.find(".//th") is None):
        return False
    is_placed = len(table.xpath(_ROWS)) == len(table.findall(".//tr"))
    return is_placed and sum(map(_size, table.iter("a"))) < _MOSTLY_LINKS * sum(sizes)


def _size(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _statements(table: HtmlElement) -> list[str]:
    texts = {cell: _cell_text(cell) for cell in table.xpath("caption | .//td | .//th")}
    rows = [row for row in _grid(table) if any(map(texts.get, row))]
    caption = texts.get(table.find("caption"), "")
    lines, group = [caption], ""
    headers: list[_Row] = []
    is_labelled = in_body = False
    for number, row in enumerate(rows):
        if len(set(row)) == 1 and row[0].tag == "td" and row[0].find(".//img") is not None:
            lines.append(CAPTION + texts[row[0]])
        elif len(set(row)) == 1:  # a title, a subheading or a note
            group = texts[row[0]]
            lines.append(group)
        elif number + 1 < len(rows) and _is_header(
            row, rows[number + 1], texts, is_first=not (headers or in_body)
        ):
            headers = [row] if in_body else [*headers, row]
            caption, group, in_body = caption or group, "", False
        elif headers or (len(set(row)) == 2 and row[0].tag == "th"):
            labels = [label for label in dict.fromkeys((caption, group)) if 0 < len(label) <= _LONGEST_LABEL]
            lines.append(statement(labels, _pairs(row, headers, texts)))
            is_labelled = in_body = True
        else:
            lines.append(" | ".join(texts[cell] for cell in dict.fromkeys(row)))
            in_body = True
    return [line for line in lines if line] if is_labelled else []


def _cell_text(cell: HtmlElement) -> str:
    """On one line, with a comma between the items of a list. A break in a header only wraps it."""
    blocks = blocks_of(deepcopy(cell))
    comma = "、" if language_of("".join(blocks)) == "zh" else ", "
    text = ""
    for block in blocks:
        runs_on = text.endswith(_PAUSES) or block.startswith(("(", "（", "["))
        is_wrapped = cell.find(".//li") is None and (cell.tag != "td" or block[0].islower())
        if text:
            text += " " if runs_on or is_wrapped else comma
        text += block
    return text


def _grid(table: HtmlElement) -> list[_Row]:
    rows = table.xpath(_ROWS)
    grid: list[dict[int, HtmlElement]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row.iterchildren("td", "th"):
            while column in grid[number]:
                column += 1
            columns = range(column, column + min(_span(cell, "colspan"), max(1, _MOST_COLUMNS - column)))
            for covered in grid[number : number + _span(cell, "rowspan")]:
                covered.update(dict.fromkeys(columns, cell))
    blank = table.makeelement("td")
    return [[cells.get(column, blank) for column in range(max(cells) + 1)] for cells in grid if cells]


def _span(cell: HtmlElement, name: str) -> int:
    digits = re.match(r"\s*([1-9][0-9]{0,2})", cell.get(name, ""))
    return int(digits[1]) if digits else 1


def _is_header(row: _Row, below: _Row, texts: dict[HtmlElement, str], *, is_first: bool) -> bool:
    filled = [cell for cell in row if texts.get(cell)]
    if any(len(texts[cell]) > _LONGEST_LABEL for cell in filled):
        return False
    has_figure = any(_FIGURE.fullmatch(texts[c]) and not _YEAR.fullmatch(texts[c]) for c in filled)
    if all(cell.tag == "th" or cell.getparent().getparent().tag == "thead" for cell in filled):
        return is_first or not has_figure or filled[0].getparent().getparent().tag == "thead"
    if not is_first or has_figure or (row[0].tag == "th" and below[0].tag == "th"):
        return False
    if all(sum(map(_size, cell.iter("b", "strong"))) >= _size(cell) for cell in filled):
        return True
    # Two unmarked columns may just as well be names and their values.
    return len(row) > 2 and any(_FIGURE.fullmatch(texts.get(cell, "")) for cell in below)


def _pairs(row: _Row, headers: list[_Row], texts: dict[HtmlElement, str]) -> list[tuple[str, str]]:
    cells = [cell for cell in dict.fromkeys(row) if texts.get(cell)]
    if not headers:
        return [(texts[cells[0]] if len(cells) > 1 else "", texts[cells[-1]])]
    pairs = []
    for cell in cells:
        above = [[h for h, c in zip(header, row, strict=False) if c is cell] for header in headers]
        levels = (" / ".join(dict.fromkeys(filter(None, map(texts.get, level)))) for level in above)
        pairs.append((" ".join(dict.fromkeys(filter(None, levels))), texts[cell]))
    return pairs


def statement(labels: list[str], pairs: list[tuple[str, str]]) -> str:
    is_chinese = language_of(" ".join(label or value for label, value in pairs)) == "zh"
    colon, pause, stop = "：；。" if is_chinese else (": ", "; ", ".")
    cells = pause.join(f"{label.rstrip(':：')}{colon}{value}" if label else value for label, value in pairs)
    # A full stop inside the label would part it from its row.
    line = " — ".join([*(re.sub(r"\.(?= |$)|。", "", label) for label in labels), cells])
    return line if line.endswith((".", "。", "!", "?", "！", "？")) else line + stop
