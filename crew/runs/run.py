"""One topic, from a workspace to a finished run folder."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

from crew.errors import ConfigError
from crew.evidence.judge import Judge, both, entailment_judge, no_judge
from crew.evidence.ledger import Ledger
from crew.evidence.origins.grouping import Origins
from crew.models.choice import NONE
from crew.notebook import Report, Section, Sentence, Usage
from crew.quiet import mute_console
from crew.record import Record
from crew.runs.folder import create_folder, finished_report, locked, save_evidence, save_report
from crew.runs.rulings import journalled
from crew.runs.saved import SavedRun
from crew.runs.sitting import Listener, check_prices, occupied, refuse_to_mix, sitting, unfinished
from crew.runs.workspace import Workspace

if TYPE_CHECKING:
    from crew.agents.desk import Desk
    from crew.agents.team import Team

T = TypeVar("T")
TOPIC_CHARACTERS = 4000


def run_topic(
    topic: str, workspace: Workspace, progress: Listener = None, begun: Callable[[Path], None] | None = None
) -> Report:
    """`begun` is told the run's folder."""
    run = SavedRun.of(workspace, _checked(topic))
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
    run = SavedRun.of(workspace, _checked(topic))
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
        from crew.flow import run_flow

        try:
            conclusion, sections = apart(lambda: run_flow(desk), record)
        finally:
            save_evidence(folder, desk.fieldwork.sources)
        notice_untranslated(desk, conclusion, sections)
        report = _report(desk, workspace, conclusion, sections)
        save_report(folder, report, desk.questions, desk.labels, workspace.options.format, record.notice)
    return report.model_copy(update={"folder": str(folder)})


def _checked(topic: str) -> str:
    if not isinstance(topic, str) or not any(character.isalnum() for character in topic):
        raise ConfigError("The topic has no words. Give a question or a subject.")
    if len(topic) > TOPIC_CHARACTERS:
        raise ConfigError(f"The topic has {len(topic):,} characters. Shorten it to {TOPIC_CHARACTERS:,}.")
    return topic.strip()


def open_desk(topic: str, workspace: Workspace, record: Record) -> Desk:
    # These bring in CrewAI, which takes seconds: by now the user has been told what the run will use.
    from crew.agents.desk import Desk
    from crew.agents.fieldwork import Fieldwork

    settings, depth = workspace.config.settings, workspace.depth
    language = workspace.language_for(topic)
    labels = workspace.labels(language)
    team = open_team(topic, workspace, record)
    if workspace.choice.model == NONE:
        record.notice("no_model", "No language model was used: the findings are the sources' own sentences.")
    judge = open_judge(workspace, team, record)
    ledger = open_ledger(workspace, judge, language, depth.pairs_per_claim, team.is_capable("read"))
    fieldwork = Fieldwork(workspace.library, record, depth, settings.concurrency)
    return Desk(team, fieldwork, ledger, depth, labels, workspace.roster.ranker, judge)


def open_team(topic: str, workspace: Workspace, record: Record) -> Team:
    from crew.agents.team import Team

    mute_console()
    language, chats = workspace.language_for(topic), workspace.roster.chats
    return Team(workspace.config, chats, record, topic, record.today, language, workspace.style)


def open_ledger(
    workspace: Workspace, judge: Judge, language: str, pairs_per_claim: int, has_capable_reader: bool = False
) -> Ledger:
    return Ledger(
        judge,
        workspace.config.settings.min_sources,
        pairs_per_claim,
        trust_reader=has_capable_reader and workspace.choice.judge != "both",
        origins=Origins(workspace.config.origins, workspace.labels(language).merges),
        reasons=workspace.labels(language).reasons,
    )


def open_judge(workspace: Workspace, team: Team | None, record: Record | None = None) -> Judge:
    """The judge `nli` needs no team, and so no CrewAI."""
    entailment = workspace.roster.entailment
    local = entailment_judge(entailment) if entailment else None
    if local and record:
        local = journalled(local, record)
    if local and workspace.choice.judge == "nli":
        return local
    from crew.agents.fact_checker import llm_judge

    assert team, "every other judge is an agent"
    if local is None:
        return llm_judge(team, fallback=no_judge)
    return both(local, llm_judge(team, fallback=local))


def apart(work: Callable[[], T], record: Record) -> T:
    """Run on a thread of its own: CrewAI needs an event loop to itself, and Ctrl-C must not wait for it."""
    outcome: Future[T] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:  # noqa: BLE001 - raised again in the caller's thread
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    try:
        return outcome.result()
    except BaseException:
        record.stop()
        raise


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


def status_of(has_evidence: bool, is_cut_short: bool) -> Literal["complete", "partial", "no_evidence"]:
    if not has_evidence:
        return "no_evidence"
    return "partial" if is_cut_short else "complete"


def usage_of(record: Record) -> Usage:
    cost = record.usage.cost_usd
    return record.usage.model_copy(
        update={"seconds": round(record.seconds, 1), "cost_usd": cost and round(cost, 6)}
    )
