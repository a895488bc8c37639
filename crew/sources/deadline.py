"""A limit on the whole of a call. Socket timeouts miss a stuck name lookup and a reply that drips."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def in_background(call: Callable[[], T]) -> Future[T]:
    """Start `call` on a thread that can be abandoned: unlike a pool's, it doesn't hold up the exit."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:  # noqa: BLE001 - raised again for whoever asks for the result
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


class Allowance:
    """The time that one page or query may take. Only `spend` uses it up, so waiting for a turn is free."""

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
