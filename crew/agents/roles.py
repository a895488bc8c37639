"""What the flows ask of each of the five agents.

This package does it with a capable model, and `crew.extractive` without one. Each agent here holds its
counterpart there, which stands in when a reply is unusable or the budget is spent.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from crew.dossier import Dossier, Draft, DraftSection, PlannedQuery, Sentence, Source
from crew.evidence.audit.drafts import Heading, Rejected
from crew.settings.schema import After


class Planner(Protocol):
    def plan(self, dossier: Dossier) -> list[PlannedQuery]:
        """The first round's queries. Their sub-questions are added to the dossier."""

    def queries_for(self, dossier: Dossier, questions: Sequence[int]) -> list[PlannedQuery]:
        """Queries for the sub-questions at these indexes, which the user wrote."""

    def may_go_on(self, dossier: Dossier) -> bool:
        """Whether there is room for another round. If not, `review` only takes stock."""

    def review(self, dossier: Dossier) -> list[PlannedQuery]:
        """The next round's queries. Empty when research should stop."""


class Recall(Protocol):
    """The Planner on a follow-up question. Each step sets `answering` and `missing`, and gives queries."""

    def recall(self, dossier: Dossier) -> list[PlannedQuery]:
        """From the earlier run's claims. The question, made to stand alone, becomes the one sub-question."""

    def review(self, dossier: Dossier) -> list[PlannedQuery]:
        """From the claims so far. Empty when there is nothing left to look for."""


class Searcher(Protocol):
    def gather(self, dossier: Dossier, plan: Sequence[PlannedQuery]) -> None:
        """Search, choose among the hits, and add the pages as unread sources."""

    def second_sources(self, dossier: Dossier) -> None:
        """Add pages from other publishers on the claims that have too few origins."""


class Reader(Protocol):
    def read(self, dossier: Dossier) -> None:
        """Take notes on the unread sources."""


class FactChecker(Protocol):
    """Each step does only what is new since its last time, and leaves the claims as they then stand."""

    def merge(self, dossier: Dossier) -> None:
        """Make one claim of the notes that state one fact."""

    def cross_check(self, dossier: Dossier) -> None:
        """Find where each page stands on the claims."""

    def cross_check_ahead(self, dossier: Dossier, sources: Sequence[Source]) -> None:
        """Do now what can be done for these pages while others are being cross-checked. No claim changes."""

    def settle(self, dossier: Dossier) -> None:
        """Give each claim its final status."""


class Auditor(Protocol):
    """The Fact-Checker's last job."""

    def objections(
        self, dossier: Dossier, items: Sequence[Draft | Heading], doubts: Mapping[Draft, str]
    ) -> dict[Draft | Heading, str]:
        """What is wrong with each item that says more than its claims. `doubts` are code's, on some."""


class Writer(Protocol):
    def write(self, dossier: Dossier) -> list[DraftSection]: ...

    def polish(self, dossier: Dossier) -> None:
        """Go over the drafts as a whole, for repetition and order."""

    def conclude(self, dossier: Dossier) -> list[Draft]: ...

    def rewrite(self, dossier: Dossier, rejected: Sequence[Rejected]) -> dict[Draft, Draft]:
        """A new version of each sentence that it can mend."""

    def summary(self, dossier: Dossier, audited: Sequence[Sentence]) -> list[Sentence]:
        """The conclusion as it is printed, from what the audit left of it."""

    def notice_languages(self, dossier: Dossier) -> None:
        """Say so if the finished report is not wholly in its language."""


class Advisers(Protocol):
    """Whoever does the tasks that the user has added."""

    def tasks_after(self, point: After) -> list[str]: ...

    def advise(self, dossier: Dossier, task: str) -> None:
        """Add the task's reply to the advice, and what its tools found to the sources."""

    def follow_up(self, dossier: Dossier) -> None:
        """Search for what the tasks after `check` ask for, and settle the claims again."""


@dataclass(frozen=True)
class Agents:
    planner: Planner
    searcher: Searcher
    reader: Reader
    fact_checker: FactChecker
    auditor: Auditor
    writer: Writer
    advisers: Advisers
