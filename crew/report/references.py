"""Citation numbers, and the list of references with the quotes behind them."""

from collections.abc import Iterable
from dataclasses import dataclass

from crew.dossier import Evidence, Origin, Report, Source
from crew.report.escape import one_line
from crew.settings.labels import Labels


@dataclass(frozen=True)
class Quote:
    text: str
    remark: str
    """Says whom the passage relays, where it is not the source's own voice."""


@dataclass(frozen=True)
class Reference:
    number: int
    source: Source
    details: str
    """Publisher, date of publication and date of access."""
    quotes: list[Quote]


@dataclass(frozen=True)
class ReferenceGroup:
    """The cited sources of one origin. `heading` is empty for a source that stands alone."""

    heading: str
    references: list[Reference]


class Bibliography:
    """Numbers sources in the order in which they are first cited, and remembers what was cited."""

    def __init__(self, report: Report, labels: Labels) -> None:
        self._labels = labels
        self._sources = {source.id: source for source in report.sources}
        self._origins = {origin.id: origin for origin in report.origins}
        self._numbers: dict[str, int] = {}
        self._cited: dict[str, list[Evidence]] = {}

    def cite(self, evidence: Iterable[Evidence]) -> tuple[int, ...]:
        numbers = set()
        for item in evidence:
            if item.source in self._sources:
                numbers.add(self._numbers.setdefault(item.source, len(self._numbers) + 1))
                self._cited.setdefault(item.source, []).append(item)
        return tuple(sorted(numbers))

    def groups(self) -> list[ReferenceGroup]:
        """Everything cited so far, in the order of each origin's first citation."""
        groups: list[ReferenceGroup] = []
        placed: set[str] = set()
        for source_id in self._numbers:
            if source_id in placed:
                continue
            origin = next((o for o in self._origins.values() if source_id in o.sources), None)
            together = origin.sources if origin else [source_id]
            members = [cited for cited in self._numbers if cited in together and cited not in placed]
            placed.update(members)
            heading = self._heading(origin, members) if origin else ""
            groups.append(ReferenceGroup(heading, [self._reference(member) for member in members]))
        return groups

    def _heading(self, origin: Origin, members: list[str]) -> str:
        # A copy is shown as one even when the text that it copies is not cited.
        lone_copy = len(origin.sources) > 1 and self._sources[members[0]].publisher != origin.name
        if len(members) == 1 and not lone_copy:
            return ""
        heading = self._labels.one_origin.format(name=origin.name)
        if origin.reason:
            heading += self._labels.space + self._labels.aside.format(text=origin.reason)
        return heading

    def _reference(self, source_id: str) -> Reference:
        source, labels = self._sources[source_id], self._labels
        details = [
            source.publisher,
            labels.published.format(date=source.published) if source.published else labels.undated,
            labels.accessed.format(date=source.accessed[:10]) if source.accessed else "",
        ]
        return Reference(
            self._numbers[source_id],
            source,
            labels.comma.join(filter(None, details)),
            self._quotes(source_id),
        )

    def _quotes(self, source_id: str) -> list[Quote]:
        quotes = list(dict.fromkeys(Quote(one_line(e.quote), self._relay(e)) for e in self._cited[source_id]))
        return [
            quote
            for quote in quotes
            if not any(quote != o and quote.text in o.text and quote.remark == o.remark for o in quotes)
        ]

    def _relay(self, item: Evidence) -> str:
        origin = self._origins.get(item.origin)
        if origin is None or item.source in origin.sources:
            return ""
        return self._labels.relays.format(name=origin.name)
