"""Concurrency that keeps order, so that a run does not depend on which call returns first."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def in_parallel(work: Callable[[T], R], jobs: Sequence[T], workers: int) -> list[R]:
    """After a failure, the jobs that have not begun are dropped, and those that have are let finish."""
    failures: list[BaseException] = []

    def attempt(job: T) -> R:
        if failures:
            raise failures[0]
        try:
            return work(job)
        except BaseException as error:
            failures.append(error)
            raise

    with ThreadPoolExecutor(workers) as pool:
        return list(pool.map(attempt, jobs))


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


def in_batches(items: Sequence[T], size: int) -> list[list[T]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]
