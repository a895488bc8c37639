"""Reaching a provider's own address through a SOCKS proxy that inspects traffic."""

import pytest

from crew.llm.failures import ModelError
from tests.llm.providers import KEY, ask, good_reply
from tests.support.network import socks_proxy, write_certificate
from tests.support.server import serve

HOSTS = {
    "openai": "api.openai.com",
    "deepseek": "api.deepseek.com",
    "anthropic": "api.anthropic.com",
    "gemini": "generativelanguage.googleapis.com",
}


# CrewAI first builds a client of the SDK's own, which fails on `socks://` and complains when it is collected.
@pytest.mark.filterwarnings("ignore:.*HttpxClientWrapper.__del__")
@pytest.mark.parametrize("provider", HOSTS)
def test_a_firms_certificate_is_trusted_behind_socks_once_it_is_installed(rig, monkeypatch, provider):
    certificate = write_certificate(rig.folder / "firm.pem", HOSTS[provider])
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY)
    with serve(lambda _: good_reply(provider), certificate) as server, socks_proxy(server.url) as proxy:
        monkeypatch.setenv("all_proxy", f"socks://{proxy.address}")
        with pytest.raises(ModelError, match=r"certificate.*not trusted.*SSL_CERT_FILE"):
            ask(rig.team())
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert ask(rig.team()) == "yes"

    assert set(proxy.names) == {HOSTS[provider]}


def test_a_proxy_that_cannot_be_used_is_named_without_its_password(rig, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("https_proxy", "ftp://me:hunter2@127.0.0.1")
    with pytest.raises(ModelError, match=r"Cannot reach.*proxy") as caught:
        ask(rig.team())

    assert "hunter2" not in str(caught.value)
