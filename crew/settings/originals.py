"""Telling a user's edits from what they only copied.

A copied value must not count as a choice: it would undo a domain, and hold on to an old release's default.
So `init` keeps a record of what it wrote, and only what differs from the record is laid over the defaults.
"""

import json
from pathlib import Path
from typing import Any

from crew.errors import ConfigError
from crew.files import write_atomically
from crew.settings.layers import leaves
from crew.settings.yaml_file import YamlFile

RECORD = ".originals.json"
_REPEATS_OF_A_COPY = 5


class Originals:
    """What `init` wrote into a folder, by each file's path there without its suffix."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files = _read(folder / RECORD)

    def of(self, path: Path) -> dict[str, Any] | None:
        return self._files.get(self._key(path))

    def edits(self, file: YamlFile, default: dict[str, Any]) -> YamlFile:
        """Without a record, a file that repeats several defaults was copied by hand."""
        if (original := self.of(file.path)) is not None:
            return file.without(original)
        stock = dict(leaves(default))
        repeats = sum(key in stock and stock[key] == value for key, value in leaves(file.data))
        return file.without(default) if repeats >= _REPEATS_OF_A_COPY else file

    def add(self, path: Path, data: dict[str, Any]) -> None:
        self._files[self._key(path)] = data
        write_atomically(self._folder / RECORD, json.dumps(self._files, ensure_ascii=False) + "\n")

    def _key(self, path: Path) -> str:
        return path.relative_to(self._folder).with_suffix("").as_posix().casefold()


def _read(path: Path) -> dict[str, dict[str, Any]]:
    try:
        files = json.loads(path.read_bytes()) if path.is_file() else {}
    except (OSError, ValueError):
        files = None
    if isinstance(files, dict) and all(isinstance(data, dict) for data in files.values()):
        return files
    raise ConfigError(f"{path}, the record of what `init` wrote, cannot be read. Restore it or delete it.")
