"""Planning a follow-up question without a capable model: by the words that it adds to the earlier topic."""

import re
from collections.abc import Sequence

from crew.dossier import Claim, Dossier, PlannedQuery, Query, Rerank, SubQuestion
from crew.evidence.timeliness import days_back
from crew.extractive.planner import subject_of
from crew.extractive.relevance import lacks_answer, question_terms
from crew.llm.team import Team
from crew.text.words import HAN, language_of, terms

_RANKER_CERTAIN = 0.98  # it gives nearly as much to any sentence on the same subject
_LEAST_SHARE = 0.5
_WHOLE_SHARE = {"en": 1, "zh": 0.5}  # Chinese terms are pairs of characters, and many straddle two words
_RUNNER_UP = 0.75  # of the best share
_WORD = re.compile(rf"[{HAN}]|[^\W{HAN}]+")


class ExtractiveRecall:
    def __init__(self, team: Team, rerank: Rerank | None) -> None:
        self._team, self._rerank = team, rerank

    def recall(self, dossier: Dossier) -> list[PlannedQuery]:
        """Reading costs nothing here, so only a claim with all the question's words spares it."""
        self._team.begin("recall")
        dossier.title = subject_of(dossier)
        dossier.questions = [SubQuestion(text=dossier.subject)]
        answers, share = _answers(dossier, dossier.earlier.claims)
        dossier.answering = [claim.id for claim in answers]
        dossier.missing = [] if answers else [dossier.subject]
        return [] if share >= _WHOLE_SHARE[language_of(dossier.subject)] else _plan(dossier)

    def review(self, dossier: Dossier) -> list[PlannedQuery]:
        answers, _ = _answers(dossier, dossier.claims)
        dossier.answering = [claim.id for claim in answers or self._likely(dossier)]
        dossier.missing = [] if dossier.answering else [dossier.subject]
        return [] if answers or dossier.searches else _plan(dossier)

    def _likely(self, dossier: Dossier) -> list[Claim]:
        """Those that answer in other words, as far as the ranker can tell."""
        question = dossier.subject
        claims = [claim for claim in dossier.claims if not lacks_answer(question, claim.text)]
        if not (self._rerank and claims and language_of(question) == "en"):
            return []
        scores = self._rerank(question, [claim.text for claim in claims])
        return [claim for claim, score in zip(claims, scores, strict=True) if score >= _RANKER_CERTAIN]


def _answers(dossier: Dossier, claims: Sequence[Claim]) -> tuple[list[Claim], float]:
    """The claims with most of the question's words, and their share of those.

    Every claim names the subject, so its words do not count.
    """
    question, subject = dossier.subject, _subject_terms(dossier)
    asked = (question_terms(_without(question, subject)) - subject) or question_terms(question)
    numbers = {term for term in asked if term[0].isdigit()}
    shares = {}
    for claim in claims:
        shared = asked.intersection(terms(claim.text))
        if claim.support and shared and numbers <= shared and not lacks_answer(question, claim.text):
            shares[claim.id] = len(shared) / len(asked)
    best = max(shares.values(), default=0)
    least = max(_LEAST_SHARE, _RUNNER_UP * best)
    return [claim for claim in claims if shares.get(claim.id, 0) >= least], best


def _plan(dossier: Dossier) -> list[PlannedQuery]:
    """A question may call the subject "it", so its query also gets the subject's words."""
    question, topic = dossier.subject, dossier.thread[0]
    subject = _subject_terms(dossier)
    lacking = set() if subject.intersection(terms(question)) else subject
    words = " ".join(topic[word.start() : word.end()] for word in _words_with(topic, lacking))
    words = re.sub(rf"(?<=[{HAN}]) (?=[{HAN}])", "", words)
    query = Query(text=f"{words} {question}".strip(), days=days_back(question))
    return [PlannedQuery(query=query, question=0)]


def _subject_terms(dossier: Dossier) -> set[str]:
    """The terms of the first topic that most of its claims have: what it is about, not what it asks."""
    claims = [set(terms(claim.text)) for claim in dossier.earlier.claims]
    wanted = question_terms(dossier.thread[0])
    counts = {term: sum(term in claim for claim in claims) for term in wanted}
    return {term for term, count in counts.items() if count > 0.7 * max(counts.values())}


def _words_with(text: str, wanted: set[str]) -> list[re.Match[str]]:
    """The words of a text that are these terms. A Chinese character is part of two."""
    found = []
    for word in _WORD.finditer(text):
        is_han = language_of(word[0]) == "zh"
        if wanted.intersection(terms(text[max(0, word.start() - 1) : word.end() + 1] if is_han else word[0])):
            found.append(word)
    return found


def _without(text: str, unwanted: set[str]) -> str:
    for word in reversed(_words_with(text, unwanted)):
        text = f"{text[: word.start()]} {text[word.end() :]}"
    return text
