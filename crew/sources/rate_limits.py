"""Rate limits of sites and services, and one call for all who want the same thing."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext, suppress
from copy import copy
from email.utils import mktime_tz, parsedate_tz
from typing import Generic, TypeVar

from crew.errors import KeyRejectedError, TwosourceError
from crew.sources.errors import QuotaError, ThrottledError

T = TypeVar("T")

PATIENCE_SECONDS = 10
"""How long a page waits for a site or a reader that asks for a pause, and the longest Crawl-delay."""
_LONGEST_BACKOFF_SECONDS = 32
_GIVEN_UP_SECONDS = 30
_REFUSED_KEY_SECONDS = 3600  # a server that runs for days should notice that a quota was renewed


def retry_after(header: str | None) -> float | None:
    """The seconds in a Retry-After header, which holds a number or a date."""
    with suppress(ValueError, OverflowError):
        date = parsedate_tz(header or "")
        seconds = (mktime_tz(date) - time.time()) if date else float(header or "")
        return max(0, seconds) if math.isfinite(seconds) else None
    return None


class _Key:
    """How much one key has been used, and what the service last said to it. Times are monotonic."""

    def __init__(self, value: str, burst: int, at_once: int | None) -> None:
        self.value = value
        self.starts: deque[float] = deque(maxlen=burst)
        self.slots: AbstractContextManager[object] = (
            threading.Semaphore(at_once) if at_once else nullcontext()
        )
        self.paused_until = -math.inf
        self.backoff = 0.0
        self.refused_until = -math.inf
        self.refusal = TwosourceError()

    @property
    def is_refused(self) -> bool:
        return time.monotonic() < self.refused_until

    def refuse(self, error: TwosourceError, until: float) -> None:
        self.refusal, self.refused_until = error, until

    def pause(self, seconds: float | None) -> None:
        """For as long as the service asks; if it does not say, for twice as long as last time."""
        now = time.monotonic()
        if now >= self.paused_until:  # requests that were throttled together count once
            self.backoff = min(2 * self.backoff or 1, _LONGEST_BACKOFF_SECONDS)
        self.paused_until = max(self.paused_until, now + (seconds or self.backoff))


class Gate:
    """The rate limit of one site or service. Up to `burst` requests may start together.

    Several `keys` are used in turn, and each has the whole limit.
    """

    def __init__(
        self, per_minute: float, burst: int, at_once: int | None = None, keys: Sequence[str] = ()
    ) -> None:
        self._keys = [_Key(value, burst, at_once) for value in keys or [""]]
        self._next_keys = list(self._keys)
        self._window = burst * 60 / per_minute
        self._gap = 0.0
        self._lock = threading.Lock()

    def keep_gap(self, seconds: float) -> None:
        self._gap = min(seconds, PATIENCE_SECONDS)

    def lost_keys(self) -> list[str]:
        """A sentence for each of several keys that is spent or rejected."""
        return [
            f"Key {number} of {len(self._keys)} is left out. {key.refusal}"
            for number, key in enumerate(self._keys, 1)
            if len(self._keys) > 1 and key.is_refused and not isinstance(key.refusal, ThrottledError)
        ]

    def call(self, request: Callable[[str], T], patience: float = PATIENCE_SECONDS) -> T:
        """Make `request(key)` in its turn. Throttling is waited out for up to `patience` seconds."""
        give_up_at = math.inf
        while True:
            key = self._choose_key()
            try:
                with key.slots:
                    if self._wait_for_turn(key):
                        result = request(key.value)
                        key.backoff = 0
                        return result
            except (QuotaError, KeyRejectedError) as error:
                key.refuse(error, time.monotonic() + _REFUSED_KEY_SECONDS)
            except ThrottledError as error:
                now = time.monotonic()
                give_up_at = min(give_up_at, now + patience)
                with self._lock:
                    key.pause(error.retry_after)
                if key.paused_until > give_up_at:
                    # Other requests now fail at once, instead of each waiting as long again.
                    key.refuse(error, max(key.paused_until, now + _GIVEN_UP_SECONDS))
                if now > give_up_at:
                    raise

    def _choose_key(self) -> _Key:
        """The key that can be used soonest; among equals, the one that has rested longest."""
        with self._lock:
            usable = [key for key in self._next_keys if not key.is_refused]
            if not usable:
                raise copy(min(self._keys, key=lambda key: key.refused_until).refusal)
            chosen = min(usable, key=self._delay)
            self._next_keys.remove(chosen)
            self._next_keys.append(chosen)
            return chosen

    def _wait_for_turn(self, key: _Key) -> bool:
        """False if the key was refused meanwhile."""
        while not key.is_refused:
            with self._lock:
                delay = self._delay(key)
                if not delay:
                    key.starts.append(time.monotonic())
                    return True
            time.sleep(delay)
        return False

    def _delay(self, key: _Key) -> float:
        opens = key.paused_until
        if key.starts:
            opens = max(opens, key.starts[-1] + self._gap)
        if len(key.starts) == key.starts.maxlen:
            opens = max(opens, key.starts[0] + self._window)
        return max(0, opens - time.monotonic())


class Gates:
    """One gate for each site and service, so that libraries with different settings still take turns."""

    def __init__(self) -> None:
        self._gates: dict[object, Gate] = {}

    def to(
        self, name: str, per_minute: float, burst: int, at_once: int | None = None, keys: Sequence[str] = ()
    ) -> Gate:
        identity = name, per_minute, at_once, tuple(keys)
        return self._gates.setdefault(identity, Gate(per_minute, burst, at_once, keys))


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
