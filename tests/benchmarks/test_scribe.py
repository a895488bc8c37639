import threading
import time

import httpx
import pytest

from benchmarks.scribe import Scribe


@pytest.fixture
def ask(tmp_path):
    def post(prompt):
        request = {"model": "scribe", "messages": [{"role": "user", "content": prompt}]}
        return httpx.post(f"{scribe.url}/chat/completions", json=request).json()["choices"][0]["message"]

    with Scribe(tmp_path) as scribe:
        threading.Thread(target=scribe.serve_forever, args=(0.02,), daemon=True).start()
        yield post
        scribe.shutdown()


def answer_once(folder, reply):
    def answer():
        while not (prompts := list(folder.glob("*.prompt"))):
            time.sleep(0.01)
        prompts[0].with_suffix(".reply").write_text(reply, encoding="utf-8")

    threading.Thread(target=answer, daemon=True).start()


def test_a_reply_is_awaited_and_serves_again_on_another_day(ask, tmp_path):
    answer_once(tmp_path, "好")
    assert ask("Today is 2025-01-01. Well?")["content"] == "好"
    assert ask("Today is 2025-01-02. Well?")["content"] == "好"


def test_a_reply_can_call_the_search_tool(ask, tmp_path):
    answer_once(tmp_path, '{"search": [{"query": "tides"}]}')
    assert ask("Look it up.")["tool_calls"][0]["function"]["arguments"] == '{"query": "tides"}'
