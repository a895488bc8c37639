"""Planning a follow-up question without a capable model: by the words that it adds to the earlier topic."""

import re
from collections.abc import Sequence

from crew.dossier import Claim, Dossier, PlannedQuery, Query, Rerank, SubQuestion
from crew.evidence.timeliness import days_back
from crew.extractive.planner import subject_of
from crew.extractive.relevance import bears_on, lacks_answer, question_terms
from crew.llm.team import Team
from crew.text.words import HAN, language_of, terms

_RANKER_CERTAIN = 0.98  # it gives nearly as much to any sentence on the same subject
_WORD = re.compile(rf"[{HAN}]|[^\W{HAN}]+")


class ExtractiveRecall:
    def __init__(self, team: Team, rerank: Rerank | None) -> None:
        self._team, self._rerank = team, rerank

    def recall(self, dossier: Dossier, earlier: Dossier) -> list[PlannedQuery]:
        """Reading costs nothing here, so the stored pages are always looked through."""
        self._team.begin("recall")
        dossier.title = subject_of(dossier)
        dossier.questions = [SubQuestion(text=dossier.subject)]
        dossier.answering = [claim.id for claim in _answers(dossier, earlier.claims)]
        dossier.missing = [] if dossier.answering else [dossier.subject]
        return _plan(dossier)

    def review(self, dossier: Dossier) -> list[PlannedQuery]:
        answers = _answers(dossier, dossier.claims)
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


def _answers(dossier: Dossier, claims: Sequence[Claim]) -> list[Claim]:
    """Every claim names the subject, so it takes half of the question's other words to answer it."""
    question = dossier.subject
    asked = question_terms(_without(question, _subject_terms(dossier))) - _subject_terms(dossier)

    def answers(claim: Claim) -> bool:
        if not claim.support or lacks_answer(question, claim.text):
            return False
        if not asked:
            return bears_on(question, claim.text)
        shared = asked.intersection(terms(claim.text))
        # Chinese terms are pairs of characters, and most of those straddle two words.
        return len(shared) * (3 if language_of(question) == "zh" else 2) >= len(asked)

    return [claim for claim in claims if answers(claim)]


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
