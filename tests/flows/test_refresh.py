"""Bringing a finished run up to date."""

import shutil
from pathlib import Path

import pytest

from crew import ConfigError, TwosourceError, ask, refresh
from crew.cli.main import dispatch
from crew.runs.dossiers import load_dossier
from crew.runs.verify import verify_folder
from tests.support.model import faithful
from tests.support.web import BRIDGE

RELEASED = Path(__file__).parents[1] / "runs" / "format_1"
ROADS, GAZETTE, WALKS = BRIDGE
PAGES = {
    **BRIDGE,
    "http://lamps.example/a": "The Velmar bridge is lit by long rows of lamps.",
    "http://paint.example/a": "The long Velmar bridge was painted green.",
}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def save_pages(run, folder, old, new):
    """The run's pages as files, with one phrase changed."""
    folder.mkdir()
    for source in load_dossier(run).sources:
        header = f"---\nurl: {source.url}\npublisher: {source.publisher}\n---\n"
        (folder / f"{source.id}.md").write_text(header + source.text.replace(old, new), "utf-8")


def body(report):
    return [
        sentence.text
        for section in report.sections
        for block in section.blocks
        for sentence in block.sentences
    ]


def test_nothing_changed_costs_no_model_call_and_a_page_out_of_reach_is_not_gone(lab, capsys):
    first = lab.run()
    before = files_in(lab.out)

    with lab.serving():
        assert dispatch(["refresh", "run", "--out", "same"]) == 0
        assert not lab.model.calls
        assert {request.target for request in lab.web.requests} >= set(BRIDGE)
    assert capsys.readouterr().out.startswith("Nothing has changed since")

    with lab.serving({**BRIDGE, WALKS: 403}):
        walled = refresh("same", out="walled")
    assert (walled.status, walled.changes, walled.claims) == ("partial", [], first.claims)
    assert (walled.summary, walled.sections) == (first.summary, first.sections)
    assert "not everything could be checked" in Path("walled/report.md").read_text("utf-8")

    with (
        lab.serving(dict.fromkeys(BRIDGE, 502)),
        pytest.raises(TwosourceError, match="No page could be reached"),
    ):
        refresh("run", out="offline")
    assert files_in(lab.out) == before


def test_what_is_new_changed_and_gone_is_shown_with_both_quotes_and_the_rest_stays(lab):
    def worded(call):
        reply = faithful(call)
        for sentence in reply["blocks"][0]["paragraph"]:
            sentence["text"] = f"Notably, {sentence['text']}"
        return reply

    def overreaching(call):
        reply = faithful(call)
        numbers = [number for number, text in call.sentences.items() if "840" in text]
        return reply | {
            "replace": [{"number": n, "text": "It is 840 metres long.", "claims": ["C1"]} for n in numbers]
        }

    first = lab.run(pages=PAGES, write=worded)
    now = {
        **PAGES,
        WALKS: "Bring a coat if you walk here. The Velmar bridge has 16 stone piers.",
        GAZETTE: f"{BRIDGE[GAZETTE]} Subscribe today.",
        "http://lamps.example/a": 404,
        "http://news.example/b": "The long Velmar bridge was painted green. The Velmar bridge closes on Sundays.",
    }
    with lab.serving(now, update=overreaching):
        report = refresh(first, out="now", format="docx")

    claims = {claim.id: claim.text for claim in report.claims}
    assert [(c.kind, claims.get(c.claim), c.before, c.before_status) for c in report.changes] == [
        ("changed", "The Velmar bridge has 16 stone piers.", "The Velmar bridge has 14 stone piers.", "unverified"),
        ("changed", "The long Velmar bridge was painted green.", "The long Velmar bridge was painted green.", "unverified"),
        ("gone", None, "The Velmar bridge is lit by long rows of lamps.", "unverified"),
        ("new", "The Velmar bridge closes on Sundays.", None, None),
    ]  # fmt: skip
    kept = [text for text in body(first) if "840" in text or "green" in text]
    assert sorted(body(report)) == sorted(
        [*kept, claims[report.changes[0].claim], "The Velmar bridge closes on Sundays."]
    )
    assert not any("Lorries" in call.prompt for call in lab.model.asked("read"))
    markdown = Path("now/report.md").read_text("utf-8")
    opening = markdown.partition("## Conclusion")[0]
    assert "Before: “The Velmar bridge has 14 stone piers.”" in opening
    assert "Now: “The Velmar bridge has 16 stone piers.” [1]" in opening
    assert "rows of lamps" in Path("now/report.html").read_text("utf-8")
    assert not verify_folder(Path("now")).problems

    Path(f"now/pages/{report.changes[0].before_source}.txt").write_text("Altered.")
    assert any("change 1" in problem for problem in verify_folder(Path("now")).problems)


def test_a_released_folder_is_refreshed_and_a_source_that_corrects_itself_ends_a_dispute(lab):
    folder = shutil.copytree(RELEASED, lab.home / "old")
    with pytest.raises(ConfigError, match="Leave out --language"):
        refresh(folder, language="zh", model="none")

    save_pages(folder, lab.home / "files", "395 million", "310 million")
    with lab.serving():
        report = refresh(folder, sources="files", out="now")

    assert [(change.kind, change.before_claim) for change in report.changes] == [
        ("changed", "C1"),
        ("changed", "C7"),
    ]
    assert "395 million" in report.changes[1].before_quote
    assert "310 million" in report.changes[1].quote
    assert (report.summary[0].claims, report.summary[0].status) == (["C1"], "verified")
    assert not any("395" in sentence.text for sentence in report.sentences())
    assert not verify_folder(Path("now")).problems


def test_a_step_that_fails_costs_only_what_is_new(lab):
    first = lab.run()
    with lab.serving({**BRIDGE, "http://news.example/b": BRIDGE[WALKS]}, voices=lambda _: "No."):
        report = refresh(first)
    assert [claim.status for claim in report.claims] == ["verified", "unverified"]
    assert not report.changes


@pytest.mark.downloads
def test_without_a_key_a_released_folder_is_refreshed_and_then_asked(lab):
    folder = shutil.copytree(RELEASED, lab.home / "old")
    save_pages(folder, lab.home / "files", "395 million", "410 million")

    report = refresh(folder, model="none", sources="files", out="now")
    [change] = report.changes
    assert (change.kind, change.before_claim, change.before_status) == ("changed", "C7", "disputed")
    assert "410 million" in report.summary[1].text
    assert report.summary[0] == load_dossier(folder).summary[0]

    answer = ask(report, "How many turbines does it run?", model="none", out="turbines")
    assert "24 turbines" in answer.summary[0].text
    assert not answer.queries
    assert not verify_folder(Path("now")).problems + verify_folder(Path("turbines")).problems
