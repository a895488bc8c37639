"""Parsing pages in a child process, which ends itself when a page takes too long.

A thread will not do. It cannot be stopped, and while it is inside a regular expression, no other thread
runs and Ctrl-C goes unheard.
"""

import faulthandler
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from crew.errors import TwosourceError
from crew.sources.errors import UnreadableError

T = TypeVar("T")

_SLOW_SECONDS = 2  # on one page, after which the second child helps. Most runs never start the second.
_POLL_SECONDS = 0.2
_PIPE_ERRORS = (OSError, EOFError, pickle.UnpicklingError)


def parsed(job: Callable[[], T], seconds: float) -> T:
    """The result of `job`, or UnreadableError. It must pickle, as a `partial` of a module's function does."""
    if seconds <= 0:
        raise TimeoutError
    first, second = _children(os.getpid())
    child = first
    while not child.lock.acquire(timeout=_POLL_SECONDS):
        child = second if time.monotonic() - first.busy_since > _SLOW_SECONDS else first
    try:
        result: T = child.run(job, seconds)
        return result
    finally:
        child.busy_since = math.inf
        child.lock.release()


def start_parser() -> None:
    """So that the first page need not wait for it."""
    parsed(_load_parsers, seconds=60)


class _Child:
    """Starts when first needed, and ends when the parent does, since that closes its input."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.busy_since = math.inf
        """When it was given the page that it is on."""
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, job: Callable[[], Any], seconds: float) -> Any:
        if self._process is None or self._process.poll() is not None:
            self._start()
        started = self.busy_since = time.monotonic()
        try:
            result = self._exchange((job, seconds))
        except _PIPE_ERRORS:
            timed_out = time.monotonic() - started >= 0.9 * seconds  # the two clocks may differ a little
            reason = "parsing it took too long" if timed_out else "it crashed the parser"
            raise UnreadableError(reason, lasting=False) from None
        if isinstance(result, UnreadableError):
            raise result
        return result

    def _start(self) -> None:
        self._stop()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],  # -P: the user's folder may hold a crew.py
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            )
            self._exchange((_load_parsers, None))  # which should not count against the first page's time
        except _PIPE_ERRORS:
            raise TwosourceError(
                f"Cannot start a process to parse pages with {sys.executable}. "
                "Check that memory is free and that twosource is installed for that Python."
            ) from None

    def _exchange(self, message: object) -> Any:
        process = self._process
        assert process and process.stdin and process.stdout
        try:
            pickle.dump(message, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except BaseException:  # Ctrl-C too: the reply that is still to come would pass for the next page's
            self._stop()
            raise

    def _stop(self) -> None:
        if self._process:
            with suppress(OSError), self._process:  # closes the pipes and waits
                self._process.kill()
        self._process = None


@cache
def _children(process_id: int) -> tuple[_Child, _Child]:
    """Shared by all the runs of a process, since each child takes memory. A fork gets its own."""
    return _Child(), _Child()


def _load_parsers() -> None:
    from crew.sources.formats import html

    with suppress(UnreadableError):
        html.read(b"<html><body><p>Some of its imports wait for the first page.</p></body></html>", None)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it at once, whatever it is inside
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a parser prints must not get among the replies
    with suppress(EOFError):
        while True:
            job, seconds = pickle.load(sys.stdin.buffer)
            pickle.dump(_attempt(job, seconds) if seconds else job(), replies)
            replies.flush()


def _attempt(job: Callable[[], object], seconds: float) -> object:
    # This timer runs outside the interpreter, so it fires whatever the parser does, and without the parent.
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return job()
    except UnreadableError as error:
        return error
    except Exception as error:  # noqa: BLE001 - whatever a page does to a parser costs only that page
        return UnreadableError(f"could not be understood ({type(error).__name__})", lasting=False)
    finally:
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    _serve()
