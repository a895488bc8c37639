"""One topic, from a workspace to a finished run folder."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from crew.dossier import Report, Section, Sentence
from crew.runs.folder import create_folder, finished_report, locked, save_evidence, save_report
from crew.runs.inputs import checked_topic
from crew.runs.saved import SavedRun
from crew.runs.session import (
    Listener,
    apart,
    check_prices,
    occupied,
    refuse_to_mix,
    sitting,
    status_of,
    unfinished,
    usage_of,
)
from crew.runs.staff import open_desk
from crew.runs.workspace import Workspace

if TYPE_CHECKING:
    from crew.agents.desk import Desk


def run_topic(
    topic: str, workspace: Workspace, progress: Listener = None, begun: Callable[[Path], None] | None = None
) -> Report:
    """`begun` is told the run's folder."""
    run = SavedRun.of(workspace, checked_topic(topic))
    check_prices(workspace)
    folder = create_folder(run.topic, workspace.options.out)
    with locked(folder):
        refuse_to_mix(folder, run)
        if begun:
            begun(folder)
        return research_in(folder, run, workspace, progress)


def run_in(folder: Path, topic: str, workspace: Workspace, progress: Listener = None) -> Report:
    """Start a run in `folder`, continue the unfinished one there on its own settings, or give its report."""
    if report := finished_report(folder):
        return report
    run = SavedRun.of(workspace, checked_topic(topic))
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        if report := finished_report(folder):  # the process that had the lock may just have finished
            return report
        earlier = unfinished(folder) or run
        if not earlier.asks_the_same(run):
            raise occupied(folder, "on something else")
        if not earlier.is_set_like(run):
            workspace = workspace.derive(*earlier.settings())
        check_prices(workspace)
        return research_in(folder, earlier, workspace, progress)


def research_in(folder: Path, run: SavedRun, workspace: Workspace, progress: Listener) -> Report:
    """The caller holds the folder's lock."""
    with sitting(folder, run, workspace, progress) as record:
        workspace.open(record)
        desk = open_desk(run.topic, workspace, record)
        from crew.agents.translation import notice_untranslated
        from crew.flows.research import run_flow

        try:
            conclusion, sections = apart(lambda: run_flow(desk), record)
        finally:
            save_evidence(folder, desk.fieldwork.sources)
        workspace.notice_missing_labels(desk.team.language, record.notice)
        notice_untranslated(desk, conclusion, sections)
        report = _report(desk, workspace, conclusion, sections)
        save_report(folder, report, desk.questions, desk.labels, workspace.options.format, record.notice)
    return report.model_copy(update={"folder": str(folder)})


def _report(desk: Desk, workspace: Workspace, conclusion: list[Sentence], sections: list[Section]) -> Report:
    ledger, record = desk.ledger, desk.record
    unanswered = [question.text for question in desk.questions if not question.notes]
    if ledger.claims and desk.topic in unanswered:
        unanswered.remove(desk.topic)  # its pages were read for a part of it
    gaps = desk.missing if ledger.claims and desk.missing else unanswered
    wanted_more = any(notice.code == "depth" for notice in record.notices)
    return Report(
        topic=desk.topic,
        language=desk.team.language,
        style=desk.team.style,
        min_sources=workspace.config.settings.min_sources,
        status=status_of(bool(ledger.claims), record.is_cut_short or (wanted_more and bool(gaps))),
        date=desk.team.today,
        model=workspace.choice.label,
        judge=workspace.choice.judge,
        queries=desk.fieldwork.queries,
        sources=ledger.sources,
        origins=ledger.origins,
        claims=ledger.claims,
        disputes=ledger.disputes,
        summary=conclusion,
        sections=sections,
        gaps=[
            desk.labels.gap_unanswered.format(question=gap)
            for gap in gaps or ([] if ledger.claims else [desk.topic])
        ],
        notices=record.notices,
        usage=usage_of(record),
    )
