"""The way to Redis, for a batch and for its workers. Only JSON and the bytes of files pass through it."""

from __future__ import annotations

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote, urlsplit

from crew.errors import ConfigError
from crew.runs.batch.run import QueueError

try:
    import redis
    from celery import Celery
except ImportError:
    raise ConfigError(
        "A queue needs Celery, which is optional. Install twosource's `queue` extra: "
        "`uv sync --extra queue` in a checkout, or `pip install 'twosource[queue]'`."
    ) from None

QUEUE = "twosource"
TASK = "twosource.research"
_CONNECT_SECONDS = 3
_REPLY_SECONDS = 30


class Broker:
    """Making one proves that Redis answers."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            if parts.scheme not in ("redis", "rediss") or not parts.hostname:
                raise ValueError
            if "@" in parts.path + parts.query + parts.fragment or parts.path.strip("/0123456789"):
                raise ValueError
            self.address = f"{parts.hostname}:{parts.port or 6379}"
            self._password = unquote(parts.password or "")
            with self.plain_errors(), _client(url, _CONNECT_SECONDS) as probe:
                probe.ping()
        except (ValueError, TypeError):
            raise ConfigError(
                "--queue needs an address such as redis://HOST:6379/0 or rediss://:PASSWORD@HOST, "
                "with the password's punctuation percent-encoded."
            ) from None
        self.redis = _client(url, _REPLY_SECONDS)
        self.celery = Celery("twosource", set_as_current=False, fixups=[])
        self.celery.conf.update(
            broker_read_url=url,
            broker_write_url=url,
            broker_use_ssl={"ssl_cert_reqs": ssl.CERT_REQUIRED} if parts.scheme == "rediss" else None,
            broker_connection_max_retries=None,
            broker_transport_options={"socket_connect_timeout": _CONNECT_SECONDS},
            accept_content=["json"],
            task_serializer="json",
            task_default_queue=QUEUE,
            task_ignore_result=True,
            # Together, these keep a busy worker from holding topics that an idle one could take.
            task_acks_late=True,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
        )

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        from kombu.exceptions import OperationalError

        try:
            yield
        except redis.AuthenticationError:
            raise QueueError(
                f"Redis at {self.address} refused the password, or wants one. Give it in the --queue address."
            ) from None
        except (redis.RedisError, OperationalError) as error:
            raise QueueError(
                f"Cannot use Redis at {self.address} ({self.without_password(str(error)).rstrip('.')}). "
                "Check that it is running, and the --queue address."
            ) from None

    def without_password(self, text: str) -> str:
        return text.replace(self._password, "…") if self._password else text


def _client(url: str, seconds: float) -> Any:
    return redis.Redis.from_url(url, socket_connect_timeout=_CONNECT_SECONDS, socket_timeout=seconds)
