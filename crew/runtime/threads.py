"""Concurrency that keeps order, so that a run does not depend on which call returns first."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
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
