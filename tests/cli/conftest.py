import threading

import pytest

from tests.support.model import fake_model


@pytest.fixture
def model(monkeypatch):
    with fake_model() as model:
        use(model, monkeypatch)
        yield model


@pytest.fixture
def stuck_model(monkeypatch):
    """Keeps the Reader's requests, which come from worker threads, waiting until the test is over."""
    over = threading.Event()
    with fake_model(before=lambda call: call.task == "read" and over.wait()) as model:
        use(model, monkeypatch)
        yield model
        over.set()


def use(model, monkeypatch):
    for name, value in model.env.items():
        monkeypatch.setenv(name, value)
