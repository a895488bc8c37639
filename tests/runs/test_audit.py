"""Auditing someone else's report, with a stand-in model."""

import io
import json
from pathlib import Path

import docx
import lxml.html
import pytest

from crew import ConfigError, Document, TwosourceError, audit, check
from crew.cli.main import dispatch
from crew.runs.invariants import broken_promises
from crew.runs.verify import verify_folder
from tests.support.model import faithful
from tests.support.server import Response
from tests.support.web import BRIDGE, searched

ROADS, GAZETTE, WALKS = BRIDGE
GONE = "http://gone.example/page"
LENGTH, PIERS = "The Velmar bridge is 840 metres long", "The Velmar bridge has 14 stone piers"
DOCUMENTS = [Document(url=url, text=text) for url, text in BRIDGE.items()]
REPORT = f"""# The bridge

{LENGTH} [1][4]. The Velmar bridge has 16 stone piers [2]. Otters nest under the old mill [1].
The mayor opened it in person [3]. Why does that matter? Swans are fed there on Sundays.

[1] [4] {ROADS}
[2] {WALKS}
[3] {GONE}
"""
VERDICTS = ["supported", "contradicted", "not_supported", "unreadable", "no_claim", "uncited"]


def split(call):
    parts = {n: [] if text.endswith("?") else text.split(" because ") for n, text in call.sentences.items()}
    return {
        "split": [
            {"sentence": n, "claims": claims, "weight": 1 + 2 * (n == 1)} for n, claims in parts.items()
        ]
    }


def verdicts(report):
    return [sentence.verdict for sentence in report.audit]


def test_the_command_marks_each_sentence_and_finds_a_second_source(lab, capsys):
    Path("report.md").write_text(REPORT)
    with lab.serving(split=split):
        assert dispatch(["audit", "report.md", "--out", "run", "--format", "docx,pdf,bib"]) == 0
    sentences = json.loads(lab.read("report.json"))["audit"]
    assert [each["verdict"] for each in sentences] == VERDICTS
    assert sentences[0].items() >= {"text": f"{LENGTH}.", "citations": [ROADS], "status": "verified"}.items()
    printed = capsys.readouterr().out
    for text in (printed, lab.read("report.md").replace("\\", ""), lab.read("report.html")):
        assert text.index("16 stone piers") < text.index("Otters") < text.index("HTTP 404")
        assert f"The cited page has: {PIERS}" in text
        assert "[1][4] are the same page" in text
    page = lxml.html.fromstring(lab.read("report.html"))
    keys = {key for each in page.xpath("//@data-cards") for key in each.split()}
    assert keys == set(page.xpath("//@data-key"))
    assert "(contradicted)" in " ".join(
        each.text for each in docx.Document(lab.out / "report.docx").paragraphs
    )
    assert (lab.out / "report.pdf").exists()
    assert ROADS in lab.read("report.bib")
    assert verify_folder(lab.out).problems == []


def test_cited_only_searches_for_nothing_and_says_so(lab):
    with lab.serving(split=split):
        report = audit(REPORT, cited_only=True, out=lab.out)
    assert (verdicts(report), report.audit[0].status, searched(lab.web)) == (VERDICTS, "unverified", [])
    assert "No second source or dissent was sought" in lab.read("report.md")


def test_the_weightiest_claims_are_searched_for_and_the_rest_are_counted(lab):
    lab.configure("settings.yaml", "depths: {standard: {min_rounds: 1, rounds: 1, queries: 1}}")
    with lab.serving(split=split):
        audit(REPORT, out=lab.out)
    assert [query.startswith(LENGTH) for query in searched(lab.web)] == [True]
    assert "sought for 1 of the 5" in lab.read("report.md")


def test_with_documents_nothing_is_fetched_or_written_and_numbers_need_no_list(lab):
    with lab.serving(split=split):
        listed, bare = audit(REPORT, DOCUMENTS), audit(f"{PIERS} [3]. {LENGTH} [3].", DOCUMENTS)
    assert (verdicts(listed), verdicts(bare)) == (VERDICTS, ["supported", "not_supported"])
    assert bare.audit[1].status == "verified"
    assert not lab.web.requests
    assert not list(lab.home.iterdir())


def test_what_a_cited_page_lacks_is_named_unless_it_may_be_on_a_dead_link(lab):
    def cross_check(call):
        near = {"claim": "C3", "stance": "neither", "sentences": [2], "lacks": "granite"}
        return {
            "rulings": [ruling for ruling in faithful(call)["rulings"] if ruling["claim"] != "C3"] + [near]
        }

    cause = f"{PIERS} because rivers flood in spring"
    text = f"{cause} <{WALKS}>. Its piers are granite <{WALKS}>. {cause} <{WALKS}> <{GONE}>."
    with lab.serving(split=split, cross_check=cross_check):
        report = audit(text, DOCUMENTS[2:])
    added, loose, _ = report.audit
    assert verdicts(report) == ["partly_supported", "partly_supported", "unreadable"]
    assert "rivers flood in spring" in added.differences[0]
    assert "“granite”" in loose.differences[0]
    assert [(quote.stance, quote.quote) for quote in loose.quotes] == [("neither", f"{PIERS}.")]


def test_a_figure_that_the_model_mends_while_splitting_is_still_checked(lab):
    with lab.serving(split=lambda call: {"split": [{"sentence": 1, "claims": [f"{PIERS}."]}]}):
        report = audit(f"The Velmar bridge has 16 stone piers <{WALKS}>.", DOCUMENTS)
    assert verdicts(report) == ["contradicted"]


def test_a_page_that_was_not_judged_is_not_held_against_its_sentences(lab):
    with lab.serving(cross_check=lambda call: "I cannot say."):
        report = audit(f"{PIERS} <{WALKS}>.", DOCUMENTS)
    assert (verdicts(report), report.status) == (["unreadable"], "partial")


def test_a_report_is_fetched_from_its_address_but_never_from_a_private_one(lab):
    given = "http://blog.example/post"
    pages = dict(BRIDGE)
    with lab.serving(pages):
        pages[given] = f'{PIERS}<a href="{WALKS}">[1]</a>. {LENGTH} {lab.web.url}/x.'
        report = audit(given, cited_only=True)
        with pytest.raises(TwosourceError, match="Cannot read http"):
            audit(lab.web.url)
    assert verdicts(report)[:2] == ["supported", "unreadable"]
    assert "private" in report.links[1].problem
    assert all(request.target.startswith("http://") for request in lab.web.requests)


def test_one_silent_host_is_a_dead_link_but_many_are_an_outage(lab):
    with lab.serving(dict.fromkeys(BRIDGE, 502)):
        report = audit(f"{PIERS} <{WALKS}>.", cited_only=True)
        with pytest.raises(TwosourceError, match="No page could be reached"):
            audit(f"{PIERS} <{WALKS}> <{ROADS}> <{GAZETTE}>.", cited_only=True)
    assert (verdicts(report), report.status) == (["unreadable"], "no_evidence")


def test_a_chinese_report_from_standard_input_is_audited_in_chinese_and_stays_text(lab, monkeypatch):
    text = f"维尔玛大桥全长840米[1]。<script>x()</script>桥下有水獭筑巢[1]。\n\n参考文献\n[1] {ROADS}"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode("gbk"))))
    with lab.serving({ROADS: "维尔玛大桥全长840米。货车在北端缴费。"}):
        assert dispatch(["audit", "-", "--cited-only", "--out", "run"]) == 0
    assert "有依据 1 句，无依据 1 句" in lab.read("report.md")
    assert "&lt;script&gt;x()" in lab.read("report.html")
    assert "<script>x()" not in lab.read("report.html")
    assert "\\<script>x()" in lab.read("report.md")


def test_an_audit_is_resumed_without_its_file_and_repeats_nothing(lab):
    Path("report.md").write_text(REPORT)
    with lab.serving(split=split, cross_check=lambda call: Response("Bad key.", 401)):
        assert dispatch(["audit", "report.md", "--cited-only", "--out", "run"]) == 1
    Path("report.md").unlink()
    with lab.serving():
        assert dispatch(["resume", "run"]) == 0
    assert [each["verdict"] for each in json.loads(lab.read("report.json"))["audit"]] == VERDICTS
    assert (lab.model.asked("split"), lab.web.requests) == ([], [])


def test_verify_notices_a_quote_that_is_not_on_the_page_and_a_verdict_without_one(lab):
    with lab.serving(split=split):
        report = audit(REPORT, DOCUMENTS)
    report.audit[0].quotes[0] = report.audit[0].quotes[0].model_copy(update={"quote": "Made up."})
    report.audit[2].verdict = "supported"
    made_up, bare = broken_promises(report, {source.id: source.text for source in report.sources})
    assert "audited sentence 1: “Made up.” is not in pages/S1.txt" in made_up
    assert "audited sentence 3: is supported, but no quote" in bare


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ("", "no sentences"),
        ("report.md", r"audit\(Path"),
        (Path("gone.md"), "Cannot read"),
        (7, "Give its text"),
    ],
)
def test_what_is_no_report_is_refused_with_advice(lab, given, advice):
    with pytest.raises(ConfigError, match=advice):
        audit(given, model="none")


def test_check_points_a_paragraph_to_audit(lab):
    paragraph = f"{LENGTH}. {PIERS}. Lorries pay a toll at the north end."
    with lab.serving(), pytest.warns(UserWarning, match="twosource audit"):
        [claim] = check([paragraph], DOCUMENTS)
    assert "twosource audit" in claim.reason
    assert not claim.judged


def test_a_published_report_is_no_second_source_for_itself(lab):
    blog = "http://blog.example/bridge"
    text = (
        f"{LENGTH} [1]. Otters nest under the mill. Swans are fed on Sundays. The mayor opened it in person."
    )
    with lab.serving({ROADS: BRIDGE[ROADS], blog: text}, split=split):
        report = audit(f"{text}\n\n[1] {ROADS}", out=lab.out)
    assert (report.audit[0].verdict, report.audit[0].status) == ("supported", "unverified")
    assert [source.url for source in report.sources] == [ROADS]
    assert any(blog in notice.text and "own text" in notice.text for notice in report.notices)
    assert verify_folder(lab.out).problems == []


def test_a_files_name_with_a_space_is_not_audited_as_text():
    with pytest.raises(ConfigError, match="audit\\(Path"):
        audit("My Reports/bridge report.docx", DOCUMENTS)
