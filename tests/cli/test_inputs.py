import io
import sys

import pytest

from crew.cli import inputs
from crew.errors import ConfigError
from crew.runs.options import Options


@pytest.fixture
def runs(monkeypatch):
    started = []
    monkeypatch.setattr(
        inputs,
        "run_and_print",
        lambda topic, options, as_json, **_: started.append((topic, options, as_json)),
    )
    monkeypatch.setattr(sys, "stdin", io.StringIO("piped text\n"))
    return started


def test_inputs_are_the_flags_by_name(runs):
    inputs.run_inputs({"topic": "Bridges", "search": "tavily,searxng", "no-cache": True, "json": True})
    assert runs == [("Bridges", Options.of(search=["tavily", "searxng"], no_cache=True), True)]


def test_the_topic_variable_is_used_unless_an_input_gives_one(runs, monkeypatch):
    monkeypatch.setenv("TOPIC", "Ferries")
    inputs.run_inputs({})
    inputs.run_inputs({"topic": "Bridges"})
    assert [topic for topic, *_ in runs] == ["Ferries", "Bridges"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({}, "No topic was given. Set TOPIC, or run: crewai run --inputs"),
        ({"Topic": "Bridges"}, "Unknown input `Topic`. Did you mean `topic`"),
        ({"topic": "Bridges", "modle": "none"}, "Did you mean `model`"),
        ({"topic": "Bridges", "xyz": 1}, "Unknown input `xyz`.*topic"),
        ({"topic": ["a", "b"]}, "The topic must be text"),
        ({"topic": "Bridges", "json": "false"}, "must be true or false"),
    ],
)
def test_bad_inputs_are_refused_before_any_work(runs, given, message):
    with pytest.raises(ConfigError, match=message):
        inputs.run_inputs(given)
    assert runs == []
