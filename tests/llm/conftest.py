import pytest


@pytest.fixture
def rig(monkeypatch, tmp_path):
    from tests.llm.providers import Rig

    return Rig(monkeypatch, tmp_path)
