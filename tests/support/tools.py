"""Tools as a user would write them, and a stand-in model that calls them."""

import json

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
