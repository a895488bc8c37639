"""How fast requests go to one provider, and how long a provider in trouble is waited for."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

FIRST_PAUSE = 1.0  # seconds, doubled each time, when the provider names none
LONGEST_PAUSE = 30.0
MINUTE = 60.0
_MOST_PAUSES = 400  # in a row: a provider that asks for very short ones is not asked without end
_FORGOTTEN_AFTER = 300  # seconds after a pause, from when another failure counts as a new outage
_RECOVERY = 0.5  # requests in flight that each reply adds to a lowered limit
_POLL_SECONDS = 0.2


class Throttle:
    """Shared by every agent and topic that uses the provider: when one is told to wait, all wait."""

    def __init__(self, at_once: int | None = None) -> None:
        self._most = at_once or math.inf
        self._limit = self._most
        self._in_flight = 0
        self._paused_at = self._paused_until = -math.inf
        self._pauses = 0
        self._failing_since = 0.0
        self._reason = ""
        self._change = threading.Condition()

    @contextmanager
    def turn(self, while_waiting: Callable[[str], None]) -> Iterator[float]:
        """Wait until a request may be sent, and give the time at which it starts.

        `while_waiting` is called often, with the reason for a pause if there is one. It may raise.
        """
        while True:
            while_waiting(self._reason if time.monotonic() < self._paused_until else "")
            if self._take_turn():
                break
        try:
            yield time.monotonic()
        finally:
            with self._change:
                self._in_flight -= 1
                self._change.notify_all()

    def _take_turn(self) -> bool:
        with self._change:
            pause = self._paused_until - time.monotonic()
            if pause <= 0 and self._in_flight + 1 <= self._limit:
                self._in_flight += 1
                return True
            self._change.wait(min(pause, _POLL_SECONDS) if pause > 0 else _POLL_SECONDS)
            return False

    def succeeded(self) -> None:
        with self._change:
            self._pauses = 0
            self._limit = min(self._most, self._limit + _RECOVERY)

    def pause(self, reason: str, started: float, asked_for: float | None, patience: float) -> bool:
        """Call it within the turn of a request that failed. False means that it is time to give up."""
        with self._change:
            now = time.monotonic()
            if not self._pauses or now - self._paused_until > _FORGOTTEN_AFTER:
                self._pauses, self._failing_since = 0, now
            # Requests that were in flight together fail together, and count as one failure.
            if started > self._paused_at or not self._pauses:
                self._pauses += 1
                self._paused_at = now
                self._limit = max(1, min(self._limit, self._in_flight) / 2)
            seconds = asked_for or min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** (self._pauses - 1))
            if now + seconds - self._failing_since > patience or self._pauses > _MOST_PAUSES:
                return False
            self._paused_until = max(self._paused_until, now + seconds)
            self._reason = reason
            return True


class RequestsPerMinute:
    """An agent's `max_rpm`."""

    def __init__(self, most: int) -> None:
        self._sent: deque[float] = deque(maxlen=most)
        self._lock = threading.Lock()

    def wait(self, while_waiting: Callable[[str], None]) -> None:
        while True:
            with self._lock:
                now = time.monotonic()
                if len(self._sent) != self._sent.maxlen or now - self._sent[0] >= MINUTE:
                    self._sent.append(now)
                    return
            while_waiting(f"Waiting, to keep within `max_rpm: {self._sent.maxlen}`.")
            time.sleep(_POLL_SECONDS)
