"""A follow-up on a run whose files have moved."""

import pytest

from crew import ConfigError
from crew.dossier import Dossier, Scope
from crew.runs.follow_ups import options_for_ask, options_for_refresh
from crew.runs.options import Options


def test_the_error_says_that_the_path_is_the_earlier_runs(tmp_path):
    parent = Dossier(topic="Bridges", scope=Scope(sources=[str(tmp_path / "moved")]))
    with pytest.raises(ConfigError, match=r"earlier run read .*moved.*--no-search"):
        options_for_ask(Options.of(), parent, no_search=False)
    with pytest.raises(ConfigError, match=r"earlier run read .*moved.*--sources"):
        options_for_refresh(Options.of(), parent)
    assert options_for_ask(Options.of(), parent, no_search=True).sources == []
    assert options_for_refresh(Options.of(sources=[tmp_path]), parent).sources == [tmp_path]
