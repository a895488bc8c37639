"""Notes without a model: a page's best sentences, word for word."""

import re

from crew.evidence.passages import rank_sentences, sentences
from crew.evidence.relevance import bears_on, question_terms, relevance
from crew.notebook import Note, Rerank, Source
from crew.text import language_of, length_in_words, overlap, terms

_WORDS = (4, 60)
_SHORTLIST = 24
_REDUNDANT = 0.85
_PAGE_COVERAGE = {"en": 0.6, "zh": 0.35}  # of the question's terms; a page with fewer is about something else

_FULL_STOP = re.compile(r"""[.。]["'”’)）」]*(?:\[\w{1,3}\])*$""")
_DANGLING = re.compile(
    r"\W*(?:(?:he|she|it|they|his|her|its|their|this|that|these|those|such|here|but|and|or|so|then|thus|also"
    r"|however|therefore|instead|otherwise|hence|meanwhile|for example|for instance|in other words"
    r"|in (?:this|that) case|the (?:former|latter|same|following|above))\b"
    r"|[他她它这那其该此]|但|因此|所以|然而|不过|而且|同时|另外|对此|例如)",
    re.IGNORECASE,
)
_FURNITURE = re.compile(
    r"\b(?:click|subscribe|sign (?:up|in)|log in to|read more|learn more|all rights reserved|our newsletter"
    r"|we use cookies|uses cookies|privacy policy|this (?:article|page|section|post|chapter|document)"
    r"|(?:shown|described|listed|see) (?:above|below))\b|^(?:see|please|let['’]s|retrieved|photo|image)\b"
    r"|https?://|www\.|[|©{}#]|\.\.\.|…|点击|版权所有|责任编辑|扫码|关注我们|本文",
    re.IGNORECASE,
)
_OPINION = re.compile(
    r"\b(?:I|we) (?:think|believe|feel|prefer|recommend)\b|\bin (?:my|our) (?:opinion|view)\b|\barguably\b"
    r"|我们?(?:认为|觉得)|笔者",
    re.IGNORECASE,
)


def extract_notes(source: Source, question: str, limit: int, rerank: Rerank | None = None) -> list[Note]:
    """Up to `limit` statements that bear on the question, best first; none if the page doesn't address it."""
    if not _addresses(source, question):
        return []
    page = [sentence for sentence in sentences(source) if is_statement(sentence.text)]
    shortlist = [page[position].text for position in rank_sentences(page, question, None)[:_SHORTLIST]]
    scores = dict(zip(shortlist, relevance(question, shortlist, rerank), strict=True))
    quotes: list[str] = []
    for quote in sorted(shortlist, key=lambda text: -scores[text])[: 3 * limit]:
        is_new = all(overlap(quote, other) < _REDUNDANT for other in quotes)
        if len(quotes) < limit and is_new and bears_on(question, quote, source.title, rerank):
            quotes.append(quote)
    return [_note(source, quote) for quote in quotes]


def is_statement(sentence: str) -> bool:
    """Whether a sentence asserts something and can be read away from its page."""
    if not _WORDS[0] <= length_in_words(sentence) <= _WORDS[1] or not _FULL_STOP.search(sentence):
        return False
    first_word = sentence.split()[0]
    if (
        first_word.isalpha()
        and first_word.islower()
        and first_word.isascii()
        and language_of(sentence) == "en"
    ):
        return False
    is_balanced = all(sentence.count(a) == sentence.count(b) for a, b in ("()", "（）", "“”"))
    return is_balanced and not _DANGLING.match(sentence) and not _FURNITURE.search(sentence)


def _addresses(source: Source, question: str) -> bool:
    wanted = question_terms(question)
    present = wanted.intersection(terms(f"{source.title}\n{source.publisher}\n{source.text}"))
    return bool(present) and len(present) >= _PAGE_COVERAGE[language_of(question)] * len(wanted)


def _note(source: Source, quote: str) -> Note:
    text = " ".join(re.sub(r"(?<=[.,;。，])(?:\[\w{1,3}\])+", "", quote).split())
    return Note(
        text=text, source=source.id, quote=quote, kind="opinion" if _OPINION.search(quote) else "fact"
    )
