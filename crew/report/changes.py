"""What a refreshed report opens with: what has changed since the earlier one, with both quotes."""

from collections import Counter
from dataclasses import dataclass

from crew.dossier import Change, Claim, Evidence, Report, Source
from crew.report.escape import run_on
from crew.report.references import Bibliography, provenance, source_name
from crew.report.verdicts import outcomes
from crew.settings.labels import Labels


@dataclass(frozen=True)
class ChangeQuote:
    when: str
    """The word for "before" or "now"."""
    text: str
    source: Source
    citation: int | None
    """None for an earlier quote, which may be on no page any more."""
    provenance: str


@dataclass(frozen=True)
class ShownChange:
    kind: str
    heading: str
    """The claim is in quotation marks, since one that is gone is no finding."""
    remarks: str
    quotes: list[ChangeQuote]


@dataclass(frozen=True)
class Changes:
    overview: str
    """Empty unless the report is a refresh."""
    items: list[ShownChange]


def changes_of(report: Report, labels: Labels, bibliography: Bibliography) -> Changes:
    """New claims that the report has no use for are only counted."""
    if report.kind != "refresh":
        return Changes("", [])
    words = labels.follow_up
    used = {name for sentence in report.sentences() for name in sentence.claims}
    used |= {name for dispute in report.disputes for name in dispute.claims}
    shown = [change for change in report.changes if change.kind != "new" or change.claim in used]
    counts, minor = Counter(change.kind for change in shown), len(report.changes) - len(shown)
    codes = Counter(notice.code for notice in report.notices)
    could_look = report.status != "partial" and not codes["search_failed"]
    unchanged = words.unaffected if minor else words.unchanged
    opening = words.counts if shown else unchanged if could_look else words.none_found
    overview = [
        opening.format(
            date=report.parent_date, **{kind: counts[kind] for kind in ("new", "changed", "gone")}
        ),
        words.minor.format(count=minor) if minor else "",
        words.not_read_again.format(count=codes["not_read_again"]) if codes["not_read_again"] else "",
    ]
    builder = _ChangeBuilder(report, labels, bibliography)
    return Changes(run_on(overview, labels), list(map(builder.shown, shown)))


class _ChangeBuilder:
    def __init__(self, report: Report, labels: Labels, bibliography: Bibliography) -> None:
        self._labels, self._bibliography = labels, bibliography
        self._claims, self._outcomes = {claim.id: claim for claim in report.claims}, outcomes(report)
        self._sources = {source.id: source for source in [*report.sources, *report.earlier_sources]}

    def shown(self, change: Change) -> ShownChange:
        labels, words = self._labels, self._labels.follow_up
        claim = self._claims.get(change.claim or "")
        text = labels.quoted.format(text=claim.text if claim else change.before)
        was = getattr(labels.status, change.before_status or "unverified")
        remarks = []
        if claim is None:
            remarks.append(words.unstated.format(status=was))
        elif change.before == claim.text:
            remarks.append(words.was.format(status=was))
        elif change.before:
            remarks.append(words.replaces.format(text=labels.quoted.format(text=change.before), status=was))
        if claim:
            verdict = getattr(labels.verdict, self._outcomes[claim.id])
            remarks.append(labels.named.format(name=verdict, text=claim.reason))
        heading = labels.named.format(name=getattr(words, change.kind), text=text)
        return ShownChange(change.kind, heading, run_on(remarks, labels), self._quotes(change, claim))

    def _quotes(self, change: Change, claim: Claim | None) -> list[ChangeQuote]:
        labels, words, quotes = self._labels, self._labels.follow_up, []
        if source := self._sources.get(change.before_source or ""):
            accessed = labels.accessed.format(date=source.accessed[:10]) if source.accessed else ""
            details = labels.aside.format(
                text=labels.comma.join(filter(None, [source_name(source), accessed]))
            )
            quotes.append(ChangeQuote(words.before, change.before_quote or "", source, None, details))
        shown: list[Evidence] = [
            item
            for item in (claim.evidence if claim else [])
            if (item.source, item.quote) == (change.source, change.quote)
        ]
        for item in shown[:1]:
            source, [number] = self._sources[item.source], self._bibliography.cite([item], [item.source])
            quotes.append(ChangeQuote(words.now, item.quote, source, number, provenance([source], labels)))
        return quotes
