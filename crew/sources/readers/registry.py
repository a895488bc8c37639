"""The page readers by name, and which of them a run uses."""

from crew.errors import ConfigError
from crew.settings.sources import SourceSettings
from crew.sources.choices import known_names, variable
from crew.sources.readers.base import Direct, Reader
from crew.sources.readers.firecrawl import Firecrawl
from crew.sources.readers.jina import Jina
from crew.sources.sites import Sites

READERS: tuple[type[Reader], ...] = (Direct, Firecrawl, Jina)


def page_readers(settings: SourceSettings, sites: Sites) -> list[Reader]:
    classes = {reader.name: reader for reader in READERS}
    chosen = [classes[name] for name in known_names("page reader", settings.readers, classes)]
    usable = [reader(settings, sites) for reader in chosen if reader.key is None or variable(reader.key)]
    if not usable:
        raise ConfigError("No page reader in sources.yaml has its key. Set one, or add direct to readers.")
    return usable
