"""The web back ends by name, and which of them a run uses."""

import re
from collections.abc import Sequence

from crew.errors import ConfigError
from crew.settings.sources import SourceSettings
from crew.sources.choices import known_names
from crew.sources.search.arxiv import Arxiv
from crew.sources.search.base import Backend, Service
from crew.sources.search.duckduckgo import DuckDuckGo
from crew.sources.search.github import GitHub
from crew.sources.search.perplexity import Perplexity
from crew.sources.search.plugin import PluginBackend
from crew.sources.search.searxng import Searxng
from crew.sources.search.serpapi import SerpApi
from crew.sources.search.tavily import Tavily
from crew.sources.search.wikipedia import Wikipedia

LOCAL = "local"
ADVANCED = "advanced"
WEB = "web"
BACKENDS: tuple[type[Service], ...] = (
    Tavily,
    SerpApi,
    Perplexity,
    Searxng,
    DuckDuckGo,
    Wikipedia,
    Arxiv,
    GitHub,
)


def web_backends(settings: SourceSettings, search: Sequence[str], *, has_folders: bool) -> list[Backend]:
    if has_folders and not search:
        return []
    classes = {backend.name: backend for backend in BACKENDS}
    for name in settings.plugins:
        is_one_word = re.fullmatch(r"[\w.-]+", name) and name == name.lower()
        if not is_one_word or name in (*classes, LOCAL, ADVANCED, WEB):
            raise ConfigError(
                f"sources.yaml, plugins.{name}: choose a name that is one lower-case word and not built in."
            )
    known = [*classes, *settings.plugins, WEB, ADVANCED, LOCAL]
    names = known_names("search back end", search or settings.search, known)
    if LOCAL in names and not has_folders:
        raise ConfigError("Searching local folders needs a folder. Name one with --sources.")
    default = Tavily.name if Tavily.is_configured() else DuckDuckGo.name
    names = [default if name == WEB else name for name in names or [WEB]]
    configured = [*(backend.name for backend in BACKENDS if backend.is_configured()), *settings.plugins]
    backends: list[Backend] = []
    for name in dict.fromkeys([*names, *configured] if ADVANCED in names else names):
        if name not in (ADVANCED, LOCAL):
            plugin = settings.plugins.get(name)
            backends.append(PluginBackend(settings, name, plugin) if plugin else classes[name](settings))
            backends[-1].asked_for = name in names
    return backends
