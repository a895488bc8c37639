"""Keeping a conclusion to its length, which is 60 words or 100 Chinese characters."""

from collections.abc import Iterable, Sequence

from crew.dossier import Sentence
from crew.text.words import language_of

_LIMITS = {"words": 60, "characters": 100}
_MARGIN = 0.9  # models count badly


def allowances(texts: Sequence[str]) -> list[str]:
    """How long each sentence may be, such as "18 words". Empty if they fit as they are."""
    unit, sizes = _measure(texts)
    if sum(sizes) <= _LIMITS[unit]:
        return []
    return [f"{int(size * _MARGIN * _LIMITS[unit] / sum(sizes))} {unit}" for size in sizes]


def within_limit(sentences: Iterable[Sentence]) -> list[Sentence]:
    """As many as fit, in their order. The opening answer and the report's judgement are the last to go."""
    given = list({sentence.text: sentence for sentence in sentences}.values())
    kept: list[Sentence] = []
    for sentence in given[:1] + sorted(given[1:], key=lambda item: item.kind != "analysis"):
        if not allowances([item.text for item in [*kept, sentence]]):
            kept.append(sentence)
    return sorted(kept, key=given.index)


def _measure(texts: Sequence[str]) -> tuple[str, list[int]]:
    if language_of(" ".join(texts)) == "zh":
        return "characters", [len("".join(text.split())) for text in texts]
    return "words", [len(text.split()) for text in texts]
