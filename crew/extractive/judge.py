"""A judge says whether passages support claims. It is believed only where the guards have no objection."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from crew.dossier import Stance
from crew.text.clauses import split_clauses
from crew.text.figures import respelled
from crew.text.negation import polarity_differs
from crew.text.sentences import split_sentences
from crew.text.words import language_of, overlap, wording

# The model doubts long claims that a passage repeats almost word for word, and believes some that share few
# words with it. So the more of a claim's wording the passage has, the less sure the model needs to be.
MIN_SUPPORT = 0.55  # the share of the wording, plus half the probability of entailment
MIN_ENTAILMENT = 0.02  # for a claim that adds a fact of its own, the model seldom gives as much
MIN_ENTAILMENT_WITHOUT_WORDS = 0.75  # across languages, or where a whole clause has no word in the passage
MIN_ENTAILMENT_SCATTERED = 0.9  # any long passage on a topic has a claim's words somewhere
MAX_CONTRADICTION = 0.5
MIN_CONTRADICTION = 0.7  # entailment models call many unrelated pairs contradictions

# "This is false" contradicts no claim in the model's eyes, but it does contradict this.
_AGREEMENT = "This is true."
_OWN_SUBJECT = 0.5  # with this share of a claim's wording, a neighbour is no mere comment on it
_RESTATED = 0.75

_CLAUSE_TERMS = {"en": 3, "zh": 5}  # fewer make a mere link, such as "in addition"
_SHORT_CLAIM = 8  # terms
_IN_ONE_SENTENCE = 0.4  # of a short claim's wording
_IN_TWO_SENTENCES = 0.5
# The model will not infer that what officials said is so.
_ATTRIBUTION = re.compile(r", (?:[\w.'’-]+ ){1,5}(?:said|says|reported|announced|confirmed)(?=\.$)")


@dataclass(frozen=True)
class Pair:
    claim: str
    passage: str
    title: str = ""
    published: str | None = None
    neighbours: tuple[str, str] | None = None
    """The sentences before and after. Given, the only question is whether the page takes the passage back."""


Judge = Callable[[Sequence[Pair]], list[Stance]]
"""Gives one stance for each pair, in order."""

Entail = Callable[[Sequence[tuple[str, str]]], list[tuple[float, float, float]]]
"""Gives the probabilities of entailment, neutrality and contradiction for each premise and hypothesis."""


def entailment_judge(entail: Entail) -> Judge:
    def judge(pairs: Sequence[Pair]) -> list[Stance]:
        questions = list(dict.fromkeys(question for pair in pairs for question in _questions(pair)))
        scores = dict(zip(questions, entail(questions) if questions else [], strict=True))
        return [_stance(pair, [scores[question] for question in _questions(pair)]) for pair in pairs]

    return judge


def both(a: Judge, b: Judge) -> Judge:
    """A stance needs both judges. `b` sees only the pairs on which `a` took one, so put the cheaper first."""

    def judge(pairs: Sequence[Pair]) -> list[Stance]:
        first = list(zip(pairs, a(pairs), strict=True))
        taken = [pair for pair, stance in first if stance != "neither"]
        second = dict(zip(taken, b(taken) if taken else [], strict=True))
        return [stance if second.get(pair) == stance else "neither" for pair, stance in first]

    return judge


def no_judge(pairs: Sequence[Pair]) -> list[Stance]:
    return ["neither" for _ in pairs]


def _questions(pair: Pair) -> list[tuple[str, str]]:
    """The premises and hypotheses to put to the model."""
    claim = respelled(pair.claim, pair.passage)  # it takes another spelling of a number for another number
    if pair.neighbours is None:
        return [(_premise(pair), claim)]
    title, (before, after) = pair.title, pair.neighbours
    if polarity_differs(title, ""):  # it denies something, and the page may be debunking only that
        debunked = wording(title) - wording(claim)
        title, before, after = "", *("" if wording(text) & debunked else text for text in pair.neighbours)
    comments = [text for text in (title, after) if text and overlap(claim, text) < _OWN_SUBJECT]
    return [(f"{before} {pair.passage} {after}".strip(), claim), *((text, _AGREEMENT) for text in comments)]


def _premise(pair: Pair) -> str:
    # The title tells the model who "she" or "it" is.
    passage = pair.passage if _ATTRIBUTION.search(pair.claim) else _ATTRIBUTION.sub("", pair.passage)
    return f"{pair.title}. {passage}" if pair.title else passage


def _stance(pair: Pair, scores: Sequence[tuple[float, float, float]]) -> Stance:
    if pair.neighbours is not None:
        is_denied = overlap(pair.claim, pair.title) >= _RESTATED and polarity_differs(pair.claim, pair.title)
        return "contradicts" if is_denied or any(no >= MAX_CONTRADICTION for *_, no in scores) else "supports"
    [(entailment, _, contradiction)] = scores
    if contradiction >= MIN_CONTRADICTION:
        return "contradicts"
    is_supported = contradiction < MAX_CONTRADICTION and _is_enough(pair, entailment)
    return "supports" if is_supported else "neither"


def _is_enough(pair: Pair, entailment: float) -> bool:
    if language_of(pair.claim) != language_of(pair.passage):
        return entailment >= MIN_ENTAILMENT_WITHOUT_WORDS
    premise = _premise(pair)
    needed = MIN_ENTAILMENT_WITHOUT_WORDS if _has_bare_clause(pair.claim, premise) else MIN_ENTAILMENT
    if _is_scattered(pair):
        needed = MIN_ENTAILMENT_SCATTERED
    return entailment >= needed and overlap(pair.claim, premise) + entailment / 2 >= MIN_SUPPORT


def _is_scattered(pair: Pair) -> bool:
    """Whether the claim's words are spread so thinly over the sentences that none can be stating it."""
    parts = [f"{pair.title}\n{sentence}" for sentence in split_sentences(pair.passage)]
    if len(parts) < 2:
        return False
    is_short = len(wording(pair.claim)) <= _SHORT_CLAIM
    if is_short and max(overlap(pair.claim, part) for part in parts) < _IN_ONE_SENTENCE:
        return True
    return max(overlap(pair.claim, f"{a}\n{b}") for a, b in combinations(parts, 2)) < _IN_TWO_SENTENCES


def _has_bare_clause(claim: str, premise: str) -> bool:
    return any(
        len(wording(clause)) >= _CLAUSE_TERMS[language_of(claim)] and not overlap(clause, premise)
        for clause in split_clauses(claim, also_at=("and", "after", "before", "who", "where", "when"))
    )
