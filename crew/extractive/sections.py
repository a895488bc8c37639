"""Sorting claims into sections by subject, and naming each section with phrases from its claims."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from crew.dossier import Claim
from crew.extractive.similarity import Similarity, Vectors
from crew.extractive.words import chinese, english
from crew.text.words import HAN, language_of, terms, wording

_ONE_LIST = 15  # so few claims read well without headings
_FEWEST = 3  # claims in a section
_MOST_SECTIONS = 8
_RELATED = 0.05  # the mean cosine between the claims of one section, once what all claims share is taken out
_CANDIDATES = 20
_FITS = 0.05  # the least cosine between a title and its section
_LONGER = 0.08  # added to a phrase's score for each of its terms
_RUNNER_UP = 0.6  # the share of the best score that earns a second phrase its place in the title
_LENGTHS = {"en": (1, 2, 3), "zh": (2, 3, 4, 5, 6)}  # of a title, in words or characters
_ENGLISH_RUN = re.compile(r"[A-Za-z][A-Za-z\d-]+(?: [A-Za-z][A-Za-z\d-]+)*")
_NO_TITLE_WORD = re.compile(
    "(?i)" + "|".join(map(english, ("no_title", "participle", "calendar", "small_number")))
)
_OPENS_NOUN = rf"(?i:\b(?:the|an?|(?!to ){english('preposition')}))"
_FIGURE = re.compile(rf"(?<![\w-])\d[\d.,]* (?:[mb]illion )?[a-z-]+|\d[万亿]?[{HAN}]")
_HAN_RUN = re.compile(f"[{HAN}]+")
_HAN_EDGE = re.compile(f"[的了和与]|{chinese('function_character')}")


def by_subject(claims: Sequence[Claim], similarity: Similarity) -> list[tuple[str, list[Claim]]]:
    """Titles with their claims, in the order of the claims. Those that fit nowhere come last, untitled."""
    if similarity.embed is None or len(claims) <= _ONE_LIST:
        return [("", list(claims))]
    vectors = np.array([similarity.vector(claim.text) for claim in claims])
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    groups = [group for group in _clusters(vectors @ vectors.T) if len(group) >= _FEWEST]
    sections: dict[str, list[Claim]] = {}
    for group in sorted(sorted(groups, key=len, reverse=True)[:_MOST_SECTIONS]):
        members = [claims[n] for n in group]
        others = [claim for claim in claims if claim not in members]
        if title := _title(members, others, vectors[group].mean(axis=0), similarity):
            sections.setdefault(title, []).extend(members)
    rest = [claim for claim in claims if not any(claim in members for members in sections.values())]
    return [*sections.items(), *([("", rest)] if rest else [])]


def _clusters(cosines: Vectors) -> list[list[int]]:
    """Joins the two most alike groups of positions, for as long as they are related."""
    groups = {n: [n] for n in range(len(cosines))}
    totals = cosines.copy()

    def likeness(pair: tuple[int, int]) -> float:
        return float(totals[pair]) / (len(groups[pair[0]]) * len(groups[pair[1]]))

    while len(groups) > 1 and likeness(pair := max(combinations(groups, 2), key=likeness)) >= _RELATED:
        a, b = pair
        groups[a] = sorted(groups[a] + groups.pop(b))
        totals[a] += totals[b]
        totals[:, a] += totals[:, b]
    return list(groups.values())


def _title(members: Sequence[Claim], others: Sequence[Claim], centre: Vectors, similarity: Similarity) -> str:
    """Of the phrases that recur here and seldom elsewhere, the one or two nearest in meaning, if any."""
    inside, outside = _count_phrases(members, similarity.topic), _count_phrases(others, similarity.topic)
    topic = wording(similarity.topic)
    texts = "\n".join(claim.text for claim in [*members, *others])
    weights = {
        phrase: count / len(members) * count / (count + outside[phrase])
        for phrase, count in sorted(inside.items())
        if count > 1 and not wording(phrase) <= topic and _names_a_thing(phrase, texts)
    }
    # A phrase that is only ever part of a longer one may be half a name, or half a Chinese word.
    whole = [p for p in weights if not any(p != q and p in q and inside[p] == inside[q] for q in weights)]
    candidates = sorted(whole, key=weights.__getitem__, reverse=True)[:_CANDIDATES]
    fit = {phrase: similarity.vector(phrase) @ centre for phrase in candidates}
    scores = {p: weights[p] / 2 + fit[p] + _LONGER * len(terms(p)) for p in candidates if fit[p] >= _FITS}
    chosen: list[str] = []
    for phrase in sorted(scores, key=scores.__getitem__, reverse=True):
        is_apt = scores[phrase] >= _RUNNER_UP * max(scores.values())
        if is_apt and wording(phrase).isdisjoint(wording(" ".join(chosen))):
            chosen.append(phrase)
    title = ("、" if language_of("".join(chosen)) == "zh" else ", ").join(chosen[:2])
    return title[:1].upper() + title[1:]


def _names_a_thing(phrase: str, texts: str) -> bool:
    """Whether an English phrase is a full name, or somewhere ends what seems to be a noun phrase.

    A lone common word must show that by an article or a preposition shortly before it.
    """
    if language_of(phrase) == "zh" or (" " in phrase and phrase.istitle()):
        return True
    is_name_or_pair = phrase.istitle() or phrase.count(" ") == 1
    opening = r"[\w,]" if is_name_or_pair else _OPENS_NOUN
    whole = rf"{re.escape(phrase)}(?![\w-]|['’]t)"
    uses = re.finditer(rf"{opening} (?=((?:[\w-]+ ){{0,2}}?){whole}( [\w-]+)?)", texts)
    return any(
        all(map(terms, use[1].split())) and (not terms(use[2] or "") or _NO_TITLE_WORD.fullmatch(use[2][1:]))
        for use in uses
    )


def _count_phrases(claims: Sequence[Claim], topic: str) -> Counter[str]:
    """How many of the claims have each phrase."""
    return Counter(phrase for claim in claims for phrase in set(_phrases(claim.text, topic)))


def _phrases(text: str, topic: str) -> Iterator[str]:
    language, text = language_of(text), _FIGURE.sub(";", text)
    if language == "zh":  # with no spaces to go by, the topic's words at least show where others end
        text = "".join(";" if _in_topic(text, n, topic) else character for n, character in enumerate(text))
    for run in _HAN_RUN.findall(text) if language == "zh" else _ENGLISH_RUN.findall(text):
        units = list(run) if language == "zh" else run.split()
        for length in _LENGTHS[language]:
            for start in range(len(units) - length + 1):
                part = units[start : start + length]
                if language == "zh" and not _HAN_EDGE.search(part[0] + part[-1]):
                    yield "".join(part)
                elif language == "en" and all(terms(w) and not _NO_TITLE_WORD.fullmatch(w) for w in part):
                    yield " ".join(part)


def _in_topic(text: str, position: int, topic: str) -> bool:
    pairs = text[max(0, position - 1) : position + 1], text[position : position + 2]
    return any(len(pair) == 2 and pair in topic for pair in pairs)
