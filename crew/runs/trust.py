"""Tools run code, so they come only from YAML on this machine: never from a run folder or a queue message.

Settings that are saved or sent hold no tools, only the names of the agents that had some.
"""

import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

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
    for folder in filter(None, folders):
        own = _load_like(config, folder)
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


def reach(config: dict[str, Any]) -> dict[str, object]:
    """Its search plugins, which run code, and its models' addresses, which are sent the user's keys."""
    plugins = {f"the search plugin `{name}`": item for name, item in config["sources"]["plugins"].items()}
    settings = json.dumps([config["settings"], config["agents"]])
    addresses = {f"the model address {url}": url for url in re.findall(r'"base_url": "([^"]+)"', settings)}
    return {**plugins, **addresses}


def refuse_foreign_reach(config: Config, folders: Sequence[Path | None]) -> None:
    """`config` is from elsewhere, so it may reach only what the packaged YAML or one of `folders` does."""
    if not (foreign := reach(config.model_dump(mode="json"))):
        return
    for folder in (None, *filter(None, folders)):
        own = reach(_load_like(config, folder).model_dump(mode="json"))
        foreign = {name: item for name, item in foreign.items() if own.get(name) != item}
    if foreign:
        raise ConfigError(
            f"This run uses {' and '.join(foreign)}, which a run folder may not bring with it. "
            "If you trust that, add --config DIR, with a folder whose YAML has the same."
        )


def _load_like(config: Config, folder: Path | None) -> Config:
    domain = (config.settings.domain or NO_DOMAIN).casefold()
    has_domain = any(path.name.casefold() == domain for path in domain_folders(folder))
    return load_config(folder, domain if has_domain else NO_DOMAIN)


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
