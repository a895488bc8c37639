import pytest

from tests.support.sites import loopback_web


@pytest.fixture
def web(monkeypatch):
    with loopback_web(monkeypatch) as served:
        yield served
