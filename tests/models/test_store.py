import hashlib
import json
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import pytest
from safetensors.numpy import save
from tokenizers import Tokenizer, models, pre_tokenizers

from crew.models.ranking import Ranker
from crew.models.store import ModelUnavailableError, chat_model, ensure, is_ready, ranking_model
from tests.support.server import Response, serve

RANKER = ranking_model("example/ranker")
CHAT = chat_model("example/chat")
LARGE_FILE = b"GGUF" + bytes(range(256)) * 100_000


def tiny_bert(model_type="bert"):
    """The files of a one-layer cross-encoder with random weights."""
    layer = "bert.encoder.layer.0"
    linear = [f"{layer}.attention.self.{name}" for name in ("query", "key", "value")]
    linear += [f"{layer}.{name}.dense" for name in ("attention.output", "intermediate", "output")]
    shapes = dict.fromkeys([*linear, "bert.pooler.dense"], (64, 64)) | {"classifier": (1, 64)}
    shapes |= {f"bert.embeddings.{name}_embeddings": (512, 64) for name in ("word", "position", "token_type")}
    for block in ("bert.embeddings", f"{layer}.attention.output", f"{layer}.output"):
        shapes[f"{block}.LayerNorm"] = (64,)
    random, tensors = np.random.default_rng(0), {}
    for name, shape in shapes.items():
        tensors[f"{name}.weight"] = random.standard_normal(shape, np.float32) / 4
        tensors[f"{name}.bias"] = np.zeros(shape[0], np.float32)
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "tide": 1, "moon": 2}, unk_token="?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    config = {"hidden_size": 64, "num_attention_heads": 2, "num_hidden_layers": 1, "layer_norm_eps": 1e-12}
    return {
        "config.json": json.dumps(config | {"model_type": model_type}).encode(),
        "tokenizer.json": tokenizer.to_str().encode(),
        "tokenizer_config.json": b"{}",
        "model.safetensors": save(tensors),
    }


def repository(files, send=lambda body: body):
    """Answers as Hugging Face does. `send` may tamper with a file on its way."""

    def respond(request):
        if request.path.startswith("/api/models/"):
            return {"id": "example/model", "siblings": [{"rfilename": name} for name in files]}
        content = files[request.path.partition("/resolve/main/")[2]]
        start = int(request.headers.get("range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        headers = {"ETag": hashlib.sha256(content).hexdigest(), "Content-Length": str(len(content) - start)}
        body = send(content[start:]) if request.method == "GET" else b""
        return Response(body, 206 if start else 200, headers)

    return respond


@pytest.fixture(autouse=True)
def own_folders(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("HF_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "huggingface"))
    monkeypatch.setenv("TWOSOURCE_MODELS", str(tmp_path / "models"))


@pytest.fixture
def hub(monkeypatch):
    with ExitStack() as servers:

        def start(respond):
            server = servers.enter_context(serve(respond))
            monkeypatch.setenv("HF_ENDPOINT", server.url)
            return server

        yield start


def test_a_model_is_converted_once_even_by_two_runs_and_then_needs_no_network(hub, tmp_path):
    server, said = hub(repository(tiny_bert())), []
    assert not is_ready(RANKER)
    with ThreadPoolExecutor() as pool:
        folders = set(pool.map(lambda _: ensure(RANKER, said.append), range(2)))
    assert sum("Converting" in line for line in said) == 1
    server.requests.clear()
    assert folders == {ensure(RANKER, said.append)}
    assert server.requests == []
    assert len(set(Ranker(RANKER.path)("tide", ["moon", "tide tide"]))) == 2
    assert not list(tmp_path.glob("models/*.partial"))


def test_a_killed_download_continues_where_it_stopped(hub, capfd):
    files, killed = {"chat.gguf": LARGE_FILE}, threading.Event()

    def stall(body):
        yield body[:15_000_000]
        killed.wait(60)

    hub(repository(files, stall))
    script = "from crew.models.store import *; ensure(chat_model('example/chat'), print)"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True) as run:
        assert "of 26 MB" in run.stderr.readline()
        run.kill()
    killed.set()
    assert not is_ready(CHAT)

    server, said = hub(repository(files)), []
    assert ensure(CHAT, said.append).read_bytes() == LARGE_FILE
    assert said == ["Resuming example/chat (26 MB)."]
    assert "range" in server.requests[-1].headers
    progress = capfd.readouterr().err
    assert "100%" in progress
    assert "\r" not in progress


def test_an_interrupted_conversion_is_done_again_without_a_second_download(hub):
    server = hub(repository(tiny_bert()))

    def interrupt(step):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ensure(RANKER, interrupt)
    assert not is_ready(RANKER)
    server.requests.clear()
    assert 0 < Ranker(ensure(RANKER, print))("tide", ["moon"])[0] < 1
    assert not [
        request for request in server.requests if request.method == "GET" and "resolve" in request.path
    ]


def test_a_damaged_download_is_not_kept(hub):
    hub(repository({"chat.gguf": b"GGUF right"}, lambda body: b"GGUF wrong"))
    with pytest.raises(ModelUnavailableError, match="arrived damaged"):
        ensure(CHAT, print)
    hub(repository({"chat.gguf": b"GGUF right"}))
    assert ensure(CHAT, print).read_bytes() == b"GGUF right"


def test_a_published_gguf_is_preferred_to_converting(hub):
    hub(repository(tiny_bert("llama") | {"chat-f16.gguf": b"GGUF large", "chat-Q4_0.gguf": b"GGUF fast"}))
    assert ensure(CHAT, print).read_bytes() == b"GGUF fast"


def test_a_published_onnx_file_serves_an_architecture_that_cannot_be_converted(hub):
    hub(repository(tiny_bert("roberta") | {"onnx/model.onnx": b"graph"}))
    assert (ensure(RANKER, print) / "model.onnx").read_bytes() == b"graph"


def test_an_unsuitable_model_is_refused_before_its_weights_are_downloaded(hub):
    server = hub(repository(tiny_bert("t5")))
    with pytest.raises(ModelUnavailableError, match="Name another model"):
        ensure(RANKER, print)
    assert not [request for request in server.requests if "safetensors" in request.path]


def test_an_unknown_model_is_named(hub):
    hub(lambda request: Response(status=404))
    with pytest.raises(ModelUnavailableError, match=r"example/ranker.*404.*Check the name"):
        ensure(RANKER, print)


def test_without_a_network_the_error_says_what_to_do(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(ModelUnavailableError, match=r"refused.*Check the connection"):
            ensure(RANKER, print)


def test_a_model_too_large_for_the_disk_is_refused_before_the_download(hub):
    respond = repository({"chat.gguf": b""})
    huge = Response(headers={"ETag": "1", "Content-Length": str(10**18)})
    hub(lambda request: huge if request.method == "HEAD" else respond(request))
    with pytest.raises(ModelUnavailableError, match=r"no room.*TWOSOURCE_MODELS"):
        ensure(CHAT, print)


def test_an_unusable_models_folder_is_named(tmp_path):
    (tmp_path / "models").write_text("a file")
    with pytest.raises(ModelUnavailableError, match="TWOSOURCE_MODELS"):
        ensure(CHAT, print)
