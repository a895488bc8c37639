"""Tying each sentence and table cell of a report to its citations."""

import re
from collections.abc import Iterable, Iterator, Sequence

from crew.dossier import Citation, GivenBlock, GivenReport, GivenSentence
from crew.sources.formats.plain import columns, one_line
from crew.sources.given.blocks import RawBlock
from crew.sources.given.marks import with_plain_marks, without_citations
from crew.sources.given.references import MARK, References, split_off_references
from crew.text.sentences import split_sentences

_BULLET = re.compile(r"[-•●▪]\s+|(\d{1,3}[.)])\s+|(\d{1,2}、)")
_SOURCE_COLUMN = re.compile(
    r"sources?|ref(?:erence)?s?\.?|citations?|links?|(?:资料|数据)?来源|出处|引用", re.I
)
_SOURCE_LINE = re.compile(r"[(（]?(?:sources?|(?:资料|数据)?来源)\s*[:：]", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[.!?,;:。！？，；：、][\"'”’)）」]*$")
_WIDEST_WRAPPED_LINE = 140
_NARROWEST_MARGIN = 40


def report_from(raw: Sequence[RawBlock]) -> GivenReport:
    builder = _Builder()
    for body, references in split_off_references(raw):
        builder.add(with_plain_marks(body, references), references)
    return builder.report


class _Builder:
    def __init__(self) -> None:
        self.report = GivenReport()
        self._references = References([])
        self._columns: list[str] = []
        self._latest: list[GivenSentence] = []
        """Those of the last paragraph, or of all of the last table."""
        self._lead_in: list[Citation] = []
        """Those of the sentence that ends in a colon above a list."""

    def add(self, blocks: Sequence[RawBlock], references: References) -> None:
        self._references = references
        for block in blocks:
            self._add_block(block)

    def _add_block(self, block: RawBlock) -> None:
        if block.kind == "row":
            self._add_row(block)
        elif block.kind == "paragraph" or (block.kind == "heading" and MARK.search(block.cells[0])):
            for text in _paragraphs(block.cells[0]):
                self._add_paragraph(text)
        else:
            self._lead_in = []
            text = block.cells[0] if block.kind == "code" else self._words(block.cells[0])
            self.report.blocks.append(GivenBlock(kind=block.kind, text=text, level=block.level))

    def _add_paragraph(self, text: str) -> None:
        bullet = _BULLET.match(text)
        sentences, citations = self._sentences(text[bullet.end() :] if bullet else text)
        if not sentences or (citations and len(sentences) == 1 and _SOURCE_LINE.match(text)):
            # A line of citations alone is for what stands above it.
            for sentence in self._latest:
                sentence.citations = sentence.citations or citations
            if not any(sentence.citations for sentence in self._latest):
                return
            self._latest[-1].citations = _distinct([*self._latest[-1].citations, *citations])
            return
        _share_citations(sentences)
        if bullet:
            for sentence in sentences:
                sentence.nearby = [] if sentence.citations else sentence.nearby or self._lead_in
        else:
            self._lead_in = sentences[-1].citations if sentences[-1].text.endswith((":", "：")) else []
        marker = (bullet[1] or bullet[2] or "") if bullet else ""
        block = GivenBlock(kind="item" if bullet else "paragraph", text=marker, cells=[self._kept(sentences)])
        self.report.blocks.append(block)
        self._latest = sentences

    def _add_row(self, row: RawBlock) -> None:
        if row.level:
            self._columns, self._latest = [self._words(cell) for cell in row.cells], []
            self.report.blocks.append(GivenBlock(kind="header", columns=self._columns))
            return
        label = self._words(row.cells[0])
        cells: list[list[GivenSentence]] = []
        of_row: list[Citation] = []
        for number, text in enumerate(row.cells):
            column = self._columns[number] if number < len(self._columns) else ""
            is_source = bool(_SOURCE_COLUMN.fullmatch(column))
            sentences, citations = self._sentences(
                f"[{text}]" if is_source and re.fullmatch(r"[\d, –-]+", text) else text
            )
            is_label = number == 0 or (is_source and bool(citations))
            if is_label or not sentences:
                of_row += citations
            _share_citations(sentences)
            for sentence in sentences:
                sentence.is_label = is_label
                sentence.place = "" if is_label else ", ".join(filter(None, [label, column]))
            cells.append(sentences)
        stated = [sentence for cell in cells for sentence in cell if not sentence.is_label]
        in_row = _distinct(citation for sentence in stated for citation in sentence.citations)
        for sentence in stated:
            sentence.citations = sentence.citations or _distinct(of_row)
            sentence.nearby = [] if sentence.citations else in_row
        if not stated:
            for sentence in cells[0]:
                sentence.is_label, sentence.citations = False, _distinct(of_row)
        self.report.blocks.append(GivenBlock(kind="row", cells=[self._kept(cell) for cell in cells]))
        self._latest += stated

    def _sentences(self, text: str) -> tuple[list[GivenSentence], list[Citation]]:
        """A citation belongs to the sentence that it stands in or after."""
        words, placed = without_citations(text, self._references)
        sentences, starts, done = [], [], 0
        for sentence in split_sentences(words) or [words.strip()]:
            if any(map(str.isalnum, sentence)):
                starts.append(words.find(sentence, done))
                done = starts[-1] + len(sentence)
                sentences.append(GivenSentence(text=one_line(sentence)))
        for place, citation in placed if sentences else []:
            owner = sentences[max(0, sum(start < place for start in starts) - 1)]
            owner.citations = _distinct([*owner.citations, citation])
        return sentences, _distinct(citation for _, citation in placed)

    def _kept(self, sentences: Sequence[GivenSentence]) -> list[int]:
        first = len(self.report.sentences)
        self.report.sentences += sentences
        return list(range(first, first + len(sentences)))

    def _words(self, text: str) -> str:
        return one_line(without_citations(text, self._references)[0])


def _share_citations(sentences: Sequence[GivenSentence]) -> None:
    """A paragraph's only citation, at its end, is for all of it. Another may be for those before it."""
    if sentences and not any(sentence.citations for sentence in sentences[:-1]):
        for sentence in sentences:
            sentence.citations = sentences[-1].citations
    following: list[Citation] = []
    for sentence in reversed(sentences):
        following = sentence.citations or following
        sentence.nearby = [] if sentence.citations else following


def _paragraphs(text: str) -> Iterator[str]:
    """Lines that were wrapped at a margin are joined. Any other line is a paragraph of its own."""
    waiting: list[str] = []
    margin = max([_NARROWEST_MARGIN, *map(_width, text.splitlines())])
    for line in text.splitlines():
        if waiting and (_BULLET.match(line) or _ends_between(waiting[-1], line, margin)):
            yield one_line("\n".join(waiting))
            waiting = []
        waiting.append(line)
    yield one_line("\n".join(waiting))


def _ends_between(line: str, following: str, margin: int) -> bool:
    """After a line too long to have been wrapped, or a short one with no full stop, such as a title."""
    if following[0].islower():
        return False
    word = following.split()[0]
    filled = columns(line) + (len(word) if word.isascii() else 2)
    is_title = filled < 0.6 * margin and not _CLAUSE_END.search(line) and not line[0].islower()
    return _width(line) > _WIDEST_WRAPPED_LINE or (is_title and not MARK.match(following))


def _width(line: str) -> int:
    return columns(re.sub(r"\ue001.*?\ue002", "", line))


def _distinct(citations: Iterable[Citation]) -> list[Citation]:
    return list(dict.fromkeys(citations))
