"""The Fact-Checker with a capable model. It rules on meaning; `crew.evidence.rulings` counts the rulings."""

from collections.abc import Callable, Sequence

from crew.agents.fact_checker.cross_check import cross_check_pages, second_look
from crew.agents.fact_checker.merge import merge_notes, merge_rivals
from crew.agents.fact_checker.settle import find_rivals, group_voices, settle_rivalries, unchallenged
from crew.agents.fact_checker.tracing import find_primary_sources
from crew.dossier import Dossier, Source
from crew.evidence.notes import drop_notes
from crew.evidence.origins.grouping import Origins
from crew.evidence.rulings import set_verdicts, unsupported_notes
from crew.extractive.judge import Judge
from crew.llm.team import Team
from crew.runtime.threads import in_parallel
from crew.settings.labels import Labels
from crew.settings.schema import Depth


class ModelFactChecker:
    """With `entailment`, a quote supports a claim only if that judge agrees."""

    def __init__(self, team: Team, depth: Depth, labels: Labels, entailment: Judge | None) -> None:
        self._team, self._depth, self._labels, self._entailment = team, depth, labels, entailment
        self._origins = Origins(team.config.origins, labels.merges, follow_relays=False)

    def merge(self, dossier: Dossier) -> None:
        self._team.begin("merge")
        merge_notes(self._team, dossier)
        self._set_verdicts(dossier)

    def cross_check(self, dossier: Dossier) -> None:
        self._team.begin("cross_check")
        merge_notes(self._team, dossier)
        self.cross_check_ahead(dossier, dossier.sources)
        self._set_verdicts(dossier)

    def cross_check_ahead(self, dossier: Dossier, sources: Sequence[Source]) -> None:
        cross_check_pages(self._team, dossier, sources, self._depth.page_tokens)

    def settle(self, dossier: Dossier) -> None:
        team, quotes = self._team, self._depth.pairs_per_claim
        self.cross_check(dossier)
        # Jobs that run together each write fields that the others' prompts do not show.
        claims, rivals = unchallenged(dossier), list[frozenset[str]]()
        self._together(
            lambda: merge_rivals(team, dossier),
            lambda: group_voices(team, dossier),
            lambda: rivals.extend(find_rivals(team, claims)),
        )
        self._together(
            lambda: second_look(team, dossier, self._entailment),
            lambda: find_primary_sources(team, dossier, quotes),
            lambda: settle_rivalries(team, dossier, quotes, rivals),
        )
        drop_notes(dossier, unsupported_notes(dossier), team.record.notice, team.record.trace)
        self._set_verdicts(dossier)

    def _together(self, *jobs: Callable[[], None]) -> None:
        in_parallel(lambda job: job(), jobs, self._team.config.settings.concurrency)

    def _set_verdicts(self, dossier: Dossier) -> None:
        set_verdicts(dossier, self._origins, self._team.config.settings.min_sources, self._labels.reasons)
