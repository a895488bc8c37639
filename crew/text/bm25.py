"""Okapi BM25 over a handful to a few thousand short texts, such as the sentences of one page."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from crew.text.words import terms

_SATURATION = 1.2
_LENGTH_PENALTY = 0.5  # below the usual 0.75, which would put headings above whole sentences


class Index:
    def __init__(self, texts: Iterable[str]) -> None:
        self._postings: dict[str, list[int]] = defaultdict(list)
        lengths = []
        for position, text in enumerate(texts):
            found = terms(text)
            lengths.append(len(found))
            for term in found:
                self._postings[term].append(position)
        average = sum(lengths) / len(lengths) if any(lengths) else 1
        self._damping = [_SATURATION * (1 - _LENGTH_PENALTY * (1 - n / average)) for n in lengths]

    def __contains__(self, term: str) -> bool:
        return term in self._postings

    def scores(self, query: Iterable[str]) -> dict[int, float]:
        """The score of each text that has a term of the query, by position."""
        scores: dict[int, float] = defaultdict(float)
        for term in sorted(set(query)):
            counts = Counter(self._postings.get(term, ()))
            rarity = math.log(1 + (len(self._damping) - len(counts) + 0.5) / (len(counts) + 0.5))
            for position, count in counts.items():
                scores[position] += rarity * count * (_SATURATION + 1) / (count + self._damping[position])
        return scores

    def best(self, query: Iterable[str], limit: int) -> list[int]:
        """The positions of the best texts, best first; the earlier wins a tie."""
        scores = self.scores(query)
        return heapq.nsmallest(limit, scores, key=lambda position: (-scores[position], position))
