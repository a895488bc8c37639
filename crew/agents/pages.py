"""A page as an agent sees it: whole and in order, with its sentences numbered."""

from collections.abc import Iterable, Sequence

from crew.dossier import Source
from crew.llm.prompts import clip, fence
from crew.text.bm25 import Index
from crew.text.sentences import cut_quote, sentences
from crew.text.words import estimate_tokens, terms

_STRETCH_TOKENS = 300
_LINE_TOKENS = 3  # a sentence's number and line break


class NumberedPage:
    """A sentence's number is its place on the page, from 1, whichever parts are shown."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._sentences = dict(enumerate(sentences(source), 1))

    def __len__(self) -> int:
        return len(self._sentences)

    def within(self, tokens: int, focus: str, quotes: Iterable[str] = ()) -> list[int]:
        """All the sentences, or if they exceed `tokens`, the stretches that bear most on `focus`.

        The stretches with `quotes` come first, and the page's two ends, where it says whose it is and
        what it has corrected.
        """
        if self._size(self._sentences) <= tokens:
            return list(self._sentences)
        stretches = self.parts(list(self._sentences), min(_STRETCH_TOKENS, tokens // 4))
        scores = Index(map(self._text, stretches)).scores(terms(focus))
        quoted = {number for quote in quotes for number in self.numbers_of(quote)}

        def priority(position: int) -> tuple[bool, bool, float]:
            is_end = position in (0, len(stretches) - 1)
            return quoted.isdisjoint(stretches[position]), not is_end, -scores.get(position, 0)

        shown: list[int] = []
        for position in sorted(range(len(stretches)), key=priority):
            size = self._size(stretches[position])
            if size <= tokens or not quoted.isdisjoint(stretches[position]):
                shown += stretches[position]
                tokens -= size
        return sorted(shown)

    def parts(self, numbers: Sequence[int], tokens: int) -> list[list[int]]:
        """The sentences in order, in as few parts of about equal size as keep each near `tokens`."""
        total = self._size(numbers)
        count = -(-total // max(1, tokens))
        parts: list[list[int]] = [[] for _ in range(count)]
        before = 0
        for number in numbers:
            parts[before * count // total].append(number)
            before += self._size([number])
        return [part for part in parts if part]

    def fenced(self, numbers: Sequence[int]) -> str:
        source = self.source
        facets = [clip(source.title, 60), clip(source.publisher, 15), source.published or "undated"]
        lines = [" | ".join(filter(None, [*facets, clip(", ".join(source.authors), 30)]))]
        previous = 0
        for number in numbers:
            if number != previous + 1:
                lines.append("[…]")
            lines.append(f"[{number}] {self._line(number)}")
            previous = number
        if previous != len(self._sentences):
            lines.append("[…]")
        return fence(lines)

    def quote(self, numbers: Iterable[int]) -> str:
        """Empty if none of the numbers is a sentence's."""
        chosen = [self._sentences[number] for number in dict.fromkeys(numbers) if number in self._sentences]
        return cut_quote(self.source, chosen) if chosen else ""

    def numbers_of(self, quote: str) -> list[int]:
        start = self.source.text.find(quote)
        end = start + len(quote)
        return [number for number, item in self._sentences.items() if item.start < end and item.end > start]

    def with_context(self, quote: str, claim: str) -> str:
        """The quote among its neighbours, and up to three other sentences that have what the claim adds."""
        own = self.numbers_of(quote) or [1]
        shown = {number for number in range(own[0] - 2, own[-1] + 2) if number in self._sentences}
        lacking = set(terms(claim)).difference(terms(f"{self.source.title} {self._text(shown)}"))
        found = {number: lacking.intersection(terms(item.text)) for number, item in self._sentences.items()}
        for _ in range(3):
            best = max(found, key=lambda number: len(found[number] & lacking), default=None)
            if best is None or not found[best] & lacking:
                break
            shown.add(best)
            lacking -= found[best]
        pieces: list[str] = []
        for number in sorted(shown):
            if pieces and number - 1 not in shown:
                pieces.append("…")
            pieces.append(self._sentences[number].text)
        return " ".join(pieces)

    def _line(self, number: int) -> str:
        """The sentence, after the marks of the heading or list item that it begins."""
        text, sentence = self.source.text, self._sentences[number]
        previous_end = self._sentences[number - 1].end if number > 1 else 0
        start = max(previous_end, text.rfind("\n", previous_end, sentence.start) + 1)
        return " ".join(text[start : sentence.end].split())

    def _text(self, numbers: Iterable[int]) -> str:
        return " ".join(self._sentences[number].text for number in sorted(numbers))

    def _size(self, numbers: Iterable[int]) -> int:
        return sum(estimate_tokens(self._sentences[number].text) + _LINE_TOKENS for number in numbers)
