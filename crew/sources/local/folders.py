"""The back end for `--sources`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from crew.dossier import Document, Hit, Notify, Query
from crew.errors import ConfigError
from crew.settings.sources import SourceSettings
from crew.sources.search.base import Backend
from crew.sources.search.registry import LOCAL

if TYPE_CHECKING:
    from crew.sources.local.catalogue import Catalogue


class Folders(Backend):
    name = LOCAL
    _catalogue: "Catalogue"

    def __init__(self, settings: SourceSettings, folders: Sequence[Path], *, cache: bool) -> None:
        super().__init__(settings)
        self._roots = sorted({_checked(folder) for folder in folders})
        self._cache = cache

    def prepare(self, notify: Notify) -> None:
        from crew.sources.local.catalogue import Catalogue
        from crew.sources.local.store import refreshed

        snapshot = refreshed(self._roots, self.settings, notify, cache=self._cache)
        self._catalogue = Catalogue(snapshot, self.settings)
        self._catalogue.report(notify)

    def search(self, query: Query, notify: Notify) -> list[Hit]:
        return self._catalogue.search(query)

    def read(self, url: str) -> Document:
        return self._catalogue.read(url)

    def copy_of(self, url: str) -> str | None:
        return self._catalogue.copy_of(url)

    def close(self) -> None:
        vars(self).pop("_catalogue", None)  # tantivy unmaps the index once nothing refers to it


def _checked(given: Path) -> Path:
    """The real path of a folder. A file keeps its own name, since that tells its format."""
    path = Path(given).expanduser()
    if not os.access(path, os.F_OK):
        raise ConfigError(f"The folder or file {given} does not exist. Check the path given with --sources.")
    if not os.access(path, (os.R_OK | os.X_OK) if path.is_dir() else os.R_OK):
        raise ConfigError(f"{given} cannot be read. Check its permissions.")
    if path.is_dir():
        return path.resolve()
    from crew.sources.formats.registry import NAMES, SUFFIXES

    if path.suffix.lower() not in SUFFIXES:
        raise ConfigError(f"--sources cannot read {given}. Save it as {NAMES}.")
    return path.parent.resolve() / path.name
