"""What an audit says and in what order, for every format. All text here is plain: renderers escape it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, get_args

from crew.dossier import AuditedSentence, AuditVerdict, CitedQuote, Claim, GivenBlock, Report, Source
from crew.report import about
from crew.report.escape import run_on, unique
from crew.report.references import provenance, source_name, source_title, with_local_names
from crew.report.verdicts import outcomes
from crew.settings.labels import Labels

_FIXES = 10
_REASONS = 3
_OPPOSED = ("disputed", "contradicted", "superseded")


@dataclass(frozen=True)
class ShownQuote:
    text: str
    stance: str
    label: str
    """The stance in words."""
    source: Source
    provenance: str


@dataclass(frozen=True)
class Entry:
    """A sentence, and what was found on it."""

    number: int
    """Its place in `Report.audit`, from 1."""
    sentence: AuditedSentence
    citations: str
    """The report's own marks, as in [2][5]."""
    verdict: str
    standing: str
    """Under the two-source rule. Empty where there is nothing to say."""
    is_opposed: bool
    """Whether a contradiction of it stands that its verdict does not show."""
    remarks: list[str]
    quotes: list[ShownQuote]
    """From the pages that it cites."""
    beyond: list[Claim]
    """Those of its claims on which other pages have evidence."""
    other_quotes: list[ShownQuote]

    @property
    def has_claim(self) -> bool:
        return self.sentence.verdict != "no_claim"

    @property
    def marks(self) -> list[str]:
        return list(filter(None, [self.verdict, self.standing]))

    @property
    def urgency(self) -> int:
        """0 where there is nothing to fix."""
        own = {"contradicted": 4, "not_supported": 3, "partly_supported": 1}.get(self.sentence.verdict, 0)
        return max(own, 2 * self.is_opposed)


@dataclass(frozen=True)
class Group:
    """A heading, a paragraph, a piece of code; or all the items of a list or rows of a table."""

    kind: Literal["heading", "paragraph", "code", "item", "row"]
    blocks: list[GivenBlock]


@dataclass(frozen=True)
class Listed:
    marks: str
    title: str
    url: str
    details: str


@dataclass(frozen=True)
class AuditLayout:
    title: str
    warning: str
    counts: Counter[AuditVerdict]
    summary: list[str]
    fixes: list[Entry]
    after_fixes: str
    dead_links: list[Listed]
    one_origin: list[str]
    groups: list[Group]
    entries: list[Entry]
    cited_pages: list[Listed]
    other_pages: list[Listed]
    method: list[str]
    notices: list[str]


def lay_out_audit(report: Report, labels: Labels) -> AuditLayout:
    report, words = with_local_names(report, labels), labels.audit
    builder = _EntryBuilder(report, labels)
    entries = [builder.entry(number, sentence) for number, sentence in enumerate(report.audit, 1)]
    counts = Counter(entry.sentence.verdict for entry in entries if entry.has_claim)
    faults = sorted(
        (each for each in entries if each.urgency), key=lambda e: (-e.urgency, -e.sentence.weight)
    )
    after_fixes = words.more.format(count=len(faults) - _FIXES) if len(faults) > _FIXES else ""
    marks = _marks_by_source(report)
    quoted = {quote.source.id for entry in entries for quote in entry.other_quotes}
    return AuditLayout(
        title=words.title.format(title=report.topic),
        warning=labels.partial if report.status == "partial" else "",
        counts=counts,
        summary=_summary(report, labels, entries, counts),
        fixes=faults[:_FIXES],
        after_fixes=after_fixes if faults else words.nothing_to_fix if report.sources else words.nothing_read,
        dead_links=list(_dead_links(report, labels)),
        one_origin=list(_one_origin(report, labels, marks)),
        groups=_groups(report),
        entries=entries,
        cited_pages=[_listed(each, marks[each.id], labels) for each in report.sources if each.id in marks],
        other_pages=[_listed(each, [], labels) for each in report.sources if each.id in quoted - set(marks)],
        method=[words.method.format(min_sources=report.min_sources), *about.method(report, labels)[1:]],
        notices=about.notices(report, labels),
    )


def audit_lines(report: Report, labels: Labels) -> list[str]:
    """The summary as plain lines, for a terminal."""
    layout, words = lay_out_audit(report, labels), labels.audit
    fixes = [
        f"{number}. {run_on([fix_heading(entry, labels), *entry.remarks], labels)}"
        for number, entry in enumerate(layout.fixes, 1)
    ]
    dead = [f"- {run_on([each.marks, each.url, each.details], labels)}" for each in layout.dead_links]
    sections = [
        [layout.warning],
        [words.fix_first, *fixes, layout.after_fixes],
        [words.dead_links, *dead] if dead else [],
        [words.one_origin, *(f"- {line}" for line in layout.one_origin)] if layout.one_origin else [],
        layout.summary,
    ]
    return [line for section in sections if any(section) for line in [*filter(None, section), ""]][:-1]


def fix_heading(entry: Entry, labels: Labels) -> str:
    """The verdict and then the sentence in quotation marks, so that the sentence is never read as ours."""
    sentence = entry.sentence
    text = labels.named.format(name=sentence.place, text=sentence.text) if sentence.place else sentence.text
    quoted = run_on([labels.quoted.format(text=text), entry.citations], labels)
    return labels.named.format(name=labels.comma.join(entry.marks), text=quoted)


class _EntryBuilder:
    def __init__(self, report: Report, labels: Labels) -> None:
        self._labels, self._outcomes = labels, outcomes(report)
        self._claims = {claim.id: claim for claim in report.claims}
        self._sources = {source.id: source for source in report.sources}
        self._source_at = {link.url: link.source for link in report.links}

    def entry(self, number: int, sentence: AuditedSentence) -> Entry:
        labels, words = self._labels, self._labels.audit
        claims = [self._claims[name] for name in sentence.claims]
        shown = {quote.source for quote in sentence.quotes}
        cited = shown.union(self._source_at.get(url) or "" for url in sentence.citations)
        opposed = [claim for claim in claims if self._outcomes[claim.id] in _OPPOSED]
        # Dissent that the cited pages' own quotes already show is not said twice.
        own_dissent = {quote.source for quote in sentence.quotes if quote.stance == "contradicts"}
        opponents = [
            each.source for claim in opposed for each in claim.dissent if each.source not in own_dissent
        ]
        remarks = list(sentence.differences) or [getattr(words.means, sentence.verdict)]
        if sentence.verdict != "supported" and (backers := self._backers(claims, cited)):
            remarks.append(words.stated_elsewhere.format(names=self._names(backers)))
        if opponents:
            remarks.append(words.opposed_elsewhere.format(names=self._names(opponents)))
        others = [
            CitedQuote(source=each.source, quote=each.quote, stance=each.stance)
            for claim in claims
            for each in claim.evidence
            if each.source not in cited or (each.stance == "contradicts" and each.source not in own_dissent)
        ]
        elsewhere = {(quote.source, quote.quote) for quote in others}
        is_opposed = bool(opponents) and sentence.verdict != "contradicted"
        is_verified = bool(claims) and sentence.status == "verified"
        return Entry(
            number=number,
            sentence=sentence,
            citations=_in_brackets(sentence.marks),
            verdict=getattr(words.verdict, sentence.verdict),
            standing=labels.status.disputed if is_opposed else labels.status.verified if is_verified else "",
            is_opposed=is_opposed,
            remarks=remarks,
            quotes=[self._shown(quote) for quote in sentence.quotes],
            beyond=[c for c in claims if any((each.source, each.quote) in elsewhere for each in c.evidence)],
            other_quotes=[self._shown(quote) for quote in dict.fromkeys(others)],
        )

    def _backers(self, claims: Sequence[Claim], cited: set[str]) -> list[str]:
        """The other sources that state all that the cited ones do not."""
        lacking = [claim for claim in claims if all(each.source not in cited for each in claim.support)]
        if not all(claim.support for claim in lacking):
            return []
        return [each.source for claim in lacking for each in claim.support]

    def _names(self, source_ids: Iterable[str]) -> str:
        names = unique(source_name(self._sources[each]) for each in source_ids)
        return self._labels.reasons.separator.join(names)

    def _shown(self, quote: CitedQuote) -> ShownQuote:
        labels, source = self._labels, self._sources[quote.source]
        label = labels.audit.nearest if quote.stance == "neither" else getattr(labels, quote.stance)
        return ShownQuote(quote.quote, quote.stance, label, source, provenance([source], labels))


def _summary(
    report: Report, labels: Labels, entries: list[Entry], counts: Counter[AuditVerdict]
) -> list[str]:
    words, total = labels.audit, counts.total()
    verdicts = [
        words.count.format(count=counts[name], verdict=getattr(words.verdict, name))
        for name in get_args(AuditVerdict)
        if counts[name]
    ]
    statuses = words.statuses.format(
        verified=sum(entry.has_claim and entry.sentence.status == "verified" for entry in entries),
        disputed=sum(entry.is_opposed for entry in entries),
        min_sources=report.min_sources,
    )
    searched = sum(sentence.searched for sentence in report.audit)
    reach = words.searched.format(count=searched, total=total) if searched else words.not_searched
    first = words.counts.format(count=total, verdicts=labels.comma.join(verdicts) or labels.none)
    return [first, run_on([statuses, reach if searched < total else ""], labels)]


def _dead_links(report: Report, labels: Labels) -> Iterator[Listed]:
    for link in report.links:
        if not link.source:
            count = sum(
                link.url in each.citations if link.url else not set(link.marks).isdisjoint(each.marks)
                for each in report.audit
            )
            details = labels.audit.dead_link.format(problem=link.problem, count=count)
            yield Listed(_numbers(link.marks), "", link.url, labels.aside.format(text=details))


def _marks_by_source(report: Report) -> dict[str, list[str]]:
    marks: dict[str, list[str]] = {}
    for link in report.links:
        if link.source:
            marks[link.source] = unique([*marks.get(link.source, []), *link.marks])
    return marks


def _one_origin(report: Report, labels: Labels, marks: dict[str, list[str]]) -> Iterator[str]:
    """Pages that are one voice; pages that only relay one; and one page under several numbers."""
    words, sources = labels.audit, {source.id: source for source in report.sources}
    relayed = _relayed(report)
    for origin in report.origins:
        if len(cited := [name for name in origin.sources if name in marks]) > 1:
            shown = _in_brackets(marks[name][0] for name in cited)
            reasons = labels.merges.separator.join(origin.reason.split(labels.merges.separator)[:_REASONS])
            reason = labels.aside.format(text=reasons) if reasons else ""
            yield run_on([words.same_origin.format(marks=shown, name=origin.name), reason], labels)
        if sets := [each for each in relayed.get(origin.id, []) if not each <= set(origin.sources)]:
            shown = _in_brackets(marks[name][0] for name in marks if any(name in each for each in sets))
            yield words.same_voice.format(marks=shown, name=origin.name, count=len(sets))
    for name, own in marks.items():
        if sum(map(str.isdecimal, own)) > 1:
            yield words.same_page.format(marks=_numbers(own), name=source_name(sources[name]))


def _relayed(report: Report) -> dict[str, list[set[str]]]:
    """By origin: for each sentence whose several cited pages all have it from there, those pages."""
    claims = {claim.id: claim for claim in report.claims}
    found: dict[str, list[set[str]]] = {}
    for sentence in report.audit:
        cited = {quote.source for quote in sentence.quotes}
        support = [each for name in sentence.claims for each in claims[name].support if each.source in cited]
        pages = {each.source for each in support}
        if len(pages) > 1 and len({each.origin for each in support}) == 1:
            found.setdefault(support[0].origin, []).append(pages)
    return found


def _groups(report: Report) -> list[Group]:
    """Without the heading that gave the audit its title."""
    blocks = report.document
    if blocks and blocks[0].kind == "heading" and blocks[0].text == report.topic:
        blocks = blocks[1:]
    groups: list[Group] = []
    for kind, run in groupby(blocks, lambda block: block.kind):
        if kind == "header":
            groups += [Group("row", [block]) for block in run]
        elif kind == "row" and groups and groups[-1].kind == "row":
            groups[-1].blocks.extend(run)
        else:
            groups += [Group(kind, list(run))] if kind in ("item", "row") else [Group(kind, [b]) for b in run]
    return groups


def _listed(source: Source, marks: Sequence[str], labels: Labels) -> Listed:
    return Listed(_numbers(marks), source_title(source), source.url, provenance([source], labels))


def _numbers(marks: Sequence[str]) -> str:
    """A mark that is only a host's name says nothing beside an address."""
    return _in_brackets(sorted((mark for mark in marks if "." not in mark), key=lambda m: (len(m), m)))


def _in_brackets(marks: Iterable[str]) -> str:
    return "".join(f"[{mark}]" for mark in marks)
