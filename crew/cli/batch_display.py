"""A batch's progress: a line for each topic that ends, and on a terminal a live line of totals."""

from typing import Self, TextIO

from crew.cli.display import display_for
from crew.dossier import Progress
from crew.runs.batch.index import Index
from crew.runs.batch.jobs import Job

_TOPIC_SHOWN = 60


class BatchDisplay:
    def __init__(self, stream: TextIO, index: Index) -> None:
        self._index = index
        self._display = display_for(stream, self._status)
        self._running: dict[str, int] = {}  # the tokens that each has used
        self._tokens = 0
        self._said: set[str] = set()
        self.confirm = self._display.confirm

    def __enter__(self) -> Self:
        self._display.__enter__()
        total, done = len(self._index.jobs), self._index.finished
        self._say(
            f"Topics: {total:,}{f', of which {done:,} have a report' if done else ''}. "
            f"Folder: {self._index.folder}"
        )
        return self

    def __exit__(self, *exception: object) -> None:
        self._display.__exit__(*exception)

    def setting_up(self, progress: Progress) -> None:
        self._say_once(progress.message, progress.is_notice)

    def warn(self, text: str) -> None:
        self._say_once(text, is_notice=True)

    def started(self, job: Job) -> None:
        self._running[job.folder] = 0

    def progress(self, job: Job, progress: Progress) -> None:
        if job.folder in self._running:
            self._running[job.folder] = progress.tokens
        if progress.is_notice and progress.message not in self._said:
            self._say(f"{_short(job)}: {progress.message}", is_notice=True)

    def ended(self, job: Job, index: Index) -> None:
        outcome = index.outcome(job)
        self._tokens += max(self._running.pop(job.folder), outcome.tokens or 0)
        if outcome.status == "not_started":
            return
        count = f"[{index.finished + index.counts['failed']:,}/{len(index.jobs):,}]"
        detail = outcome.problem or f"{outcome.verified} verified, {outcome.sources} sources"
        self._say(f"{count} {outcome.status.replace('_', ' ')}: {_short(job)} ({detail})")

    def _say_once(self, text: str, is_notice: bool) -> None:
        if text not in self._said:
            self._said.add(text)
            self._say(text, is_notice)

    def _say(self, text: str, is_notice: bool = False) -> None:
        self._display.show(Progress(message=text, is_notice=is_notice))

    def _status(self) -> list[str]:
        index, running = self._index, list(self._running.values())
        return [
            f"{index.finished:,} of {len(index.jobs):,} done",
            f"{len(running)} under way",
            f"{index.counts['failed']:,} failed",
            f"{self._tokens + sum(running):,} tokens",
        ]


def _short(job: Job) -> str:
    return job.topic if len(job.topic) <= _TOPIC_SHOWN else f"{job.topic[: _TOPIC_SHOWN - 1]}…"
