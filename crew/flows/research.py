"""From a topic to a report, as a CrewAI Flow.

plan → search → read → merge → review ─┬─┬→ cross-check ────┬→ settle → write → audit
         ↑                             │ └→ second sources ─┘
         └──────── next round ─────────┘

The tasks that a user adds run wherever `_advise` stands.
"""

from functools import partial

from crewai.flow.flow import Flow, FlowState, listen, or_, router, start
from pydantic import PrivateAttr

from crew.agents.editor import edit
from crew.agents.roles import Agents
from crew.dossier import Dossier
from crew.flows.stages import Stages
from crew.flows.steering import Steering, named_readings
from crew.settings.labels import Labels
from crew.settings.schema import After


class Rounds(FlowState):
    number: int = 0


class ResearchFlow(Flow[Rounds]):
    _stages: Stages = PrivateAttr()
    _agents: Agents = PrivateAttr()
    _labels: Labels = PrivateAttr()
    _steering: Steering = PrivateAttr()
    _skip_auto_memory: bool = PrivateAttr(default=True)  # notes pass through the dossier, not CrewAI's memory

    @start()
    def plan(self) -> None:
        self._steering.fetch_named_pages(self._stages)
        self._stages.run("plan", lambda dossier: dossier.plans.append(self._agents.planner.plan(dossier)))
        self._steering.submit_plan(self._stages, self._agents.planner)
        self._advise("plan")

    @listen(or_("plan", "next_round"))
    def search(self) -> None:
        self.state.number += 1
        self._stages.run(f"search {self.state.number}", self._search)
        self._advise("search")

    @listen("search")
    def read(self) -> None:
        self._stages.run(f"read {self.state.number}", self._agents.reader.read)

    @listen("read")
    def merge(self) -> None:
        self._stages.run(f"merge {self.state.number}", self._agents.fact_checker.merge)
        self._advise("read")

    @router("merge")
    def review(self) -> str:
        if self._agents.planner.may_go_on(self._stages.dossier):
            self._stages.run(f"review {self.state.number}", self._review)
        return "next_round" if len(self._stages.dossier.plans) > self.state.number else "enough"

    @listen("enough")
    def cross_check(self) -> None:
        self._stages.run_together(
            {
                "cross-check": self._agents.fact_checker.cross_check,
                "second sources": self._second_sources,
                f"review {self.state.number}": self._review,  # still to do if no round could follow it
            }
        )

    @listen("cross_check")
    def settle(self) -> None:
        self._stages.run("settle", self._agents.fact_checker.settle)
        if self._advise("check"):
            self._stages.run("follow up", self._agents.advisers.follow_up)

    @listen("settle")
    def write(self) -> None:
        self._stages.run("write", self._write)
        self._advise("write")

    @listen("write")
    def audit(self) -> None:
        self._stages.run("audit", self._audit)

    def _advise(self, after: After) -> list[str]:
        advisers = self._agents.advisers
        tasks = advisers.tasks_after(after)
        for task in tasks:
            self._stages.run(f"task {task} {self.state.number}", partial(advisers.advise, task=task))
        return tasks

    def _search(self, dossier: Dossier) -> None:
        self._stages.record.say(f"Round {self.state.number}", round=self.state.number)
        # A run that an earlier release began may have its pages already. A task's tools bring only some.
        if not dossier.unread or self._agents.advisers.tasks_after("plan"):
            self._agents.searcher.gather(dossier, dossier.plans[-1])
        dossier.unread = named_readings(dossier) + dossier.unread

    def _review(self, dossier: Dossier) -> None:
        quotes = dossier.quotes_by_round
        quotes.append(sum(len(claim.evidence) for claim in dossier.claims))
        if len(quotes) > 1 and quotes[-1] == quotes[-2]:
            self._stages.record.say("That round added nothing new, so research ends here.")
        elif plan := self._agents.planner.review(dossier):
            dossier.plans.append(plan)

    def _second_sources(self, dossier: Dossier) -> None:
        known = len(dossier.sources)
        self._agents.searcher.second_sources(dossier)
        self._agents.fact_checker.cross_check_ahead(dossier, dossier.sources[known:])

    def _write(self, dossier: Dossier) -> None:
        if dossier.claims:
            dossier.drafts = self._agents.writer.write(dossier)

    def _audit(self, dossier: Dossier) -> None:
        if dossier.claims:
            edit(dossier, self._agents.writer, self._agents.auditor, self._labels, self._stages.record)
        self._agents.writer.notice_languages(dossier)


def research(stages: Stages, agents: Agents, labels: Labels, steering: Steering) -> None:
    flow = ResearchFlow(suppress_flow_events=True, tracing=False)
    flow._stages, flow._agents, flow._labels, flow._steering = stages, agents, labels, steering
    flow.kickoff()
