"""Choosing the few claims that answer a question, where no capable model writes the conclusion."""

import re
from collections.abc import Sequence

from crew.dossier import Claim, Dispute, Rerank, Source
from crew.evidence.timeliness import days_back
from crew.extractive.disputes import gives_other_figure
from crew.extractive.echoes import Echoes
from crew.extractive.questions import frame_of
from crew.extractive.relevance import is_bare_topic, lacks_answer, scored_claims, subjects_of
from crew.extractive.similarity import Similarity
from crew.extractive.words import english, pattern
from crew.text.figures import figures
from crew.text.words import HAN_IN_WORDS, language_of, length_in_words, overlap, terms

CONCLUSION_WORDS = 60
_CLAIMS = 3
_RUNNER_UP = 0.75  # of the best score; anything less would pad the conclusion
_SAME_MATTER = 0.45  # cosines
_SAME_POINT = 0.75
_VERIFIED = 0.1  # each is added to a claim's relevance
_ECHOED = 0.3
_NEWEST = 0.07  # for the newest evidence, and a part of it for older
_ON_BARE_TOPIC = 4  # how much more they count where there is no question to answer
_WEEKDAY = re.compile(r"\b[A-Z][a-z]{2,5}day\b")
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
) -> list[Claim]:
    """The few claims that answer the question within a conclusion's length, the best answer first.

    `sources` tell whose claim it is when it doesn't say, as in a product's own manual.
    """
    usable = [claim for claim in claims if claim.support and _length(claim) <= CONCLUSION_WORDS]
    similarity = similarity or Similarity(question)
    dates = _dates(claims, sources)
    usable = [c for c in usable if not _is_overtaken(c, claims, dates, similarity)] or usable
    if not usable:
        return []
    parts = [part for part in _NEXT_QUESTION.split(question) if _ASKS.search(part)]
    if len(parts) > 1:
        # The first question names its subject, and the words of the later ones would only mislead it.
        best = [scored_claims(parts[0], usable, rerank)[0][0]]
        best += [_best_for(part, question, usable, rerank) for part in parts[1:]]
        return _with_rivals(best, usable, disputes)
    scored = scored_claims(question, usable, rerank)
    is_bare = is_bare_topic(question)
    if not frame_of(question):  # on an open topic many claims are relevant, so their evidence decides
        weights = _weights(question, usable, sources, dates)
        factor = _ON_BARE_TOPIC if is_bare else 1
        scored.sort(key=lambda item: -item[1] - factor * weights[item[0].id])
    ranked = [claim for claim, _ in scored]
    answers = [claim for claim in ranked if claim.answer]
    leaders = _one_for_each(subjects_of(question), ranked, sources) or _best_answers(answers) or ranked[:1]
    picked = _with_rivals(leaders, usable, disputes)
    if picked[0].answer and picked[0].status != "unverified" and frame_of(question):
        return picked
    contested = {name for dispute in disputes for name in dispute.claims}
    runner_up = _RUNNER_UP / 2 if is_bare else _RUNNER_UP
    for claim, score in scored:
        is_apt = score >= runner_up * scored[0][1] and not lacks_answer(question, claim.text)
        is_padding = claim.answer or claim.id in contested or not is_apt
        if len(picked) < _CLAIMS and not is_padding and _adds(claim, picked, similarity):
            picked.append(claim)
    return picked


def _best_answers(answers: Sequence[Claim]) -> list[Claim]:
    """The first answer, and the next if as many origins give it: code cannot choose between those."""
    counts = [len({item.origin for item in claim.support}) for claim in answers[:2]]
    is_tie = len(counts) == 2 and counts[0] == counts[1] and not any(c.dissent for c in answers[:2])
    return list(answers[: 1 + is_tie])


def _dates(claims: Sequence[Claim], sources: Sequence[Source]) -> dict[str, str]:
    """For each claim's id, the date of the newest page that states it; empty if none is dated."""
    published = {source.id: source.published or "" for source in sources}
    return {c.id: max((published.get(item.source, "") for item in c.support), default="") for c in claims}


def _is_overtaken(
    claim: Claim, claims: Sequence[Claim], dates: dict[str, str], similarity: Similarity
) -> bool:
    """Whether a lone figure, such as an early toll, is at odds with one that is verified or newer."""
    if claim.status != "unverified":
        return False
    for other in claims:
        is_stronger = other.status == "verified" or "" < dates[claim.id] < dates[other.id]
        is_at_odds = is_stronger and gives_other_figure(claim.text, other.text)
        if is_at_odds and similarity.between(claim.text, other.text) >= _SAME_MATTER:
            return True
    return False


def _weights(
    question: str, claims: Sequence[Claim], sources: Sequence[Source], dates: dict[str, str]
) -> dict[str, float]:
    """What each claim gains for being verified, widely stated in any words, and recent."""
    echoes, publishers = Echoes(question, sources), {source.id: source.publisher for source in sources}
    weights = {}
    for claim in claims:
        echo = echoes.of(claim.text, publishers.get(claim.support[0].source, ""))
        older = sum("" < date < dates[claim.id] for date in dates.values()) / len(dates)
        standing = (claim.status == "verified") - _is_out_of_time(claim.text, question)
        weights[claim.id] = _VERIFIED * standing + _ECHOED * echo + _NEWEST * older
    return weights


def _is_out_of_time(text: str, question: str) -> bool:
    """Whether a claim is about another year than the question's, or counts from its page's day."""
    years, asked = ({date.year for date in figures(each).dates if date.year} for each in (text, question))
    if years:
        return bool(asked) and years.isdisjoint(asked)
    return bool(_WEEKDAY.search(text) or days_back(text))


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
