"""How widely the pages make a sentence's point. On an open topic, that tells what matters."""

from collections.abc import Callable, Sequence

from crew.dossier import Source
from crew.extractive.prose import prose
from crew.text.bm25 import Index
from crew.text.words import terms

_CANDIDATES = 40
_PUBLISHERS = 6
_FULL_ECHO = 0.5  # of a sentence's terms; a copy counts for no more than a paraphrase
_PADDING = 3  # terms added to a sentence's length, so that a word or two in common are not enough


class Echoes:
    """It goes by shared words, and only chooses among sentences. It is never evidence."""

    def __init__(self, topic: str, sources: Sequence[Source]) -> None:
        self._topic = set(terms(topic))
        lines = [(source.publisher, sentence.text) for source in sources for sentence in prose(source)]
        self._lines = [(publisher, set(terms(text))) for publisher, text in lines]
        self._wanted = max(1, min(_PUBLISHERS, len({source.publisher for source in sources}) - 1))
        self._index = Index(text for _, text in lines)

    def of(self, text: str, publisher: str) -> float:
        """From 0, for what only `publisher` says, to 1. The topic's words count for nothing."""
        own = set(terms(text)) - self._topic
        shares: dict[str, float] = {}
        for position in self._index.best(own, _CANDIDATES):
            other, theirs = self._lines[position]
            if other != publisher:
                share = min(1, len(own & theirs) / (len(own) + _PADDING) / _FULL_ECHO)
                shares[other] = max(share, shares.get(other, 0))
        return sum(sorted(shares.values())[-self._wanted :]) / self._wanted


EchoesOn = Callable[[str, Sequence[Source]], Echoes]


class LatestEchoes:
    """Indexing the pages is slow, so it is done again only for another topic or other pages."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, ...], Echoes] = {}

    def __call__(self, topic: str, sources: Sequence[Source]) -> Echoes:
        key = (topic, *(source.id for source in sources))
        if key not in self._latest:
            self._latest = {key: Echoes(topic, sources)}
        return self._latest[key]
