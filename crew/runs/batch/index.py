"""index.md and index.csv: what came of each topic, and why any is missing."""

import csv
import io
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from crew.dossier import Report
from crew.errors import TwosourceError
from crew.files import write_atomically
from crew.report.escape import markdown_text, one_line
from crew.report.plain import conclusion_text
from crew.runs.batch.jobs import Job

FINISHED = ("complete", "partial", "no_evidence")
_STATUSES = (*FINISHED, "failed", "unfinished", "not_started")
_REST = 50  # times as long as the last writing took, so that a huge index takes a fixed share of the time


@dataclass(frozen=True, slots=True)
class Outcome:
    status: str
    conclusion: str = ""
    problem: str = ""
    verified: int | None = None
    unverified: int | None = None
    disputed: int | None = None
    sources: int | None = None
    tokens: int | None = None
    cost_usd: float | None = None
    model: str = ""

    @classmethod
    def of(cls, report: Report, job: Job) -> "Outcome":
        claims, usage = Counter(claim.status for claim in report.claims), report.usage
        return cls(
            report.status,
            conclusion_text(report, job.settings.labels(report.language)),
            verified=claims["verified"],
            unverified=claims["unverified"],
            disputed=claims["disputed"],
            sources=len(report.sources),
            tokens=usage.prompt_tokens + usage.completion_tokens,
            cost_usd=usage.cost_usd,
            model=report.model,
        )


class Index:
    def __init__(self, folder: Path, jobs: Sequence[Job]) -> None:
        self.folder, self.jobs = folder, jobs
        self.counts = Counter({"not_started": len(jobs)})
        self.stopped = ""
        """Why the batch ended before its last topic."""
        self._outcomes: dict[str, Outcome] = {}
        self._is_stale, self._due = True, 0.0

    @property
    def finished(self) -> int:
        return sum(self.counts[status] for status in FINISHED)

    def outcome(self, job: Job) -> Outcome:
        return self._outcomes.get(job.folder) or Outcome("not_started")

    def note(self, job: Job, outcome: Outcome) -> None:
        self.counts[self.outcome(job).status] -= 1
        self.counts[outcome.status] += 1
        self._outcomes[job.folder] = outcome
        self._is_stale = True

    def refresh(self) -> None:
        """Write it if it has changed, though never so often that it holds up the batch."""
        if self._is_stale and (started := time.monotonic()) >= self._due:
            try:
                self.write()
            finally:
                self._due = started + _REST * (time.monotonic() - started)

    def write(self) -> None:
        self._is_stale = False
        write_atomically(self.folder / "index.md", "\n".join(self._markdown()) + "\n")
        try:
            write_atomically(self.folder / "index.csv", self._csv())
        except TwosourceError as error:
            raise TwosourceError(f"{error} If it is open in a spreadsheet, close it.") from None

    def summary(self) -> str:
        counts = ", ".join(f"{n:,} {_spelt(status)}" for status in _STATUSES if (n := self.counts[status]))
        costs = [outcome.cost_usd for outcome in self._outcomes.values() if outcome.status in FINISHED]
        known = [cost for cost in costs if cost is not None]
        cost = _dollars(sum(known) if known else None)
        if known and len(known) < len(costs):
            cost += f", and unknown for {len(costs) - len(known):,}"
        return f"Topics: {counts}." + (f" Cost of the reports: {cost}." if costs else "")

    def entries(self) -> Iterator[dict[str, Any]]:
        names = [field.name for field in fields(Outcome)]
        for job in self.jobs:
            outcome = self.outcome(job)
            entry = {
                "topic": job.topic,
                **{name: getattr(outcome, name) for name in names},
                **job.described(),
            }
            if outcome.status not in FINISHED and not outcome.problem:
                entry["problem"] = self.stopped
            yield entry

    def _markdown(self) -> Iterator[str]:
        yield from ("# Batch", "", self.summary(), "")
        if missing := len(self.jobs) - self.finished:
            advice = "The same command does only what is unfinished."
            yield from (markdown_text(f"Without a report: {missing:,}. {self.stopped} {advice}"), "")
        yield "| # | Topic | Status | Conclusion | Verified | Unverified | Disputed | Sources | Cost |"
        yield "|--:|---|---|---|--:|--:|--:|--:|--:|"
        for number, job in enumerate(self.jobs, 1):
            outcome, topic = self.outcome(job), markdown_text(job.topic)
            figures: list[object] = [""] * 5
            if outcome.status in FINISHED:
                topic = f"[{topic}]({job.folder}/report.md)"
                figures = [outcome.verified, outcome.unverified, outcome.disputed, outcome.sources]
                figures.append(_dollars(outcome.cost_usd))
            text = markdown_text(outcome.conclusion or outcome.problem)
            yield f"| {' | '.join(map(str, [number, topic, _spelt(outcome.status), text, *figures]))} |"

    def _csv(self) -> str:
        text = io.StringIO()
        text.write("\ufeff")  # or Excel takes it for the local code page
        writer = csv.writer(text)
        for number, entry in enumerate(self.entries()):
            if number == 0:
                writer.writerow(entry)
            if entry["status"] in FINISHED:
                entry["cost_usd"] = "unknown" if entry["cost_usd"] is None else f"{entry['cost_usd']:.6f}"
            writer.writerow(_inert(value) if isinstance(value, str) else value for value in entry.values())
        return text.getvalue()


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    text = one_line(text)
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) else text


def _spelt(status: str) -> str:
    return status.replace("_", " ")


def _dollars(cost: float | None) -> str:
    return "unknown" if cost is None else f"${cost:,.{4 if 0 < cost < 1 else 2}f}"
