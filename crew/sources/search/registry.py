"""The web back ends by name, and which of them a run uses."""

from collections.abc import Sequence

from crew.errors import ConfigError
from crew.settings.sources import SourceSettings, is_plugin_name
from crew.sources.choices import known_names
from crew.sources.search.arxiv import Arxiv
from crew.sources.search.base import Service
from crew.sources.search.duckduckgo import DuckDuckGo
from crew.sources.search.github import GitHub
from crew.sources.search.perplexity import Perplexity
from crew.sources.search.plugin import PluginBackend, options_of
from crew.sources.search.pubmed import RETRIEVER, PubMed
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
    PubMed,
    GitHub,
)


def web_backends(settings: SourceSettings, search: Sequence[str], *, has_folders: bool) -> list[Service]:
    if has_folders and not search:
        return []
    classes = {backend.name: backend for backend in BACKENDS}
    for name in settings.plugins:
        if not is_plugin_name(name):
            raise ConfigError(
                f"sources.yaml, plugins.{name}: choose a name that is one lower-case word and not built in."
            )
    known = dict.fromkeys([*classes, *settings.plugins, WEB, ADVANCED, LOCAL])
    names = known_names("search back end", search or settings.search, known)
    if LOCAL in names and not has_folders:
        raise ConfigError("Searching local folders needs a folder. Name one with --sources.")
    default = Tavily.name if Tavily.is_configured() else DuckDuckGo.name
    names = [default if name == WEB else name for name in names or [WEB]]
    configured = [*(backend.name for backend in BACKENDS if backend.is_configured()), *settings.plugins]
    wanted = [*names, *configured] if ADVANCED in names else names
    backends = []
    for name in dict.fromkeys(wanted):
        if name not in (ADVANCED, LOCAL):
            backend = _plugin(settings, name) if name in settings.plugins else classes[name](settings)
            backend.asked_for = name in names
            backends.append(backend)
    return backends


def _plugin(settings: SourceSettings, name: str) -> Service:
    plugin = settings.plugins[name]
    if plugin.retriever != RETRIEVER:
        return PluginBackend(settings, name, plugin)
    pubmed = PubMed(settings, name, options_of(name, plugin))
    pubmed.kind = plugin.kind
    return pubmed
