"""The agents and tasks that a user adds in YAML."""

import json
import time

import pytest

from crew import ConfigError
from crew.settings.load import load_config
from tests.support.model import faithful
from tests.support.tools import agent, calling, first_calling, task
from tests.support.web import BRIDGE, searched

SURVEY = {
    "http://survey.example/piers": "Divers inspected the footings in March. The Velmar bridge has 14 stone piers."
}


def own_name(call):
    return call.prompt.partition("Task ")[2].partition(".")[0]


def advised(call):
    return [line.removeprefix("Heed ") for line in call.prompt.splitlines() if line.startswith("Heed ")]


def test_each_task_runs_in_its_place_and_advises_all_but_those_who_rule(lab):
    lab.configure("agents.yaml", agent())
    lab.configure(
        "tasks.yaml",
        task("style", "write", "{draft}", more="  context: [grade]\n")
        + task("grade", "check", "{claims} {sources}")
        + task("doubt", "read", more="  context: []\n")
        + task("sift", "search", "{sources}")
        + task("frame", "plan", "{questions}"),
    )
    report = lab.run(own=lambda call: f"<think>Hm.</think>Heed {own_name(call)}")

    own = {own_name(call): call for call in lab.model.asked("own")}
    assert list(own) == ["frame", "sift", "doubt", "grade", "style"]
    assert "How long is the Velmar bridge?" in own["frame"].prompt
    assert "roads.example" in own["sift"].prompt
    assert "(verified" in own["grade"].prompt
    assert "840 metres long. (C1)" in own["style"].prompt
    assert [advised(own[name]) for name in ("sift", "doubt", "style")] == [["frame"], [], ["grade"]]
    assert advised(lab.model.asked("read")[0]) == ["frame", "sift"]
    assert advised(lab.model.asked("review")[0]) == ["frame", "sift", "doubt"]
    assert advised(lab.model.asked("polish")[0])[-1] == "style"
    for ruling in ("merge", "cross_check", "voices", "primary", "audit"):
        assert lab.model.asked(ruling)
        assert not any(map(advised, lab.model.asked(ruling)))
    traced = [json.loads(line) for line in lab.read("trace.jsonl").splitlines()]
    assert [entry["task"] for entry in traced if entry.get("agent") == "sceptic"] == list(own)
    assert report.usage.llm_calls == len(lab.model.calls)
    assert json.loads(lab.read("dossier.json"))["advice"][-1]["text"] == "Heed style"


def test_doubts_about_the_settled_claims_lead_to_a_search_that_changes_them(lab):
    def plan(call):
        if "Ask the divers" in call.prompt:
            return {"questions": [{"question": "How many piers has the Velmar bridge?", "queries": ["divers inspected footings"]}]}  # fmt: skip
        return faithful(call)

    lab.configure("agents.yaml", agent())
    lab.configure("tasks.yaml", task("doubt", "check"))
    lab.configure("settings.yaml", "depths: {standard: {pages: 4, second_sources: 0}}")
    report = lab.run(pages=BRIDGE | SURVEY, own=lambda _: "Ask the divers.", plan=plan)

    assert "(unverified: walks.example) The Velmar bridge has 14" in lab.model.asked("own")[0].prompt
    assert searched(lab.web)[-1] == "divers inspected footings"
    assert next(claim for claim in report.claims if "14 stone" in claim.text).status == "verified"
    assert len(report.sources) == 4


def test_an_own_agent_that_searches_adds_the_pages_that_it_finds(lab):
    lab.configure("agents.yaml", agent(more="  tools: [search]\n  verbose: true\n"))
    lab.configure("tasks.yaml", task("dig", "plan"))
    shown = []
    own = first_calling(("search", {"query": "divers inspected footings"}))
    report = lab.run(pages=BRIDGE | SURVEY, own=own, options={"progress": lambda p: shown.append(p.message)})

    assert report.sources[0].publisher == "survey.example"
    assert len(report.sources) == 4
    assert "Doubter (dig): Nothing to add." in shown
    assert not any("Query Planner (plan)" in message for message in shown)


def test_an_edit_that_follows_advice_is_audited_like_any_other(lab):
    def polish(call):
        assert "Say that it is 900 metres" in call.prompt
        return {"replace": [{"number": 1, "text": "The Velmar bridge is 900 metres long.", "claims": ["C1"]}]}

    lab.configure("tasks.yaml", task("style", "write", "{draft}", agent="report_writer"))
    lab.run(own=lambda _: "Say that it is 900 metres long.", polish=polish)

    assert "sentence_rejected" in lab.read("trace.jsonl")
    assert "900" not in lab.read("report.md").partition("## Method")[0]


def test_a_task_without_a_usable_reply_costs_only_its_advice(lab):
    lab.configure("agents.yaml", agent())
    lab.configure("tasks.yaml", task("mute", "read") + task("windy", "read") + task("eager", "read"))

    def own(call):
        if own_name(call) == "eager":
            return "Heed me" if "none to call" in call.prompt else calling(call, ("search", {"query": "x"}))
        return "" if own_name(call) == "mute" else "Doubt it all. " * 9000

    report = lab.run(own=own)

    notices = {notice.code: notice.text for notice in report.notices}
    assert report.status == "complete"
    assert "`mute`" in notices["task_skipped"]
    assert "`windy`" in notices["advice_shortened"]
    assert advised(lab.model.asked("review")[0]) == ["me"]
    assert "JSON" not in lab.model.asked("own")[1].prompt
    assert len(lab.model.asked("write")[0].prompt) < 60_000


def test_max_rpm_spaces_an_agents_calls(lab, monkeypatch):
    monkeypatch.setattr("crew.llm.pacing.MINUTE", 0.4)
    lab.configure("agents.yaml", "reader: {max_rpm: 1}")
    times = []
    lab.run(read=lambda call: times.append(time.monotonic()) or faithful(call))

    assert len(times) == 3
    assert times[2] - times[0] > 0.6


@pytest.mark.parametrize(
    ("agents", "tasks", "message"),
    [
        (agent(), "", r"agents.yaml:1: sceptic: .*needs a task in tasks.yaml with `agent: sceptic`"),
        ("sceptic: {role: x}", task("a", "read"), r"agents.yaml:1: sceptic.goal: this key is missing"),
        ("", task("a", "read"), r"tasks.yaml:2: a.agent: 'sceptic' is not known"),
        (agent(), task("a", "reading"), r"tasks.yaml:3: a.after: .*Did you mean `read`"),
        (agent(), task("a", ""), r"tasks.yaml:3: a.after: it has no value"),
        (agent(), task("a", "read", "{draft}"), r"a.description: .*`after: write`"),
        (agent(), task("a", "read", "{page}"), r"a.description: unknown placeholder \{page\}"),
        (agent(), task("a", "read", more="  context: [b]\n") + task("b", "check"), r"`b` does not run before"),
        (agent(), task("a", "read", more="  context: [plan]"), r"a.context: .*Use \{claims\}"),
        (agent(), task("a", "read", more="  tools: [search]"), r"a.tools: .*agent in agents.yaml"),
        ("reader: {knowledge_sources: [a]}", "", r"reader.knowledge_sources: .*--sources"),
        ("searcher: {tools: [my tools.py]}", "", r"searcher.tools: .*module:Class"),
        ("searcher: {mcps: [notion]}", "", r"searcher.mcps: give an address"),
        ("searcher: {mcps: [{comand: x}]}", "", r"searcher.mcps.comand: .*Did you mean `command`"),
        ("searcher: {mcps: [{env: {KEY: hunter2hunter2}}]}", "", r"give either `command` or `url`[^2]*$"),
        ("depth: deep", "", r"agents.yaml:1: depth: .*Move it to settings.yaml[^\n]*$"),
    ],
)  # fmt: skip
def test_a_mistake_in_an_own_entry_says_what_to_do(tmp_path, agents, tasks, message):
    (tmp_path / "agents.yaml").write_text(agents)
    (tmp_path / "tasks.yaml").write_text(tasks)
    with pytest.raises(ConfigError, match=message):
        load_config(tmp_path)
