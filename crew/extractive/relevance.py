"""How far a statement answers the question, which is another matter than how well it is sourced."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from crew.dossier import Claim, Rerank, Source
from crew.extractive.questions import frame_of
from crew.extractive.words import english, pattern
from crew.text.figures import figures
from crew.text.words import HAN, language_of, terms

_NEAR_TIE = 0.05
_ECHO_ON_TOPIC = 2.5
_ECHO_ON_QUESTION = 0.3
_RANKER_SURE = 0.5
_RANKER_DOUBTFUL = 0.001
_PAGE_COVERAGE = {"en": 0.6, "zh": 0.35}  # of the question's terms; a page with fewer is about something else
_ON_TOPIC = {"en": 0.5, "zh": 0.3}  # Chinese terms are character pairs, and many straddle two words

_ASKS = pattern("question_word")
_ASKING = pattern("asking")
_HANDLING = re.compile(f" {english('handling')} ")
_ASKS_DATE = pattern("asks_date")
_ASKS_AMOUNT = pattern("asks_amount")
_SUBJECT = rf"[^\W{HAN}][^\s,?{HAN}]*"
_TWO_SUBJECTS = re.compile(rf"({_SUBJECT})(?:\s+(?:and|or|vs\.?|versus)\s+|\s*(?:和|与|还是)\s*)({_SUBJECT})")


def question_terms(question: str) -> set[str]:
    """What a question is about, without the words that only ask."""
    joined = question.replace("多少", "")  # it can stand inside a word: 发多少电 asks about 发电
    return set(terms(_ASKING.sub(" ", joined)) or terms(question))


def addresses(source: Source, question: str) -> bool:
    wanted = question_terms(question)
    present = wanted.intersection(terms(f"{source.title}\n{source.publisher}\n{source.text}"))
    return bool(present) and len(present) >= _PAGE_COVERAGE[language_of(question)] * len(wanted)


def asks_figure(question: str) -> bool:
    frame = frame_of(question)
    is_framed = frame is not None and frame.kind in ("amount", "date")
    return is_framed or bool(_ASKS_DATE.search(question) or _ASKS_AMOUNT.search(question))


def is_bare_topic(question: str) -> bool:
    """It names a subject and asks nothing, so a sentence that repeats its words is no better an answer."""
    return not (frame_of(question) or question.rstrip().endswith(("?", "？")) or _ASKS.search(question))


def echo_weight(question: str) -> float:
    """What being widely stated counts for, where relevance counts for 1."""
    if frame_of(question) or asks_figure(question):
        return 0
    return _ECHO_ON_TOPIC if is_bare_topic(question) else _ECHO_ON_QUESTION


def relevance(question: str, texts: Sequence[str], rerank: Rerank | None) -> list[float]:
    """A score for each text, from 0 to about 1, for comparing them with each other."""
    wanted = sorted(question_terms(question))
    found = [set(terms(text)).intersection(wanted) for text in texts]
    counts = Counter(term for own in found for term in own)
    weights = {term: math.log(2 + len(texts) / (1 + counts[term])) for term in wanted if counts[term]}
    total = sum(weights.values()) or 1
    scores = [sum(weights[term] for term in sorted(own)) / total for own in found]
    in_english = [i for i, text in enumerate(texts) if language_of(text) == language_of(question) == "en"]
    if rerank and in_english:
        # In "How does X handle Y?" the ranker would reward any sentence that repeats "handle".
        asked = _HANDLING.sub(" ", question)
        for i, score in zip(in_english, rerank(asked, [texts[i] for i in in_english]), strict=True):
            scores[i] = 0.3 * scores[i] + 0.7 * _spread(score)
    return [
        score * (0.6 if lacks_answer(question, text) else 1)
        for score, text in zip(scores, texts, strict=True)
    ]


def bears_on(question: str, text: str, title: str = "", rerank: Rerank | None = None) -> bool:
    """Whether a statement is on the question's topic. The title of its page may supply the subject."""
    language = language_of(question)
    if language != language_of(text):
        return True  # words cannot tell, so the Reader's choice stands
    wanted = question_terms(question)
    own = wanted.intersection(terms(text))
    shared = own | wanted.intersection(terms(title))
    if not shared:
        return False
    is_close = bool(own) and (len(shared) >= _ON_TOPIC[language] * len(wanted) or len(own) >= 4)
    if rerank and language == "en":
        [score] = rerank(question, [f"{title}: {text}" if title else text])
        return score >= (_RANKER_DOUBTFUL if is_close else _RANKER_SURE)
    return is_close


def rank_claims(question: str, claims: Sequence[Claim], rerank: Rerank | None = None) -> list[Claim]:
    """Most relevant first. Corroboration only breaks near-ties."""
    return [claim for claim, _ in scored_claims(question, claims, rerank)]


def scored_claims(question: str, claims: Sequence[Claim], rerank: Rerank | None) -> list[tuple[Claim, float]]:
    scores = relevance(question, [claim.text for claim in claims], rerank)
    scored = [(claim, score + _standing(claim)) for claim, score in zip(claims, scores, strict=True)]
    # Answers to one question read alike, so only their backing can order them.
    best = max((score for claim, score in scored if claim.answer), default=0)
    scored = [(claim, best if claim.answer else score) for claim, score in scored]
    return sorted(scored, key=lambda item: (-item[1], -len({e.origin for e in item[0].support})))


def _standing(claim: Claim) -> float:
    backing = -1 if claim.kind == "opinion" else {"high": 1, "medium": 0.4, "low": 0}[claim.confidence]
    return _NEAR_TIE * backing + claim.head_start


def _spread(probability: float) -> float:
    """A ranker's probabilities crowd at 0 and 1; their log-odds still tell good from best."""
    probability = min(max(probability, 1e-5), 1 - 1e-5)
    return 0.5 + math.log(probability / (1 - probability)) / 23


def lacks_answer(question: str, text: str) -> bool:
    if subjects := subjects_of(question):
        matter = question_terms(question).difference(*subjects)
        if matter and matter.isdisjoint(terms(text)):
            return True  # it names a subject but says nothing on the matter
    if _ASKS_DATE.search(question):
        return not figures(text).dates
    return bool(_ASKS_AMOUNT.search(question)) and not figures(text).amounts


def subjects_of(question: str) -> list[set[str]]:
    """The terms of X and Y in a question about "X and Y"."""
    match = _TWO_SUBJECTS.search(question)
    subjects = [set(terms(subject)) for subject in match.groups()] if match else []
    return subjects if all(subjects) else []
