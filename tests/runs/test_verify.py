"""`twosource verify`, on a stored run over the fictional example library.

Never regenerate `format_1/`: it stands for the folders that users already have.
"""

import json
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from crew.cli.main import dispatch
from crew.runs.verify import verify_folder


@pytest.fixture
def run(tmp_path):
    return Path(shutil.copytree(Path(__file__).parent / "format_1", tmp_path / "run"))


@contextmanager
def editing(run):
    report = json.loads((run / "report.json").read_bytes())
    yield report
    (run / "report.json").write_text(json.dumps(report, sort_keys=True))


def problems(run):
    return "\n".join(verify_folder(run).problems)


def first(report, status):
    return next(claim for claim in report["claims"] if claim["status"] == status)


def test_a_folder_from_an_earlier_release_passes_without_crewai(run):
    script = "import sys, crew.cli.main as m; print(m.dispatch(['verify', '.']), 'crewai' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=run)
    assert done.stdout.splitlines()[-1] == "0 False"


def test_a_fresh_run_with_the_users_own_labels_passes(lab):
    lab.configure("labels.yaml", "en: {unverified: '[?]', conclusion: In short}")
    lab.run()
    shutil.rmtree(lab.home / "config")
    assert (verify_folder(lab.out).problems, verify_folder(lab.out).caveats) == ([], [])


def test_reformatting_extra_fields_line_ends_and_further_files_are_no_alteration(run):
    with editing(run) as report:
        report["reviewed"] = {"by": "us"}
        report["claims"][0]["tags"] = [{"id": "x"}]
        report["summary"][0]["id"] = 1
        report["usage"]["cost_usd"] = 0
    for path in [run / "report.md", *run.glob("pages/*")]:
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    (run / "report.html").write_text("<p>Rendered later.</p>")
    assert problems(run) == ""


@pytest.mark.parametrize(
    ("path", "value", "place"),
    [
        ("claims.0.text", "It was free.", "claim C1: `text`"),
        ("claims.0.confidence", "medium", "claim C1: `confidence`"),
        ("claims.0.status", "proven", "claim C1: `status`"),
        ("claims.0.evidence.0.quote", "Orvanna", "claim C1, quote 1: `quote`"),
        ("claims.0.evidence.0.origin", "O9", "claim C1, quote 1: `origin`"),
        ("claims.0.evidence", [], "claim C1, quote 1: has been removed"),
        ("sources.0.url", "https://other.example", "source S1: `url`"),
        ("sources.0.id", "../../S1", "lies outside the run folder"),
        ("origins.0.name", "Someone", "origin O1: `name`"),
        ("summary.0.text", "It was free.", "conclusion sentence 1: `text`"),
        ("sections.0.blocks.0.sentences.0.text", "It was free.", "section 1, block 1, sentence 1: `text`"),
        ("disputes", [], "dispute 1: has been removed"),
        ("seal", None, "`seal` has been altered"),
    ],
)
def test_an_edit_to_the_json_is_named(run, capsys, path, value, place):
    with editing(run) as item:
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        for step in steps:
            item = item[step]
        item[last] = value
    assert dispatch(["verify", str(run)]) == 1
    assert place in capsys.readouterr().out


def test_a_removed_mark_is_named_by_line_and_heading(run):
    text = (run / "report.md").read_text(encoding="utf-8")
    (run / "report.md").write_text(text.replace("[disputed]", "", 1), encoding="utf-8")
    assert problems(run).startswith("report.md, line 5, under “Conclusion”: has been altered")


@pytest.mark.parametrize("name", ["pages/S1.txt", "report.md", "report.json"])
def test_a_file_that_is_added_to_or_missing_is_named(run, name):
    with (run / name).open("a") as file:
        file.write("\nIt was free.")
    assert problems(run).startswith(name)
    (run / name).unlink()
    assert problems(run) == f"{name}: is missing"


def test_the_promises_are_checked_even_without_a_seal(run):
    with editing(run) as report:
        del report["seal"]
    assert (problems(run), len(verify_folder(run).caveats)) == ("", 1)
    with editing(run) as report:
        claim = first(report, "disputed")
        claim["status"] = "verified"
        claim["evidence"][0]["quote"] = "It was free."
        report["min_sources"] = 5
        report["summary"][0] |= {"text": "It was a gift.", "claims": ["C99"]}
    found = problems(run)
    for problem in (
        "“It was free.” is not in pages/",
        "of the 5 origins needed",
        "a contradiction of it stands",
        "does not go with low confidence",
        "but its weakest claim is",
        "cites C99",
        "“It was a gift.” is not in report.md",
    ):
        assert problem in found


def test_no_run_folder_or_an_unknown_format_is_bad_usage(run):
    assert dispatch(["verify", str(run / "nowhere")]) == 2
    with editing(run) as report:
        report["format"] = 2
    assert dispatch(["verify", str(run)]) == 2


def test_an_unfinished_run_is_pointed_to_resume(tmp_path, capsys):
    (tmp_path / "trace.jsonl").touch()
    assert dispatch(["verify", str(tmp_path)]) == 1
    assert "twosource resume" in capsys.readouterr().out
