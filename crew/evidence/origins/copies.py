"""Telling a reprint from an independent text, by the share of its phrases that another text contains."""

import zlib
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from crew.text.sentences import split_sentences
from crew.text.words import HAN_IN_WORDS, language_of, length_in_words, words

_PHRASE = {"en": 3, "zh": 5}  # words, or Chinese characters
_WEIGHT = {"en": 1.0, "zh": HAN_IN_WORDS}  # of a phrase, so that the counts below suit both languages
_AROUND = {"en": 500, "zh": 160}  # characters on either side of a quote

_WHOLE, _MIN_WHOLE = 0.9, 11
_PART, _MIN_PART = 0.3, 25  # fewer phrases than this are one fact in similar words
_REWORDED, _MIN_REWORDED = 0.1, 20
_BRIEF = 100  # phrases: a text this short may be about one fact and nothing else
_ARTICLE = 600  # phrases: a longer text holds more of any other's by chance
_ECHO, _ECHO_WORDS = 0.7, 20


@dataclass(frozen=True, eq=False)
class Fingerprint:
    hashes: NDArray[np.uint32]
    """Of the text's phrases, sorted."""
    weight: float
    sentences: frozenset[str]
    """Kept only for a brief text, which has too few phrases to go by."""


def fingerprint(text: str) -> Fingerprint:
    tokens, language = words(text), language_of(text)
    size = min(_PHRASE[language], len(tokens))
    phrases = zip(*(tokens[offset:] for offset in range(size)), strict=False)
    hashes = np.fromiter((zlib.crc32(" ".join(phrase).encode()) for phrase in phrases), dtype=np.uint32)
    is_brief = len(tokens) * _WEIGHT[language] < _BRIEF
    sentences = frozenset(" ".join(words(s)) for s in (split_sentences(text) if is_brief else ())) - {""}
    return Fingerprint(np.unique(hashes), _WEIGHT[language], sentences)


class Reprints:
    """An index of phrases, so that a new page is compared only with pages that share some."""

    def __init__(self) -> None:
        self._prints: list[Fingerprint] = []
        self._hashes: NDArray[np.uint32] = np.empty(0, np.uint32)
        self._pages: NDArray[np.uint32] = np.empty(0, np.uint32)

    def add(self, text: str) -> list[int]:
        """The earlier texts, by position, that this one copies or is copied by."""
        new = fingerprint(text)
        starts = np.searchsorted(self._hashes, new.hashes)
        counts = np.searchsorted(self._hashes, new.hashes, side="right") - starts
        matches = np.repeat(starts - counts.cumsum() + counts, counts) + np.arange(counts.sum())
        pages, shared = np.unique(self._pages[matches], return_counts=True)
        self._hashes = np.insert(self._hashes, starts, new.hashes)
        self._pages = np.insert(self._pages, starts, len(self._prints))
        self._prints.append(new)
        pairs = zip(pages.tolist(), shared.tolist(), strict=True)
        return [page for page, count in pairs if _is_copy(count, new, self._prints[page])]


@dataclass(frozen=True, eq=False)
class Excerpt:
    """A quote, and the stretch of its page that it stands in."""

    quote: Fingerprint
    surroundings: Fingerprint
    is_long: bool

    @classmethod
    def of(cls, quote: str, page: str) -> "Excerpt":
        start, reach = page.find(quote), _AROUND[language_of(quote)]
        around = page[max(0, start - reach) : start + len(quote) + reach] if start >= 0 else quote
        return cls(fingerprint(quote), fingerprint(around), length_in_words(quote) >= _ECHO_WORDS)

    def copies(self, other: "Excerpt") -> bool:
        """Whether the two are too alike to have been written apart, whatever the rest of their pages."""
        shorter = min(len(self.quote.hashes), len(other.quote.hashes))
        if self.is_long and other.is_long and _shared(self.quote, other.quote) >= _ECHO * shorter:
            return True
        return _is_copy(_shared(self.surroundings, other.surroundings), self.surroundings, other.surroundings)


def _shared(a: Fingerprint, b: Fingerprint) -> int:
    return len(np.intersect1d(a.hashes, b.hashes, assume_unique=True))


def _is_copy(shared: int, a: Fingerprint, b: Fingerprint) -> bool:
    if not shared:
        return False
    if a.sentences and b.sentences and (a.sentences <= b.sentences or b.sentences <= a.sentences):
        return True
    weight = min(a.weight, b.weight)
    amount, shorter, longer = (weight * n for n in (shared, *sorted((len(a.hashes), len(b.hashes)))))
    if amount >= _WHOLE * longer or amount >= max(_WHOLE * shorter, _MIN_WHOLE):
        return True
    if shorter < _BRIEF:
        return amount >= max(_PART * shorter, _MIN_PART)
    share = min(_PART, _REWORDED * max(1.0, longer / _ARTICLE) ** 0.5)
    return bool(amount >= max(share * shorter, _MIN_REWORDED))
