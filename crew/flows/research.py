"""The whole product, as a CrewAI Flow.

topic → plan → search → read → check → review ─┬→ corroborate → write → audit
                 ↑                             │
                 └──────── next round ─────────┘
"""

from crewai.flow.flow import Flow, FlowState, listen, or_, router, start
from pydantic import PrivateAttr

from crew.agents import corroborator, editor, fact_checker, planner, reader, searcher, styles, writer
from crew.agents.desk import Desk
from crew.agents.fieldwork import Lead
from crew.dossier import Query, Section, Sentence, Source


class Rounds(FlowState):
    number: int = 0
    plan: list[tuple[Query, int]] = []


class ResearchFlow(Flow[Rounds]):
    _desk: Desk = PrivateAttr()
    _skip_auto_memory: bool = PrivateAttr(default=True)  # notes pass through the desk, not CrewAI's memory

    @start()
    def plan(self) -> None:
        self.state.plan = planner.plan(self._desk)

    @listen(or_("plan", "next_round"))
    def search(self) -> list[tuple[Source, Lead]]:
        self.state.number += 1
        self._desk.record.say(f"Round {self.state.number}", round=self.state.number)
        return searcher.gather(self._desk, list(self.state.plan))

    @listen("search")
    def read(self, pages: list[tuple[Source, Lead]]) -> None:
        reader.take_notes(self._desk, pages)

    @listen("read")
    def check(self) -> None:
        fact_checker.check(self._desk)

    @router("check")
    def review(self) -> str:
        self.state.plan = planner.review(self._desk, self.state.number)
        return "next_round" if self.state.plan else "enough"

    @listen("enough")
    def corroborate(self) -> None:
        corroborator.corroborate(self._desk)

    @listen("corroborate")
    def write(self) -> list[writer.WrittenSection]:
        return styles.write(self._desk)

    @listen("write")
    def audit(self, sections: list[writer.WrittenSection]) -> tuple[list[Sentence], list[Section]]:
        return editor.edit(self._desk, sections)  # the conclusion is written while the body is audited


def run_flow(desk: Desk) -> tuple[list[Sentence], list[Section]]:
    """Research the desk's topic, and give the audited conclusion and sections."""
    flow = ResearchFlow(suppress_flow_events=True, tracing=False)
    flow._desk = desk
    conclusion, sections = flow.kickoff()
    return conclusion, sections
