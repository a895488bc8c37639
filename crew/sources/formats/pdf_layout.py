"""A PDF's lines in reading order, without line numbers, page numbers or running headers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median, median_low

from crew.sources.formats.pdf_lines import Line, Word
from crew.sources.formats.plain import SENTENCE_END, columns
from crew.text.words import HAN

_PAGE_NUMBER = re.compile(r"\W*(?:page |第 ?)?(?:\d{1,3}|[ivx]{1,5})(?: ?(?:of|/) ?\d+| ?页.{0,8})?\W*", re.I)
_LINE_NUMBER = re.compile(r"[0-9]{1,5}")
_MID_SENTENCE = re.compile(f"[a-zà-ÿ{HAN}]")
_FULL_STOP = re.compile(r"\w[.!?](?: |$)|。")
_POWER_BASE = re.compile(r"(?:^|[^\d.,])10$|(?<![A-Za-z])(?:[kcm]?m|ft|mi|[a-zA-Z])$")
_EDGE = 2  # lines at the top and at the foot of a page that may be a running header
_ALIGNED = 3  # points by which edges may differ and still line up
_NARROWEST_PROSE = 16  # letters a line; a Chinese character counts twice
_RULER = 15  # so many numbers down a margin, each drawn alone, number the lines whatever these say

_Page = list[Line]


def reading_order(pages: Sequence[_Page]) -> list[_Page]:
    unnumbered = _without_line_numbers(pages)
    return [_with_note_marks(_by_column(page)) for page in _without_running_lines(unnumbered)]


def line_spacing(lines: Sequence[Line]) -> float:
    """The usual distance from one line to the next."""
    drops = [line.baseline - below.baseline for line, below in pairwise(lines)]
    return median_low([drop for drop in drops if drop > 4] or [0])


def is_prose(lines: Sequence[Line]) -> bool:
    """Whether sentences run on from line to line, as they don't down the column of a table."""
    if len(lines) < 2 or median(columns(line.text) for line in lines) < _NARROWEST_PROSE:
        return False
    wraps = sum(
        not SENTENCE_END.search(line.text) and bool(_MID_SENTENCE.match(below.text))
        for line, below in pairwise(lines)
    )
    rows = sum(bool(line.cell_starts) for line in lines)
    has_stops = any(_FULL_STOP.search(line.text) for line in lines)
    return has_stops and wraps >= (len(lines) - 1) / 3 and rows < len(lines) / 2


def _without_line_numbers(pages: Sequence[_Page]) -> list[_Page]:
    """Numbers beside prose show where the margin is. They then also go beside a title or a table."""
    counts = [(page, numbers) for page in pages for numbers in _counting_numbers(page)]
    proven = [numbers[0] for page, numbers in counts if _number_prose(numbers, page)]
    unwanted = {
        id(number)
        for _, numbers in counts
        if any(_is_aligned(numbers[0], other) for other in proven)
        for number in numbers
    }
    return [_without(page, unwanted) for page in pages] if unwanted else list(pages)


def _is_aligned(word: Word, other: Word) -> bool:
    return min(abs(word.left - other.left), abs(word.right - other.right)) < _ALIGNED


def _counting_numbers(page: _Page) -> Iterator[list[Word]]:
    """Each strip of the page that holds nothing but numbers which count up in even steps."""
    words = [word for line in page if not line.is_turned for word in line.words]
    numbers = sorted((word for word in words if _LINE_NUMBER.fullmatch(word.text)), key=lambda w: w.left)
    ends = {id(word) for line in page for word in _outer_words(line)}
    strips: list[list[Word]] = []
    for number in (number for number in numbers if id(number) in ends):
        if strips and number.left < strips[-1][0].right:
            strips[-1].append(number)
        else:
            strips.append([number])
    for strip in strips:
        strip = _longest_count(sorted(strip, key=lambda word: -word.baseline))
        if not strip:
            continue
        left, right = min(word.left for word in strip), max(word.right for word in strip)
        inside = [
            word
            for word in words
            if word.left < right and left < word.right
            if strip[-1].baseline <= word.baseline <= strip[0].baseline
        ]
        if len(inside) <= 1.1 * len(strip):  # a wide formula may reach into the margin
            yield strip


def _outer_words(line: Line) -> list[Word]:
    """The first and last word, and any that stands alone between two columns."""
    words = line.words
    apart = [after for word, after in pairwise(words) if after.left - word.right > 0.7 * line.size]
    return [words[0], words[-1], *apart]


def _longest_count(numbers: list[Word]) -> list[Word]:
    steps = [int(below.text) - int(number.text) for number, below in pairwise(numbers)]
    if not steps:
        return numbers
    step = median_low(steps)
    if not 1 <= step <= 10:
        return []
    counted = [pair for pair, own in zip(pairwise(numbers), steps, strict=True) if 0 < own <= 3 * step]
    return list(dict.fromkeys(number for pair in counted for number in pair))


def _number_prose(numbers: list[Word], page: _Page) -> bool:
    """Whether the numbers count lines of prose, and not paragraphs, years or the rows of a table."""
    ids = set(map(id, numbers))
    alone = sum(len(line.words) == 1 and id(line.words[0]) in ids for line in page)
    if alone >= _RULER:
        return True
    values = [int(number.text) for number in numbers]
    is_by_fives = len(values) == 2 and values[0] % 5 == values[1] % 5 == 0
    if (len(values) < 3 and not is_by_fives) or (1900 < values[0] < 2100 and len(values) < _RULER):
        return False
    top, bottom = numbers[0].baseline + _ALIGNED, numbers[-1].baseline - _ALIGNED
    beside = _by_column([line for line in _without(page, ids) if bottom <= line.baseline <= top])
    pitch = median(
        (a.baseline - b.baseline) / max(1, int(b.text) - int(a.text)) for a, b in pairwise(numbers)
    )
    return pitch < 1.4 * line_spacing(beside) and is_prose(beside)


def _without(page: _Page, word_ids: set[int]) -> _Page:
    kept = ([word for word in line.words if id(word) not in word_ids] for line in page)
    return [line.with_words(words) for line, words in zip(page, kept, strict=True) if words]


def _without_running_lines(pages: Sequence[_Page]) -> Iterator[_Page]:
    """Page numbers go. A header stays where it first stands, since it may name the publisher."""
    edges = [_edges(page) for page in pages]
    repeats = Counter(key for edge in edges for key in {key for line in edge for key in _running_keys(line)})
    needed = 2 if len(pages) < 8 else 3
    for page, edge in zip(pages, edges, strict=True):
        running = [line for line in edge if any(repeats[key] >= needed for key in _running_keys(line))]
        numbers = [line for line in edge[:1] + edge[-1:] if _PAGE_NUMBER.fullmatch(line.text)]
        header = [line for line in running if line.page == 0 and not _PAGE_NUMBER.fullmatch(line.text)]
        yield header + [line for line in page if line not in running and line not in numbers]


def _edges(page: _Page) -> list[Line]:
    """The top and bottom lines, and then any stamp or watermark."""
    ordered = sorted((line for line in page if not line.is_turned), key=lambda line: -line.baseline)
    stamps = [line for line in page if line.is_turned and not _PAGE_NUMBER.fullmatch(line.text)]
    return ordered[:_EDGE] + stamps + ordered[_EDGE:][-_EDGE:]


def _running_keys(line: Line) -> list[tuple[str, int]]:
    """A running line is the same on each page, or has one number that keeps step with the pages."""
    text = line.text
    forms = [text]
    if not SENTENCE_END.search(text):
        for number in re.finditer(r"\d{1,5}", text[:200]):
            forms.append(f"{text[: number.start()]}<{int(number[0]) - line.page}>{text[number.end() :]}")
    return [(form, round(line.baseline / 10)) for form in forms]


def _by_column(page: _Page) -> _Page:
    """Most files draw one column after the other. Those that draw across the columns are put in order."""
    for edge in _column_edges(page):
        ordered: _Page = []
        for crosses, run in groupby(page, key=lambda line: _crosses(line, edge)):
            lines = list(run)
            ordered += lines if crosses else _split_at(edge, lines)
        page = ordered
    return page


def _column_edges(page: _Page) -> list[float]:
    """Where several lines start, or start again after a gap; from left to right."""
    starts = [line.left for line in page]
    for line in page:
        starts += [b.left for a, b in pairwise(line.words) if b.left - a.right > 0.7 * line.size]
    edges: list[float] = []
    for start, next_but_one in zip(sorted(starts), sorted(starts)[2:], strict=False):
        if next_but_one - start < _ALIGNED and (not edges or start - edges[-1] > 2 * _ALIGNED):
            edges.append(start)
    return [edge - _ALIGNED for edge in edges]


def _crosses(line: Line, edge: float) -> bool:
    if line.is_turned or not line.left < edge < line.right:
        return line.is_turned
    before = max(word.right for word in line.words if word.left < edge)
    after = min((word.left for word in line.words if word.left >= edge), default=before)
    return before > edge or after - before < 0.6 * line.size


def _split_at(edge: float, lines: _Page) -> _Page:
    """The left column and then the right one, if they are prose and the file alternates between them."""
    parts: list[tuple[bool, Line]] = []
    for line in lines:
        for is_right, group in groupby(line.words, key=lambda word: word.left >= edge):
            words = list(group)
            parts.append((is_right, line if len(words) == len(line.words) else line.with_words(words)))
    left = [line for is_right, line in parts if not is_right]
    right = [line for is_right, line in parts if is_right]
    changes = sum(a != b for (a, _), (b, _) in pairwise(parts))
    shorter = min(len(left), len(right))
    if shorter >= 2 and changes > 1.2 * shorter and is_prose(left) and is_prose(_first_column(right)):
        return left + right
    return lines


def _first_column(lines: _Page) -> _Page:
    """Each line up to its first wide gap, since a third column may follow."""
    ends = (line.cell_starts[0] if line.cell_starts else line.right + 1 for line in lines)
    return [
        line.with_words([word for word in line.words if word.left < end] or line.words)
        for line, end in zip(lines, ends, strict=True)
    ]


def _with_note_marks(page: _Page) -> _Page:
    """A raised number that has a footnote is written [2], as is the number that opens the footnote."""
    page = list(page)
    for at in range(len(page)):
        words = list(page[at].words)
        for place, (before, word) in enumerate(pairwise(page[at].words), 1):
            is_number = word.shift > 0 and re.fullmatch("[0-9]{1,3}", word.text) and not before.shift
            if is_number and (note := _footnote(word.text, page[at], page)) is not None:
                page[note] = _opened_by(word.text, page[note], bool(_POWER_BASE.search(before.text)))
                if not _POWER_BASE.search(before.text):
                    words[place] = replace(word, text=f"[{word.text}]")
        if words != list(page[at].words):
            page[at] = page[at].with_words(words)
    return page


def _footnote(number: str, marked: Line, page: _Page) -> int | None:
    """The lowest line in smaller type that opens with the number, best of all with nothing joined to it."""
    below = [
        at
        for at, line in enumerate(page)
        if line.baseline < marked.baseline and len(line.text) > len(number) + 3
        if line.size < 0.98 * marked.size or line.words[0].shift > 0
    ]
    for pattern in (rf"{number}[.)]?$|{number}[^\d.,]", rf"{number}[1-9]"):
        if found := [at for at in below if re.match(pattern, page[at].words[0].text)]:
            return min(found, key=lambda at: page[at].baseline)
    return None


def _opened_by(number: str, note: Line, may_be_power: bool) -> Line:
    """LibreOffice sets a note's number right against its text, so that note 1 on 12 people reads 112."""
    first, *others = note.words
    rest = first.text.removeprefix(number).lstrip(".)")
    if may_be_power and rest[:1].isdigit():
        return note
    words = [replace(first, text=rest), *others] if rest else others
    if not words:
        return note
    mark = replace(first, text=f"[{number}]", right=first.left, shift=1)
    return note.with_words([mark, replace(words[0], is_spaced=True), *words[1:]])
