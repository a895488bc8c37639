import json

import pytest

from crew import TwosourceError
from crew.runs.service import Service
from tests.support.model import faithful
from tests.support.server import Response
from tests.support.web import TOPIC


def recorded(lab):
    return [json.loads(line) for line in lab.read("calls.jsonl").splitlines()]


def test_each_call_is_kept_as_a_chat_with_what_code_found_of_it(lab):
    def read(call):
        invented = {"claim": "The Velmar bridge cost 77 million.", "sentences": [1], "confidence": "high"}
        return {"notes": [*faithful(call)["notes"], invented]}

    def write(call):
        sentences = faithful(call)["blocks"][0]["paragraph"]
        return {"blocks": [{"paragraph": [*sentences, {"text": "It is 999 metres high.", "claims": ["C1"]}]}]}

    lab.run(
        f"{TOPIC} sk-test-secret",
        options={"record": True},
        plan=lambda call: {"questions": [{"question": TOPIC}]} if "could not be" in call.prompt else "Hm.",
        read=read,
        write=write,
    )

    calls = recorded(lab)
    meta = {call["meta"]["task"]: call["meta"] for call in calls}
    assert len(calls) == len(lab.model.calls)
    assert all([m["role"] for m in call["messages"]] == ["system", "user", "assistant"] for call in calls)
    assert [(call["meta"]["usable"], call["meta"]["retries"]) for call in calls[:2]] == [
        (False, 0),
        (True, 1),
    ]
    assert calls[0]["messages"][2]["content"] == "Hm."
    assert calls[2]["tools"][0]["function"]["name"] == "search"
    assert (meta["read"]["notes"], meta["read"]["notes_kept"]) == (2, 1)
    assert [meta["write"][f"sentences{kind}"] for kind in ("", "_passed", "_rejected")] == [3, 2, 1]
    assert "sk-test-secret" not in lab.read("calls.jsonl")


def test_a_resumed_run_goes_on_recording_after_a_torn_line(lab):
    with pytest.raises(TwosourceError):
        lab.run(options={"record": True}, outline=lambda _: Response({"error": {"message": "No."}}, 401))
    with (lab.out / "calls.jsonl").open("a") as file:
        file.write('{"messages": [')
    with lab.serving(), Service() as service:
        report = service.resume(lab.out).result()

    assert len(recorded(lab)) == report.usage.llm_calls
    assert {call["meta"]["run_status"] for call in recorded(lab)} == {"complete"}
