"""Concurrency that keeps order, so that a run does not depend on which call returns first."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def in_parallel(work: Callable[[T], R], jobs: Sequence[T], workers: int) -> list[R]:
    """After a failure, the jobs that have not begun are dropped."""
    with ThreadPoolExecutor(workers) as pool:
        return list(pool.map(work, jobs))
