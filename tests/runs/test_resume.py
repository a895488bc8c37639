"""Runs that stop by themselves, and what guards their folders."""

import errno
import json
import os
from pathlib import Path

import pytest

from crew import ConfigError, TwosourceError, check, research
from crew.cli.main import dispatch
from crew.errors import RunBusyError
from crew.runs.folder import locked
from crew.runs.options import Options
from crew.runs.saved import SavedRun
from crew.runs.service import Service
from tests.support.model import faithful
from tests.support.server import Response
from tests.support.web import TOPIC


class Outage:
    """A provider that fails from the first call for `task` until it is mended."""

    def __init__(self, task, status=402):
        self.task, self.status, self.is_down = task, status, False

    def __call__(self, call):
        self.is_down = self.is_down or call.task == self.task
        return Response({"error": {"message": "No."}}, self.status) if self.is_down else faithful(call)

    def mend(self, lab):
        self.task, self.is_down = None, False
        lab.model.calls.clear()
        lab.web.requests.clear()


def fail(lab, **options):
    with pytest.raises(TwosourceError, match=f"twosource resume {lab.out}"):
        research(TOPIC, out=lab.out, no_cache=True, **options)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_run_resumes_on_its_own_settings_from_anywhere(lab, monkeypatch):
    lab.configure("agents.yaml", "report_writer: {backstory: You write for engineers.}")
    with lab.serving(default=(outage := Outage("outline"))):
        fail(lab)
        paid = len(lab.model.calls) - 1
        outage.mend(lab)
        lab.configure("agents.yaml", "not even: [YAML")
        monkeypatch.setenv("MODEL", "openai/another")
        monkeypatch.setenv("SEARCH_API", "tavily")
        monkeypatch.chdir(lab.out)
        assert dispatch(["resume", "."]) == 0
    assert lab.model.calls[0].task == "outline"
    assert "for engineers" in lab.model.calls[0].prompt
    assert {call.body["model"] for call in lab.model.calls} == {"stand-in"}
    assert not lab.web.requests
    assert json.loads(lab.read("report.json"))["usage"]["llm_calls"] == paid + len(lab.model.calls)
    assert not list(lab.out.glob(".*"))


def test_the_failures_that_began_an_outage_are_tried_again(lab):
    with lab.serving(default=(outage := Outage("read", 400))):
        fail(lab)
        outage.mend(lab)
        report = research(TOPIC, out=lab.out, no_cache=True)
    assert not lab.model.asked("plan")
    assert len(lab.model.asked("read")) == 3
    assert "fallback" not in [notice.code for notice in report.notices]


def test_a_full_disk_loses_no_reply(lab, monkeypatch):
    sync, filled = os.fsync, []

    def fsync(descriptor):
        if not filled and lab.model.asked("cross_check"):
            filled.append(True)
            raise OSError(errno.ENOSPC, "No space left on device")
        sync(descriptor)

    with lab.serving():
        monkeypatch.setattr(os, "fsync", fsync)
        fail(lab)
        report = research(TOPIC, out=lab.out, no_cache=True)
    assert report.usage.llm_calls == len(lab.model.calls)


def test_an_unfinished_run_is_not_mixed_with_another(lab):
    with lab.serving(default=(outage := Outage("cross_check"))):
        fail(lab)
        outage.mend(lab)
        before = contents(lab.out / ".resume")
        with pytest.raises(ConfigError, match="unfinished run on something else"):
            research("Who built it?", out=lab.out, no_cache=True)
        with pytest.raises(ConfigError, match="unfinished run with other settings"):
            research(TOPIC, out=lab.out, depth="deep")
        with pytest.raises(ConfigError, match="unfinished run"):
            check(["It is long."], out=lab.out)
        assert contents(lab.out / ".resume") == before
        with Service() as service:
            workspace = service.workspace(Options(model="openai/another"))
            assert service.research_in(lab.out, TOPIC, workspace).model == "openai/stand-in"
            calls = len(lab.model.calls)
            assert service.research_in(lab.out, TOPIC, workspace).status == "complete"
    assert len(lab.model.calls) == calls


def test_a_run_that_finished_no_step_gives_way(lab):
    with lab.serving(default=(outage := Outage("plan", 404))):
        fail(lab, model="openai/misspelt")
        outage.mend(lab)
        assert research(TOPIC, out=lab.out).model == "openai/stand-in"


def test_a_folder_in_use_is_refused(lab, capsys):
    (lab.out / ".resume").mkdir(parents=True)
    with lab.serving(), locked(lab.out):
        with pytest.raises(RunBusyError):
            research(TOPIC, out=lab.out)
        with pytest.raises(RunBusyError):
            check(["It is long."], out=lab.out)
        assert dispatch(["resume", str(lab.out)]) == 1
    assert "Another process" in capsys.readouterr().err
    assert not lab.model.calls


def test_resuming_a_finished_run_changes_nothing(lab, capsys):
    lab.run()
    before = contents(lab.out)
    assert dispatch(["resume", str(lab.out)]) == 0
    assert "already finished" in capsys.readouterr().err
    assert contents(lab.out) == before


def test_a_folder_without_a_run_is_named(lab, capsys):
    assert dispatch(["resume", "nowhere"]) == 2
    assert "nowhere holds no run" in capsys.readouterr().err


def test_a_check_resumes_too(lab, capsys):
    with lab.serving(default=(outage := Outage("cross_check"))):
        with pytest.raises(TwosourceError, match="twosource resume"):
            check(["The Velmar bridge is 840 metres long."], out=lab.out, no_cache=True)
        outage.mend(lab)
        assert dispatch(["resume", str(lab.out)]) == 0
    assert all(request.target.startswith("/search") for request in lab.web.requests)
    assert json.loads(lab.read("report.json"))["claims"][0]["status"] == "verified"


def test_keys_in_the_yaml_are_not_saved_but_read_again(lab):
    options = {"api_key": "short", "headers": {"X": "hush"}, "url": "https://me:pw@x.example", "n": 3}
    lab.configure("sources.yaml", json.dumps({"plugins": {"own": {"tool": "T", "options": options}}}))
    workspace = Service().workspace(Options(model="none"))
    lab.out.mkdir()
    SavedRun.of(workspace, TOPIC).write(lab.out)
    saved = json.loads(lab.read(".resume/run.json"))["config"]["sources"]["plugins"]["own"]["options"]
    assert not any(secret in str(saved) for secret in ("short", "hush", "pw@"))
    assert SavedRun.read(lab.out).settings()[1] == workspace.config
    lab.configure("sources.yaml", "plugins: {}")
    with pytest.raises(ConfigError, match=r"plugins\.own\.options\.api_key"):
        SavedRun.read(lab.out).settings()


def test_settings_that_a_later_release_adds_get_their_defaults(lab):
    Path("papers").mkdir()
    workspace = Service().workspace(Options(model="none", sources=["papers"]))
    run = SavedRun.of(workspace, TOPIC)
    del run.config["settings"]["concurrency"], run.config["origins"]
    options, config = run.settings()
    assert config == workspace.config
    again = Service().workspace(options, config)
    assert (again.options.sources, again.library.names) == ([lab.home / "papers"], ["local"])


def test_a_run_on_a_server_of_ones_own_is_not_resumed_on_the_providers(lab, monkeypatch):
    with lab.serving():
        run = SavedRun.of(Service().workspace(Options()), TOPIC)
    assert "sk-test-secret" not in run.model_dump_json()
    monkeypatch.delenv("OPENAI_BASE_URL")
    with pytest.raises(ConfigError, match="OPENAI_BASE_URL"):
        run.settings()


def edit_saved(lab, change):
    saved = json.loads(lab.read(".resume/run.json"))
    change(saved["config"])
    (lab.out / ".resume/run.json").write_text(json.dumps(saved))


def test_changed_prompts_cost_only_the_unfinished_stage_and_are_not_charged_twice(lab):
    def add_newlines(config):
        for task in config["tasks"].values():
            task["description"] = task["description"].replace("\n", "\n\n", 1)

    with lab.serving(default=(outage := Outage("write"))):
        fail(lab)
        outage.mend(lab)
        edit_saved(lab, add_newlines)
        assert dispatch(["resume", str(lab.out)]) == 0
    assert {call.task for call in lab.model.calls} == {"outline", "write", "conclude", "audit"}
    report = json.loads(lab.read("report.json"))
    assert report["status"] == "complete"
    assert "up to 1 model calls must be made again" in str(report["notices"])


def test_resume_can_change_the_model(lab):
    with lab.serving(default=(outage := Outage("cross_check"))):
        fail(lab)
        outage.mend(lab)
        assert dispatch(["resume", str(lab.out), "--model", "openai/another"]) == 0
    assert {call.body["model"] for call in lab.model.calls} == {"another"}
    assert not lab.model.asked("read")
    assert json.loads(lab.read("report.json"))["model"] == "openai/another"


def test_resume_takes_only_operating_settings_from_another_config(lab):
    lab.configure("settings.yaml", "depths: {standard: {tokens: 500000, model_calls: 200}}")
    (other := lab.home / "other").mkdir()
    (other / "settings.yaml").write_text(
        "{model_timeout: 900, min_sources: 3, depths: {standard: {model_calls: 900}}}"
    )
    with lab.serving(default=Outage("outline")):
        fail(lab)
        assert dispatch(["resume", str(lab.out), "--config", str(other)]) == 1
    settings = SavedRun.read(lab.out).settings()[1].settings
    assert (settings.model_timeout, settings.min_sources) == (900, 2)
    assert (settings.depths["standard"].model_calls, settings.depths["standard"].tokens) == (900, 500000)
