"""A whole run through a real searx (`apt install searx`), whose one engine is a local database."""

import os
import shutil
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from crew import research
from crew.runs.verify import verify_folder
from tests.support.web import BRIDGE, TOPIC, searched

EXAMPLE = Path("/usr/share/doc/searx/examples/settings.yml")
pytestmark = pytest.mark.skipif(
    not (shutil.which("searx-run") and EXAMPLE.exists()), reason="needs Debian's searx"
)


def write_settings(folder, port):
    with closing(sqlite3.connect(folder / "pages.db")) as database, database:
        database.execute("CREATE TABLE pages (url, title, content)")
        database.executemany("INSERT INTO pages VALUES (?, 'Local notes', ?)", BRIDGE.items())
    engine = {"name": "pages", "engine": "sqlite", "shortcut": "p", "categories": "general"}
    engine |= {"database": str(folder / "pages.db"), "result_template": "default.html"}
    engine["query_str"] = "SELECT * FROM pages WHERE :query LIKE '%Velmar%'"
    settings = yaml.safe_load(EXAMPLE.read_text(encoding="utf-8")) | {"engines": [engine]}
    settings["server"] |= {"port": port, "bind_address": "127.0.0.1", "secret_key": "for-this-test"}
    settings["outgoing"]["request_timeout"] = 10
    (folder / "searx.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    return folder / "searx.yml"


@pytest.fixture
def searx(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    environment = {"PATH": os.environ["PATH"], "SEARX_SETTINGS_PATH": str(write_settings(tmp_path, port))}
    log = tmp_path / "searx.log"
    with (
        log.open("w") as out,
        subprocess.Popen(["searx-run"], env=environment, stdout=out, stderr=out) as server,
    ):
        try:
            deadline = time.monotonic() + 60
            while not listens(port):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_run_through_searx_verifies_what_two_pages_state(lab, searx, monkeypatch):
    with lab.serving():
        monkeypatch.setenv("SEARXNG_URL", searx)
        report = research(TOPIC, search=["searxng"], out=lab.out)
    assert searched(lab.web) == []
    assert any(claim.status == "verified" and "840" in claim.text for claim in report.claims)
    assert not verify_folder(lab.out).problems
