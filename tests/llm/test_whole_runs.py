"""Whole runs and batches against a provider that refuses, overflows, throttles and fails."""

import csv
import json
import random
import signal
import threading
from pathlib import Path

import pytest

from crew import TwosourceError, check, research
from crew.cli.main import dispatch
from crew.dossier import Document
from crew.runs.verify import verify_folder
from crew.text.words import estimate_tokens
from tests.llm.providers import error, openai_reply
from tests.support.forks import forked, needs_fork
from tests.support.model import Message, faithful
from tests.support.server import Response
from tests.support.web import BRIDGE, TOPIC

RISK = error(400, "Content Exists Risk")
WITH_TWO_MORE = BRIDGE | {
    "http://rumour.example/a": "The long Velmar bridge hides a zorblax vault under its deck.",
    "http://hearsay.example/b": "Divers photographed zorblax crates near the long Velmar bridge.",
}
PIERS, FERRY = "How many stone piers has the Velmar bridge?", "What does a ferry ticket cost?"
WITH_FERRY = BRIDGE | {
    "http://tolls.example/c": "A ferry ticket costs 4 crowns. Bicycles go free.",
    "http://harbour.example/d": "Since May the cost has stood still: 4 crowns is what a ferry ticket costs.",
}


def refusing(call):
    return RISK if "zorblax" in call.prompt else faithful(call)


def codes(report):
    return {notice.code for notice in report.notices}


def assert_the_other_pages_are_unharmed(lab, report, tasks=("write", "conclude", "audit")):
    assert (report.summary[0].status, "840" in report.summary[0].text) == ("verified", True)
    assert "What the sources say" in [section.title for section in report.sections]  # the model's outline
    assert "14 stone piers" in lab.read("report.md")
    for task in tasks:
        assert any("840" in call.prompt and "zorblax" not in call.prompt for call in lab.model.asked(task))


def test_two_refused_pages_cost_only_themselves(lab):
    report = lab.run(pages=WITH_TWO_MORE, default=refusing)

    assert_the_other_pages_are_unharmed(lab, report)
    refusals = " ".join(notice.text for notice in report.notices if notice.code == "refused")
    assert "rumour.example" in refusals
    assert "hearsay.example" in refusals


def test_two_pages_that_overflow_the_context_are_read_in_parts(lab):
    def respond(call):
        if estimate_tokens(call.prompt) > 3000:
            overflowed.append(call.task)
            return error(400, "This model's maximum context length is 3000 tokens.")
        return faithful(call)

    def padded(name, ending):
        return (
            " ".join(f"On day {n} the {name} diary records wind and light rain." for n in range(220)) + ending
        )

    overflowed = []
    pages = BRIDGE | {
        "http://keeper.example/a": padded("keeper", " The long Velmar bridge opened in spring."),
        "http://pilot.example/b": padded("pilot", " The long Velmar bridge was painted green."),
    }
    report = lab.run(pages=pages, default=respond)

    assert "read" in overflowed
    assert_the_other_pages_are_unharmed(lab, report)
    assert "opened in spring" in lab.read("report.md")
    assert "painted green" in lab.read("report.md")
    assert (report.status, "fallback" in codes(report)) == ("complete", False)


def test_text_that_is_refused_only_once_it_shares_a_prompt_costs_only_itself(lab):
    def respond(call):
        return RISK if "zorblax" in call.prompt and call.task != "read" else faithful(call)

    report = lab.run(pages=WITH_TWO_MORE, default=respond)

    shared = {call.task for call in lab.model.calls if "zorblax" in call.prompt and "840" in call.prompt}
    assert shared >= {"merge", "cross_check", "outline"}
    assert_the_other_pages_are_unharmed(lab, report)
    assert "fallback" not in codes(report)


@pytest.mark.parametrize("task", ["merge", "primary", "write", "audit"])
def test_a_refusal_in_one_shared_step_spares_the_rest_of_that_step(lab, task):
    report = lab.run(pages=WITH_TWO_MORE, **{task: refusing})

    assert_the_other_pages_are_unharmed(lab, report, [task])
    assert ("refused" in codes(report), "fallback" in codes(report)) == (True, False)


def test_a_run_with_only_empty_replies_fails_and_the_same_call_finishes_it_later(lab):
    is_down = True
    with lab.serving(default=lambda call: Message("") if is_down else faithful(call)):
        with pytest.raises(TwosourceError, match=r"no usable reply \(the reply was empty\)"):
            research(TOPIC, out=lab.out)
        is_down = False
        report = research(TOPIC, out=lab.out)

    assert (report.status, report.summary[0].status, report.notices) == ("complete", "verified", [])


def test_a_check_with_only_empty_replies_fails(lab):
    documents = [Document(url=url, text=text) for url, text in BRIDGE.items()]
    with lab.serving(default=lambda _: Message("")), pytest.raises(TwosourceError, match="no usable reply"):
        check(["The Velmar bridge is 840 metres long."], documents)


def test_verdicts_and_stances_in_other_words_are_understood(lab):
    def cross_check(call):
        return {"rulings": [ruling | {"stance": "Supported"} for ruling in faithful(call)["rulings"]]}

    def read(call):  # a note of low confidence gets the judge's second look
        return {"notes": [note | {"confidence": "low"} for note in faithful(call)["notes"]]}

    def judge(call):
        return {"verdicts": [{"id": int(number), "verdict": "Supported"} for number in call.pairs]}

    report = lab.run(cross_check=cross_check, read=read, judge=judge)

    assert lab.model.asked("judge")
    assert (report.summary[0].status, report.notices) == ("verified", [])


def test_a_report_names_the_model_that_took_over(lab, monkeypatch):
    def respond(call):
        return error(404, "No such model") if call.body["model"] == "gpt-6-luna" else faithful(call)

    with lab.serving(default=respond):
        monkeypatch.delenv("MODEL")
        report = research(TOPIC)

    assert (report.model, codes(report)) == ("openai/gpt-5.4-mini", {"model_replaced"})


def batch_command(*topics):
    Path("topics.txt").write_text("\n".join(topics), encoding="utf-8")
    return ["batch", "topics.txt", "--depth", "quick", "--out", "batch"]


def batch_rows():
    return list(csv.DictReader(Path("batch/index.csv").read_text("utf-8-sig").splitlines()))


def test_a_batch_shows_that_it_waits_and_stops_on_a_spent_quota(lab, capsys):
    replies = [error(429, "No credit", code="insufficient_quota"), error(429, "Slow down")]
    with lab.serving(default=lambda _: replies.pop()):
        assert dispatch([*batch_command(TOPIC, PIERS), "--jobs", "1"]) == 1

    assert "is rate-limited (HTTP 429). Waiting" in " ".join(capsys.readouterr().err.split())
    assert [row["status"] for row in batch_rows()] == ["failed", "not_started"]


@needs_fork
def test_a_batch_through_every_kind_of_trouble_ends_with_every_report_whole(lab):
    chance, lock, met = random.Random(12), threading.Lock(), set()
    soon = {"Retry-After": "0.02"}
    troubles = {
        "429": error(429, "Slow down", soon),
        "500": error(500, "Internal error", soon),
        "502": Response("Bad gateway", 502, soon),
        "529": error(529, "Overloaded", soon),
        "empty": Response(openai_reply("")),
    }
    last = {}

    def respond(call):
        if "zorblax" in call.prompt:
            met.add("refusal")
            return RISK
        with lock:
            # Each trouble passes: no prompt meets one twice in a row, as it would in an outage.
            asked = call.prompt.partition("Your last reply")[0].strip()
            kind = None if last.get(asked) or chance.random() > 0.4 else chance.choice(list(troubles))
            last[asked] = kind
            met.add(kind)
        return troubles[kind] if kind else faithful(call)

    command = batch_command(TOPIC, PIERS, FERRY)
    with lab.serving(WITH_TWO_MORE | WITH_FERRY, default=respond), forked(lab) as forks:
        for point in chance.sample(range(8, 20), 3):
            assert forks.run(*command, after=point) == -signal.SIGKILL
        assert forks.run(*command) == 0, Path("stderr.txt").read_text()

    assert met >= {*troubles, "refusal"}
    for row, answer in zip(batch_rows(), ["840 metres", "14 stone piers", "4 crowns"], strict=True):
        folder = Path("batch", row["folder"])
        report = json.loads((folder / "report.json").read_text("utf-8"))
        assert answer in row["conclusion"]
        assert "fallback" not in [notice["code"] for notice in report["notices"]]
        assert not verify_folder(folder).problems
    assert [row["verified"] for row in batch_rows()][::2] == ["1", "1"]
