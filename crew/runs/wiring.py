"""Putting a run together: the one place that chooses between a capable model and working without one.

The agents import CrewAI, which takes seconds, so they are imported only by the runs that need them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from functools import partial
from typing import TYPE_CHECKING, Literal

from crew.agents.roles import Agents, FactChecker, Searcher
from crew.dossier import Dossier, Stance
from crew.evidence.citations import findings_in_evidence
from crew.evidence.origins.grouping import Origins
from crew.extractive.carried import CarryingFactChecker
from crew.extractive.citations import findings_by_words, whole_sentences
from crew.extractive.fact_checker import ExtractiveAuditor, ExtractiveFactChecker, Guess
from crew.extractive.judge import Judge, Pair, both, entailment_judge, no_judge
from crew.extractive.ledger import Ledger
from crew.flows.audit import Auditors, audit, depth_for_audit, outage_of, searches_in
from crew.flows.carrying import depth_for_answers
from crew.flows.check import check, depth_for_claims, point_paragraphs_to_audit
from crew.flows.stages import Stages
from crew.flows.steering import Steering
from crew.llm.choice import NONE
from crew.llm.recording import CallLog
from crew.llm.switches import mute_console
from crew.runs.follow_ups import recount_by
from crew.runs.plans import ApprovePlan, approval_by, estimate, named_addresses
from crew.runs.tools import with_tools
from crew.runs.workspace import Workspace
from crew.runtime.journal import Step
from crew.runtime.record import Record
from crew.runtime.threads import in_background, in_batches
from crew.settings.schema import Depth, Style
from crew.sources.retrieval import Retrieval
from crew.text.dates import take_dates
from crew.text.words import terms

if TYPE_CHECKING:
    from crew.llm.team import Team

_LEAST_PAIRS_IN_A_CHECK = 5  # a user's claim comes with no quote of its own, so the judge must find every one
_PAIRS_PER_STEP = 64


def run_flow(
    dossier: Dossier,
    workspace: Workspace,
    record: Record,
    save: Callable[[Dossier], None],
    searching: bool,
    approve: ApprovePlan | None = None,
) -> None:
    workspace.open(record, searching=searching and not dossier.no_search)
    if dossier.kind == "audit":
        _audit(dossier, workspace, record, save, searching)
        return
    is_check = dossier.kind == "check"
    depth = depth_for_claims(workspace.depth, len(dossier.questions)) if is_check else workspace.depth
    depth = depth_for_answers(depth) if dossier.kind == "ask" else depth
    retrieval = Retrieval(workspace.library, record, depth, workspace.config.settings.concurrency)
    team = None if is_check and workspace.choice.judge == "nli" else new_team(dossier, workspace, record)
    stages = Stages(dossier, record, save, retrieval.outage, team.outage if team else lambda: None)
    urls = named_addresses(dossier.topic, workspace.options) if searching else []
    approval = approve and approval_by(approve, estimate(workspace, len(urls)), record)
    steering = Steering(retrieval, urls, approval)
    match dossier.kind:
        case "check":
            steering.fetch_named_pages(stages)
            fact_checker = new_fact_checker(dossier, workspace, record, team)
            check(stages, fact_checker, retrieval if searching else None, depth.pages_per_round)
            point_paragraphs_to_audit(dossier, record, workspace.labels(dossier.language).audit.paragraph)
        case "research":
            assert team
            _research(stages, workspace, team, steering)
        case "ask" | "refresh":
            assert team
            with with_tools(team, workspace) as team:
                _follow_up(stages, workspace, team, steering, depth)
    stages.finish()


def _audit(
    dossier: Dossier, workspace: Workspace, record: Record, save: Callable[[Dossier], None], searching: bool
) -> None:
    depth = depth_for_audit(workspace.depth, dossier.given)
    retrieval = Retrieval(workspace.library, record, depth, workspace.config.settings.concurrency)
    team = None if workspace.choice.judge == "nli" else new_team(dossier, workspace, record)
    outage = partial(outage_of, retrieval=retrieval)
    stages = Stages(dossier, record, save, outage, team.outage if team else lambda: None)
    fact_checker = new_fact_checker(dossier, workspace, record, team, depth=depth)
    if team and not isinstance(fact_checker, ExtractiveFactChecker):
        from crew.agents.splitter import split_with_model

        auditors = Auditors(partial(split_with_model, team), fact_checker, findings_in_evidence)
    else:
        findings = partial(findings_by_words, judge=new_judge(workspace, record, team))
        auditors = Auditors(whole_sentences, fact_checker, findings)
    searches, phrases = (
        0 if dossier.cited_only else searches_in(depth),
        workspace.labels(dossier.language).audit,
    )
    Steering(retrieval, workspace.options.url if searching else []).fetch_named_pages(stages)
    audit(stages, auditors, retrieval if searching else None, searches, phrases)
    stages.finish()


def _research(stages: Stages, workspace: Workspace, team: Team, steering: Steering) -> None:
    from crew.flows.research import research

    dossier = stages.dossier
    if workspace.choice.model == NONE:
        stages.record.notice(
            "no_model", "No language model was used: the findings are the sources' own sentences."
        )
    if problem := workspace.roster.embedding_problem:
        stages.record.notice("no_embedding", f"Repeats were found by their words alone. {problem}")
    with with_tools(team, workspace) as team:
        agents = new_agents(dossier, workspace, team, steering.retrieval)
        in_background(partial(_warm_up, workspace))  # while the Planner thinks. A failure will come again.
        research(stages, agents, workspace.labels(dossier.language), steering)


def _warm_up(workspace: Workspace) -> None:
    """Load what later stages would wait for: the parser, the stemmer, the names of months, the templates."""
    workspace.library.warm_up()
    terms("words")
    take_dates("1 mai 2020")
    from crew.report.html.templates import templates

    for name in templates().list_templates(["html"]):
        templates().get_template(name)


def _follow_up(stages: Stages, workspace: Workspace, team: Team, steering: Steering, depth: Depth) -> None:
    from crew.agents.recall import ModelRecall
    from crew.agents.reviser import revise
    from crew.extractive.recall import ExtractiveRecall
    from crew.flows.ask import AskFlow
    from crew.flows.refresh import RefreshFlow

    dossier = stages.dossier
    labels = workspace.labels(dossier.language)
    if workspace.choice.model == NONE:
        text = "No language model was used in this follow-up: what it adds is in the sources' own sentences."
        stages.record.notice("no_model_in_follow_up", text)

    def agents_for(topic: str) -> Agents:
        agents = new_agents(dossier, workspace, replace(team, topic=topic), steering.retrieval, depth)
        if not isinstance(agents.fact_checker, ExtractiveFactChecker):
            return agents
        recount = recount_by(workspace, dossier.language)
        return replace(agents, fact_checker=CarryingFactChecker(agents.fact_checker, recount))

    if dossier.kind == "ask":
        by_words = ExtractiveRecall(team, workspace.roster.ranker)
        recall = ModelRecall(team, depth, by_words) if team.is_capable("recall") else by_words
        AskFlow(stages, recall, agents_for, steering, labels, workspace.depth.pages_per_round).run()
    else:
        agents = agents_for(dossier.questions[0].text if dossier.thread else dossier.topic)
        update = partial(revise, team=team, agents=agents, labels=labels)
        RefreshFlow(stages, agents, update, steering, depth, labels).run()


def new_team(dossier: Dossier, workspace: Workspace, record: Record) -> Team:
    from crew.llm.team import Team

    mute_console()
    chats = workspace.roster.chats
    style: Style | Literal["audit"] = "audit" if dossier.kind == "audit" else workspace.style
    log = CallLog(record.folder) if workspace.options.record and record.folder else None
    return Team(
        workspace.config,
        chats,
        record,
        dossier.topic,
        dossier.date,
        dossier.language,
        style,
        advice=dossier.advice,
        log=log,
    )


def new_agents(
    dossier: Dossier, workspace: Workspace, team: Team, retrieval: Retrieval, depth: Depth | None = None
) -> Agents:
    from crew.agents.advisers import ModelAdvisers, before_follow_up, for_follow_up
    from crew.agents.auditor import ModelAuditor
    from crew.agents.planner import ModelPlanner
    from crew.agents.reader import ModelReader
    from crew.agents.searcher import ModelSearcher
    from crew.agents.writer import ModelWriter
    from crew.extractive.planner import ExtractivePlanner
    from crew.extractive.reader import ExtractiveReader
    from crew.extractive.searcher import ExtractiveSearcher
    from crew.extractive.writer import ExtractiveWriter

    depth = depth or before_follow_up(workspace.depth, team)
    labels, ranker = workspace.labels(dossier.language), workspace.roster.ranker
    planner = ExtractivePlanner(team, depth, ranker)
    reader = ExtractiveReader(team, depth.extracts_per_page or depth.notes_per_page, ranker)
    auditor = ExtractiveAuditor(new_judge(workspace, team.record, team))
    writer = ExtractiveWriter(team, labels, ranker, workspace.roster.embedder, workspace.roster.entailment)
    is_capable = team.is_capable
    guess = None if is_capable("read") else reader.guesses
    any_reader = ModelReader(team, depth, reader) if is_capable("read") else reader
    fact_checker = new_fact_checker(dossier, workspace, team.record, team, guess)

    def new_searcher(depth: Depth) -> Searcher:
        if is_capable("pick"):
            return ModelSearcher(team, retrieval, depth)
        return ExtractiveSearcher(team, retrieval, depth, ranker)

    last_searcher = new_searcher(for_follow_up(workspace.depth))
    return Agents(
        planner=ModelPlanner(team, depth, planner) if is_capable("plan") else planner,
        searcher=new_searcher(depth),
        reader=any_reader,
        fact_checker=fact_checker,
        auditor=ModelAuditor(team, auditor) if is_capable("audit") else auditor,
        writer=ModelWriter(team, depth, labels, writer) if is_capable("write") else writer,
        advisers=ModelAdvisers(team, retrieval, depth, last_searcher, any_reader, fact_checker),
    )


def new_fact_checker(
    dossier: Dossier,
    workspace: Workspace,
    record: Record,
    team: Team | None,
    guess: Guess | None = None,
    depth: Depth | None = None,
) -> FactChecker:
    config, labels = workspace.config, workspace.labels(dossier.language)
    if team and workspace.choice.judge != "nli" and team.is_capable("cross_check"):
        from crew.agents.fact_checker import ModelFactChecker

        return ModelFactChecker(team, depth or workspace.depth, labels, _local_judge(workspace, record))
    pairs = workspace.depth.pairs_per_claim
    if dossier.checked:
        pairs = max(pairs, _LEAST_PAIRS_IN_A_CHECK)

    def new_ledger(judge: Judge) -> Ledger:
        origins = Origins(config.origins, labels.merges)
        min_sources = config.settings.min_sources
        return Ledger(judge, min_sources, pairs, origins=origins, reasons=labels.reasons)

    return ExtractiveFactChecker(new_ledger, new_judge(workspace, record, team), record, guess)


def new_judge(workspace: Workspace, record: Record, team: Team | None) -> Judge:
    """Of a claim and a passage. The judge `nli` needs no team, and so no CrewAI."""
    local = _local_judge(workspace, record)
    if local and workspace.choice.judge == "nli":
        return local
    from crew.agents.judge import llm_judge

    assert team, "every other judge is an agent"
    return both(local, llm_judge(team, fallback=local)) if local else llm_judge(team, fallback=no_judge)


def _local_judge(workspace: Workspace, record: Record) -> Judge | None:
    """Its stances are steps of the run. They cost no money, but minutes on a slow machine."""
    if workspace.roster.entailment is None:
        return None
    judge = entailment_judge(workspace.roster.entailment)

    def judge_in_steps(pairs: Sequence[Pair]) -> list[Stance]:
        stances: list[Stance] = []
        for batch in in_batches(pairs, _PAIRS_PER_STEP):
            held = record.journal.held()
            key = record.journal.key("rulings", list(map(astuple, batch)))
            step = record.recall(key) or record.finish(key, Step(result=judge(batch)), builds_on=held)
            stances += step.result
        return stances

    return judge_in_steps
