"""Follow-up questions on a finished run."""

import shutil
from pathlib import Path

import pytest

from crew import ConfigError, TwosourceError, ask
from crew.cli.main import dispatch
from crew.runs.service import Service
from crew.runs.verify import verify_folder
from tests.support.server import Response
from tests.support.web import BRIDGE, searched

RELEASED = Path(__file__).parents[1] / "runs" / "format_1"
PIERS, TOLL = "How many stone piers has the Velmar bridge?", "What toll do lorries pay?"
DESIGN = {
    "http://works.example/about": "Ostrand Works designed the crossing's steel arches.",
    "http://journal.example/arches": "In the end, the crossing's steel arches were designed by Ostrand Works.",
}


def fetched(web):
    return [request.target for request in web.requests if request.target.startswith("http")]


def test_a_chain_of_questions_uses_claims_then_stored_pages_and_only_then_searches(lab):
    first = lab.run()

    with lab.serving({**BRIDGE, **DESIGN}):
        toll = ask(first, TOLL, out="toll")
        assert [sentence.text for sentence in toll.summary] == ["Lorries pay a toll at the north end."]
        assert (toll.kind, toll.parent, toll.sections) == ("ask", str(lab.out), [])
        assert not lab.web.requests
        assert len(lab.model.asked("read")) == 1

        design = ask("toll", "Who designed the crossing's steel arches?", out="design")
        assert [(s.text, s.status) for s in design.summary[:1]] == [
            (DESIGN["http://works.example/about"], "verified")
        ]
        assert not set(fetched(lab.web)) & set(BRIDGE)

        del lab.model.calls[:], lab.web.requests[:]
        length = ask(design, "How long is the Velmar bridge?", out="length")
        assert [(claim.text, claim.status) for claim in length.claims] == [(first.claims[0].text, "verified")]
        assert {call.task for call in lab.model.calls} == {"recall", "write", "conclude"}
        assert "Lorries pay" in lab.model.asked("recall")[0].prompt
        assert not lab.web.requests

    assert "A follow-up to “What toll do lorries pay?”" in Path("design/report.md").read_text("utf-8")
    assert [verify_folder(Path(name)).problems for name in ("toll", "design", "length")] == [[], [], []]


def test_a_released_folder_keeps_its_dispute_and_no_search_says_that_it_did_not_look(lab, capsys):
    folder = shutil.copytree(RELEASED, lab.home / "old")
    cost = {"question": "What did the Orvanna station cost?", "claims": ["C1"]}
    with lab.serving(recall=lambda _: cost):
        report = ask(folder, "造价是多少？", no_search=True, out="cost")
    assert {claim.id: claim.status for claim in report.claims} == {"C1": "disputed", "C7": "disputed"}
    assert report.language == "zh"
    assert "What did the Orvanna station cost?" in lab.model.asked("conclude")[0].prompt
    assert not verify_folder(Path("cost")).problems

    with lab.serving(DESIGN):
        assert dispatch(["ask", str(folder), "Who designed the crossing's arches?", "--no-search"]) == 3
        assert not lab.web.requests
    assert "Nothing was searched" in capsys.readouterr().err


def test_a_question_on_private_files_stays_off_the_web_and_can_be_resumed(lab):
    (lab.home / "files").mkdir()
    (lab.home / "files" / "a.md").write_text(BRIDGE["http://walks.example/river"])
    lab.run(options={"sources": "files", "depth": "quick"})
    (lab.home / "files" / "b.md").write_text("Lorries pay a toll at the north end.")

    with (
        lab.serving(read=lambda _: Response({"error": {"message": "Bad key"}}, 401)),
        pytest.raises(TwosourceError),
    ):
        ask(lab.out, TOLL, out="toll")
    shutil.rmtree(lab.out)
    with lab.serving(), Service() as service:
        report = service.resume(Path("toll")).result()
    assert "north end" in report.summary[0].text
    assert not searched(lab.web)


def test_a_folder_that_cannot_be_followed_up_is_refused_before_any_work(lab):
    folder = shutil.copytree(RELEASED, lab.home / "old")
    with pytest.raises(ConfigError, match="is not a run folder"):
        ask(lab.home, PIERS)
    with pytest.raises(ConfigError, match="must lie outside it"):
        ask(folder, PIERS, out=folder / "answer")
    with pytest.raises(ConfigError, match="The question has no words"):
        ask(folder, "?")
    (folder / "pages" / "S1.txt").write_text("Altered.")
    with pytest.raises(TwosourceError, match="has been altered"):
        ask(folder, PIERS)
    assert not Path("outputs").exists()
