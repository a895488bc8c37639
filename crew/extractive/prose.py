"""Which of a page's sentences are its running text, and which of those can be read away from it."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from crew.dossier import Source
from crew.extractive.words import either, english, english_pattern, pattern
from crew.text.sentences import Passage, sentences
from crew.text.words import HAN, LETTERS, language_of, length_in_words, terms

_WORDS = (4, 60)
_FULL_STOP = re.compile(r"""[.。]["'”’)）」]*(?:\[\w{1,3}\])*$""")
_ANY_STOP = re.compile(r"""[.。!！?？:：]["'”’)）」]*(?:\[\w{1,3}\])*$""")
_NEEDS_CONTEXT = re.compile(rf"(?i)\W*{either('needs_context')}")
# "In this ad, …", "In the north, for instance, …", "Both are examples of this."
_POINTS_BACK = re.compile(
    rf"(?i)^(?:\w+ )?{english('preposition')} th(?:is|at|ese|ose) "
    rf"|\b{english('preposition')}\sth(?:is|ese)[.,]"
    rf"|^[^,]+, (?=for ){english('needs_context')},"
)
_PRONOUN_SUBJECT = re.compile(r"[A-Z][^A-Z]*, (?:he|she|they) ")
_NO_SENTENCE_START = re.compile(
    r"[a-z]+ |[\"”] |\(\w\) |\d{1,3} [A-Z][a-z]+ [a-z]"
)  # the last is a footnote's
_BOILERPLATE = pattern("boilerplate")
_NOT_PROSE = re.compile(rf"https?://|www\.|[|©{{}}#@]|\*\*|(?<![{HAN}])·| ; |\.\.\.|…")
# Two run together: "Tolls and fees The bridge is free.", or at a footnote's number, "It is free.14 Cars pay."
_RUN_IN = re.compile(
    rf"[\w)] {english('sentence_starter')} (?:[a-z]{{2}}|\d{{4}},)|[a-z]{{3}}\.\d{{1,3}}\s[A-Z]"
    rf"|^[^，。]*[{HAN}]{{4}} [{HAN}]{{2}}"
)
_DATELINE = r".{0,25}\b[A-Z]{4,}(?:, [\w.]+)?(?: \(\w+\))? [–—] (?=[A-Z])"
_HAN_DATELINE = r"[^，。]{2,40}?\d日电(?:\s*[（(][^）)]*[）)]\s*|\s+)"
_OPENER = re.compile(rf"^(?:(?i:{either('opener')})(?:，|, ?)|{_DATELINE}|{_HAN_DATELINE}|\d+\.(?=[A-Z]))")

_CAPTION = pattern("caption")
_BYLINE = r"[A-Z]\w+ [A-Z]\w+ ?[/|] ?[A-Z]"
_CREDIT = re.compile(rf"(?i:{either('picture_credit')})|{_BYLINE}")
_NAME = r"[A-Z][\w'’-]+(?:[ /|,]+[A-Z][\w'’-]+){0,5}"
_BARE_NAME = re.compile(rf"\(?{_NAME}\)?")
_OPENS_WITH_CREDIT = re.compile(
    rf"(?i:{english('picture_credit')}(?::| {english('picture_credit')}\b| by\b))"
    rf"|(?i:{english('picture_credit')}) of (?:the )?{_NAME}\.?$"
)
_CREDIT_IN_BRACKETS = re.compile(rf"\s*\({_BYLINE}")
_CREDIT_WORDS = 12
_CREDIT_LINES = 3
_CAPTION_SENTENCES = 4
# News captions give weekday and date together, in the present: "Ada Vell visits Tarn on Monday, May 5, 2025".
_FULL_DAY = re.compile(r"\b\w+day, [A-Z][a-z]+\.? \d\d?, \d{4}")
_PAST = english_pattern("past_verb")
_OPENING = 5  # words, in which a caption has its verb


def prose(source: Source) -> list[Passage]:
    """A page's sentences, without headings, code and captions. Many pages don't mark their captions."""
    lines = groupby(sentences(source), key=lambda sentence: source.text.rfind("\n", 0, sentence.start))
    paragraphs = [list(paragraph) for _, paragraph in lines]
    has_body = any(_is_running(a) and _is_running(b) for a, b in pairwise(paragraphs))
    found = []
    for n, paragraph in enumerate(paragraphs):
        above, below = paragraphs[max(0, n - _CREDIT_LINES - 1) : n], paragraphs[n + 1 : n + 2]
        if _is_credited(paragraph, above, below) or (has_body and _stands_apart(paragraph, above, below)):
            continue
        if above and _continues(above[-1][-1], paragraph[0]):
            paragraph = paragraph[1:]
        found += [sentence for sentence in paragraph if not _is_caption(sentence, source)]
    return [sentence for sentence in found if sentence.kind not in ("heading", "code")]


def is_statement(sentence: str) -> bool:
    """Whether a sentence asserts something and can be read away from its page."""
    if not _WORDS[0] <= length_in_words(sentence) <= _WORDS[1] or not _FULL_STOP.search(sentence):
        return False
    if _PRONOUN_SUBJECT.match(sentence) or _NEEDS_CONTEXT.match(without_opener(sentence)):
        return False
    if language_of(sentence) == "en" and (_NO_SENTENCE_START.match(sentence) or _is_title(sentence)):
        return False
    faults = (_POINTS_BACK, _RUN_IN, _BOILERPLATE, _NOT_PROSE)
    return is_balanced(sentence) and not any(fault.search(sentence) for fault in faults)


def is_balanced(text: str) -> bool:
    return all(text.count(a) == text.count(b) for a, b in ("()", "（）", "“”", "《》"))


def without_opener(sentence: str) -> str:
    """Without what only ties a sentence to its page: "However,", a dateline, a paragraph's number."""
    rest = _OPENER.sub("", sentence)
    needs_capital = rest != sentence and rest.strip() and rest.split()[0].islower()
    return rest[0].upper() + rest[1:] if needs_capital else rest


def _is_title(sentence: str) -> bool:
    """A headline, a copyright line or a list of names has no verb in lower case."""
    lower = [word for word in re.findall(LETTERS, sentence) if word.islower()]
    is_capitalised = bool(re.match("[A-Z]", sentence)) and not re.search(f"[{HAN}]", sentence)
    return (
        is_capitalised
        and not terms(" ".join(lower))
        and not re.search(rf"\b{english('auxiliary')}\b", sentence)
    )


def _is_running(paragraph: Sequence[Passage]) -> bool:
    return any(_ANY_STOP.search(sentence.text) for sentence in paragraph)


def _is_label(paragraph: Sequence[Passage]) -> bool:
    """A short line that is no sentence: a button, a name, a date."""
    first = paragraph[0]
    return first.kind == "text" and not _is_running(paragraph) and length_in_words(first.text) <= _OPENING


def _stands_apart(
    paragraph: Sequence[Passage], above: Sequence[Sequence[Passage]], below: Sequence[Sequence[Passage]]
) -> bool:
    """A lone sentence between two labels is a caption or a teaser, and no part of the article."""
    is_lone = len(paragraph) == 1 and paragraph[0].kind == "text"
    return is_lone and bool(above and below) and _is_label(above[-1]) and _is_label(below[0])


def _continues(above: Passage, sentence: Passage) -> bool:
    """Whether a sentence began on the line above, in text that was wrapped at a fixed width."""
    if above.kind != "text" or sentence.kind != "text" or _ANY_STOP.search(above.text):
        return False
    last = above.text.split()[-1]
    return "\n" in above.text + sentence.text or (last.isascii() and last.islower() and not terms(last))


def _is_credited(
    paragraph: Sequence[Passage], above: Sequence[Sequence[Passage]], below: Sequence[Sequence[Passage]]
) -> bool:
    """A picture's credit ends its caption, or has the next line to itself, or the lines before it."""
    if len(paragraph) > _CAPTION_SENTENCES:
        return False
    if any(_is_credit(line) for line in [paragraph[-1], *(p[0] for p in below if len(p) == 1)]):
        return True
    if len(paragraph) > 1 and _BARE_NAME.fullmatch(paragraph[-1].text):
        return True
    # Straight after a sentence, a credit is that sentence's, and what follows is the article.
    is_free = not any(map(_is_running, above))
    lines = " ".join(p[0].text for p in above[-_CREDIT_LINES:] if _is_label(p))
    is_scene = len(paragraph) == 1 and not _PAST.search(" ".join(paragraph[0].text.split()[:_OPENING]))
    return is_free and is_scene and bool(_CREDIT.search(lines))


def _is_credit(line: Passage) -> bool:
    if line.kind == "heading" or line.text.count("|") > 1:
        return False
    is_fragment = length_in_words(line.text) <= _CREDIT_WORDS and not line.text.endswith((".", "。"))
    return bool(_OPENS_WITH_CREDIT.match(line.text) or (is_fragment and _CREDIT.search(line.text)))


def _is_caption(sentence: Passage, source: Source) -> bool:
    day = _FULL_DAY.search(sentence.text)
    opening = sentence.text[: day.start()] if day else ""
    is_scene = len(opening.split()) > 3 and not _PAST.search(opening)
    is_marked = _CAPTION.search(sentence.text) or _CREDIT_IN_BRACKETS.match(source.text, sentence.end)
    return sentence.kind == "caption" or is_scene or bool(is_marked)
