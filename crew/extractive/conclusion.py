"""Choosing the few claims that answer a question, where no capable model writes the conclusion."""

import re
from collections.abc import Sequence

from crew.dossier import Claim, Dispute, Rerank, Source
from crew.evidence.timeliness import days_back
from crew.extractive.echoes import Echoes, EchoesOn
from crew.extractive.questions import frame_of
from crew.extractive.relevance import is_bare_topic, lacks_answer, scored_claims, subjects_of
from crew.extractive.similarity import Similarity
from crew.extractive.staleness import Staleness
from crew.extractive.words import english, pattern
from crew.text.figures import figures, has_figure, years_in
from crew.text.words import HAN_IN_WORDS, language_of, length_in_words, overlap, terms

CONCLUSION_WORDS = 60
_CLAIMS = 3
_RUNNER_UP = 0.75  # of the best score; anything less would pad the conclusion
_SAME_POINT = 0.75  # cosine
_VERIFIED = 0.2  # each is added to a claim's relevance
_ECHOED = 0.3
_HAS_FIGURE = 0.1
_NEWEST = 0.07  # for the newest evidence, and a part of it for older
_ON_BARE_TOPIC = 4  # how much more they count where there is no question to answer
_WEEKDAY_OR_PLAN = re.compile(rf"\b(?:[A-Z][a-z]{{2,5}}day|{english('future')})\b")
_ASKS = pattern("question_word")
_NEXT_QUESTION = re.compile(rf"[?？，]|(?:,? and |, (?!who|which))(?={english('question_word')}\b)")
_WHOLE_QUESTION = 0.5  # the weight of a claim's relevance to all the questions, beside that to its own


def pick_conclusion(
    question: str,
    claims: Sequence[Claim],
    rerank: Rerank | None = None,
    sources: Sequence[Source] = (),
    disputes: Sequence[Dispute] = (),
    similarity: Similarity | None = None,
    echoes_on: EchoesOn = Echoes,
) -> list[Claim]:
    """The few claims that answer the question within a conclusion's length, the best answer first.

    `sources` tell whose claim it is when it doesn't say, as in a product's own manual.
    """
    usable = [claim for claim in claims if claim.support and _length(claim) <= CONCLUSION_WORDS]
    similarity = similarity or Similarity(question)
    staleness = Staleness(claims, sources, similarity)
    usable = [claim for claim in usable if not staleness.may_be_stale(claim)] or usable
    if not usable:
        return []
    parts = [part for part in _NEXT_QUESTION.split(question) if _ASKS.search(part)]
    if len(parts) > 1:
        # The first question names its subject, and the words of the later ones would only mislead it.
        best = [scored_claims(parts[0], usable, rerank)[0][0]]
        best += [_best_for(part, question, usable, rerank) for part in parts[1:]]
        return _with_rivals(best, usable, disputes)
    scored = by_importance(question, usable, rerank, sources, similarity, echoes_on)
    ranked = [claim for claim, _ in scored]
    answers = [claim for claim in ranked if claim.answer]
    leaders = _one_for_each(subjects_of(question), ranked, sources) or _best_answers(answers) or ranked[:1]
    picked = _with_rivals(leaders, usable, disputes)
    if picked[0].answer and picked[0].status != "unverified" and frame_of(question):
        return picked
    contested = {name for dispute in disputes for name in dispute.claims}
    least = 0 if is_bare_topic(question) else _RUNNER_UP * scored[0][1]
    for claim, score in scored:
        is_apt = score >= least and not lacks_answer(question, claim.text)
        is_padding = claim.answer or claim.id in contested or not is_apt
        if len(picked) < _CLAIMS and not is_padding and _adds(claim, picked, similarity):
            picked.append(claim)
    return picked


def _best_answers(answers: Sequence[Claim]) -> list[Claim]:
    """The first answer, and the next if as many origins give it: code cannot choose between those."""
    counts = [len({item.origin for item in claim.support}) for claim in answers[:2]]
    is_tie = len(counts) == 2 and counts[0] == counts[1] and not any(c.dissent for c in answers[:2])
    return list(answers[: 1 + is_tie])


def by_importance(
    question: str,
    claims: Sequence[Claim],
    rerank: Rerank | None,
    sources: Sequence[Source],
    similarity: Similarity,
    echoes_on: EchoesOn,
) -> list[tuple[Claim, float]]:
    """The claims with their relevance. On an open topic many are relevant, so their evidence orders them."""
    scored = scored_claims(question, claims, rerank)
    if frame_of(question):
        return scored
    echoes, publishers = echoes_on(question, sources), {source.id: source.publisher for source in sources}
    staleness = Staleness(claims, sources, similarity)
    factor = _ON_BARE_TOPIC if is_bare_topic(question) else 1

    def weight(claim: Claim) -> float:
        echo = echoes.of(claim.text, publishers.get(claim.support[0].source, "")) if claim.support else 0
        standing = (claim.status == "verified") - _is_out_of_time(claim.text, question)
        evidence = _VERIFIED * standing + _ECHOED * echo + _NEWEST * staleness.newness(claim)
        return evidence + _HAS_FIGURE * has_figure(claim.text)

    return sorted(scored, key=lambda item: -item[1] - factor * weight(item[0]))


def _is_out_of_time(text: str, question: str) -> bool:
    """Whether a claim is about another year than the question's, or counts from its page's day."""
    years, asked = years_in(text), years_in(question)
    if years:
        return bool(asked) and years.isdisjoint(asked)
    return bool(_WEEKDAY_OR_PLAN.search(text) or days_back(text))


def _best_for(part: str, question: str, claims: Sequence[Claim], rerank: Rerank | None) -> Claim:
    """The best claim for one of several questions. The rest of them say what its "it" is."""
    whole = {claim.id: score for claim, score in scored_claims(question, claims, rerank)}
    return max(
        scored_claims(part, claims, rerank), key=lambda item: item[1] + _WHOLE_QUESTION * whole[item[0].id]
    )[0]


def _with_rivals(
    leaders: Sequence[Claim], claims: Sequence[Claim], disputes: Sequence[Dispute]
) -> list[Claim]:
    """A claim in dispute gives way to the side that prevails; where none does, two sides are given."""
    by_id = {claim.id: claim for claim in claims}
    picked: list[Claim] = []
    for leader in leaders:
        sides = [leader]
        if dispute := next((dispute for dispute in disputes if leader.id in dispute.claims), None):
            first, *rest = (by_id[name] for name in dispute.claims if name in by_id)
            other = rest[:1] if first is leader else [leader]
            sides = [first, *other] if dispute.resolution == "unresolved" else [first]
        picked += [side for side in sides if side not in picked]
    while sum(map(_length, picked)) > CONCLUSION_WORDS:
        picked.pop()
    return picked


def _one_for_each(subjects: list[set[str]], ranked: list[Claim], sources: Sequence[Source]) -> list[Claim]:
    """The best claims, one about each subject, that fit in a conclusion together."""
    if not subjects:
        return []
    headings = {source.id: f"{source.title} {source.publisher}" for source in sources}
    about = {}
    for claim in ranked:
        own = set(terms(claim.text))
        is_named = any(subject <= own for subject in subjects)
        about[claim.id] = own if is_named else set(terms(headings.get(claim.support[0].source, "")))
    first, second = ([c for c in ranked if subject <= about[c.id]] for subject in subjects)
    options = [[a] if a is b else [a, b] for a in first[:5] for b in second[:5]]
    fitting = [option for option in options if sum(map(_length, option)) <= CONCLUSION_WORDS]
    return min(fitting, key=lambda option: ranked.index(option[0]) + ranked.index(option[-1]), default=[])


def _adds(claim: Claim, picked: list[Claim], similarity: Similarity) -> bool:
    if sum(map(_length, [*picked, claim])) > CONCLUSION_WORDS:
        return False
    amounts, said = figures(claim.text).amounts, figures(" ".join(other.text for other in picked))
    if amounts and all(map(said.has_amount, amounts)):
        return False
    has_news = bool(amounts) and claim.status == "verified"
    return all(
        (has_news or similarity.between(claim.text, other.text) < _SAME_POINT)
        and overlap(claim.text, other.text) < 1
        for other in picked
    )


def _length(claim: Claim) -> float:
    """In words. In Chinese every character counts, punctuation too; an opinion needs room for its holder."""
    parts = claim.text.split()
    own = HAN_IN_WORDS * len("".join(parts)) if language_of(claim.text) == "zh" else len(parts)
    return own + (2 + length_in_words(claim.attributed_to or "a source") if claim.kind == "opinion" else 0)
