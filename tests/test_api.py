import asyncio
import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest

from crew import ConfigError, research
from crew.api import RunOptions
from crew.llm.switches import as_a_guest, mute_console, silence_crewai
from crew.runs.options import Options

QUICK = {"depth": "quick"}


def test_importing_the_package_does_not_import_crewai():
    code = "import crew, sys; assert 'crewai' not in sys.modules and not hasattr(crew, 'nothing')"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[1])


def test_type_checkers_are_told_of_every_option():
    assert RunOptions.__annotations__.keys() == Options.model_fields.keys()


def test_research_works_inside_a_running_event_loop_and_reports_progress(lab):
    heard = []

    async def cell():
        return lab.run(options={**QUICK, "progress": heard.append})

    assert asyncio.run(cell()).status == "complete"
    assert heard[0].message.startswith("Model: ")
    assert heard[-1].verified == 1


def test_a_callback_that_raises_does_not_lose_the_run(lab):
    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        report = lab.run(options={**QUICK, "progress": lambda event: 1 / 0})
    assert report.status == "complete"
    assert "840" in lab.read("report.md")


def test_an_async_callback_is_refused():
    async def progress(event): ...

    with pytest.raises(ConfigError, match="plain function"):
        research("A topic", progress=progress)


@pytest.fixture
def host(monkeypatch):
    """Gives a function that tells the state of a program with a verbose console and no logging set up."""
    from crewai.events import crewai_event_bus
    from crewai.events.event_listener import event_listener

    monkeypatch.setattr(event_listener.formatter, "verbose", True)
    monkeypatch.delenv("CREWAI_DISABLE_VERSION_CHECK")
    monkeypatch.setenv("CREWAI_TRACING_ENABLED", "0")
    return lambda: (
        dict(os.environ),
        event_listener.formatter.verbose,
        list(logging.getLogger().handlers),
        sum(map(len, crewai_event_bus._sync_handlers.values())),
    )


def test_a_run_prints_nothing_and_leaves_the_host_as_it_was(lab, host, monkeypatch, capsys):
    with lab.serving(), monkeypatch.context() as patch:
        patch.setattr(logging.getLogger(), "handlers", [])
        before = host()
        research("How long is the Velmar bridge?", **QUICK)
        assert host() == before
    assert capsys.readouterr() == ("", "")


def test_the_last_of_overlapping_calls_restores_the_host_even_if_it_fails(host):
    before = host()
    with pytest.raises(ZeroDivisionError), as_a_guest():
        with as_a_guest():
            silence_crewai()
            mute_console()
        assert host() != before
        raise ZeroDivisionError
    assert host() == before
