import json
import subprocess
import sys
import time

import httpx
import pytest

from crew.models.embedded import ChatServer
from crew.models.store import ModelUnavailableError, chat_model, ensure

QUESTION = {"messages": [{"role": "user", "content": "What is the capital of France?"}], "temperature": 0}


@pytest.fixture(scope="module")
def gguf():
    return ensure(chat_model("HuggingFaceTB/SmolLM2-135M-Instruct"), print)


@pytest.fixture(scope="module")
def server(gguf):
    with ChatServer(gguf) as running:
        yield running


def ask(server, key=None, **options):
    headers = {"Authorization": f"Bearer {key or server.api_key}"}
    body = QUESTION | {"max_tokens": 12} | options
    return httpx.post(
        f"{server.base_url}/chat/completions", json=body, headers=headers, timeout=120, trust_env=False
    )


def is_listening(base_url):
    try:
        httpx.get(f"{base_url}/models", trust_env=False)
    except httpx.TransportError:
        return False
    return True


@pytest.mark.downloads
def test_the_converted_model_answers_and_remembers_the_prompt(server):
    assert "Paris" in ask(server).json()["choices"][0]["message"]["content"]
    assert ask(server).json()["usage"]["prompt_tokens_details"]["cached_tokens"] > 20


@pytest.mark.downloads
def test_a_reply_follows_the_schema(server):
    schema = {"type": "object", "properties": {"city": {"enum": ["Orlan"]}}, "required": ["city"]}
    form = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}
    reply = ask(server, response_format=form, max_tokens=60).json()["choices"][0]["message"]["content"]
    assert json.loads(reply) == {"city": "Orlan"}


@pytest.mark.downloads
def test_only_this_run_can_use_the_server(server):
    assert server.base_url.startswith("http://127.0.0.1:")
    assert ask(server, key="another").status_code == 401


@pytest.mark.downloads
def test_the_server_is_silent_and_stops_when_closed(gguf, capfd):
    with ChatServer(gguf) as server:
        assert ask(server, max_tokens=1).is_success
    server.close()
    assert not is_listening(server.base_url)
    assert capfd.readouterr() == ("", "")


@pytest.mark.downloads
def test_the_server_ends_when_the_run_is_killed(gguf):
    script = (
        "import pathlib, sys; from crew.models.embedded import ChatServer;"
        "server = ChatServer(pathlib.Path(sys.argv[1])); print(server.base_url); input()"
    )
    command = [sys.executable, "-u", "-c", script, gguf]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        base_url = run.stdout.readline().strip()
        assert is_listening(base_url)
        run.kill()
    patience = time.monotonic() + 60
    while is_listening(base_url) and time.monotonic() < patience:
        time.sleep(0.05)
    assert not is_listening(base_url)


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "No such file"), (b"<html>", "not a GGUF model"), (b"GGUF\x03\0\0\0", "cannot load")],
)
def test_a_missing_or_broken_model_file_is_explained(tmp_path, content, message):
    path = tmp_path / "broken.gguf"
    if content:
        path.write_bytes(content)
    with pytest.raises(ModelUnavailableError, match=message) as failure:
        ChatServer(path)
    assert "broken.gguf" in str(failure.value)
