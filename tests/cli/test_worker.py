"""Batches on a real Redis, with workers that are processes of their own."""

import csv
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from crew.cli.main import dispatch
from tests.cli.terminals import BIN, PATIENCE
from tests.support.server import Response

redis = pytest.importorskip("redis")
PASSWORD = "hunter2-of-redis"
TOPICS = [f"How long is the Velmar bridge{end}" for end in ("?", " now?", " in all?", " today?")]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def running(*command, **options):
    process = subprocess.Popen(list(map(str, command)), **options)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@pytest.fixture
def queue(tmp_path):
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"redis://:{PASSWORD}@127.0.0.1:{port}/0"

    def answers():
        with suppress(redis.ConnectionError):
            return redis.Redis.from_url(url).ping()

    # The append-only file is a record of all that passed through.
    flags = f"--bind 127.0.0.1 --port {port} --requirepass {PASSWORD} --appendonly yes".split()
    (tmp_path / "redis").mkdir()
    with running("redis-server", *flags, cwd=tmp_path / "redis", stdout=subprocess.DEVNULL):
        wait_until(answers)
        yield url


def worker(queue, name, jobs=1):
    """In a folder, and with a cache and a model name, of its own."""
    home = Path(name).absolute()
    home.mkdir()
    own = {"TWOSOURCE_CACHE": str(home / "cache"), "TMPDIR": str(home), "MODEL": f"openai/{name}"}
    return running(
        BIN / "twosource", "worker", "--queue", queue, "--jobs", jobs, cwd=home, env=os.environ | own
    )


def batch(queue, topics=TOPICS):
    Path("topics.txt").write_text("\n".join(topics))
    return dispatch(["batch", "topics.txt", "--queue", queue, "--out", "runs", "--depth", "quick"])


def index():
    return list(csv.DictReader(Path("runs/index.csv").read_text("utf-8-sig").splitlines()))


def test_each_topic_has_one_report_although_a_worker_is_killed(lab, queue, monkeypatch, capsys):
    workers, doomed_is_busy = {}, threading.Event()

    def before(call):
        if call.body["model"] == "spared":
            doomed_is_busy.wait(PATIENCE)
        elif call.task == "read" and not doomed_is_busy.is_set():
            doomed_is_busy.set()
            time.sleep(2.5)  # its earlier steps reach Redis
            workers["doomed"].kill()

    lab.configure("sources.yaml", "plugins: {own: {tool: SerperDevTool, options: {api_key: plugin-secret}}}")
    with lab.serving(before=before), ExitStack() as stack:
        workers.update({name: stack.enter_context(worker(queue, name)) for name in ("doomed", "spared")})
        monkeypatch.delenv("OPENAI_API_KEY")  # only the workers have one
        assert batch(queue) == 0
    assert workers["doomed"].returncode == -9
    assert "has gone silent" in capsys.readouterr().err
    assert [(row["topic"], row["status"]) for row in index()] == [(topic, "complete") for topic in TOPICS]
    reports = list(Path("runs").glob("*/report.json"))
    assert len(reports) == len(TOPICS)
    assert all(dispatch(["verify", str(report.parent)]) == 0 for report in reports)
    assert Counter(call.topic for call in lab.model.asked("plan")) == dict.fromkeys(TOPICS, 1)
    passed = b"".join(path.read_bytes() for path in Path("redis").rglob("*.aof"))
    assert b"Velmar" in passed
    assert b"sk-test-secret" not in passed
    assert b"plugin-secret" not in passed


def test_a_workers_rejected_key_stops_the_batch(lab, queue, capsys):
    rejected = Response({"error": {"message": "Bad key"}}, status=401)
    with lab.serving(default=lambda call: rejected), worker(queue, "keyless"):
        assert batch(queue, [f"Topic {number}" for number in range(40)]) == 1
    assert "On the worker" in capsys.readouterr().err
    assert Counter(row["status"] for row in index())["not_started"] > 20
    assert all("rejected the key" in row["problem"] for row in index())


def test_a_wrong_password_is_named_but_not_shown(lab, queue, capsys):
    assert batch(queue.replace(PASSWORD, "wrong-secret")) == 1
    said = capsys.readouterr().err + Path("runs/index.md").read_text()
    assert "refused the password" in said
    assert "wrong-secret" not in said


def test_a_redis_that_is_not_there_is_an_error(lab, capsys):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"redis://:{PASSWORD}@127.0.0.1:{closed.getsockname()[1]}"
        assert (batch(url), dispatch(["worker", "--queue", url])) == (1, 1)
    said = capsys.readouterr().err
    assert said.count("Cannot use Redis at 127.0.0.1") == 2
    assert PASSWORD not in said


@pytest.mark.parametrize(
    "url", ["", "amqp://:secret@a.example", "redis://:secret/x@a.example", "a.example:1"]
)
def test_a_malformed_address_is_bad_usage(lab, url, capsys):
    assert batch(url) == 2
    assert "secret" not in capsys.readouterr().err


def test_without_the_extra_the_error_says_how_to_install_it(lab, monkeypatch, capsys):
    for name in ("broker", "remote", "worker"):
        monkeypatch.delitem(sys.modules, f"crew.runs.batch.{name}", raising=False)
    monkeypatch.setitem(sys.modules, "celery", None)
    assert batch("redis://queue.example") == 2
    assert "twosource[queue]" in capsys.readouterr().err


def test_only_the_latest_holder_of_a_ticket_may_write_and_only_inside_the_folder(queue, tmp_path):
    from crew.errors import TwosourceError
    from crew.runs.batch.lease import Lease, Order

    client = redis.Redis.from_url(queue)
    lease = Lease(client, "t")
    lease.offer(Order(topic="x", options={}, config={}), {})
    assert lease.take("slow")
    assert lease.take("eager") is None
    client.delete("twosource:t:lease")  # it lapses
    assert lease.take("next")
    assert not lease.save("slow", {"report.json": b"{}"}, is_last=True)
    assert lease.save("next", {"../outside": b"x"})
    with pytest.raises(TwosourceError, match="outside the run folder"):
        lease.unpack(tmp_path / "run")
    assert not (tmp_path / "outside").exists()
