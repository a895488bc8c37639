"""Notes without a model: a page's best sentences, shortened to what bears on the question."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby, pairwise

from crew.dossier import Note, Rerank, Source
from crew.extractive.relevance import addresses, asks_figure, bears_on, question_terms, relevance
from crew.extractive.words import chinese, either, english, english_pattern, pattern
from crew.text.figures import figures
from crew.text.sentences import Passage, rank_sentences, sentences
from crew.text.words import HAN, language_of, length_in_words, overlap, terms

_WORDS = (4, 60)
_SHORTLIST = 24
_REDUNDANT = 0.85
_ANSWER_BONUS = 0.2  # for naming the answer that most pages give; half for the next, and so on

_FULL_STOP = re.compile(r"""[.。]["'”’)）」]*(?:\[\w{1,3}\])*$""")
_NEEDS_CONTEXT = re.compile(rf"(?i)\W*{either('needs_context')}")
_PRONOUN_SUBJECT = re.compile(r"[A-Z][^A-Z]*, (?:he|she|they) ")
_NO_SENTENCE_START = re.compile(r"[a-z]+ |[\"”] |\d{1,3} [A-Z][a-z]+ [a-z]")  # the last is a footnote's
_BOILERPLATE = pattern("boilerplate")
_NOT_PROSE = re.compile(rf"https?://|www\.|[|©{{}}#]|(?<![{HAN}])·| ; |\.\.\.|…")
# A heading that has run into the sentence after it: "Tolls and fees The bridge is free."
_RUN_IN = re.compile(rf"[\w)] {english('sentence_starter')} (?:[a-z]{{2}}|\d{{4}},)")
_CAPTION = pattern("caption")
_CREDIT = re.compile(rf"(?i:{either('picture_credit')})|[A-Z]\w+ [A-Z]\w+ ?[/|] ?[A-Z]")
_CREDIT_WORDS = 12
_CAPTION_SENTENCES = 3
# News captions give weekday and date together, in the present: "Ada Vell visits Tarn on Monday, May 5, 2025".
_FULL_DAY = re.compile(r"\b\w+day, [A-Z][a-z]+\.? \d\d?, \d{4}")
_PAST = english_pattern("past_verb")
_OPINION = pattern("opinion")

_SHORTEST = 4  # words that a shortened sentence keeps
_DATELINE = r".{0,25}\b[A-Z]{4,}(?:, [\w.]+)?(?: \(\w+\))? [–—] (?=[A-Z])"
_OPENER = re.compile(rf"^(?:(?i:{either('opener')})(?:，|, ?)|{_DATELINE}|\d+\.(?=[A-Z]))")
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
) -> list[Note]:
    """Up to `limit` statements that bear on the question, best first; none if the page doesn't address it.

    `answers` are the names or figures that the pages put forward, the likeliest first.
    With `among`, only those sentences are taken.
    """
    if not addresses(source, question):
        return []
    page = [sentence for sentence in prose(source) if is_statement(sentence.text)]
    page = [sentence for sentence in page if not among or sentence.text in among]
    shortlist = [page[position].text for position in rank_sentences(page, question, None)[:_SHORTLIST]]
    scores = dict(zip(shortlist, relevance(question, shortlist, rerank), strict=True))
    quotes: list[str] = []
    for quote in sorted(shortlist, key=lambda text: -scores[text] - _bonus(text, answers))[: 3 * limit]:
        is_new = all(overlap(quote, other) < _REDUNDANT for other in quotes)
        if len(quotes) < limit and is_new and bears_on(question, quote, source.title, rerank):
            quotes.append(quote)
    return [_note(source, quote, question, answers) for quote in quotes]


def prose(source: Source) -> list[Passage]:
    """A page's sentences, without headings, code and captions. Many pages don't mark their captions."""
    lines = groupby(sentences(source), key=lambda sentence: source.text.rfind("\n", 0, sentence.start))
    paragraphs = [list(paragraph) for _, paragraph in lines]
    found = []
    for paragraph, following in pairwise([*paragraphs, []]):
        # A picture's credit ends its caption, or has the next line to itself.
        ends = paragraph[-1:] + (following if len(following) == 1 else [])
        if len(paragraph) > _CAPTION_SENTENCES or not any(map(_is_credit, ends)):
            found += [sentence for sentence in paragraph if not _is_caption(sentence)]
    return [sentence for sentence in found if sentence.kind not in ("heading", "code")]


def _is_credit(line: Passage) -> bool:
    is_fragment = length_in_words(line.text) <= _CREDIT_WORDS and not line.text.endswith((".", "。"))
    return (
        line.kind != "heading"
        and line.text.count("|") < 2
        and is_fragment
        and bool(_CREDIT.search(line.text))
    )


def _is_caption(sentence: Passage) -> bool:
    day = _FULL_DAY.search(sentence.text)
    is_scene = (
        day
        and len(sentence.text[: day.start()].split()) > 3
        and not _PAST.search(sentence.text[: day.start()])
    )
    return sentence.kind == "caption" or bool(is_scene or _CAPTION.search(sentence.text))


def is_statement(sentence: str) -> bool:
    """Whether a sentence asserts something and can be read away from its page."""
    if not _WORDS[0] <= length_in_words(sentence) <= _WORDS[1] or not _FULL_STOP.search(sentence):
        return False
    if _PRONOUN_SUBJECT.match(sentence) or _NEEDS_CONTEXT.match(without_opener(sentence)):
        return False
    if language_of(sentence) == "en" and _NO_SENTENCE_START.match(sentence):
        return False
    return _is_balanced(sentence) and not any(p.search(sentence) for p in (_RUN_IN, _BOILERPLATE, _NOT_PROSE))


def _is_balanced(text: str) -> bool:
    return all(text.count(a) == text.count(b) for a, b in ("()", "（）", "“”", "《》"))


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


def without_opener(sentence: str) -> str:
    """Without what only ties a sentence to its page: "However,", a dateline, a paragraph's number."""
    rest = _OPENER.sub("", sentence)
    needs_capital = rest != sentence and rest.strip() and rest.split()[0].islower()
    return rest[0].upper() + rest[1:] if needs_capital else rest


def _is_whole(head: str) -> bool:
    """Whether the start of a sentence is a sentence."""
    if not _is_balanced(head) or head.count('"') % 2:
        return False
    if language_of(head) == "zh":
        last = head.rpartition("，")[2]
        is_open = _DEPENDENT.match(last) or _UNFINISHED.search(last) or _QUALIFIER.search(head)
        return not is_open and bool(_VERB["zh"].search(last))
    main = head.partition(", ")[2] if _DEPENDENT.match(head) else head
    return bool(_VERB["en"].search(main.rpartition(", ")[2]))
