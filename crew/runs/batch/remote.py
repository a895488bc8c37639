"""A batch's topics on workers. They may share no disk with it, so run folders come back through Redis."""

import os
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from crew.dossier import Progress, Report
from crew.errors import KeyRejectedError, TwosourceError
from crew.files import write_atomically
from crew.runs.batch.broker import QUEUE, TASK, Broker
from crew.runs.batch.jobs import Job
from crew.runs.batch.lease import LEASE_SECONDS, Failure, Lease, Order, files_in
from crew.runs.batch.run import NotBegunError, QueueError, Research
from crew.runs.folder import finished_report, locked
from crew.runs.tables import Say
from crew.runs.trust import agents_with_tools, without_tools

_LOOK_SECONDS = 0.25
_OUTAGE_SECONDS = 60
_MOST_WORKERS_LOST = 3


@contextmanager
def research_on_workers(
    url: str, folder: Path, warn: Say, progress: Callable[[Job, Progress], None]
) -> Iterator[Research]:
    dispatcher = _Dispatcher(Broker(url), _batch_name(folder), warn)

    def research(job: Job, run_folder: Path) -> Report:
        run_folder.mkdir(exist_ok=True)
        with locked(run_folder):
            report = finished_report(run_folder) or dispatcher.research(job, run_folder)
        for notice in report.notices:
            progress(job, Progress(message=notice.text, is_notice=True))
        return report

    try:
        yield research
    finally:
        dispatcher.withdraw_all()


def order_for(job: Job) -> Order:
    """The batch's flags and YAML. Plugins and tools stay behind: they run code, and may hold keys."""
    options = job.settings.options
    config = without_tools(job.settings.config).model_dump(mode="json")
    config["sources"]["plugins"] = {}
    # As YAML, this machine's MODEL and SEARCH_API give way to a worker's own, which go with its keys.
    config["settings"]["model"] = os.getenv("MODEL", "").strip() or config["settings"]["model"]
    config["sources"]["search"] = options.backends or config["sources"]["search"]
    flags = options.model_dump(mode="json", exclude={"config", "out"}, exclude_unset=True)
    flags["sources"] = [str(path.expanduser().absolute()) for path in options.sources]
    with_tools = agents_with_tools(job.settings.config)
    return Order(topic=job.topic, options=flags, config=config, agents_with_tools=with_tools)


class _Dispatcher:
    def __init__(self, broker: Broker, batch: str, warn: Say) -> None:
        self._broker, self._batch, self._warn = broker, batch, warn
        self._open: set[Lease] = set()
        self._has_seen_worker = self._is_withdrawn = False

    def research(self, job: Job, folder: Path) -> Report:
        lease = Lease(self._broker.redis, f"{self._batch}:{job.folder}")
        begun = files_in(folder)
        self._open.add(lease)
        try:
            failure = self._through_outages(lambda: self._await(lease, job, folder))
            with self._broker.plain_errors():
                lease.withdraw()
                arrived = lease.unpack(folder)
                for name in begun.keys() - arrived if arrived else ():
                    begun[name].unlink()
                lease.discard()
        finally:
            self._open.discard(lease)
        if report := finished_report(folder):
            return report
        if failure and failure.is_key_rejected:
            self.withdraw_all()
            raise KeyRejectedError(failure.problem)
        raise TwosourceError(failure.problem if failure else "The report was lost from Redis. Run it again.")

    def withdraw_all(self) -> None:
        """Topics under way are finished, and kept for the next command. No other is begun."""
        self._is_withdrawn = True
        with suppress(QueueError), self._broker.plain_errors():
            for lease in list(self._open):
                lease.withdraw()

    def _through_outages(self, wait: Callable[[], Failure | None]) -> Failure | None:
        while True:
            try:
                with self._broker.plain_errors():
                    return wait()
            except QueueError:
                self._warn(f"Redis at {self._broker.address} has failed. Waiting for it to come back.")
                if not self._comes_back():
                    raise

    def _comes_back(self) -> bool:
        deadline = time.monotonic() + _OUTAGE_SECONDS
        while time.monotonic() < deadline:
            time.sleep(1)
            with suppress(QueueError), self._broker.plain_errors():
                # A write, because a Redis that is out of memory still answers a ping.
                return bool(self._broker.redis.set(f"twosource:{self._batch}", 1, ex=1))
        return False

    def _await(self, lease: Lease, job: Job, folder: Path) -> Failure | None:
        """Until the topic has its report, or a failure."""
        state = lease.look()
        lost = {None, None if state.holder else state.last_holder}
        sent, losses = self._send(lease, job, folder), 0
        while not (state := lease.look()).is_finished and not state.failure:
            if state.holder:
                self._has_seen_worker = True
            elif self._is_withdrawn:
                raise NotBegunError
            elif state.last_holder not in lost:
                lost.add(state.last_holder)
                if (losses := losses + 1) == _MOST_WORKERS_LOST:
                    return Failure(
                        problem=f"{losses} workers died on this topic. Check their memory and logs."
                    )
                worker = str(state.last_holder).partition("/")[0]
                self._warn(f"The worker {worker} has gone silent. Another will go on from where it was.")
                sent = self._send(lease, job, folder)
            elif time.monotonic() - sent > LEASE_SECONDS:
                if not self._has_seen_worker:
                    self._warn(
                        "No worker has taken a topic yet. Start one with `twosource worker --queue URL`."
                    )
                if not self._broker.redis.llen(QUEUE):  # a worker took the message, and died before the lease
                    self._send(lease, job, folder)
                sent = time.monotonic()
            time.sleep(_LOOK_SECONDS)
        return state.failure

    def _send(self, lease: Lease, job: Job, folder: Path) -> float:
        if not self._is_withdrawn:
            lease.offer(order_for(job), {name: path.read_bytes() for name, path in files_in(folder).items()})
            self._broker.celery.send_task(TASK, args=[lease.name], ignore_result=True)
        return time.monotonic()


def _batch_name(folder: Path) -> str:
    """Kept with the batch, so that the same command later collects what workers finished meanwhile."""
    path = folder / ".queue"
    if not path.exists():
        write_atomically(path, uuid.uuid4().hex)
    return path.read_text(encoding="utf-8").strip()
