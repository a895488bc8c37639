"""Runs that the first release left unfinished. Its own code made the fixtures: never regenerate or edit them."""

import json
import shutil
from pathlib import Path

from crew.cli.main import dispatch
from tests.support.web import BRIDGE

TUNNEL = {
    "http://rail.example/tunnel": "The Keld tunnel opened in 1931. Trains pass through every hour.",
    "http://history.example/keld": "Crowds came from every valley. In 1931 the Keld tunnel opened to passengers.",
}


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fetched(lab):
    return {request.target for request in lab.web.requests}


def assert_finished(folder, verified_figure):
    report = json.loads((folder / "report.json").read_bytes())
    assert report["status"] == "complete"
    assert any(
        verified_figure in claim["text"] and claim["status"] == "verified" for claim in report["claims"]
    )
    assert dispatch(["verify", str(folder)]) == 0


def resume(lab, fixture):
    shutil.copytree(Path(__file__).parent / fixture, lab.out)
    pages = contents(lab.out / "pages")
    with lab.serving():
        assert dispatch(["resume", str(lab.out)]) == 0
    assert len(pages) == 3
    assert contents(lab.out / "pages") == pages
    assert fetched(lab).isdisjoint(BRIDGE)


def test_a_run_stopped_in_the_outline_finishes_from_its_pages(lab):
    resume(lab, "format_1_interrupted")
    assert_finished(lab.out, "840")


def test_a_check_stopped_at_the_judge_finishes_from_its_pages(lab):
    resume(lab, "format_1_interrupted_check")
    assert_finished(lab.out, "840")
    claims = json.loads(lab.read("report.json"))["claims"]
    assert [claim["status"] for claim in claims] == ["verified", "unverified"]


def test_a_half_done_batch_does_only_what_is_left(lab):
    shutil.copytree(Path(__file__).parent / "format_1_batch", lab.home, dirs_exist_ok=True)
    batch = lab.home / "outputs/batch-topics-b1270f"
    finished = batch / "how-tall-stands-the-orsk-lighthouse-5bc014fba30d"
    interrupted = batch / "how-long-is-the-velmar-bridge-a034e3da66f7"
    before = contents(finished)
    with lab.serving(BRIDGE | TUNNEL):
        assert dispatch(["batch", "topics.txt"]) == 0

    assert contents(finished) == before
    assert not any("Orsk" in call.prompt for call in lab.model.calls)
    assert fetched(lab).isdisjoint(BRIDGE)
    assert len(contents(interrupted / "pages")) == 3
    [begun_now] = batch.glob("when-was-the-keld-tunnel-opened-*")
    for folder, figure in ((finished, "52"), (interrupted, "840"), (begun_now, "1931")):
        assert_finished(folder, figure)
    assert "3 complete" in (batch / "index.md").read_text(encoding="utf-8")
