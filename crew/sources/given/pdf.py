"""A report in a PDF, with its links, and with its addresses whole."""

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from crew.settings.sources import PageLimits
from crew.sources.addresses import is_web_url
from crew.sources.errors import UnreadableError
from crew.sources.formats import pdf
from crew.sources.formats.pdf_blocks import Block, as_text
from crew.sources.formats.pdf_lines import Line
from crew.sources.formats.structure import FENCE
from crew.sources.given.blocks import RawBlock, link
from crew.sources.given.references import ADDRESS, MARK

_LONGEST_TITLE = 30
_OPEN_ADDRESS = re.compile(r"https?://\S*$")
_LABEL = re.compile(r"\[\d+\].*|\d{1,3}[.)]|\W?https?://.*")
_OF_AN_ADDRESS = re.compile(r".*(?:[/_=%?&#-]|\.[a-z]).*")


@dataclass(frozen=True)
class _Area:
    """The part of a PDF's page that is a link."""

    page: int
    left: float
    right: float
    bottom: float
    top: float
    url: str


def pdf_blocks(data: bytes, limits: PageLimits) -> list[RawBlock]:
    blocks, _, count, _ = pdf.blocks_in(data, limits)
    if count > limits.pdf_pages:
        raise UnreadableError(f"it has {count} pages, and page_limits.pdf_pages allows {limits.pdf_pages}")
    _join_addresses(blocks)
    areas, blocks = _link_areas(data), [block for block in blocks if block.lines]
    for block in blocks:
        block.lines = [_with_links(line, areas) for line in block.lines]
    found: list[RawBlock] = []
    for text in as_text(blocks):
        text = re.sub("\ue000(\\d+)\ue002", lambda match: link("", areas[int(match[1])].url), text)
        if heading := re.match("(#+) (.*)", text):
            found.append(RawBlock("heading", [heading[2]], len(heading[1])))
        elif text.startswith(FENCE):
            found.append(RawBlock("code", [text.strip("`\n")]))
        elif found and _is_wrapped_mark(found[-1], text):
            found[-1].cells[0] += f" {text}"
        else:
            found.append(RawBlock("paragraph", [text]))
    return found


def _is_wrapped_mark(before: RawBlock, text: str) -> bool:
    """A citation that falls at the start of a line looks like an entry of a list, but has no address."""
    is_prose = before.kind == "paragraph" and len(before.cells[0]) > _LONGEST_TITLE
    return bool(is_prose and MARK.match(text) and not ADDRESS.search(f"{before.cells[0]} {text}"))


def _join_addresses(blocks: list[Block]) -> None:
    """The rest of an address that was wrapped goes back to the line on which the address begins."""
    earlier: list[Line] = []
    for block in blocks:
        lines, block.lines = block.lines, []
        for line in lines:
            if earlier and _goes_on(earlier[-1].text, line.text):
                length = next(
                    (n for n, word in enumerate(line.words) if n and word.is_spaced), len(line.words)
                )
                *words, last = earlier[-1].words
                last = replace(last, text=last.text + "".join(word.text for word in line.words[:length]))
                earlier[-1] = earlier[-1].with_words([*words, last])
                if length == len(line.words):
                    continue
                line = line.with_words(line.words[length:])
            block.lines.append(line)
            earlier = block.lines


def _goes_on(line: str, following: str) -> bool:
    first, *rest = following.split() or [""]
    if not _OPEN_ADDRESS.search(line) or not first.isascii() or _LABEL.fullmatch(first):
        return False
    if first[:1].isupper() and rest and line.endswith((".", ")")):  # a new sentence
        return False
    is_lone_piece = not rest and (not first.istitle() or line.endswith(("_", "-")))
    return is_lone_piece or line.endswith(("-", "_", "=", "&")) or bool(_OF_AN_ADDRESS.fullmatch(first))


def _with_links(line: Line, areas: list[_Area]) -> Line:
    """The number of each link goes after the last word that it covers."""
    words = list(line.words)
    for number, area in enumerate(areas):
        if area.page == line.page and area.bottom - 2 <= line.baseline + line.size / 3 <= area.top + 2:
            covered = [
                n for n, word in enumerate(words) if word.left < area.right - 1 and word.right > area.left
            ]
            if covered:
                last = words[covered[-1]]
                words[covered[-1]] = replace(last, text=f"{last.text}\ue000{number}\ue002")
    return line.with_words(words)


def _link_areas(data: bytes) -> list[_Area]:
    import pypdfium2 as pdfium

    areas: list[_Area] = []
    with pdf.PDFIUM, closing(pdfium.PdfDocument(data)) as document:
        for number in range(len(document)):
            with closing(document[number]) as page:
                areas += _areas_on(pdfium.raw, document, page, number)
    return areas


def _areas_on(raw: Any, document: Any, page: Any, number: int) -> Iterator[_Area]:
    position, handle, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    while raw.FPDFLink_Enumerate(page, ctypes.byref(position), ctypes.byref(handle)):
        action = raw.FPDFLink_GetAction(handle)
        size = raw.FPDFAction_GetURIPath(document, action, None, 0) if action else 0
        if size and raw.FPDFLink_GetAnnotRect(handle, box):
            address = ctypes.create_string_buffer(size)
            raw.FPDFAction_GetURIPath(document, action, address, size)
            if is_web_url(url := address.value.decode(errors="replace")):
                bottom, top = sorted((box.bottom, box.top))
                yield _Area(number, box.left, box.right, bottom, top, url)
