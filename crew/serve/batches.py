"""A file of topics. Each topic is a run like any other, so it can be watched and counts towards the limit."""

import shutil
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from crew.dossier import Report
from crew.errors import ConfigError
from crew.runs.audits import Upload
from crew.runs.batch.index import Index
from crew.runs.batch.jobs import Job, read_jobs
from crew.runs.batch.run import NotBegunError, open_index, work_through
from crew.runs.folder import finished_report
from crew.runs.service import Run
from crew.runs.session import unfinished
from crew.runtime.threads import in_background
from crew.serve.history import batch_rows
from crew.serve.live import LiveRun
from crew.serve.own_settings import Choices
from crew.serve.runner import Runner, TooManyRunsError
from crew.serve.uploads import save_uploads

MOST_TOPICS = 200
TOPICS_AT_ONCE = 2
_CANCELLED = "The batch was cancelled."
_TOPICS = ".topics"
_CHOICES = ".choices.json"


@dataclass
class LiveBatch:
    """It is also the batch's `Watcher`. Pages ask the index, so only warnings need keeping."""

    index: Index
    notes: list[str]
    over: threading.Event = field(default_factory=threading.Event)

    def warn(self, text: str) -> None:
        self.notes.append(text)

    def started(self, job: Job) -> None: ...

    def ended(self, job: Job, index: Index) -> None: ...


class Batches:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._live: dict[str, LiveBatch] = {}

    def start(self, file: Upload, choices: Choices) -> str:
        folder = self._runner.new_folder(f"batch {file.name.rpartition('.')[0]}")
        try:
            save_uploads(folder / _TOPICS, [file])
            (folder / _CHOICES).write_text(choices.model_dump_json(), encoding="utf-8")
            self.resume(batch_id := self._runner.history.id_of(folder), folder)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return batch_id

    def resume(self, batch_id: str, folder: Path) -> None:
        if self.is_running(batch_id):
            return
        if not (file := topics_file(folder)):
            raise ConfigError("This batch was begun in a terminal. Give the same command there again.")
        notes: list[str] = []
        choices = Choices.model_validate_json((folder / _CHOICES).read_bytes())
        jobs = read_jobs(str(file), self._runner.own.options(choices), notes.append)
        if len(jobs) > MOST_TOPICS:
            raise ConfigError(
                f"The file has {len(jobs):,} topics, and the web app takes {MOST_TOPICS}. "
                "Split it, or use `twosource batch`."
            )
        self._runner.service.workspace(jobs[0].settings.options)  # what every topic would fail on
        with ExitStack() as lock:
            index = lock.enter_context(open_index(folder, jobs))
            index.write()
            batch = self._live[batch_id] = LiveBatch(index, notes)
            in_background(partial(self._work, batch, lock.pop_all()))

    def cancel(self, batch_id: str) -> None:
        if batch := self._live.get(batch_id):
            batch.index.stopped = _CANCELLED
            while not batch.over.wait(0.05):  # a topic may be just starting
                for job in batch.index.jobs:
                    self._runner.cancel(f"{batch_id}/{job.folder}")

    def is_running(self, batch_id: str) -> bool:
        return batch_id in self._live and not self._live[batch_id].over.is_set()

    def notes(self, batch_id: str) -> list[str]:
        batch = self._live.get(batch_id)
        notes = [*batch.notes, batch.index.stopped] if batch else []
        return [text for text in notes if text not in ("", _CANCELLED)]

    def topics(self, batch_id: str) -> list[dict[str, str]]:
        """The rows of its index."""
        if self.is_running(batch_id):
            return list(self._live[batch_id].index.entries())
        return batch_rows(self._runner.history.folder(batch_id))

    def _work(self, batch: LiveBatch, lock: ExitStack) -> None:
        try:
            with lock:
                work_through(batch.index, partial(self._research, batch.index), TOPICS_AT_ONCE, batch)
        finally:
            batch.over.set()

    def _research(self, index: Index, job: Job, folder: Path) -> Report:
        def begin(live: LiveRun) -> Run:
            if unfinished(folder):
                return self._runner.resumed(folder, live)
            options = job.settings.options.model_copy(update={"out": folder})
            return self._runner.service.research(job.topic, options, live.hear)

        if folder.resolve() != folder:
            raise ConfigError(
                f"{folder.name} is a link, which may lead out of the folder of runs. Remove it."
            )
        while not index.stopped:
            if report := finished_report(folder):  # it may have been resumed by itself meanwhile
                return report
            try:
                live = self._runner.start(folder, begin)
            except TooManyRunsError:
                time.sleep(0.2)
                continue
            live.ended.wait()
            if live.state == "cancelled":  # which is no failure
                break
            if live.error:
                raise live.error
        raise NotBegunError


def topics_file(folder: Path) -> Path | None:
    """The file that a batch of the web app was given."""
    return next((path for path in folder.glob(f"{_TOPICS}/*") if path.resolve() == path), None)
