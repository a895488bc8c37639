"""Working through a batch: a few topics at a time, and only those that have no report yet."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Protocol

from crew.dossier import Report
from crew.errors import ConfigError, KeyRejectedError, TwosourceError
from crew.report.formats import file_name
from crew.runs.batch.index import FINISHED, Index, Outcome
from crew.runs.batch.jobs import Job
from crew.runs.folder import finished_report, locked
from crew.runs.render import render_file
from crew.runs.session import how_to_resume
from crew.sources.redaction import redacted, user_secrets

Research = Callable[[Job, Path], Report]
_Ending = tuple[Job, Outcome, bool]  # the last tells that no other topic could succeed


class QueueError(TwosourceError):
    """The queue cannot be used, so no topic can reach a worker."""


class NotBegunError(Exception):
    """The batch stopped while the topic was waiting for a worker."""


class Watcher(Protocol):
    def warn(self, text: str) -> None: ...
    def started(self, job: Job) -> None: ...
    def ended(self, job: Job, index: Index) -> None: ...


@contextmanager
def open_index(folder: Path, jobs: Sequence[Job]) -> Iterator[Index]:
    """The batch's folder, held against other processes, with what earlier commands left in it."""
    if (folder / "report.json").exists():
        raise ConfigError(f"{folder} is the folder of a single run. Give the batch another --out.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ConfigError(
            f"Cannot make the folder {folder}: {error.strerror}. Choose another with --out."
        ) from None
    with locked(folder):
        index, present = Index(folder, jobs), {path.name for path in folder.iterdir()}
        for job in jobs:
            if job.folder in present:
                index.note(job, _earlier(job, folder / job.folder))
        yield index


def unfinished(index: Index) -> list[Job]:
    return [job for job in index.jobs if index.outcome(job).status not in FINISHED]


def add_formats(index: Index, say: Callable[[str], None]) -> None:
    """Give the reports of earlier commands the formats that are asked for now."""
    for job in index.jobs:
        folder = index.folder / job.folder
        for kind in job.settings.options.format if index.outcome(job).status in FINISHED else ():
            if not (path := folder / file_name(kind)).exists():
                try:
                    say(f"Wrote {render_file(folder, kind, job.settings.config, say)}")
                except TwosourceError as error:
                    say(f"{path} was not written. {error}")


def work_through(index: Index, research: Research, at_once: int, watcher: Watcher) -> None:
    """However it ends, the index is written. Only this thread touches it."""
    waiting, running = iter(unfinished(index)), 0
    endings: SimpleQueue[_Ending] = SimpleQueue()
    try:
        while True:
            while running < at_once and not index.stopped and (job := next(waiting, None)):
                index.note(job, Outcome("unfinished"))
                watcher.started(job)
                arguments = (job, index.folder / job.folder, research, endings)
                threading.Thread(target=_attempt, args=arguments, daemon=True).start()
                running += 1
            if not running:
                return
            _refresh(index, watcher)
            try:
                job, outcome, stops_all = endings.get(timeout=0.5)
            except Empty:
                continue
            running -= 1
            index.note(job, outcome)
            if stops_all:
                index.stopped = f"The batch stopped early. {outcome.problem}"
            watcher.ended(job, index)
    except KeyboardInterrupt:
        index.stopped = "The batch was interrupted."
        raise
    finally:
        index.write()


def problem_of(error: BaseException, folder: Path) -> str:
    text = str(error).replace(f" {how_to_resume(folder)}", "")  # the batch's own command continues it
    if not isinstance(error, TwosourceError | OSError):
        text = f"An unexpected {type(error).__name__}: {text[:300]}"
    return redacted(text, user_secrets())


def _attempt(job: Job, folder: Path, research: Research, endings: SimpleQueue[_Ending]) -> None:
    try:
        endings.put((job, Outcome.of(research(job, folder), job), False))
    except NotBegunError:
        endings.put((job, Outcome("not_started"), False))
    except BaseException as error:  # noqa: BLE001 - whatever one topic meets, the others go on
        stops_all = isinstance(error, KeyRejectedError | QueueError)
        endings.put((job, Outcome("failed", problem=problem_of(error, folder)), stops_all))


def _earlier(job: Job, folder: Path) -> Outcome:
    try:
        report = finished_report(folder)
    except (TwosourceError, OSError) as error:
        return Outcome("failed", problem=str(error))
    return Outcome.of(report, job) if report else Outcome("unfinished")


def _refresh(index: Index, watcher: Watcher) -> None:
    try:
        index.refresh()
    except TwosourceError as error:
        watcher.warn(str(error))  # no reason to drop the topics that are under way
