"""Cutting a page into sentences, choosing those that matter, and cutting quotes from them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from sentencex import get_sentence_boundaries

from crew.dossier import Rerank, Source
from crew.text.blocks import Block, Kind, blocks
from crew.text.bm25 import Index
from crew.text.languages import written_in
from crew.text.words import estimate_tokens, language_of, terms, words

MAX_SENTENCE = {"en": 600, "zh": 240}
MAX_QUOTE = {"en": 800, "zh": 320}
RERANKED = 32
_QUOTE_GAP = 300  # characters that nobody chose, which a quote may bridge
_WINDOW = 2000  # characters given to sentencex at once, as its time grows with the square of a Chinese text

_FOOTNOTE_MARKS = re.compile(r"(?:\[\w{1,3}\]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+(?:,[⁰¹²³⁴⁵⁶⁷⁸⁹]+)*)*")
# Strongest first. sentencex keeps a quotation whole, so an overlong sentence may have full stops inside.
_PAUSES = tuple(map(re.compile, (r"[.!?] (?=[A-Z])|[。！？]", r"[;；]", r", |[，、]", r"\s")))
# sentencex takes a digit or a small letter for more of the same sentence, so it is shown a character instead.
_AFTER_HAN_STOP = re.compile(r"([。！？][”’」]? *)[a-z\d]")
_TITLE_MARK = re.compile(r" [-|–—] ")
_TITLE_WORD = re.compile(r"\S+(?= [A-Z\d])")


@dataclass(frozen=True)
class Passage:
    """A stretch of a source: `text == source.text[start:end]`."""

    source: str
    start: int
    end: int
    text: str
    kind: Kind = "text"
    """The kind of block that it is in. The block's mark, such as `## `, is no part of `text`."""


def sentences(source: Source) -> list[Passage]:
    """The sentences of a page in order. A heading, a row of a table or a line of code counts as one."""
    text = source.text
    language = written_in(text[:_WINDOW])
    title_ends = list(_run_in_titles(source))
    found = []
    for block in blocks(text):
        cuts = [block.start, *(end for end in title_ends if block.start < end < block.end), block.end]
        for part_start, part_end in pairwise(cuts):
            for start, end in _spans(text, Block(block.kind, part_start, part_end), language):
                found.append(Passage(source.id, start, end, text[start:end], block.kind))
    return found


def split_sentences(text: str) -> list[str]:
    language = written_in(text[:_WINDOW])
    return [text[start:end] for block in blocks(text) for start, end in _spans(text, block, language)]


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
        if position in chosen or not 0 <= position < len(page):
            continue
        cost = estimate_tokens(page[position].text)
        is_lone_neighbour = not chosen and position not in ranked
        if cost <= room and not is_lone_neighbour:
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
        last = runs[-1] if runs else None
        if last and passage.start - last[-1].end <= _QUOTE_GAP and passage.end - last[0].start <= limit:
            last.append(passage)
        else:
            runs.append([passage])
    if not runs:
        return ""
    # Of runs that are equally long, the one with the sentence that was chosen first.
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
        is_last = start + 6 >= len(ranked)
        for position in hits if is_last else hits[:3]:
            yield from (position - 1, position + 1)


def _spans(text: str, block: Block, language: str) -> Iterator[tuple[int, int]]:
    is_prose = block.kind in ("text", "item", "caption")
    ends = _sentence_ends(text, block, language) if is_prose else ()
    for start, end in pairwise([block.start, *ends, block.end]):
        yield from _within_limit(text, start, end)


def _sentence_ends(text: str, block: Block, language: str) -> Iterator[int]:
    """Where each sentence of a block ends, apart from the last."""
    # The English rules know Chinese and Japanese full stops too, while the reverse is not so.
    rules = "en" if language in ("zh", "ja") else language
    start = block.start
    while start < block.end:
        stop = min(start + _WINDOW, block.end)
        window = text[start:stop].encode(errors="replace").decode()  # Rust takes no half of a surrogate pair
        window = _AFTER_HAN_STOP.sub(r"\1字", window)
        last_end = start
        for sentence in get_sentence_boundaries(rules, window)[:-1]:
            end = start + len(window[: sentence["end_index"]].rstrip())
            if marks := _FOOTNOTE_MARKS.match(text, end, block.end):
                end = marks.end()
            around = text[end - 1 : end + 1]
            is_in_a_name = around.isascii() and not around[-1:].isspace()  # such as System.Text
            if last_end < end < block.end and not is_in_a_name:
                last_end = end
                yield end
        start = last_end if start < last_end and stop < block.end else stop


def _within_limit(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The span without outer space. One that is too long is cut at its strongest pauses."""
    limit = MAX_SENTENCE["en"]
    if end - start > MAX_SENTENCE["zh"]:
        limit = MAX_SENTENCE[language_of(text[start : min(end, start + limit)])]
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
