"""What a command sets up once, for however many topics: configuration, models and sources."""

import threading
from copy import copy
from typing import Self

from crew.llm.choice import Choice, choose, display_name
from crew.llm.roster import Confirm, Roster
from crew.llm.switches import silence_crewai
from crew.runs.options import Options
from crew.runs.terms import Terms
from crew.runtime.record import Record
from crew.settings.schema import Config, Settings
from crew.settings.sources import SourceSettings
from crew.sources.library import Library
from crew.sources.rate_limits import Gates


class Workspace(Terms):
    """Making one is quick and finds mistakes in the configuration. The slow work waits for `open`.

    `judge_only` is for checking claims, which needs no model that plans, reads or writes.
    """

    def __init__(
        self,
        options: Options,
        config: Config | None = None,
        *,
        confirm: Confirm | None = None,
        judge_only: bool = False,
    ) -> None:
        silence_crewai()
        self._shared = _Shared(confirm, judge_only)
        self._owns_shared = True
        self._configure(options, config)

    def derive(self, options: Options, config: Config | None = None) -> Self:
        """A workspace for other options. It shares what their settings allow, and is closed with this one."""
        derived = copy(self)
        derived._owns_shared = False
        derived._configure(options, config)
        return derived

    def _configure(self, options: Options, config: Config | None) -> None:
        super().__init__(options, config)
        self._yaml = "the run's own" if config else str(self.config_folder or "the packaged defaults")
        self.choice = choose(self.config, options.model, options.judge)
        self.roster = self._shared.roster(self.choice, self.config.settings)
        self.library = self._shared.library(self.config.sources, options)

    def open(self, record: Record, *, searching: bool = True) -> None:
        """Say what the run will use, then load it."""
        choice = self.choice
        own = [
            f"{agent}: {display_name(name)}"
            for agent, name in choice.by_agent.items()
            if name != choice.model
        ]
        record.say("; ".join([f"Model: {display_name(choice.model)} ({choice.why})", *own]))
        search = ", ".join(self.library.names) if searching else "none"
        record.say(f"Search: {search}. Judge: {choice.judge}. Depth: {self.depth_name}. YAML: {self._yaml}.")
        settings = self.config.settings
        if settings.domain:
            record.say(f"Domain: {settings.domain}. A verified claim needs {settings.min_sources} origins.")
        self.roster.load(record.say)
        if searching:
            self.library.prepare(record.notice)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._owns_shared:
            self._shared.close()


class _Shared:
    """The rosters and libraries of a workspace and of all that derive from it: one for equal settings."""

    def __init__(self, confirm: Confirm | None, judge_only: bool) -> None:
        self._confirm, self._judge_only = confirm, judge_only
        self._rosters: dict[str, Roster] = {}
        self._libraries: dict[str, Library] = {}
        self._gates = Gates()
        self._lock = threading.Lock()

    def roster(self, choice: Choice, settings: Settings) -> Roster:
        key = Roster.key(choice, settings)
        with self._lock:
            if key not in self._rosters:
                self._rosters[key] = Roster(choice, settings, self._confirm, judge_only=self._judge_only)
            return self._rosters[key]

    def library(self, settings: SourceSettings, options: Options) -> Library:
        key = repr((settings, options.backends, options.sources, options.no_cache))
        with self._lock:
            if key not in self._libraries:
                self._libraries[key] = Library(
                    settings, options.backends, options.sources, cache=not options.no_cache, gates=self._gates
                )
            return self._libraries[key]

    def close(self) -> None:
        for roster in self._rosters.values():
            roster.close()
        for library in self._libraries.values():
            library.close()
