"""Breaks a paragraph into lines and draws them.

fpdf2 wraps either at spaces or anywhere, and its table cells hold one style. A report mixes Chinese with
English, and links with marks, in one cell.
"""

import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import regex
from fpdf import FPDF
from fpdf.enums import TextMode

from crew.report.paged import LOOKS, TONE_COLOURS, Look, Paragraph, Span
from crew.report.pdf_fonts import Face, own_face

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_WIDE = r"[\p{ea=W}\p{ea=F}]"
_OPENING = r"[\p{Ps}\p{Pi}$£¥€￥]"
_CLOSING = r"[\p{Pe}\p{Pf}\p{lb=CL}\p{lb=EX}\p{lb=IS}\p{lb=NS}\p{M}%％…—· ]"
# After a space, beside a Chinese character, or inside an address; never so that a line begins with closing
# punctuation or ends with opening punctuation. A citation stays with the word before it.
_BREAK = regex.compile(
    rf"(?<=\])(?=\[)|(?!\[\d+\])(?:(?<= )|(?<!{_OPENING})(?!{_CLOSING})"
    rf"(?:(?<={_WIDE})|(?={_WIDE})|(?<=\w\w[/\-–—&_])(?=\w\w)))"
)
_SPACE_IN_RIGHT_TO_LEFT = regex.compile(r"(?<=[\p{bc=R}\p{bc=AL}]\p{M}*) (?=[\p{bc=R}\p{bc=AL}])")
_NEEDS_SHAPING = regex.compile(r"[\u0590-\u109f\u1780-\u17ff\ufb1d-\ufdff\ufe70-\ufefc]")


def visible(text: str) -> str:
    """Accents joined to their letters, and without the characters that draw nothing."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour)
    return red, green, blue


@dataclass(frozen=True)
class Run:
    """Text of one span, in one font."""

    text: str
    span: Span
    face: Face
    look: Look

    @property
    def is_bold(self) -> bool:
        return self.look.bold or self.span.tone in ("strong", "warning")


class Pen:
    """Measures, wraps and draws text, each character in a font that has it."""

    def __init__(self, pdf: FPDF, faces: Mapping[str, Face]) -> None:
        self._pdf, self._faces = pdf, faces
        self._regular, self._bold = own_face(), own_face("Semibold")
        self._families: dict[Face, str] = {}
        self._widths: dict[tuple[str, Face, bool, float], float] = {}

    def wrap(self, paragraph: Paragraph, width: float) -> list[list[Run]]:
        lines: list[list[Run]] = [[]]
        used = 0.0
        for word in self._words(paragraph):
            fits = self.width(_trimmed(word)) <= width
            for piece in [word] if fits else _letters(word):
                if lines[-1] and used + self.width(_trimmed(piece)) > width:
                    lines.append([])
                    used = 0
                lines[-1] += piece
                used += self.width(piece)
        return [_merged(_trimmed(line)) for line in lines]

    def width(self, runs: list[Run]) -> float:
        return sum(map(self._width_of, runs))

    def draw(self, line: list[Run], x: float, y: float, height: float) -> None:
        for run in line:
            width, pdf = self._width_of(run), self._select_font(run)
            colour = rgb(TONE_COLOURS.get(run.span.tone, run.look.colour))
            pdf.set_text_color(*colour)
            pdf.set_xy(x, y)
            if run.is_bold and run.face != self._regular:  # a system font may have no bold: outline it
                with pdf.local_context(
                    text_mode=TextMode.FILL_STROKE, line_width=run.look.size / 40, draw_color=colour
                ):
                    pdf.cell(width, height, run.text)
            else:
                pdf.cell(width, height, run.text)
            if link := (f"#reference_{run.span.cites}" if run.span.cites else run.span.url):
                pdf.link(x, y, width, height, link)
            x += width

    def _width_of(self, run: Run) -> float:
        """Remembered, because each word is measured several times as a line is filled."""
        key = (run.text, run.face, run.is_bold, run.look.size)
        if key not in self._widths:
            self._widths[key] = self._select_font(run).get_string_width(run.text)
        return self._widths[key]

    def _select_font(self, run: Run) -> FPDF:
        face = self._bold if run.is_bold and run.face == self._regular else run.face
        if face not in self._families:
            self._families[face] = f"face{len(self._families)}"
            self._pdf.add_font(self._families[face], fname=face.path, collection_font_number=face.number)
        self._pdf.set_font(self._families[face], size=run.look.size)
        self._pdf.set_text_shaping(bool(_NEEDS_SHAPING.search(run.text)))
        return self._pdf

    def _words(self, paragraph: Paragraph) -> Iterator[list[Run]]:
        """The pieces between which a line may break."""
        letters = list(self._characters(paragraph))
        text = "".join(letter.text for letter in letters)
        breaks = sorted({0, len(text), *(match.start() for match in _BREAK.finditer(text))})
        for start, end in pairwise(breaks):
            yield _merged(letters[start:end])

    def _characters(self, paragraph: Paragraph) -> Iterator[Run]:
        look = LOOKS[paragraph.style]
        for span in paragraph.spans:
            face, text = self._regular, visible(span.text)
            # Words that read from the right must stay in one run, or they would be set left to right.
            inside = {match.start() for match in _SPACE_IN_RIGHT_TO_LEFT.finditer(text)}
            for index, character in enumerate(text):
                if index not in inside:
                    face = self._faces.get(character, self._regular)
                shown = character if character in self._faces else f"[U+{ord(character):04X}]"
                yield from (Run(letter, span, face, look) for letter in shown)


def _merged(runs: list[Run]) -> list[Run]:
    groups = [list(group) for _, group in groupby(runs, lambda run: (run.span, run.face))]
    return [replace(group[0], text="".join(run.text for run in group)) for group in groups]


def _letters(word: list[Run]) -> list[list[Run]]:
    return [[replace(run, text=letter)] for run in word for letter in regex.findall(r"\X", run.text)]


def _trimmed(runs: list[Run]) -> list[Run]:
    if not runs or not runs[-1].text.endswith(" "):
        return runs
    last = runs[-1].text.rstrip(" ")
    return [*runs[:-1], replace(runs[-1], text=last)] if last else runs[:-1]
