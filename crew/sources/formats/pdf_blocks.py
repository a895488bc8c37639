"""A PDF's lines as paragraphs, headings, list items, captions and code."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise
from statistics import median_high
from typing import TYPE_CHECKING, Literal

from crew.sources.formats.pdf_layout import is_prose, line_spacing
from crew.sources.formats.pdf_lines import Line
from crew.sources.formats.plain import ITEM, columns, one_line, printable
from crew.sources.formats.structure import CAPTION, FENCE
from crew.text.words import HAN

if TYPE_CHECKING:
    from spellchecker import SpellChecker

_BULLET = re.compile(r"[•●○◦▪■□‣⁃∙➢►✓\uf06c\uf06e\uf0a7\uf0b7\uf0d8\uf0fc] ?|[*·] ")
_CAPTION = re.compile(
    r"(?:Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE|Exhibit|Chart) ?[A-Z]?[\dIVX]+(?:[.-]\d+)*"
    r"(?:[.:] | [|–—-] | (?=[A-Z]))|[图圖表] ?\d+(?:[.-]\d+)*(?:[.:：] ?| (?!所示|显示|给出|列出|中|为|是))"
)
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹*∗†‡①-⑳^]|\[\d{1,3}\]|\d{1,3}[.)]? ?(?=[A-Z])|\d{1,3} ?(?=[^\x00-\x7f])")
_ENDED = re.compile(r"[.!?:。！？：][\"'”’)）」]*(?:[⁰¹²³⁴-⁹,*†]+|\[[\d, –-]+\])?$")
_ITEM_MARK = re.compile(r"\W|[(\[]?\w{1,3}[.)\]]|\d{1,2}(?:\.\d+)*\.?")
_NUMBERED = re.compile(r"\d+(?:\.\d+)*\.? |第.{1,4}[章节節]")
_SPACED_CHINESE = re.compile(f"(?<=[{HAN}]) (?=[{HAN}](?: |$))")
_WRAP_BY_CHINESE = re.compile(f"(?<=[{HAN}，。；：、）])\n|\n(?=[{HAN}，。；：、（])")
_BROKEN_WORD = re.compile(r"\b(\w+)[-‐]\n(\w+)")
_BROKEN_AT_DASH = re.compile(r"(?<=\S[-–—~/])\n")
_ENDS_IN_FIGURE = re.compile(r"\d[%)]?$")
_NARROWEST_COLUMN = 25  # letters; a Chinese character counts twice
_LONGEST_HEADING = 200
_COMMON_WORD = 1000  # uses in the spell checker's counts; short, rarer entries are often just syllables


@dataclass(eq=False)
class Block:
    lines: list[Line]
    kind: Literal["paragraph", "heading", "caption", "code", "aside"] = "paragraph"
    """An aside is a footnote, a stamp or other print that is no part of the running text."""

    @property
    def size(self) -> float:
        return median_high(line.size for line in self.lines)

    @property
    def text(self) -> str:
        return one_line("\n".join(line.text for line in self.lines))


def find_blocks(pages: Sequence[Sequence[Line]]) -> list[Block]:
    lines = [line for page in pages for line in page if printable(line.text).strip()]
    if not lines:
        return []
    size, is_typewritten = _body_size(lines), _is_mostly(lines, "is_code")
    spacing = line_spacing([line for line in lines if line.size == size]) / size
    blocks = [Block([lines[0]])]
    for number, below in enumerate(lines[1:]):
        nearby = lines[max(0, number - 4) : number + 5]
        if _runs_on(blocks[-1].lines, below, nearby, spacing):
            blocks[-1].lines.append(below)
        else:
            blocks.append(Block([below]))
    is_all_bold = _is_mostly(lines, "is_bold")
    for block in blocks:
        if _CAPTION.match(block.text):
            block.kind = "caption"
        elif block.lines[0].is_turned or (block.size < 0.93 * size and not block.lines[0].is_code):
            block.kind = "aside"
        elif not is_typewritten and all(line.is_code for line in block.lines) and block.size <= 1.1 * size:
            block.kind = "code"
        elif _is_heading(block, size, is_all_bold):
            block.kind = "heading"
    return _with_paragraphs_whole(blocks)


def as_text(blocks: Sequence[Block]) -> list[str]:
    """A line for each block, marked as in Markdown."""
    levels = sorted({round(block.size) for block in blocks if block.kind == "heading"}, reverse=True)
    whole = "\n".join(line.text for block in blocks for line in block.lines).lower()
    vocabulary = set(re.findall(r"[\w-]+", _BROKEN_WORD.sub("", whole)))
    texts = []
    for kind, group in groupby(blocks, key=lambda block: block.kind):
        if kind == "code":
            code = [one_line(line.text).replace(FENCE, "~~~") for block in group for line in block.lines]
            texts.append("\n".join([FENCE, *code, FENCE]))
            continue
        for block in group:
            text = _joined(block.lines, vocabulary)
            if kind == "heading":
                text = f"{'#' * min(levels.index(round(block.size)) + 1, 6)} {text}"
            elif kind == "caption":
                text = CAPTION + text
            elif bullet := _BULLET.match(text):
                text = f"- {text[bullet.end() :]}" if text[bullet.end() :] else ""
            texts.append(text)
    return [text for text in texts if text]


def _body_size(lines: Sequence[Line]) -> float:
    """The size of the running text: the largest that much of the file is set in."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    [(commonest, most)] = sizes.most_common(1)
    counts = Counter(line.size for line in lines)
    return max(commonest, *(size for size in sizes if sizes[size] >= 0.6 * most and counts[size] > 3), 0)


def _is_mostly(lines: Sequence[Line], quality: Literal["is_code", "is_bold"]) -> bool:
    return sum(getattr(line, quality) for line in lines) > 0.8 * len(lines)


def _runs_on(lines: Sequence[Line], below: Line, nearby: Sequence[Line], spacing: float) -> bool:
    """Whether `below` goes on with the block of `lines`. `spacing` is the usual one, in sizes of type."""
    line = lines[-1]
    drop, is_ended = line.baseline - below.baseline, bool(_ENDED.search(line.text))
    is_next = below.page == line.page and drop > 0  # else it opens a page or a column
    is_same_size = any(abs(size - other) <= 0.07 * size for size in line.sizes for other in below.sizes)
    if line.is_turned != below.is_turned or not is_same_size:
        return False
    if is_next and drop > max(1.25 * spacing, 1.5) * line.size:
        return False
    if _opens_block(below, is_ended or not is_next) or (not is_next and _FOOTNOTE.match(lines[0].text)):
        return False
    if below.text.startswith("– ") and (is_ended or _BULLET.match(lines[0].text) or lines[0].text[0] == "–"):
        return False
    if line.text[-1] in "-–‐" and len(line.text) > 3 and not line.is_code:
        return True
    if _is_row(line) or _is_row(below):
        return False
    column = [other for other in nearby if abs(other.left - line.left) < 4 * line.size]
    is_full = _is_full(line, below, column)
    if _ENDS_IN_FIGURE.search(line.text) and _ENDS_IN_FIGURE.search(below.text):
        return is_full and below.text[0].islower()  # else rows of a table
    if not is_ended and below.text[0].islower() and not (below.is_code and line.is_code):
        return columns(line.text) >= _NARROWEST_COLUMN or (is_full and " " in line.text)
    if line.is_bold != below.is_bold and (is_ended or line.is_bold):
        return False
    if is_next and line.is_bold and below.is_bold and not _NUMBERED.match(below.text):
        return not is_ended and (is_full or line.left != below.left)  # a heading, perhaps centred
    is_indented = below.left > line.left + line.size / 2 and not ITEM.match(lines[0].text)
    if is_ended and (is_indented or not is_next):
        return False
    return is_full and (columns(line.text) >= _NARROWEST_COLUMN or is_prose(column))


def _opens_block(line: Line, after_break: bool) -> bool:
    """In mid-sentence, a line that starts `12. ` or `Figure 2. ` only ends the sentence."""
    if _BULLET.match(line.text) or line.words[0].shift > 0 or line.text.startswith("- "):
        return True
    if _ITEM_MARK.fullmatch(line.words[0].text) and line.cell_starts == [w.left for w in line.words[1:2]]:
        return len(line.words) > 1  # a number that stands apart from its text
    if _CAPTION.match(line.text):
        return after_break or line.words[0].style.is_bold
    return bool(ITEM.match(line.text)) or (after_break and bool(re.match(r"\[\d+\] ", line.text)))


def _is_row(line: Line) -> bool:
    """Whether it has wide gaps, other than after a bullet or a number, or between all its words."""
    words = line.words[1:] if _ITEM_MARK.fullmatch(line.words[0].text) else line.words
    gaps = [after.left - word.right for word, after in pairwise(words) if after.is_spaced]
    is_justified = len(gaps) > 1 and max(gaps) < 1.3 * min(gaps) and min(gaps) < 3 * line.size
    return max(gaps, default=0) > 1.5 * line.size and not is_justified


def _is_full(line: Line, below: Line, column: Sequence[Line]) -> bool:
    """Whether the first word of `below` would not have fitted on the line."""
    rights = sorted(other.right for other in column if other.size == line.size)
    margin = rights[-2] if len(rights) > 4 else rights[-1]  # one line may stick out
    word = below.text.split()[0]
    letter = (below.right - below.left) / columns(below.text)
    if word.isascii():
        return line.right + (len(word) + 3) * letter >= margin
    is_mid_sentence = "，" in line.text and not _ENDED.search(line.text)
    return line.right + (10 if is_mid_sentence else 5) * letter >= margin


def _is_heading(block: Block, size: float, is_all_bold: bool) -> bool:
    text = block.text
    if len(block.lines) > 3 or len(text) > _LONGEST_HEADING or text.endswith((".", "。", ",", "，", ";")):
        return False
    if sum(map(str.isalpha, text)) < 2 or _BULLET.match(text) or _is_row(block.lines[0]):
        return False
    is_bold = all(line.is_bold for line in block.lines) and not is_all_bold
    return block.size > 1.12 * size or (is_bold and len(block.lines) < 3)


def _with_paragraphs_whole(blocks: list[Block]) -> list[Block]:
    """Footnotes, captions and tables that interrupt a sentence are put after its paragraph."""
    joined: set[Block] = set()
    for number, block in enumerate(blocks):
        if block.kind != "paragraph" or block in joined:
            continue
        while rest := _rest_of(block, [b for b in blocks[number + 1 : number + 200] if b not in joined]):
            block.lines += rest.lines
            joined.add(rest)
    return [block for block in blocks if block not in joined]


def _rest_of(paragraph: Block, following: Sequence[Block]) -> Block | None:
    """The block that finishes the paragraph's last sentence, if that breaks off."""
    last = paragraph.lines[-1]
    if _ENDED.search(last.text) or _is_row(last) or columns(last.text) < _NARROWEST_COLUMN:
        return None
    has_caption = False
    for block in _until_heading(following, last.page + 1):
        first = block.lines[0]
        is_below = first.page == last.page and first.baseline < last.baseline
        is_footnote = is_below and _FOOTNOTE.match(first.text) and not ITEM.match(paragraph.text)
        has_caption = has_caption or block.kind == "caption"
        is_like = block.kind == "paragraph" and abs(block.size - last.size) < 0.3
        if is_like and not is_footnote and not _is_row(first):
            if (is_below and not has_caption) or _opens_block(first, True):
                return None
            is_lower_case = first.text[0].islower()
            is_prose = bool(_ENDED.search(block.text)) or len(block.lines) > 1
            is_indented = len(block.lines) > 1 and first.left > block.lines[1].left + first.size / 2
            fits = not is_below and not is_indented and _is_full(last, first, paragraph.lines)
            if is_lower_case or (is_prose and fits):
                return block
            if is_prose:
                return None
    return None


def _until_heading(blocks: Sequence[Block], last_page: int) -> Iterator[Block]:
    for block in blocks:
        if block.kind in ("heading", "code") or block.lines[0].page > last_page:
            return
        yield block


def _joined(lines: Sequence[Line], vocabulary: set[str]) -> str:
    text = "\n".join(line.text for line in lines)
    text = _BROKEN_WORD.sub(lambda broken: _mended(broken[1], broken[2], vocabulary), text)
    text = _WRAP_BY_CHINESE.sub("", _BROKEN_AT_DASH.sub("", text))
    return _SPACED_CHINESE.sub("", one_line(text))


def _mended(head: str, tail: str, vocabulary: set[str]) -> str:
    """A word that is broken at a line's end loses its hyphen. A compound or a range keeps it."""
    whole, compound = head + tail, f"{head}-{tail}"
    if not whole.isalpha():
        return compound
    if compound.lower() in vocabulary:
        return compound
    if whole.lower() in vocabulary or whole in _dictionary():
        return whole
    if tail in ("and", "or", "to"):  # short- and long-term
        return f"{head}- {tail}"
    if not tail.islower() or head.isupper():
        return compound

    def is_word(part: str) -> bool:
        uses = _dictionary()[part.lower()]
        return part.lower() in vocabulary or uses >= (_COMMON_WORD if len(part) < 5 else 1)

    is_ending = len(tail) < 3 or tail in ("ing", "our", "able", "ness", "less")
    return compound if is_word(head) and is_word(tail) and not is_ending else whole


@cache
def _dictionary() -> "SpellChecker":
    from spellchecker import SpellChecker

    return SpellChecker(language="en")
