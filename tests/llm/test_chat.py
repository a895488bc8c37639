"""What each way of failing costs a run."""

import socket

import pytest

from crew import ConfigError, TwosourceError, research
from crew.errors import KeyRejectedError
from crew.llm.chat import Chat
from tests.support.model import Message, faithful
from tests.support.server import Response, serve
from tests.support.web import TOPIC


def refusal(status, message):
    return Response({"error": {"message": message}}, status, {"Retry-After-Ms": "1"})


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (401, "rejected the key.*OPENAI_API_KEY"),
        (404, "has no model"),
        (429, "out of quota"),
        (500, "is failing"),
    ],
)
def test_a_refusing_provider_ends_the_run_with_one_message(lab, capfd, status, message):
    with pytest.raises(TwosourceError, match=message) as caught:
        lab.run(default=lambda _: refusal(status, "No good: sk-test-secret"))

    assert "sk-test-secret" not in str(caught.value)
    assert len(lab.model.calls) <= 3
    assert capfd.readouterr() == ("", "")


def test_an_unreachable_model_ends_the_run(lab, monkeypatch):
    with socket.socket() as unused, lab.serving():
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{unused.getsockname()[1]}/v1")
        with pytest.raises(TwosourceError, match=r"Cannot reach openai/stand-in at 127\.0\.0\.1"):
            research(TOPIC)


def test_every_search_failing_ends_the_run(lab, monkeypatch):
    with lab.serving(), serve(lambda _: Response("", 403)) as closed:
        monkeypatch.setenv("SEARXNG_URL", closed.url)
        with pytest.raises(TwosourceError, match=r"(?i)searxng"):
            research(TOPIC)


@pytest.mark.parametrize(
    "trouble",
    [
        refusal(400, "maximum context length exceeded"),
        Message('{"notes": [{"claim": "The', finish_reason="length"),
    ],
)
def test_one_bad_reply_costs_only_that_reply(lab, trouble):
    report = lab.run(read=lambda call: trouble if "stone piers" in call.prompt else faithful(call))

    assert report.summary[0].status == "verified"
    assert [notice.code for notice in report.notices] == ["fallback"]


def test_a_server_without_tools_or_schemas_works(lab):
    def plain(call):
        if call.body.keys() & {"tools", "response_format"}:
            return refusal(400, "this model does not support tools")
        return faithful(call)

    report = lab.run(default=plain)

    assert report.summary[0].status == "verified"
    assert [notice.code for notice in report.notices] == ["no_tools"]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("openai/gpt-4.1", "Set OPENAI_API_KEY"),
        ("deepseek/deepseek-chat", "Set DEEPSEEK_API_KEY"),
        ("anthropic/claude-sonnet-5", "Set ANTHROPIC_API_KEY"),
        ("opnai/gpt-4.1", "Check its spelling"),
    ],
)
def test_a_model_that_cannot_be_set_up_names_the_next_step(model, message):
    with pytest.raises(ConfigError, match=message):
        Chat.hosted(model, 10)


def test_anthropic_is_reached_through_its_own_sdk(monkeypatch):
    answer = {
        "id": "m",
        "type": "message",
        "role": "assistant",
        "model": "claude-sonnet-5",
        "content": [{"type": "text", "text": "Hello"}],
        "stop_reason": "max_tokens",
        "usage": {"input_tokens": 11, "output_tokens": 3},
    }
    replies = iter([answer, refusal(401, "invalid x-api-key")])
    with serve(lambda _: next(replies)) as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        monkeypatch.setenv("ANTHROPIC_API_KEY", "key")
        chat = Chat.hosted("anthropic/claude-sonnet-5", 10)
        done = chat.complete([{"role": "user", "content": "Hi"}], None, {})
        with pytest.raises(KeyRejectedError, match="ANTHROPIC_API_KEY"):
            chat.complete([{"role": "user", "content": "Hi"}], None, {})

    assert (done.content, done.prompt_tokens, done.completion_tokens, done.cut_off) == ("Hello", 11, 3, True)
