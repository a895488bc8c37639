"""Which failures of a provider are waited out, which stop a run, and what the user is told."""

import base64
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from crew import ConfigError, TwosourceError
from crew.errors import KeyRejectedError
from crew.llm.failures import ModelError, QuotaSpentError
from tests.llm.providers import (
    KEY,
    ask,
    error,
    gemini_quota,
    good_reply,
    in_turn,
    notices,
    openai_reply,
    prompt_of,
)
from tests.support.server import Response, serve

RATE_LIMIT = error(429, "Rate limit reached on requests per min (RPM)", {"Retry-After": "0.01"})
SPENT = "You exceeded your current quota, please check your plan and billing details."


@pytest.mark.parametrize(
    ("provider", "trouble"),
    [
        ("openai", RATE_LIMIT),
        ("openai", Response("<html><script>function a(){}</script>Bad gateway</html>", 502)),
        ("anthropic", error(529, "Overloaded", type="overloaded_error")),
        ("gemini", gemini_quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier")),
        ("gemini", error(503, "The model is overloaded.", code=503)),
        ("dashscope", error(429, "Allocated quota exceeded, please increase it.", code="insufficient_quota")),
        ("openrouter", {"error": {"code": 429, "message": "Rate-limited upstream"}}),
        ("deepseek", openai_reply("", "insufficient_system_resource")),
    ],
)
def test_a_passing_failure_is_waited_out_in_plain_sight(rig, capfd, provider, trouble):
    with rig.serving(provider, in_turn(*[trouble] * 12, good_reply(provider))) as server:
        team = rig.team()
        assert ask(team) == "yes"

    assert len(server.requests) == 13
    assert len([message for message in rig.shown if "Waiting" in message]) == 1
    assert (notices(team), team.record.usage.llm_calls) == ([], 1)
    assert capfd.readouterr() == ("", "")


def test_one_topic_being_told_to_wait_holds_back_the_others(rig):
    arrivals, told = [], threading.Event()

    def respond(request):
        arrivals.append(time.monotonic())
        return error(429, "Slow down", {"Retry-After": "0.5"}) if len(arrivals) == 1 else openai_reply()

    with rig.serving("openai", respond), ThreadPoolExecutor() as pool:
        first = rig.team()
        second = rig.team(like=first)
        first.record.warn = lambda message: told.set()
        waiting = pool.submit(ask, first)
        assert told.wait(20)
        assert (ask(second), waiting.result()) == ("yes", "yes")

    assert min(arrivals[1:]) - arrivals[0] >= 0.5


def test_fewer_requests_are_sent_at_once_after_a_rate_limit(rig):
    together, in_flight, peaks = threading.Barrier(8), [], []

    def respond(request):
        if request.json["messages"] not in seen:
            seen.append(request.json["messages"])
            together.wait(30)
            return RATE_LIMIT
        in_flight.append(request)
        peaks.append(len(in_flight))
        time.sleep(0.3)
        in_flight.pop()
        return openai_reply()

    seen = []
    with rig.serving("openai", respond), ThreadPoolExecutor(8) as pool:
        team = rig.team()
        assert set(pool.map(lambda n: ask(team, n), range(8))) == {"yes"}

    assert max(peaks) <= 5


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        (error(503, "Down for maintenance"), "Down for maintenance.*model_patience"),
        (error(429, "Slow down", {"Retry-After": "7200"}), "asks to wait 7,200 s"),
    ],
)
def test_a_long_outage_stops_the_run(rig, trouble, message):
    rig.configure("settings.yaml", "model_patience: 0.1")
    with rig.serving("openai", lambda _: trouble), pytest.raises(ModelError, match=message):
        ask(rig.team())


def test_stopping_a_run_ends_its_wait(rig):
    with rig.serving("openai", lambda _: error(429, "Slow down", {"Retry-After": "500"})):
        team = rig.team()
        team.record.warn = lambda message: team.record.stop()
        with pytest.raises(TwosourceError, match="was stopped"):
            ask(team)


def test_a_prompt_that_always_breaks_the_server_is_no_outage(rig):
    def respond(request):
        return error(500, "Internal error") if "poison" in prompt_of(request) else openai_reply()

    with rig.serving("openai", respond):
        team = rig.team()
        assert [ask(team, "poison"), ask(team)] == [None, "yes"]

    assert notices(team) == ["fallback"]


@pytest.mark.parametrize(
    ("provider", "spent"),
    [
        ("openai", error(429, SPENT, code="insufficient_quota")),
        ("deepseek", error(402, "Insufficient Balance")),
        ("anthropic", error(400, "Your credit balance is too low to access the Anthropic API.")),
        ("gemini", gemini_quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier")),
        (
            "dashscope",
            error(400, "Access denied, make sure your account is in good standing.", code="Arrearage"),
        ),
        ("openrouter", error(402, "You requested up to 65536 tokens, but can only afford 12.")),
    ],
)
def test_a_spent_quota_stops_the_run_at_once(rig, provider, spent):
    with (
        rig.serving(provider, lambda _: spent) as server,
        pytest.raises(QuotaSpentError, match="out of quota"),
    ):
        ask(rig.team())

    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("provider", "rejection", "message"),
    [
        ("openai", error(401, f"Incorrect API key provided: {KEY}"), "OPENAI_API_KEY"),
        ("openai", error(403, f"Country not supported for {KEY}"), "Country not supported"),
        ("anthropic", error(401, "invalid x-api-key"), "ANTHROPIC_API_KEY"),
        ("gemini", error(400, "API key not valid.", code=400), "GEMINI_API_KEY"),
        ("dashscope", error(401, "Incorrect API key"), "DASHSCOPE_BASE_URL=https://dashscope.aliyuncs.com/"),
    ],
)
def test_a_rejected_key_is_named_and_not_shown(rig, capfd, provider, rejection, message):
    with rig.serving(provider, lambda _: rejection), pytest.raises(KeyRejectedError, match=message) as caught:
        ask(rig.team())

    assert KEY not in str(caught.value)
    assert capfd.readouterr() == ("", "")


def test_an_unreachable_model_is_named_with_its_address(rig, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:hunter2@127.0.0.1:{unused.getsockname()[1]}/v1")
        with pytest.raises(ModelError, match=r"Cannot reach openai/own at 127\.0\.0\.1:\d+\. "):
            ask(rig.team("openai/own"))


@pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini"])
def test_a_timeout_says_how_to_go_on(rig, provider):
    rig.configure("settings.yaml", "model_timeout: 0.05")
    over = threading.Event()
    with rig.serving(provider, lambda _: over.wait(10) and ""):
        with pytest.raises(ModelError, match=r"model_timeout.*resume RUN --config DIR.*resume RUN --model"):
            ask(rig.team())
        over.set()


@pytest.mark.parametrize("source", ["environment", "yaml"])
def test_credentials_in_a_base_url_are_never_passed_on(rig, monkeypatch, source):
    secrets = [
        "p4ss/word!",
        "p4ss%2Fword",
        "tok3n0123456789abcdef",
        base64.b64encode(b"me:p4ss/word!").decode(),
    ]

    def respond(request):
        echo = f"{url} {request.path} {request.headers['authorization']} p4ss/word!"
        if "reply" in prompt_of(request).partition("Look at")[2][:8]:
            return openai_reply(f'{{"answer": "{echo}"}}')
        return error(402 if "spend" in prompt_of(request) else 400, f"Cannot serve {echo}")

    with serve(respond) as server:
        url = server.url.replace("//", "//me:p4ss%2Fword!@") + "/tok3n0123456789abcdef/v1"
        if source == "yaml":
            rig.configure("settings.yaml", f"model_options: {{base_url: '{url}'}}")
        else:
            monkeypatch.setenv("OPENAI_BASE_URL", url)
        team = rig.team("openai/own")
        answers = [ask(team, "reply"), ask(team)]
        with pytest.raises(QuotaSpentError) as caught:
            ask(team, "spend")

    files = [path.read_text() for path in rig.folder.rglob("*.json*")]
    everything = str([answers, caught.value, team.record.notices, rig.shown, files])
    assert "Cannot serve" in everything
    assert [secret for secret in secrets if secret in everything] == []


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("openai/gpt-4.1", "Set OPENAI_API_KEY"),
        ("deepseek/deepseek-flash", "Set DEEPSEEK_API_KEY"),
        ("anthropic/claude-sonnet-5", "Set ANTHROPIC_API_KEY"),
        ("gemini/gemini-3.5-flash-lite", "Set GEMINI_API_KEY"),
        ("opnai/gpt-4.1", "Check its spelling"),
    ],
)
def test_a_model_that_cannot_be_set_up_names_the_next_step(rig, model, message):
    with pytest.raises(ConfigError, match=message):
        rig.team(model)


def test_an_address_without_a_scheme_is_explained_and_not_shown(rig, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "me:hunter2@localhost:8000/v1")
    with pytest.raises(ConfigError, match="does not start with http") as caught:
        rig.team("openai/own")

    assert "hunter2" not in str(caught.value)
