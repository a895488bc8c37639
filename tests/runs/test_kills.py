"""Real processes, killed at seeded points, and resumed."""

import json
import os
import random
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from crew.runs.verify import verify_folder
from tests.support.forks import forked, needs_fork
from tests.support.model import Message, faithful
from tests.support.web import BRIDGE, TOPIC

pytestmark = needs_fork

PAGES = BRIDGE | {
    "http://gone.example/bridge": 404,
    "http://firms.example/a": "Ostrand Works designed the crossing in 1962.",
    "http://annals.example/b": "In 1962 Ostrand Works designed the crossing, its first.",
    "http://tolls.example/c": "A ferry ticket costs 4 crowns.",
}


def pick(call):
    if call.tool_results or "Ostrand" in call.prompt:
        return faithful(call)
    return Message(searches=[{"query": "ferry ticket costs"}, {"query": "stone piers"}])


def review(call):
    question = "Ostrand Works designed the crossing"
    if "1962" in call.prompt:
        return {"done": True}
    return {"questions": [{"question": question, "queries": [question]}]}


@pytest.fixture
def forks(lab):
    with lab.serving(PAGES, pick=pick, review=review), forked(lab) as forks:
        yield forks


def outcome(folder):
    report = json.loads(Path(folder, "report.json").read_text())
    del report["seal"], report["usage"]["seconds"]
    report["notices"].sort(key=str)
    report["queries"].sort()
    trace = map(json.loads, Path(folder, "trace.jsonl").read_text().splitlines())
    return report, Counter((entry["kind"], entry.get("task")) for entry in trace)


def saved_requests(folder):
    steps = [json.loads(path.read_text()) for path in Path(folder, ".resume").glob("step-*")]
    return sum(bool(step["trace"]) for step in steps)


def test_runs_killed_at_twenty_points_end_as_if_undisturbed_and_repeat_nothing_saved(forks):
    command = ("run", TOPIC, "--no-cache", "--out")
    assert forks.run(*command, "whole") == 0, Path("stderr.txt").read_text()
    expected, needed = outcome("whole"), Counter(forks.requests())
    assert any(call.tool_results for call in forks.lab.model.calls)
    chance = random.Random(5)
    # Four runs, each killed five times, and each time further on.
    for folder in "abcd":
        arguments, asked = (*command, folder), Counter()
        for _ in range(5):
            before = saved_requests(folder)
            point = chance.randint(2, needed.total() // 5 - 1)
            assert forks.run(*arguments, after=point, delay=chance.uniform(0, 0.02)) == -signal.SIGKILL
            assert len(forks.requests()) <= needed.total() - before
            asked.update(forks.requests())
            arguments = ("resume", folder)
        before = saved_requests(folder)
        assert before >= 5
        if folder == "d":  # a new interpreter, in which sets have another order
            forks.lab.model.calls.clear()
            forks.lab.web.requests.clear()
            fresh = [sys.executable, "-c", "from crew.cli.main import main; main()", *arguments]
            subprocess.run(fresh, env=os.environ | {"PYTHONHASHSEED": "2"}, check=True, capture_output=True)
        else:
            assert forks.run(*arguments) == 0, Path("stderr.txt").read_text()
        assert len(forks.requests()) == needed.total() - before
        assert set(asked) | set(forks.requests()) == set(needed)
        assert outcome(folder) == expected
        assert not verify_folder(Path(folder)).problems

    assert forks.run(*command, "e", after=8, number=signal.SIGINT) == 130
    assert Path("stderr.txt").read_text().endswith("To continue: twosource resume e\n")
    assert forks.run("resume", "e") == 0
    assert outcome("e") == expected
