"""Failures that a user can act on. Each message names the cause and the next step."""

import difflib
from collections.abc import Iterable

_DEEPEST_CAUSE = 10  # a chain may loop


class TwosourceError(Exception):
    """The run cannot go on. The command line prints the message alone and exits with `exit_status`."""

    exit_status = 1


class ConfigError(TwosourceError):
    """A flag, a variable or a YAML file is wrong."""

    exit_status = 2


class KeyRejectedError(TwosourceError):
    """A service refused the user's key, so every later call to it would fail too."""


class RunCancelledError(TwosourceError):
    """The run was stopped on request."""


class RunBusyError(TwosourceError):
    """Another process is at work in the run folder."""


def suggest(given: str, options: Iterable[str]) -> str:
    """The next step after a misspelt name."""
    options = list(options)
    if close := difflib.get_close_matches(given, options, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Choose from: {', '.join(options)}." if options else "Remove it."


def causes(error: BaseException) -> list[BaseException]:
    """The error and those behind it. SDKs wrap the one that tells what really went wrong."""
    chain = [error]
    while len(chain) < _DEEPEST_CAUSE:
        last = chain[-1]
        # CrewAI writes `raise e from e`, which makes an error its own cause.
        cause = last.__context__ if last.__cause__ in (None, last) else last.__cause__
        if cause is None:
            break
        chain.append(cause)
    return chain
