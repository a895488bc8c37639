"""Run folders with a dossier, one of each kind. The fixtures are frozen: never regenerate or edit them."""

import json
import shutil
from pathlib import Path

import pytest

from crew import ask
from crew.cli.main import dispatch
from crew.runs.dossiers import load_dossier

FOLDERS = Path(__file__).parent / "format_2"


def holds(whole, part):
    """Later releases may add fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize("kind", ["research", "audit", "ask", "refresh"])
def test_a_finished_run_opens_whole(lab, kind):
    shutil.copytree(FOLDERS / kind, lab.out)
    assert holds(load_dossier(lab.out).model_dump(mode="json"), json.loads(lab.read("dossier.json")))
    assert dispatch(["render", str(lab.out), "--format", "html"]) == 0
    assert dispatch(["verify", str(lab.out)]) == 0
    assert "Velmar bridge" in lab.read("report.html")


def test_a_finished_run_can_be_asked(lab):
    with lab.serving():
        answer = ask(shutil.copytree(FOLDERS / "research", lab.out), "How long is the Velmar bridge?")
    assert any("840" in claim.text and claim.status == "verified" for claim in answer.claims)
    assert lab.web.requests == []


def test_a_run_stopped_in_the_outline_goes_on_from_there(lab):
    shutil.copytree(FOLDERS / "interrupted", lab.out)
    with lab.serving():
        assert dispatch(["resume", str(lab.out)]) == 0
    assert (lab.web.requests, lab.model.asked("read"), lab.model.asked("cross_check")) == ([], [], [])
    report = json.loads(lab.read("report.json"))
    assert any("840" in claim["text"] and claim["status"] == "verified" for claim in report["claims"])
    assert dispatch(["verify", str(lab.out)]) == 0
