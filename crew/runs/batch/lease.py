"""One topic's place in Redis: what is asked, who is working on it, and its run folder so far.

Celery's message only names a lease. Redis would redeliver a dead worker's message after an hour, and a
shorter wait would repeat slow topics. So a worker holds a lease that it keeps renewing, and the batch sends
the message again when the lease lapses. A second message does no harm: only the lease's holder may write.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from crew.errors import TwosourceError
from crew.files import write_atomically

REPORT = "report.json"
LEASE_SECONDS = 10
_ORDER_SECONDS = 30  # once its batch has ended, a topic that no worker has begun is not paid for
_KEPT_SECONDS = 7 * 24 * 3600
_FILE_NAME = re.compile(r"(?:\.?\w[\w.-]*/)*\w[\w.-]*")


class Order(BaseModel):
    topic: str
    options: dict[str, Any]
    config: dict[str, Any]
    agents_with_tools: list[str] = []
    """The worker takes their tools from its own YAML."""


class Failure(BaseModel):
    problem: str
    is_key_rejected: bool = False


class State(NamedTuple):
    holder: str | None
    is_finished: bool
    failure: Failure | None
    last_holder: str | None


class Lease:
    def __init__(self, redis: Any, name: str) -> None:
        self.name, self._redis = name, redis
        self._order, self._lease, self._files, self._failure, self._taken = (
            f"twosource:{name}:{part}" for part in ("order", "lease", "files", "failure", "taken")
        )

    def offer(self, order: Order, begun: Mapping[str, bytes]) -> None:
        """`begun` is what the batch's own folder holds. What workers have saved since then comes first."""
        with self._redis.pipeline() as steps:
            steps.delete(self._failure)
            if begun and not self._redis.exists(self._files):
                steps.hset(self._files, mapping=begun).expire(self._files, _KEPT_SECONDS)
            steps.set(self._order, order.model_dump_json(), ex=_ORDER_SECONDS).execute()

    def look(self) -> State:
        """Also keeps the order standing, if it has not lapsed."""
        with self._redis.pipeline() as steps:
            steps.get(self._lease).hexists(self._files, REPORT).get(self._failure).get(self._taken)
            holder, is_finished, failure, taken, _ = steps.expire(self._order, _ORDER_SECONDS).execute()
        failure = failure and Failure.model_validate_json(failure)
        return State(holder and holder.decode(), is_finished, failure, taken and taken.decode())

    def withdraw(self) -> None:
        self._redis.delete(self._order)

    def discard(self) -> None:
        self._redis.delete(self._order, self._files, self._failure, self._taken)

    def take(self, holder: str) -> Order | None:
        """None if the topic is another worker's, or no longer wanted."""

        def attempt(steps: Any) -> Order | None:
            order = steps.get(self._order)
            if not order or steps.exists(self._lease, self._failure) or steps.hexists(self._files, REPORT):
                return None
            steps.multi()
            steps.set(self._lease, holder, ex=LEASE_SECONDS).set(self._taken, holder, ex=_KEPT_SECONDS)
            return Order.model_validate_json(order)

        taken: Order | None = self._redis.transaction(attempt, self._lease, value_from_callable=True)
        return taken

    def save(
        self,
        holder: str,
        files: Mapping[str, bytes],
        gone: Iterable[str] = (),
        *,
        is_last: bool = False,
        failure: Failure | None = None,
    ) -> bool:
        """Store files and renew the lease, or with `is_last` end it. False if another has taken over."""

        def attempt(steps: Any) -> bool:
            if steps.get(self._taken) != holder.encode():
                return False
            steps.multi()
            if files:
                steps.hset(self._files, mapping=files)
            for name in gone:
                steps.hdel(self._files, name)
            steps.expire(self._files, _KEPT_SECONDS)
            if failure:
                steps.set(self._failure, failure.model_dump_json(), ex=_KEPT_SECONDS)
            if is_last:
                steps.delete(self._lease)
            else:
                steps.set(self._lease, holder, ex=LEASE_SECONDS)
            return True

        return bool(self._redis.transaction(attempt, self._taken, value_from_callable=True))

    def unpack(self, folder: Path) -> set[str]:
        """Write the files into `folder`, report.json last, and give their names."""
        files = {name.decode(): data for name, data in self._redis.hgetall(self._files).items()}
        if not all(map(_FILE_NAME.fullmatch, files)):
            self.discard()
            raise TwosourceError(
                "The queue held a file from outside the run folder. Check who can reach Redis."
            )
        for name in sorted(files, key=REPORT.__eq__):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / name, files[name])
        return set(files)


def files_in(folder: Path) -> dict[str, Path]:
    """Without the lock and half-written drafts, whose names start with a dot."""
    paths = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {name: path for name, path in paths.items() if _FILE_NAME.fullmatch(name) and path.is_file()}
