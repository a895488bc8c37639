"""Whole runs through Anthropic's and Google's own SDKs, against stand-ins that speak their protocols."""

import json
import threading
from contextlib import contextmanager

import pytest

from crew import TwosourceError, research
from tests.support.model import Call, faithful
from tests.support.server import Response, serve
from tests.support.web import BRIDGE, TOPIC, searched, small_web

QUERY = "Velmar bridge stone piers"
THOUGHT = 'I might say {"notes": []}.'
SIGNATURE = "c2lnbmVk"


def as_call(*parts):
    return Call({"messages": [{"role": "user", "content": part} for part in parts]})


def anthropic(body):
    said = [message["content"] for message in body["messages"]]
    blocks = [block for content in said if isinstance(content, list) for block in content]
    call = as_call(*(text for text in said if isinstance(text, str)), *(b.get("text") for b in blocks))
    if call.task == "pick" and not any(block["type"] == "tool_result" for block in blocks):
        [tool] = body["tools"]
        content = [
            {"type": "text", "text": "Let me search."},
            {"type": "tool_use", "id": "toolu_1", "name": tool["name"], "input": {"query": QUERY}},
        ]
    else:
        content = [{"type": "text", "text": json.dumps(faithful(call))}]
    return {
        "id": "m",
        "type": "message",
        "role": "assistant",
        "model": body["model"],
        "content": [{"type": "thinking", "thinking": THOUGHT, "signature": SIGNATURE}, *content],
        "stop_reason": "tool_use" if len(content) > 1 else "end_turn",
        "usage": {"input_tokens": 100, "output_tokens": 30},
    }


def gemini(body):
    parts = [part for content in body["contents"] for part in content["parts"]]
    call = as_call(*(part.get("text") for part in parts))
    if call.task == "pick" and not any("functionResponse" in part for part in parts):
        [tool] = body["tools"][0]["functionDeclarations"]
        part = {
            "functionCall": {"name": tool["name"], "args": {"query": QUERY}},
            "thoughtSignature": SIGNATURE,
        }
    else:
        part = {"text": json.dumps(faithful(call))}
    content = {"role": "model", "parts": [{"text": THOUGHT, "thought": True}, part]}
    return {
        "candidates": [{"content": content, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 10, "thoughtsTokenCount": 20},
    }


PROVIDERS = {
    anthropic: ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"),
    gemini: ("GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL"),
}
each_provider = pytest.mark.parametrize("provider", PROVIDERS)


@contextmanager
def serving(lab, provider, respond):
    key, address = PROVIDERS[provider]
    with (
        small_web(lab.monkeypatch, BRIDGE) as lab.web,
        serve(lambda request: respond(request.json)) as server,
    ):
        lab.monkeypatch.setenv(key, "test-secret")
        lab.monkeypatch.setenv("GOOGLE_API_KEY", "for-something-else")
        lab.monkeypatch.setenv(address, server.url)
        yield server


def refusal(status, message):
    return Response({"error": {"code": status, "message": message}}, status, {"Retry-After-Ms": "1"})


@each_provider
def test_a_key_is_enough_for_a_run_in_which_the_model_thinks_and_calls_tools(lab, provider):
    with serving(lab, provider, provider) as server:
        report = research(TOPIC)

    calls = len(server.requests)
    assert report.model.startswith(provider.__name__)
    assert (report.summary[0].status, report.notices) == ("verified", [])
    assert QUERY in searched(lab.web)
    assert "test-secret" in server.requests[0].headers.values()
    assert (report.usage.prompt_tokens, report.usage.completion_tokens) == (100 * calls, 30 * calls)


@each_provider
def test_a_run_that_failed_after_a_tool_call_goes_on_from_it(lab, provider):
    def has_searched(body):
        return QUERY in json.dumps(body)

    def fail_after_searching(body):
        return refusal(404, "gone") if has_searched(body) else provider(body)

    with serving(lab, provider, fail_after_searching) as first, pytest.raises(TwosourceError):
        research(TOPIC, out=lab.out)
    with serving(lab, provider, provider) as second:
        report = research(TOPIC, out=lab.out)

    assert second.requests[0].json == first.requests[-1].json
    assert (report.summary[0].status, report.notices) == ("verified", [])


@each_provider
def test_a_moment_of_overload_is_waited_out(lab, provider):
    troubles = [refusal(503, "The model is overloaded.")]
    with serving(lab, provider, lambda body: troubles.pop() if troubles else provider(body)):
        report = research(TOPIC)

    assert (report.summary[0].status, report.notices) == ("verified", [])


@each_provider
def test_a_model_that_never_answers_runs_out_its_timeout(lab, provider):
    lab.configure("settings.yaml", "model_timeout: 0.05")
    over = threading.Event()
    with serving(lab, provider, lambda body: provider(body) if not over.wait(1) else ""):
        with pytest.raises(TwosourceError, match="model_timeout"):
            research(TOPIC)
        over.set()


@pytest.mark.parametrize(
    ("provider", "status", "message"),
    [(anthropic, 401, "invalid x-api-key"), (gemini, 400, "API key not valid.")],
)
def test_a_rejected_key_is_named_once(lab, capfd, provider, status, message):
    with (
        serving(lab, provider, lambda _: refusal(status, message)),
        pytest.raises(TwosourceError, match=f"rejected the key.*{PROVIDERS[provider][0]}"),
    ):
        research(TOPIC)

    assert capfd.readouterr() == ("", "")
