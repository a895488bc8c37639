"""Answers without a language model: the question restated with each value that the pages put forward.

These are only guesses. Each becomes a claim, and is verified, by the same judge and rule as any other.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from crew.dossier import Rerank, Source
from crew.extractive.questions import Frame, frame_of
from crew.extractive.relevance import addresses, relevance
from crew.extractive.values import (
    Usage,
    are_alike,
    could_answer,
    coverage,
    is_given_as_answer,
    nearness,
    values_in,
)
from crew.text.figures import figures
from crew.text.languages import written_in
from crew.text.sentences import rank_sentences, sentences
from crew.text.words import language_of, overlap, terms, wording

_SENTENCES_PER_PAGE = 20
_ANSWERS = 4
_QUOTES = 8
_RIVAL = 0.1  # the share of the leading answer's votes that a further answer needs
_JOINT = 0.6  # the same, where a question may have several answers
# With less of the votes for the value named most, the leading answer is a stray sentence.
_STRAY = 0.3  # twice as much is needed where only one publisher gives any answer
_OFF_QUESTION = 0.3  # the weight of a sentence on a neighbouring matter
_OUTRIGHT = 0.75  # the share of the question's terms with which one publisher makes an answer credible
_IN_OTHER_WORDS = 0.3  # the share with which two do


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
class Guesses:
    answers: Sequence[Answer] = ()
    """The likeliest first."""
    values: Sequence[str] = ()
    """What the pages name most often near the question's words, whether or not as its answer."""


@dataclass(frozen=True)
class _Mention:
    value: str
    source: Source
    quote: str
    weight: float
    is_given: bool
    """The sentence is about what was asked, and gives this value as the answer."""


def guess(question: str, sources: Sequence[Source], rerank: Rerank | None) -> Guesses:
    """Nothing for an open question."""
    frame = frame_of(question)
    pages = [s for s in sources if language_of(s.text) == language_of(question) and addresses(s, question)]
    # "How long is 青岚大桥?" finds Chinese pages, whose values would make a sentence of two languages.
    if frame is None or not pages or (written_in(question), language_of(question)) == ("en", "zh"):
        return Guesses()
    usage = Usage(page.text for page in pages)
    if question[1:].islower():  # typed without capitals, which the claim needs
        frame = replace(frame, statement=" ".join(map(usage.usual, frame.statement.split(" "))))
    mentions = [m for page in pages for m in _mentions(question, frame, page, usage, rerank)]
    groups = sorted(_grouped(frame, mentions), key=_votes, reverse=True)
    kept = _likeliest(frame, groups)
    answers = []
    for group in kept:
        quotes = dict.fromkeys((mention.source.id, mention.quote) for mention in _given(group))
        answers.append(Answer(frame, _usual_form(group), tuple(quotes)[:_QUOTES]))
    values = dict.fromkeys(_usual_form(group) for group in [*kept, *groups])
    return Guesses(answers, list(values)[:_ANSWERS])


def are_rivals(a: Answer, b: Answer, quotes: Sequence[str]) -> bool:
    """Whether two answers cannot both be true, given the quotes that support them."""
    is_one_question = a.frame.kind == b.frame.kind and terms(a.frame.statement) == terms(b.frame.statement)
    if not is_one_question or not a.frame.has_one_answer:
        return False
    ours, theirs = figures(a.value), figures(b.value)
    if a.frame.kind == "amount":
        return any(x.unit == y.unit and not x.agrees(y) for x in ours.numbers[:1] for y in theirs.numbers[:1])
    if a.frame.kind == "date":
        return any(x.clashes(y) for x in ours.dates for y in theirs.dates)
    are_together = any(_go_together(a, b, quote) for quote in quotes)
    return not are_together and wording(a.value).isdisjoint(wording(b.value))


def _go_together(a: Answer, b: Answer, quote: str) -> bool:
    """Whether a sentence may name them as joint holders, two names of one thing, or a town and its country.

    People share a post only side by side. With other words between, one may have followed the other.
    """
    stretches = [quote]
    if a.frame.kind == "person":
        runs = groupby(quote.split(), key=lambda word: word.islower() and bool(terms(word)))
        stretches = [" ".join(run) for _, run in runs]
    return any(overlap(a.value, text) and overlap(b.value, text) for text in stretches)


def _mentions(
    question: str, frame: Frame, page: Source, usage: Usage, rerank: Rerank | None
) -> Iterator[_Mention]:
    lines = sentences(page)
    ranked = [lines[position].text for position in rank_sentences(lines, question, None)]
    found = {q: values for q in ranked[:_SENTENCES_PER_PAGE] if (values := values_in(frame, q, usage))}
    for quote, score in zip(found, relevance(question, list(found), rerank), strict=True):
        near = {value: nearness(frame, quote, value) for value in found[quote]}
        is_apt = could_answer(frame, quote, page)
        given = [value for value in near if is_apt and is_given_as_answer(frame, quote, value)]
        answer = max(given, key=near.__getitem__, default=None)
        weight = score**3 * (1 if is_apt else _OFF_QUESTION)
        for value in near:
            # The values of a sentence share its weight, except one that it gives as the answer.
            share = 1 if value == answer else near[value] / max(near.values()) / len(near) ** 0.5
            yield _Mention(value, page, quote, share * weight, value == answer)


def _grouped(frame: Frame, mentions: Sequence[_Mention]) -> list[list[_Mention]]:
    """The mentions of each value in all its spellings, the weightiest first."""
    groups: list[list[_Mention]] = []
    for mention in sorted(mentions, key=lambda m: (-m.weight, m.source.url, m.quote)):
        for group in groups:
            if are_alike(frame.kind, mention.value, _usual_form(group)):
                group.append(mention)
                break
        else:
            groups.append([mention])
    return groups


def _likeliest(frame: Frame, groups: Sequence[list[_Mention]]) -> list[list[_Mention]]:
    """The values that are worth judging as answers. `groups` has the value named most first."""
    credible = [group for group in groups if _is_credible(frame, _given(group))]
    credible.sort(key=lambda group: -_votes(_given(group)))
    if not credible:
        return []
    is_lone = len({mention.source.publisher for group in credible for mention in _given(group)}) == 1
    if _votes(credible[0]) < (2 * _STRAY if is_lone else _STRAY) * _votes(groups[0]):
        return []
    least = (_RIVAL if frame.has_one_answer else _JOINT) * _votes(_given(credible[0]))
    return [group for group in credible[:_ANSWERS] if _votes(_given(group)) >= least]


def _given(group: Sequence[_Mention]) -> list[_Mention]:
    return [mention for mention in group if mention.is_given]


def _is_credible(frame: Frame, group: Sequence[_Mention]) -> bool:
    """Whether a sentence gives the value in the question's own words, or two publishers in others."""
    publishers = {m.source.publisher for m in group if coverage(frame, m.quote) >= _IN_OTHER_WORDS}
    return len(publishers) > 1 or any(coverage(frame, m.quote) >= _OUTRIGHT for m in group)


def _votes(group: Sequence[_Mention]) -> float:
    """A publisher votes once, with its best sentence."""
    return sum({mention.source.publisher: mention.weight for mention in reversed(group)}.values())


def _usual_form(group: Sequence[_Mention]) -> str:
    """The spelling that most mentions use, a full name rather than a surname."""
    forms = Counter(mention.value for mention in group)
    full_names = [form for form in forms if " " in form and form.istitle()]
    return max(full_names or forms, key=lambda form: (forms[form], -len(form)))
