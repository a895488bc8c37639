"""What a command sets up once, for however many topics: configuration, models and sources."""

import os
from typing import Self

from crew.errors import ConfigError, suggest
from crew.models.choice import choose, display_name
from crew.models.roster import Confirm, Roster
from crew.quiet import silence_crewai
from crew.record import Record
from crew.runs.options import Options, split_names
from crew.settings.labels import Labels
from crew.settings.load import load_config, user_folder
from crew.sources.library import Library
from crew.text import language_of


class Workspace:
    """Making one is quick and finds mistakes in the configuration. The slow work waits for `open`.

    `judge_only` is for checking claims, which needs no model that plans, reads or writes.
    """

    def __init__(self, options: Options, confirm: Confirm | None = None, *, judge_only: bool = False) -> None:
        silence_crewai()
        self.options = options
        self.config_folder = user_folder(options.config)
        self.config = load_config(self.config_folder)
        settings = self.config.settings
        self.depth_name = options.depth or settings.depth
        if self.depth_name not in settings.depths:
            raise ConfigError(
                f"Unknown depth `{self.depth_name}`. {suggest(self.depth_name, settings.depths)}"
            )
        self.depth = settings.depths[self.depth_name]
        self._language = self._known_language(options.language or settings.language)
        self.choice = choose(self.config, options.model, options.judge)
        self.roster = Roster(self.choice, settings, confirm, judge_only=judge_only)
        search = options.search or ([] if options.sources else split_names(os.getenv("SEARCH_API", "")))
        self.library = Library(self.config.sources, search, options.sources, cache=not options.no_cache)

    def language_for(self, topic: str) -> str:
        return language_of(topic) if self._language == "auto" else self._language

    def labels(self, language: str) -> Labels:
        return self.config.labels.get(language, self.config.labels["en"])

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
        record.say(
            f"Search: {search}. Judge: {choice.judge}. Depth: {self.depth_name}. "
            f"YAML: {self.config_folder or 'the packaged defaults'}."
        )
        self.roster.load(record.say)
        if searching:
            self.library.prepare(record.notice)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.roster.close()
        self.library.close()

    def _known_language(self, code: str) -> str:
        known = ["auto", *self.config.labels]
        for candidate in (code, code.lower().replace("_", "-").partition("-")[0]):
            if candidate in known:
                return candidate
        raise ConfigError(
            f"No labels for the language `{code}`; add it to labels.yaml. {suggest(code, known)}"
        )
