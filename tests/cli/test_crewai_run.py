"""The real `crewai run`. It leans on switches that CrewAI does not document."""

import json
import shutil
from pathlib import Path

import pytest

from tests.cli.bridge import TOPIC, write_library
from tests.cli.terminals import BIN, FULL_SCREEN, HIDE_CURSOR, SHOW_CURSOR, on_terminal

ROOT = Path(__file__).parents[2]
WATCH = """
import sys

def watch(event, arguments):
    if event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1":
        with open("contacted.txt", "a") as log:
            print(arguments[0], file=log)
        raise OSError("tests stay on loopback")

sys.addaudithook(watch)
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A checkout's files without the developer's .env, and a user who has never run CrewAI."""
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(ROOT / "config", tmp_path / "config")
    write_library(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("UV_RUN_RECURSION_DEPTH", "1")  # as under `uv run`; else CrewAI has uv make a venv
    # The entry must switch these off itself. The watch stops whatever gets through, and notes it.
    for switch in ("DISABLE_TELEMETRY", "TRACING_ENABLED", "DISABLE_VERSION_CHECK"):
        monkeypatch.delenv(f"CREWAI_{switch}")
    monkeypatch.delenv("CI", raising=False)
    (tmp_path / "sitecustomize.py").write_text(WATCH)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    contacted = tmp_path / "contacted.txt"
    contacted.touch()
    yield
    assert contacted.read_text() == ""


def crewai_run(**inputs):
    return on_terminal([BIN / "crewai", "run", "--inputs", json.dumps({"sources": "library"} | inputs)])


def test_it_asks_for_a_topic_shows_progress_and_ends_by_itself(model):
    with crewai_run(out="run") as terminal:
        terminal.wait_for("Topic: ")
        terminal.type(f"{TOPIC}\n")
        assert terminal.finish() == 0, terminal.text
    assert "round 1 | " in terminal.text
    assert FULL_SCREEN not in terminal.text
    assert terminal.text.rstrip().endswith("report.md")
    assert "2019" in Path("run/report.md").read_text()
    assert Path("pyproject.toml").read_text() == (ROOT / "pyproject.toml").read_text()


def test_ctrl_c_stops_it_for_good_while_the_model_is_thinking(stuck_model):
    with crewai_run(topic=TOPIC) as terminal:
        terminal.wait_until(lambda: stuck_model.asked("read"))
        terminal.type("\x03")
        assert terminal.finish() == 130
    assert "twosource resume outputs/" in terminal.text.rpartition("twosource: interrupted.")[2]
    assert terminal.text.rfind(SHOW_CURSOR) > terminal.text.rfind(HIDE_CURSOR) >= 0
    assert stuck_model.calls[-1].task == "read"


def test_a_misspelt_input_exits_2_rather_than_being_dropped(model):
    with crewai_run(topic=TOPIC, dept="quick") as terminal:
        assert terminal.finish() == 2
    assert terminal.text.strip() == "twosource: Unknown input `dept`. Did you mean `depth`?"
