"""A Celery worker. It runs topics with its own keys, and copies each step to Redis for whoever comes next."""

import logging
import os
import shutil
import socket
import tempfile
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from crew.dossier import Progress, Report
from crew.errors import ConfigError, KeyRejectedError, TwosourceError
from crew.runs.batch.broker import TASK, Broker
from crew.runs.batch.lease import REPORT, Failure, Lease, Order, files_in
from crew.runs.batch.run import QueueError, problem_of
from crew.runs.options import Options, ResolvedSettings
from crew.runs.service import Service
from crew.runs.session import unfinished
from crew.runs.tables import Say
from crew.runs.trust import with_own_tools
from crew.runs.workspace import Workspace
from crew.runtime.record import Record
from crew.settings.schema import Config

_SAVE_SECONDS = 1
_DELIVERY_ATTEMPTS = 600  # a second apart: a report that is paid for is worth waiting for Redis


class Worker:
    """Of its own YAML it uses only search plugins and agents' tools. The rest comes with each topic."""

    def __init__(self, url: str, config_folder: Path | None, say: Say) -> None:
        self._own = ResolvedSettings(Options.of(config=config_folder))
        self._broker, self._say = Broker(url), say
        self._name = f"{socket.gethostname()}:{os.getpid()}"
        self._service = Service()

    def serve(self, at_once: int) -> None:
        """Until the process is ended. Threads, so that topics share the models and the rate limits."""
        celery = self._broker.celery
        celery.set_default()  # where the pool's threads look for the task

        def research(name: str) -> None:
            self._take(Lease(self._broker.redis, name))

        celery.task(name=TASK, shared=False)(research)
        logging.getLogger("celery").addHandler(
            _CeleryLog(lambda text: self._say(self._broker.without_password(text)))
        )
        with self._service:
            # Not celery.Worker, which takes over the signals and the standard streams.
            celery.WorkController(
                hostname=f"twosource@{self._name}",
                pool="threads",
                concurrency=at_once,
                without_gossip=True,
                without_mingle=True,
                without_heartbeat=True,
                ready_callback=lambda _: self._say(f"Waiting for topics from {self._broker.address}."),
            ).start()

    def _take(self, lease: Lease) -> None:
        holder = f"{self._name}/{uuid.uuid4().hex}"
        if (order := lease.take(holder)) is None:
            return
        topic = order.topic[:60]
        self._say(f"Started: {topic}")
        with tempfile.TemporaryDirectory(prefix="twosource-", ignore_cleanup_errors=True) as scratch:
            mirror = _Mirror(self._broker, lease, holder, Path(scratch))
            failure = None
            try:
                lease.unpack(mirror.folder)
                mirror.start()
                report = self._research(order, mirror)
                self._say(f"{report.status.replace('_', ' ')}: {topic}")
            except Exception as error:  # noqa: BLE001 - the batch must hear of any failure, or it would wait
                cause = self._broker.without_password(problem_of(error, mirror.folder))
                problem = f"On the worker {self._name}: {cause}"
                failure = Failure(problem=problem, is_key_rejected=isinstance(error, KeyRejectedError))
                self._say(f"failed: {topic} ({problem})")
            mirror.finish(failure)

    def _research(self, order: Order, mirror: "_Mirror") -> Report:
        workspace, listener = self._workspace(order), self._listener(mirror)
        if unfinished(mirror.folder):
            workspace.open(Record(None))  # a fault of this worker's own must not cost the saved steps
            try:
                return self._service.research_in(mirror.folder, order.topic, workspace, listener)
            except ConfigError as error:
                self._say(f"Starting afresh: this worker cannot go on with another's settings. {error}")
                shutil.rmtree(mirror.folder)
        return self._service.research_in(mirror.folder, order.topic, workspace, listener)

    def _workspace(self, order: Order) -> Workspace:
        options = Options.of(**order.options | {"config": self._own.config_folder})
        config = Config.model_validate(
            order.config
            | {"sources": order.config["sources"] | {"plugins": self._own.config.sources.plugins}}
        )
        config, _ = with_own_tools(config, order.agents_with_tools, [self._own.config_folder])
        return self._service.workspace(options, config)

    def _listener(self, mirror: "_Mirror") -> Callable[[Progress], None]:
        def listen(progress: Progress) -> None:
            if mirror.is_replaced:
                raise TwosourceError("Another worker has taken this topic over.")
            if progress.message and not progress.agent:
                self._say(progress.message)

        return listen


class _Mirror:
    """Keeps the lease's copy of the run folder up to date, which also renews the lease."""

    def __init__(self, broker: Broker, lease: Lease, holder: str, folder: Path) -> None:
        self.folder, self.is_replaced = folder, False
        self._broker, self._lease, self._holder = broker, lease, holder
        self._saved: dict[str, tuple[int, int]] = {}
        self._is_over = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, daemon=True)

    def start(self) -> None:
        self._saved = {name: _version(path) for name, path in files_in(self.folder).items()}
        self._thread.start()

    def finish(self, failure: Failure | None) -> None:
        self._is_over.set()
        if self._thread.is_alive():
            self._thread.join()
        for _ in range(_DELIVERY_ATTEMPTS):
            with suppress(QueueError):
                return self._save(is_last=True, failure=failure)
            time.sleep(1)
        return None

    def _keep_up(self) -> None:
        while not self._is_over.wait(_SAVE_SECONDS):
            with suppress(QueueError, OSError):  # a file went while we looked; the next turn makes up for it
                self._save()

    def _save(self, *, is_last: bool = False, failure: Failure | None = None) -> None:
        # The batch collects the folder as soon as it sees report.json, so that waits for all the rest.
        paths = {name: path for name, path in files_in(self.folder).items() if is_last or name != REPORT}
        versions = {name: _version(path) for name, path in paths.items()}
        changed = {
            name: paths[name].read_bytes() for name in paths if versions[name] != self._saved.get(name)
        }
        gone = self._saved.keys() - paths
        with self._broker.plain_errors():
            is_ours = self._lease.save(self._holder, changed, gone, is_last=is_last, failure=failure)
        self._saved, self.is_replaced = versions, not is_ours


class _CeleryLog(logging.Handler):
    """Celery's warnings, such as a lost connection, as single lines."""

    def __init__(self, say: Say) -> None:
        super().__init__(logging.WARNING)
        self._say = say

    def emit(self, record: logging.LogRecord) -> None:
        self._say(record.getMessage())


def _version(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size
