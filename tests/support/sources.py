"""A Library on the packaged settings, for tests of searching and reading."""

from pathlib import Path

import yaml

from crew.settings.sources import SourceSettings
from crew.sources.library import Library

DEFAULTS = Path(__file__).parents[2] / "config" / "sources.yaml"


def library(search=(), folders=(), cache=True, **changes):
    values = yaml.safe_load(DEFAULTS.read_text(encoding="utf-8"))
    for key, value in changes.items():
        values[key] = values[key] | value if isinstance(value, dict) else value
    return Library(SourceSettings(**values), search, folders, cache=cache)


class Notices(list):
    def __call__(self, code, text):
        self.append((code, text))

    @property
    def codes(self):
        return [code for code, _ in self]

    @property
    def text(self):
        return "\n".join(text for _, text in self)
