"""Telling a reprint from an independent text, by the share of its phrases that another text contains."""

import zlib

import numpy as np
from numpy.typing import NDArray

from crew.text import language_of, length_in_words, words

Fingerprint = NDArray[np.uint32]
"""The sorted hashes of a text's phrases."""

_PHRASE = {"en": 3, "zh": 5}  # words, or Chinese characters
_SAMPLE = 600
_WHOLE = 0.9
_PART = 0.3
_MIN_SHARED = 25  # fewer phrases than this are one fact in similar words
_ECHO = 0.7
_ECHO_WORDS = 20


def fingerprint(text: str) -> Fingerprint:
    tokens = words(text)
    size = min(_PHRASE[language_of(text)], len(tokens))
    phrases = zip(*(tokens[offset:] for offset in range(size)), strict=False)
    return np.unique(np.fromiter((zlib.crc32(" ".join(p).encode()) for p in phrases), dtype=np.uint32))


def is_copy(a: Fingerprint, b: Fingerprint) -> bool:
    """Whether one page reprints all of the other, or a good part of it."""
    share = _containment(a, b)
    return share >= _WHOLE or (share >= _PART and share * min(len(a), len(b)) >= _MIN_SHARED)


def is_echo(quote: str, other: str) -> bool:
    """Whether two quotes are too long and too alike to have been written apart, whatever surrounds them."""
    if min(length_in_words(quote), length_in_words(other)) < _ECHO_WORDS:
        return False
    return _containment(fingerprint(quote), fingerprint(other)) >= _ECHO


def _containment(a: Fingerprint, b: Fingerprint) -> float:
    """The share of the shorter text that is in the longer."""
    if len(a) == len(b):
        return max(_share(a, b), _share(b, a))
    return _share(a, b) if len(a) < len(b) else _share(b, a)


def _share(part: Fingerprint, whole: Fingerprint) -> float:
    # The lowest hashes are a fair sample, so long pages cost no more to compare than short ones.
    sample = part[:_SAMPLE]
    if not len(sample):
        return 0.0
    places = np.searchsorted(whole, sample).clip(max=len(whole) - 1)
    return float(np.mean(whole[places] == sample))
