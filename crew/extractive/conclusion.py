"""Choosing the few claims that answer a question, where no capable model writes the conclusion."""

import re
from collections.abc import Sequence

from crew.dossier import Claim, Dispute, Rerank, Source
from crew.extractive.questions import frame_of
from crew.extractive.relevance import lacks_answer, scored_claims, subjects_of
from crew.extractive.words import english
from crew.text.words import HAN_IN_WORDS, language_of, length_in_words, overlap, terms

CONCLUSION_WORDS = 60
_CLAIMS = 3
_RUNNER_UP = 0.75  # of the best score; anything less would pad the conclusion
_REDUNDANT = 0.6
_NEXT_QUESTION = re.compile(rf"[?？]\s*(?=\S)|,? and (?={english('question_word')}\b)")


def pick_conclusion(
    question: str,
    claims: Sequence[Claim],
    rerank: Rerank | None = None,
    sources: Sequence[Source] = (),
    disputes: Sequence[Dispute] = (),
) -> list[Claim]:
    """The few claims that answer the question within a conclusion's length, the best answer first.

    `sources` tell whose claim it is when it doesn't say, as in a product's own manual.
    """
    usable = [claim for claim in claims if claim.support and _length(claim) <= CONCLUSION_WORDS]
    if not usable:
        return []
    if len(parts := _NEXT_QUESTION.split(question)) > 1:
        best = [_best_for(part, question, usable, rerank) for part in parts]
        return _with_rivals(best, usable, disputes)
    scored = scored_claims(question, usable, rerank)
    ranked = [claim for claim, _ in scored]
    answers = [claim for claim in ranked if claim.answer]
    leaders = _one_for_each(subjects_of(question), ranked, sources) or answers[:1] or ranked[:1]
    picked = _with_rivals(leaders, usable, disputes)
    if picked[0].answer and picked[0].status != "unverified" and frame_of(question):
        return picked
    contested = {name for dispute in disputes for name in dispute.claims}
    for claim, score in scored:
        is_apt = score >= _RUNNER_UP * scored[0][1] and not lacks_answer(question, claim.text)
        is_padding = claim.answer or claim.id in contested or not is_apt
        if len(picked) < _CLAIMS and not is_padding and _adds(claim, picked):
            picked.append(claim)
    return picked


def _best_for(part: str, question: str, claims: Sequence[Claim], rerank: Rerank | None) -> Claim:
    """The best claim for one of several questions. The rest of them say what its "it" is."""
    whole = {claim.id: score for claim, score in scored_claims(question, claims, rerank)}
    return max(scored_claims(part, claims, rerank), key=lambda item: item[1] + whole[item[0].id])[0]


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


def _adds(claim: Claim, picked: list[Claim]) -> bool:
    if claim in picked or sum(map(_length, [*picked, claim])) > CONCLUSION_WORDS:
        return False
    return all(
        min(overlap(claim.text, c.text), overlap(c.text, claim.text)) < _REDUNDANT
        and overlap(claim.text, c.text) < 1
        for c in picked
    )


def _length(claim: Claim) -> float:
    """In words. In Chinese every character counts, punctuation too; an opinion needs room for its holder."""
    parts = claim.text.split()
    own = HAN_IN_WORDS * len("".join(parts)) if language_of(claim.text) == "zh" else len(parts)
    return own + (2 + length_in_words(claim.attributed_to or "a source") if claim.kind == "opinion" else 0)
