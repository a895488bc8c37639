"""Tools run code, so they come only from YAML on this machine: never from a run folder or a queue message.

Settings that are saved or sent hold no tools, only the names of the agents that had some.
"""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from crew.errors import ConfigError
from crew.settings.folders import NO_DOMAIN, domain_folders, user_folder
from crew.settings.load import load_config
from crew.settings.schema import Config
from crew.settings.tools import SEARCH
from crew.sources.cache import cache_folder

_SIGNS_OF_A_RUN = (".resume", "dossier.json", "report.json")


def agents_with_tools(config: Config) -> list[str]:
    return [name for name, agent in config.agents.items() if agent.runs_code]


def without_tools(config: Config) -> Config:
    """Only search is left."""
    agents = {
        name: agent.model_copy(update={"tools": [t for t in agent.tools if t.tool == SEARCH], "mcps": []})
        for name, agent in config.agents.items()
    }
    return config.model_copy(update={"agents": agents})


def with_own_tools(
    config: Config, names: Sequence[str], folders: Sequence[Path | None]
) -> tuple[Config, Path | None]:
    """`config` is from elsewhere, and `folders` are the user's own YAML.

    The agents in `names` get their tools from the first folder that has them all, which is returned too.
    """
    config = without_tools(config)
    if not names:
        return config, None
    domain = (config.settings.domain or NO_DOMAIN).casefold()
    for folder in filter(None, folders):
        has_domain = any(path.name.casefold() == domain for path in domain_folders(folder))
        own = load_config(folder, domain if has_domain else NO_DOMAIN)
        if set(names) <= config.agents.keys() & agents_with_tools(own):
            agents = dict(config.agents)
            for name in names:
                tools = {"tools": own.agents[name].tools, "mcps": own.agents[name].mcps}
                agents[name] = agents[name].model_copy(update=tools)
            return config.model_copy(update={"agents": agents}), folder
    raise ConfigError(
        f"This run gives tools to {', '.join(f'`{name}`' for name in names)}. Tools run code, so they are "
        "taken only from your own YAML: add --config DIR, with a folder whose agents.yaml names them."
    )


def folder_of_tools(given: Path | None) -> Path:
    """The YAML that names a run's tools. A ./config inside a run folder may have come with it."""
    folder = user_folder(given)
    if given is None and any(Path(name).exists() for name in _SIGNS_OF_A_RUN):
        raise ConfigError(
            "./config names tools, which run code, and lies in a run folder. If you wrote it or have "
            "read it, add --config config."
        )
    assert folder, "the packaged YAML names no tools"
    return folder


def remember(settings: str) -> None:
    """Note that this machine began a run with these settings, which name the YAML of its tools."""
    with suppress(OSError):  # resuming it then takes --config
        _mark(settings).parent.mkdir(parents=True, exist_ok=True)
        _mark(settings).touch()


def was_begun_here(settings: str) -> bool:
    return _mark(settings).exists()


def _mark(settings: str) -> Path:
    return cache_folder() / "runs" / hashlib.sha256(settings.encode()).hexdigest()
