"""An earlier run's topic today. Only the words that are new cost anything.

read again → search → read what is new → cross-check → second sources → settle → compare → update
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from crew.agents.editor import edit
from crew.agents.roles import Agents
from crew.dossier import Dossier, FoundHit, PlannedQuery, Query, Source
from crew.evidence.changes import changes_in, keep_only_news, show_replacements
from crew.evidence.versions import Novelty, replace_page, retire_page
from crew.extractive.searcher import by_turns
from crew.flows.carrying import cross_check_news, second_sources_for, settle_news
from crew.flows.stages import Stages
from crew.flows.steering import Steering, named_readings
from crew.settings.labels import Labels
from crew.settings.schema import Depth
from crew.sources.fusion import page_key
from crew.sources.operators import operators_of
from crew.sources.retrieval import GONE
from crew.sources.search.registry import LOCAL


@dataclass(frozen=True)
class RefreshFlow:
    stages: Stages
    agents: Agents
    revise: Callable[[Dossier], None]
    steering: Steering
    depth: Depth
    labels: Labels

    def run(self) -> None:
        stages = self.stages
        stages.run("read again", self._read_again)
        self.steering.fetch_named_pages(stages)
        stages.run("search", self._search)
        if not _has_news(stages.dossier):
            return
        stages.run("read", self._read)
        stages.run("cross-check", self._cross_check)
        stages.run("second sources", self._second_sources)
        stages.run("settle", self._settle)
        stages.run("update", self._update)

    def _read_again(self, dossier: Dossier) -> None:
        """A page that cannot be reached is not gone. Its stored text stands, and the report says so."""
        record, retrieval = self.stages.record, self.steering.retrieval
        record.say(f"Reading {len(dossier.sources)} pages again", agent="reading")
        stored = list(dossier.sources)
        outcomes = retrieval.read_again(dossier)
        for source, outcome in zip(stored, outcomes, strict=True):
            if outcome == GONE:
                retire_page(dossier, source)
            elif isinstance(outcome, str):
                record.notice(
                    "not_read_again", f"{source.mention} could not be read again, so its earlier text stands."
                )
            elif outcome.text == source.text:
                source.accessed = outcome.accessed
            elif any(other.url == outcome.url for other in dossier.sources if other is not source):
                retire_page(dossier, source)  # it now leads to a page that is counted already
            else:
                replace_page(dossier, source, outcome)
        dossier.free_pages = len(dossier.sources)

    def _search(self, dossier: Dossier) -> None:
        """The earlier run's queries again, and its first for the days since."""
        earlier, retrieval, most = dossier.earlier, self.steering.retrieval, self.depth.pages_per_round
        self.stages.record.say(agent="searching")
        plan = [planned for plan in dossier.plans for planned in plan][
            : self.depth.rounds * self.depth.queries
        ]
        seen = {page_key(hit.url) for question in dossier.questions for hit in question.hits}
        seen |= {page_key(source.url) for source in [*dossier.sources, *dossier.earlier_sources]}
        newest = min(earlier.date, max((source.published or "" for source in earlier.sources), default=""))

        def is_newer(found: FoundHit) -> bool:
            day = found.hit.published
            is_old = day and found.hit.backend != LOCAL and day < newest[: len(day)]
            return page_key(found.hit.url) not in seen and not is_old

        found = retrieval.search(dossier, [*plan, *_since(plan, earlier.date, dossier.date)])
        newer = by_turns([list(filter(is_newer, hits)) for hits in found])
        dossier.unread += named_readings(dossier)
        dossier.unread += retrieval.fetch(dossier, newer, most)
        if left := [item for item in newer if item.hit.url not in dossier.tried]:
            text = f"New search results were left unread, at this depth's limit of {most}: {len(left)}."
            self.stages.record.notice("depth", text)

    def _read(self, dossier: Dossier) -> None:
        self.agents.reader.read(dossier)
        novelty = Novelty(dossier)
        for question in dossier.questions:
            question.notes = [n for n in question.notes if n.claim or novelty.is_new(n.source, n.quote)]

    def _cross_check(self, dossier: Dossier) -> None:
        checker, kept = self.agents.fact_checker, list(dossier.rulings)
        checker.merge(dossier)
        cross_check_news(dossier, checker, self.depth.pages_per_round)
        keep_only_news(dossier, kept)
        checker.merge(dossier)

    def _second_sources(self, dossier: Dossier) -> None:
        second_sources_for(dossier, {claim.id for claim in dossier.claims}, self.agents.searcher)

    def _settle(self, dossier: Dossier) -> None:
        settle_news(dossier, self.agents.fact_checker)
        show_replacements(dossier)
        self.agents.fact_checker.merge(dossier)
        dossier.changes = changes_in(dossier)

    def _update(self, dossier: Dossier) -> None:
        agents, changed = self.agents, {change.claim for change in dossier.changes if change.kind == "new"}
        answered = {dossier.questions[claim.question].text for claim in dossier.claims if claim.id in changed}
        dossier.missing = [gap for gap in dossier.missing if gap not in answered]
        if dossier.summary or dossier.sections:
            self.revise(dossier)
        elif dossier.claims:  # the earlier run found nothing, so there is nothing to keep
            dossier.missing = []
            dossier.drafts = agents.writer.write(dossier)
            edit(dossier, agents.writer, agents.auditor, self.labels, self.stages.record)
        if dossier.changes:
            agents.writer.notice_languages(dossier)


def _has_news(dossier: Dossier) -> bool:
    """The claims differ from the start where they have been counted by another `min_sources`."""
    return _ids(dossier.sources) != _ids(dossier.earlier.sources) or dossier.claims != dossier.earlier.claims


def _ids(sources: list[Source]) -> set[str]:
    return {source.id for source in sources}


def _since(plan: Sequence[PlannedQuery], then: str, today: str) -> list[PlannedQuery]:
    """The first query that has no limits of its own, limited to the days since."""
    if not then:
        return []
    days = max(0, (date.fromisoformat(today) - date.fromisoformat(then)).days) + 1
    plain = [planned for planned in plan if not operators_of(planned.query)]
    return [PlannedQuery(query=Query(text=p.query.text, days=days), question=p.question) for p in plain[:1]]
