"""Telling a user's edits from what they only copied.

A copied value must not count as a choice: it would undo a domain, and hold on to an old release's default.
`init` keeps a record of what it wrote. A file without that record is compared with the defaults of every
release, whose digests are in released.json. `python -m crew.settings.originals` adds today's to them.
"""

import argparse
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from crew.errors import ConfigError
from crew.files import write_atomically
from crew.settings.folders import defaults_folder, domain_folders, files_in
from crew.settings.layers import Layer, leaves
from crew.settings.schema import Config
from crew.settings.yaml_file import YamlFile

RECORD = ".originals.json"
RELEASED = Path(__file__).with_name("released.json")
_REPEATS_OF_A_COPY = 5


class Defaults:
    """The values that config/ holds or has held. A file is named by its path there, without its suffix."""

    def __init__(self) -> None:
        self._digests: dict[str, list[str]] = json.loads(RELEASED.read_bytes())

    def add(self, name: str, data: dict[str, Any]) -> list[str]:
        """Returns the keys whose values are new."""
        added = []
        for key, value in leaves(data):
            dotted = ".".join(map(str, (name, *key)))
            if not self.includes(dotted, value):
                self._digests.setdefault(dotted, []).append(_digest(value))
                added.append(dotted)
        return added

    def includes(self, key: str, value: Any) -> bool:
        return _digest(value) in self._digests.get(key, [])

    def repeated_in(self, name: str, data: dict[str, Any]) -> dict[str, Any]:
        """The part of `data` that only repeats defaults."""
        repeated = {}
        for key, value in data.items():
            if isinstance(value, dict):
                repeated[key] = self.repeated_in(f"{name}.{key}", value)
            elif self.includes(f"{name}.{key}", value):
                repeated[key] = value
        return repeated

    def save(self) -> None:
        lines = [f"{json.dumps(key)}: {json.dumps(found)}" for key, found in sorted(self._digests.items())]
        write_atomically(RELEASED, "{\n" + ",\n".join(lines) + "\n}\n")


class Originals:
    """What the files in a user's folder held before they were edited."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files = _read(folder / RECORD)

    def of(self, path: Path) -> dict[str, Any] | None:
        """What `init` wrote there."""
        return self._files.get(_name(path, self._folder))

    def edits(self, files: Layer, shipped: Layer) -> Layer:
        """The files less what was only copied. Those that `init` did not write were copied by hand if,
        together, they repeat several defaults."""
        defaults = Defaults()
        recorded, repeated = {}, {}
        for kind, file in files.items():
            if (original := self.of(file.path)) is not None:
                recorded[kind] = original
                continue
            name = _name(file.path, self._folder)
            if kind in shipped:
                defaults.add(name, shipped[kind].data)
            repeated[kind] = defaults.repeated_in(name, file.data)
        is_copy = len(list(leaves(repeated))) >= _REPEATS_OF_A_COPY
        originals = recorded | repeated if is_copy else recorded
        return files | {kind: files[kind].without(original) for kind, original in originals.items()}

    def add(self, path: Path, data: dict[str, Any]) -> None:
        self._files[_name(path, self._folder)] = data
        write_atomically(self._folder / RECORD, json.dumps(self._files, ensure_ascii=False) + "\n")


def is_reworded(config: Config, task: str) -> bool:
    """Whether the task's wording is the user's own, and no release's default. It reads files: ask once."""
    if task not in config.tasks:
        return False
    defaults = Defaults()
    defaults.add("tasks", YamlFile.read(defaults_folder() / "tasks.yaml").data)
    wording = config.tasks[task].model_dump(include={"description", "expected_output"}, exclude_defaults=True)
    return defaults.repeated_in(f"tasks.{task}", wording) != wording


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:10]


def _name(path: Path, folder: Path) -> str:
    return path.relative_to(folder).with_suffix("").as_posix().casefold()


def _read(path: Path) -> dict[str, dict[str, Any]]:
    try:
        files = json.loads(path.read_bytes()) if path.is_file() else {}
    except (OSError, ValueError):
        files = None
    if isinstance(files, dict) and all(isinstance(data, dict) for data in files.values()):
        return files
    raise ConfigError(f"{path}, the record of what `init` wrote, cannot be read. Restore it or delete it.")


def _shipped_files() -> Iterator[Path]:
    for folder in (defaults_folder(), *domain_folders(None)):
        yield from files_in(folder).values()


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=f"Add the defaults in config/ to {RELEASED.name}.")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if any is missing")
    only_check = parser.parse_args(arguments).check
    defaults, added = Defaults(), []
    for path in _shipped_files():
        added += defaults.add(_name(path, defaults_folder()), YamlFile.read(path).data)
    if not only_check:
        defaults.save()
        print(f"Defaults added to {RELEASED.name}: {len(added)}")
    elif added:
        print(f"Not in {RELEASED.name}: {', '.join(added)}. Run `python -m crew.settings.originals`.")
        return 1
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
