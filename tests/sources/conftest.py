import pytest

from crew.sources import rate_limits
from tests.support.sites import loopback_web


@pytest.fixture
def web(monkeypatch):
    with loopback_web(monkeypatch) as served:
        yield served


@pytest.fixture
def clock(monkeypatch):
    """The time of the rate limits, which passes only by sleeping."""

    class Clock:
        now = 0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    monkeypatch.setattr(rate_limits, "time", Clock())
    return rate_limits.time
