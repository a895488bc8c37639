"""Sorting claims into sections by subject.

The headings are chosen first, from phrases that the pages keep using, and each claim goes to the nearest.
Clusters that are named afterwards get headings that fit only a few of their claims.
"""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from crew.dossier import Claim, Source
from crew.extractive.prose import prose
from crew.extractive.similarity import Similarity, Vectors
from crew.extractive.words import chinese, english
from crew.text.words import HAN, language_of, terms, wording

_ONE_LIST = 12  # so few claims read well without headings
_FEWEST = 2  # claims in a section
_MOST_SECTIONS = 8
_USES = 3  # of a phrase, before it is a term of the subject
_HAS_WORDS = 0.15  # added to the cosine of a claim and a phrase, if the claim has all the phrase's words
_FITS = 0.3
_FITS_LOOSELY = 0.2
_LONE_WORD = 0.6  # what it is worth as a heading, beside a phrase
_NAME = 0.8
_GOOD_HEADING = 0.45
_LENGTHS = {"en": (1, 2, 3), "zh": (2, 3, 4, 5, 6)}  # of a title, in words or characters
_ENGLISH_RUN = re.compile(r"[A-Za-z][A-Za-z\d-]+(?: [A-Za-z][A-Za-z\d-]+)*")
_NO_TITLE_WORD = re.compile(
    "(?i)" + "|".join(map(english, ("no_title", "participle", "calendar", "small_number")))
)
_OPENS_NOUN = rf"(?i:\b(?:the|an?|(?!to ){english('preposition')}))"
_FIGURE = re.compile(
    rf"(?<![\w-])(?:\d[\d.,]*|{english('small_number')}) (?:[mb]illion )?[a-z-]+|\d[万亿]?[{HAN}]"
)
_HAN_RUN = re.compile(f"[{HAN}]+")
_HAN_EDGE = re.compile(f"[的了和与]|{chinese('function_character')}")


def by_subject(
    claims: Sequence[Claim], similarity: Similarity, sources: Sequence[Source] = ()
) -> list[tuple[str, list[Claim]]]:
    """Titles with their claims, in the order of the claims. Those that fit nowhere come last, untitled."""
    has_many = similarity.embed is not None and len(claims) > _ONE_LIST
    phrases = _candidates(claims, sources, similarity.topic) if has_many else []
    if not phrases:
        return [("", list(claims))]
    fit = _fit(claims, phrases, similarity)
    chosen = _choose(phrases, fit)
    sections: dict[str, list[Claim]] = {}
    for claim, row in zip(claims, fit, strict=True):
        best = max(chosen, key=row.__getitem__, default=None)
        if best is not None and row[best] >= _FITS_LOOSELY:
            sections.setdefault(phrases[best][0].upper() + phrases[best][1:], []).append(claim)
    titled = [(title, members) for title, members in sections.items() if len(members) >= _FEWEST]
    rest = [claim for claim in claims if not any(claim in members for _, members in titled)]
    return [*titled, ("", rest)] if rest else titled


def _fit(claims: Sequence[Claim], phrases: Sequence[str], similarity: Similarity) -> Vectors:
    """A row for each claim, and in it how well each phrase says what sets that claim apart."""
    vectors = np.array([similarity.vector(claim.text) for claim in claims])
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    own = [wording(phrase) - wording(similarity.topic) for phrase in phrases]
    shares = [[len(words & wording(claim.text)) / len(words) for words in own] for claim in claims]
    cosines = vectors @ np.array([similarity.vector(phrase) for phrase in phrases]).T
    return np.asarray(cosines + _HAS_WORDS * np.array(shares), np.float64)


def _choose(phrases: Sequence[str], fit: Vectors) -> list[int]:
    """The positions of the headings: each is the best for the claims that the earlier ones left."""
    worth = np.array([_worth(phrase) for phrase in phrases])
    fitting = np.where(fit >= _FITS, fit, 0)
    chosen: list[int] = []
    while len(chosen) < _MOST_SECTIONS:
        sizes = np.count_nonzero(fitting, axis=0)
        # Without the root, a vague phrase would win by the number of its claims.
        scores = worth * fitting.sum(axis=0) * (sizes >= _FEWEST) / np.sqrt(np.maximum(sizes, 1))
        if scores.max() < _GOOD_HEADING:
            break
        chosen.append(int(scores.argmax()))
        fitting[fitting[:, chosen[-1]] > 0] = 0
    return chosen


def _worth(phrase: str) -> float:
    return (1 if len(terms(phrase)) > 1 else _LONE_WORD) * (_NAME if phrase.istitle() else 1)


def _candidates(claims: Sequence[Claim], sources: Sequence[Source], topic: str) -> list[str]:
    """The claims' phrases that recur and name a thing."""
    pages = (sentence.text for source in sources for sentence in prose(source))
    texts = "\n".join(dict.fromkeys([*(claim.text for claim in claims), *pages]))
    uses = {phrase: texts.count(phrase) for claim in claims for phrase in _phrases(claim.text, topic)}
    common = [p for p in sorted(uses) if uses[p] >= _USES and not wording(p) <= wording(topic)]
    things = [phrase for phrase in common if _names_a_thing(phrase, texts)]
    # A phrase that is only ever part of a longer one may be half a name, or half a Chinese word.
    return [p for p in things if not any(p != q and p in q and uses[p] == uses[q] for q in things)]


def _names_a_thing(phrase: str, texts: str) -> bool:
    """Whether an English phrase is a full name, or somewhere ends what seems to be a noun phrase.

    A lone common word must show that by an article or a preposition shortly before it.
    """
    if language_of(phrase) == "zh" or (" " in phrase and phrase.istitle()):
        return True
    if len({word.islower() for word in phrase.split()}) > 1:
        return False  # a name and a word beside it, often its verb
    is_name_or_pair = phrase.istitle() or phrase.count(" ") == 1
    opening = r"[\w,]" if is_name_or_pair else _OPENS_NOUN
    whole = rf"{re.escape(phrase)}(?![\w-]|['’]t)"
    uses = re.finditer(rf"{opening} (?=((?:[\w-]+ ){{0,2}}?){whole}( [\w-]+)?)", texts)
    return any(
        all(map(terms, use[1].split())) and (not terms(use[2] or "") or _NO_TITLE_WORD.fullmatch(use[2][1:]))
        for use in uses
    )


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
