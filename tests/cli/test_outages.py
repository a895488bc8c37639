"""When we could not look, a command fails, and the same command finishes once we can."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from crew.cli.main import dispatch
from tests.support.backends import duckduckgo_page, send_engines_to
from tests.support.model import fake_model
from tests.support.network import dead_address
from tests.support.server import Response
from tests.support.sites import loopback_web
from tests.support.web import BRIDGE, TOPIC, page

DUCKDUCKGO = "/html.duckduckgo.com"
COMMANDS = {"run": ["run", TOPIC], "check": ["check", "claims.txt"], "batch": ["batch", "topics.txt"]}


@pytest.fixture
def web(lab, monkeypatch):
    Path("topics.txt").write_text(TOPIC)
    Path("claims.txt").write_text("The Velmar bridge is 840 metres long.")
    settings = {"search_limits": {"wait_seconds": 0}, "manners": {"services": {"duckduckgo": 6000}}}
    lab.configure("sources.yaml", json.dumps(settings))
    with loopback_web(monkeypatch) as web, fake_model() as model:
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        send_engines_to(monkeypatch, web.server.url)
        web.replies = {url: page(url, text) for url, text in BRIDGE.items()}
        web.replies["/search"] = {"results": [{"url": url, "title": "Velmar bridge"} for url in BRIDGE]}
        web.replies[DUCKDUCKGO] = duckduckgo_page(*BRIDGE)
        yield web


@contextmanager
def dead_proxy(web, monkeypatch):
    with dead_address() as address:
        monkeypatch.setenv("HTTP_PROXY", f"http://{address}")
        yield


@contextmanager
def suspended_engines(web, monkeypatch):
    suspended = {"results": [], "unresponsive_engines": [["google", "Suspended: CAPTCHA"]]}
    monkeypatch.setitem(web.replies, "/search", suspended)
    yield


@contextmanager
def block(web, monkeypatch):
    monkeypatch.setitem(web.replies, DUCKDUCKGO, Response("", 202))
    yield


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("outage", "search", "cause"),
    [
        (dead_proxy, "searxng", "proxy"),
        (suspended_engines, "searxng", "Suspended"),
        (block, "duckduckgo", "blocking"),
    ],
)
def test_an_outage_fails_and_the_same_command_later_finishes(web, capsys, command, outage, search, cause):
    arguments = [*COMMANDS[command], "--search", search, "--depth", "quick", "--out", "out"]
    with pytest.MonkeyPatch.context() as for_now, outage(web, for_now):
        assert dispatch(arguments) == 1
    assert cause in "".join(capsys.readouterr())
    assert not list(Path("out").rglob("report.json"))

    assert dispatch(arguments) == 0
    [path] = Path("out").rglob("report.json")
    report = json.loads(path.read_text("utf-8"))
    assert any(claim["status"] == "verified" and "840" in claim["text"] for claim in report["claims"])
    assert not {"search_failed", "page_skipped"} & {notice["code"] for notice in report["notices"]}
