"""Ollama as it is installed: one request at a time, and a small context that it cuts prompts to."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from crew.llm import ollama
from crew.llm.failures import ModelError
from crew.text.words import estimate_tokens
from tests.llm.providers import ask, ask_in_parts, error, openai_reply, prompt_of
from tests.support.server import Response, serve


class Ollama:
    def __init__(self, context=4096, tokens_per_estimate=1.1):
        self.context, self.tokens_per_estimate = context, tokens_per_estimate
        self.loaded, self.sizes, self.queued = [], [], 0
        self.busy = threading.Lock()

    def __call__(self, request):
        if request.path == "/api/ps":
            return {"models": self.loaded}
        if request.json["model"] != "qwen3":
            return error(404, f"model '{request.json['model']}' not found")
        self.loaded = [{"name": "qwen3:latest", "model": "qwen3:latest", "context_length": self.context}]
        if request.path == "/api/generate":
            return {"done": True, "done_reason": "load"}
        self.queued += self.busy.locked()
        with self.busy:
            time.sleep(0.02)
        self.sizes.append(int(estimate_tokens(prompt_of(request)) * self.tokens_per_estimate))
        return openai_reply(prompt_tokens=min(self.sizes[-1], self.context))


@contextmanager
def installed(monkeypatch, server):
    with serve(server) as served, serve(lambda _: Response("", 502)) as proxy:
        monkeypatch.setenv("OLLAMA_HOST", served.url.replace("http://127.0.0.1", "0.0.0.0"))
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        yield server
        assert proxy.requests == []


def test_requests_go_one_at_a_time_and_fit_the_context(rig, monkeypatch):
    with installed(monkeypatch, Ollama()) as server, ThreadPoolExecutor(4) as pool:
        team = rig.team("ollama/qwen3")
        answers = pool.map(lambda task: ask(team, "abc " * team.room(task), task), ["pick", "write"] * 2)
        assert set(answers) == {"yes"}
        assert {answer for _, answer in ask_in_parts(team, ["abc " * 500] * 20)} == {"yes"}

    assert (server.queued, 2000 < max(server.sizes) < 4096) == (0, True)
    assert "OLLAMA_CONTEXT_LENGTH" in rig.shown[0]


def test_a_larger_context_is_used(rig, monkeypatch):
    with installed(monkeypatch, Ollama(context=32768)):
        assert rig.team("ollama/qwen3").room("write") > 10_000

    assert rig.shown == []


def test_a_reply_to_a_prompt_that_was_cut_is_not_trusted(rig, monkeypatch):
    with installed(monkeypatch, Ollama(tokens_per_estimate=2)):
        parts = ask_in_parts(rig.team("ollama/qwen3"), ["abc " * 1100] * 2)

    assert [(len(part), answer) for part, answer in parts] == [(1, "yes"), (1, "yes")]


def test_a_missing_model_says_how_to_get_it(rig, monkeypatch):
    with installed(monkeypatch, Ollama()), pytest.raises(ModelError, match="ollama pull gemma4"):
        ask(rig.team("ollama/gemma4"))


@pytest.mark.parametrize(
    ("host", "address"),
    [
        (None, "http://127.0.0.1:11434/v1"),
        ("0.0.0.0", "http://127.0.0.1:11434/v1"),
        (":8080", "http://127.0.0.1:8080/v1"),
        ("[::1]", "http://[::1]:11434/v1"),
        ("https://gpu.example/ollama/v1/", "https://gpu.example/ollama/v1"),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(host, address):
    assert ollama.address(host) == address
