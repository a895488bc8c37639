"""The one way to start, watch, cancel and open runs. Its runs share models, cache and rate limits."""

import threading
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Self

from crew.dossier import Document, Dossier, Estimate, Notice, Progress, Report, Source
from crew.errors import ConfigError
from crew.llm.choice import Choice
from crew.llm.roster import Confirm, Roster
from crew.llm.switches import silence_crewai
from crew.runs.audits import Auditable, given_report, numbering, title_of
from crew.runs.dossiers import load_dossier
from crew.runs.folder import create_folder, finished_report, locked
from crew.runs.follow_ups import check_language, options_for_ask, options_for_refresh, parent_folder
from crew.runs.inputs import checked_topic, given_claims, given_documents, given_sources
from crew.runs.options import Options, ResolvedSettings
from crew.runs.overrides import with_model, with_operating_settings
from crew.runs.plans import ApprovePlan, estimate, named_addresses
from crew.runs.saved import STATE, SavedRun
from crew.runs.session import Listener, Session, occupied, refuse_to_mix, unfinished
from crew.runs.workspace import Workspace
from crew.runtime.journal import forget_limits
from crew.runtime.threads import in_background
from crew.settings.folders import user_folder
from crew.settings.schema import Config, Settings
from crew.settings.sources import SourceSettings
from crew.sources.library import Library
from crew.sources.policy import Screen
from crew.sources.rate_limits import Gates


class Run:
    """A run that has been started. It goes on in a thread of its own, and holds its folder until it ends."""

    def __init__(self, session: Session, lock: ExitStack, listener: Listener) -> None:
        self.folder = session.folder
        """None for a check that writes nothing."""
        self.settings: ResolvedSettings = session.workspace
        self.progress = Progress()
        """The latest state."""
        self._session, self._listener = session, listener
        self._outcome: Future[Report] = in_background(partial(self._work, lock))

    @property
    def is_over(self) -> bool:
        return self._outcome.done()

    @property
    def dossier(self) -> Dossier | None:
        """What the run knows so far. It is being changed, so only read it."""
        return self._session.dossier

    def cancel(self) -> None:
        """The run ends at once with `RunCancelledError`. It keeps its finished steps, and can be resumed."""
        self._session.cancel()

    def result(self, timeout: float | None = None) -> Report:
        """Wait for the report. Raises what the run failed with, or TimeoutError. Ctrl-C cancels the run."""
        try:
            return self._outcome.result(timeout)
        except KeyboardInterrupt:
            self.cancel()
            self._outcome.exception()  # by then the folder is free
            raise

    def _work(self, lock: ExitStack) -> Report:
        with lock:
            return self._session.run(self._hear)

    def _hear(self, progress: Progress) -> None:
        self.progress = progress
        if self._listener:
            self._listener(progress)


class Service:
    """Mistakes in what is asked are raised at once; whatever fails later, by `Run.result`. Thread-safe.

    `confirm` is asked before a download.
    """

    def __init__(self, confirm: Confirm | None = None) -> None:
        silence_crewai()
        self._confirm = confirm
        self._rosters: dict[str, Roster] = {}
        self._libraries: dict[str, Library] = {}
        self._gates = Gates()
        self._lock = threading.Lock()

    def research(
        self, topic: str, options: Options, listener: Listener = None, approve: ApprovePlan | None = None
    ) -> Run:
        """`approve` is shown the plan, on the run's thread, before anything is searched. It may block."""
        workspace = self.workspace(options)
        saved = SavedRun.of(workspace, checked_topic(topic), needs_approval=approve is not None)
        return self._begin(saved, topic, workspace, listener, approve=approve)

    def estimate(self, options: Options, topic: str = "") -> Estimate:
        """What researching a topic will roughly use and cost. Nothing is contacted."""
        return estimate(self.workspace(options), len(named_addresses(topic, options)))

    def check(
        self,
        claims: Iterable[str],
        options: Options,
        documents: Iterable[Document] | None = None,
        listener: Listener = None,
    ) -> Run:
        """With `documents` nothing is searched, and nothing is written unless the options have `out`."""
        workspace = self.workspace(options, judge_only=True)
        texts = given_claims(claims, searching=documents is None)
        sources, notices = given_sources(documents or [], Screen(workspace.config.sources))
        saved = SavedRun.of(workspace, kind="check", claims=texts, has_documents=documents is not None)
        if not texts or (saved.has_documents and not options.out):
            return Run(Session(None, saved, workspace, sources, notices), ExitStack(), listener)
        return self._begin(saved, f"check {texts[0]}", workspace, listener, sources, notices)

    def audit(
        self,
        report: Auditable,
        options: Options,
        documents: Iterable[Document] | None = None,
        listener: Listener = None,
        *,
        cited_only: bool = False,
    ) -> Run:
        """`report` is its text, a Path, an `Upload` or an `Address`. `documents` are as for `check`."""
        workspace = self.workspace(options, judge_only=True)
        given, listed = given_report(report, workspace), given_documents(documents or [])
        sources, notices = given_sources(listed, Screen(workspace.config.sources))
        saved = SavedRun.of(
            workspace,
            title_of(given),
            kind="audit",
            given=numbering(given, [document.url.strip() for document in listed]),
            cited_only=cited_only,
            has_documents=documents is not None,
        )
        if saved.has_documents and not options.out:
            return Run(Session(None, saved, workspace, sources, notices), ExitStack(), listener)
        return self._begin(saved, f"audit {saved.topic}", workspace, listener, sources, notices)

    def ask(
        self,
        folder: Path,
        question: str,
        options: Options,
        listener: Listener = None,
        *,
        no_search: bool = False,
    ) -> Run:
        """A follow-up question on the finished run in `folder`. The answer gets a folder of its own."""
        question = checked_topic(question, "question")
        folder, _ = parent_folder(folder, options.out)
        workspace = self.workspace(options_for_ask(options, load_dossier(folder), no_search=no_search))
        saved = SavedRun.of(workspace, question, kind="ask", parent=str(folder), no_search=no_search)
        return self._begin(saved, question, workspace, listener)

    def refresh(self, folder: Path, options: Options, listener: Listener = None) -> Run:
        """The topic of the finished run in `folder` today, in a folder of its own."""
        folder, _ = parent_folder(folder, options.out)
        parent = load_dossier(folder)
        workspace = self.workspace(options_for_refresh(options, parent))
        check_language(workspace, parent)
        saved = SavedRun.of(workspace, parent.topic, kind="refresh", parent=str(folder))
        return self._begin(saved, f"refresh {parent.topic}", workspace, listener)

    def resume(
        self,
        folder: Path,
        listener: Listener = None,
        *,
        model: str | None = None,
        config: Path | None = None,
        approve: ApprovePlan | None = None,
    ) -> Run:
        """Go on with a run on its own settings, except for another `model` or a `config`'s operating ones.

        `approve` is for a run that stopped with its plan unapproved. Without it, that plan stands.
        """
        if not (folder / STATE).is_dir():
            raise _no_run(folder)
        with ExitStack() as lock:
            lock.enter_context(locked(folder))
            if (saved := SavedRun.read(folder)) is None:
                raise _no_run(folder)
            if saved.has_documents:
                raise ConfigError(
                    f"{folder} works on documents that were given in Python. "
                    "Make the same call to continue it."
                )
            changed = with_model(saved, model) if model else saved
            changed = with_operating_settings(changed, config) if config else changed
            settings = changed.settings(user_folder(config) if config else None, saved.own_yaml())
            saved.refuse_foreign_reach(settings[1], folder, user_folder(config) if config else None)
            workspace = self.workspace(*settings, judge_only=saved.kind in ("check", "audit"))
            workspace.check_prices()
            if model or config:
                saved = saved.continued_with(workspace)
                saved.write(folder)
            if config:
                forget_limits(folder / STATE)
            session = Session(folder, saved, workspace, approve=approve if saved.needs_approval else None)
            return Run(session, lock.pop_all(), listener)

    def research_in(
        self, folder: Path, topic: str, workspace: Workspace, listener: Listener = None
    ) -> Report:
        """Start a run in `folder`, finish the one there on its own settings, or give its report."""
        if report := finished_report(folder):
            return report
        asked = SavedRun.of(workspace, checked_topic(topic))
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as lock:
            lock.enter_context(locked(folder))
            if report := finished_report(folder):  # the process that had the lock may just have finished
                return report
            saved = unfinished(folder) or asked
            if not saved.asks_the_same(asked):
                raise occupied(folder, "on something else")
            if saved is not asked:
                own_yaml = workspace.config_folder or workspace.options.config
                settings = saved.settings(own_yaml)
                saved.refuse_foreign_reach(settings[1], folder, own_yaml)
                workspace = self.workspace(*settings)
            workspace.check_prices()
            run = Run(Session(folder, saved, workspace), lock.pop_all(), listener)
        return run.result()

    def open(self, folder: Path) -> Dossier:
        """What the run in `folder` knows, whichever release wrote it, and whether or not it is finished."""
        return load_dossier(folder)

    def workspace(
        self, options: Options, config: Config | None = None, *, judge_only: bool = False
    ) -> Workspace:
        """`judge_only` is for checking claims, which needs no model that plans, reads or writes."""
        return Workspace(options, config, partial(self._roster, judge_only=judge_only), self._library)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for roster in self._rosters.values():
            roster.close()
        for library in self._libraries.values():
            library.close()

    def _begin(
        self,
        saved: SavedRun,
        name: str,
        workspace: Workspace,
        listener: Listener,
        sources: Iterable[Source] = (),
        notices: Iterable[Notice] = (),
        approve: ApprovePlan | None = None,
    ) -> Run:
        """Start a run in a new folder. The very same request continues an unfinished one in `out`."""
        workspace.check_prices()
        folder = create_folder(name, workspace.options.out)
        with ExitStack() as lock:
            lock.enter_context(locked(folder))
            refuse_to_mix(folder, saved)
            saved = unfinished(folder) or saved
            return Run(Session(folder, saved, workspace, sources, notices, approve), lock.pop_all(), listener)

    def _roster(self, choice: Choice, settings: Settings, *, judge_only: bool) -> Roster:
        key = repr((Roster.key(choice, settings), judge_only))
        with self._lock:
            if key not in self._rosters:
                self._rosters[key] = Roster(choice, settings, self._confirm, judge_only=judge_only)
            return self._rosters[key]

    def _library(self, settings: SourceSettings, options: Options) -> Library:
        key = repr((settings, options.backends, options.sources, options.no_cache))
        with self._lock:
            if key not in self._libraries:
                self._libraries[key] = Library(
                    settings, options.backends, options.sources, cache=not options.no_cache, gates=self._gates
                )
            return self._libraries[key]


def _no_run(folder: Path) -> ConfigError:
    return ConfigError(
        f"{folder} holds no run to resume. Name a folder that run or check began; "
        "for a batch, give the batch command again."
    )
