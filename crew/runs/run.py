"""One topic, from a workspace to a finished run folder."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from crew.errors import ConfigError
from crew.evidence.judge import Judge, both, entailment_judge, no_judge
from crew.evidence.ledger import Ledger
from crew.evidence.origins import Origins
from crew.models.choice import NONE
from crew.notebook import Progress, Report, Section, Sentence, Usage
from crew.quiet import mute_console
from crew.record import Record
from crew.runs.folder import create_folder, finished_report, locked, save_evidence, save_report
from crew.runs.workspace import Workspace
from crew.text import language_of

if TYPE_CHECKING:
    from crew.agents.desk import Desk
    from crew.agents.team import Team

T = TypeVar("T")
TOPIC_CHARACTERS = 4000


def run_topic(topic: str, workspace: Workspace, progress: Callable[[Progress], None] | None = None) -> Report:
    topic = _checked(topic)
    return run_in(create_folder(topic, workspace.options.out), topic, workspace, progress)


def run_in(
    folder: Path, topic: str, workspace: Workspace, progress: Callable[[Progress], None] | None = None
) -> Report:
    """Start a run in `folder`, continue the unfinished one there, or give its finished report."""
    topic = _checked(topic)
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        return finished_report(folder) or _research(folder, topic, workspace, progress)


def _research(
    folder: Path, topic: str, workspace: Workspace, progress: Callable[[Progress], None] | None
) -> Report:
    record = Record(folder / "trace.jsonl", progress)
    workspace.open(record)
    desk = open_desk(topic, workspace, record)
    from crew.flow import run_flow

    try:
        conclusion, sections = apart(lambda: run_flow(desk), record)
    finally:
        save_evidence(folder, desk.fieldwork.sources)
    report = _report(desk, workspace, conclusion, sections)
    save_report(folder, report, desk.questions, desk.labels)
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
    if language != language_of(topic) and not team.is_capable("write"):
        record.notice(
            "not_translated", "This model does not translate: findings stay in their sources' language."
        )
    judge = open_judge(workspace, team)
    ledger = open_ledger(workspace, judge, language, depth.pairs_per_claim, team.is_capable("read"))
    fieldwork = Fieldwork(workspace.library, record, depth, settings.concurrency)
    return Desk(team, fieldwork, ledger, depth, labels, workspace.roster.ranker, judge)


def open_team(topic: str, workspace: Workspace, record: Record) -> Team:
    from crew.agents.team import Team

    mute_console()
    language = workspace.labels(workspace.language_for(topic)).language_name
    return Team(workspace.config, workspace.roster.chats, record, topic, f"{date.today()}", language)


def open_ledger(
    workspace: Workspace, judge: Judge, language: str, pairs_per_claim: int, has_capable_reader: bool = False
) -> Ledger:
    return Ledger(
        judge,
        workspace.config.settings.min_sources,
        pairs_per_claim,
        trust_reader=has_capable_reader and workspace.choice.judge != "both",
        origins=Origins(workspace.config.origins, workspace.labels(language).merges),
    )


def open_judge(workspace: Workspace, team: Team | None) -> Judge:
    """The judge `nli` needs no team, and so no CrewAI."""
    entailment = workspace.roster.entailment
    if entailment and workspace.choice.judge == "nli":
        return entailment_judge(entailment)
    from crew.agents.fact_checker import llm_judge

    assert team, "every other judge is an agent"
    if entailment is None:
        return llm_judge(team, fallback=no_judge)
    local = entailment_judge(entailment)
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
    return Report(
        topic=desk.topic,
        language=workspace.language_for(desk.topic),
        min_sources=workspace.config.settings.min_sources,
        status="complete" if ledger.claims else "no_evidence",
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
        usage=usage_of(record, workspace),
    )


def usage_of(record: Record, workspace: Workspace) -> Usage:
    is_free = all(chat.small for chat in workspace.roster.chats.values())
    cost = 0 if is_free else None
    return record.usage.model_copy(update={"seconds": round(record.seconds, 1), "cost_usd": cost})
