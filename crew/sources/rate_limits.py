"""Rate limits of sites and services, and one call for all who want the same thing."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext, suppress
from email.utils import mktime_tz, parsedate_tz
from typing import Generic, TypeVar

from crew.errors import KeyRejectedError
from crew.sources.errors import QuotaError, ThrottledError

T = TypeVar("T")

PATIENCE_SECONDS = 10
"""The longest Retry-After that is waited out, and the longest Crawl-delay."""


def retry_after(header: str | None) -> float | None:
    """The seconds in a Retry-After header, which holds a number or a date."""
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(header or "")
        seconds = mktime_tz(date) - time.time() if date else float(header or "")
        return max(0, seconds) if math.isfinite(seconds) else None
    return None


class Gate:
    """The way to one site or service. Up to `burst` requests may start together."""

    def __init__(self, per_minute: float, burst: int, at_once: int | None = None) -> None:
        self._starts: deque[float] = deque(maxlen=burst)
        self._window = burst * 60 / per_minute
        self._slots: AbstractContextManager[object] = (
            threading.Semaphore(at_once) if at_once else nullcontext()
        )
        self._gap = 0.0
        self._paused_until = -math.inf
        self._pause_reason = ""
        self._refusal: QuotaError | KeyRejectedError | None = None
        self._lock = threading.Lock()

    def keep_gap(self, seconds: float) -> None:
        self._gap = min(seconds, PATIENCE_SECONDS)

    def call(self, request: Callable[[], T]) -> T:
        """Make the request in its turn, and once more if it is told to come back shortly."""
        try:
            return self._attempt(request)
        except ThrottledError as error:
            if error.retry_after is None or error.retry_after > PATIENCE_SECONDS:
                raise
        return self._attempt(request)

    def _attempt(self, request: Callable[[], T]) -> T:
        with self._slots:
            while delay := self._take_turn():
                time.sleep(delay)
            try:
                return request()
            except (QuotaError, KeyRejectedError) as error:
                self._refusal = error
                raise
            except ThrottledError as error:
                with self._lock:
                    self._paused_until = max(self._paused_until, time.monotonic() + (error.retry_after or 0))
                    self._pause_reason = str(error)
                raise

    def _take_turn(self) -> float:
        """Zero when the turn is ours, else how long to wait before asking again."""
        with self._lock:
            if self._refusal:
                raise type(self._refusal)(str(self._refusal))
            now, starts = time.monotonic(), self._starts
            if self._paused_until - now > PATIENCE_SECONDS:
                raise ThrottledError(self._pause_reason, self._paused_until - now)
            opens = max(
                self._paused_until,
                starts[-1] + self._gap if starts else now,
                starts[0] + self._window if len(starts) == starts.maxlen else now,
            )
            if opens <= now:
                starts.append(now)
            return max(0, opens - now)


class Gates:
    """One gate for each site and service, so that libraries with different settings still take turns."""

    def __init__(self) -> None:
        self._gates: dict[tuple[str, float, int | None], Gate] = {}

    def to(self, name: str, per_minute: float, burst: int, at_once: int | None = None) -> Gate:
        return self._gates.setdefault((name, per_minute, at_once), Gate(per_minute, burst, at_once))


class SharedCalls(Generic[T]):
    """Callers who want the same thing at the same time share one call, and its failure."""

    def __init__(self) -> None:
        self._pending: dict[str, Future[T]] = {}
        self._lock = threading.Lock()

    def share(self, key: str, call: Callable[[], T]) -> T:
        mine: Future[T] = Future()
        with self._lock:
            pending = self._pending.setdefault(key, mine)
        if pending is mine:
            try:
                mine.set_result(call())
            except BaseException as error:  # noqa: BLE001 - raised again below, for every caller
                mine.set_exception(error)
            with self._lock:
                del self._pending[key]
        return pending.result()
