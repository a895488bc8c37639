"""Tools as a user would write them, and a stand-in model that calls them."""

import json
import re
from pathlib import Path

from tests.support.model import completion, faithful
from tests.support.server import Response


def task(name, after, description="Look at {claims}", agent="sceptic", more=""):
    return f"{name}:\n  agent: {agent}\n  after: {after}\n  description: 'Task {name}. {description}'\n  expected_output: Advice.\n{more}"


def agent(name="sceptic", more=""):
    return f"{name}:\n  role: Doubter\n  goal: Doubt.\n  backstory: You doubt.\n{more}"


def calling(call, *calls):
    """A reply that calls tools, each given as (name, arguments)."""
    body = completion(call, "")
    body["choices"][0]["message"] = {
        "role": "assistant",
        "content": None,
        "tool_calls": [
            {"id": f"call{n}", "type": "function", "function": {"name": name, "arguments": json.dumps(given)}}
            for n, (name, given) in enumerate(calls)
        ],
    }
    return Response(json.dumps(body), headers={"Content-Type": "application/json"})


def offered(call):
    return [tool["function"]["name"] for tool in call.body.get("tools", [])]


def first_calling(*calls, then=faithful):
    """A handler that calls tools in its first turn."""
    return lambda call: then(call) if "You called " in call.prompt else calling(call, *calls)


def add_worked_example(project):
    """The Archivist of docs/domains.md, as a reader would add it, and a wiki of one page."""
    page = (Path(__file__).parents[2] / "docs/domains.md").read_text(encoding="utf-8")
    example = page.partition("## Your own agents and tasks")[2].partition("\n## ")[0]
    for text, name in re.findall(r"```(?:yaml|python)\n(# (\S+)\n.*?)```", example, re.DOTALL):
        with (project / name).open("a", encoding="utf-8") as file:
            file.write(text)
    (project / "wiki").mkdir()
    (project / "wiki/Site diary.md").write_text(
        "Our crew was there. When the Velmora Bridge opened in 2019 it had 14 piers."
    )
