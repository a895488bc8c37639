"""SOCKS proxies, a firm's own certificate, and broken IPv6."""

import os
import socket
import subprocess
import sys

import pytest

from crew import Document, check
from crew.dossier import Hit, Query
from crew.errors import ConfigError
from crew.sources.errors import UnreadableError
from tests.support.backends import KEY, WIRES, duckduckgo_page
from tests.support.network import socks_proxy, write_certificate
from tests.support.server import serve
from tests.support.sites import TEXT, URL, html, without_robots
from tests.support.sources import Notices, library
from tests.support.web import BRIDGE

SECURE_URL = "https://gazette.example/barrage"


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.delenv(name, raising=False)
    return write_certificate(
        tmp_path / "firm.pem", "gazette.example", "api.tavily.com", "html.duckduckgo.com"
    )


@pytest.mark.parametrize("scheme", ["socks", "socks5", "socks5h"])
def test_a_page_is_read_through_a_socks_proxy(monkeypatch, scheme):
    with serve(without_robots(lambda _: html())) as site, socks_proxy(site.url) as proxy:
        monkeypatch.setenv("all_proxy", f"{scheme}://{proxy.address}")
        assert library().read(Hit(url=URL), Notices()).text == TEXT
    assert set(proxy.names) == {"gazette.example"}


@pytest.mark.parametrize("platform", ["linux", "darwin"])
def test_a_firms_certificate_is_trusted_only_once_it_is_installed(monkeypatch, certificate, platform):
    with serve(without_robots(lambda _: html()), certificate) as site, socks_proxy(site.url) as proxy:
        monkeypatch.setenv("all_proxy", f"socks://{proxy.address}")
        monkeypatch.setattr("crew.runtime.network.sys", type("System", (), {"platform": platform}))
        with pytest.raises(UnreadableError, match="certificate is not trusted"):
            library().read(Hit(url=SECURE_URL), Notices())
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert library().read(Hit(url=SECURE_URL), Notices()).text == TEXT


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, the system's store is not a folder")
def test_the_command_gets_every_sdk_through_socks_with_the_systems_store(monkeypatch, certificate, tmp_path):
    def respond(request):
        match request.headers["host"]:
            case "api.tavily.com":
                return {"results": [{"url": SECURE_URL}]}
            case "html.duckduckgo.com":
                return duckduckgo_page(SECURE_URL)
        return html()

    store = tmp_path / "store"
    store.mkdir()
    (store / "firm.pem").write_text(certificate.read_text().partition("-----BEGIN PRIVATE")[0])
    subprocess.run(["openssl", "rehash", store], check=True)
    with serve(without_robots(respond), certificate) as web, socks_proxy(web.url) as proxy:
        (tmp_path / ".env").write_text(f"all_proxy=socks://{proxy.address}\nTAVILY_API_KEY={KEY}")
        environment = os.environ | {"SSL_CERT_DIR": str(store), "PYTHON_DOTENV_DISABLED": "0"}
        command = [sys.executable, "-c", "from crew.cli.main import main; main()", "doctor"]
        command += ["--model", "none", "--search", "tavily,duckduckgo"]
        said = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    words = " ".join(said.stdout.split())
    for success in ("tavily answered", "duckduckgo answered", "direct read"):
        assert success in words, said


def test_ipv6_that_hangs_is_not_waited_for(monkeypatch):
    connect, tried = socket.create_connection, []

    def look_up(host, port, *_, **__):
        ipv6 = [(socket.AF_INET6, socket.SOCK_STREAM, 6, "", ("::1", port, 0, 0))] * 4
        ipv4 = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", port))]
        return ipv4 if host == "127.0.0.1" else ipv6 + ipv4

    def connect_or_hang(address, *args, **kwargs):
        tried.append(address[0])
        if address[0] != "127.0.0.1":
            raise TimeoutError
        return connect(address, *args, **kwargs)

    def respond(request):
        return WIRES["searxng"].reply(request, 1) if request.path == "/search" else html()

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(socket, "create_connection", connect_or_hang)
    with serve(without_robots(respond)) as server:
        named = server.url.replace("127.0.0.1", "gazette.example")
        monkeypatch.setenv("SEARXNG_URL", named)
        shared = library(["searxng"], allow_hosts=["gazette.example"])
        assert shared.search(Query(text="tides"), Notices())
        assert shared.read(Hit(url=named), Notices()).text == TEXT
    assert set(tried) == {"127.0.0.1"}


def test_a_certificate_file_that_is_missing_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "gone.pem"))
    with serve(lambda _: html()) as site, pytest.raises(ConfigError, match="SSL_CERT_FILE"):
        library(allow_hosts=["127.0.0.1"]).read(Hit(url=site.url), Notices())


def test_a_python_call_reaches_its_model_through_socks(lab, monkeypatch):
    with lab.serving(), socks_proxy(lab.model.env["OPENAI_BASE_URL"]) as proxy:
        monkeypatch.setenv("OPENAI_BASE_URL", "http://models.example/v1")
        monkeypatch.delenv("HTTP_PROXY")
        monkeypatch.setenv("ALL_PROXY", f"socks://{proxy.address}")
        documents = [Document(url=url, text=text) for url, text in BRIDGE.items()]
        [claim] = check(["The Velmar bridge is 840 metres long."], documents, judge="llm")
    assert (claim.status, set(proxy.names)) == ("verified", {"models.example"})
    assert os.environ["ALL_PROXY"].startswith("socks://")
