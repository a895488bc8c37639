"""Cutting a page into sentences, choosing those that matter, and cutting quotes from them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from crew.dossier import Rerank, Source
from crew.text.bm25 import Index
from crew.text.words import estimate_tokens, language_of, terms, words

MAX_SENTENCE = {"en": 600, "zh": 240}
MAX_QUOTE = {"en": 800, "zh": 320}
RERANKED = 32
_QUOTE_GAP = 300  # characters that nobody chose, which a quote may bridge

_LINE = re.compile(r"[^\r\n]+")
_END = re.compile(r"""[。！？]+[”’」』）)"]*|(?<![.!?])[.!?]++["'”’)\]]*(?:\[\w{1,3}\])*(?=\s|$)""")
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rep|Rev|Lt|Col|Capt|vs|v|cf|approx|e\.g|i\.e)"
    r"|(?<![\w°/+-])[A-Z]|^\s*\d{1,2}(?:\.\d+)*)$"
)
_BEFORE_NUMBER = re.compile(
    r"\b(?:No|Fig|Vol|Art|Sec|pp?|ca?|al|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)$"
)
_BULLET = re.compile(r"\s*(?:[-*•>]\s+)*")
_PAUSES = (re.compile(r"[;；]"), re.compile(r", |[，、]"), re.compile(r"\s"))
_TITLE_MARK = re.compile(r" [-|–—] ")
_TITLE_WORD = re.compile(r"\S+(?= [A-Z\d])")
_WRAPPED_LINE = 50  # a shorter line without a full stop is a heading or a list item


@dataclass(frozen=True)
class Passage:
    """A stretch of a source: `text == source.text[start:end]`."""

    source: str
    start: int
    end: int
    text: str


def sentences(source: Source) -> list[Passage]:
    text = source.text
    cuts = sorted({0, *_run_in_titles(source), len(text)})
    spans = ((a + start, a + end) for a, b in pairwise(cuts) for start, end in _spans(text[a:b]))
    return [Passage(source.id, start, end, text[start:end]) for start, end in spans]


def split_sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in _spans(text)]


def best_sentences(
    source: Source, question: str, max_tokens: int, rerank: Rerank | None = None
) -> list[Passage]:
    """The sentences of the whole page that bear most on the question, in page order, within the budget."""
    page = sentences(source)
    ranked = rank_sentences(page, question, rerank)
    if language_of(source.text) != language_of(question):
        # Words cannot show what relates across languages, and a page's opening usually sums it up.
        ranked += range(min(len(page), RERANKED))
    chosen: set[int] = set()
    room = max_tokens
    for position in _with_neighbours(ranked):
        if position not in chosen and 0 <= position < len(page):
            cost = estimate_tokens(page[position].text)
            if cost <= room and (chosen or position in ranked):
                chosen.add(position)
                room -= cost
    return [page[position] for position in sorted(chosen)]


def rank_sentences(page: Sequence[Passage], question: str, rerank: Rerank | None) -> list[int]:
    """The positions of the sentences that share a term with the question, best first, each text once."""
    by_text: dict[str, int] = {}
    for position in Index(passage.text for passage in page).best(terms(question), len(page)):
        by_text.setdefault(page[position].text, position)
    ranked = list(by_text.values())
    head = ranked[:RERANKED]
    texts = [page[position].text for position in head]
    if rerank and head and language_of(question) == language_of(" ".join(texts)) == "en":
        scores = dict(zip(head, rerank(question, texts), strict=True))
        head.sort(key=lambda position: -scores[position])
    return head + ranked[RERANKED:]


def cut_quote(source: Source, chosen: Sequence[Passage]) -> str:
    """One exact substring: the longest run of chosen sentences that lie close together."""
    limit = MAX_QUOTE[language_of(" ".join(passage.text for passage in chosen))]
    runs: list[list[Passage]] = []
    for passage in sorted(set(chosen), key=lambda passage: passage.start):
        if (
            runs
            and passage.start - runs[-1][-1].end <= _QUOTE_GAP
            and passage.end - runs[-1][0].start <= limit
        ):
            runs[-1].append(passage)
        else:
            runs.append([passage])
    if not runs:
        return ""
    run = max(runs, key=lambda run: (len(run), chosen[0] in run))
    return source.text[run[0].start : run[-1].end]


def _run_in_titles(source: Source) -> Iterator[int]:
    """The ends of titles such as "Tarn Bridge - Wikipedia" that run into the text without a line break."""
    names = {
        "".join(words(name)).removeprefix("the")
        for name in (source.publisher, source.publisher.partition(".")[0])
    }
    for mark in _TITLE_MARK.finditer(source.text):
        name = ""
        for word in _TITLE_WORD.finditer(source.text, mark.end(), mark.end() + 50):
            name += "".join(words(word.group()))
            if name.removeprefix("the") in names - {""}:
                yield word.end()
                break


def _with_neighbours(ranked: Sequence[int]) -> Iterator[int]:
    """A few hits, then their neighbours, and so on: context for a good hit beats a poor hit."""
    for start in range(0, len(ranked), 6):
        hits = ranked[start : start + 6]
        yield from hits
        for position in hits[:3] if start + 6 < len(ranked) else hits:
            yield from (position - 1, position + 1)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for start, end in _paragraphs(text):
        for mark in _END.finditer(text, start, end):
            before = text[max(start, mark.start() - 12) : mark.start()]
            if _ends_sentence(before, mark.group(), text[mark.end() : min(end, mark.end() + 8)].lstrip()):
                yield from _bounded(text, start, mark.end())
                start = mark.end()
        yield from _bounded(text, start, end)


def _paragraphs(text: str) -> list[tuple[int, int]]:
    """Lines, with those of a hard-wrapped sentence joined."""
    found: list[tuple[int, int]] = []
    previous = ""
    for match in _LINE.finditer(text):
        line = match.group().strip()
        is_open = len(previous) >= _WRAPPED_LINE and (previous[-1].isalnum() or previous[-1] == ",")
        if is_open and line[:1].islower() and text[found[-1][1] : match.start()] in ("\n", "\r\n"):
            found[-1] = (found[-1][0], match.end())
        else:
            found.append(match.span())
        previous = line
    return found


def _ends_sentence(before: str, mark: str, after: str) -> bool:
    if mark[0] in "。！？":
        return True
    if after[:1].islower():
        return False
    if mark != ".":
        return True
    return not (_ABBREVIATION.search(before) or (after[:1].isdigit() and _BEFORE_NUMBER.search(before)))


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The span without bullets and outer space; a run-on is cut at its strongest pauses."""
    if bullet := _BULLET.match(text, start, end):
        start = bullet.end()
    limit = MAX_SENTENCE[language_of(text[start : start + 600])] if end - start > MAX_SENTENCE["zh"] else end
    while start < end:
        stop = end if end - start <= limit else _last_pause(text, start + limit // 3, start + limit)
        piece = text[start:stop]
        if piece.strip():
            yield start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        start = stop


def _last_pause(text: str, start: int, end: int) -> int:
    for pause in _PAUSES:
        if stops := [match.end() for match in pause.finditer(text, start, end)]:
            return stops[-1]
    return end
