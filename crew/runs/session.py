"""One process's turn at a run: it begins the run or takes it up, and says how to go on if it stops."""

import hashlib
import math
import shlex
import shutil
import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from crew.dossier import Dossier, Notice, Progress, Report, Source
from crew.errors import ConfigError, RunCancelledError, TwosourceError
from crew.llm.recording import add_outcomes
from crew.runs.dossiers import add_journalled_pages, load_dossier, new_dossier
from crew.runs.folder import DOSSIER, already_finished, save_dossier, save_pages, save_report
from crew.runs.plans import ApprovePlan
from crew.runs.reporting import report_of
from crew.runs.saved import STATE, SavedRun, defaults_digest
from crew.runs.workspace import Workspace
from crew.runtime.journal import Journal, has_steps
from crew.runtime.record import Record
from crew.runtime.threads import in_background
from crew.settings.load import load_config
from crew.settings.schema import Depth

_CLAIMS_IN_A_TOPIC = 6
Listener = Callable[[Progress], None] | None


class Session:
    """The caller holds the folder's lock. `sources` and `notices` are those of documents that were given."""

    def __init__(
        self,
        folder: Path | None,
        saved: SavedRun,
        workspace: Workspace,
        sources: Iterable[Source] = (),
        notices: Iterable[Notice] = (),
        approve: ApprovePlan | None = None,
    ) -> None:
        self.folder, self.workspace = folder, workspace
        self.dossier: Dossier | None = None
        self._saved, self._sources, self._notices = saved, sources, notices
        self._approve = approve
        self._ended = threading.Event()

    def cancel(self) -> None:
        self._ended.set()

    def run(self, listener: Listener) -> Report:
        if self.folder is None:
            dossier = new_dossier(self._saved, self.workspace, self._sources)
            return self._work(dossier, Record(None, listener, limits=self._limits()))
        try:
            return self._run_in(self.folder, listener)
        except OSError as error:
            raise TwosourceError(f"{error}. Check the free space. {how_to_resume(self.folder)}") from None
        except TwosourceError as error:
            if isinstance(error, ConfigError) or self._saved.has_documents:
                raise
            # A new one, since the topics of a batch may share the error of a search that they share.
            advised = type(error)(f"{error} {how_to_resume(self.folder)}")
            raise advised.with_traceback(error.__traceback__) from None

    def _run_in(self, folder: Path, listener: Listener) -> Report:
        if (folder / "report.json").exists():
            raise already_finished(folder)
        is_resumed = unfinished(folder) is not None
        if not is_resumed:
            (folder / DOSSIER).unlink(missing_ok=True)
            self._saved.write(folder)
        dossier = self._dossier_in(folder)
        journal = Journal(folder / STATE, dossier.checkpoint.steps)
        depth, checkpoint = self._limits(), dossier.checkpoint
        record = Record(folder / "trace.jsonl", listener, journal, depth, checkpoint, self._prompts_digest())
        record.notices += dossier.notices
        if is_resumed:
            record.say(f"Resuming {folder}. Steps already finished: {len(journal.earlier)}.")
        if record.outdated and all(notice.code != "calls_repeated" for notice in record.notices):
            record.notice(
                "calls_repeated",
                f"The prompts have changed since this run stopped, so up to {len(record.outdated)} model "
                "calls must be made again. Its pages are kept, and no call counts twice against its budget.",
            )
        try:
            report = self._work(dossier, record)
        finally:
            save_pages(folder, dossier.stored_sources)
        labels = self.workspace.labels(dossier.language)
        if self.workspace.options.record:
            add_outcomes(folder, dossier, report)
        save_report(folder, report, dossier, labels, self.workspace.options.format, record.notice)
        shutil.rmtree(folder / STATE, ignore_errors=True)
        return report.model_copy(update={"folder": str(folder)})

    def _dossier_in(self, folder: Path) -> Dossier:
        # Documents that are given again may have changed, so their check starts over, on its journal.
        if (folder / DOSSIER).exists() and not self._saved.has_documents:
            return load_dossier(folder)
        dossier = new_dossier(self._saved, self.workspace, self._sources)
        if self._saved.format == 1:
            add_journalled_pages(dossier, folder)
        return dossier

    def _work(self, dossier: Dossier, record: Record) -> Report:
        from crew.runs.wiring import run_flow  # late, so that a mistake in the settings is named at once

        self.dossier = dossier
        for notice in self._notices:
            record.notice(notice.code, notice.text)
        if self.folder:
            self.workspace.notice_missing_labels(dossier.language, record.notice)
        if self._saved.kind != "check" or self._saved.claims:
            save = partial(save_dossier, self.folder) if self.folder else lambda _: None
            searching = not self._saved.has_documents
            flow = partial(run_flow, dossier, self.workspace, record, save, searching, self._approve)
            self._wait_for(flow, record)
        return report_of(dossier, self.workspace, record)

    def _wait_for(self, flow: Callable[[], None], record: Record) -> None:
        """The flow has a thread of its own, so that cancelling need not wait for a call in flight."""
        outcome = in_background(flow)
        outcome.add_done_callback(lambda _: self._ended.set())
        self._ended.wait()
        if not outcome.done():
            record.stop(RunCancelledError("The run was cancelled."))
            record.raise_if_stopped()
        if outcome.exception():
            record.stop()
        outcome.result()

    def _limits(self) -> Depth:
        """The packaged limits suit one topic, so they grow with many claims. The user's own hold."""
        depth, times = self.workspace.depth, math.ceil(len(self._saved.claims) / _CLAIMS_IN_A_TOPIC)
        if self._saved.kind == "audit":
            from crew.flows.audit import topics_worth

            times = topics_worth(depth, self._saved.given)
        if times < 2 or not (packaged := load_config().settings.depths.get(self.workspace.depth_name)):
            return depth
        unchanged = [
            key for key in ("model_calls", "tokens") if getattr(depth, key) == getattr(packaged, key)
        ]
        return depth.model_copy(update={key: times * getattr(depth, key) for key in unchanged})

    def _prompts_digest(self) -> str:
        words = self.workspace.config.model_dump_json(include={"tasks"}) + defaults_digest()
        return hashlib.sha256(words.encode()).hexdigest()[:16]


def how_to_resume(folder: Path) -> str:
    return f"Finished steps are saved. To continue: twosource resume {shlex.quote(str(folder))}"


def unfinished(folder: Path) -> SavedRun | None:
    """The run that has work in `folder`. One that never finished a step has nothing to lose."""
    return SavedRun.read(folder) if has_steps(folder / STATE) else None


def refuse_to_mix(folder: Path, run: SavedRun) -> None:
    """The very same command continues an unfinished run. Any other must not touch it."""
    if (earlier := unfinished(folder)) and not earlier.is_set_like(run):
        raise occupied(folder, "with other settings" if earlier.asks_the_same(run) else "on something else")


def occupied(folder: Path, how: str) -> ConfigError:
    return ConfigError(
        f"{folder} holds an unfinished run {how}. Choose another --out, delete the folder, "
        f"or continue that run: twosource resume {shlex.quote(str(folder))}"
    )
