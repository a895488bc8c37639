"""Building a class of crewai-tools or LangChain from the options in a user's YAML."""

import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from crew.errors import ConfigError, suggest

SECRET_OPTION = re.compile("key|token|secret|password", re.IGNORECASE)
_ONE_AT_A_TIME = threading.Lock()  # `click.confirm` belongs to the whole process


def built(factory: Any, options: Mapping[str, Any]) -> Any:
    """An instance, or a ConfigError that quotes no option's value."""
    try:
        instance = factory(**options)
    except Exception as error:  # noqa: BLE001 - a constructor can fail in any way, and may quote the key
        problem = _problem(error)
    else:
        _check_options(factory, options)
        return instance
    raise ConfigError(f"{factory.__name__} cannot be set up. {problem}")


def _check_options(factory: Any, options: Mapping[str, Any]) -> None:
    """A pydantic model ignores a misspelt argument."""
    fields = getattr(factory, "model_fields", {})
    known = [*fields, *(field.alias for field in fields.values() if field.alias)]
    for base in factory.__mro__:
        if code := getattr(base.__init__, "__code__", None):
            known += code.co_varnames
    for option in options:
        if option not in known and not SECRET_OPTION.search(option):  # validators take keys of their own
            raise ConfigError(f"{factory.__name__} has no option `{option}`. {suggest(option, fields)}")


@contextmanager
def installs_declined() -> Iterator[None]:
    """A tool that lacks a package offers, through `click.confirm`, to install it. We say no for the user.

    The standard streams are left alone, since they may be carrying a protocol such as MCP.
    """
    from unittest.mock import patch

    import click

    offers: list[str] = []
    our_thread = threading.current_thread()
    with _ONE_AT_A_TIME:
        ask_user = click.confirm

        def confirm(text: str, *args: Any, **kwargs: Any) -> bool:
            if threading.current_thread() is not our_thread:
                return ask_user(text, *args, **kwargs)
            offers.append(text)
            return False

        try:
            with patch.object(click, "confirm", confirm):
                yield
        except ConfigError as error:
            if package := re.search(r"missing the '([\w-]+)'", " ".join(offers)):
                raise ConfigError(f"{error} It asks for `{package[1]}`.") from None
            raise


def _problem(error: Exception) -> str:
    """Only names are taken from the error: its text may quote the options."""
    if isinstance(error, ImportError):
        package = re.search(r"(?:pip install|uv add)(?: -\S+)* ['\"]?([\w\[\]-]+)", str(error))
        named = f" ({package[1]})" if package else ""
        return f"Install the package that it needs{named}."
    if wanted := re.search(r"\b[A-Z]+(?:_[A-Z]+)*_(?:KEY|TOKEN)\b", str(error)):
        return f"Set {wanted[0]}."
    if isinstance(error, ValidationError) and (places := [e["loc"][0] for e in error.errors() if e["loc"]]):
        return f"Check these options: {', '.join(map(str, places))}."
    return f"Check its options and its key ({type(error).__name__})."
