"""Notes without a model: a page's best sentences, shortened to what bears on the question."""

import re
from collections.abc import Collection, Sequence
from heapq import nlargest

from crew.dossier import Note, Rerank, Source
from crew.extractive.echoes import Echoes
from crew.extractive.prose import is_balanced, is_statement, prose, without_opener
from crew.extractive.relevance import addresses, asks_figure, bears_on, echo_weight, question_terms, relevance
from crew.extractive.words import chinese, english, pattern
from crew.text.figures import figures
from crew.text.sentences import rank_sentences
from crew.text.words import language_of, length_in_words, overlap, terms

_SHORTLIST = 24
_LONGLIST = 100
_REDUNDANT = 0.85
_ANSWER_BONUS = 0.2  # for naming the answer that most pages give; half for the next, and so on

_OPINION = pattern("opinion")

_SHORTEST = 4  # words that a shortened sentence keeps
_ASIDE = re.compile(
    rf" \([^()]*\)|（[^（）]*）|, {english('aside')} [^,]*,(?= [a-z])|^{chinese('lead_in')}[，：:]"
)
_TRAILER = {"en": re.compile(rf"; |, {english('trailer')} "), "zh": re.compile("[，；]")}
_VERB = {"en": re.compile(rf"\b{english('finite_verb')}\b"), "zh": re.compile(chinese("finite_verb"))}
_DEPENDENT = pattern("dependent_clause")
_UNFINISHED = re.compile(f"{chinese('unfinished')}$")
_QUALIFIER = pattern("qualifier")


def extract_notes(
    source: Source,
    question: str,
    limit: int,
    rerank: Rerank | None = None,
    answers: Sequence[str] = (),
    among: Collection[str] = (),
    echoes: Echoes | None = None,
) -> list[Note]:
    """Up to `limit` statements that bear on the question, best first; none if the page doesn't address it.

    `answers` are the names or figures that the pages put forward, the likeliest first.
    With `among`, only those sentences are taken. With `echoes`, what other pages say too comes first.
    """
    if not addresses(source, question):
        return []
    page = [sentence for sentence in prose(source) if is_statement(sentence.text)]
    page = [sentence for sentence in page if not among or sentence.text in among]
    matching = [page[position].text for position in rank_sentences(page, question, None)]
    shortlist, gains = matching[:_SHORTLIST], {}
    if echoes and (weight := echo_weight(question)):
        gains = {text: weight * echoes.of(text, source.publisher) for text in matching[:_LONGLIST]}
        shortlist = list(dict.fromkeys(shortlist + nlargest(2 * limit, gains, key=gains.__getitem__)))
    scores = {
        text: score + gains.get(text, 0) + _bonus(text, answers)
        for text, score in zip(shortlist, relevance(question, shortlist, rerank), strict=True)
    }
    quotes: list[str] = []
    for quote in sorted(shortlist, key=lambda text: -scores[text])[: 3 * limit]:
        is_new = all(overlap(quote, other) < _REDUNDANT for other in quotes)
        if len(quotes) < limit and is_new and bears_on(question, quote, source.title, rerank):
            quotes.append(quote)
    return [_note(source, quote, question, answers) for quote in quotes]


def _bonus(quote: str, answers: Sequence[str]) -> float:
    for rank, value in enumerate(answers, 1):
        if value.rpartition(" ")[2] in quote:  # a surname will do
            return _ANSWER_BONUS / rank
    return 0


def _note(source: Source, quote: str, question: str, answers: Sequence[str]) -> Note:
    whole = " ".join(re.sub(r"(?<=[.,;。，])(?:\[\w{1,3}\])+", "", quote).split())
    if _OPINION.search(quote):
        return Note(text=whole, source=source.id, quote=quote, kind="opinion")
    wanted = question_terms(question).union(*map(terms, answers))
    text = abridge(whole, wanted, asks_figure(question))
    unabridged = None if text == whole else whole
    return Note(
        text=text, source=source.id, quote=quote, unabridged=unabridged, head_start=_bonus(text, answers)
    )


def abridge(sentence: str, wanted: Collection[str], needs_figure: bool = False) -> str:
    """The sentence without the openers, asides and last clauses that add none of the `wanted` terms.

    Words are only ever left out. The result is still to be judged against the whole sentence.
    """
    text = without_opener(sentence)

    def can_spare(kept: str, cut: str) -> bool:
        lost = set(terms(text)).difference(terms(kept))
        stated = figures(kept)
        if needs_figure and not stated.amounts and (figures(text).amounts or not stated.dates):
            return False
        # What is cut must not be what makes the rest true.
        return lost.isdisjoint(wanted) and length_in_words(kept) >= _SHORTEST and not _QUALIFIER.search(cut)

    for aside in reversed(list(_ASIDE.finditer(text))):
        if can_spare(shorter := text[: aside.start()] + text[aside.end() :], aside.group()):
            text = shorter
    language = language_of(text)
    for pause in _TRAILER[language].finditer(text):
        head, tail = text[: pause.start()], text[pause.start() :]
        if _is_whole(head) and can_spare(head, tail):
            return head + ("。" if language == "zh" else ".")
    return text


def _is_whole(head: str) -> bool:
    """Whether the start of a sentence is a sentence."""
    if not is_balanced(head) or head.count('"') % 2:
        return False
    if language_of(head) == "zh":
        last = head.rpartition("，")[2]
        is_open = _DEPENDENT.match(last) or _UNFINISHED.search(last) or _QUALIFIER.search(head)
        return not is_open and bool(_VERB["zh"].search(last, 1))  # a 为 that opens it is "for"
    main = head.partition(", ")[2] if _DEPENDENT.match(head) else head
    return bool(_VERB["en"].search(main.rpartition(", ")[2]))
