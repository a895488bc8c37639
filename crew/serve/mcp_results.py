"""What the MCP tools give back. The descriptions are read by the calling model."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel, Field

from crew.dossier import AuditedSentence, Claim, Report, Sentence
from crew.report.about import no_conclusion, notices, rests_on
from crew.report.escape import link_target, one_line
from crew.report.marks import Marker
from crew.report.references import is_local, source_name, with_local_names
from crew.report.verdicts import outcomes
from crew.serve.messages import counts_of
from crew.settings.labels import Labels

MOST_CHARACTERS = 20_000
"""Of one reply's JSON."""
_ENVELOPE = 1000  # of them, for what goes around the result
_QUOTES = 6
_ASIDES = 5


class Quote(BaseModel):
    text: str = Field(description="The source's exact words. A long quote is cut, and ends in […].")
    stance: str = Field(description="supports, contradicts or neither")
    publisher: str
    url: str | None = Field(default=None, description="Missing for one of the user's own files.")
    published: str | None = None


class Finding(BaseModel):
    text: str
    status: str = Field(
        description="verified, unverified, disputed, contradicted, superseded, not_found or not_judged; "
        "or analysis, for the report's own judgement"
    )
    mark: str | None = Field(default=None, description="Keep it with the text when you pass that on.")
    section: str | None = None
    verdict: str | None = Field(default=None, description="In an audit: whether the cited pages bear it out.")
    quotes: list[Quote] = []


class Result(BaseModel):
    note: str
    status: str = Field(description="complete, partial or no_evidence")
    counts: str
    findings: list[Finding] = Field(description="The conclusion comes first; in an audit, the faults.")
    gaps: list[str] = Field(description="What is still unanswered.")
    notices: list[str] = Field(description="What was skipped or cut short.")
    next_start: int | None = Field(default=None, description="Give it as `start` for the next findings.")


class Progress(BaseModel):
    recent: list[str] = Field(description="What it last did.")
    pages: int
    verified: int
    unverified: int
    disputed: int
    tokens: int
    cost_usd: float | None = None


class RunState(BaseModel):
    run_id: str
    kind: str
    title: str
    state: str = Field(description="running, finished, cancelled, failed, stopped or damaged")
    progress: Progress | None = None
    error: str | None = None
    result: Result | None = None


class RunList(BaseModel):
    runs: list[RunState] = Field(description="Newest first.")
    total: int


def clipped(text: str, characters: int) -> str:
    return text if len(text) <= characters else f"{text[:characters]}[…]"


def result_of(report: Report, labels: Labels, start: int) -> Result:
    """Findings are left for the next page whole, so that none loses its mark or its quotes."""
    report = with_local_names(report, labels)
    note = [
        labels.tool_preface.format(min_sources=report.min_sources),
        labels.partial if report.status == "partial" else "",
        "" if report.audit or report.checked else no_conclusion(report, labels) or rests_on(report, labels),
    ]
    result = Result(
        note=clipped(one_line(" ".join(note)), 1000),
        status=report.status,
        counts=counts_of(report, labels),
        findings=[],
        gaps=_asides(report.gaps),
        notices=_asides(notices(report, labels)),
    )
    room = MOST_CHARACTERS - _ENVELOPE - len(result.model_dump_json())
    for number, finding in enumerate(_Findings(report, labels).all()[start:], start):
        room -= len(finding.model_dump_json()) + 1
        if room < 0 and result.findings:
            result.next_start = number
            break
        result.findings.append(finding)
    return result


def _asides(texts: Sequence[str]) -> list[str]:
    more = [f"(+{len(texts) - _ASIDES})"] if texts[_ASIDES:] else []
    return [*(clipped(text, 300) for text in texts[:_ASIDES]), *more]


class _Findings:
    def __init__(self, report: Report, labels: Labels) -> None:
        self._report, self._labels, self._marker = report, labels, Marker(report, labels)
        self._sources, self._outcomes = {source.id: source for source in report.sources}, outcomes(report)

    def all(self) -> list[Finding]:
        report = self._report
        if report.audit:
            sentences = [sentence for sentence in report.audit if sentence.verdict != "no_claim"]
            sentences.sort(key=lambda each: each.verdict == "supported" and each.status != "disputed")
            return list(map(self._audited, sentences))
        if report.checked:
            return list(map(self._claim, report.checked_claims()))
        return list(self._written())

    def _written(self) -> Iterator[Finding]:
        report, labels = self._report, self._labels
        yield from (self._sentence(sentence, labels.conclusion) for sentence in report.summary)
        for dispute in report.disputes:
            yield from (
                self._claim(side, labels.disagreements) for side in self._marker.claims(dispute.claims)
            )
        for section in report.sections:
            for block in section.blocks:
                yield from (self._sentence(sentence, section.title) for sentence in block.sentences)
                for row in block.rows:
                    for column, cell in zip(block.columns, row.cells, strict=False):
                        if cell:
                            yield self._sentence(cell, labels.comma.join([section.title, row.label, column]))

    def _sentence(self, sentence: Sentence, section: str) -> Finding:
        marker = self._marker
        return Finding(
            text=clipped(sentence.text, 2000),
            status="analysis" if sentence.kind == "analysis" else marker.status(sentence),
            mark=clipped(" ".join(mark.text for mark in marker.marks(sentence)), 500) or None,
            section=clipped(section, 200),
            quotes=self._quotes(marker.claims(sentence.claims)),
        )

    def _claim(self, claim: Claim, section: str | None = None) -> Finding:
        outcome = self._outcomes[claim.id]
        mark = self._labels.named.format(name=getattr(self._labels.verdict, outcome), text=claim.reason)
        return Finding(
            text=clipped(claim.text, 2000),
            status=outcome,
            mark=clipped(mark, 500),
            section=section,
            quotes=self._quotes([claim]),
        )

    def _audited(self, sentence: AuditedSentence) -> Finding:
        cited = [self._quote(each.source, each.quote, each.stance) for each in sentence.quotes]
        others = [each for each in self._quotes(self._marker.claims(sentence.claims)) if each not in cited]
        return Finding(
            text=clipped(sentence.text, 2000),
            status=sentence.status,
            verdict=sentence.verdict,
            mark=clipped(" ".join(sentence.differences), 500) or None,
            section=clipped(sentence.place, 200) or None,
            quotes=[*cited[: _QUOTES // 2], *others][:_QUOTES],
        )

    def _quotes(self, claims: Sequence[Claim]) -> list[Quote]:
        """Each claim's first quote for it and against it, then each one's second. One from an origin."""
        ranked = []
        for claim in claims:
            for side in (claim.support, claim.dissent):
                by_origin = {item.origin: item for item in reversed(side) if item.source in self._sources}
                ranked += list(enumerate(reversed(by_origin.values())))[: self._report.min_sources]
        ranked.sort(key=lambda each: each[0])
        quotes = dict.fromkeys((item.source, item.quote, item.stance) for _, item in ranked)
        return [self._quote(*each) for each in quotes][:_QUOTES]

    def _quote(self, source_id: str, text: str, stance: str) -> Quote:
        source = self._sources[source_id]
        return Quote(
            text=clipped(text, 600),
            stance=stance,
            publisher=clipped(source_name(source), 100),
            url=None if is_local(source) else clipped(link_target(source.url) or "", 1000) or None,
            published=source.published,
        )
