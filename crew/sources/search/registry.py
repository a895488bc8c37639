"""The web back ends by name, and which of them a run uses."""

from collections.abc import Sequence

from crew.errors import ConfigError
from crew.settings.sources import SourceSettings
from crew.sources.choices import known_names, variable
from crew.sources.search import tavily
from crew.sources.search.base import Backend
from crew.sources.search.duckduckgo import DuckDuckGo
from crew.sources.search.searxng import Searxng

LOCAL = "local"
BACKENDS: tuple[type[Backend], ...] = (DuckDuckGo, tavily.Tavily, Searxng)


def web_backends(settings: SourceSettings, search: Sequence[str], *, has_folders: bool) -> list[Backend]:
    if has_folders and not search:
        return []
    classes = {backend.name: backend for backend in BACKENDS}
    names = known_names("search back end", search or settings.search, [*classes, LOCAL])
    if LOCAL in names and not has_folders:
        raise ConfigError("Searching local folders needs a folder. Name one with --sources.")
    automatic = tavily.Tavily.name if variable(tavily.KEY) else DuckDuckGo.name
    return [classes[name](settings) for name in names or [automatic] if name != LOCAL]
