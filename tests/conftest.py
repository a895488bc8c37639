"""Every test runs without the user's keys, caches or network."""

import gc
import ipaddress
import os
import re
import socket
import urllib.request
from functools import cache

import pytest

# `import crewai` would load the developer's .env, and report usage.
os.environ.update(
    PYTHON_DOTENV_DISABLED="1",
    CREWAI_DISABLE_TELEMETRY="true",
    CREWAI_TRACING_ENABLED="false",
    CREWAI_DISABLE_VERSION_CHECK="true",
    ORT_DISABLE_TELEMETRY="1",
)

USER_SETTING = re.compile(
    r".*_API_KEY|.*_API_BASE|.*_BASE_URL|GITHUB_TOKEN|MODEL|OLLAMA_.*|TOPIC|SEARCH_API|SEARXNG_URL|(HTTPS?|ALL|NO)_PROXY",
    re.IGNORECASE,
)


def pytest_configure(config):
    config.addinivalue_line("markers", "downloads: fetches a model from Hugging Face unless it is cached")
    gc.set_threshold(50_000, 1, 10)  # by default, a quarter of CrewAI's import goes on looking for garbage


def pytest_collection_finish():
    from tests.support.shortcuts import take_shortcuts

    take_shortcuts()


def is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host in ("localhost", None, "")


@pytest.fixture(autouse=True)
def isolated(request, monkeypatch, tmp_path_factory):
    downloads = request.node.get_closest_marker("downloads")
    for name in list(os.environ):
        if USER_SETTING.fullmatch(name) and not (downloads and name.upper().endswith("_PROXY")):
            monkeypatch.delenv(name)
    urllib.request.install_opener(None)  # it would keep an earlier test's proxy
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("TWOSOURCE_CACHE", str(home / "cache"))
    monkeypatch.setenv("CREWAI_STORAGE_DIR", str(home / "crewai"))
    monkeypatch.setattr("crew.llm.pacing.FIRST_PAUSE", 0.001)
    monkeypatch.setattr("crew.llm.pacing.LONGEST_PAUSE", 0.005)
    if downloads:
        for module in ("embedding", "entailment", "ranking"):
            monkeypatch.setattr(f"crew.models.{module}.Encoder", request.getfixturevalue("shared_encoder"))
    else:
        refuse_outside_connections(monkeypatch)


@pytest.fixture(scope="session")
def shared_encoder():
    """A real model takes seconds to load, so each is loaded once."""
    from crew.models.encoder import Encoder

    return cache(Encoder)


def refuse_outside_connections(monkeypatch):
    connect, resolve = socket.socket.connect, socket.getaddrinfo

    def guarded_connect(sock, address):
        if sock.family in (socket.AF_INET, socket.AF_INET6) and not is_loopback(address[0]):
            raise ConnectionRefusedError(f"tests may not connect to {address[0]}")
        return connect(sock, address)

    def guarded_resolve(host, *args, **kwargs):
        if not is_loopback(host.decode() if isinstance(host, bytes) else host):
            raise socket.gaierror(socket.EAI_NONAME, f"tests may not look up {host}")
        return resolve(host, *args, **kwargs)

    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
    monkeypatch.setattr(socket, "getaddrinfo", guarded_resolve)


@pytest.fixture
def lab(monkeypatch, tmp_path):
    from tests.support.web import Lab

    return Lab(monkeypatch, tmp_path)
