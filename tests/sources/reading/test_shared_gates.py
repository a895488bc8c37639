import pytest

from crew.dossier import Query
from crew.runs.options import Options
from crew.runs.service import Service
from crew.sources.errors import SearchError
from tests.support.server import Response, serve


def test_topics_with_different_source_settings_share_a_services_limits(monkeypatch):
    with serve(lambda request: Response("Later.", 429, {"Retry-After": "600"})) as server:
        monkeypatch.setenv("SEARXNG_URL", server.url)
        with Service() as service:
            first = service.workspace(Options.of(model="none", search="searxng"))
            second = service.workspace(Options.of(model="none", search="searxng", no_cache=True))
            assert second.library is not first.library
            for workspace in (first, second):
                with pytest.raises(SearchError):
                    workspace.library.search(Query(text="bridges"), print)
    assert len(server.requests) == 1
