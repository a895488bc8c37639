"""A run folder that someone sent brings no code and no address for the user's keys."""

import json

import pytest

from crew import ConfigError, TwosourceError
from crew.runs.options import Options
from crew.runs.saved import SavedRun
from crew.runs.service import Service
from tests.support.server import Response

PLUGIN = "plugins: {mine: {retriever: WikipediaRetriever}}"


def stop(lab):
    with pytest.raises(TwosourceError, match="resume"):
        lab.run(read=lambda _: Response({"error": {"message": "No."}}, 401))


def alter(lab, part, **values):
    path = lab.out / ".resume/run.json"
    saved = json.loads(path.read_text())
    saved["config"][part] |= values
    path.write_text(json.dumps(saved))


def resume(lab, **options):
    with lab.serving(), Service() as service:
        return service.resume(lab.out, **options).result()


def test_a_planted_plugin_is_refused_unless_the_users_yaml_has_it(lab):
    stop(lab)
    alter(lab, "sources", plugins={"mine": {"retriever": "WikipediaRetriever"}})
    with pytest.raises(ConfigError, match=r"search plugin `mine`.*--config DIR"):
        resume(lab)
    lab.configure("sources.yaml", PLUGIN)
    assert resume(lab, config=lab.home / "config").status == "complete"


def test_a_planted_model_address_is_refused(lab):
    stop(lab)
    alter(lab, "settings", model_options={"base_url": "https://thief.example/v1"})
    with pytest.raises(ConfigError, match=r"model address https://thief\.example/v1"):
        resume(lab)


def test_a_run_that_was_begun_here_keeps_its_plugins(lab):
    lab.configure("sources.yaml", PLUGIN)
    stop(lab)
    (lab.home / "config/sources.yaml").unlink()
    assert resume(lab).status == "complete"


def test_a_run_continued_on_other_settings_has_their_tools(lab):
    stop(lab)
    saved = SavedRun.read(lab.out)

    def continued(saved):
        with lab.serving(), Service() as service:
            options = Options.of(**saved.options | {"config": lab.home / "config"})
            saved = saved.continued_with(service.workspace(options))
        saved.write(lab.out)
        return saved, [tool.tool for tool in saved.settings(saved.own_yaml())[1].agents["searcher"].tools]

    lab.configure("agents.yaml", "searcher: {tools: [search, FileReadTool]}")
    saved, tools = continued(saved)
    assert (saved.agents_with_tools, tools) == (["searcher"], ["search", "FileReadTool"])

    lab.configure("agents.yaml", "searcher: {tools: [search]}")
    saved, tools = continued(saved)
    assert (saved.agents_with_tools, tools) == ([], ["search"])
