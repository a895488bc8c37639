"""The MCP server, driven by the SDK's own client."""

import json
import os
import sys
from pathlib import Path

import anyio
from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.shared.memory import create_connected_server_and_client_session as connected

from crew.runs.options import Options
from crew.serve.mcp_results import MOST_CHARACTERS, result_of
from crew.serve.mcp_server import new_server
from tests.report.long_report import LongReport
from tests.report.samples import EN
from tests.serve.app import REPORT, Gate
from tests.support.web import TOPIC

TOOLS = ["research", "check", "audit", "ask", "get_run", "cancel_run", "list_runs"]


def converse(lab, talk):
    async def main():
        async with connected(new_server(Options.of(out=lab.out))) as session:
            await talk(session)

    anyio.run(main)


async def call(session, tool, **arguments):
    reply = await session.call_tool(tool, arguments)
    assert not reply.isError, reply.content
    assert json.loads(reply.content[0].text) == reply.structuredContent
    return reply.structuredContent


async def finished(session, tool, **arguments):
    state = await call(session, tool, **arguments)
    assert state["kind"] == tool
    while "result" not in state:
        assert state["state"] in ("running", "finished"), state
        state = await call(session, "get_run", run_id=state["run_id"])
    return state["run_id"], state["result"]["findings"]


def test_each_kind_of_run_gives_marked_findings_with_quotes_and_links(lab):
    async def talk(session):
        run_id, (first, *_) = await finished(
            session, "research", topic=TOPIC, urls=["http://walks.example/river"]
        )
        assert (first["text"], first["status"]) == ("The Velmar bridge is 840 metres long.", "verified")
        assert {quote["url"] for quote in first["quotes"]} == {
            "http://roads.example/velmar",
            "http://gazette.example/bridge",
        }

        question = "How many stone piers has the Velmar bridge?"
        _, answer = await finished(session, "ask", run_id=run_id, question=question, no_search=True)
        assert {each["mark"] for each in answer if "14 stone piers" in each["text"]} == {"[unverified]"}

        _, (verdict,) = await finished(session, "check", claims=["The Velmar bridge is 900 metres long."])
        assert verdict["status"] == "contradicted"
        assert "840" in verdict["quotes"][0]["text"]

        _, sentences = await finished(session, "audit", text=REPORT, cited_only=True)
        assert [each["verdict"] for each in sentences] == ["contradicted", "supported"]

        listed = await call(session, "list_runs")
        assert [run["kind"] for run in listed["runs"]] == ["audit", "check", "ask", "research"]
        assert (await call(session, "list_runs", query="900 metres"))["total"] == 1

    with lab.serving():
        converse(lab, talk)


def test_a_run_under_way_gives_its_progress_and_can_be_cancelled(lab, monkeypatch):
    monkeypatch.setattr("crew.serve.mcp_server.WAIT_SECONDS", 0.05)
    write = Gate()

    async def talk(session):
        run_id = (await call(session, "research", topic=TOPIC))["run_id"]
        await anyio.to_thread.run_sync(write.reached.wait, 60)
        progress = (await call(session, "get_run", run_id=run_id))["progress"]
        assert (progress["verified"], progress["recent"][-1]) == (1, "Writing the report")
        assert (await call(session, "cancel_run", run_id=run_id))["state"] == "cancelled"
        refusals = {
            "no report yet": ("ask", {"run_id": run_id, "question": TOPIC}),
            "`sources`": ("research", {"topic": TOPIC, "sources": [str(lab.home)]}),
            "`model`": ("check", {"claims": [TOPIC], "model": "none"}),
            "no run with this id": ("get_run", {"run_id": f"../run/{run_id}"}),
            "no words": ("research", {"topic": ""}),
        }
        for message, (tool, arguments) in refusals.items():
            reply = await session.call_tool(tool, arguments)
            assert reply.isError
            assert message in reply.content[0].text

    with lab.serving(write=write):
        converse(lab, talk)
        write.opened.set()


def test_a_long_report_comes_in_pages_of_the_stated_size_and_loses_nothing():
    report, texts, start = LongReport().build(), [], 0
    while start is not None:
        result = result_of(report, EN, start)
        assert len(result.model_dump_json()) < MOST_CHARACTERS
        texts += [finding.text for finding in result.findings]
        start, is_paged = result.next_start, start > 0
    assert is_paged
    assert {sentence.text for sentence in report.sentences()} <= set(texts)


def test_the_command_keeps_what_libraries_print_out_of_the_protocol(tmp_path):
    noisy = """
import os
from crew.serve.history import History
History.find = lambda *_, **__: (print("noise", end="", flush=True), os.system("printf more; cat"), ([], 0))[-1]
from crew.cli.main import main
main()
"""
    variables = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    command = StdioServerParameters(
        command=sys.executable, args=["-c", noisy, "mcp"], env=variables, cwd=tmp_path
    )

    async def main():
        with anyio.fail_after(60), (tmp_path / "errors").open("w") as errors:
            async with stdio_client(command, errors) as streams, ClientSession(*streams) as session:
                await session.initialize()
                assert [tool.name for tool in (await session.list_tools()).tools] == TOOLS
                assert await call(session, "list_runs") == {"runs": [], "total": 0}

    anyio.run(main)
    assert (tmp_path / "errors").read_text() == "noisemore"
