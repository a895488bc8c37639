import asyncio
import json

import pytest
from crewai import LLM, Agent, Crew, Task
from crewai.tools import BaseTool

from crew import ConfigError, ResearchTool
from tests.support.model import Call, completion
from tests.support.server import Response, serve
from tests.support.web import TOPIC


def outer_model(request):
    """Calls the tool, then repeats what it said."""
    call = Call(request.json)
    reply = completion(call, "".join(call.tool_results))
    if not call.tool_results:
        function = {"name": "research", "arguments": json.dumps({"topic": TOPIC})}
        calls = [{"id": "1", "type": "function", "function": function}]
        reply["choices"][0]["message"] = {"role": "assistant", "content": None, "tool_calls": calls}
    return reply


def outer_crew(url, tool, verbose=False):
    llm = LLM(model="openai/outer", base_url=f"{url}/v1", api_key="none")
    agent = Agent(role="Adviser", goal="Advise", backstory="Careful", llm=llm, tools=[tool])
    task = Task(description="Find the length.", expected_output="The length", agent=agent)
    return Crew(agents=[agent], tasks=[task], verbose=verbose)


@pytest.mark.parametrize("start", ["kickoff", "kickoff_async", "akickoff"])
def test_another_crew_gets_marked_findings_with_links(lab, start):
    with lab.serving(), serve(outer_model) as server:
        result = getattr(outer_crew(server.url, ResearchTool(depth="quick")), start)()
        answer = (result if start == "kickoff" else asyncio.run(result)).raw
    assert "840 metres long. [verified] [1][2]" in answer
    assert "http://roads.example/velmar" in answer
    assert (lab.home / answer.rpartition("Full report: ")[2]).is_file()


def test_a_verbose_crew_shows_its_own_work_and_none_of_ours(lab, capsys):
    from crewai.events import crewai_event_bus

    with lab.serving(), serve(outer_model) as server:
        outer_crew(server.url, ResearchTool(depth="quick"), verbose=True).kickoff()
    crewai_event_bus.flush()
    shown = capsys.readouterr().out
    assert shown.count("📋 Task Started") == shown.count("Task Completed") == 1


def test_calls_at_once_get_folders_of_their_own_under_out(lab):
    heard = []
    tool = ResearchTool(out=lab.out, depth="quick", progress=heard.append)

    async def twice():
        await asyncio.gather(tool.arun(topic=TOPIC), tool.arun(topic=TOPIC))

    with lab.serving():
        asyncio.run(twice())
    assert len(list(lab.out.glob("*/report.json"))) == 2
    assert heard


def test_it_says_when_nothing_was_found(lab):
    with lab.serving(pages={}):
        answer = ResearchTool(depth="quick").run(topic=TOPIC)
    assert answer.startswith("No evidence was found on this topic")


def test_a_failure_tells_the_calling_agent_its_cause(lab):
    with lab.serving(default=lambda call: Response("No.", 401)), serve(outer_model) as server:
        result = outer_crew(server.url, ResearchTool()).kickoff()
    assert result.raw.startswith("The research failed")
    assert "OPENAI_API_KEY" in result.raw
    assert result.tasks_output[0].tool_failures


@pytest.mark.parametrize(
    ("keywords", "advice"),
    [({"modle": "none"}, "`model`"), ({"depth": "quik"}, "`quick`"), ({"max_characters": 5}, "1000")],
)
def test_a_wrong_option_is_refused_when_the_tool_is_made(keywords, advice):
    with pytest.raises(ConfigError, match=advice):
        ResearchTool(**keywords)


def test_it_is_a_crewai_tool_that_can_be_saved_and_restored():
    tool = ResearchTool(model="none", name="look_up", max_usage_count=2, max_characters=2000)
    restored = ResearchTool.model_validate(tool.model_dump(mode="json", exclude={"cache_function"}))
    assert isinstance(restored, BaseTool)
    assert (restored.name, restored.max_usage_count, restored.max_characters) == ("look_up", 2, 2000)
    assert restored.options["model"] == "none"
