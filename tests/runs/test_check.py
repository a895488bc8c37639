"""`crew.check`, with a stand-in model as the judge."""

import json
import subprocess
import sys

import pytest

from crew import ConfigError, Document, check
from crew.runs.verify import verify_folder
from tests.support.web import BRIDGE, searched

TRUE, FALSE = "The Velmar bridge is 840 metres long.", "The Velmar bridge is 900 metres long."
LONE, UNHEARD = "The Velmar bridge has 14 stone piers.", "Otters nest under the old mill."
DOCUMENTS = [Document(url=url, text=text) for url, text in BRIDGE.items()]


def test_each_claim_gets_its_verdict_in_order_and_nothing_is_searched_or_written(lab):
    claims = [UNHEARD, TRUE, LONE, TRUE]
    with lab.serving():
        results = check(iter(claims), DOCUMENTS)
    assert [claim.text for claim in results] == claims
    assert [claim.status for claim in results] == ["unverified", "verified", "unverified", "verified"]
    assert [len(claim.support) for claim in results] == [0, 2, 1, 2]
    assert not lab.web.requests
    assert not list(lab.home.iterdir())


def test_an_empty_list_of_documents_is_not_a_request_to_search(lab):
    with lab.serving():
        [claim] = check([TRUE], [])
        assert check([]) == []
    assert (claim.status, claim.evidence, lab.web.requests) == ("unverified", [], [])


def test_documents_are_placed_by_their_addresses(lab):
    first, second, _ = BRIDGE.values()
    lab.configure("sources.yaml", "tiers: {trusted: [roads.example], blocked: [spam.example]}")
    documents = [
        Document(url="https://www.roads.example/a", text=first),
        Document(url="https://news.roads.example/b", text=second),
        Document(url="https://spam.example/c", text=second),
    ]
    with lab.serving(), pytest.warns(UserWarning, match="spam.example/c: it is blocked"):
        [claim] = check([TRUE], documents)
    assert (claim.status, claim.confidence) == ("unverified", "medium")


def test_documents_that_name_no_publisher_are_one_origin(lab):
    documents = [Document(url=f"notes.{n}", text=text) for n, text in enumerate(BRIDGE.values())]
    with lab.serving(), pytest.warns(UserWarning, match="count as one origin"):
        assert check([TRUE], documents)[0].status == "unverified"


@pytest.mark.parametrize(
    ("claims", "documents", "message"),
    [
        (TRUE, [], "must be a list of strings"),
        ([TRUE, 7], [], "Claim 2 is of type int"),
        ([" … "], [], "Claim 1 has no words"),
        (["long " * 300], [], "1,500 characters"),
        ([f"Claim {n}" for n in range(101)], None, "100 at most"),
        ([TRUE], DOCUMENTS[0], "`documents` must be a list"),
        ([TRUE], [{"url": "http://roads.example"}], "Document 1: text"),
    ],
)
def test_bad_input_is_refused_before_any_work(lab, claims, documents, message):
    with pytest.raises(ConfigError, match=message):
        check(claims, documents, model="none")
    assert not list(lab.home.iterdir())


def test_the_report_shows_refuted_and_unheard_claims_for_what_they_are(lab):
    with lab.serving():
        check([TRUE, FALSE, LONE, UNHEARD], out=lab.out)
    text = lab.read("report.md")
    assert f"1. Verified: “{TRUE}”" in text
    assert f"2. Contradicted: “{FALSE}”" in text
    assert f"3. Unverified: “{LONE}”" in text
    assert f"4. No source found: “{UNHEARD}”" in text
    assert f"Contradicts: “{TRUE}” [" in text
    report = json.loads(lab.read("report.json"))
    assert (report["checked"], report["summary"], report["sections"]) == (["C1", "C2", "C3", "C4"], [], [])
    assert verify_folder(lab.out).problems == []


def test_a_second_source_is_sought_away_from_the_first_publisher(lab):
    lab.configure("sources.yaml", "search_limits: {hits: 2}")
    first, second, _ = BRIDGE.values()
    pages = {
        "http://roads.example/a": first,
        "http://roads.example/b": first,
        "http://gazette.example/c": second,
    }
    with lab.serving(pages):
        [claim] = check([TRUE], out=lab.out)
    assert claim.status == "verified"
    assert searched(lab.web) == [TRUE, TRUE]


def test_the_local_judge_needs_neither_crewai_nor_any_other_model(tmp_path):
    script = """
import sys, crew, crew.llm.roster as roster
loaded = []
roster.store.is_ready = lambda model: True
roster.store.ensure = lambda model, say: loaded.append(model.purpose)
roster._entailment = lambda folder: lambda pairs: []
crew.check(["The sky is blue."], [], model="embedded")
print(loaded, "crewai" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=tmp_path)
    assert done.stdout == "['entailment'] False\n", done.stderr
