"""Keep CrewAI and ONNX Runtime from contacting their makers or writing to the terminal.

Their switches are for the whole process. A command sets them for good; a library call puts them back.
"""

import logging
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_SWITCHES = {
    "CREWAI_DISABLE_TELEMETRY": "true",
    "CREWAI_TRACING_ENABLED": "false",
    "CREWAI_DISABLE_VERSION_CHECK": "true",
    # Even with tracing off, it would keep a newcomer's every prompt in memory, to offer a first trace.
    "CREWAI_TESTING": "true",
    # ONNX Runtime starts reporting when it is imported, before its own switch can be called.
    "ORT_DISABLE_TELEMETRY": "1",
}
_CONSOLE_MODULE = "crewai.events.event_listener"


def silence_crewai() -> None:
    """Switch off telemetry, tracing and the version check. Call it before importing crewai."""
    os.environ.update(_SWITCHES)


def mute_console() -> None:
    """CrewAI prints panels even with verbose=False, and logs errors that we report ourselves."""
    from crewai.events.event_listener import event_listener

    event_listener.formatter.verbose = False
    # Its providers log to the root logger, which starts writing to stderr unless it has a handler.
    if not logging.getLogger().handlers:
        logging.getLogger().addHandler(_Discard())


class _Discard(logging.NullHandler):
    """A class of our own, so that it can be told from the host's handlers."""


class _Guests:
    """Calls may overlap: the first to come notes how things were, and the last to leave puts them back."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._count = 0
        self._undo = ExitStack()

    @contextmanager
    def visit(self) -> Iterator[None]:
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


as_a_guest = _Guests().visit  # one for the process, as the switches are


@contextmanager
def _environment_kept() -> Iterator[None]:
    before = {name: os.environ[name] for name in _SWITCHES if name in os.environ}
    yield
    for name in _SWITCHES.keys() - before.keys():
        os.environ.pop(name, None)
    os.environ.update(before)


@contextmanager
def _console_kept() -> Iterator[None]:
    was_verbose = _swap_verbose(False)
    yield
    _swap_verbose(was_verbose)
    root = logging.getLogger()
    for handler in [handler for handler in root.handlers if isinstance(handler, _Discard)]:
        root.removeHandler(handler)


def _swap_verbose(verbose: bool) -> bool:
    """Gives the setting as it was. CrewAI begins verbose, and is not imported just for this."""
    if _CONSOLE_MODULE not in sys.modules:
        return True
    from crewai.events import crewai_event_bus
    from crewai.events.event_listener import event_listener

    crewai_event_bus.flush(timeout=2)  # panels are printed on other threads, by the setting of that moment
    before, event_listener.formatter.verbose = event_listener.formatter.verbose, verbose
    return before
