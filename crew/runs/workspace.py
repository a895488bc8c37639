"""What one run works with: its resolved settings, its models and its sources."""

from collections.abc import Callable

from crew.errors import ConfigError
from crew.llm.choice import Choice, choose, display_name
from crew.llm.prices import price_of
from crew.llm.roster import Roster
from crew.runs.options import Options, ResolvedSettings
from crew.runtime.record import Record
from crew.settings.schema import Config, Settings
from crew.settings.sources import SourceSettings
from crew.sources.library import Library


class Workspace(ResolvedSettings):
    """`Service.workspace` makes one. That is quick, and finds mistakes; the slow work waits for `open`."""

    def __init__(
        self,
        options: Options,
        config: Config | None,
        roster: Callable[[Choice, Settings], Roster],
        library: Callable[[SourceSettings, Options], Library],
    ) -> None:
        super().__init__(options, config)
        self._yaml = "the run's own" if config else str(self.config_folder or "the packaged defaults")
        self.choice = choose(self.config, options.model, options.judge)
        self.roster = roster(self.choice, self.config.settings)
        self.library = library(self.config.sources, options)

    def check_prices(self) -> None:
        if self.depth.cost_usd is None:
            return
        for spec in self.choice.specs.values():
            model, base_url = spec.candidates[0].name, spec.candidates[0].options.base_url
            if price_of(model, self.config.settings.prices, base_url) is None:
                raise ConfigError(
                    f"The depth `{self.depth_name}` limits `cost_usd`, but the price of {model} is unknown. "
                    f"In settings.yaml, add `{model}: {{input: …, output: …}}` under `prices`, "
                    "in US dollars for a million tokens."
                )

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
