"""Answers without a language model: the question restated with each value that the pages put forward.

These are only guesses. Each becomes a claim, and is verified, by the same judge and rule as any other.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crew.evidence.binding import binding, coverage
from crew.evidence.candidates import Usage, are_alike, candidates
from crew.evidence.figures import figures
from crew.evidence.passages import rank_sentences, sentences
from crew.evidence.questions import Frame, frame_of
from crew.evidence.relevance import addresses, relevance
from crew.notebook import Rerank, Source
from crew.text import language_of, terms, wording, words

_SENTENCES_PER_PAGE = 20
_ANSWERS = 4
_QUOTES = 8
_RIVAL = 0.1  # of the leading answer's votes
_JOINT = 0.6  # the same, where a question may have several answers
_OUTRIGHT = 0.85  # of the question's terms
_ASKS = re.compile(r"[?？]$|(?i:\b(?:what|which|when|where|how)\b.{0,20}\b(?:do|does|did)\b)")
_SUCCESSION = re.compile(r"\b(?:succe\w+|replac\w+|surpass\w+|overt\w+|previous\w*|before|after)\b|接替|取代")


@dataclass(frozen=True)
class Answer:
    frame: Frame
    value: str
    quotes: tuple[tuple[str, str], ...]
    """The id of a source and a sentence of it that may state the answer, the likeliest first."""

    @property
    def text(self) -> str:
        return self.frame.fill(self.value)


@dataclass(frozen=True)
class _Mention:
    value: str
    source: Source
    quote: str
    weight: float


def propose_answers(question: str, sources: Sequence[Source], rerank: Rerank | None) -> list[Answer]:
    """The likeliest answers first. None for an open question."""
    frame = frame_of(question)
    pages = [s for s in sources if language_of(s.text) == language_of(question) and addresses(s, question)]
    if frame is None or not pages:
        return []
    usage = Usage(page.text for page in pages)
    if question[1:].islower() and language_of(question) == "en":
        frame = replace(frame, statement=usage.respell(frame.statement))
    mentions = [m for page in pages for m in _mentions(question, frame, page, usage, rerank)]
    credible = (group for group in _grouped(frame, mentions) if _is_credible(frame, group))
    groups = sorted(credible, key=lambda group: (-_votes(group), group[0].value))
    return [
        Answer(
            frame, _usual_form(group), tuple(dict.fromkeys((m.source.id, m.quote) for m in group))[:_QUOTES]
        )
        for group in groups[:_ANSWERS]
        if _votes(group) >= (_RIVAL if frame.has_one_answer else _JOINT) * _votes(groups[0])
    ]


def are_rivals(a: Answer, b: Answer, quotes: Sequence[str]) -> bool:
    """Whether two answers cannot both be true, given the quotes that support them."""
    if a.frame.kind != b.frame.kind or not a.frame.has_one_answer:
        return False
    if terms(a.frame.statement) != terms(b.frame.statement):
        return False
    ours, theirs = figures(a.value), figures(b.value)
    if a.frame.kind == "amount":
        return any(x.unit == y.unit and not x.agrees(y) for x in ours.numbers[:1] for y in theirs.numbers[:1])
    if a.frame.kind == "date":
        return any(x.clashes(y) for x in ours.dates for y in theirs.dates)
    # Named in one breath, they are joint holders, two names of one thing, or a town and its country.
    together = (q for q in quotes if wording(a.value) & wording(q) and wording(b.value) & wording(q))
    return not wording(a.value) & wording(b.value) and all(map(_SUCCESSION.search, together))


def _mentions(
    question: str, frame: Frame, page: Source, usage: Usage, rerank: Rerank | None
) -> list[_Mention]:
    """For each of the page's best sentences, the one value that it gives as the answer."""
    lines = sentences(page)
    given: dict[str, str] = {}
    for position in rank_sentences(lines, question, None)[:_SENTENCES_PER_PAGE]:
        quote = lines[position].text
        ties = {
            value: binding(frame, quote, value, start, page)
            for value, start in candidates(frame, quote, usage)
        }
        if any(ties.values()) and not _ASKS.search(quote):
            given[quote] = max(ties, key=ties.__getitem__)
    scores = relevance(question, list(given), rerank)
    return [_Mention(given[quote], page, quote, score**2) for quote, score in zip(given, scores, strict=True)]


def _grouped(frame: Frame, mentions: Sequence[_Mention]) -> list[list[_Mention]]:
    """The mentions of each value in all its spellings, the weightiest first."""
    groups: list[list[_Mention]] = []
    for mention in sorted(mentions, key=lambda m: (-m.weight, m.source.url, m.quote)):
        alike = (g for g in groups if are_alike(frame.kind, mention.value, _usual_form(g)))
        if group := next(alike, None):
            group.append(mention)
        else:
            groups.append([mention])
    return groups


def _is_credible(frame: Frame, group: Sequence[_Mention]) -> bool:
    """Whether a sentence gives the value in the question's own words, or two publishers in others."""
    shares = {mention.source.publisher: 0.0 for mention in group}
    for mention in group:
        shares[mention.source.publisher] = max(
            shares[mention.source.publisher], coverage(frame, mention.quote)
        )
    return max(shares.values()) >= _OUTRIGHT or sum(share >= _OUTRIGHT / 2 for share in shares.values()) > 1


def _votes(group: Sequence[_Mention]) -> float:
    """A publisher votes once, with its best sentence."""
    return sum({mention.source.publisher: mention.weight for mention in reversed(group)}.values())


def _usual_form(group: Sequence[_Mention]) -> str:
    """The spelling that most mentions contain, a full name rather than a surname."""
    forms = [mention.value for mention in group]
    full = [form for form in forms if " " in form and form[0].isupper()] or forms
    return max(full, key=lambda form: sum(set(words(form)) <= set(words(other)) for other in forms))
