"""Setting up who works on one run: the team, the judge, the ledger, and the desk that they share."""

from __future__ import annotations

from typing import TYPE_CHECKING

from crew.evidence.origins.grouping import Origins
from crew.extractive.judge import Judge, both, entailment_judge, no_judge
from crew.extractive.ledger import Ledger
from crew.llm.choice import NONE
from crew.llm.switches import mute_console
from crew.runs.rulings import journalled
from crew.runs.workspace import Workspace
from crew.runtime.record import Record

if TYPE_CHECKING:
    from crew.agents.desk import Desk
    from crew.llm.team import Team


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
    from crew.llm.team import Team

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
