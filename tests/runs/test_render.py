"""`twosource render`, and the formats that a run writes."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import bibtexparser
import pytest
import rispy

from crew.cli.main import dispatch
from crew.errors import TwosourceError
from crew.runs.folder import finished_report
from crew.runs.renderings import save_renderings
from crew.runs.verify import verify_folder
from tests.report.samples import EN


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copytree(Path(__file__).parent / "format_1", tmp_path / "run"))


def render(run, formats="html", *flags):
    return dispatch(["render", str(run), "--format", formats, *map(str, flags)])


def replace(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def rewrite(run, *, sealed=True, **fields):
    data = json.loads((run / "report.json").read_bytes()) | fields
    if not sealed:
        del data["seal"]
    (run / "report.json").write_text(json.dumps(data))


def test_an_earlier_releases_folder_renders_in_every_format_and_still_verifies(run):
    rewrite(run, reviewed_by="us")
    for _ in range(2):
        assert render(run, "md,html,docx,pdf") == 0
    assert [(run / f"report.{kind}").read_bytes()[:2] for kind in ("html", "docx", "pdf")] == [
        b"<!",
        b"PK",
        b"%P",
    ]
    assert (verify_folder(run).problems, verify_folder(run).caveats) == ([], [])
    assert json.loads((run / "report.json").read_bytes())["reviewed_by"] == "us"


def test_references_are_exported_and_may_then_be_edited_or_taken_away(run):
    assert render(run, "bib,ris") == 0
    entries = bibtexparser.parse_file(str(run / "report.bib")).entries
    records = rispy.load(run / "report.ris", encoding="utf-8")
    assert len(entries) == 4
    assert [[entry["url"]] for entry in entries] == [record["urls"] for record in records]
    (run / "report.ris").unlink()
    replace(run / "report.bib", "@misc", "@online")
    assert verify_folder(run).problems == []


def test_report_json_is_all_that_it_takes(run, tmp_path):
    shutil.copy(run / "report.json", tmp_path)
    script = "import sys, crew.cli.main as m; print(m.dispatch(['render', 'report.json']), 'crewai' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["report.html", "0 False"]
    assert "310 million crowns" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_an_unedited_file_is_renewed_with_the_users_labels(run, tmp_path):
    assert render(run) == 0
    (tmp_path / "own").mkdir()
    (tmp_path / "own/labels.yaml").write_text("en: {html: {picture: Our map}}")
    assert render(run, "html", "--config", tmp_path / "own") == 0
    assert "Our map" in (run / "report.html").read_text(encoding="utf-8")
    assert verify_folder(run).problems == []


@pytest.mark.parametrize("kind", ["md", "html", "docx"])
def test_an_edited_file_is_left_alone_and_the_other_formats_are_written(run, capsys, kind):
    assert render(run, kind) == 0
    path = run / f"report.{kind}"
    path.write_bytes(edited := path.read_bytes() + b"Mine.")
    assert render(run, f"{kind},pdf") == 1
    assert "Rename or delete it" in capsys.readouterr().err
    assert (path.read_bytes(), (run / "report.pdf").exists()) == (edited, True)
    outcome = verify_folder(run)
    assert (outcome.caveats if kind == "docx" else outcome.problems)[0].startswith(path.name)
    path.unlink()
    assert (render(run, kind), verify_folder(run).problems) == (0, [])


def test_a_file_that_we_never_wrote_is_left_alone(run):
    (run / "report.html").write_text("Mine.")
    assert (render(run), (run / "report.html").read_text()) == (1, "Mine.")


def test_an_altered_report_is_not_rendered(run, capsys):
    replace(run / "report.json", "310 million", "31 million")
    assert render(run, "html,docx") == 1
    assert capsys.readouterr().err.count("has been altered") == 1
    assert not (run / "report.html").exists()


def test_a_report_without_a_seal_gets_a_warning_and_no_seal(run, capsys):
    rewrite(run, sealed=False)
    assert render(run) == 0
    assert "has no seal" in capsys.readouterr().err
    assert verify_folder(run).caveats
    rewrite(run, min_sources=5)
    assert render(run, "docx") == 1


@pytest.mark.parametrize(
    ("language", "heading", "warned"),
    [("zh-SG", "结论", False), ("zh-TW", "結論", False), ("fi", "Conclusion", True)],
)
def test_a_language_without_labels_falls_back(run, capsys, language, heading, warned):
    rewrite(run, sealed=False, language=language)
    assert render(run) == 0
    assert f"<h2>{heading}</h2>" in (run / "report.html").read_text(encoding="utf-8")
    assert ("No labels for the language" in capsys.readouterr().err) == warned


def test_bad_usage_names_the_next_step(run, tmp_path, capsys):
    def complaint(*arguments):
        assert render(*arguments) == 2
        return capsys.readouterr().err

    assert "'pdf', 'bib' or 'ris'" in complaint(run, "word")
    assert "is not a run folder" in complaint(tmp_path / "nowhere")
    rewrite(run, format=2)
    assert "upgrade" in complaint(run)
    (run / "report.json").rename(run / "trace.jsonl")
    assert "twosource resume" in complaint(run)


@pytest.mark.parametrize("error", [TwosourceError("No font was found."), KeyError("No font")])
def test_a_failing_format_costs_nothing_else_and_can_be_had_later(run, monkeypatch, error):
    def fail(report, labels):
        raise error

    told = []
    with monkeypatch.context() as patch:
        patch.setattr("crew.report.docx.render_docx", fail)
        save_renderings(run, finished_report(run), EN, ["docx"], lambda code, text: told.append(text))
    assert "No font" in told[0]
    assert told[0].endswith(f"twosource render {run} --format docx")
    assert finished_report(run).notices[-1].text == told[0]
    for name in ("report.md", "report.html"):
        assert "report.docx was not written" in (run / name).read_text(encoding="utf-8")
    assert (render(run, "docx,html"), verify_folder(run).problems) == (0, [])
    assert "was not written" not in (run / "report.html").read_text(encoding="utf-8")


def test_a_run_writes_the_page_and_the_formats_asked_for(lab):
    lab.run(options={"format": "docx"})
    assert {path.suffix for path in lab.out.glob("report.*")} == {".md", ".html", ".json", ".docx"}
    assert verify_folder(lab.out).problems == []
    replace(lab.out / "report.html", "<h1>", "<h1>Not ")
    assert verify_folder(lab.out).problems[0].startswith("report.html, line")
