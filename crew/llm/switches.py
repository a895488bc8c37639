"""Keep CrewAI and ONNX Runtime from contacting their makers or writing to the terminal.

Their switches are for the whole process. A command sets them for good; a library call puts them back.
"""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from crew.llm import hooks
from crew.runtime.network import corrected_proxy_variables

_SWITCHES = {
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    # Even with tracing off, it would keep a newcomer's every prompt in memory, to offer a first trace.
    "CREWAI_TESTING": "true",
    # ONNX Runtime starts reporting when it is imported, before its own switch can be called.
    "ORT_DISABLE_TELEMETRY": "1",
}


def silence_crewai() -> None:
    """Switch off telemetry, tracing and the version check. Call it before importing crewai."""
    os.environ.update(_SWITCHES)
    os.environ.update(corrected_proxy_variables())  # with `socks://`, no SDK can even make its client


def mute_console() -> None:
    """CrewAI prints panels even with verbose=False, and logs errors that we report ourselves."""
    hooks.set_verbose(False)
    # Its providers log to the root logger, which starts writing to stderr unless it has a handler.
    if not logging.getLogger().handlers:
        logging.getLogger().addHandler(_Discard())


class _Discard(logging.NullHandler):
    """A class of our own, so that it can be told from the host's handlers."""


class _Restorer:
    """Library calls may overlap. The first saves the switches as they were, and the last restores them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._count = 0
        self._undo = ExitStack()

    @contextmanager
    def restoring(self) -> Iterator[None]:
        with self._lock:
            if not self._count:
                self._undo.enter_context(_environment_kept())
                self._undo.enter_context(_console_kept())
            self._count += 1
        try:
            yield
        finally:
            with self._lock:
                self._count -= 1
                if not self._count:
                    self._undo.close()


as_a_guest = _Restorer().restoring  # one for the whole process, since the switches are process-wide


@contextmanager
def _environment_kept() -> Iterator[None]:
    changed = [*_SWITCHES, *corrected_proxy_variables()]
    before = {name: os.environ[name] for name in changed if name in os.environ}
    yield
    for name in _SWITCHES.keys() - before.keys():
        os.environ.pop(name, None)
    os.environ.update(before)


@contextmanager
def _console_kept() -> Iterator[None]:
    # CrewAI starts out verbose, and is not imported just to be asked.
    was_verbose = hooks.set_verbose(False, flush=True) if hooks.is_crewai_loaded() else True
    yield
    if hooks.is_crewai_loaded():
        hooks.set_verbose(was_verbose, flush=True)
    root = logging.getLogger()
    for handler in [handler for handler in root.handlers if isinstance(handler, _Discard)]:
        root.removeHandler(handler)
