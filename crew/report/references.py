"""Which sources a sentence cites, their numbers, and the list of references with their quotes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from crew.dossier import TOOL_SCHEME, Claim, Evidence, Report, Source
from crew.report.escape import one_line, unique
from crew.settings.labels import Labels
from crew.text.publishers import LOOSE_PUBLISHER

MOST_CITATIONS = 3


@dataclass(frozen=True)
class Quote:
    text: str
    """As written, with its line breaks."""
    remark: str
    """Says whom the passage relays, where it is not the source's own voice."""


@dataclass(frozen=True)
class Reference:
    number: int
    source: Source
    details: str
    """Publisher, date of publication and date of access."""
    origin: str
    """Says what it was counted as one with. Empty for a source that stands alone."""
    quotes: list[Quote]
    is_cited: bool
    """False for a source that backs a sentence which has enough citations without it."""


def is_local(source: Source) -> bool:
    return source.url.lower().startswith("file:")


def shown_address(url: str) -> str:
    """A local file goes by its name: its path is private, and leads nowhere on a reader's machine.

    A tool's text has no address to show.
    """
    if url.startswith(TOOL_SCHEME):
        return ""
    return unquote(url.rpartition("/")[2]) if url.lower().startswith("file:") else url


def source_name(source: Source) -> str:
    return source.publisher or source_title(source)


def source_title(source: Source) -> str:
    return one_line(source.title) or shown_address(source.url)


def provenance(sources: Iterable[Source], labels: Labels) -> str:
    """Publishers and dates, in brackets."""
    names = unique(source_name(each) + labels.comma + (each.published or labels.undated) for each in sources)
    return labels.aside.format(text=labels.semicolon.join(names)) if names else ""


def with_local_names(report: Report, labels: Labels) -> Report:
    """The report with the publisher of loose files named in its own language."""
    has_loose_files = any(source.publisher == LOOSE_PUBLISHER for source in report.sources)
    if not has_loose_files or labels.local_files == LOOSE_PUBLISHER:
        return report

    def named(text: str) -> str:
        return text.replace(LOOSE_PUBLISHER, labels.local_files)

    report = report.model_copy(deep=True)
    for source in report.sources:
        source.publisher = named(source.publisher)
    for origin in report.origins:
        origin.name, origin.reason = named(origin.name), named(origin.reason)
    for claim in report.claims:
        claim.reason = named(claim.reason)
    return report


class Bibliography:
    """Numbers sources in the order in which they are first cited, and remembers the evidence used."""

    def __init__(self, report: Report, labels: Labels) -> None:
        self._labels = labels
        self._sources = {source.id: source for source in report.sources}
        self._origins = {origin.id: origin for origin in report.origins}
        self._origin_of = {source_id: origin for origin in report.origins for source_id in origin.sources}
        self._numbers: dict[str, int] = {}
        self._used: dict[str, list[Evidence]] = {}

    def best_sources(self, claims: Sequence[Claim]) -> list[str]:
        """The ids of the sources that a sentence on these claims cites."""
        return [source_id for source_id, _ in self._ranked(claims)][:MOST_CITATIONS]

    def needed_sources(self, claims: Sequence[Claim]) -> list[str]:
        """Just enough for every claim to have one, however many that takes."""
        return [source_id for source_id, is_needed in self._ranked(claims) if is_needed]

    def cite(self, evidence: Iterable[Evidence], shown: Sequence[str]) -> tuple[int, ...]:
        """The numbers of the sources `shown`. The rest of the evidence still gets into the references."""
        for item in evidence:
            if item.source in self._sources:
                self._used.setdefault(item.source, []).append(item)
                if item.source in shown:
                    self._numbers.setdefault(item.source, len(self._numbers) + 1)
        return tuple(sorted(self._numbers[each] for each in shown if each in self._numbers))

    def references(self) -> list[Reference]:
        """The sources cited so far, then the others whose evidence was used."""
        references: list[Reference] = []
        order = unique([*self._numbers, *self._used])
        for number, source_id in enumerate(order, 1):
            source = self._sources[source_id]
            origin = self._origin_remark(source, order)
            quotes = self._quotes(source_id)
            is_cited = source_id in self._numbers
            references.append(Reference(number, source, self._details(source), origin, quotes, is_cited))
        return references

    def _ranked(self, claims: Sequence[Claim]) -> list[tuple[str, bool]]:
        """Supporting sources, best first, each with whether it backs a claim that no better one does.

        An origin's own pages come first, unless that takes more citations than there is room for.
        """
        ranked = self._in_order(claims, own_first=True)
        if sum(is_needed for _, is_needed in ranked) <= MOST_CITATIONS:
            return ranked
        return self._in_order(claims, own_first=False)

    def _in_order(self, claims: Sequence[Claim], own_first: bool) -> list[tuple[str, bool]]:
        backing: dict[str, list[tuple[str, Evidence]]] = {}
        for claim in claims:
            for item in claim.support:
                if item.source in self._sources:
                    backing.setdefault(item.source, []).append((claim.id, item))
        backed: set[str] = set()
        heard: set[str] = set()

        def merit(source_id: str) -> tuple[int, ...]:
            source, items = self._sources[source_id], [item for _, item in backing[source_id]]
            new_claims = {claim_id for claim_id, _ in backing[source_id]} - backed
            return (
                bool(new_claims) if own_first else len(new_claims),
                any(item.origin not in heard for item in items),
                max(map(self._closeness, items)),
                len(new_claims),
                source.tier == "trusted",
                not source.user_written,
            )

        ranked: list[tuple[str, bool]] = []
        while backing:
            best = max(backing, key=merit)
            taken = backing.pop(best)
            ranked.append((best, any(claim_id not in backed for claim_id, _ in taken)))
            backed.update(claim_id for claim_id, _ in taken)
            heard.update(item.origin for _, item in taken)
        return ranked

    def _closeness(self, item: Evidence) -> int:
        """2 for the origin's own page, 1 for a copy of it, and 0 for a page that relays it."""
        origin = self._origins.get(item.origin)
        if origin is None or item.source not in origin.sources:
            return 0
        is_own = item.source == origin.sources[0] or self._sources[item.source].publisher == origin.name
        return 2 if is_own else 1

    def _origin_remark(self, source: Source, listed: Sequence[str]) -> str:
        origin, labels = self._origin_of.get(source.id), self._labels
        if origin is None or len(origin.sources) == 1:
            return ""
        members = [source_id for source_id in listed if source_id in origin.sources]
        # A copy is shown as one even when the text that it copies is not listed.
        if len(members) == 1 and source.publisher == origin.name:
            return ""
        remark = labels.one_origin.format(name=origin.name)
        if origin.reason and source.id == members[0]:
            remark += labels.space + labels.aside.format(text=origin.reason)
        return remark

    def _details(self, source: Source) -> str:
        labels = self._labels
        details = [
            source.publisher,
            labels.published.format(date=source.published) if source.published else labels.undated,
            labels.accessed.format(date=source.accessed[:10]) if source.accessed else "",
        ]
        return labels.comma.join(filter(None, details))

    def _quotes(self, source_id: str) -> list[Quote]:
        """Without those that are part of a longer one."""
        quotes = {(one_line(item.quote), self._relay(item)): item.quote for item in self._used[source_id]}
        kept = []
        for (text, remark), written in quotes.items():
            longer = (other for other, its_remark in quotes if other != text and its_remark == remark)
            if not any(text in other for other in longer):
                kept.append(Quote(written, remark))
        return kept

    def _relay(self, item: Evidence) -> str:
        origin = self._origins.get(item.origin)
        if origin is None or item.source in origin.sources:
            return ""
        return self._labels.relays.format(name=origin.name)
