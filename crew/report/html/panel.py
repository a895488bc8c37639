"""What a citation opens: a card for each claim, with the quotes for and against it."""

from collections.abc import Sequence
from dataclasses import dataclass

from crew.dossier import Claim, Evidence, Report, Source
from crew.report.escape import one_line
from crew.report.layout import Layout, Line
from crew.report.verdicts import verdict_label
from crew.settings.labels import Labels


@dataclass(frozen=True)
class Exhibit:
    """A quote as evidence on one claim."""

    quote: str
    stance: str
    source: Source
    number: int | None
    """None for a source that the report does not cite."""
    remark: str
    """Why the source is not a voice of its own."""


@dataclass(frozen=True)
class Card:
    key: int
    """What the page knows the claim by. An id from report.json could hold anything."""
    claim: Claim
    standing: str
    exhibits: list[Exhibit]


@dataclass(frozen=True)
class Passage:
    """Sentences that share their citations and marks, and so are shown and hidden together."""

    lines: list[Line]
    kind: str
    """A status, or `analysis`."""
    citations: list[tuple[int, list[int]]]
    """Each citation's number, and the keys of the cards that it opens."""


class Cards:
    def __init__(self, report: Report, layout: Layout, labels: Labels) -> None:
        self._report, self._labels = report, labels
        self._sources = {source.id: source for source in report.sources}
        self._origins = {origin.id: origin for origin in report.origins}
        self.numbers = {r.source.id: r.number for group in layout.references for r in group.references}
        self.by_id = {claim.id: self._card(key, claim) for key, claim in enumerate(report.claims, 1)}
        self._written = {one_line(e.quote): e.quote for claim in report.claims for e in claim.evidence}

    def as_written(self, quote: str) -> str:
        """A reference's quote with its line breaks back, which a link to the text must know of."""
        return self._written.get(quote, quote)

    def passages(self, lines: Sequence[Line]) -> list[Passage]:
        groups: list[list[Line]] = []
        for line in lines:
            if groups and _defers(groups[-1][-1]):
                groups[-1].append(line)
            else:
                groups.append([line])
        return [self.passage(*group) for group in groups]

    def passage(self, *lines: Line) -> Passage:
        last = lines[-1]
        is_analysis = any(mark.kind == "analysis" for mark in last.marks)
        citations = [(number, self._behind(lines, number)) for number in last.citations]
        return Passage(list(lines), "analysis" if is_analysis else last.status, citations)

    def _behind(self, lines: Sequence[Line], number: int) -> list[int]:
        ids = dict.fromkeys(claim_id for line in lines for claim_id in line.claims)
        if ids:
            cards = [self.by_id[claim_id] for claim_id in ids]
            return [card.key for card in cards if _quotes(card, number, "supports")]
        # A line with a citation and no claim is a dissenting quote.
        return [
            card.key
            for card in self.by_id.values()
            if any(
                one_line(quote) in one_line(lines[0].text) for quote in _quotes(card, number, "contradicts")
            )
        ]

    def _card(self, key: int, claim: Claim) -> Card:
        labels = self._labels
        is_checked = claim.id in self._report.checked
        standing = [
            verdict_label(claim, self._report, labels)
            if is_checked
            else getattr(labels.verdict, claim.status),
            labels.html.opinion if claim.kind == "opinion" else getattr(labels.confidence, claim.confidence),
        ]
        exhibits = [self._exhibit(item) for item in claim.evidence if item.source in self._sources]
        return Card(key, claim, labels.comma.join(standing), exhibits)

    def _exhibit(self, item: Evidence) -> Exhibit:
        source, origin, remark = self._sources[item.source], self._origins.get(item.origin), ""
        if origin and source.id not in origin.sources:
            remark = self._labels.relays.format(name=origin.name)
        elif origin and len(origin.sources) > 1 and source.publisher != origin.name:
            remark = self._labels.one_origin.format(name=origin.name)
        return Exhibit(item.quote, item.stance, source, self.numbers.get(source.id), remark)


def _defers(line: Line) -> bool:
    """Whether the line left its citations and marks to the next one."""
    return bool(line.claims) and not line.citations and all(m.kind == "calculation" for m in line.marks)


def _quotes(card: Card, number: int, stance: str) -> list[str]:
    return [item.quote for item in card.exhibits if item.number == number and item.stance == stance]
