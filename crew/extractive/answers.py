"""Answers without a language model: the question restated with each value that the pages put forward.

These are only guesses. Each becomes a claim, and is verified, by the same judge and rule as any other.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from crew.dossier import Rerank, Source
from crew.extractive.binding import could_answer, coverage, is_given_as_answer, nearness
from crew.extractive.questions import Frame, frame_of
from crew.extractive.relevance import addresses, relevance
from crew.extractive.values import Usage, are_alike, candidates
from crew.text.figures import figures
from crew.text.sentences import rank_sentences, sentences
from crew.text.words import language_of, terms, wording

_SENTENCES_PER_PAGE = 20
_ANSWERS = 4
_QUOTES = 8
_RIVAL = 0.1  # of the leading answer's votes
_STRAY = 0.3  # of the votes for the value named most
_JOINT = 0.6  # the same, where a question may have several answers
_INAPT = 0.3  # the weight of a sentence on a neighbouring matter
_IN_OTHER_WORDS = 0.3
_OUTRIGHT = 0.75  # of the question's terms
_SUCCESSION = re.compile(r"\b(?:succe\w+|replac\w+|surpass\w+|overt\w+|previous\w*|before|after)\b|接替|取代")


@dataclass(frozen=True)
class Answer:
    frame: Frame
    value: str
    quotes: tuple[tuple[str, str], ...]
    """The id of a source and a sentence of it that may state the answer, the likeliest first."""
    year: int | None = None
    """What "this year" meant to those sources."""

    @property
    def text(self) -> str:
        return self.frame.fill(self.value, self.year)


@dataclass(frozen=True)
class _Mention:
    value: str
    source: Source
    quote: str
    weight: float
    is_apt: bool
    """The sentence is about what was asked, and this is its likeliest value."""
    is_given: bool
    """It is apt, and gives the value as the answer."""


@dataclass(frozen=True)
class Guesses:
    answers: Sequence[Answer] = ()
    """The likeliest first."""
    values: Sequence[str] = ()
    """What the pages name most often near the question's words, whether or not as its answer."""


def guess(question: str, sources: Sequence[Source], rerank: Rerank | None) -> Guesses:
    """Nothing for an open question."""
    frame = frame_of(question)
    pages = [s for s in sources if language_of(s.text) == language_of(question) and addresses(s, question)]
    if frame is None or not pages:
        return Guesses()
    usage = Usage(page.text for page in pages)
    if question[1:].islower() and language_of(question) == "en":
        frame = replace(frame, statement=usage.respell(frame.statement))
    mentions = [m for page in pages for m in _mentions(question, frame, page, usage, rerank)]
    groups = sorted(_grouped(frame, mentions), key=_votes, reverse=True)
    credible = sorted((g for g in groups if _is_credible(frame, _given(g))), key=lambda g: -_votes(_given(g)))
    if credible and _votes(credible[0]) < _STRAY * _votes(groups[0]):
        credible = []  # a stray sentence, where the pages talk of something else
    least = (_RIVAL if frame.has_one_answer else _JOINT) * max(
        (_votes(_given(g)) for g in credible), default=0
    )
    kept = [group for group in credible[:_ANSWERS] if _votes(_given(group)) >= least]
    answers = [_answer(frame, group, is_leader=group is kept[0]) for group in kept]
    values = dict.fromkeys(_usual_form(group) for group in [*kept, *groups])
    return Guesses(answers, list(values)[:_ANSWERS])


def _answer(frame: Frame, group: Sequence[_Mention], is_leader: bool) -> Answer:
    """Once sentences have given the leading name outright, those that put it otherwise are worth judging."""
    others = [m for m in group if m.is_apt and is_leader and frame.kind not in ("amount", "date")]
    quotes = dict.fromkeys((m.source.id, m.quote) for m in [*_given(group), *others])
    dates = (d for m in _given(group) for text in (m.quote, m.source.title) for d in figures(text).dates)
    year = next((date.year for date in dates if date.year), None)
    return Answer(frame, _usual_form(group), tuple(quotes)[:_QUOTES], year)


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
    lines = sentences(page)
    ranked = (
        lines[position].text for position in rank_sentences(lines, question, None)[:_SENTENCES_PER_PAGE]
    )
    found = {quote: values for quote in ranked if (values := candidates(frame, quote, usage))}
    mentions = []
    for quote, score in zip(found, relevance(question, list(found), rerank), strict=True):
        near = {value: nearness(frame, quote, value, start) for value, start in found[quote]}
        is_apt = could_answer(frame, quote, page)
        given = [v for v, start in found[quote] if is_apt and is_given_as_answer(frame, quote, v, start)]
        best = max(given or near, key=near.__getitem__)
        for value in near:
            share = 1 if given and value == best else near[value] / max(near.values()) / len(near) ** 0.5
            weight = share * score**3 * (1 if is_apt else _INAPT)
            is_best = is_apt and value == best
            mentions.append(_Mention(value, page, quote, weight, is_best, is_best and bool(given)))
    return mentions


def _given(group: Sequence[_Mention]) -> list[_Mention]:
    return [mention for mention in group if mention.is_given]


def _grouped(frame: Frame, mentions: Sequence[_Mention]) -> list[list[_Mention]]:
    """The mentions of each value in all its spellings, the weightiest first."""
    groups: list[list[_Mention]] = []
    for mention in sorted(mentions, key=lambda m: (-m.weight, m.source.url, m.quote)):
        alike = (
            g
            for g in groups
            if are_alike(frame.kind, mention.value, next((m.value for m in g if " " in m.value), g[0].value))
        )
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
    return (
        max(shares.values(), default=0) >= _OUTRIGHT
        or sum(share >= _IN_OTHER_WORDS for share in shares.values()) > 1
    )


def _votes(group: Sequence[_Mention]) -> float:
    """A publisher votes once, with its best sentence."""
    return sum({mention.source.publisher: mention.weight for mention in reversed(group)}.values())


def _usual_form(group: Sequence[_Mention]) -> str:
    """The spelling that most mentions use, a full name rather than a surname."""
    forms = Counter(mention.value for mention in group)
    full = [form for form in forms if " " in form and form[0].isupper()]
    if sum(forms[form] for form in full) < 2 and forms.total() > 3:
        full = []  # someone who goes by one name, once with a word before it
    return max(full or forms, key=lambda form: (forms[form] * (1 + form.startswith("The ")), -len(form)))
