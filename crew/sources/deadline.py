"""A limit on the whole of a call. Socket timeouts miss a stuck name lookup and a reply that drips."""

import time
from collections.abc import Callable
from typing import TypeVar

from crew.runtime.threads import in_background

T = TypeVar("T")


class Allowance:
    """The time that one reader or query may take. Only `spend` uses it up, so waiting for a turn is free."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds

    def spend(self, call: Callable[[], T]) -> T:
        """The result of `call`, or TimeoutError."""
        if self.seconds <= 0:
            raise TimeoutError
        started = time.monotonic()
        try:
            return in_background(call).result(self.seconds)
        finally:
            self.seconds -= time.monotonic() - started
