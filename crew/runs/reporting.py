"""The report of a finished dossier."""

from typing import Literal

from crew.dossier import Dossier, Report, Usage
from crew.llm.choice import NONE
from crew.runs.workspace import Workspace
from crew.runtime.record import Record


def report_of(dossier: Dossier, workspace: Workspace, record: Record) -> Report:
    choice, labels = workspace.choice, workspace.labels(dossier.language)
    model = ", ".join(dict.fromkeys(map(workspace.roster.model_of, choice.by_agent)))
    if dossier.kind in ("check", "audit"):
        model = NONE if choice.judge == "nli" else workspace.roster.model_of("fact_checker")
    return Report(
        kind=dossier.kind,
        topic=dossier.topic,
        title=dossier.title,
        language=dossier.language,
        style=dossier.style,
        min_sources=workspace.config.settings.min_sources,
        status=_status(dossier, record),
        date=dossier.date,
        model=model,
        judge=choice.judge,
        queries=dossier.queries,
        sources=dossier.sources,
        origins=dossier.origins,
        claims=dossier.claims,
        checked=dossier.checked,
        disputes=dossier.disputes,
        summary=dossier.summary,
        sections=dossier.sections,
        audit=dossier.audit,
        document=dossier.given.blocks,
        links=dossier.links,
        parent=dossier.parent,
        parent_topic=dossier.earlier.subject if dossier.parent else "",
        parent_date=dossier.earlier.date if dossier.parent else "",
        changes=dossier.changes,
        earlier_sources=dossier.earlier_sources,
        gaps=[labels.gap_unanswered.format(question=gap) for gap in _gaps(dossier)],
        notices=record.notices,
        usage=_usage(dossier, record),
    )


def _status(dossier: Dossier, record: Record) -> Literal["complete", "partial", "no_evidence"]:
    """`partial` is for a spent budget or a failure. With either, finding nothing proves nothing."""
    if any(not check.is_judged for check in dossier.page_checks):
        return "partial"
    if any(notice.code == "not_read_again" for notice in record.notices):
        return "partial"
    # That the pages cited say nothing of the kind is an audit's finding, and no lack of one.
    if not (dossier.sources if dossier.kind == "audit" else any(claim.evidence for claim in dossier.claims)):
        return "no_evidence"
    return (
        "partial" if record.is_cut_short or any(search.failed for search in dossier.searches) else "complete"
    )


def _gaps(dossier: Dossier) -> list[str]:
    if dossier.kind == "audit":
        return []
    if dossier.kind == "check":
        return [claim.text for claim in dossier.claims if claim.judged and not claim.evidence]
    unanswered = [question.text for question in dossier.questions if not question.notes]
    if not dossier.claims:
        return unanswered or [dossier.topic]
    if dossier.gaps_were_checked:
        return dossier.missing
    # The topic itself is no gap: its pages were read for a part of it.
    return dossier.missing or [text for text in unanswered if text != dossier.topic]


def _usage(dossier: Dossier, record: Record) -> Usage:
    usage = record.usage.model_copy()
    usage.searches, usage.pages = len(dossier.searches), len(dossier.sources)
    usage.seconds = round(record.seconds, 1)
    usage.cost_usd = usage.cost_usd and round(usage.cost_usd, 6)
    return usage
