"""A follow-up question: answered from an earlier run's claims, else from its pages, else by searching.

recall → read stored pages → review ─┬→ cross-check → second sources → settle → write → audit
            search, read ↑           │
                         └───────────┘
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from crew.agents.editor import edit
from crew.agents.roles import Agents, Recall
from crew.dossier import Dossier, PlannedQuery, Reading
from crew.evidence.carried import noted_before, take_claims, with_rivals
from crew.flows.carrying import cross_check_news, likeliest_pages, second_sources_for, settle_news
from crew.flows.stages import Stages
from crew.flows.steering import Steering, named_readings
from crew.settings.labels import Labels

_ROUNDS = 3  # the stored pages, a search, and the next hop after it


@dataclass(frozen=True)
class AskFlow:
    stages: Stages
    recall: Recall
    agents_for: Callable[[str], Agents]
    """The agents at work on a question. It is known only after the recall, which resolves any "it"."""
    steering: Steering
    labels: Labels
    stored_pages: int
    """How many of the earlier run's pages a round reads again."""

    def run(self) -> None:
        stages, dossier = self.stages, self.stages.dossier
        self.steering.fetch_named_pages(stages)
        stages.run("recall", self._recall)
        agents = self.agents_for(dossier.questions[0].text)
        for number in range(1, _ROUNDS + 1):
            plan = dossier.plans[number - 1]
            if number > 1 and not plan:
                break
            stages.run(f"search {number}", partial(self._look, agents, plan, number))
            stages.run(f"read {number}", partial(self._read, agents))
        stages.run("cross-check", partial(self._cross_check, agents))
        stages.run("second sources", partial(self._second_sources, agents))
        stages.run("settle", partial(self._settle, agents))
        stages.run("write", partial(self._write, agents))
        for task in agents.advisers.tasks_after("write"):
            stages.run(f"task {task}", partial(agents.advisers.advise, task=task))
        stages.run("audit", partial(self._audit, agents))

    def _recall(self, dossier: Dossier) -> None:
        dossier.plans.append(self.recall.recall(dossier))
        take_claims(dossier, dossier.answering)

    def _look(self, agents: Agents, plan: Sequence[PlannedQuery], number: int, dossier: Dossier) -> None:
        self.stages.record.say(round=number)
        dossier.unread += named_readings(dossier)
        if number > 1 and not dossier.no_search:
            agents.searcher.gather(dossier, plan)
            return
        had = {reading.source for reading in [*dossier.readings, *dossier.unread]}
        stored = [source for source in dossier.sources if source.id not in had]
        queries = [planned.query.text for planned in plan]
        # With nowhere else to look, words only rank the pages: the answer may be in other words.
        pages = [*likeliest_pages(stored, queries), *(stored if number > 1 else [])]
        for name in list(dict.fromkeys(page.id for page in pages))[: self.stored_pages]:
            dossier.unread.append(Reading(source=name, query=" ".join(queries), question=0))

    def _read(self, agents: Agents, dossier: Dossier) -> None:
        """Take notes, and plan the next round. If no stored page would do, the first plan is searched for."""
        has_pages = bool(dossier.unread)
        if has_pages:
            agents.reader.read(dossier)
            take_claims(dossier, noted_before(dossier))
        agents.fact_checker.merge(dossier)
        untried = dossier.plans[0] if len(dossier.plans) == 1 else []
        dossier.plans.append(self.recall.review(dossier) if has_pages else untried)

    def _cross_check(self, agents: Agents, dossier: Dossier) -> None:
        """Only the new claims that the answer needs. The earlier ones have met these pages before."""
        ruled = {(ruling.claim, ruling.source) for ruling in dossier.rulings}
        wanted = set(dossier.answering) - dossier.earlier.statements_by_id().keys()
        stored = {source.id for source in dossier.earlier.sources}
        kept = {*wanted, *dossier.earlier.statements_by_id(), *(name for name, _ in ruled)}
        dossier.statements = [statement for statement in dossier.statements if statement.id in kept]
        dossier.questions[0].notes = [
            note
            for note in dossier.notes
            if note.claim in wanted
            or (note.claim, note.source) in ruled
            or (note.claim in kept and note.source not in stored)
        ]
        cross_check_news(dossier, agents.fact_checker, self.stored_pages)

    def _second_sources(self, agents: Agents, dossier: Dossier) -> None:
        """A question that the earlier run's pages answer is not searched for at all."""
        if dossier.searches:
            second_sources_for(dossier, dossier.answering, agents.searcher)

    def _settle(self, agents: Agents, dossier: Dossier) -> None:
        settle_news(dossier, agents.fact_checker)
        shown = with_rivals(dossier.answering, [dispute.claims for dispute in dossier.disputes])
        dossier.claims = [claim for claim in dossier.claims if claim.id in shown]
        dossier.disputes = [dispute for dispute in dossier.disputes if dispute.claims[0] in shown]
        dossier.gaps_were_checked = True
        if dossier.no_search and (dossier.missing or not dossier.claims):
            self.stages.record.notice(
                "not_searched", "Nothing was searched: only the pages of the earlier run were looked through."
            )

    def _write(self, agents: Agents, dossier: Dossier) -> None:
        if dossier.claims:
            dossier.drafts = agents.writer.write(dossier)

    def _audit(self, agents: Agents, dossier: Dossier) -> None:
        if dossier.claims:
            edit(dossier, agents.writer, agents.auditor, self.labels, self.stages.record)
        if dossier.style == "brief":
            _drop_repeats(dossier)
        agents.writer.notice_languages(dossier)


def _drop_repeats(dossier: Dossier) -> None:
    """A short answer is often whole in its conclusion."""
    concluded = {name for item in dossier.summary if item.kind == "finding" for name in item.claims}
    for section in dossier.sections:
        for block in section.blocks:
            block.sentences = [item for item in block.sentences if not concluded.issuperset(item.claims)]
        section.blocks = [block for block in section.blocks if block.all_sentences()]
    dossier.sections = [section for section in dossier.sections if section.blocks]
