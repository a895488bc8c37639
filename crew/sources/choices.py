"""Checks on what the user chose, made before any work starts."""

import os
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from crew.errors import ConfigError


def known_names(kind: str, names: Iterable[str], known: Collection[str]) -> list[str]:
    """The names in lower case, each once. An unknown one is an error with a suggestion."""
    chosen = list(dict.fromkeys(name.strip().lower() for name in names if name.strip()))
    for name in chosen:
        if name not in known:
            close = get_close_matches(name, known, n=1)
            hint = f" Did you mean {close[0]!r}?" if close else ""
            raise ConfigError(f"There is no {kind} named {name!r}.{hint} Choose from: {', '.join(known)}.")
    return chosen


def variable(name: str) -> str:
    """An environment variable without the blanks that pasting adds; empty when it is not set."""
    return os.environ.get(name, "").strip()


def keys_in(value: str) -> list[str]:
    """The keys in a variable's value: one, or several with commas between them."""
    keys = [key.strip() for key in value.replace("，", ",").split(",")]
    return list(dict.fromkeys(key for key in keys if key))


def required_variable(name: str, backend: str, what: str) -> str:
    if value := variable(name):
        return value
    raise ConfigError(
        f"Searching with {backend} needs {name}. Set it to {what}, or choose another back end with --search."
    )
