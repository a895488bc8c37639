"""Starting, stopping and looking at the runs of a server."""

import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from secrets import token_hex

from crew.dossier import Dossier, Report
from crew.errors import ConfigError, RunBusyError, TwosourceError
from crew.llm.roster import Confirm
from crew.runs.audits import Address, Upload
from crew.runs.folder import DOSSIER, OUTPUTS, locked, slug
from crew.runs.options import Options, ResolvedSettings
from crew.runs.saved import SavedRun
from crew.runs.service import Run, Service
from crew.runs.verify import intact_report
from crew.runtime.threads import in_background
from crew.serve.history import Entry, History
from crew.serve.live import LiveRun, State
from crew.serve.messages import Messages
from crew.serve.own_settings import Choices, OwnSettings
from crew.serve.uploads import UPLOADS, save_uploads, with_uploads
from crew.settings.labels import Labels

RUNS_AT_ONCE = 4

Begin = Callable[[Options, LiveRun], Run]


class TooManyRunsError(TwosourceError):
    def __init__(self) -> None:
        super().__init__(
            f"{RUNS_AT_ONCE} runs are under way, which is the limit. Wait for one, or cancel it."
        )


class Runner:
    def __init__(self, options: Options, confirm: Confirm | None = None) -> None:
        self.service = Service(confirm)
        self.settings = ResolvedSettings(options)
        self.history = History((options.out or OUTPUTS).expanduser().resolve())
        self.messages = Messages(self.history.root, _model_addresses(self.settings))
        self.own = OwnSettings(options, self.service, self.history)
        self._live: dict[str, LiveRun] = {}
        self._starting: list[str] = []
        self._places = threading.Semaphore(RUNS_AT_ONCE)
        self._locking = threading.Lock()

    def research(
        self,
        topic: str,
        choices: Choices,
        files: Sequence[Upload] = (),
        *,
        only_files: bool = False,
        show_plan: bool = False,
    ) -> str:
        def begin(options: Options, live: LiveRun) -> Run:
            if files and options.out:
                save_uploads(options.out / UPLOADS, files)
                options = with_uploads(options, options.out / UPLOADS, only_files=only_files)
            return self.service.research(topic, options, live.hear, live.plan.ask if show_plan else None)

        return self._start_new(topic, choices, begin)

    def check(self, claims: Sequence[str], choices: Choices) -> str:
        if not claims:
            raise ConfigError("There are no claims. Give at least one statement of fact.")
        return self._start_new(
            f"check {claims[0]}",
            choices,
            lambda opts, live: self.service.check(claims, opts, None, live.hear),
        )

    def audit(self, report: str | Upload | Address, choices: Choices, *, cited_only: bool = False) -> str:
        def begin(options: Options, live: LiveRun) -> Run:
            return self.service.audit(report, options, None, live.hear, cited_only=cited_only)

        name = report.name if isinstance(report, Upload) else report if isinstance(report, str) else ""
        return self._start_new(f"audit {name[:100]}", choices, begin)

    def ask(self, run_id: str, question: str, choices: Choices, *, no_search: bool = False) -> str:
        parent = self._finished(run_id)

        def begin(options: Options, live: LiveRun) -> Run:
            options = self.own.following(options, None if no_search else self.dossier(run_id).scope)
            return self.service.ask(parent, question, options, live.hear, no_search=no_search)

        return self._start_new(question, choices, begin)

    def refresh(self, run_id: str) -> str:
        parent = self._finished(run_id)

        def begin(options: Options, live: LiveRun) -> Run:
            options = self.own.following(options, self.dossier(run_id).scope)
            return self.service.refresh(parent, options.model_copy(update={"language": None}), live.hear)

        return self._start_new(f"refresh {self.history.entry(run_id).title}", Choices(), begin)

    def resume(self, run_id: str) -> None:
        folder = self.history.folder(run_id)
        if self.state(self.history.entry(run_id)) not in ("running", "waiting", "finished"):
            self.start(folder, lambda live: self.resumed(folder, live))

    def is_set_otherwise(self, run_id: str) -> bool:
        """Whether resuming the run here would change its model or its back ends."""
        folder = self.history.folder(run_id)
        try:
            if (saved := SavedRun.read(folder)) is None:
                return False
            own = self.own.continued(saved)
        except (TwosourceError, ValueError, OSError):  # resuming it says why
            return False
        return any(saved.options.get(name) != own.options[name] for name in ("model", "search"))

    def resumed(self, folder: Path, live: LiveRun) -> Run:
        """On the server's own settings: the saved ones may be anyone's, and name code, files or addresses."""
        if any(path.is_symlink() for path in folder.iterdir()):
            raise ConfigError(
                "The run's folder holds a link, through which it would write elsewhere. Remove it."
            )
        with locked(folder):
            if (saved := SavedRun.read(folder)) is None:
                raise ConfigError("This run stopped before it had saved anything. Start it again.")
            self.own.continued(saved).write(folder)
        return self.service.resume(folder, live.hear, approve=live.plan.ask)

    def cancel(self, run_id: str) -> None:
        if live := self.live(run_id):
            live.cancel()

    def start(self, folder: Path, begin: Callable[[LiveRun], Run]) -> LiveRun:
        if not self._places.acquire(blocking=False):
            raise TooManyRunsError
        live, run_id = LiveRun(), self.history.id_of(folder)
        try:
            with self._claimed(run_id):
                live.run = run = begin(live)
                self._live[run_id] = live
        except BaseException:
            self._places.release()
            raise
        in_background(lambda: self._see_out(run_id, live, run))
        while run.dossier is None and not live.ended.wait(0.01):
            pass  # until then its folder does not say what it is
        return live

    def live(self, run_id: str) -> LiveRun | None:
        return self._live.get(run_id)

    def state(self, entry: Entry) -> State:
        live = self.live(entry.id)
        if live and not live.ended.is_set():
            return live.state
        if entry.state != "stopped":
            return entry.state
        if self.is_held(entry.id):
            return "elsewhere"
        if (now := self.history.entry(entry.id).state) != "stopped":  # it has finished just now
            return now
        return live.state if live else "stopped"

    def is_held(self, run_id: str) -> bool:
        """Whether another process is at work in the folder."""
        folder = self.history.root / run_id
        # Trying the lock takes it for a moment, which must not be the moment at which we start the run.
        with self._locking:
            if run_id in self._starting or not (folder / ".lock").exists():
                return False
            try:
                with suppress(OSError), locked(folder):
                    pass
            except RunBusyError:
                return True
        return False

    def report(self, run_id: str) -> tuple[Report, Labels]:
        """Only one that is as the run left it."""
        report = intact_report(self.history.folder(run_id))[1]
        return report, self.settings.labels(report.language)

    def dossier(self, run_id: str) -> Dossier:
        """What a run knows so far, if anything, without the texts of its pages. Only read it."""
        live = self.live(run_id)
        if live and (run := live.run) and run.dossier:
            return run.dossier
        try:
            return Dossier.model_validate_json((self.history.folder(run_id) / DOSSIER).read_bytes())
        except (OSError, ValueError):
            return Dossier(topic="")

    def new_folder(self, name: str) -> Path:
        folder = self.history.root / f"{datetime.now():%Y%m%d-%H%M%S}-{slug(name)}-{token_hex(2)}"
        try:
            folder.mkdir(parents=True)
        except OSError as error:
            raise ConfigError(
                f"Cannot write to the folder of runs: {error.strerror}. Start twosource with another --out."
            ) from None
        return folder

    def _finished(self, run_id: str) -> Path:
        entry = self.history.entry(run_id)
        if entry.state == "stopped" or entry.kind == "batch":
            raise ConfigError("That run has no report yet. Wait until it is finished, or choose another.")
        return self.history.folder(run_id)

    def _start_new(self, name: str, choices: Choices, begin: Begin) -> str:
        options, folder = self.own.options(choices), self.new_folder(name)
        try:
            self.start(folder, lambda live: begin(options.model_copy(update={"out": folder}), live))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return self.history.id_of(folder)

    @contextmanager
    def _claimed(self, run_id: str) -> Iterator[None]:
        with self._locking:
            self._starting.append(run_id)
        try:
            yield
        finally:
            self._starting.remove(run_id)

    def _see_out(self, run_id: str, live: LiveRun, run: Run) -> None:
        try:
            run.result()
            del self._live[run_id]
        except BaseException as error:  # noqa: BLE001 - it is shown to whoever looks at the run
            live.error = error.with_traceback(None)
        live.run = None
        live.plan.answer(False)
        self._places.release()
        live.ended.set()


def _model_addresses(settings: ResolvedSettings) -> list[str]:
    config = settings.config
    options = [config.settings.model_options, *config.settings.options_by_model.values()]
    options += [agent.llm_options for agent in config.agents.values()]
    return [each.base_url for each in options if each.base_url]
