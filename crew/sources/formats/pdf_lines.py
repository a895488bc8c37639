"""The lines of a PDF's page that a reader can see, in the order in which the file draws them."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from crew.sources.formats.inline import subscript, superscript

_TOKEN = re.compile("[^\\s\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]|\xad$")  # PDFium puts the first two in the hyphen's place
# Ligatures, radicals in place of Chinese characters, and the italic letters of formulas.
_LOOK_ALIKES = re.compile("[\ufb00-\ufb06\u2e80-\u2fd5\U0001d400-\U0001d7ff]")
_BOLD_FONT = re.compile(r"bold|black|demi|-medi|(?:cm|sf)bx|simhei|[a-z]TB\b", re.IGNORECASE)
_CODE_FONT = re.compile(r"mono(?!type)|monl|courier|consol|menlo|(?:cm|sf|tx|t1x)tt", re.IGNORECASE)
_SMALLEST_TYPE = 2.5  # points

_Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""


class Style(NamedTuple):
    size: float
    angle: int
    is_bold: bool
    is_code: bool
    is_white: bool


@dataclass(frozen=True, slots=True)
class Word:
    """A word, or a part of one that is set differently. Positions are as if its line were upright."""

    text: str
    left: float
    right: float
    baseline: float
    style: Style
    is_spaced: bool = True
    """Whether a space comes before it."""
    shift: int = 0
    """1 in a superscript, -1 in a subscript."""


class Line:
    def __init__(self, words: Sequence[Word], page: int, *, is_turned: bool = False) -> None:
        """`is_turned`: it runs at an angle to the rest of its page, as a stamp in the margin does."""
        self.words, self.page, self.is_turned = words, page, is_turned
        self.left, self.right = words[0].left, max(word.right for word in words)
        level = [word for word in words if not word.shift] or words
        widths: dict[float, float] = {}
        for word in level:
            widths[word.style.size] = widths.get(word.style.size, 0) + word.right - word.left
        typical = max(level, key=lambda word: (widths[word.style.size], len(word.text)))
        self.size, self.baseline = typical.style.size, typical.baseline
        self.is_bold = all(word.style.is_bold for word in level if word.text.isalpha() or word is typical)
        self.sizes = [size for size, width in widths.items() if width >= widths[self.size] / 5]
        """Also that of a heading or of code within the line."""
        self.is_code = all(word.style.is_code for word in level)

    def with_words(self, words: Sequence[Word]) -> "Line":
        return Line(words, self.page, is_turned=self.is_turned)

    @cached_property
    def text(self) -> str:
        text = ""
        for shift, group in groupby(self.words, key=lambda word: word.shift):
            words = list(group)
            part = "".join(" " + word.text if word.is_spaced else word.text for word in words).lstrip()
            if shift and not (part.isupper() and text[-1:].isupper()):  # the A in LaTeX's logo is no power
                part = (
                    superscript(part, text[-1:], is_note=not text)
                    if shift > 0
                    else subscript(part, text[-1:])
                )
            text += " " + part if words[0].is_spaced else part
        return text.strip()

    @cached_property
    def cell_starts(self) -> list[float]:
        """Where the words start that follow a gap far wider than the line's spaces."""
        gaps = [(after.left - word.right, after.left) for word, after in pairwise(self.words)]
        return [start for gap, start in gaps if gap > 1.5 * self.size]


def read_lines(page: Any, letters: Any, number: int) -> list[Line]:
    """`page` and `letters` are PDFium's page and text page."""
    rows: list[list[Word]] = []
    for word in _Page(page, letters).words():
        if not rows or not _extend(rows[-1], word):
            rows.append([word])
    angles = Counter(word.style.angle for row in rows for word in row)
    upright = max(angles, key=angles.__getitem__, default=0)
    return [Line(row, number, is_turned=row[0].style.angle != upright) for row in rows]


def _extend(row: list[Word], word: Word) -> bool:
    """Add the word to the row if it continues it, as a superscript or subscript if it is one."""
    last, base = row[-1], next(each for each in reversed(row) if not each.shift)
    size, base_size = word.style.size, base.style.size
    gap, rise = word.left - last.right, word.baseline - base.baseline
    is_near = -2 * base_size < gap < 0.6 * base_size
    if word.style.angle != base.style.angle or word.left < last.left - base_size:
        return False
    is_initial = len(row) == 1 and len(last.text) == 1 and last.text.isupper() and base_size > 1.8 * size
    if is_initial and is_near and 0.5 * size < rise < base_size:  # a drop cap
        row[0] = replace(word, text=last.text + word.text, left=last.left)
        return True
    if abs(rise) > 0.7 * max(size, base_size):
        return False
    if len(row) == 1 and base_size < 0.9 * size and rise < -0.15 * size:  # a footnote's own mark
        row[0] = replace(last, shift=1)
    elif is_near and size < 1.05 * base_size:
        least = (0.1 if size < 0.9 * base_size else 0.25) * base_size
        if abs(rise) > least:
            word = replace(word, shift=1 if rise > 0 else -1)
    if word.shift or last.shift:  # PDFium takes a change of height for a new line
        word = replace(word, is_spaced=gap > 0.15 * base_size)
    row.append(word)
    return True


class _Page:
    """Words from PDFium. It is asked about each letter only where a word's ends differ, to save time."""

    def __init__(self, page: Any, letters: Any) -> None:
        from pypdfium2 import raw

        self._raw, self._page, self._letters = raw, page, letters
        self._sheet = page.get_bbox()
        self._styles: dict[int | None, Style] = {}
        self._objects: dict[int, int | None] = {}
        self._text = str(letters.get_text_range())
        if len(self._text) != (count := letters.count_chars()):  # positions must agree with PDFium's
            codes = (raw.FPDFText_GetUnicode(letters, index) for index in range(count))
            self._text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
        self._drawings = list(self._drawing_boxes())

    def words(self) -> Iterator[Word]:
        spans = [span for token in _TOKEN.finditer(self._text) for span in self._spans(range(*token.span()))]
        boxes = [self._box(span) for span in spans]
        struck = self._struck(spans, boxes)
        for span, box in zip(spans, boxes, strict=True):
            if not self._shows(box, self._style(span[0])):
                continue
            if struck.isdisjoint(span):
                yield self._word(span, box)
                continue
            for is_struck, group in groupby(span, key=struck.__contains__):
                if not is_struck:
                    kept = list(group)
                    yield self._word(kept, self._box(kept))

    def _spans(self, token: range) -> list[Sequence[int]]:
        """The token's letters, split where the type or the height changes."""
        if self._object(token[0]) == self._object(token[-1]):
            return [token]
        groups = groupby(token, key=lambda index: (self._style(index), round(self._baseline(index))))
        return [list(group) for _, group in groups]

    def _word(self, span: Sequence[int], box: _Box) -> Word:
        style = self._style(span[0])
        text = _LINE_END_HYPHEN.sub("-", self._text[span[0] : span[-1] + 1])
        if not text.isascii():  # PDFium gives a letter beyond U+FFFF as two
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore") or "\ufffd"
        text = _LOOK_ALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        left, right = sorted(_upright(x, y, style.angle)[0] for x, y in (box[:2], box[2:]))
        before = self._text[span[0] - 1 : span[0]]
        return Word(text, left, right, self._baseline(span[0]), style, not before.strip("\x02\ufffe").strip())

    def _shows(self, box: _Box, style: Style) -> bool:
        if style.size < _SMALLEST_TYPE or not _overlap(box, self._sheet):
            return False
        return not style.is_white or any(_overlap(box, drawing) for drawing in self._drawings)

    def _struck(self, spans: list[Sequence[int]], boxes: list[_Box]) -> set[int]:
        """The letters that a line is drawn through. A line that runs on far beyond them is a rule."""
        struck: set[int] = set()
        for left, right, height in self._strokes():
            crossed: dict[int, float] = {}
            for span, box in zip(spans, boxes, strict=True):
                if box[1] < height < box[3] and box[0] < right and left < box[2]:
                    style = self._style(span[0])
                    if style.angle == 0 and 0.12 < (height - self._baseline(span[0])) / style.size < 0.55:
                        for index in span:
                            start, _, end, _ = self._box([index])
                            if left < (start + end) / 2 < right:
                                crossed[index] = end - start
            if sum(crossed.values()) > 0.6 * (right - left):
                struck.update(crossed)
        return struck

    def _strokes(self) -> list[tuple[float, float, float]]:
        """The left end, right end and height of each thin level line, and of each strike-out annotation."""
        raw = self._raw
        boxes = [box for box in self._drawings if box[3] - box[1] < 2.5 and box[2] - box[0] > 3]
        if len(boxes) > 1000:  # a chart or a map, which would take long to compare with every word
            boxes = []
        for number in range(raw.FPDFPage_GetAnnotCount(self._page)):
            annotation, quad = raw.FPDFPage_GetAnnot(self._page, number), raw.FS_QUADPOINTSF()
            if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT:
                for part in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                    raw.FPDFAnnot_GetAttachmentPoints(annotation, part, quad)
                    boxes.append((quad.x1, quad.y3, quad.x2, quad.y1))
            raw.FPDFPage_CloseAnnot(annotation)
        return [(left, right, (bottom + top) / 2) for left, bottom, right, top in boxes]

    def _drawing_boxes(self) -> Iterator[_Box]:
        raw = self._raw
        left, bottom, right, top = (ctypes.c_float() for _ in range(4))
        for number in range(raw.FPDFPage_CountObjects(self._page)):
            item = raw.FPDFPage_GetObject(self._page, number)
            if raw.FPDFPageObj_GetType(item) != raw.FPDF_PAGEOBJ_TEXT:
                raw.FPDFPageObj_GetBounds(item, left, bottom, right, top)
                yield left.value, bottom.value, right.value, top.value

    def _box(self, span: Sequence[int]) -> _Box:
        first, last = self._raw.FS_RECTF(), self._raw.FS_RECTF()
        self._raw.FPDFText_GetLooseCharBox(self._letters.raw, span[0], first)
        self._raw.FPDFText_GetLooseCharBox(self._letters.raw, span[-1], last)
        left, right = min(first.left, last.left), max(first.right, last.right)
        return left, min(first.bottom, last.bottom), right, max(first.top, last.top)

    def _baseline(self, index: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        self._raw.FPDFText_GetCharOrigin(self._letters.raw, index, x, y)
        return _upright(x.value, y.value, self._style(index).angle)[1]

    def _object(self, index: int) -> int | None:
        """The address of the piece of text that draws a letter. All its letters have one style."""
        if index not in self._objects:
            pointer = self._raw.FPDFText_GetTextObject(self._letters.raw, index)
            self._objects[index] = ctypes.addressof(pointer.contents) if pointer else None
        return self._objects[index]

    def _style(self, index: int) -> Style:
        key = self._object(index)
        if key not in self._styles:
            raw, letters = self._raw, self._letters.raw
            matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(200)
            red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
            raw.FPDFText_GetMatrix(letters, index, matrix)
            raw.FPDFText_GetFontInfo(letters, index, name, len(name), None)
            has_colour = raw.FPDFText_GetFillColor(letters, index, red, green, blue, alpha)
            font = name.value.decode(errors="replace")
            size = abs(raw.FPDFText_GetFontSize(letters, index)) * math.hypot(matrix.c, matrix.d)
            _, bottom, _, top = self._box([index])
            if size < (top - bottom) / 4:  # bitmap fonts keep their scale to themselves
                size = 0.8 * (top - bottom)
            self._styles[key] = Style(
                size=round(size, 1),
                angle=round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360,
                is_bold=bool(_BOLD_FONT.search(font)),
                is_code=bool(_CODE_FONT.search(font)),
                is_white=bool(has_colour) and (min(red.value, green.value, blue.value) > 250 or not alpha),
            )
        return self._styles[key]


def _upright(x: float, y: float, angle: int) -> tuple[float, float]:
    if not angle:
        return x, y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, y * cos - x * sin


def _overlap(box: _Box, other: _Box) -> bool:
    return box[0] <= other[2] and other[0] <= box[2] and box[1] <= other[3] and other[1] <= box[3]
